"""Breakers: stopping a worker that keeps failing, or whose spending leaps."""

from bot.governance import incidents, judge, receipts
from bot.setup import Setup
from policy.budgets import SPIKE_FLOOR, dollars, is_spike
from policy.controls import Control, Switch
from policy.hashing import fingerprint
from policy.ladder import RUNGS, Rung
from policy.receipts import ReceiptKind
from policy.runs import Run
from policy.scopes import worker_scope
from policy.signals import Signal
from storage import controls, counters, spend
from storage.incidents import Incident
from storage.marks import Mark
from storage.transaction import Tx

_STREAKS = Mark[list[list[str]]]("failure streaks")


def run_failed(tx: Tx, setup: Setup, run: Run, signal: Signal) -> None:
    """Count a failure toward the worker's breaker. A conversation or a sender counts only once."""
    if controls.current(tx).get(Switch.BREAKER, worker_scope(run.worker)):
        return
    sender = signal.subject if signal.source in ("email", "slack") else ""
    origins = [fingerprint(each) for each in (signal.thread or run.group_key or signal.id, sender) if each]
    streak = _STREAKS.get(tx, run.worker) or []
    if any(origin in earlier for earlier in streak for origin in origins):
        return
    streak.append(origins)
    if len(streak) < setup.config.workers[run.worker].limits.error_streak:
        _STREAKS.put(tx, run.worker, streak)
    else:
        trip(tx, setup, run.worker, f"{len(streak)} unrelated runs in a row failed. The last: {run.reason}")


def end_streak(tx: Tx, worker: str) -> None:
    """Start the count of a worker's failures afresh."""
    _STREAKS.remove(tx, worker)


def watch_spend(tx: Tx, setup: Setup, worker: str, at_most: int) -> None:
    """Trip the worker's breaker if its spend today is a spike.

    `at_most` is the day's spend with what is only reserved.

    It trips once a day at most, or an admin's resume would be undone by the next call.
    """
    if at_most <= SPIKE_FLOOR or not is_spike(at_most, earlier := spend.earlier_days(tx, worker)):
        return
    scope = worker_scope(worker)
    settled = spend.totals(tx).get((scope, "daily"), 0) - spend.reserved(tx, scope)
    if is_spike(settled, earlier) and counters.bump(tx, f"spike:{worker}", tx.today) == 1:
        trip(
            tx, setup, worker, f"Its model cost today is {dollars(settled)}, far more than on any recent day."
        )


def trip(tx: Tx, setup: Setup, worker: str, why: str) -> None:
    policy, scope = setup.policies[worker], worker_scope(worker)
    if controls.current(tx).get(Switch.BREAKER, scope):
        return
    controls.put(tx, Control(Switch.BREAKER, scope, "", tx.now, value=why))
    end_streak(tx, worker)
    advice = f"Its work waits until an admin says: resume {scope}"
    text = f"A breaker stopped {worker}. {why}"
    incidents.report(tx, Incident(incidents.BREAKER + scope, text, advice, policy.workspace, worker))
    receipts.leave(tx, ReceiptKind.TRIPPED, why, workspace=policy.workspace, worker=worker)
    rung = judge.rung_of(tx, policy)
    if rung.height > Rung.PROPOSE.height:
        lower = RUNGS[rung.height - 1]
        controls.put(tx, Control(Switch.RUNG, scope, "", tx.now, value=lower, definition=policy.definition))
        text = f"The breaker took {worker} from {rung} to {lower}."
        receipts.leave(tx, ReceiptKind.DEMOTED, text, workspace=policy.workspace, worker=worker)
