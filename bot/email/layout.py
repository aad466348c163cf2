"""What a letter is made of, and how it looks as text and as HTML. Every string in it is shown inert."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape
from markupsafe import Markup, escape

from connectors.email.originals import (
    LETTER_END,
    LETTER_START,
    Original,
    bare_subject,
    fingerprint,
    hashed_words,
    wording,
)
from connectors.email.quoting import LONGEST_LETTER
from connectors.email.tokens import strip_tokens
from policy.text import visible


@dataclass(frozen=True)
class Button:
    """A link that opens a reply with its words filled in. Nothing happens until the person sends it."""

    label: str
    words: str
    primary: bool = False


@dataclass(frozen=True)
class Paragraph:
    text: str
    tone: Literal["plain", "strong", "quiet", "warning"] = "plain"


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Quotation:
    """Someone else's words, whole, and set apart so that they cannot pass for ours."""

    label: str
    text: str
    is_code: bool = False


@dataclass(frozen=True)
class FactTable:
    rows: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Buttons:
    buttons: Sequence[Button]


@dataclass(frozen=True)
class Item:
    """An entry of a list, with the number by which a reply names it."""

    number: int | None
    title: str
    blocks: Sequence["LetterPart"]


LetterPart = Paragraph | Heading | Quotation | FactTable | Buttons | Item


@dataclass(frozen=True)
class Letter:
    subject: str
    kicker: str
    """The small line above the title: who is writing, and about what."""
    title: str
    blocks: Sequence[LetterPart]


def subject_line(subject: str, token: str | None) -> str:
    return f"{one_line(subject)} [{token}]" if token else one_line(subject)


def one_line(text: str) -> str:
    return visible(" ".join(text.split()))


def as_text(letter: Letter, token: str | None) -> str:
    return _templates.get_template("letter.txt").render(letter=letter, token=token)


def as_html(letter: Letter, token: str | None, address: str) -> str:
    mailto = partial(_mailto, address, subject_line(f"Re: {letter.subject.removeprefix('Re: ')}", token))
    return _templates.get_template("letter.html").render(letter=letter, token=token, mailto=mailto)


def hashed_subject(subject: str) -> str:
    return fingerprint(bare_subject(strip_tokens(one_line(subject))))


def as_sent(subject: str, text: str, html: str, token: str) -> Original:
    """Returns the hashes by which a reply is compared with a letter. A client may quote either part."""
    if len(text) > 2 * LONGEST_LETTER:  # No quote of it is compared, however a client lays that out.
        return Original([hashed_subject(subject)], token=token)
    spoken = Markup(re.sub(r"<br>|</td>", " ", html)).striptags()
    parts = [strip_tokens(text), strip_tokens(spoken)]
    wordings = [hashed for part in parts if (hashed := wording(part))]
    return Original([hashed_subject(subject)], wordings, hashed_words(parts, token), token)


def _mailto(address: str, subject: str, words: str) -> str:
    body = "\r\n".join(words.split("\n"))
    return f"mailto:{quote(address, safe='@')}?subject={quote(subject, safe='')}&body={quote(body, safe='')}"


def _unlinked(text: str) -> Markup:
    """Mail clients make links of what looks like an address, unless markup interrupts it."""
    return Markup(re.sub(r"(?<=\w)(\.(?=\w\w)|@|:(?=//))", r"<span>\1</span>", str(escape(visible(text)))))


_templates = Environment(
    loader=PackageLoader("bot.email"),
    autoescape=select_autoescape(),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters |= {
    "kind": lambda block: type(block).__name__,
    "line": one_line,
    "visible": visible,
    "unlinked": _unlinked,
}
_templates.globals |= {"START": LETTER_START, "END": LETTER_END}
