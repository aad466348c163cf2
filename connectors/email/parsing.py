"""From the bytes of a message to a Message."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC
from email.utils import parsedate_to_datetime
from hashlib import sha256
from typing import NamedTuple

from connectors.email import automation, contents, mime
from connectors.email.bounces import read_bounce
from connectors.email.decoding import addresses, header_text, html_text, message_ids
from connectors.email.enclosures import enclosures
from connectors.email.forwards import forwarded_mail
from connectors.email.message import ORIGINAL_ID, Attachment, Bounce, Enclosure, Message, Unreadable
from connectors.email.tokens import find_token, strip_tokens

_TAG = re.compile(r"<[^<>]*>")  # Gmail breaks a long word, such as a token, with one.
_ENVELOPE_HEADERS = ("delivered-to", "x-original-to", "envelope-to")


class _Body(NamedTuple):
    contents: contents.Contents
    token: str | None
    bounce: Bounce | None
    versions: tuple[str, ...]
    enclosures: tuple[Enclosure, ...]


def parse(raw: bytes) -> Message:
    """Read a message from its bytes.

    Raises Unreadable and nothing else. A large message takes seconds, so call this in a thread.
    """
    with _as_unreadable():
        return _message(raw)


def attached(raw: bytes) -> list[tuple[Attachment, bytes | None]]:
    """A message's attachments with their bytes, or None for one too long to keep. Raises Unreadable."""
    with _as_unreadable():
        root = mime.tree(raw, mime.LONGEST_FILE)
        files = _body(root, automation.as_written(_headers(root))).contents.files
        found = []
        for file in files:
            found.append((mime.attachment(file), None if file.left_out else mime.content(file)))
            file.set_payload("")  # Or a large mail would be in memory three times.
        return found


@contextmanager
def _as_unreadable() -> Iterator[None]:
    try:
        yield
    except Unreadable:
        raise
    except MemoryError:
        raise Unreadable("Signoff ran out of memory while reading it") from None
    except Exception as error:
        # Anyone can send anything, and the parsers below do not list the ways in which they fail.
        raise Unreadable(f"it is malformed ({type(error).__name__})") from error


def _message(raw: bytes) -> Message:
    root = mime.tree(raw)
    received = _headers(root)
    headers = automation.as_written(received)
    body, subject = _body(root, headers), strip_tokens(_subject(headers))
    text, attachments = strip_tokens(body.contents.text), tuple(map(mime.attachment, body.contents.files))
    senders = addresses(headers.get("from", ()))
    message_id = next(iter(message_ids(headers.get("message-id", ()))), "")
    encloses_mail = body.contents.encloses_mail and body.bounce is None
    forwarded = encloses_mail or automation.is_forward(headers, subject, text)
    # Some senders reuse an id, so the content counts too. With no id, only the very same bytes are a repeat.
    identity = ascii((message_id, senders, subject, text, attachments)).encode() if message_id else raw
    return Message(
        key=sha256(identity).hexdigest()[:32],
        message_id=message_id,
        original_id=next(iter(message_ids(headers.get(ORIGINAL_ID, ()))), message_id),
        in_reply_to=message_ids(headers.get("in-reply-to", ())),
        references=message_ids(headers.get("references", ())),
        senders=senders,
        reply_to=addresses(headers.get("reply-to", ())),
        to=addresses(headers.get("to", ())),
        cc=addresses(headers.get("cc", ())),
        subject=subject,
        date=_date(headers),
        text=text,
        attachments=attachments,
        headers=received,
        automation=automation.automation(headers, subject),
        bulk=automation.is_bulk(headers),
        forwarded=forwarded,
        bounce=body.bounce,
        token=body.token,
        versions=body.versions,
        enclosures=body.enclosures,
        passes_on=forwarded_mail(subject, text) if forwarded else None,
        charset_guessed=mime.is_guessed(root),
    )


def _body(root: mime.MimePart, headers: automation.MailHeaders) -> _Body:
    """A reply to a letter may decide something, so only what its writer typed is taken for its text."""
    parts, subject = contents.parts_of(root), _subject(headers)
    token = _token(headers, subject, f"{parts.plain}\n{parts.html}\n{_TAG.sub('', parts.html)}")
    found = contents.as_typed(parts) if token else contents.as_shown(parts)
    subject, bounce = strip_tokens(subject), None
    if automation.automation(headers, subject):
        bounce = read_bounce(root, headers, subject, strip_tokens(parts.plain.strip() or found.text))
    is_twofold = token and parts.plain and parts.html
    versions = (strip_tokens(parts.plain), strip_tokens(html_text(parts.html))) if is_twofold else ()
    enclosed = tuple(enclosures(parts)) if token else ()
    return _Body(contents.as_typed(parts) if bounce else found, token, bounce, versions, enclosed)


def _subject(headers: automation.MailHeaders) -> str:
    return header_text(headers.get("subject", ("",))[0])


def _token(headers: automation.MailHeaders, subject: str, body: str) -> str | None:
    return find_token(
        recipients=[value for name in ("to", "cc", *_ENVELOPE_HEADERS) for value in headers.get(name, ())],
        in_reply_to=" ".join(headers.get("in-reply-to", ())),
        subject=subject,
        references=message_ids(headers.get("references", ())),
        body=body,
    )


def _headers(root: mime.MimePart) -> automation.MailHeaders:
    values = defaultdict(list)
    for name, value in root.items():
        values[name.lower()].append(value)
    return {name: tuple(each) for name, each in values.items()}


def _date(headers: automation.MailHeaders) -> float | None:
    try:
        date = parsedate_to_datetime(headers.get("date", ("",))[0])
        return date.replace(tzinfo=date.tzinfo or UTC).timestamp()
    except (ValueError, OverflowError):
        return None
