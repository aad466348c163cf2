"""Following up a mail of our own: whom that reaches, and whether it is still called for."""

from typing import TYPE_CHECKING

from bot.tools.inbox.envelope import Envelope
from connectors.email.places import INBOX

if TYPE_CHECKING:
    from connectors.email.mailbox import Mailbox

ANSWERED = "The mail has been answered since, or has bounced."


def turned_around(envelope: Envelope, recipient: str) -> Envelope:
    """The envelope of a sent mail, such that a reply goes to its recipients and not back to us."""
    to, cc = ([each for each in some if each != recipient] for some in (envelope.to, envelope.cc))
    return envelope._replace(reply_address=recipient, to=to, cc=cc, automation="", relay=None, doubt="")


async def is_answered(mailbox: "Mailbox", envelope: Envelope) -> bool:
    """Whether the server holds a person's answer to a sent mail, or its bounce."""
    for folder in filter(None, [INBOX, await mailbox.find_folder("archive")]):
        for mail in await mailbox.replies_to(folder, envelope.message_id, envelope.arrived):
            later = mail.message
            if later.bounce or not (later.automated or later.sender.address == envelope.sender):
                return True
    return False
