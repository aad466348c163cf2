"""email.search and email.read. Neither marks anything as read."""

import re
from collections.abc import AsyncIterator
from datetime import datetime, tzinfo
from typing import Any

from pydantic import Field

from bot.tools import attachments
from bot.tools.inbox import targets, threads
from bot.tools.inbox.envelope import Envelope, shown
from bot.tools.inbox.filing import MessageArguments
from bot.tools.parameters import Arguments, BadArguments, Typed
from bot.tools.tool import Job, Resolution, ResolveContext, Result, Tool
from connectors.email.places import ANSWERED, INBOX, Mail, Unread
from connectors.errors import Rejected
from policy.calls import Risk
from policy.clock import Duration
from policy.text import counted
from storage import mails
from storage.mails import ThreadMail
from storage.transaction import Tx

MOST_EXAMINED = 500
PREVIEW = 500

_WORDS = re.compile(r'"([^"]+)"|(\S+)')


class MailSearchArguments(Arguments):
    mailbox: targets.MailboxName = None
    query: str = Field(
        "", max_length=500, description='Words or "phrases" that must all be in the headers or the text.'
    )
    since: str | None = Field(None, description="A date like 2026-05-31, or a time ago like 12h or 7d.")
    unanswered: bool = Field(False, description="Only mail from people who are still waiting for a reply.")
    folder: str = Field(INBOX, min_length=1, max_length=200)
    limit: int = Field(20, ge=1, le=100)


def _moment(since: str, now: float, zone: tzinfo) -> float:
    try:
        if not re.match(r"\d{4}-", since):
            return now - Duration.parse(since).seconds
        written = datetime.fromisoformat(since)
        return written.replace(tzinfo=written.tzinfo or zone).timestamp()
    except (ValueError, OverflowError):
        raise BadArguments({"since": "Write a date like 2026-05-31, or a time ago like 12h or 7d."}) from None


def _resolve_search(args: dict[str, Any], context: ResolveContext) -> Resolution:
    mailbox = targets.mailbox_named(args.get("mailbox"), context, targets.readable(context.config))
    if "since" in args:
        _moment(args["since"], context.tx.now, context.config.zone)
    return Resolution(f"Search the mailbox {mailbox}", account=mailbox)


async def _search(job: Job) -> Result:
    found: list[tuple[Envelope, Mail]] = []
    exchanges: set[tuple[str, str]] = set()
    async for mail in _matches(job):
        envelope = Envelope.of(job.config, job.call.account, mail)
        if not job.call.args["unanswered"] or await _is_waiting(job, envelope, mail, exchanges):
            found.append((envelope, mail))
        if len(found) == job.call.args["limit"]:
            break
    # Not a side effect, since a trigger that polls this tool commits none.
    await job.store.write(mails.note_seen, {envelope.id: envelope for envelope, _ in found})
    listing = [shown(job.config, envelope, mail.message, PREVIEW) for envelope, mail in found]
    return Result(listing, f"Found {counted(len(found), 'mail')}.")


async def _matches(job: Job) -> AsyncIterator[Mail]:
    args, mailbox = job.call.args, await targets.mailbox_of(job)
    words = [phrase or word for phrase, word in _WORDS.findall(args["query"])]
    since = _moment(args["since"], job.store.now(), job.config.zone) if "since" in args else None
    async for mail in mailbox.search(args["folder"], words=words, arrived_since=since, most=MOST_EXAMINED):
        if _had_arrived(job, mail):
            yield mail


def _had_arrived(job: Job, mail: Mail) -> bool:
    """Servers tell time in whole seconds, so of a replay's last second only its own mail is sure to count."""
    if job.as_of is None or mail.entry.arrived < int(job.as_of):
        return True
    return Envelope.of(job.config, job.call.account, mail).id == job.signal.origin.get("id")


async def _is_waiting(job: Job, envelope: Envelope, mail: Mail, exchanges: set[tuple[str, str]]) -> bool:
    """Mail is offered newest first, and only the newest of each exchange can be waiting."""
    if envelope.automation or threads.answered_by(job.config, envelope.mailbox, mail.message):
        return False
    turn, exchange = await job.store.read(_with_exchange, envelope)
    is_newest = (turn.root, turn.correspondent) not in exchanges
    exchanges.add((turn.root, turn.correspondent))
    if not is_newest or ANSWERED in mail.entry.flags or threads.overtaking(exchange, turn):
        return False
    if any(each.key == turn.key for each in exchange):
        return True
    # It came before the mailbox was watched, so only the server knows of an answer.
    mailbox = await targets.mailbox_of(job)
    sent = await mailbox.find_folder("sent")
    replies = await mailbox.replies_to(sent, envelope.message_id, envelope.arrived) if sent else []
    return not any(turn.correspondent in each.message.recipients for each in replies)


def _with_exchange(tx: Tx, envelope: Envelope) -> tuple[ThreadMail, list[ThreadMail]]:
    turn = threads.incoming(tx, envelope)
    return turn, mails.exchange(tx, turn.mailbox, turn.root, turn.correspondent)


def _resolve_read(args: dict[str, Any], context: ResolveContext) -> Resolution:
    envelope = targets.message_named(context.tx, context.config, context.signal, args.get("message"))
    return Resolution("Read a mail", affected=[f"the mail {envelope.description}"], account=envelope.mailbox)


async def _read(job: Job) -> Result:
    envelope = await job.store.read(
        targets.message_named, job.config, job.signal, job.call.args.get("message")
    )
    mail = await (await targets.mailbox_of(job)).read(envelope.place, envelope.message_id)
    if isinstance(mail, Unread):
        raise Rejected(f"The mail cannot be read: {mail.reason}.")
    event = shown(job.config, envelope, mail.message)
    contents = await attachments.of_mail(job, envelope, event["attachments"])
    event["attachments"] = attachments.as_text(event["attachments"], contents)
    return Result(event, "Read a mail.")


SEARCH = Tool(
    "email.search",
    "Find mail, newest first. Each result has an id and the start of its text.",
    Typed(MailSearchArguments),
    Risk.READ,
    _resolve_search,
    _search,
    "inbox",
    "email",
)
READ = Tool(
    "email.read",
    "Read a mail's text, and that of its attachments.",
    Typed(MessageArguments),
    Risk.READ,
    _resolve_read,
    _read,
    "inbox",
    "email",
)
