"""Failed runs that are to go on once their model answers again."""

from collections.abc import Sequence
from typing import NamedTuple

from storage.marks import Mark
from storage.transaction import Tx


class Stranded(NamedTuple):
    run_id: int
    turn: int
    """The turn on which it fails. On a later one, a person has retried it or it has moved on."""
    outage: str
    scopes: Sequence[str]


_STRANDED = Mark[Stranded]("stranded", Stranded._make, list)


def put(tx: Tx, stranded: Stranded) -> None:
    _STRANDED.put(tx, str(stranded.run_id), stranded)


def get(tx: Tx, run_id: int) -> Stranded | None:
    return _STRANDED.get(tx, str(run_id))


def oldest_first(tx: Tx) -> list[Stranded]:
    return sorted(_STRANDED.all(tx).values())


def remove(tx: Tx, run_id: int) -> None:
    _STRANDED.remove(tx, str(run_id))
