"""Seeing spend against budgets, and lowering a cap at once."""

from typing import Annotated, Any

import typer

from bot.commands import scopes
from bot.commands.caller import Caller, visible_workspaces
from bot.commands.reply import Listing, Misused, Refused, Reply, TextRow, table
from bot.governance import controls, trial_budgets
from bot.reports import status
from policy.budgets import MICRODOLLARS, Budget, Period, dollars, microdollars
from policy.scopes import is_in_one_workspace
from storage import spend
from storage.transaction import Tx

BudgetScopeArgument = Annotated[str, typer.Argument(metavar="SCOPE", help="worker:NAME or workspace:NAME.")]
Cap = Annotated[float | None, typer.Option(metavar="DOLLARS")]


def budget(caller: Caller) -> Listing:
    """Show each budget, and the model cost so far.

    Those of `try` and `replay` are listed in a month in which they have cost something.
    """
    with caller.database.reading() as tx:
        limits, spent = status.limits(tx, caller.setup, caller.workspaces), spend.totals(tx)
        workers = status.workers(caller.setup, caller.workspaces)
        of_trials = {one for worker in workers for one in trial_budgets.in_force(tx, caller.setup, worker)}
    limits += sorted(one for one in of_trials if spent.get((one.scope, "monthly")))
    configured = {one for policy in caller.setup.policies.values() for one in policy.budgets} | of_trials
    data = [
        {
            "scope": one.scope,
            "period": one.period,
            "limit": one.limit / MICRODOLLARS,
            "spent": None if one.period == "run" else spent.get((one.scope, one.period), 0) / MICRODOLLARS,
            "lowered": one not in configured,
        }
        for one in limits
    ]
    spaces = caller.setup.config.workspaces
    more = sum(trial_budgets.daily_limit(spaces[name]) for name in visible_workspaces(caller))
    note = (
        f"Apart from live work, try and replay may cost up to {dollars(more)} a day."
        " To lower a budget now: budget set SCOPE --daily DOLLARS"
    )
    sections = table(
        "", ("Scope", "Period", "Model cost", "Limit", ""), map(_row, data), caller.most_rows, note
    )
    return Listing(
        "" if data else "There are no workers, so there is no model cost.", sections=sections, data=data
    )


def set_(
    caller: Caller, scope: BudgetScopeArgument, daily: Cap = None, monthly: Cap = None, run: Cap = None
) -> Reply:
    """Lower a budget at once.

    The configured budgets still hold, so this never raises one above them.
    """
    scope = _budgeted(caller, scope)
    given: dict[Period, float | None] = {"daily": daily, "monthly": monthly, "run": run}
    amounts = {period: amount for period, amount in given.items() if amount is not None}
    if not amounts or not all(0 <= amount <= 1e9 for amount in amounts.values()):
        raise Misused("Give --daily, --monthly or --run an amount of dollars, such as --daily 2.50.")
    caps = [Budget(scope, period, microdollars(amount)) for period, amount in amounts.items()]
    caller.write(_lower, caller, caps)
    return Reply(" ".join(f"Set {cap}." for cap in caps) + f" An admin can lift that: budget reset {scope}")


def reset(caller: Caller, scope: BudgetScopeArgument) -> Reply:
    """Go back to the configured budgets."""
    scope = _budgeted(caller, scope)
    caller.write(controls.lift_caps, caller.actor, scope)
    return Reply(f"The configured budgets apply to {scope} again.")


def _lower(tx: Tx, caller: Caller, caps: list[Budget]) -> None:
    configured = [one for policy in caller.setup.policies.values() for one in policy.budgets]
    ceilings = configured if caller.is_admin else status.limits(tx, caller.setup, caller.workspaces)
    for cap in caps:
        if lower := next((one for one in ceilings if one[:2] == cap[:2] and one.limit < cap.limit), None):
            where = "the configuration" if lower in configured else "an admin"
            raise Refused(f"That is above {lower}, which only {where} can raise.")
        controls.cap(tx, caller.actor, cap)


def _budgeted(caller: Caller, text: str) -> str:
    scope = scopes.read_scope(text) if ":" in text else ""
    if not is_in_one_workspace(scope):
        raise Misused("A budget belongs to a worker or a workspace. Write worker:NAME or workspace:NAME.")
    scopes.check_exists(caller, scope)
    scopes.check_own(caller, scope)
    return scope


def _row(item: dict[str, Any]) -> TextRow:
    spent = "" if item["spent"] is None else dollars(microdollars(item["spent"]))
    limit = dollars(microdollars(item["limit"]))
    return item["scope"], item["period"], spent, limit, "lowered" if item["lowered"] else ""
