"""Finding out whether a proposal would do again what another action does, has done or may have done."""

from typing import Final, Literal

from policy.actions import NOT_STARTED, OPEN, Action, State
from policy.approvals import awaited
from policy.clock import DAY, moment
from policy.runs import Run
from policy.text import listed
from storage import actions, signals
from storage.marks import SingleMark
from storage.transaction import Tx

REMEMBERED_SECONDS = 30 * DAY

RESTORED = "Signoff was restored from a backup, so this may already have run. Check before you accept it."
READ_AGAIN = "This came before Signoff was restored from a backup, so it may already have been answered."
RESENT = "Signoff was just restored from a backup. If this came up before, it may already have run."
SAME_BODY = "The same delivery came before, so this may be a second copy of it."
RESENT_SECONDS = 3 * DAY
"""For how long senders such as Stripe and GitHub deliver a webhook again."""
BLIND_UNTIL = SingleMark[float | Literal["the next start"]]("restore", "blind_until")
"""The mark of when the time ended that a restored database knows nothing of."""
NEXT_START: Final = "the next start"

_DATED = ("email", "slack", "schedule")
"""The sources that say when a signal arose. Any other's may be one that the lost database had too."""
_REPEATS = {
    State.EXECUTED: "This has already been done",
    State.APPROVED: "The same is already about to run",
    State.RUNNING: "The same is running now",
}


def twin_of(tx: Tx, run: Run, action: Action) -> Action | None:
    """The action that a proposal repeats: the latest that was let through, or else one that waits.

    Of two that wait, the first is no repeat, unless an edit made it one.
    """
    twins = _twins(tx, run, action)
    if let_through := [twin for twin in twins if twin.state is not State.PENDING]:
        return max(let_through, key=let_through_at)
    ahead = (twin for twin in twins if action.edited_by or _place(twin) < _place(action))
    return next(ahead, None)


def was_overtaken(tx: Tx, run: Run, action: Action) -> bool:
    """Whether a twin of an accepted proposal has started, and nobody chose to have both."""
    if action.again or not action.decided_at:
        return False
    started = (twin for twin in _twins(tx, run, action) if twin.state not in NOT_STARTED)
    return any(not (twin.again and let_through_at(twin) >= action.decided_at) for twin in started)


def doubt(tx: Tx, run: Run) -> str:
    """Why a run's signal may have been dealt with already, or nothing if it is known to be new."""
    if run.cause.doubt or not BLIND_UNTIL.get(tx):
        return run.cause.doubt
    signal = signals.outline(tx, run.signal_id)
    if READ_AGAIN in signal.caveats:
        return READ_AGAIN
    if was_blind_at(tx, signal.at):
        return RESTORED
    return RESENT if signal.source not in _DATED and was_blind_at(tx, signal.at - RESENT_SECONDS) else ""


def was_blind_at(tx: Tx, moment: float) -> bool:
    until = BLIND_UNTIL.get(tx)
    return until is not None and (until == NEXT_START or moment < until)


def let_through_at(action: Action) -> float:
    return action.decided_at or action.created_at


def _twins(tx: Tx, run: Run, action: Action) -> list[Action]:
    if run.cause.kind == "schedule" or run.cause.recurs:
        return []
    return [
        twin
        for twin in actions.alike(tx, action)
        if twin.state in OPEN or let_through_at(twin) > tx.now - REMEMBERED_SECONDS
    ]


def _place(action: Action) -> tuple[float, int]:
    return action.created_at, action.run_id


def warning(tx: Tx, run: Run, action: Action) -> str:
    """Say what a proposal would repeat, or nothing if it is no repeat."""
    twin = twin_of(tx, run, action)
    if twin is None:
        return doubt(tx, run) if action.call.has_effect else ""
    theirs, ours = twin.call.args, action.call.args
    reworded = [name for name in theirs | ours if theirs.get(name) != ours.get(name)]
    return _standing(tx, twin) + (f" It differs only in {listed(reworded)}." if reworded else "")


def _standing(tx: Tx, twin: Action) -> str:
    if twin.state is State.PENDING:
        who, since = listed(awaited(twin.quorums, twin.votes), "or"), moment(twin.created_at, tx.zone)
        return f"The same is already waiting for {who}, since {since} ({twin.id})."
    who = f"accepted by {listed(twin.votes)}" if twin.votes else f"started by the worker {twin.worker}"
    when = moment(let_through_at(twin), tx.zone)
    return f"{_REPEATS.get(twin.state, 'This may already have been done')}: {who}, {when} ({twin.id})."
