"""A letter as it was sent, kept only as hashes, and what a reply has added to its subject or its text."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from hashlib import blake2s, sha256
from urllib.parse import unquote_plus

from connectors.email.boilerplate import links_in, without_links
from connectors.email.tokens import REMOVED

# The first and last lines of every letter, for clients that quote without marking the quote.
LETTER_START = "Reply above this line"
LETTER_END = "Signoff reference"

MOST_SUBJECT_WORDS = 60

_WRAPPED_LINK = re.compile(r"<\n?(?:mailto|https?):[^ <>]*>")
_QUOTE_MARKS = re.compile(r"\n[> ]*")
_WORD = re.compile(r"[^\W_]+|[?\u2600-\u27bf\U0001f300-\U0001faff]")
# Clients rewrite punctuation, but not the marks that make 400 into 4.00, -400 or £400.
_PUNCTUATION = re.compile(r"(?!(?<=\d)[.,]\d|(?<!-)[-\u2013\u2212]\s*\d|[$€£¥%])[\W_]")
_SIGN = re.compile(r"([?~≤≥≠±\u00d7÷\u2600-\u27bf\U0001f300-\U0001faff]|<(?=\s*\d))")
_FOOTNOTE = re.compile(r"\[\d+]")
_INNER_ADDRESS = re.compile(r"(?:=|__)([^=&;]*?\.[^=&;]*?)(?=[&;]|__|$)")
# Clients turn emoji into pictures, and Gmail links a street address to its map.
_CLIENTS_WORDS = frozenset(
    {"http", "https", "www", "?", "image", "google", "com", "maps", "search", "entry", "gmail", "source", "g"}
)
_PREFIXES = re.compile(
    r"(?:(?:(?:re|aw|sv|vs|antw|odp|res?|rif|r|ynt|回复|回覆|答复)(?:\[\d+])? ?[:\uff1a]"
    r"|\[(?:ext|extern|external|externe|external (?:e-?mail|sender))]:?|external:) ?)*",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Original:
    """The letter that a reply answers."""

    subjects: Collection[str] = ()
    """The `fingerprint` of its `bare_subject`."""
    wordings: Collection[str] = ()
    """The `wording` of each of its parts."""
    vocabulary: Collection[str] = ()
    """Its `hashed_words`, which tell the line of a quote that was typed into."""
    token: str = ""
    sender_name: str = ""
    sent_at: float | None = None
    """Version 0.1.0 did not keep it."""


def fingerprint(line: str) -> str:
    """Returns a hash of a line that is the same in any letter case and spacing."""
    return sha256("".join(unicodedata.normalize("NFKC", line).casefold().split()).encode()).hexdigest()[:32]


def bare_subject(subject: str) -> str:
    """Returns a subject without its token and the marks that replying adds."""
    bare = " ".join(subject.replace(f"[{REMOVED}]", "").split())
    return _PREFIXES.sub("", bare, count=1)


def added_to_subject(subject: str, original: Original) -> str:
    """Returns the words that a reply has added to the subject: all of it, if it was rewritten."""
    words = bare_subject(subject).split()
    if len(words) <= MOST_SUBJECT_WORDS:
        for start in range(len(words)):
            for end in range(len(words), start, -1):
                if fingerprint("".join(words[start:end])) in original.subjects:
                    before = " ".join(word for word in words[:start] if bare_subject(word))
                    return " ".join([before, *words[end:]]).strip()
    return " ".join(words)


def wording(text: str) -> str | None:
    """Returns a hash of the letter that a text holds whole, which survives quoting, wrapping and layout."""
    _, _, rest = text.partition(LETTER_START)
    letter, end, _ = rest.rpartition(LETTER_END)
    if not end:
        return None
    return sha256(_PUNCTUATION.sub("", _folded(letter)).encode()).hexdigest()[:32]


def hashed_words(texts: Iterable[str], token: str) -> list[str]:
    """Returns the words of a letter, hashed with its token so that what is stored tells nothing of them."""
    text = "\n".join(texts)
    linked = (word for link in links_in(text) for word in _words_of(link))
    words = {*_WORD.findall(_folded(text)), *linked, *_FOOTNOTE.findall(text), *_placed_signs(text)}
    return sorted({_hashed(word, token) for word in words})


def typed_into(letter: str, original: Original) -> list[str] | None:
    """Returns the lines of a quoted letter that are seen to differ, or None if it is as it was sent."""
    intact = wording(letter) in original.wordings
    lines = _unwrapped(letter).splitlines() if original.vocabulary else []
    words = {line: _WORD.findall(_folded(line)) for line in lines}
    # A wording leaves out signs, and a client may join the words of two cells.
    suspects = {word for some in words.values() for word in some if not (intact and word.isalnum())}

    @cache
    def is_known(word: str) -> bool:
        return _hashed(word, original.token) in original.vocabulary

    strange = {word for word in suspects if not is_known(word)}
    typed = [line for line, some in words.items() if strange.intersection(some)]
    typed = list(dict.fromkeys([*_unmarked(letter), *typed, *_with_asides(lines, is_known)]))
    if intact and not typed and (not lines or all(map(is_known, _placed_signs(letter)))):
        return None
    return typed


def _with_asides(lines: list[str], is_known: Callable[[str], bool]) -> Iterator[str]:
    """The lines with a link, a picture's name or a "[50]" that no client can have made from the letter."""

    def is_from_letter(address: str) -> bool:
        return all(map(is_known, set(_words_of(address)) - _CLIENTS_WORDS))

    footnotes = {"[1]"}  # A client numbers links in order.
    for line in lines:
        for link in links_in(line):
            is_contact = link.lstrip("<([ ").startswith(("mailto:", "tel:", "cid:"))
            # A gateway wraps an address in one of its own.
            if not (
                is_contact or any(map(is_from_letter, [link, *_INNER_ADDRESS.findall(unquote_plus(link))]))
            ):
                yield line
        for mark in _FOOTNOTE.findall(line):
            if mark in footnotes:
                footnotes.add(f"[{int(mark[1:-1]) + 1}]")
            elif not is_known(mark):
                yield line


def _words_of(link: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", unquote_plus(link)).casefold())


def _placed_signs(letter: str) -> Iterator[str]:
    """Each sign that could qualify a yes, with what precedes it, since the letter may have it elsewhere."""
    pieces, before = _SIGN.split(_folded(letter)), ""
    for text, sign in zip(pieces[::2], pieces[1::2], strict=False):
        before = (before + "".join(filter(str.isalnum, text[-200:])))[-3:]
        yield f"{before} {sign}"


def _unmarked(letter: str) -> list[str]:
    """The lines without a ">", in a quote that marks its lines so."""
    _, *lines = letter.splitlines()
    marked = lines and lines[-1].lstrip().startswith(">")
    return [line for line in map(str.strip, lines) if line and not line.startswith(">")] if marked else []


def _unwrapped(letter: str) -> str:
    unmarked = _QUOTE_MARKS.sub("\n", letter.replace(REMOVED, ""))
    return _WRAPPED_LINK.sub(lambda link: link[0].replace("\n", ""), unmarked)


def _folded(letter: str) -> str:
    words = unicodedata.normalize("NFKC", without_links(_unwrapped(letter)))
    return _FOOTNOTE.sub("", words.casefold())


def _hashed(word: str, token: str) -> str:
    return blake2s(word.encode(), digest_size=4, key=token.encode()).hexdigest()
