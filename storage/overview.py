"""Summaries and pages for the digest and App Home. However much waits, only a page is loaded."""

from collections.abc import Collection
from typing import NamedTuple

import orjson
from sqlalchemy import Integer, bindparam, func, or_, select, tuple_

from policy.proposals import Action, State
from storage.actions import actions
from storage.chain import receipts, tallies
from storage.memories import memories
from storage.spend import spend
from storage.transaction import Row, Tx

RECENT_RECEIPTS = 1000
"""How far back a workspace's latest receipts are looked for."""

Place = tuple[float, str]
"""Where a proposal comes in the order of age: its time and its id."""


class Line(NamedTuple):
    """A receipt as a summary lists it."""

    id: int
    at: float
    kind: str
    worker: str | None
    person: str | None
    proposal: str | None
    text: str
    """Untrusted. Empty once erased."""


_NOTABLE_KINDS = ("noticed", "said", "executed", "nothing_to_do", "blocked", "failed")
_most = bindparam("most", type_=Integer)
_pending = (actions.c.state == State.PENDING, actions.c.workspace == bindparam("workspace"))
_of_worker = select(actions).where(*_pending, actions.c.worker == bindparam("worker")).limit(_most)
_line = [receipts.c[name] for name in (*Line._fields[:-1], "detail")]

_WAITING = select(actions.c.worker, func.count()).where(*_pending).group_by(actions.c.worker)
_OLDEST = _of_worker.order_by(actions.c.created_at).offset(bindparam("skip", type_=Integer))
_NEWEST = _of_worker.where(
    actions.c.created_at <= bindparam("at"),
    tuple_(actions.c.created_at, actions.c.id) < tuple_(bindparam("at"), bindparam("id")),
).order_by(actions.c.created_at.desc(), actions.c.id.desc())
_TALLIES = select(tallies.c.day, tallies.c.worker, tallies.c.kind, tallies.c["count"]).where(
    tallies.c.day >= bindparam("day"), tallies.c.workspace == bindparam("workspace")
)
_SPEND = select(spend.c.day, spend.c.worker, spend.c.amount).where(
    spend.c.day >= bindparam("day"), spend.c.workspace == bindparam("workspace")
)
_CANDIDATES = select(func.count()).where(
    memories.c.state == "candidate", memories.c.workspace == bindparam("workspace")
)
_for_all = receipts.c.workspace.is_(None) & receipts.c.worker.is_(None) & receipts.c.person.is_not(None)
"""What a person did to every workspace, such as a pause."""
_RECENT = (
    select(*_line)
    .where(receipts.c.id > bindparam("after"), or_(receipts.c.workspace == bindparam("workspace"), _for_all))
    .order_by(receipts.c.id.desc())
    .limit(_most)
)
_alike = (receipts.c.worker, receipts.c.kind)
_later = receipts.alias()
_run_failed_too = (
    select(_later.c.id)
    .where(_later.c.run == receipts.c.run, _later.c.id > receipts.c.id, _later.c.id <= bindparam("last"))
    .where(_later.c.kind == "failed", _later.c.proposal.is_(None))
    .exists()
)
_notable = (
    select(
        *_line,
        func.count().over(partition_by=_alike).label("total"),
        func.row_number().over(partition_by=_alike, order_by=receipts.c.id.desc()).label("place"),
    )
    .where(
        receipts.c.id.between(bindparam("first"), bindparam("last")),
        or_(*(receipts.c.kind == kind for kind in _NOTABLE_KINDS)),
        receipts.c.workspace == bindparam("workspace"),
        receipts.c.worker.is_not(None),
        # Searching and drafting are how work gets done, and not work that was done.
        or_(receipts.c.kind != "executed", (receipts.c.risk != "read") & (receipts.c.risk != "draft")),
        # An action that fails its run is one failure, which the run's own receipt tells.
        or_(receipts.c.kind != "failed", receipts.c.proposal.is_(None), ~_run_failed_too),
    )
    .subquery()
)
_NOTABLE = select(_notable).where(_notable.c.place <= _most).order_by(_notable.c.id)


def waiting(tx: Tx, workspace: str) -> dict[str, int]:
    """How many proposals each worker has pending."""
    return dict(sorted((row[0], row[1]) for row in tx.all(_WAITING, workspace=workspace)))


def oldest(tx: Tx, workspace: str, worker: str, skip: int, most: int) -> list[Action]:
    rows = tx.all(_OLDEST, workspace=workspace, worker=worker, skip=skip, most=most)
    return [Action._make(row) for row in rows]


def newest(tx: Tx, workspace: str, workers: Collection[str], before: Place, most: int) -> list[Action]:
    """Each worker is asked for apart, since the index orders proposals by age only within one."""
    found = [
        Action._make(row)
        for worker in workers
        for row in tx.all(_NEWEST, workspace=workspace, worker=worker, at=before[0], id=before[1], most=most)
    ]
    return sorted(found, key=place, reverse=True)[:most]


def place(action: Action) -> Place:
    return action.created_at, action.id


def figures(tx: Tx, workspace: str, first_day: str) -> list[tuple[str, str, str, int]]:
    """Day, worker, kind of receipt and count. The kind `spent` counts microdollars."""
    counts = tx.all(_TALLIES, workspace=workspace, day=first_day)
    amounts = tx.all(_SPEND, workspace=workspace, day=first_day)
    return [
        *((day, worker, kind, count) for day, worker, kind, count in counts),
        *((day, worker, "spent", amount) for day, worker, amount in amounts),
    ]


def notable(tx: Tx, workspace: str, first: int, last: int, most: int) -> list[tuple[Line, int]]:
    """The latest receipts of each worker and each kind that a digest lists, each with their total."""
    rows = tx.all(_NOTABLE, workspace=workspace, first=first, last=last, most=most)
    return [(_as_line(row), row[len(Line._fields)]) for row in rows]


def recent(tx: Tx, workspace: str, head: int, most: int) -> list[Line]:
    rows = tx.all(_RECENT, workspace=workspace, after=head - RECENT_RECEIPTS, most=most)
    return [_as_line(row) for row in rows]


def memory_candidates(tx: Tx, workspace: str) -> int:
    return int(tx.value(_CANDIDATES, workspace=workspace))


def _as_line(row: Row) -> Line:
    *facts, detail = row[: len(Line._fields)]
    return Line._make([*facts, orjson.loads(detail)["text"] if detail else ""])
