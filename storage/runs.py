"""Runs. One that waits is only a row, so it survives restarts and costs nothing."""

from itertools import compress
from operator import is_not
from typing import Any, TypedDict, Unpack

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    Index,
    Integer,
    Table,
    Text,
    bindparam,
    false,
    func,
    insert,
    select,
    update,
)

from policy.runs import OPEN_RUNS, Bottleneck, Cause, Outcome, Run, RunState, SystemCall
from policy.signals import Signal
from storage.schema import Choice, IndexedText, Json, Serial, Words, metadata, required, sparse_index
from storage.signals import signals
from storage.transaction import Tx

_SYSTEM_CALL = "errand"
"""The key under which a cause's system call is stored."""


def _build_cause(fields: dict[str, Any]) -> Cause:
    call = fields.pop(_SYSTEM_CALL, None)
    return Cause(**fields, system_call=SystemCall(**call) if call else None)


def _flatten_cause(cause: Cause) -> dict[str, Any]:
    fields = cause._asdict()
    call = fields.pop("system_call")
    stored = call and {name: value for name, value in call._asdict().items() if value not in (None, False)}
    return fields | {_SYSTEM_CALL: stored}


runs = Table(
    "runs",
    metadata,
    Column("id", Serial, primary_key=True),
    required("worker", Text),
    required("workspace", Text),
    required("signal_id", BigInteger),
    required("cause", Json(_build_cause, _flatten_cause)),
    required("state", Choice(RunState)),
    required("created_at", Double),
    Column("due_at", Double),
    required("tainted", Boolean),
    Column("reason", Words),
    Column("node", Text),
    required("turn", Integer),
    Column("progress", Json()),
    Column("calls", Json()),
    Column("action_id", Text),
    required("responds", Integer),
    required("steps", Integer),
    required("attempts", Integer),
    required("spent", BigInteger),
    required("reserved", BigInteger),
    Column("parent_id", BigInteger),
    Column("group_key", IndexedText),
    Column("group_until", Double),
    required("group_size", Integer),
    Column("answer", Words),
    Column("outcome", Choice(Outcome)),
    Column("failed_at", Double),
    Column("bottleneck", Json(lambda fields: Bottleneck(**fields))),
    Column("cancelled_at", Double),
    required("superseded", Boolean, server_default=false()),
    Index(None, "state", "due_at"),
    Index(None, "signal_id"),
    sparse_index("ix_runs_parent", "parent_id", where="parent_id"),
    sparse_index("ix_runs_group", "group_key", "id", where="group_key"),
    sparse_index("ix_runs_failures", "worker", "failed_at", "id", where="failed_at"),
    sparse_index("ix_runs_cancelled", "cancelled_at", "id", where="cancelled_at"),
    sqlite_autoincrement=True,
)

members = Table(
    "members",
    metadata,
    Column("run_id", BigInteger, primary_key=True),
    Column("signal_id", BigInteger, primary_key=True),
    comment="The later signals that `group_by` folded into a run.",
)

