"""Counts for monitoring, each by the labels that it is grouped by."""

from sqlalchemy import Executable, func, select

from policy.proposals import IN_FLIGHT, State
from policy.runs import OPEN_RUNS
from policy.track_record import OWN
from storage.actions import actions
from storage.chain import tallies
from storage.incidents import incidents
from storage.runs import runs
from storage.transaction import Tx

Counts = dict[tuple[str, ...], int]

_RECEIPTS = select(tallies.c.worker, tallies.c.kind, func.sum(tallies.c["count"])).group_by("worker", "kind")
_ACTIONS = (
    select(actions.c.workspace, actions.c.state, func.count())
    .where(actions.c.state.in_([state.value for state in (State.PENDING, *IN_FLIGHT)]))
    .group_by("state", "workspace")
)
_RUNS = (
    select(runs.c.state, func.count())
    .where(runs.c.state.in_([state.value for state in OPEN_RUNS]))
    .group_by("state")
)
_INCIDENTS = select(func.count()).select_from(incidents)


def receipts(tx: Tx) -> Counts:
    counts = _counts(tx, _RECEIPTS)
    return {(worker, kind): count for (worker, kind), count in counts.items() if not kind.startswith(OWN)}


def open_actions(tx: Tx) -> Counts:
    return _counts(tx, _ACTIONS)


def open_runs(tx: Tx) -> Counts:
    return _counts(tx, _RUNS)


def open_incidents(tx: Tx) -> int:
    return int(tx.value(_INCIDENTS))


def _counts(tx: Tx, statement: Executable) -> Counts:
    return {tuple(labels): int(count) for *labels, count in tx.all(statement)}
