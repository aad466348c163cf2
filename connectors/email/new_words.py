"""What a mail's writer has added to its thread, apart from the earlier mail that their program quotes."""

import re
from itertools import groupby, takewhile

from connectors.email import introductions
from connectors.email.courtesies import plain
from connectors.email.introductions import LONGEST_INTRODUCTION
from connectors.email.quoting import LONGEST_LINE, MOST_LINES

LINES_ANSWERED = 2
"""How much of a quote is kept above an answer that was written below it."""
SHORTEST_NEWS = 20
"""Letters in a quoted line, below which it is taken for a greeting or a signature."""

_WITHIN = LONGEST_INTRODUCTION + 2
_MAY_OPEN = re.compile(r"[:\uff1a@]|--|__|GMT|wrote")
_QUOTED_ONCE = re.compile(r"> ?[^> ]")


def new_words(text: str) -> str:
    """Returns a mail's text without its quotes. A forwarded mail is no quote, and stays."""
    return _divided(text)[0] or text


def without_repeats(text: str, known: str) -> str:
    """Returns a mail's new words, and the lines of the mail that it answers which are not in `known`.

    `known` is the earlier messages, `squeezed`. So a quote is dropped only where it repeats them: an answer
    typed into it stays, and so does a mail that the mailbox never had.
    """
    own, answered = _divided(text)
    if not known or not own:
        return text
    shown = known + squeezed(own)
    news = [line for line in answered if len(key := squeezed(line)) >= SHORTEST_NEWS and key not in shown]
    return "\n> ".join([f"{own}\n", *news]) if news else own


def squeezed(text: str) -> str:
    """Returns a text's letters and digits, which quoting and wrapping leave alone."""
    return re.sub(r"[\W_]+", "", text).casefold()


def _divided(text: str) -> tuple[str, list[str]]:
    """The writer's own words, and the lines of the first mail that they quote."""
    lines = text.splitlines()
    start = _next_quote(lines)
    if start == len(lines) or any(introductions.forwards(_head(line)) for line in lines[start : start + 2]):
        return text, []
    quote = _without_heading(lines[start:])
    is_marked = bool(quote) and _is_marked(quote[0])
    own = [*lines[:start], *(_between_quotes(quote) if is_marked else ())]
    unmarked = (
        each.removeprefix(">").lstrip() for each in quote[:MOST_LINES] if _is_marked(each) is is_marked
    )
    bare = list(takewhile(lambda line: not _is_marked(line), unmarked))
    return "\n".join(own).strip(), bare[: _next_quote(bare)]


def _next_quote(lines: list[str]) -> int:
    for number, line in enumerate(lines[:MOST_LINES]):
        if _is_marked(line):
            return number
        near = lines[number : number + _WITHIN]
        may_open = line and _MAY_OPEN.search(" ".join(near[:2]))
        if may_open and introductions.opening([_head(each) for each in near]):
            return number
    return len(lines)


def _without_heading(lines: list[str]) -> list[str]:
    """The lines after those that open a quote: a divider, "On DATE, NAME wrote:" or a block of headers."""
    heads = [_head(line) for line in lines[:_WITHIN]]
    introduction = 0 if _is_marked(lines[0]) else introductions.opening(heads)
    for number, line in enumerate(lines[introduction:MOST_LINES], introduction):
        if line.strip() and not introductions.header(_head(line))[0]:
            return lines[number:]
    return []


def _between_quotes(lines: list[str]) -> list[str]:
    """What was written between and below marked quotes, each under the end of the quote that it answers."""
    own: list[str] = []
    above: list[str] = []
    for is_marked, group in groupby(lines, _is_marked):
        block = list(group)
        if is_marked:
            above = block
        elif words := "\n".join(block).strip():
            answered = list(filter(_QUOTED_ONCE.match, above))[-LINES_ANSWERED:]
            own += ["", words] if words.startswith("--") else ["", *answered, words]
    return own


def _is_marked(line: str) -> bool:
    return line.startswith(">")


def _head(line: str) -> str:
    return plain(line[:LONGEST_LINE])
