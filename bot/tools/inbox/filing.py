"""email.move, email.archive, email.flag and email.delete."""

from collections.abc import Awaitable, Callable
from typing import Any

from pydantic import Field

from bot.tools.inbox import targets
from bot.tools.inbox.envelope import Envelope
from bot.tools.parameters import Arguments, Typed
from bot.tools.side_effects import StoredChange
from bot.tools.tool import Job, Resolution, ResolveContext, Result, Tool, before_the_effect
from connectors.errors import Rejected
from policy.calls import Risk
from policy.origins import MailOrigin
from storage import mails


class MessageArguments(Arguments):
    message: targets.MessageId = None


class MoveArguments(MessageArguments):
    folder: str = Field(
        max_length=200, pattern=r"^[^\p{C}*%]+$", description="The folder's full name. It is made if need be."
    )


class FlagArguments(MessageArguments):
    flagged: bool = Field(True, description="False takes the flag off.")


def _about(args: dict[str, Any], context: ResolveContext, title: str, *destination: str) -> Resolution:
    envelope = targets.message_named(context.tx, context.config, context.signal, args.get("message"))
    on_trigger = bool((woke := context.signal.origin_as(MailOrigin)) and woke["id"] == envelope.id)
    return Resolution(
        title,
        facts={"Mailbox": envelope.mailbox} | ({} if on_trigger else {"Mail": envelope.description}),
        destination=destination,
        affected=[f"the mail {envelope.description}"],
        bound={"message": envelope.id},
        account=envelope.mailbox,
        on_trigger=on_trigger,
    )


async def _located(job: Job) -> Envelope:
    with before_the_effect():
        return await job.store.read(targets.message_named, job.config, job.signal, job.call.bound["message"])


async def _move_to(job: Job, folder: str) -> Result:
    envelope = await _located(job)
    place = envelope.place
    if folder != place.folder:
        place = await (await targets.mailbox_of(job)).move(place, envelope.message_id, folder)
    moved = envelope._replace(**place._asdict())
    return Result(
        f"It is in {folder}.",
        f"Moved to {folder}.",
        undo=None if job.undo else {"folder": envelope.folder},
        side_effects=[StoredChange(lambda tx: mails.note_seen(tx, {moved.id: moved}))],
    )


async def _move(job: Job) -> Result:
    mailbox = await targets.mailbox_of(job)
    folder = await mailbox.named_folder(job.call.args["folder"])
    # Servers empty their trash, and mail in Sent would count as an answer.
    if folder in (await mailbox.find_folder("trash"), await mailbox.find_folder("sent")):
        raise Rejected(f"Mail is not filed in {folder}. Choose another folder, or use email.delete.")
    return await _move_to(job, folder)


async def _archive(job: Job) -> Result:
    return await _move_to(job, await (await targets.mailbox_of(job)).folder("archive"))


async def _move_back(job: Job) -> Result:
    return await _move_to(job, (job.undo or {})["folder"])


async def _flag(job: Job) -> Result:
    """It is its own undo, which holds the flag as it was."""
    envelope, on = await _located(job), (job.undo or job.call.args)["flagged"]
    was = await (await targets.mailbox_of(job)).flag(envelope.place, envelope.message_id, on=on)
    outcome = "Flagged." if on else "The flag is off."
    return Result(outcome, outcome, undo=None if job.undo else {"flagged": was})


async def _delete(job: Job) -> Result:
    """As in a mail client. On Gmail, removing a message from a folder would only archive it."""
    envelope, mailbox = await _located(job), await targets.mailbox_of(job)
    if (trash := await mailbox.find_folder("trash")) and trash != envelope.folder:
        return (await _move_to(job, trash))._replace(undo=None)
    await mailbox.delete(envelope.place, envelope.message_id)
    return Result("It is deleted.", "Deleted for good.")


def _tool(
    name: str,
    description: str,
    arguments: type[Arguments],
    resolve: Callable[[dict[str, Any], ResolveContext], Resolution],
    run: Callable[[Job], Awaitable[Result]],
    undo: Callable[[Job], Awaitable[Result]] | None = None,
) -> Tool:
    risk = Risk.EXECUTE_LOW_RISK if undo else Risk.DESTRUCTIVE
    return Tool(name, description, Typed(arguments), risk, resolve, run, "inbox", "email", undo=undo)


TOOLS = (
    _tool(
        "email.move",
        "Move a mail to a folder.",
        MoveArguments,
        lambda args, context: _about(args, context, f"Move a mail to {args['folder']}", args["folder"]),
        _move,
        _move_back,
    ),
    _tool(
        "email.archive",
        "Move a mail to the archive.",
        MessageArguments,
        lambda args, context: _about(args, context, "Archive a mail", "Archive"),
        _archive,
        _move_back,
    ),
    _tool(
        "email.flag",
        "Flag a mail for a person's attention.",
        FlagArguments,
        lambda args, context: _about(args, context, "Flag a mail" if args["flagged"] else "Unflag a mail"),
        _flag,
        _flag,
    ),
    _tool(
        "email.delete",
        "Delete a mail.",
        MessageArguments,
        lambda args, context: _about(args, context, "Delete a mail"),
        _delete,
    ),
)
