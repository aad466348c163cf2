"""Counts and pages for the digest, App Home, commands and metrics. Only a page is ever loaded."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

import orjson
from sqlalchemy import Executable, Integer, bindparam, func, or_, select

from policy.actions import AWAITS_PERSON, OPEN, Action, State
from policy.attention import Route
from policy.receipts import ReceiptKind
from policy.runs import OPEN_RUNS, Run, RunState
from policy.trust import OWN
from storage.actions import actions
from storage.incidents import incidents
from storage.memories import MemoryState, memories
from storage.receipts import receipts, tallies
from storage.runs import runs
from storage.spend import TRIALS, of_trials, spend
from storage.transaction import Row, Tx

RECENT_RECEIPTS = 1000
"""How far back a workspace's latest receipts are looked for."""

ACTION_ENDINGS = (
    ReceiptKind.EXECUTED,
    ReceiptKind.IGNORED,
    ReceiptKind.EXPIRED,
    ReceiptKind.WITHDRAWN,
    ReceiptKind.VOID,
    ReceiptKind.KILLED,
    ReceiptKind.FAILED,
)
"""The kinds of receipt that say how an action ended, but not which it was."""

Counts = dict[tuple[str, ...], int]


class ReceiptLine(NamedTuple):
    """A receipt as a digest lists it."""

    id: int
    at: float
    kind: str
    worker: str | None
    person: str | None
    proposal: str | None
    text: str
    """Untrusted. Empty once erased."""


_RECEIPTS = select(tallies.c.worker, tallies.c.kind, func.sum(tallies.c["count"])).group_by("worker", "kind")
_ACTIONS = (
    select(actions.c.workspace, actions.c.state, func.count())
    .where(actions.c.state.in_([state.value for state in OPEN]))
    .group_by("state", "workspace")
)
_RUNS = (
    select(runs.c.state, func.count())
    .where(runs.c.state.in_([state.value for state in OPEN_RUNS]))
    .group_by("state")
)
_INCIDENTS = select(func.count()).select_from(incidents)


_NOTABLE_KINDS = (
    ReceiptKind.NOTICED,
    ReceiptKind.SAID,
    ReceiptKind.NOTHING_TO_DO,
    ReceiptKind.BLOCKED,
    *ACTION_ENDINGS,
)
_most = bindparam("most", type_=Integer)

_TALLIES = select(tallies.c.day, tallies.c.worker, tallies.c.kind, tallies.c["count"]).where(
    tallies.c.day >= bindparam("day"), tallies.c.workspace == bindparam("workspace")
)
_SPEND = select(spend.c.day, spend.c.worker, spend.c.amount).where(
    spend.c.day >= bindparam("day"),
    or_(spend.c.workspace == bindparam("workspace"), spend.c.workspace == bindparam("trials")),
)
_CANDIDATES = select(func.count()).where(
    memories.c.state == MemoryState.CANDIDATE, memories.c.workspace == bindparam("workspace")
)
_for_all = receipts.c.workspace.is_(None) & receipts.c.worker.is_(None) & receipts.c.person.is_not(None)
"""What a person did to every workspace, such as a pause."""

_alike = (receipts.c.worker, receipts.c.kind)
_later = receipts.alias()
_run_failed_too = (
    select(_later.c.id)
    .where(
        _later.c.run == receipts.c.run,
        _later.c.id > receipts.c.id,
        _later.c.id <= bindparam("last"),
    )
    .where(_later.c.kind == ReceiptKind.FAILED, _later.c.proposal.is_(None))
    .exists()
)


_line = [receipts.c[name] for name in (*ReceiptLine._fields[:-1], "detail")]

_RECENT = (
    select(*_line)
    .where(
        receipts.c.id > bindparam("after"),
        or_(receipts.c.workspace == bindparam("workspace"), _for_all),
    )
    .order_by(receipts.c.id.desc())
    .limit(_most)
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
        or_(
            receipts.c.kind != ReceiptKind.EXECUTED,
            (receipts.c.risk != "read") & (receipts.c.risk != "draft"),
        ),
        # An action that fails its run is one failure, which the run's own receipt tells.
        or_(receipts.c.kind != ReceiptKind.FAILED, receipts.c.proposal.is_(None), ~_run_failed_too),
    )
    .subquery()
)
_NOTABLE = select(_notable).where(_notable.c.place <= _most).order_by(_notable.c.id)


