"""An outgoing message and its bytes. No value given here can add a header or a recipient."""

import mimetypes
import re
from collections.abc import Sequence
from dataclasses import dataclass
from email.header import Header
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formataddr, formatdate
from typing import Literal, NamedTuple
from uuid import uuid4

from connectors.email.decoding import message_ids
from connectors.errors import Rejected
from connectors.hosts import LONGEST_HOST

MOST_REFERENCES = 20

# Headers are written out here and passed through untouched. The library would decode any encoded word
# in a value first, and before Python 3.11.10 wrote out the line breaks that it found there.
_POLICY = SMTP.clone(cte_type="7bit", refold_source="none")
_ADDRESS = re.compile(r"[\w!#$%&'*+/=?^`{|}~.-]{1,64}@[a-zA-Z0-9](?:[a-zA-Z0-9.-]{0,252})", re.ASCII)
_BREAKS = re.compile(r"[\s\x00-\x1f\x7f]+")


class AttachedFile(NamedTuple):
    name: str
    content: bytes


@dataclass(frozen=True, slots=True, kw_only=True)
class Outgoing:
    to: Sequence[str]
    cc: Sequence[str] = ()
    subject: str
    text: str
    html: str = ""
    sender_name: str = ""
    """Shown beside the sender's address."""
    reply_to: str = ""
    message_id: str = ""
    """Made up if empty."""
    in_reply_to: str = ""
    references: Sequence[str] = ()
    """Oldest first. `in_reply_to` is added at the end."""
    auto_submitted: Literal["auto-generated", "auto-replied"] | None = "auto-generated"
    """None for what a person approved or will send themselves. Help desks turn away mail that is marked."""
    files: Sequence[AttachedFile] = ()

    @property
    def recipients(self) -> list[str]:
        return [*self.to, *self.cc]


def new_message_id(sender: str, unique: str = "") -> str:
    return f"<{unique or uuid4().hex}@{wire_address(sender).rpartition('@')[2]}>"


def reply_subject(subject: str) -> str:
    return subject if subject.lower().startswith("re:") else f"Re: {subject}".strip()


def wire_address(address: str) -> str:
    """One bare address as servers take it, with an international domain in its ASCII form."""
    local, _, domain = address.rpartition("@")
    try:
        written = f"{local}@{domain.encode('idna').decode()}" if len(domain) <= LONGEST_HOST else ""
    except UnicodeError:
        written = ""
    if not _ADDRESS.fullmatch(written) or "=?" in written:
        raise Rejected(f"{address!r} is not a mail address. Give one plain address, like ana@example.com.")
    return written


def compose(mail: Outgoing, sender: str) -> bytes:
    message = EmailMessage(_POLICY)
    for name, value in _headers(mail, sender).items():
        if value:
            message.set_raw(name, value)
    message.set_content(mail.text)
    if mail.html:
        message.add_alternative(mail.html, subtype="html")
    for file in mail.files:
        _attach(message, file)
    if mail.files:  # The library would search every file for the boundary that it had made up.
        message.set_boundary(f"=_{uuid4().hex}")
    return message.as_bytes()


def _headers(mail: Outgoing, sender: str) -> dict[str, str | None]:
    message_id = next(iter(message_ids([mail.message_id])), None) or new_message_id(sender)
    thread = list(dict.fromkeys(message_ids([*mail.references, mail.in_reply_to])))
    del thread[1 : 1 - MOST_REFERENCES]  # Clients thread by the first id and the last few (RFC 5537, 3.4.4).
    return {
        "From": formataddr((_one_line(mail.sender_name), wire_address(sender))),
        "To": ",\n ".join(map(wire_address, mail.to)),
        "Cc": ",\n ".join(map(wire_address, mail.cc)),
        "Reply-To": mail.reply_to and wire_address(mail.reply_to),
        "Subject": _subject(_one_line(mail.subject)),
        "Date": formatdate(usegmt=True),
        "Message-ID": message_id,
        # Amazon SES and Outlook replace the id, and a bounce must still be traced to what was sent.
        "X-Original-Message-ID": message_id,
        "In-Reply-To": next(iter(message_ids([mail.in_reply_to])), None),
        "References": "\n ".join(thread),
        "Auto-Submitted": mail.auto_submitted,
        # Not "All", which would also silence the bounces that are wanted.
        "X-Auto-Response-Suppress": mail.auto_submitted and "OOF, AutoReply, RN, NRN, DR",
    }


def _subject(line: str) -> str:
    if line.isascii() and "=?" not in line and len(line) < 900:
        return line
    return Header(line, "utf-8", header_name="Subject").encode()


def _attach(message: EmailMessage, file: AttachedFile) -> None:
    media_type, compression = mimetypes.guess_type(file.name)
    if media_type is None or compression or media_type.startswith("message/"):
        media_type = "application/octet-stream"
    maintype, subtype = media_type.split("/")
    name = _one_line(file.name).replace("=?", "=_")
    message.add_attachment(file.content, maintype=maintype, subtype=subtype, filename=name)


def _one_line(text: str) -> str:
    return _BREAKS.sub(" ", text).strip()
