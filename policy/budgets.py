"""Whether the worst case of a model call fits the budgets. Money is in whole microdollars."""

from collections.abc import Collection, Iterable
from typing import Literal, NamedTuple

from policy.scopes import split_scope

MICRODOLLARS = 1_000_000
CENT = MICRODOLLARS // 100
SPIKE_FACTOR = 5
SPIKE_FLOOR = MICRODOLLARS
"""Below a dollar a day, no rise is worth stopping a worker for."""

Period = Literal["run", "daily", "monthly"]


class Budget(NamedTuple):
    scope: str
    """`worker:NAME` or `workspace:NAME`."""
    period: Period
    limit: int

    def __str__(self) -> str:
        period = "per-run" if self.period == "run" else self.period
        return f"the {period} budget of {' '.join(split_scope(self.scope))} ({dollars(self.limit)})"


Budgets = tuple[Budget, ...]
Spend = dict[tuple[str, Period], int]
"""What is spent or reserved, by a budget's scope and period."""


def exceeded(budgets: Iterable[Budget], spend: Spend, cost: int) -> list[Budget]:
    return [budget for budget in budgets if spend.get((budget.scope, budget.period), 0) + cost > budget.limit]


def added(spend: Spend, more: Spend) -> Spend:
    return spend | {key: spend.get(key, 0) + amount for key, amount in more.items()}


def most_spent(budgets: Collection[Budget], workspace: str, days: Collection[str], today: str) -> Spend:
    """The most that a worker's budgets can have been charged on days of which there is no record."""
    this_month = sum(day[:7] == today[:7] for day in days)
    most: Spend = {}
    for scope, period, limit in budgets:
        if period == "daily" and today in days:
            most[scope, period] = limit
        elif period == "monthly":
            dailies = (one.limit for one in budgets if one[:2] in ((scope, "daily"), (workspace, "daily")))
            most[scope, period] = this_month * min(dailies, default=limit)
    return most


def never_fits(budget: Budget, cost: int) -> bool:
    """Whether a call that is over this budget would be over it however long it waited.

    A day or a month starts afresh, so waiting helps unless the call alone is too dear.
    """
    return budget.period == "run" or cost > budget.limit


def is_spike(today: int, earlier_days: list[int]) -> bool:
    """Whether a day's spend is far above the dearest of at least three recent days."""
    return len(earlier_days) >= 3 and today > max(SPIKE_FLOOR, SPIKE_FACTOR * max(earlier_days))


def microdollars(amount: float) -> int:
    return round(amount * MICRODOLLARS)


def rounded_up(amount: int) -> int:
    """To whole cents, so that `dollars` does not show a limit as less than it is."""
    return amount + -amount % CENT


def dollars(amount: int) -> str:
    places = 4 if 0 < amount < CENT else 2
    return f"${amount / MICRODOLLARS:,.{places}f}"
