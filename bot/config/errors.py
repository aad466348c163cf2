"""What is wrong with a configuration, and where."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple

Location = tuple[str | int, ...]
MOST_CHOICES_LISTED = 24


class Problem(NamedTuple):
    """One mistake: the keys that lead to it, and a message that says how to fix it."""

    location: Location
    message: str

    @property
    def key(self) -> str:
        """The location as people write it: `workers.support.steps[0].tool`."""
        parts = (f"[{part}]" if isinstance(part, int) else f".{part}" for part in self.location)
        return "".join(parts).removeprefix(".")


class ConfigError(Exception):
    """The configuration cannot be used. Its text has one line for each problem."""


def suggest(word: str, valid: Iterable[str]) -> str:
    """A sentence that leads from a wrong word to a right one."""
    choices = list(valid)
    spellings = {choice.casefold(): choice for choice in choices}
    if nearest := get_close_matches(word.casefold(), spellings, n=1):
        return f"Did you mean {spellings[nearest[0]]!r}?"
    if not choices:
        return "None is configured."
    more = ", ..." if len(choices) > MOST_CHOICES_LISTED else "."
    return f"Choose from: {', '.join(choices[:MOST_CHOICES_LISTED])}{more}"


def unknown(what: str, word: str, valid: Iterable[str]) -> str:
    return f"There is no {what} {word!r}. {suggest(word, valid)}"
