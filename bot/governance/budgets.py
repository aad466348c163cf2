"""Reserving the worst case of a model call before it is made, and settling for what it cost."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from bot.governance import breakers, incidents, receipts
from bot.governance.judge import Wait
from bot.setup import Setup
from policy.budgets import Budget, Spend, added, dollars, exceeded, most_spent, never_fits
from policy.receipts import ReceiptKind
from policy.runs import Run
from policy.scopes import worker_scope, workspace_scope
from storage import controls, spend
from storage.incidents import Incident
from storage.marks import Mark
from storage.transaction import Tx

CROWDED_SECONDS = 0.25
LONGEST_CROWDED_SECONDS = 5


class Reservation(NamedTuple):
    day: str
    workspace: str
    worker: str
    amount: int
    spent_today: int
    """By the worker, before this call."""
    hold: str | None = None
    """Where it is noted as under way, if there is no run to note it on."""


class Bill(NamedTuple):
    """What a model call is charged, and what its receipt says."""

    cost: int
    text: str
    tokens: tuple[int, int] | None = None
    """How many it read and wrote, if that is known."""


class Shortfall(NamedTuple):
    """The last call that a used-up budget turned away. The incident lasts until such a call fits."""

    worker: str
    amount: int


_SHORTFALLS = Mark[Shortfall]("budget shortfalls", Shortfall._make, list)


class NeverFits(Exception):
    """No amount of waiting would let the call be paid for."""


def in_force(tx: Tx, setup: Setup, worker: str, delegators: Sequence[str] = ()) -> list[Budget]:
    """The budgets that a worker's model call must fit.

    A delegate also spends from the run budget of each worker above it.
    """
    switches = controls.current(tx)
    own, *above = (
        switches.capped(policy.budgets, (worker_scope(policy.worker), workspace_scope(policy.workspace)))
        for policy in map(setup.policies.__getitem__, (worker, *delegators))
    )
    return own + [budget for budgets in above for budget in budgets if budget.period == "run"]


def reserve(tx: Tx, setup: Setup, worker: str, amount: int, run: Run | None = None) -> Reservation | Wait:
    """Set aside the worst case of a model call, or say why it must wait.

    The amount counts as spent until it is settled, so a call lost in a crash is paid for.
    """
    budgets = in_force(tx, setup, worker, run.cause.delegators if run else ())
    metered = spend.totals(tx)
    totals = _with_unmetered(tx, setup, worker, metered) | {
        (b.scope, b.period): run.spent if run else 0 for b in budgets if b.period == "run"
    }
    over = exceeded(budgets, totals, amount)
    if hopeless := next((budget for budget in over if never_fits(budget, amount)), None):
        raise NeverFits(
            f"The next model call could cost {dollars(amount)}, which does not fit {hopeless}."
            " Raise the budget, or lower the model's max_tokens."
        )
    if budget := used_up(tx, over, totals, amount):
        _report_used_up(tx, setup, budget, Shortfall(worker, amount))
        return Wait(f"{budget} is used up", _next_period(tx, budget))
    if over:
        # The longer a run has waited, the less often it looks, so that a backlog spares the writer.
        waited = max(tx.now - run.created_at, 0) if run else 0
        again_at = tx.now + min(CROWDED_SECONDS + waited / 10, LONGEST_CROWDED_SECONDS)
        return Wait(f"calls under way have reserved the rest of {over[0]}", again_at, brief=True)
    workspace = setup.policies[worker].workspace
    spend.add(tx, tx.today, workspace, worker, amount)
    spent_today = metered.get((worker_scope(worker), "daily"), 0)
    hold = None if run else spend.hold(tx, workspace, worker, amount)
    return Reservation(tx.today, workspace, worker, amount, spent_today, hold)


def used_up(tx: Tx, over: Iterable[Budget], totals: Spend, amount: int) -> Budget | None:
    """The first of these budgets that would lack room for a call even without the calls under way."""
    for budget in over:
        settled = totals.get((budget.scope, budget.period), 0) - spend.reserved(tx, budget.scope)
        if settled + amount > budget.limit:
            return budget
    return None


def settle(tx: Tx, setup: Setup, reservation: Reservation, bill: Bill, run: Run | None = None) -> None:
    day, workspace, worker, amount, spent_today, hold = reservation
    if hold:
        spend.release(tx, hold)
    if bill.cost != amount:
        spend.add(tx, day, workspace, worker, bill.cost - amount)
    leave_receipt(tx, reservation, bill, run)
    breakers.watch_spend(tx, setup, worker, spent_today + bill.cost)


def leave_receipt(tx: Tx, reservation: Reservation, bill: Bill, run: Run | None = None) -> None:
    receipts.leave(
        tx,
        ReceiptKind.METERED,
        bill.text,
        run,
        detail={"tokens": bill.tokens} if bill.tokens else None,
        cost=bill.cost,
        workspace=reservation.workspace,
        worker=reservation.worker,
    )


def end_shortfalls(tx: Tx, setup: Setup) -> None:
    """End the incident of each budget that has room again: in a new day or month, or under a higher limit."""
    for key, (worker, amount) in _SHORTFALLS.all(tx).items():
        budgets = in_force(tx, setup, worker) if worker in setup.policies else []
        totals = _with_unmetered(tx, setup, worker, spend.totals(tx)) if budgets else {}
        if key not in map(_incident_key, exceeded(budgets, totals, amount)):
            _SHORTFALLS.remove(tx, key)
            incidents.clear(tx, key, "The budget has room again, and the work that waited goes on.")


def _with_unmetered(tx: Tx, setup: Setup, worker: str, metered: Spend) -> Spend:
    """Add the worst case of the days that a restored database knows nothing of."""
    policy = setup.policies[worker]
    workspace = workspace_scope(policy.workspace)
    if not (days := controls.current(tx).unmetered_days(workspace)):
        return metered
    # A daily cap says nothing of those days, since it may have been set or lifted at any time.
    monthly = [budget for budget in in_force(tx, setup, worker) if budget.period == "monthly"]
    return added(metered, most_spent([*monthly, *policy.budgets], workspace, days, tx.today))


def _report_used_up(tx: Tx, setup: Setup, budget: Budget, shortfall: Shortfall) -> None:
    key, when = _incident_key(budget), "tomorrow" if budget.period == "daily" else "next month"
    incident = Incident(
        key,
        f"Work that needs the model waits, because {budget} is used up.",
        f"It goes on by itself {when}, or once the budget is raised. To see the model cost: budget",
        setup.policies[shortfall.worker].workspace,
    )
    scope = workspace_scope(setup.policies[shortfall.worker].workspace)
    since = tx.today if budget.period == "daily" else tx.today[:7]
    if any(day.startswith(since) for day in controls.current(tx).unmetered_days(scope)):
        incident = incident._replace(
            text=f"Work that needs the model waits, because {budget} may have been spent before the restore.",
            advice=f"It goes on by itself {when}. To count only the known cost: budget reset {scope}",
        )
    incidents.report(tx, incident)
    _SHORTFALLS.put(tx, key, shortfall)


def _incident_key(budget: Budget) -> str:
    return f"budget:{budget.scope}:{budget.period}"


def _next_period(tx: Tx, budget: Budget) -> float:
    today = date.fromisoformat(tx.today)
    next_month = (today.replace(day=1) + timedelta(days=32)).replace(day=1)
    start = today + timedelta(days=1) if budget.period == "daily" else next_month
    return datetime.combine(start, time(), tx.zone).timestamp()
