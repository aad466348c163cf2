"""Cancelling what a kill covers, some runs at a time, since a write holds up every other.

The kill's switch has stopped all of it already. Whoever killed sees the cancelling through, and should they
die first, the bot does, or at the latest the resume.
"""

from collections.abc import Collection, Iterable

from bot.governance import transitions
from policy.controls import Switch, covers
from policy.proposals import Action, State
from policy.runs import Run
from storage import controls, marks, runs, stranded
from storage.transaction import Tx

RUNS_AT_ONCE = 500
PATIENCE_SECONDS = 30
"""How long the bot leaves it to the command, which counts what it cancels."""

_TOPIC = "killing"


def begin(tx: Tx, scope: str, why: str) -> list[Action]:
    """What is under way ends in this commit, however much else waits. Returns the cancelled actions."""
    marks.put(tx, _TOPIC, scope, {"why": why, "at": tx.now, "after": 0, "upto": runs.last_id(tx)})
    tx.wake("ended")
    for each in stranded.oldest_first(tx):
        if covers(scope, each.scopes):
            stranded.remove(tx, each.run_id)
    under_way = filter(None, (runs.get(tx, run_id) for run_id in runs.working(tx)))
    return _cancel(tx, scope, why, under_way) + (go_on(tx, scope) or [])


def go_on(tx: Tx, scope: str) -> list[Action] | None:
    """Cancel some more. None if nothing was left to look at."""
    if not (left := marks.get(tx, _TOPIC, scope)):
        return None
    some = runs.unfinished_between(tx, left["after"], left["upto"], RUNS_AT_ONCE)
    if len(some) == RUNS_AT_ONCE:
        marks.put(tx, _TOPIC, scope, left | {"after": some[-1].id})
    else:
        marks.remove(tx, _TOPIC, scope)
    return _cancel(tx, scope, left["why"], some)


def abandoned(tx: Tx) -> list[str]:
    return [
        scope for scope, left in marks.of_topic(tx, _TOPIC).items() if left["at"] < tx.now - PATIENCE_SECONDS
    ]


def finish(tx: Tx, scope: str) -> None:
    while go_on(tx, scope) is not None:
        pass


def is_killed(tx: Tx, scopes: Collection[str]) -> bool:
    return any(
        stop.switch is Switch.KILL and covers(stop.scope, scopes) for stop in controls.current(tx).stops
    )


def is_covered(scope: str, run: Run, action: Action | None) -> bool:
    return covers(scope, [*run.cause.scopes, *(action.call.scopes() if action else ())])


def _cancel(tx: Tx, scope: str, why: str, candidates: Iterable[Run]) -> list[Action]:
    cancelled = []
    for run in candidates:
        if run.has_begun and is_covered(scope, run, transitions.current_action(tx, run)):
            cancelled += transitions.end_run(tx, run, State.KILLED, why)
    return cancelled
