"""email.send, and what every send has in common."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, BeforeValidator, Field

from bot.tools.inbox import targets, threads
from bot.tools.inbox.envelope import MOST_RECIPIENTS
from bot.tools.parameters import Arguments, BadArguments, Typed
from bot.tools.side_effects import StoredChange
from bot.tools.tool import Job, Resolution, ResolveContext, Result, Tool
from connectors import bulk
from connectors import files as folder
from connectors.email.bodies import bodies
from connectors.email.composing import AttachedFile, Outgoing, new_message_id, wire_address
from connectors.email.message import Address
from connectors.errors import Rejected
from policy.calls import Risk
from policy.text import listed
from storage import conversations
from storage.transaction import Tx

MOST_ATTACHED = 15_000_000
"""Bytes. Encoded, this fits the 25 MB that most servers take."""
MOST_ATTACHED_BY_GRAPH = 2_000_000
"""Encoded twice, this fits the 4 MB of a request."""


def _joined(value: Any) -> Any:
    return ", ".join(map(str, value)) if isinstance(value, list) else value


def plain_addresses(text: str) -> str:
    """In the form that is sent, so that a domain in another script cannot pass for a familiar one."""
    written = dict.fromkeys(each.strip().lower() for each in text.replace(";", ",").split(","))
    if len(written) > MOST_RECIPIENTS:
        raise ValueError(f"A mail may have at most {MOST_RECIPIENTS} recipients.")
    try:
        return ", ".join(dict.fromkeys(wire_address(each).lower() for each in written))
    except Rejected as error:
        raise ValueError(str(error)) from None


Recipients = Annotated[
    str,
    Field(max_length=MOST_RECIPIENTS * 256, description="Plain addresses, separated by commas."),
    BeforeValidator(_joined),
    AfterValidator(plain_addresses),
]
Subject = Annotated[str, Field(max_length=500), AfterValidator(lambda text: " ".join(text.split()))]
Body = Annotated[str, Field(min_length=1, max_length=100_000, description="The whole text, with no markup.")]


class SendArguments(Arguments):
    mailbox: targets.MailboxName = None
    to: Recipients
    subject: Subject
    body: Body
    attachments: list[str] | None = Field(None, max_length=10, description="Paths in the files folder.")


class _FileVersion(NamedTuple):
    """Tells when a file has changed. Reading it would hold up the transaction that resolves a call."""

    name: str
    size: int
    modified: int

    def __str__(self) -> str:
        return f"{self.size} {self.modified}"


def strangers(tx: Tx, mailbox: str, recipients: Sequence[str]) -> list[str]:
    """The card's warning, if a recipient has neither been written to nor written to us."""
    unwritten = (each for each in recipients if not threads.was_written_to(tx, mailbox, each))
    new = [each for each in unwritten if not conversations.mails_from(tx, each, 1)]
    why = "did not write to us, and this mailbox has never written there"
    return [f"New recipient: {listed(new)} {why}."] if new else []


def signed(resolution: Resolution, context: ResolveContext, body: str) -> Resolution:
    """A mail's resolution with its sender: the mailbox's address, name and signature.

    Once a person has been shown a name and a signature, those are what goes.
    """
    settings = context.config.mailboxes[resolution.account]
    given = (
        context.earlier.bound if context.earlier else {"name": settings.name, "signature": settings.signature}
    )
    bound = {key: given[key] for key in ("name", "signature") if given.get(key)}
    facts = {"From": str(Address(bound.get("name", ""), settings.address)), **resolution.facts}
    if signature := _signature(bound, body):
        facts["Signature"] = signature
    return replace(resolution, facts=facts, bound={"from": settings.address, **resolution.bound, **bound})


def written(job: Job, **heading: Any) -> Outgoing:
    """The mail that a call stands for. It is marked as automatic only if no person approved it."""
    bound, body = job.call.bound, job.call.args["body"]
    text, html = bodies(body, _signature(bound, body), bound.get("quote", ""))
    mail = Outgoing(text=text, html=html, sender_name=bound.get("name", ""), **heading)
    return replace(mail, auto_submitted=None) if job.approved_by else mail


def _signature(bound: Mapping[str, Any], body: str) -> str:
    signature: str = bound.get("signature", "")
    return "" if f"\n{body.rstrip()}".endswith(f"\n{signature}") else signature


