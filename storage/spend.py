"""What model calls cost, by day and worker. A reservation is entered as spent, and corrected later."""

from uuid import uuid4

from sqlalchemy import BigInteger, Column, Table, Text, bindparam, func, select, text

from policy.budgets import Spend
from policy.runs import RunState
from policy.scopes import worker_scope, workspace_scope
from storage.marks import Mark
from storage.runs import runs
from storage.schema import metadata, required
from storage.transaction import Tx

HOLD_SECONDS = 900
"""After this long a call outside any run is taken as lost in a crash, and so as spent."""

TRIALS = " (trials)"

_HOLDS = Mark[tuple[float, str, str, int]]("reservations", tuple)

spend = Table(
    "spend",
    metadata,
    Column("day", Text, primary_key=True),
    Column("workspace", Text, primary_key=True),
    Column("worker", Text, primary_key=True),
    required("amount", BigInteger),
    sqlite_with_rowid=False,
)

_ADD = text(
    "INSERT INTO spend (day, workspace, worker, amount) VALUES (:day, :workspace, :worker, :amount)"
    " ON CONFLICT (day, workspace, worker) DO UPDATE SET amount = spend.amount + excluded.amount"
)
_SINCE = select(spend).where(spend.c.day >= bindparam("day"))
_EARLIER = (
    select(spend.c.amount)
    .where(spend.c.day < bindparam("day"), spend.c.worker == bindparam("worker"))
    .order_by(spend.c.day.desc())
    .limit(7)
)
_RESERVED = (
    select(runs.c.workspace, runs.c.worker, func.sum(runs.c.reserved))
    .where(runs.c.state == RunState.WORKING)
    .group_by(runs.c.workspace, runs.c.worker)
)


def add(tx: Tx, day: str, workspace: str, worker: str, amount: int) -> None:
    tx.run(_ADD, day=day, workspace=workspace, worker=worker, amount=amount)


def of_trials(name: str) -> str:
    """The name under which the trials of a worker, workspace or scope spend. No real name has a space."""
    return name + TRIALS


def totals(tx: Tx) -> Spend:
    """Today's and this month's spend, for every worker and workspace that has any."""
    sums: Spend = {}
    for day, workspace, worker, amount in tx.all(_SINCE, day=tx.today[:8] + "01"):
        for scope in (workspace_scope(workspace), worker_scope(worker)):
            sums[scope, "monthly"] = sums.get((scope, "monthly"), 0) + amount
            if day == tx.today:
                sums[scope, "daily"] = sums.get((scope, "daily"), 0) + amount
    return sums


def hold(tx: Tx, workspace: str, worker: str, amount: int) -> str:
    """Note that a call outside any run is under way. Returns the key to release it by."""
    for key, (since, *_) in _HOLDS.all(tx).items():
        if not _is_under_way(tx, since):
            release(tx, key)
    key = uuid4().hex
    _HOLDS.put(tx, key, (tx.now, workspace, worker, amount))
    return key


def release(tx: Tx, key: str) -> None:
    _HOLDS.remove(tx, key)


def reserved(tx: Tx, scope: str) -> int:
    """How much of a scope's spend is only reserved, by calls still under way."""
    held = [hold[1:] for hold in _HOLDS.all(tx).values() if _is_under_way(tx, hold[0])]
    return sum(
        int(amount)
        for workspace, worker, amount in (*tx.all(_RESERVED), *held)
        if scope in (workspace_scope(workspace), worker_scope(worker))
    )


def earlier_days(tx: Tx, worker: str) -> list[int]:
    """The worker's spend on each of its last seven working days before today."""
    return [row[0] for row in tx.all(_EARLIER, day=tx.today, worker=worker)]


def _is_under_way(tx: Tx, since: float) -> bool:
    return abs(tx.now - since) < HOLD_SECONDS
