"""Numbers and dates as people type them, read by the one convention that fits their whole column."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import datetime, time
from typing import NamedTuple
from unicodedata import normalize

from dateutil import parser

from connectors.errors import Rejected

Cell = str | int | float | bool | None
"""A date is its ISO 8601 text, and a blank is None."""

# As a spreadsheet saves a tick box, in its user's language.
_TICKS = {
    **dict.fromkeys(("true", "True", "TRUE", "WAHR", "VRAI", "VERDADERO", "VERO", "WAAR"), True),
    **dict.fromkeys(("false", "False", "FALSE", "FALSCH", "FAUX", "FALSO", "ONWAAR"), False),
}
_CURRENCY = re.compile(r"[$€£¥₹]|\b(?:USD|EUR|GBP|CHF|CAD|AUD)\b")
# No leading zero or plus and at most 15 digits: postcodes, phone and card numbers are text.
_NUMBERS = {
    mark: re.compile(
        rf"""(?P<whole> 0 | [1-9]\d{{0,14}}
                      | [1-9]\d{{0,2}} (?:[{group}\ '\u2019]\d{{3}}){{1,4}}    # 1,234,567
                      | [1-9]\d? (?:[{group}]\d\d){{1,5}} [{group}]\d{{3}} )    # 12,34,567
             (?:[{mark}](?P<fraction>\d+))? (?P<exponent>[eE][+-]\d\d)?""",
        re.ASCII | re.VERBOSE,
    )
    for mark, group in (".,", ",.")
}
_NEGATIVE = re.compile(r"[-\u2212](.+)|(.+)-|\((.+)\)")
_CLOCK = r"(?:,?[ T]\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?:\s?[ap]m)?(?: ?(?:Z|UTC|[+-]\d\d:?\d\d))?)?"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"\d\d?(?:st|nd|rd|th|\.)?"
_ORDERED_DATE = re.compile(rf"(\d\d?)([/.-])(\d\d?)\2(?:\d{{4}}|\d\d){_CLOCK}", re.IGNORECASE)
_PLAIN_DATE = re.compile(
    rf"(?:\d{{4}}([/.-])\d\d?\1\d\d?"
    rf"|(?:[a-z]+,? )?(?:{_DAY}[ -]{_MONTH},?[ -](?:\d{{4}}|\d\d)|{_MONTH} {_DAY},? \d{{4}})){_CLOCK}",
    re.IGNORECASE,
)


class _Kind(NamedTuple):
    read: Callable[[str, str], Cell]
    """A text's value under a convention, or None."""
    conventions: tuple[str, str]
    option: str


def typed(column: str, texts: Mapping[str, int], decimal: str | None, dates: str | None) -> dict[str, Cell]:
    """The value of each tick, number or date among a column's texts, each given with its first row."""
    ticks: dict[str, Cell] = {text: _TICKS[text] for text in texts if text in _TICKS}
    if ticks and len(ticks) * 2 >= len(texts):
        return ticks
    # Amounts in different currencies cannot be compared, so they stay as they were written.
    if len({currency for text in texts for currency in _CURRENCY.findall(text)}) > 1:
        return {}
    for kind, chosen in ((_NUMBER, decimal), (_DATE, dates)):
        readings = {convention: _read_all(kind, convention, texts) for convention in kind.conventions}
        readable = [text for text in texts if any(text in values for values in readings.values())]
        if readable and len(readable) * 2 >= len(texts):
            return _settle(kind, chosen, readings, {text: texts[text] for text in readable}, column)
    return {}


def iso(moment: datetime) -> str:
    """A moment in ISO form.

    A bare midnight gives the date alone, since that is how spreadsheets store a day.
    """
    return moment.date().isoformat() if moment.timetz() == time() else moment.isoformat()


def plain(number: float) -> int | float:
    """A number as a spreadsheet shows it: 15 digits, the rest being the noise of binary arithmetic."""
    return int(number) if number.is_integer() and abs(number) < 1e15 else float(f"{number:.15g}")


def _read_all(kind: _Kind, convention: str, texts: Mapping[str, int]) -> dict[str, Cell]:
    return {text: value for text in texts if (value := kind.read(text, convention)) is not None}


def _settle(
    kind: _Kind, chosen: str | None, readings: dict[str, dict[str, Cell]], rows: dict[str, int], column: str
) -> dict[str, Cell]:
    fitting = [readings[name] for name in kind.conventions if chosen in (None, name)]
    complete = [values for values in fitting if len(values) == len(rows)]
    if not complete:
        best = max(fitting, key=len)
        odd = next(text for text in rows if text not in best)
        others = f'`{kind.option}: "{chosen}"`' if chosen else "the rest of its column"
        raise Rejected(
            f"row {rows[odd]}, column {column}: {odd!r} does not agree with {others}; correct the cell"
        )
    first, last = complete[0], complete[-1]
    if doubtful := next((text for text in rows if first[text] != last[text]), None):
        one, other = kind.conventions
        raise Rejected(
            f"row {rows[doubtful]}, column {column}: {doubtful!r} could be "
            f"{first[doubtful]} or {last[doubtful]}; "
            f'give the table `{kind.option}: "{one}"` or `{kind.option}: "{other}"`, or `text: [{column}]`'
        )
    return first


def _number(text: str, mark: str) -> Cell:
    bare = _CURRENCY.sub("", normalize("NFKC", text)).strip()
    negative = _NEGATIVE.fullmatch(bare)
    match = _NUMBERS[mark].fullmatch("".join(negative.groups("")).strip() if negative else bare)
    if not match:
        return None
    whole = re.sub(r"\D", "", match["whole"])
    return plain(float(f"{'-' if negative else ''}{whole}.{match['fraction'] or 0}{match['exponent'] or ''}"))


def _date(text: str, order: str) -> Cell:
    day_first = order == "day-first"
    if match := _ORDERED_DATE.fullmatch(text):
        # dateutil would swap the two rather than fail; and nobody writes the month first with dots.
        if int(match[3] if day_first else match[1]) > 12 or (match[2] == "." and not day_first):
            return None
    elif _PLAIN_DATE.fullmatch(text):
        day_first = False
    else:
        return None
    with suppress(ValueError, OverflowError):
        return iso(parser.parse(text, dayfirst=day_first))
    return None


_NUMBER = _Kind(_number, (".", ","), "decimal")
_DATE = _Kind(_date, ("day-first", "month-first"), "dates")
