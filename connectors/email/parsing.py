"""From the bytes of a message to a Message."""

from collections import defaultdict
from datetime import UTC
from email.utils import parsedate_to_datetime
from hashlib import sha256

from connectors.email import automation, mime
from connectors.email.bounces import read_bounce
from connectors.email.decoding import LONGEST_TEXT, addresses, header_text, html_text, message_ids
from connectors.email.message import ORIGINAL_ID, Message, Unreadable
from connectors.email.tokens import find_token, strip_tokens

_ENVELOPE_HEADERS = ("delivered-to", "x-original-to", "envelope-to")


def parse(raw: bytes) -> Message:
    """Read a message from its bytes.

    Raises Unreadable and nothing else. A large message takes seconds, so call this in a thread.
    """
    try:
        return _message(raw)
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
    leaves = [(mime.body_kind(leaf), leaf) for leaf in mime.leaves(root)]
    plain = mime.joined_text((leaf for kind, leaf in leaves if kind == "plain"), LONGEST_TEXT)
    # Most of a long HTML body is embedded pictures, which are dropped before it is cut.
    html = mime.joined_text((leaf for kind, leaf in leaves if kind == "html"), mime.LONGEST_PART)
    text = _shown(root, plain, html)
    attachments = tuple(mime.attachment(leaf) for kind, leaf in leaves if kind is None)
    subject = header_text(headers.get("subject", ("",))[0])
    senders = addresses(headers.get("from", ()))
    message_id = next(iter(message_ids(headers.get("message-id", ()))), "")
    token = _token(headers, subject, f"{plain}\n{html}\n{text}" if html else plain)
    if token:
        subject, text = strip_tokens(subject), strip_tokens(text)
    automatic = automation.automation(headers, subject)
    bounce = read_bounce(root, headers, subject, text) if automatic else None
    encloses_mail = bounce is None and any(each.media_type == "message/rfc822" for each in attachments)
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
        automation=automatic,
        bulk=automation.is_bulk(headers),
        forwarded=encloses_mail or automation.is_forward(headers, subject, text),
        bounce=bounce,
        token=token,
        versions=(strip_tokens(plain), strip_tokens(html_text(html))) if token and plain and html else (),
    )


def _shown(root: mime.MimePart, plain: str, html: str) -> str:
    """The plain body stands for the HTML one only as its alternative. Otherwise it is a list's footer."""
    if not html or (plain.strip() and any(p.get_content_subtype() == "alternative" for p in root.walk())):
        return plain.strip()
    return f"{html_text(html)}\n\n{plain}".strip()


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
