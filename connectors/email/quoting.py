"""Divides a reply into what stands above its quote, the quoted letter, and whatever else is around that."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from connectors.email import introductions
from connectors.email.boilerplate import is_banner
from connectors.email.courtesies import plain
from connectors.email.introductions import LONGEST_INTRODUCTION, header, strange_words, words_in
from connectors.email.originals import LETTER_END, LETTER_START, Original, added_to_subject
from connectors.email.tokens import REMOVED

# Patterns only ever see this much, which bounds the time that any reply can take.
MOST_LINES = 400
LONGEST_LINE = 500
LONGEST_LETTER = 200_000

_HEADERS_WITHIN = LONGEST_INTRODUCTION + 2


@dataclass(frozen=True, slots=True)
class DividedReply:
    """A reply divided around the letter that it quotes. Every line is in one of the parts."""

    above: list[str]
    """As they were typed. Only these can hold a command."""
    heading: list[str]
    """From where the quote opens to where the letter starts."""
    letter: str
    below: list[str]

    @property
    def forwarded(self) -> bool:
        return any(introductions.forwards(_head(line).lstrip("> ")) for line in self.heading[:3])


def divide(text: str) -> DividedReply:
    before, start, rest = text.partition(LETTER_START)
    letter, end, after = rest.rpartition(LETTER_END)
    if not end or len(letter) > LONGEST_LETTER:
        letter, end, after = "", "", rest
    lines = before.splitlines()
    heads = [_head(line) for line in lines[:MOST_LINES]]
    opens = (
        n
        for n, head in enumerate(heads)
        if head.startswith(">") or introductions.opening(heads[n : n + _HEADERS_WITHIN])
    )
    first = next(opens, len(lines))
    below = after.replace(REMOVED, "", 1).splitlines()
    return DividedReply(lines[:first], lines[first:], f"{start}{letter}{end}" if end else "", below)


def unquoted(lines: list[str]) -> list[str]:
    return [plain(line.lstrip("> \t\u00a0")) for line in lines]


def not_the_clients(heading: list[str], names: Collection[str], original: Original) -> Iterator[str]:
    """Yields the lines of a heading other than dividers, banners, one introduction and one block of headers.

    `names` are the words in the names and addresses of the two who correspond.
    """
    lines, introduced, headed = unquoted(heading), False, False
    while lines:
        size, heads = 1, [line[:LONGEST_LINE] for line in lines[:_HEADERS_WITHIN]]
        if not headed and introductions.starts_headers(heads):
            size, headed = _size_of_headers(lines), True
            yield from _not_headers(lines[:size], names, original)
        elif not introduced and (found := introductions.introduction(heads)):
            size, introduced = found, True
            yield from (line for line in lines[:size] if strange_words(line, names, original.sent_at))
        elif found := _size_of_banner(heads):
            size = found
        elif not introductions.is_divider(heads[0]) or len(lines[0]) > LONGEST_LINE:
            yield lines[0]
        del lines[:size]


def _head(line: str) -> str:
    return plain(line[:LONGEST_LINE])


def _size_of_banner(lines: list[str]) -> int:
    return next((n for n in range(len(lines), 0, -1) if is_banner(" ".join(lines[:n]))), 0)


def _size_of_headers(lines: list[str]) -> int:
    """Laid out as text, Outlook's HTML has no blank line between its headers and a banner."""
    return next((n for n, line in enumerate(lines) if not line or is_banner(line[:LONGEST_LINE])), len(lines))


def _not_headers(lines: list[str], names: Collection[str], original: Original) -> Iterator[str]:
    seen: set[str | None] = {None}
    while lines:
        name, value = header(lines[0])
        size = 1
        if name in seen:
            yield lines[0]
        elif name == "subject":
            # A long subject is wrapped, and ends in the token.
            wrapped = (n for n in range(1, _HEADERS_WITHIN) if REMOVED in " ".join(lines[:n]))
            size = next(wrapped, 1)
            if added := added_to_subject(" ".join([value, *lines[1:size]]), original):
                yield added
        elif name == "date":
            yield from lines[:1] if strange_words(value, (), original.sent_at) else ()
        elif words_in(value.replace(REMOVED, "")).difference(names):
            yield lines[0]
        seen.add(name)
        lines = lines[size:]
