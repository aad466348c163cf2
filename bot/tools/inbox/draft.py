"""email.draft: a mail left in the Drafts folder, for a person to send from their own client."""

from dataclasses import replace
from typing import Any

from bot.tools.inbox import reply, send, targets, threads
from bot.tools.parameters import Arguments, BadArguments, Typed
from bot.tools.tool import Job, Resolution, ResolveContext, Result, Tool
from connectors.email.composing import new_message_id
from connectors.email.places import MailLocation
from policy.calls import Risk
from policy.text import listed


class DraftArguments(Arguments):
    body: send.Body
    message: targets.MessageId = None
    mailbox: targets.MailboxName = None
    to: send.Recipients | None = None
    subject: send.Subject | None = None


def _resolve(args: dict[str, Any], context: ResolveContext) -> Resolution:
    if "to" in args and "message" in args:
        raise BadArguments({"to": "Give `message` to draft a reply, or `to` to draft a new mail, not both."})
    mail = _new_mail(args, context) if "to" in args else _answer(args, context)
    mail = send.signed(mail, context, args["body"])
    # The folder is the destination, so that a grant can cover drafts to whomever.
    return replace(
        mail, title=f"Save a draft to {listed(mail.bound['to'])}", destination=["Drafts"], allowlist=""
    )


def _answer(args: dict[str, Any], context: ResolveContext) -> Resolution:
    if "subject" in args:
        raise BadArguments({"subject": "A reply keeps its subject. For a new mail, give `to` as well."})
    return reply.addressed(
        context, targets.message_named(context.tx, context.config, context.signal, args.get("message")), {}
    )


def _new_mail(args: dict[str, Any], context: ResolveContext) -> Resolution:
    mailbox = targets.mailbox_named(args.get("mailbox"), context, targets.sendable(context.config))
    recipients = args["to"].split(", ")
    return Resolution(
        "",
        warnings=send.strangers(context.tx, mailbox, recipients),
        bound={"to": recipients, "subject": args.get("subject", "")},
        account=mailbox,
    )


async def _draft(job: Job) -> Result:
    message_id = new_message_id(job.call.bound["from"], f"draft.{threads.local_id(job)}")
    mail = reply.bound_mail(job, message_id=message_id, auto_submitted=None)
    folder = await (await targets.mailbox_of(job)).save_draft(mail)
    return Result(
        "The draft is saved. Nothing was sent.",
        f"Saved in {folder}. Nothing was sent.",
        external_ids={"message_id": message_id},
        undo={"folder": folder, "message_id": message_id},
    )


async def _remove(job: Job) -> Result:
    saved = job.undo or {}
    await (await targets.mailbox_of(job)).delete(MailLocation(saved["folder"], 0, 0), saved["message_id"])
    return Result(None, "The draft was removed.")


DRAFT = Tool(
    "email.draft",
    "Save a reply in the Drafts folder without sending it. With `to` and `subject`, a new mail instead.",
    Typed(DraftArguments),
    Risk.STAGE,
    _resolve,
    _draft,
    "inbox",
    "email",
    undo=_remove,
)
