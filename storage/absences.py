"""Who is away, and until when."""

from typing import NamedTuple

from storage.marks import SingleMark
from storage.transaction import Tx


class Absence(NamedTuple):
    until: float | None
    """None until they say that they are back."""


_AWAY = SingleMark[dict[str, float | None]]("people", "away")


def current(tx: Tx) -> dict[str, Absence]:
    """The absences that have not run out, by person."""
    stored = _AWAY.get(tx) or {}
    return {name: Absence(until) for name, until in stored.items() if until is None or until > tx.now}


def put(tx: Tx, person: str, absence: Absence | None) -> None:
    """Begin a person's absence, or with None, end it."""
    absences = current(tx) | {person: absence}
    _AWAY.put(tx, {name: one.until for name, one in absences.items() if one})
