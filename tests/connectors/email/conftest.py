from contextlib import closing

import pytest

from bot.sandbox.mail.accounts import PASSWORD
from bot.sandbox.mail.server import MailServer
from connectors.email.account import Account, ServerAddress
from connectors.email.mailbox import Mailbox

SUPPORT = "support@acme.test"


def account_on(server, **changes):
    settings = {
        "imap": ServerAddress.at(server.imap_url),
        "smtp": ServerAddress.at(server.smtp_url),
        "credential": PASSWORD,
    }
    return Account(address=SUPPORT, username=SUPPORT, **settings | changes)


async def subjects_after(mailbox, cursor, folder="INBOX"):
    """What lies beyond a cursor, and the cursor after that."""
    batches = [batch async for batch in mailbox.after(folder, cursor)]
    subjects = [getattr(mail, "message", mail).subject for batch in batches for mail in batch.mails]
    return subjects, batches[-1].cursor if batches else cursor


@pytest.fixture
async def server():
    async with MailServer([SUPPORT]) as server:
        yield server


@pytest.fixture
def mailbox(server):
    with closing(Mailbox(account_on(server))) as mailbox:
        yield mailbox
