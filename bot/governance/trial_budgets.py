"""Paying for the model calls of `try` and `replay`, from budgets that live work has no part in.

Nobody knows what the rest of the day will need, so no part of a live budget is safe to give away. A
trial's spend is kept under other names, where no live budget, breaker or incident sees it.
"""

from collections.abc import Iterable

from bot.config.workspaces import Workspace
from bot.governance import budgets
from bot.governance.budgets import CROWDED_SECONDS, Bill, Reservation
from bot.governance.judge import Wait
from bot.setup import Setup
from policy.budgets import Budget, Spend, added, dollars, exceeded, microdollars, most_spent
from policy.scopes import workspace_scope
from storage import controls, spend
from storage.transaction import Tx

SHARE = 0.25
"""Of each live budget, and on top of it. It must fit a call, whose answer alone may reserve a tenth."""


def daily_limit(workspace: Workspace) -> int:
    """The most that a workspace's trials can cost in a day."""
    own = workspace.budget.trials
    return int(microdollars(workspace.budget.daily) * SHARE) if own is None else microdollars(own)


def in_force(tx: Tx, setup: Setup, worker: str) -> list[Budget]:
    """The budgets of a worker's trials: its workspace's `trials`, or else a share of each live one."""
    workspace = setup.policies[worker].workspace
    if (own := setup.config.workspaces[workspace].budget.trials) is None:
        live = (budget for budget in budgets.in_force(tx, setup, worker) if budget.period != "run")
        limits = [budget._replace(limit=int(budget.limit * SHARE)) for budget in live]
    else:
        limits = [Budget(workspace_scope(workspace), "daily", microdollars(own))]
    return [budget._replace(scope=spend.of_trials(budget.scope)) for budget in limits]


def left(tx: Tx, setup: Setup, workers: Iterable[str]) -> int:
    """How much these workers' trials can still spend today, all together."""
    workers = list(workers)
    totals = _spent(tx, setup, workers)

    def room(budget: Budget) -> int:
        return max(budget.limit - totals.get((budget.scope, budget.period), 0), 0)

    def left_in(workspace: str) -> int:
        each = [in_force(tx, setup, one) for one in workers if setup.policies[one].workspace == workspace]
        shared = spend.of_trials(workspace_scope(workspace))
        apart = sum(min(map(room, own)) for own in each)
        return min(apart, *(room(budget) for budget in each[0] if budget.scope == shared))

    return sum(map(left_in, {setup.policies[worker].workspace for worker in workers}))


def reserve(tx: Tx, setup: Setup, worker: str, amount: int) -> Reservation | Wait:
    """Set aside the worst case of a trial's model call. Only a brief wait is worth sitting out."""
    totals = _spent(tx, setup, [worker])
    over = exceeded(in_force(tx, setup, worker), totals, amount)
    if budget := budgets.used_up(tx, over, totals, amount):
        return Wait(f"{budget} has no room for a call that could cost {dollars(amount)}")
    if over:
        return Wait(f"calls under way have reserved the rest of {over[0]}", tx.now + CROWDED_SECONDS, True)
    workspace = setup.policies[worker].workspace
    account = spend.of_trials(workspace), spend.of_trials(worker)
    spend.add(tx, tx.today, *account, amount)
    return Reservation(tx.today, workspace, worker, amount, 0, spend.hold(tx, *account, amount))


def settle(tx: Tx, setup: Setup, reservation: Reservation, bill: Bill) -> None:
    """Replace a reservation with what the call cost, and leave its receipt."""
    day, workspace, worker, amount, _, hold = reservation
    assert hold
    spend.release(tx, hold)
    spend.add(tx, day, spend.of_trials(workspace), spend.of_trials(worker), bill.cost - amount)
    budgets.leave_receipt(tx, reservation, bill)


def _spent(tx: Tx, setup: Setup, workers: Iterable[str]) -> Spend:
    """With the worst case of the days that a restored database knows nothing of."""
    lost = Spend()
    for worker in workers:
        scope = workspace_scope(setup.policies[worker].workspace)
        days = controls.current(tx).unmetered_days(scope)
        lost |= most_spent(in_force(tx, setup, worker), spend.of_trials(scope), days, tx.today)
    return added(spend.totals(tx), lost)