_ready = runs.c.state == RunState.READY
_open = select(runs).where(runs.c.state.in_([state.value for state in OPEN_RUNS]))
_ADD = insert(runs).returning(runs.c.id)
_GET = select(runs).where(runs.c.id == bindparam("id"))
_CHANGE = update(runs).where(runs.c.id == bindparam("run"))
_DUE = (
    select(runs)
    .where(_ready, runs.c.due_at <= bindparam("now"))
    .order_by(runs.c.due_at, runs.c.id)
    .limit(bindparam("most", type_=Integer))
)
_WORKING = select(runs.c.id, runs.c.node).where(runs.c.state == RunState.WORKING)
_at_bottleneck = runs.c.bottleneck == bindparam("at")
_COUNT_WORKING = select(func.count()).where(runs.c.state == RunState.WORKING, _at_bottleneck)
_NEXT_WAITING = (
    select(runs.c.id)
    .where(_ready, _at_bottleneck, runs.c.due_at > bindparam("now"), runs.c.due_at <= bindparam("by"))
    .order_by(runs.c.due_at, runs.c.id)
    .limit(1)
)
_WAKE = update(runs).where(runs.c.id == bindparam("run"), _ready | (runs.c.state == RunState.WAITING))
_AT_TURN = select(runs.c.state, runs.c.group_size, runs.c.superseded).where(
    runs.c.id == bindparam("run"), runs.c.turn == bindparam("held")
)
_RELEASE = update(runs).where(_ready, runs.c.reason.is_not(None), runs.c.due_at > bindparam("now"))
_OPEN = _open.order_by(runs.c.id)
_OPEN_BETWEEN = (
    select(runs)
    .where(
        runs.c.id.in_(
            _OPEN.with_only_columns(runs.c.id)
            .where(runs.c.id > bindparam("after"), runs.c.id <= bindparam("upto"))
            .limit(bindparam("most", type_=Integer))
        )
    )
    .order_by(runs.c.id)
)
_LAST_ID = select(func.max(runs.c.id))
_CHILDREN = select(runs).where(runs.c.parent_id == bindparam("id"))
_IN_THREAD = (
    select(runs)
    .join(signals, signals.c.id == runs.c.signal_id)
    .where(signals.c.thread == bindparam("thread"))
)
_FAILED = (
    select(runs)
    .where(runs.c.state == RunState.FAILED, runs.c.workspace == bindparam("workspace"))
    .where(runs.c.created_at > bindparam("since"))
    .order_by(runs.c.id.desc())
    .limit(bindparam("most", type_=Integer))
)
_unsettled = (runs.c.worker == bindparam("name"), runs.c.failed_at.is_not(None))
_LAST_FAILURE = select(runs).where(*_unsettled).order_by(runs.c.failed_at.desc(), runs.c.id.desc()).limit(1)
_COUNT_FAILURES = select(func.count()).where(*_unsettled)
_DISMISS_FAILURES = update(runs).where(*_unsettled)
_OF_SIGNAL = select(runs).where(runs.c.signal_id == bindparam("id"))
_GROUP = select(runs).where(runs.c.group_key == bindparam("key")).order_by(runs.c.id.desc()).limit(1)
_OPEN_IN_GROUP = _open.where(runs.c.group_key == bindparam("key"))
_JOIN = insert(members)
_MEMBERS = (
    select(members.c.signal_id)
    .where(members.c.run_id == bindparam("id"))
    .order_by(members.c.signal_id)
    .limit(bindparam("most", type_=Integer))
)
_JOINED_BY = _open.where(
    select(members).where(members.c.run_id == runs.c.id, members.c.signal_id == bindparam("id")).exists()
)
_BACKLOG = select(func.count()).select_from(
    select(runs.c.id).where(_ready).limit(bindparam("most", type_=Integer)).subquery()
)


class RunChanges(TypedDict, total=False):
    """The fields of a run that are changed by name."""

    cause: Cause
    state: RunState
    due_at: float | None
    reason: str | None
    node: str | None
    turn: int
    progress: dict[str, Any] | None
    calls: dict[str, int] | None
    action_id: str | None
    responds: int
    steps: int
    attempts: int
    spent: int
    reserved: int
    parent_id: int | None
    group_until: float | None
    group_size: int
    answer: str | None
    outcome: Outcome | None
    failed_at: float | None
    cancelled_at: float | None
    superseded: bool


def add(tx: Tx, run: Run) -> Run:
    values = run._asdict()
    del values["id"]
    if (run.due_at or 0) <= tx.now:
        tx.wake("runs")
    return run._replace(id=tx.value(_ADD, **values))


def get(tx: Tx, run_id: int) -> Run | None:
    row = tx.one(_GET, id=run_id)
    return Run._make(row) if row else None


def at_turn(tx: Tx, held: Run) -> Run | None:
    """The run as it is now, which may be ended. None if it was taken over, or this turn was had already.

    A turn must be had only once. So the caller adds one to `turn` when it saves a run that is still working,
    which spares a statement. For any other run, that is done here.
    """
    row = tx.one(_AT_TURN, run=held.id, held=held.turn)
    if row is None:
        return None
    state, group_size, superseded = row
    if (state, group_size, superseded) != (held.state, held.group_size, held.superseded):
        held = held._replace(state=state, group_size=group_size, superseded=superseded)
    return held if state is RunState.WORKING else change(tx, held, turn=held.turn + 1)


def change(tx: Tx, run: Run, **changes: Unpack[RunChanges]) -> Run:
    tx.run(_CHANGE, run=run.id, **changes)
    return run._replace(**changes)


