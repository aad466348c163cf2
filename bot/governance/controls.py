"""Consent, pauses, kills and revocations. They work even while the configuration is invalid."""

from collections.abc import Collection, Iterable
from datetime import datetime
from typing import NamedTuple, TypedDict

from bot.governance import incidents, receipts, transitions
from policy.actions import Action, Actor, State
from policy.budgets import Budget
from policy.controls import STOPS, Control, Switch, covers
from policy.receipts import ReceiptKind
from policy.runs import Run
from policy.scopes import EVERYTHING, ScopeKind, capability_scope, name_in
from storage import actions, controls, runs, stranded
from storage.incidents import Incident
from storage.marks import Mark, SingleMark
from storage.transaction import Tx

FIRST_CONSENT = SingleMark[float]("consent", "withdrawn")
"""When consent was first given. It is noted once that is withdrawn."""

RUNS_AT_ONCE = 200
PATIENCE_SECONDS = 30
"""How long the bot leaves it to the command, which counts what it cancels."""


class _Kill(TypedDict):
    """A kill under way, which has yet to look at the runs with ids `after` one and `upto` another."""

    why: str
    at: float
    after: int
    upto: int


_KILLS = Mark[_Kill]("killing")


class Stopped(NamedTuple):
    in_flight: list[Action]
    """Actions that had already been claimed, and may still finish."""
    cancelled: list[Action]


def enable(tx: Tx, actor: Actor, consented_to: str) -> None:
    controls.put(tx, Control(Switch.CONSENT, EVERYTHING, actor.name, tx.now))
    receipts.leave(
        tx, ReceiptKind.ENABLED, "Signoff is enabled.", actor=actor, detail={"consented_to": consented_to}
    )
    runs.release(tx)


def disable(tx: Tx, actor: Actor) -> Stopped:
    if consent := controls.current(tx).get(Switch.CONSENT, EVERYTHING):
        FIRST_CONSENT.put(tx, FIRST_CONSENT.get(tx) or consent.at)
    controls.remove(tx, Switch.CONSENT, EVERYTHING)
    receipts.leave(tx, ReceiptKind.DISABLED, "Signoff is disabled.", actor=actor)
    return Stopped(_in_flight(tx, EVERYTHING), [])


def was_disabled(tx: Tx) -> bool:
    """Whether Signoff is off because consent was withdrawn, and not because it is yet to be given."""
    return not controls.current(tx).enabled and bool(FIRST_CONSENT.get(tx))


def pause(tx: Tx, actor: Actor, scope: str, seconds: float | None = None) -> Stopped:
    until = tx.now + seconds if seconds else None
    controls.put(tx, Control(Switch.PAUSE, scope, actor.name, tx.now, until))
    end = f"{datetime.fromtimestamp(until, tx.zone):%Y-%m-%d %H:%M %Z}, or until " if until else ""
    _leave(
        tx,
        ReceiptKind.PAUSED,
        f"Paused {scope}. Its work waits until {end}someone says: resume {scope}",
        actor,
        scope,
    )
    runs.release(tx)  # An earlier pause of this scope may have put work off for longer.
    return Stopped(_in_flight(tx, scope), [])


def kill(tx: Tx, actor: Actor, scope: str) -> Stopped:
    """Stop a scope and end the work that has begun in it.

    Signals that no worker has looked at yet only wait. The stop is whole with this commit. The cancelling of
    a long queue is finished by `cancel_more`.
    """
    controls.put(tx, Control(Switch.KILL, scope, actor.name, tx.now))
    why = f"{actor.name} killed {scope}."
    _leave(tx, ReceiptKind.KILLED, why, actor, scope)
    advice = f"Nothing there runs until an admin says: resume {scope}"
    incidents.report(tx, Incident(f"kill:{scope}", why, advice, *_owner(scope)))
    cancelled = _start_cancelling(tx, scope, why)
    return Stopped(_in_flight(tx, scope), cancelled)


def stops_on(tx: Tx, scope: str) -> list[Control]:
    """What `resume` would lift: the stops on exactly this scope."""
    return [stop for stop in controls.current(tx).stops if stop.scope == scope]


def resume(tx: Tx, actor: Actor, scope: str) -> None:
    finish_cancelling(tx, scope)
    for switch in STOPS:
        controls.remove(tx, switch, scope)
    text = f"{actor.name} resumed {scope}."
    for key in (f"kill:{scope}", incidents.BREAKER + scope):
        incidents.clear(tx, key, text, actor)
    _leave(tx, ReceiptKind.RESUMED, text, actor, scope)
    runs.release(tx)


