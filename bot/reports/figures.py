"""Finding the amounts, dates, order numbers and links that a model wrote without having read them.

Writing is matched strictly and reading generously, since a warning that is often wrong is no warning.
Every repetition in a pattern is bounded or cannot overlap its neighbour, so the time is linear.
The patterns are run by `regex`, which unlike `re` lets other threads go on while it searches.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from functools import cached_property
from typing import Any, NamedTuple

import regex

MOST_FIGURES = 200
"""How many different figures of one call are looked for."""

_MONTH_NAMES = (
    "january januar jänner jan",
    "february februar feb",
    "march märz maerz mar mär",
    "april apr",
    "may mai",
    "june juni jun",
    "july juli jul",
    "august aug",
    "september sept sep",
    "october oktober oct okt",
    "november nov",
    "december dezember dec dez",
)
_MONTHS = {name: number for number, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}
_MONTH = "|".join(_MONTHS)
_CODES = "eur|usd|gbp|chf|cad|aud|sek|nok|dkk|pln|jpy"
_NUMBER = r"\d{1,12}(?:[.,'\u00a0\u202f]\d{3}){0,4}(?:[.,]\d{1,2})?(?!\d)"

_LINK = regex.compile(
    r"(?:https?://|\bwww\.|(?<![\w@./-])(?:[a-z\d-]{1,63}\.){1,5}[a-z]{2,12}/)"
    r"[^\s<>\"“”]{1,2000}",
    regex.IGNORECASE,
)
_DATE = regex.compile(
    r"(?<![\d.])(?:\d{4}[-/](?P<month>\d\d)[-/](?P<day>\d\d)"
    r"|(?P<first>\d\d?)(?P<mark>[./])(?P<second>\d\d?)(?P=mark)(?:\d{4}|\d\d|(?<=\.\d\d\.))"
    rf"|(?P<before>\d\d?)(?:st|nd|rd|th|\.)? (?:of )?(?P<name>{_MONTH})\b(?: \d{{4}})?)(?!\.?\d)"
    rf"|\b(?P<leading>{_MONTH})\.? (?P<after>\d\d?)(?:st|nd|rd|th)?\b(?:, \d{{4}})?",
    regex.IGNORECASE,
)
_AMOUNT = regex.compile(
    rf"(?:[€$£¥]|\b(?:{_CODES}))\s?(?P<after>{_NUMBER})"
    rf"|(?<![\d.,])(?P<before>{_NUMBER})(?:,-)?\s?"
    rf"(?:[€$£¥%]|(?:{_CODES}|euros?|dollars?|pounds?|franken|percent|prozent)\b)",
    regex.IGNORECASE,
)
_REFERENCE = regex.compile(r"(?<![\w#-])(?=[\w#-]{0,60}?(?:\d{4}|#\d\d))[\w#-]{3,64}(?![\w#-])")
_BARE_NUMBER = regex.compile(rf"(?<![\w.]){_NUMBER}")
_NUMBER_LIST = regex.compile(r"\[[\d.,]{1,1000}\]")
_NO_AMOUNT = regex.compile(
    r"\b\d\d?:\d\d(?::\d\d)?|\b\d{1,3} (?:\w{1,12} )?(?:day|week|month|tag|woche|monat)"
)
_MONEY_NAME = regex.compile("amount|price|total|cents|discount", regex.IGNORECASE)
_ID_NAME = regex.compile("(?:^|_)(?:id|order|invoice|charge|number)$", regex.IGNORECASE)
_WORD = regex.compile(r"[^\W_]+")


class Reading:
    """What a model was given. It is searched only for the kinds of figure that are asked about."""

    def __init__(self, texts: Iterable[str]) -> None:
        # A tool's result is JSON, in which a line break is a backslash and a letter.
        self._text = regex.sub(r"\\[nrt]", " ", "\n".join(texts)).replace("\\/", "/").lower()

    def has_link(self, link: str) -> bool:
        bare = regex.sub(r"^(https?://)?(www\.)?", "", link.lower()).rstrip("/")
        return (
            regex.search(rf"{regex.escape(bare)}(?<![\w-].{{{len(bare)}}})(?!\.?[\w-])", self._text)
            is not None
        )

    def has_date(self, date: str) -> bool:
        return any(not self._days.isdisjoint(_days_of(match)) for match in _DATE.finditer(date))

    def has_amount(self, amount: str) -> bool:
        """A payment API counts in cents, so 4900 bears out 49.00, and the other way round."""
        value = _value_of(next(iter(regex.findall(_NUMBER, amount)), "0"))
        return not self._numbers.isdisjoint((value, value * 100, *([value / 100] if value >= 100 else ())))

    def has_reference(self, reference: str) -> bool:
        parts = _WORD.findall(reference.lower())
        return all(part in self._words for part in parts if not part.isalpha())

    @cached_property
    def _days(self) -> set[tuple[int, int]]:
        return {day for match in _DATE.finditer(self._text) for day in _days_of(match)}

    @cached_property
    def _numbers(self) -> set[Decimal]:
        bare = _BARE_NUMBER.findall(_NO_AMOUNT.sub(" ", _DATE.sub(" ", self._text)))
        bare += _BARE_NUMBER.findall(" ".join(_NUMBER_LIST.findall(self._text)).replace(",", " "))
        amounts = (after or before for after, before in _AMOUNT.findall(self._text))
        return set(map(_value_of, {*bare, *amounts}))

    @cached_property
    def _words(self) -> set[str]:
        return {*_WORD.findall(self._text), *regex.findall(r"\d{4,}", self._text)}


class Figure(NamedTuple):
    text: str
    is_in: Callable[[Reading, str], bool]


def figures_in(args: Any) -> list[Figure]:
    """The figures of a call's arguments, each once."""
    found: dict[Figure, None] = {}
    for figure in _figures("", args):
        found[figure] = None
        if len(found) == MOST_FIGURES:
            break
    return list(found)