def save(tx: Tx, before: Run, after: Run) -> None:
    """Write what differs between two values of one run."""
    if changes := dict(compress(zip(Run._fields, after, strict=True), map(is_not, before, after))):
        tx.run(_CHANGE, run=after.id, **changes)


def wake(tx: Tx, run_id: int, **changes: Unpack[RunChanges]) -> None:
    """Put a parked run at the front of the queue: a person, or a parent run, is waiting for it."""
    changes |= {"state": RunState.READY, "due_at": 0}
    tx.run(_WAKE, run=run_id, **changes)
    tx.wake("runs")


def wake_next(tx: Tx, bottleneck: Bottleneck, within: float) -> None:
    """Wake the first run that was put off at this bottleneck, and for no longer than `within` seconds."""
    if row := tx.one(_NEXT_WAITING, at=bottleneck, now=tx.now, by=tx.now + within):
        wake(tx, row[0])


def release(tx: Tx) -> None:
    """Have every run that was put off look again at what it waits for."""
    tx.run(_RELEASE, now=tx.now, due_at=tx.now)
    tx.wake("runs")


def due(tx: Tx, most: int) -> list[Run]:
    return [Run._make(row) for row in tx.all(_DUE, now=tx.now, most=most)]


def working(tx: Tx) -> dict[int, str]:
    """The node that holds each claimed run."""
    return {row[0]: row[1] for row in tx.all(_WORKING)}


def count_working(tx: Tx, bottleneck: Bottleneck) -> int:
    return int(tx.value(_COUNT_WORKING, at=bottleneck))


def unfinished(tx: Tx) -> list[Run]:
    return [Run._make(row) for row in tx.all(_OPEN)]


def unfinished_between(tx: Tx, after: int, upto: int, most: int) -> list[Run]:
    return [Run._make(row) for row in tx.all(_OPEN_BETWEEN, after=after, upto=upto, most=most)]


def last_id(tx: Tx) -> int:
    return tx.value(_LAST_ID) or 0


def failed(tx: Tx, workspace: str, since: float, most: int) -> list[Run]:
    """A workspace's failed runs since a moment, newest first."""
    return [Run._make(row) for row in tx.all(_FAILED, workspace=workspace, since=since, most=most)]


def last_failure(tx: Tx, worker: str) -> Run | None:
    """The worker's latest failed run that nobody has retried or dismissed."""
    row = tx.one(_LAST_FAILURE, name=worker)
    return Run._make(row) if row else None


def count_failures(tx: Tx, worker: str) -> int:
    return int(tx.value(_COUNT_FAILURES, name=worker))


def dismiss_failures(tx: Tx, worker: str) -> None:
    tx.run(_DISMISS_FAILURES, name=worker, failed_at=None)


def backlog(tx: Tx, most: int) -> int:
    """How many runs wait to go on, counted no further than `most`."""
    return int(tx.value(_BACKLOG, most=most))


def children(tx: Tx, run_id: int) -> list[Run]:
    return [Run._make(row) for row in tx.all(_CHILDREN, id=run_id)]


def of_signal(tx: Tx, signal_id: int) -> list[Run]:
    return [Run._make(row) for row in tx.all(_OF_SIGNAL, id=signal_id)]


def in_thread(tx: Tx, thread: str) -> list[Run]:
    return [Run._make(row) for row in tx.all(_IN_THREAD, thread=thread)]


def latest_of_group(tx: Tx, group_key: str) -> Run | None:
    row = tx.one(_GROUP, key=group_key)
    return Run._make(row) if row else None


def open_in_group(tx: Tx, group_key: str) -> list[Run]:
    return [Run._make(row) for row in tx.all(_OPEN_IN_GROUP, key=group_key)]


def join(tx: Tx, run: Run, signal: Signal) -> Run:
    tx.run(_JOIN, run_id=run.id, signal_id=signal.id)
    return change(tx, run, group_size=run.group_size + 1)


def joined_by(tx: Tx, signal_id: int) -> list[Run]:
    """The open runs that a later signal was folded into."""
    return [Run._make(row) for row in tx.all(_JOINED_BY, id=signal_id)]


def joined_signal_ids(tx: Tx, run: Run, most: int) -> list[int]:
    return [row[0] for row in tx.all(_MEMBERS, id=run.id, most=most)] if run.group_size > 1 else []