def figures(tx: Tx, workspace: str, first_day: str) -> list[tuple[str, str, str, int]]:
    """A workspace's daily totals, as day, worker, kind of receipt and count.

    The kind `spent` counts microdollars, and `tried` counts those again that went on trials.
    """
    counts = tx.all(_TALLIES, workspace=workspace, day=first_day)
    amounts = tx.all(_SPEND, workspace=workspace, trials=of_trials(workspace), day=first_day)
    return [
        *((day, worker, kind, count) for day, worker, kind, count in counts),
        *((day, worker.removesuffix(TRIALS), "spent", amount) for day, worker, amount in amounts),
        *(
            (day, name.removesuffix(TRIALS), "tried", amount)
            for day, name, amount in amounts
            if TRIALS in name
        ),
    ]


def notable(tx: Tx, workspace: str, first: int, last: int, most: int) -> list[tuple[ReceiptLine, int]]:
    """The latest receipts of each worker and each kind that a digest lists, each with their total."""
    rows = tx.all(_NOTABLE, workspace=workspace, first=first, last=last, most=most)
    return [(_as_line(row), row[len(ReceiptLine._fields)]) for row in rows]


def recent(tx: Tx, workspace: str, head: int, most: int) -> list[ReceiptLine]:
    rows = tx.all(_RECENT, workspace=workspace, after=head - RECENT_RECEIPTS, most=most)
    return [_as_line(row) for row in rows]


def memory_candidates(tx: Tx, workspace: str) -> int:
    return int(tx.value(_CANDIDATES, workspace=workspace))


def proposals(tx: Tx, workspaces: Collection[str] | None, *, decided_too: bool) -> Iterator[Action]:
    """The proposals that wait for a person, oldest first; or all that ever did, newest first."""
    waiting = actions.c.state.in_([state.value for state in AWAITS_PERSON])
    is_muted = (actions.c.state == State.PENDING) & (actions.c.route == Route.MUTED.value)
    if decided_too:
        query = select(actions).where(waiting | actions.c.route.is_not(None))
        query = query.order_by(actions.c.run_id.desc(), actions.c.created_at.desc())
    else:
        query = select(actions).where(waiting, ~is_muted).order_by(actions.c.created_at, actions.c.run_id)
    if workspaces is not None:
        query = query.where(actions.c.workspace.in_(workspaces))
    return map(Action._make, tx.stream(query))


def failed_runs(tx: Tx, workspaces: Collection[str] | None, most: int) -> list[Run]:
    """The latest failed runs that nobody has retried or dismissed."""
    latest_first = runs.c.failed_at.desc(), runs.c.id.desc()
    query = select(runs).where(runs.c.failed_at.is_not(None)).order_by(*latest_first).limit(most)
    if workspaces is not None:
        query = query.where(runs.c.workspace.in_(workspaces))
    return [Run._make(row) for row in tx.stream(query)]


def cancelled_runs(tx: Tx, workspaces: Collection[str] | None) -> Iterator[Run]:
    """The runs that a kill ended and that can be started again, newest first, without their delegates."""
    query = select(runs).where(
        runs.c.cancelled_at.is_not(None), runs.c.parent_id.is_(None), ~runs.c.superseded
    )
    if workspaces is not None:
        query = query.where(runs.c.workspace.in_(workspaces))
    return map(Run._make, tx.stream(query.order_by(runs.c.cancelled_at.desc(), runs.c.id.desc())))


def waiting_runs(tx: Tx, workspaces: Collection[str] | None) -> dict[str, int]:
    """How many runs could go on and have not, by what they wait for."""
    query = select(runs.c.reason, func.count()).where(runs.c.state == RunState.READY.value)
    if workspaces is not None:
        query = query.where(runs.c.workspace.in_(workspaces))
    return {row[0] or "they wait their turn": row[1] for row in tx.stream(query.group_by(runs.c.reason))}


def receipt_counts(tx: Tx) -> Counts:
    counts = _counts(tx, _RECEIPTS)
    return {(worker, kind): count for (worker, kind), count in counts.items() if not kind.startswith(OWN)}


def open_actions(tx: Tx) -> Counts:
    return _counts(tx, _ACTIONS)


def open_runs(tx: Tx) -> Counts:
    return _counts(tx, _RUNS)


def open_incidents(tx: Tx) -> int:
    return int(tx.value(_INCIDENTS))


def _as_line(row: Row) -> ReceiptLine:
    *facts, detail = row[: len(ReceiptLine._fields)]
    return ReceiptLine._make([*facts, orjson.loads(detail)["text"] if detail else ""])


def _counts(tx: Tx, statement: Executable) -> Counts:
    return {tuple(labels): int(count) for *labels, count in tx.all(statement)}