def unread(figures: Sequence[Figure], read: Iterable[str]) -> list[str]:
    """Those of the figures that are in none of the texts."""
    reading = Reading(read if figures else ())
    return [text for text, is_in in figures if not is_in(reading, text)]


def _figures(name: str, value: Any) -> Iterator[Figure]:
    if isinstance(value, dict | list):
        for inner, item in value.items() if isinstance(value, dict) else ((name, one) for one in value):
            yield from _figures(inner, item)
    elif _MONEY_NAME.search(name) and regex.fullmatch(_NUMBER, str(value)):
        yield Figure(str(value).removesuffix(".0"), Reading.has_amount)
    elif _ID_NAME.search(name) and regex.fullmatch(r"(?=\D*\d)[\w#-]{2,64}", str(value)):
        yield Figure(str(value), Reading.has_reference)
    elif isinstance(value, str):
        yield from _in_text(value)


def _in_text(text: str) -> Iterator[Figure]:
    """Each kind is taken out before the next is looked for, so that a date's year is no order number."""
    yield from (Figure(link.rstrip(".,;:!?)]'"), Reading.has_link) for link in _LINK.findall(text))
    text = _LINK.sub(" ", text)
    yield from (Figure(match[0], Reading.has_date) for match in _DATE.finditer(text) if _days_of(match))
    text = _DATE.sub(" ", text)
    yield from (Figure(match[0], Reading.has_amount) for match in _AMOUNT.finditer(text))
    references = _REFERENCE.findall(_AMOUNT.sub(" ", text))
    yield from (
        Figure(one, Reading.has_reference) for one in references if not regex.fullmatch(r"20\d\d", one)
    )


def _days_of(date: regex.Match[str]) -> set[tuple[int, int]]:
    """The months and days that a date can mean: 3/4/2027 is in March or in April."""
    if date["first"]:
        first, second = int(date["first"]), int(date["second"])
        meanings = {(second, first), (first, second)} if date["mark"] == "/" else {(second, first)}
    elif date["month"]:
        meanings = {(int(date["month"]), int(date["day"]))}
    else:
        month = _MONTHS.get((date["name"] or date["leading"]).lower(), 0)
        meanings = {(month, int(date["before"] or date["after"]))}
    return {(month, day) for month, day in meanings if 1 <= month <= 12 and 1 <= day <= 31}


def _value_of(number: str) -> Decimal:
    """1.250,00 and 1,250.00 are one amount, as only a last group of one or two digits is a fraction."""
    fraction = regex.search(r"[.,](\d\d?)$", number)
    return Decimal(regex.sub(r"\D", "", number)).scaleb(-len(fraction[1]) if fraction else 0)
