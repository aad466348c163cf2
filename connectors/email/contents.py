"""What a mail client shows of a message: its text and its files, with those of the mail that it encloses."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from connectors.email import mime, winmail
from connectors.email.decoding import CUT, LONGEST_TEXT, addresses, header_text, html_text
from connectors.email.message import Unreadable
from connectors.email.mime import MimePart

MOST_ENCLOSED = 10
"""Enclosed mails and winmail.dat files opened in one message. Further ones stay attachments."""

_FORWARD_LINE = "---------- Forwarded message ----------"
_WORD = re.compile(r"[^\W_]+")


class Parts(NamedTuple):
    """One message's leaves, sorted."""

    plain: str
    html: str
    are_alternatives: bool
    """Whether the plain body is meant to stand for the HTML one. Otherwise it is a list's footer."""
    files: list[MimePart]


class Contents(NamedTuple):
    text: str
    files: list[MimePart]
    encloses_mail: bool


def parts_of(root: MimePart) -> Parts:
    leaves = [(mime.body_kind(leaf, root), leaf) for leaf in mime.leaves(root)]
    return Parts(
        mime.joined_text((leaf for kind, leaf in leaves if kind == "plain"), LONGEST_TEXT),
        # Most of a long HTML body is embedded pictures, which are dropped before it is cut.
        mime.joined_text((leaf for kind, leaf in leaves if kind == "html"), mime.LONGEST_PART),
        _has_alternatives(root),
        [leaf for kind, leaf in leaves if kind is None],
    )


def as_typed(parts: Parts) -> Contents:
    """The sender's own words alone, from the plain body if there is one, with nothing added or opened."""
    plain = parts.plain.strip()
    if parts.html and not (plain and parts.are_alternatives):
        plain = f"{html_text(parts.html)}\n\n{parts.plain}".strip()
    return Contents(plain, parts.files, any(map(_is_mail, parts.files)))


def as_shown(parts: Parts) -> Contents:
    """All that a reader is shown: links have their addresses, and enclosed mail follows as a forward."""
    texts, files, opened = [_body(parts)], [], 0
    waiting, length = parts.files[::-1], _length(parts)
    while waiting:
        file = waiting.pop()
        inner = None
        if (
            (_is_mail(file) or winmail.is_winmail(file))
            and opened < MOST_ENCLOSED
            and length < mime.LONGEST_PART
        ):
            inner, opened = _opened(file), opened + 1
        if inner is None:
            files.append(file)
            continue
        heading, enclosed = inner
        body = _body(enclosed)
        # Outlook may put the same text both beside its winmail.dat and in it.
        if heading or not _says_it_all(texts[-1], body):
            texts += [heading, body]
        waiting += enclosed.files[::-1]
        length += _length(enclosed)
    text = "\n\n".join(filter(None, texts))
    if len(text) > LONGEST_TEXT and not text.endswith(CUT):
        text = f"{text[:LONGEST_TEXT]}\n{CUT}"
    return Contents(text, files, any(map(_is_mail, parts.files)))


def _body(parts: Parts) -> str:
    """Clients show the HTML. The plain body has the better layout, so it is taken where it loses nothing."""
    plain, rich = parts.plain.strip(), html_text(parts.html, links=True) if parts.html else ""
    if _says_it_all(plain, rich) and (plain or not rich):
        return plain
    return rich if parts.are_alternatives else f"{rich}\n\n{plain}".strip()


def _says_it_all(text: str, other: str) -> bool:
    return not other or set(_WORD.findall(other.casefold())) <= set(_WORD.findall(text.casefold()))


def _length(parts: Parts) -> int:
    return max(len(parts.plain), len(parts.html))


def _has_alternatives(part: MimePart) -> bool:
    nested = mime.children(part) if part.get_content_maintype() == "multipart" else []
    return part.get_content_subtype() == "alternative" or any(map(_has_alternatives, nested))


def _is_mail(file: MimePart) -> bool:
    return file.get_content_type() == "message/rfc822" or file.get_filename("").lower().endswith(".eml")


def _opened(file: MimePart) -> tuple[str, Parts] | None:
    """The heading and the parts of what a file encloses. None if it cannot be read."""
    try:
        if winmail.is_winmail(file):
            plain, html, files = winmail.unpacked(mime.content(file))
            return "", Parts(plain, html, True, files)
        mail = next(iter(mime.children(file)), None) if file.is_multipart() else mime.tree(mime.content(file))
    except Unreadable:
        return None
    return ("\n".join(_heading(mail)), parts_of(mail)) if mail and not file.left_out else None


def _heading(mail: MimePart) -> Iterator[str]:
    yield _FORWARD_LINE
    for name in ("From", "Reply-To", "Date", "Subject", "To", "Cc"):
        value = mail.get(name, "")
        people = [] if name in ("Date", "Subject") else addresses([value])
        if shown := ", ".join(map(str, people)) or header_text(value):
            yield f"{name}: {shown}"