def revoke(tx: Tx, actor: Actor, capability: str) -> Stopped:
    scope = capability_scope(capability)
    controls.put(tx, Control(Switch.REVOKED, scope, actor.name, tx.now))
    _leave(
        tx,
        ReceiptKind.REVOKED,
        f"Revoked {capability}. An admin can say: reinstate {capability}",
        actor,
        scope,
    )
    return Stopped(_in_flight(tx, scope), [])


def reinstate(tx: Tx, actor: Actor, capability: str) -> None:
    scope = capability_scope(capability)
    controls.remove(tx, Switch.REVOKED, scope)
    _leave(tx, ReceiptKind.REINSTATED, f"Reinstated {capability}.", actor, scope)
    runs.release(tx)


def cap(tx: Tx, actor: Actor, budget: Budget) -> None:
    """Hold a scope to a budget besides the configured ones."""
    controls.put(
        tx, Control(Switch(budget.period), budget.scope, actor.name, tx.now, value=str(budget.limit))
    )
    _leave(tx, ReceiptKind.CAPPED, f"Set {budget}.", actor, budget.scope)
    runs.release(tx)


def lift_caps(tx: Tx, actor: Actor, scope: str) -> None:
    for switch in (Switch.RUN_CAP, Switch.DAILY_CAP, Switch.MONTHLY_CAP, Switch.UNMETERED):
        controls.remove(tx, switch, scope)
    _leave(tx, ReceiptKind.CAPPED, f"The configured budgets apply to {scope} again.", actor, scope)
    runs.release(tx)


def cancel_more(tx: Tx, scope: str) -> list[Action] | None:
    """Cancel the next batch of a kill's runs, and return their actions. None if no run was left."""
    if not (left := _KILLS.get(tx, scope)):
        return None
    some = runs.unfinished_between(tx, left["after"], left["upto"], RUNS_AT_ONCE)
    if len(some) == RUNS_AT_ONCE:
        _KILLS.put(tx, scope, left | {"after": some[-1].id})
    else:
        _KILLS.remove(tx, scope)
    return _cancel(tx, scope, left["why"], some)


def abandoned_kills(tx: Tx) -> list[str]:
    return [scope for scope, left in _KILLS.all(tx).items() if left["at"] < tx.now - PATIENCE_SECONDS]


def finish_cancelling(tx: Tx, scope: str) -> None:
    while cancel_more(tx, scope) is not None:
        pass


def is_killed(tx: Tx, scopes: Collection[str]) -> bool:
    return any(
        stop.switch is Switch.KILL and covers(stop.scope, scopes) for stop in controls.current(tx).stops
    )


def is_covered(scope: str, run: Run, action: Action | None) -> bool:
    return covers(scope, [*run.cause.scopes, *(action.call.scopes() if action else ())])


def _start_cancelling(tx: Tx, scope: str, why: str) -> list[Action]:
    """Start a kill's cancelling, and return the cancelled actions.

    What is under way ends in this commit, however much else waits.
    """
    _KILLS.put(tx, scope, {"why": why, "at": tx.now, "after": 0, "upto": runs.last_id(tx)})
    tx.wake("ended")
    for each in stranded.oldest_first(tx):
        if covers(scope, each.scopes):
            stranded.remove(tx, each.run_id)
    under_way = filter(None, (runs.get(tx, run_id) for run_id in runs.working(tx)))
    return _cancel(tx, scope, why, under_way) + (cancel_more(tx, scope) or [])


def _in_flight(tx: Tx, scope: str) -> list[Action]:
    running = actions.in_states(tx, [State.RUNNING])
    return [a for a in running if (run := runs.get(tx, a.run_id)) and is_covered(scope, run, a)]


def _owner(scope: str) -> tuple[str | None, str | None]:
    """The workspace and the worker that a scope names, if it does."""
    return name_in(scope, ScopeKind.WORKSPACE), name_in(scope, ScopeKind.WORKER)


def _leave(tx: Tx, kind: ReceiptKind, text: str, actor: Actor, scope: str) -> None:
    (workspace, worker), capability = _owner(scope), name_in(scope, ScopeKind.CAPABILITY)
    receipts.leave(tx, kind, text, actor=actor, workspace=workspace, worker=worker, capability=capability)


def _cancel(tx: Tx, scope: str, why: str, candidates: Iterable[Run]) -> list[Action]:
    cancelled = []
    for run in candidates:
        if run.has_begun and is_covered(scope, run, transitions.current_action(tx, run)):
            cancelled += transitions.end_run(tx, run, State.KILLED, why)
    return cancelled