async def deliver(
    job: Job, mail: Outgoing, last_step: Callable[[], Awaitable[None]] | None = None
) -> tuple[str, Result]:
    """Send once. Returns the message's id, and the result to record."""
    message_id = new_message_id(job.call.bound["from"], threads.local_id(job))
    mailbox = await targets.mailbox_of(job)
    delivery = await mailbox.send(replace(mail, message_id=message_id), last_step=last_step)
    reached = [each for each in mail.recipients if each not in delivery.refused]
    outcome = [
        f"Sent to {listed(reached)}.",
        *(
            f"Not sent to {address}, whom the server refused ({why})."
            for address, why in delivery.refused.items()
        ),
        *([f"No copy could be put in Sent. {delivery.not_filed}"] if delivery.not_filed else []),
    ]
    return message_id, Result(
        {"sent_to": reached, "refused": list(delivery.refused)},
        " ".join(outcome),
        external_ids={"message_id": message_id},
        side_effects=[StoredChange(lambda tx: threads.note_written_to(tx, job.call.account, reached))],
    )


def _resolve(args: dict[str, Any], context: ResolveContext) -> Resolution:
    mailbox = targets.mailbox_named(args.get("mailbox"), context, targets.sendable(context.config))
    recipients = args["to"].split(", ")
    files = _attachable(args["attachments"], context) if args.get("attachments") else []
    if context.config.mailboxes[mailbox].graph and sum(file.size for file in files) > MOST_ATTACHED_BY_GRAPH:
        raise BadArguments(
            {"attachments": f"This mailbox can send {MOST_ATTACHED_BY_GRAPH:,} bytes of files."}
        )
    attached = {"Attached": ", ".join(f"{file.name} ({file.size:,} bytes)" for file in files)}
    resolution = Resolution(
        f"Send a mail to {listed(recipients)}",
        facts=attached if files else {},
        warnings=strangers(context.tx, mailbox, recipients),
        destination=recipients,
        allowlist="recipients",
        affected=[f"file {name}" for name in args.get("attachments", ())],
        bound={"files": [str(file) for file in files]},
        account=mailbox,
        risk=Risk.DATA_EXPORT if files else None,
    )
    return signed(resolution, context, args["body"])


def _attachable(names: list[str], context: ResolveContext) -> list[_FileVersion]:
    given = context.config.workspace_of(context.worker).capabilities
    if (given is not None and "files" not in given) or context.is_withheld("files"):
        raise BadArguments({"attachments": "Attaching needs the capability files."})
    try:
        return _versions(context.config.files, names)
    except Rejected as error:
        raise BadArguments({"attachments": str(error)}) from None


def _versions(root: Path | None, names: Sequence[str]) -> list[_FileVersion]:
    if root is None:
        raise Rejected("Attachments come from the `files` folder, and none is configured.")
    found = ((PurePosixPath(name).name, folder.stat(root, name)) for name in names)
    versions = [_FileVersion(name, stat.st_size, stat.st_mtime_ns) for name, stat in found]
    if sum(version.size for version in versions) > MOST_ATTACHED:
        raise Rejected(f"Together the attachments are over the limit of {MOST_ATTACHED:,} bytes.")
    return versions


def _approved_files(root: Path, names: Sequence[str], approved: list[str]) -> list[AttachedFile]:
    files = [
        AttachedFile(PurePosixPath(name).name, folder.read_bytes(root, name, MOST_ATTACHED)) for name in names
    ]
    if [str(version) for version in _versions(root, names)] != approved:
        raise Rejected("An attachment has changed since it was approved.")
    return files


async def _send(job: Job) -> Result:
    args, root = job.call.args, job.config.files
    mail = written(job, to=job.call.destination, subject=args["subject"])
    if not root or not (names := args.get("attachments")):
        return (await deliver(job, mail))[1]
    versions = await asyncio.to_thread(_versions, root, names)
    async with bulk.turn(sum(version.size for version in versions)):
        files = await asyncio.to_thread(_approved_files, root, names, job.call.bound["files"])
        return (await deliver(job, replace(mail, files=files)))[1]


SEND = Tool(
    "email.send",
    "Send a new mail. To answer the mail that woke you, use email.reply.",
    Typed(SendArguments),
    Risk.EXECUTE_SENSITIVE,
    _resolve,
    _send,
    "inbox",
    "email",
    outbound=True,
)
