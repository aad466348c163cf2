"""email.reply: bound to the mail that woke the worker, capped for each sender, and dropped if stale."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from functools import partial
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from bot.config.schema import Config
from bot.tools.inbox import follow_ups, recipients, send, targets, threads
from bot.tools.inbox.envelope import Envelope
from bot.tools.inbox.recipients import NOBODY
from bot.tools.parameters import Arguments, BadArguments, Typed
from bot.tools.side_effects import StoredChange
from bot.tools.tool import (
    ApproverArguments,
    Job,
    Resolution,
    ResolveContext,
    Result,
    Stale,
    Tool,
    before_the_effect,
)
from connectors.email.composing import Outgoing, reply_subject
from connectors.email.places import INBOX
from connectors.errors import ConnectorError, Unavailable
from policy.calls import Call, Risk
from policy.hashing import fingerprint
from policy.origins import AwaitingOrigin
from policy.text import listed
from storage import mails
from storage.mails import ThreadMail
from storage.marks import Mark
from storage.transaction import Tx

_REPLIED = Mark[dict[str, list[str]]]("replied")
_HEADING = ("to", "cc", "subject", "in_reply_to", "references")


class MailReplyArguments(Arguments):
    body: send.Body = Field(
        description="Your answer to their question, with the facts that they need. Plain text."
    )


def _addresses_or_nobody(text: str) -> str:
    return NOBODY if text.strip(" .()").lower() in ("", "none", NOBODY) else send.plain_addresses(text)


class EditedReplyArguments(MailReplyArguments):
    to: send.Recipients | None = None
    cc: Annotated[str, Field(max_length=20_000), AfterValidator(_addresses_or_nobody)] | None = Field(
        None, description="Plain addresses, separated by commas."
    )


def addressed(context: ResolveContext, envelope: Envelope, edits: Mapping[str, Any]) -> Resolution:
    """Where an answer to a message goes, and what a person should know of that. Raises Stale."""
    to, cc, warnings = recipients.of_reply(context, envelope, edits)
    _check_not_overtaken(context, envelope)
    subject = reply_subject(envelope.original_subject or envelope.subject)
    facts = {"To": ", ".join(to), "Cc": ", ".join(cc), "Subject": subject}
    facts["Quoted below"] = "Their message" if envelope.quote else ""
    is_ours = context.signal.origin_as(AwaitingOrigin)
    extras = {"cc": cc, "quote": envelope.quote}
    return Resolution(
        f"{'Follow up with' if is_ours else 'Reply to'} {listed(to)}",
        facts={label: value for label, value in facts.items() if value},
        warnings=warnings,
        destination=[*to, *cc],
        allowlist="recipients",
        affected=[f"the mail {envelope.title}"],
        bound={
            "to": to,
            "subject": subject,
            "in_reply_to": envelope.message_id,
            "references": envelope.ancestors,
            **{name: value for name, value in extras.items() if value},
        },
        account=envelope.mailbox,
    )


def bound_mail(job: Job, **fields: Any) -> Outgoing:
    heading = {name: value for name, value in job.call.bound.items() if name in _HEADING}
    return send.written(job, **heading, **fields)


def why_not_today(tx: Tx, config: Config, envelope: Envelope) -> str | None:
    cap = config.mailboxes[envelope.mailbox].replies_per_day
    if len(_todays_replies(tx, envelope)) < cap:
        return None
    return (
        f"{envelope.reply_address} has had today's limit of replies (replies_per_day: {cap}), "
        "so this one waits until tomorrow."
    )


async def count_reply(job: Job, envelope: Envelope) -> None:
    """Count a reply toward its recipient's cap.

    Raises Unavailable past the cap. Counting before the send keeps simultaneous replies within it.
    """
    with before_the_effect():
        await job.store.write(_count, job.config, envelope, job.key)


def _recipients_of(call: Call) -> dict[str, str]:
    return {name: ", ".join(call.bound.get(name, ())) for name in ("to", "cc")}


def _check_not_overtaken(context: ResolveContext, envelope: Envelope) -> None:
    turn = threads.incoming(context.tx, envelope)
    for later in threads.overtaking(mails.exchange(context.tx, *turn[:3]), turn):
        own = threads.action_behind(context.tx, later.key)
        if not own or (own.worker, own.signal_id) != (context.worker, context.signal.id):
            raise Stale(threads.why_overtaken(answered=later.outgoing, correspondent=turn.correspondent))


def _resolve(args: dict[str, Any], context: ResolveContext) -> Resolution:
    envelope = Envelope.in_origin(context.signal.origin)
    if envelope is None or envelope.mailbox not in targets.readable(context.config):
        raise BadArguments({"": "No mail started this run, so there is nothing to reply to. Use email.send."})
    resolution = send.signed(addressed(context, envelope, args), context, args["body"])
    waits = why_not_today(context.tx, context.config, envelope)
    return replace(resolution, warnings=[*resolution.warnings, waits]) if waits else resolution


async def _reply(job: Job) -> Result:
    envelope = Envelope.in_origin(job.signal.origin)
    assert envelope
    mail = bound_mail(job, auto_submitted="auto-replied")
    # The mailbox is searched while the sending server is signed in to, as each takes several round trips.
    checking = asyncio.create_task(_check_the_server(job, envelope))

    async def last_step() -> None:
        await checking
        await count_reply(job, envelope)

    try:
        message_id, result = await send.deliver(job, mail, last_step)
    except ConnectorError:
        await checking  # A reply that is no longer wanted is withdrawn, whatever else is wrong.
        raise
    finally:
        checking.cancel()
    return result._replace(
        side_effects=[*result.side_effects, StoredChange(partial(_record, envelope, message_id))]
    )


async def _check_the_server(job: Job, envelope: Envelope) -> None:
    """What is stored can lag behind the mailbox, by days if the bot has only just started."""
    mailbox, correspondent = await targets.mailbox_of(job), envelope.reply_address
    if job.signal.origin_as(AwaitingOrigin) and await follow_ups.is_answered(mailbox, envelope):
        raise Stale(follow_ups.ANSWERED)
    for mail in await mailbox.replies_to(INBOX, envelope.message_id, envelope.arrived):
        answered = correspondent in threads.answered_by(job.config, envelope.mailbox, mail.message)
        later = Envelope.of(job.config, envelope.mailbox, mail)
        wrote_again = not later.automation and later.reply_address == correspondent
        if answered or (wrote_again and threads.is_on_topic(envelope, mail.message)):
            raise Stale(threads.why_overtaken(answered=answered, correspondent=correspondent))
    if sent := await mailbox.find_folder("sent"):
        for mail in await mailbox.replies_to(sent, envelope.message_id, envelope.arrived):
            if not mail.message.automated and correspondent in mail.message.recipients:
                raise Stale(threads.why_overtaken(answered=True, correspondent=correspondent))


def _record(envelope: Envelope, message_id: str, tx: Tx) -> None:
    question = threads.incoming(tx, envelope)
    answer = ThreadMail(
        mailbox=envelope.mailbox,
        root=question.root,
        correspondent=question.correspondent,
        outgoing=True,
        key=message_id,
        message_id=message_id,
        parent=envelope.message_id or envelope.id,
        # It answers this message, and not one that has come since and was not seen.
        at=envelope.arrived,
        topic=threads.topic_of(envelope.subject),
    )
    threads.record(tx, answer)


def _count(tx: Tx, config: Config, envelope: Envelope, key: str) -> None:
    replies = _todays_replies(tx, envelope)
    if key in replies:
        return
    if why := why_not_today(tx, config, envelope):
        midnight = datetime.combine(date.fromisoformat(tx.today) + timedelta(days=1), time(), tx.zone)
        raise Unavailable(why, retry_after=midnight.timestamp() - tx.now)
    _REPLIED.put(tx, _correspondent(envelope), {tx.today: [*replies, key]})


def _todays_replies(tx: Tx, envelope: Envelope) -> list[str]:
    """By idempotency key, so that another attempt at one reply is not another reply."""
    by_day = _REPLIED.get(tx, _correspondent(envelope)) or {}
    return by_day.get(tx.today, [])


def _correspondent(envelope: Envelope) -> str:
    return fingerprint([envelope.mailbox, envelope.reply_address])


REPLY = Tool(
    "email.reply",
    "Send your answer to the sender of the mail.",
    Typed(MailReplyArguments),
    Risk.EXECUTE_SENSITIVE,
    _resolve,
    _reply,
    "inbox",
    "email",
    outbound=True,
    for_approvers=ApproverArguments(Typed(EditedReplyArguments), _recipients_of),
)
