"""Turning the bytes of headers and bodies into the text that a mail client shows."""

import re
from collections.abc import Iterable, Iterator
from email.errors import HeaderParseError
from email.header import decode_header
from email.utils import getaddresses
from typing import Any

import chardetng_py
import webencodings

from connectors.email.message import Address
from connectors.email.tokens import strip_tokens

LONGEST_TEXT = 1_000_000
"""Characters read of a body, plain or HTML. Layout takes up to 1.5 s for this much."""
LONGEST_LINK = 300
"""Characters kept of a link's address. Longer ones are for tracking, and would crowd out the text."""
CUT = "[The rest of this message is too long to show.]"
WESTERN = b"uk"
"""The country that is assumed where none is known."""

_WORD = r"=\?[^?\s]+\?[bBqQ]\?[^?]*\?="
_ENCODED_WORDS = re.compile(rf"{_WORD}(?:\s*{_WORD})*")
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,250}>")
_ADDRESS = re.compile(r'(?:^".*"|(?<!\S)[^\s@]+)@\S+$')
_PLAIN_MAILBOX = re.compile(r"([\w ]*)<([\w.+-]+@[\w.-]+)>|([\w.+-]+@[\w.-]+)")
_BLOCKQUOTE = re.compile(r"<(/?)blockquote\b", re.IGNORECASE)
_STRIKE = re.compile(r"<(/?)(?:s|strike|del)(?:\s[^<>]*)?>", re.IGNORECASE)
_OPENS, _CLOSES = "\ufdd0", "\ufdd1"  # Unicode keeps these for a program's own use.
_LABEL, _TARGET, _END = "\ufdd2", "\ufdd3", "\ufdd4"
_LINK = re.compile(f"{_LABEL}([^{_LABEL}{_TARGET}]*){_TARGET}([^{_LABEL}{_END}]*){_END}")
_LINK_MARKS = re.compile(f"[{_LABEL}-{_END}]")
_SCHEME = re.compile(r"(?:https?://(?:www\.)?|mailto:|tel:|www\.)", re.IGNORECASE)
# Clients show what follows these tags, and lxml drops it.
_DOCUMENT_END = re.compile(r"</(?:body|html)>", re.IGNORECASE)
_EMBEDDED_FILE = re.compile(r";base64,[A-Za-z0-9+/=\s]+")
_QUOTE_MARKS = re.compile(r"(>*) ?")


def decoded(data: bytes, charset: str | None, country: bytes = WESTERN) -> str:
    """Decode by the table that mail clients use, in which ISO-8859-1 means Windows-1252 and so on.

    Without a known charset, Firefox's detector names one. The `country` of the sender's domain settles a
    tie, since "£40" and "Ł40" are the same bytes.
    """
    encoding = webencodings.lookup(charset or "") or chardetng_py.detect(data, allow_utf8=True, tld=country)
    text: str = webencodings.decode(data, encoding)[0]
    return text.replace("\0", "")


def header_text(value: str) -> str:
    """A header's value with its encoded words (RFC 2047) decoded, on one line."""
    return " ".join(_ENCODED_WORDS.sub(_decoded_words, value).split())


def _decoded_words(words: re.Match[str]) -> str:
    try:
        pieces = decode_header(words[0])
    except HeaderParseError:
        return words[0]
    return "".join(data if isinstance(data, str) else decoded(data, charset) for data, charset in pieces)


def addresses(values: Iterable[str]) -> tuple[Address, ...]:
    # Split before decoding, or an encoded name could smuggle in a second address.
    pairs = (pair for value in values for pair in _split(value))
    return tuple(
        Address(strip_tokens(header_text(name)), found[0].lower())
        for name, address in pairs
        if (found := _ADDRESS.search(address))
    )


def _split(value: str) -> list[tuple[str, str]]:
    # The library reads a character at a time, which is a quarter of all parsing, and most values are plain.
    plain = _PLAIN_MAILBOX.fullmatch(value)
    return [(plain[1] or "", plain[2] or plain[3])] if plain else getaddresses([value])


def message_ids(values: Iterable[str]) -> tuple[str, ...]:
    return tuple(found for value in values for found in _MESSAGE_ID.findall(header_text(value)))


def html_text(html: str, *, links: bool = False) -> str:
    """HTML laid out as text, with quotations marked "> " and without what it hides by inline style.

    With `links`, each link's address follows its words.
    """
    from inscriptis import get_text  # It brings lxml, which plain mail never needs.
    from inscriptis.css_profiles import CSS_PROFILES
    from inscriptis.model.config import ParserConfig
    from inscriptis.model.tag import CustomHtmlTagHandlerMapping

    html = _DOCUMENT_END.sub("", _EMBEDDED_FILE.sub("", html))
    marked = _BLOCKQUOTE.sub(lambda tag: (_CLOSES if tag[1] else _OPENS) + tag[0], html[:LONGEST_TEXT])
    marked = _STRIKE.sub(lambda tag: "]" if tag[1] else "[struck out: ", marked)
    # The default profile puts spaces around each <span>, and editors start those in the middle of words.
    handlers = CustomHtmlTagHandlerMapping({"a": _open_link}, {"a": _close_link}) if links else None
    layout = get_text(marked, ParserConfig(CSS_PROFILES["strict"], custom_html_tag_handler_mapping=handlers))
    if links:
        layout = _LINK_MARKS.sub(" ", _LINK.sub(_spelled_link, layout))
    text = re.sub(r"\n{3,}", "\n\n", "\n".join(_quoted_lines(layout))).strip()
    return text if len(html) <= LONGEST_TEXT else f"{text}\n{CUT}"


def _open_link(state: Any, attributes: dict[str, str]) -> None:
    target = "".join(attributes.get("href", "").split())
    state.link_target = target if _SCHEME.match(target) else ""
    if state.link_target:
        state.tags[-1].write(_LABEL)


def _close_link(state: Any) -> None:
    if target := state.link_target:
        state.tags[-1].write(f"{_TARGET}{target[:LONGEST_LINK]}{'…' * (len(target) > LONGEST_LINK)}{_END}")
    state.link_target = ""


def _spelled_link(link: re.Match[str]) -> str:
    label, target = link.groups()
    is_plain = _SCHEME.sub("", label.strip()).rstrip("/") == _SCHEME.sub("", target).rstrip("/")
    return label if is_plain else f"{label} ({target})"


def _quoted_lines(layout: str) -> Iterator[str]:
    depth = 0
    for line in layout.splitlines():
        # Tables that only position things come out padded with spaces.
        words = line.replace(_OPENS, "").replace(_CLOSES, "").split()
        yield " ".join([">", *words] if depth and words else words)
        depth = max(0, depth + line.count(_OPENS) - line.count(_CLOSES))


def unflowed(text: str, delete_spaces: bool) -> str:
    """Join the lines that the sender's client wrapped (format=flowed, RFC 3676)."""
    pieces: list[str] = []
    open_marks = None
    for line in text.split("\n"):
        _, marks, content = _QUOTE_MARKS.split(line, maxsplit=1)
        if marks != open_marks:
            pieces.append(f"\n{marks} " if marks else "\n")
        wrapped = content.endswith(" ") and content != "-- "
        pieces.append(content[:-1] if wrapped and delete_spaces else content)
        open_marks = marks if wrapped else None
    return "".join(pieces)[1:]
