"""The lines that each person has confirmed as their mail signature. Only their hashes are kept.

A signature comes whole every time, and a condition does not. So when part of a new signature comes alone,
the rest lapses. Confirmed a second time, it is a longer signature of the same person's, and stays.
"""

from typing import Literal, NamedTuple

from storage.marks import Mark
from storage.transaction import Tx

MOST_SIGNATURES = 20
"""For one person. The oldest gives way."""


class Signature(NamedTuple):
    lines: list[str]
    standing: Literal["new", "lapsed", "kept"]


_SIGNATURES = Mark[list[Signature]]("signatures", lambda stored: [Signature(**fields) for fields in stored])


def lines_of(tx: Tx, address: str) -> frozenset[str]:
    return frozenset(line for each in _of(tx, address) if each.standing != "lapsed" for line in each.lines)


def remember(tx: Tx, address: str, lines: frozenset[str]) -> None:
    earlier = _of(tx, address)
    others = [each for each in earlier if lines != set(each.lines)]
    _put(tx, address, [*others, Signature(sorted(lines), "new" if others == earlier else "kept")])


def note_use(tx: Tx, address: str, lines: frozenset[str]) -> None:
    """Lets each new signature lapse of which a reply had only these lines."""
    earlier = _of(tx, address)
    partial = [each for each in earlier if each.standing == "new" and lines and lines < set(each.lines)]
    if partial:
        now = [each._replace(standing="lapsed") if each in partial else each for each in earlier]
        _put(tx, address, [*now, Signature(sorted(lines), "new")])


def forget(tx: Tx, address: str) -> None:
    _SIGNATURES.remove(tx, address)


def forget_all(tx: Tx) -> None:
    for address in _SIGNATURES.all(tx):
        forget(tx, address)


def _of(tx: Tx, address: str) -> list[Signature]:
    return _SIGNATURES.get(tx, address) or []


def _put(tx: Tx, address: str, signatures: list[Signature]) -> None:
    _SIGNATURES.put(tx, address, signatures[-MOST_SIGNATURES:])
