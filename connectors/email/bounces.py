"""Reading a bounce: which message failed, for whom, and why."""

import re

from connectors.email import mime
from connectors.email.automation import MailHeaders, from_mail_system, keyword
from connectors.email.decoding import addresses, message_ids
from connectors.email.message import ORIGINAL_ID, Bounce

_QUOTED_ID = re.compile(
    r"^[> ]{0,8}(?:X-Original-)?Message-ID:\s{0,8}(<.{1,250}>)", re.IGNORECASE | re.MULTILINE
)
_SERVER_REPLY = re.compile(r"\b5[0-5]\d[ -].{1,200}")
_DELAY = re.compile(r"\b(?:delay(?:ed)?|warning)\b", re.IGNORECASE)


def read_bounce(root: mime.MimePart, headers: MailHeaders, subject: str, text: str) -> Bounce | None:
    """The bounce that a message reports, or None. A warning that delivery is only delayed is no bounce."""
    parts = list(mime.leaves(root))
    statuses = [
        block
        for part in parts
        if part.get_content_type() == "message/delivery-status"
        for block in mime.children(part)
        if "action" in block
    ]
    if statuses and (keyword(headers, "content-type") == "multipart/report" or from_mail_system(headers)):
        failed = [block for block in statuses if block["action"].lower().startswith("failed")]
        return _standard(failed, _returned_ids(parts, headers, text)) if failed else None
    if "x-failed-recipients" in headers or (from_mail_system(headers) and not _DELAY.search(subject)):
        recipients = tuple(each.address for each in addresses(headers.get("x-failed-recipients", ())))
        reply = _SERVER_REPLY.search(text)
        return Bounce(_returned_ids(parts, headers, text), recipients, reply[0].strip() if reply else subject)
    return None


def _standard(failed: list[mime.MimePart], ids: tuple[str, ...]) -> Bounce:
    """A report in the form of RFC 3464, whose fields read "type; value"."""
    named = (block.get("original-recipient") or block.get("final-recipient", "") for block in failed)
    recipients = addresses(field.split(";", 1)[-1] for field in named)
    reason = failed[0].get("diagnostic-code") or failed[0].get("status", "")
    return Bounce(
        ids, tuple(each.address for each in recipients), " ".join(reason.split(";", 1)[-1].split())[:300]
    )


def _returned_ids(parts: list[mime.MimePart], headers: MailHeaders, text: str) -> tuple[str, ...]:
    """The id of the message that came back: enclosed, quoted, or named as the report's parent."""
    values = []
    for part in parts:
        if part.get_content_type() == "message/rfc822":
            values += [
                mail.get(name, "") for mail in mime.children(part) for name in (ORIGINAL_ID, "message-id")
            ]
        elif part.get_content_type() == "text/rfc822-headers":
            values += _QUOTED_ID.findall(mime.text_of(part))
    values += [*_QUOTED_ID.findall(text), *headers.get("in-reply-to", ())]
    return tuple(dict.fromkeys(message_ids(values)))[:10]
