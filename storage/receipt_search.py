"""An index from the words, addresses and ids in receipts to their runs, so that no search reads the record.

It is brought up to date in the background and before a search, never while a receipt is written.
"""

import re
from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from sqlalchemy import BigInteger, Column, Index, Table, Text, bindparam, delete, func, select, text

from policy.receipts import ReceiptKind
from storage import receipts as stored_receipts
from storage.marks import SingleMark
from storage.receipts import Filter, StoredReceipt, receipts
from storage.schema import metadata
from storage.transaction import Tx

BATCH = 200
MOST_WORDS = 60
LONGEST_WORD = 100
COMMON = 200
"""A word in this many runs is no better to start a search from than any other."""

_KINDS = (
    ReceiptKind.RECEIVED,
    ReceiptKind.GROUPED,
    ReceiptKind.PROPOSED,
    ReceiptKind.ASKED,
    ReceiptKind.ALLOWED,
    ReceiptKind.BLOCKED,
    ReceiptKind.EDITED,
)
_ADDRESS = re.compile(r"(?<![\w.+'-])[\w.+'-]+@[\w-]+(?:\.[\w-]+)*")

mentions = Table(
    "mentions",
    metadata,
    Column("word", Text, primary_key=True),
    Column("run", BigInteger, primary_key=True),
    Index(None, "run"),
    sqlite_with_rowid=False,
)

_ADD = text("INSERT INTO mentions (word, run) VALUES (:word, :run) ON CONFLICT DO NOTHING")
_in_range = receipts.c.id.between(bindparam("first"), bindparam("last"))
_is_an_id = (receipts.c.run == mentions.c.run) & (receipts.c.proposal == mentions.c.word)
_FORGET = delete(mentions).where(mentions.c.run.in_(select(receipts.c.run).where(_in_range)))
_FORGET_WORDS = _FORGET.where(~select(receipts.c.id).where(_is_an_id).exists())
_UNERASED = select(func.count(receipts.c.detail)).where(_in_range)
_FREQUENCY = select(func.count()).select_from(
    select(mentions.c.run).where(mentions.c.word == bindparam("word")).limit(COMMON).subquery()
)

INDEXED_UPTO = SingleMark[int]("record", "indexed")


class WordBatch(NamedTuple):
    """The words of a range of receipts, found outside the writer."""

    first: int
    last: int
    unerased: int
    rows: list[dict[str, str | int]]


def batches_behind(tx: Tx) -> int:
    return ceil((stored_receipts.head(tx)[0] - _indexed(tx)) / BATCH)


def next_batch(tx: Tx) -> WordBatch:
    after = _indexed(tx)
    last = min(after + BATCH, stored_receipts.head(tx)[0])
    entries = stored_receipts.newest(tx, Filter(kinds=_KINDS, after=after, upto=last))
    found = {(word, entry.receipt.run) for entry in entries if entry.receipt.run for word in _words_of(entry)}
    rows: list[dict[str, str | int]] = [{"word": word, "run": run} for word, run in sorted(found)]
    return WordBatch(after + 1, last, tx.value(_UNERASED, first=after + 1, last=last), rows)


def add(tx: Tx, batch: WordBatch) -> None:
    """Put a batch's words into the index.

    A batch is dropped if some of it has been erased since it was read, or its words would outlive that.
    """
    is_new = batch.last > _indexed(tx)
    if is_new and tx.value(_UNERASED, first=batch.first, last=batch.last) == batch.unerased:
        tx.run_many(_ADD, batch.rows)
        INDEXED_UPTO.put(tx, batch.last)


def forget(tx: Tx, first: int, last: int, *, keep_ids: bool) -> None:
    """Drop the words of the runs that these receipts belong to."""
    tx.run(_FORGET_WORDS if keep_ids else _FORGET, first=first, last=last)


def runs_mentioning(tx: Tx, phrase: str) -> Iterator[int]:
    """The runs whose receipts hold a phrase, newest first.

    Every word must be there, and an address counts as one word.
    """
    folded = phrase.casefold()
    words = _distinct([*_ADDRESS.findall(folded), *re.findall(r"\w+", _ADDRESS.sub(" ", folded))])[:12]
    if not words:
        return iter(())
    rarest, *others = sorted(words, key=lambda word: tx.value(_FREQUENCY, word=word))
    query = select(mentions.c.run).where(mentions.c.word == rarest).order_by(mentions.c.run.desc())
    for word in others:
        also = mentions.alias()
        query = query.where(select(also).where(also.c.word == word, also.c.run == mentions.c.run).exists())
    return (row[0] for row in tx.stream(query.limit(COMMON)))


def _indexed(tx: Tx) -> int:
    return INDEXED_UPTO.get(tx) or 0


def _words_of(entry: StoredReceipt) -> list[str]:
    if entry.detail is None:
        return [entry.receipt.proposal] if entry.receipt.proposal else []
    subject = str(entry.detail.get("args", {}).get("subject", ""))
    parts = [
        entry.receipt.proposal or "",
        *entry.detail.get("destination", ()),
        subject[:300],
        entry.text[:300],
    ]
    folded = " ".join(parts).casefold()
    return _distinct([*_ADDRESS.findall(folded), *re.findall(r"\w+", folded)])[:MOST_WORDS]


def _distinct(words: list[str]) -> list[str]:
    return list(dict.fromkeys(word[:LONGEST_WORD] for word in words))
