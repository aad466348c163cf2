"""Checking the receipts against their chain, and the chain against itself."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sqlalchemy import func, select

from policy.receipts import GENESIS, Receipt, ReceiptKind, detail_hash, facts_hash, link_hash
from storage.receipts import links, receipts
from storage.transaction import Row, Tx


class Head(NamedTuple):
    """A link as someone noted it earlier, from a digest or a `verify`."""

    number: int | None
    hash: str
    """In hexadecimal, perhaps only its start."""

    def names(self, number: int, link: bytes) -> bool:
        return self.number in (None, number) and link.hex().startswith(self.hash)


class Checkpoints(NamedTuple):
    """Up to where receipts say that earlier ones were cleared, and that their content was erased."""

    cleared: int
    erased: int


class Broken(Exception):
    """The record is not what was written. The message names the place."""


_CHAIN = (
    select(links, *(receipts.c[name] for name in (*Receipt._fields, "detail")))
    .outerjoin(receipts, receipts.c.id == links.c.id)
    .order_by(links.c.id)
)
_CHECKPOINTS = (
    select(receipts.c.kind, func.max(receipts.c.upto)).where(receipts.c.upto.is_not(None)).group_by("kind")
)
_BOUNDS = select(
    select(func.min(receipts.c.id)).scalar_subquery(), select(func.max(receipts.c.id)).scalar_subquery()
)


def chain_rows(tx: Tx) -> Iterator[Row]:
    return tx.stream(_CHAIN)


def verify(tx: Tx, rows: Iterable[Row], head: Head | None) -> Checkpoints:
    """Check the receipts against their chain, and return the checkpoints.

    Raises Broken at the first fault. A checkpoint is a receipt too, so a forged one is itself found.
    """
    upto = {kind: last for kind, last in tx.all(_CHECKPOINTS) if isinstance(last, int)}
    excused = Checkpoints(upto.get(ReceiptKind.CLEARED, 0), upto.get(ReceiptKind.ERASED, 0))
    number, previous, head_met = 0, GENESIS, head is None
    for number, row in enumerate(rows, start=1):
        previous = _check_link(number, previous, row)
        _check_receipt(number, row, excused)
        head_met = head_met or (head is not None and head.names(number, previous))
    [(first, last)] = tx.all(_BOUNDS)
    if last is not None and (first < 1 or last > number):
        raise Broken(f"Receipt {first if first < 1 else number + 1} has no link in the chain.")
    if head and not head_met:
        raise Broken(_lost_head(head, number))
    return excused


def _check_link(number: int, previous: bytes, row: Row) -> bytes:
    stored_number, *hashes = row[:4]
    if stored_number != number:
        raise Broken(f"Receipt {number} was deleted, with its link.")
    facts, detail, stored = hashes
    are_bytes = all(isinstance(one, bytes) for one in hashes)
    if not are_bytes or stored != link_hash(previous, number, facts, detail):
        raise Broken(f"The link of receipt {number} was changed.")
    return bytes(stored)


def _check_receipt(number: int, row: Row, excused: Checkpoints) -> None:
    receipt, detail = Receipt._make(row[4:-1]), row[-1]
    if receipt.kind is None:
        if number > excused.cleared:
            raise Broken(f"Receipt {number} was deleted.")
    elif not _has_hash(receipt, row[1]):
        raise Broken(f"Receipt {number} was changed.")
    elif detail is None:
        if number > excused.erased:
            raise Broken(f"The content of receipt {number} was deleted.")
    elif not isinstance(detail, str) or detail_hash(detail) != row[2]:
        raise Broken(f"The content of receipt {number} was changed.")


def _has_hash(receipt: Receipt, expected: bytes) -> bool:
    try:
        return facts_hash(receipt) == expected
    except (TypeError, OverflowError):  # SQLite lets any value be put in any column.
        return False


def _lost_head(head: Head, length: int) -> str:
    if head.number is None:
        return f"No receipt has that head. Those after {length} were deleted, or the chain was rewritten."
    if head.number > length:
        return f"Receipt {length + 1} was deleted, and all up to {head.number}: the chain ends too soon."
    return f"Receipt {head.number} does not have that head. The chain was rewritten there or earlier."
