"""Which proposal each person has open, so that two colleagues do not work on one unawares."""

from typing import NamedTuple

from policy.clock import MINUTE
from storage.marks import Mark
from storage.transaction import Tx

LOOKING_SECONDS = 5 * MINUTE
"""A modal may be left open, so a person counts as looking for this long at most."""


class _Opened(NamedTuple):
    proposal: str
    at: float


_OPENED = Mark[_Opened]("opened", _Opened._make, list)


def note(tx: Tx, person: str, proposal: str) -> None:
    """Record what a person now has open, which is nothing if `proposal` is empty."""
    _OPENED.put(tx, person, _Opened(proposal, tx.now))


def leave(tx: Tx, person: str, proposal: str) -> None:
    """Record that a person has closed a proposal, unless they have opened another since."""
    if (opened := _OPENED.get(tx, person)) and opened.proposal == proposal:
        _OPENED.remove(tx, person)


def others(tx: Tx, person: str) -> dict[str, list[str]]:
    """Who but this person is looking at each proposal, by its id."""
    found: dict[str, list[str]] = {}
    for name, (proposal, at) in sorted(_OPENED.all(tx).items()):
        if proposal and name != person and abs(tx.now - at) < LOOKING_SECONDS:
            found.setdefault(proposal, []).append(name)
    return found
