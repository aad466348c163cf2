"""Which mailbox and which message a call is about."""

from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from bot.config.errors import unknown
from bot.config.isolation import private_mailboxes
from bot.config.schema import Config
from bot.tools.inbox.accounts import shared_mailbox
from bot.tools.inbox.envelope import Envelope
from bot.tools.parameters import BadArguments
from bot.tools.tool import Job, ResolveContext
from policy.origins import MailOrigin
from policy.signals import Signal
from storage import mails
from storage.transaction import Tx

if TYPE_CHECKING:
    from connectors.email.mailbox import Mailbox

MailboxName = Annotated[
    str | None, Field(description="The mailbox's name. By default, the one that woke you, or the only one.")
]
MessageId = Annotated[
    str | None, Field(description="A message's id from email.search. By default, the mail that woke you.")
]


def readable(config: Config) -> list[str]:
    """The mailboxes that workers may read. Approval tokens arrive in the others."""
    private = private_mailboxes(config)
    return [name for name in config.mailboxes if name not in private]


def sendable(config: Config) -> list[str]:
    return [name for name in config.mailboxes if name not in config.review_mailboxes]


def mailbox_named(name: str | None, context: ResolveContext, choices: list[str]) -> str:
    woke = context.signal.origin_as(MailOrigin)
    name = name or (woke["mailbox"] if woke else None) or (choices[0] if len(choices) == 1 else None)
    if name is None:
        raise BadArguments({"mailbox": f"Name one of the mailboxes: {', '.join(choices)}."})
    if name not in choices:
        raise BadArguments({"mailbox": unknown("mailbox", name, choices)})
    return name


def message_named(tx: Tx, config: Config, signal: Signal, message: str | None) -> Envelope:
    """The message where it was last seen, which after a move is not where it arrived."""
    waking = Envelope.in_origin(signal.origin)
    if message is None and waking is None:
        raise BadArguments({"message": "No mail started this run, so give the id of one from email.search."})
    if waking and message in (None, waking.id):
        found: Envelope | None = Envelope.in_origin(mails.last_seen(tx, waking.id) or signal.origin)
    else:
        found = Envelope.in_origin(mails.last_seen(tx, message or "") or {})
    if found is None or found.mailbox not in readable(config):
        raise BadArguments({"message": "There is no message with that id. Find it with email.search."})
    return found


async def mailbox_of(job: Job) -> "Mailbox":
    return await shared_mailbox(job, job.call.account)
