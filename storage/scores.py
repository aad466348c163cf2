"""Each worker's score by day and version, rolled up from the receipts so that no report has to read them.

They are brought up to date in the background and before a report, never while a receipt is written.
"""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from sqlalchemy import Column, Integer, Table, Text, bindparam, case, delete, insert, select, type_coerce

from policy.receipts import ReceiptKind
from policy.scores import Score, Waits, summed
from storage import help_gaps
from storage.actions import actions
from storage.marks import SingleMark
from storage.receipts import receipts
from storage.schema import Json, metadata, required
from storage.transaction import Tx

SCORED_UPTO = SingleMark[int]("scores", "upto")
"""The last receipt that the scores count."""


def _as_score(stored: dict[str, Any]) -> Score:
    return Score(Counter(stored["counts"]), Waits(stored["to_decision"]), Waits(stored["to_answer"]))


def _as_stored(score: Score) -> dict[str, Any]:
    return vars(score) | {"counts": {str(measure): count for measure, count in score.counts.items()}}


scores = Table(
    "scores",
    metadata,
    Column("day", Text, primary_key=True),
    Column("workspace", Text, primary_key=True),
    Column("worker", Text, primary_key=True),
    Column("version", Integer, primary_key=True, autoincrement=False),
    required("score", Json(_as_score, _as_stored)),
)


class ScoreKey(NamedTuple):
    day: str
    workspace: str
    worker: str
    version: int


class ScoredReceipt(NamedTuple):
    """As much of a worker's receipt as a score needs."""

    id: int
    at: float
    kind: str
    workspace: str
    worker: str
    run: int | None
    signal: int | None
    proposal: str | None
    tool: str | None
    risk: str | None
    rules: str | None
    cost: int
    detail: dict[str, Any] | None
    """Only of a note, a reminder and a help search's outcome. Others can be megabytes long."""


class ScoredProposal(NamedTuple):
    """What a score takes from a proposal's own row, for as long as that is kept."""

    route: str
    created_at: float
    earlier_args: list[dict[str, Any]]
    args: dict[str, Any] | None
    """Only if it was edited."""


_column = receipts.c
_needs_detail = (
    (_column.kind == ReceiptKind.NOTICED)
    | (_column.kind == ReceiptKind.REMINDED)
    | (_column.kind == ReceiptKind.ESCALATED)
    | ((_column.kind == ReceiptKind.EXECUTED) & (_column.tool == help_gaps.SEARCH))
)
_RECEIPTS = select(
    *(_column[name] for name in ScoredReceipt._fields[:-1]),
    type_coerce(case((_needs_detail, _column.detail)), Json()),
).where(_column.worker.is_not(None), _column.workspace.is_not(None))
_BETWEEN = _RECEIPTS.where(_column.id.between(bindparam("first"), bindparam("last"))).order_by(_column.id)
_was_edited = type_coerce(actions.c.earlier_args, Text) != "[]"
_PROPOSALS = select(
    actions.c.id,
    actions.c.route,
    actions.c.created_at,
    actions.c.earlier_args,
    type_coerce(case((_was_edited, actions.c.call)), actions.c.call.type),
).where(actions.c.route.is_not(None))

_is_the_row = [scores.c[name] == bindparam(name) for name in ScoreKey._fields]
_GET = select(scores.c.score).where(*_is_the_row)
_REMOVE = delete(scores).where(*_is_the_row)
_ADD = insert(scores)
_OF_DAYS = select(scores).where(scores.c.day.between(bindparam("first"), bindparam("last")))


def receipts_between(tx: Tx, after: int, last: int) -> list[ScoredReceipt]:
    return [ScoredReceipt._make(row) for row in tx.all(_BETWEEN, first=after + 1, last=last)]


def earlier_receipts(tx: Tx, runs: Collection[int], upto: int) -> list[ScoredReceipt]:
    """What these runs had left by a receipt, without the signals that joined them, which can be many."""
    earlier = _column.run.in_(runs), _column.id + 0 <= upto  # The sum keeps a planner to the index of runs.
    query = _RECEIPTS.where(*earlier, _column.kind != ReceiptKind.GROUPED)
    return sorted(map(ScoredReceipt._make, tx.stream(query))) if runs else []


def proposals(tx: Tx, ids: Collection[str]) -> dict[str, ScoredProposal]:
    rows = tx.stream(_PROPOSALS.where(actions.c.id.in_(ids))) if ids else ()
    return {
        action_id: ScoredProposal(route, created_at, earlier_args, call.args if call else None)
        for action_id, route, created_at, earlier_args, call in rows
    }


def add(tx: Tx, more: Mapping[ScoreKey, Score]) -> None:
    for key, score in more.items():
        names = key._asdict()
        total = summed([tx.value(_GET, **names) or Score(), score])
        tx.run(_REMOVE, **names)
        tx.run(_ADD, **names, score=total)


def of_days(tx: Tx, first: str, last: str) -> dict[ScoreKey, Score]:
    return {ScoreKey._make(row[:-1]): row[-1] for row in tx.all(_OF_DAYS, first=first, last=last)}


def start_afresh(tx: Tx, after: int) -> None:
    """Forget all that was counted, and count only the receipts after this one."""
    tx.connection.execute(delete(scores))
    tx.connection.execute(delete(help_gaps.help_gaps))
    SCORED_UPTO.put(tx, after)
