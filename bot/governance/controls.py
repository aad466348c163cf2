"""Consent, stopping and revoking. None of it needs the configuration, so it works while that is invalid.

Who may do which is for the caller to check.
"""

from datetime import datetime
from typing import Any, NamedTuple

from bot.governance import incidents, killing, receipts
from policy.budgets import Budget
from policy.controls import EVERYTHING, STOPS, Control, Switch
from policy.proposals import Action, Actor, State
from storage import actions, controls, runs
from storage.incidents import Incident
from storage.transaction import Tx


class Stopped(NamedTuple):
    in_flight: list[Action]
    """Actions that had already been claimed, and may still finish."""
    cancelled: list[Action]


def enable(tx: Tx, actor: Actor, consented_to: str) -> None:
    controls.put(tx, Control(Switch.CONSENT, EVERYTHING, actor.name, tx.now))
    receipts.leave(tx, "enabled", "Signoff is enabled.", actor=actor, detail={"consented_to": consented_to})
    runs.release(tx)


def disable(tx: Tx, actor: Actor) -> Stopped:
    controls.remove(tx, Switch.CONSENT, EVERYTHING)
    receipts.leave(tx, "disabled", "Signoff is disabled.", actor=actor)
    return Stopped(_in_flight(tx, EVERYTHING), [])


def pause(tx: Tx, actor: Actor, scope: str, seconds: float | None = None) -> Stopped:
    until = tx.now + seconds if seconds else None
    controls.put(tx, Control(Switch.PAUSE, scope, actor.name, tx.now, until))
    end = f"{datetime.fromtimestamp(until, tx.zone):%Y-%m-%d %H:%M %Z}, or until " if until else ""
    _leave(
        tx, "paused", f"Paused {scope}. Its work waits until {end}someone says: resume {scope}", actor, scope
    )
    runs.release(tx)  # An earlier pause of this scope may have put work off for longer.
    return Stopped(_in_flight(tx, scope), [])


def kill(tx: Tx, actor: Actor, scope: str) -> Stopped:
    """Work that has begun is ended. Signals that no worker has looked at yet only wait.

    The stop is whole with this commit. The cancelling of a long queue is finished by `killing.go_on`.
    """
    controls.put(tx, Control(Switch.KILL, scope, actor.name, tx.now))
    why = f"{actor.name} killed {scope}."
    _leave(tx, "killed", why, actor, scope)
    advice = f"Nothing there runs until an admin says: resume {scope}"
    incidents.report(tx, Incident(f"kill:{scope}", why, advice, **_named_by(scope)))
    cancelled = killing.begin(tx, scope, why)
    return Stopped(_in_flight(tx, scope), cancelled)


def stops_on(tx: Tx, scope: str) -> list[Control]:
    """What `resume` would lift: the stops on exactly this scope."""
    return [stop for stop in controls.current(tx).stops if stop.scope == scope]


def resume(tx: Tx, actor: Actor, scope: str) -> None:
    killing.finish(tx, scope)
    for switch in STOPS:
        controls.remove(tx, switch, scope)
    text = f"{actor.name} resumed {scope}."
    for key in (f"kill:{scope}", incidents.BREAKER + scope):
        incidents.clear(tx, key, text, actor)
    _leave(tx, "resumed", text, actor, scope)
    runs.release(tx)


def revoke(tx: Tx, actor: Actor, capability: str) -> Stopped:
    scope = f"capability:{capability}"
    controls.put(tx, Control(Switch.REVOKED, scope, actor.name, tx.now))
    _leave(tx, "revoked", f"Revoked {capability}. An admin can say: reinstate {capability}", actor, scope)
    return Stopped(_in_flight(tx, scope), [])


def reinstate(tx: Tx, actor: Actor, capability: str) -> None:
    scope = f"capability:{capability}"
    controls.remove(tx, Switch.REVOKED, scope)
    _leave(tx, "reinstated", f"Reinstated {capability}.", actor, scope)
    runs.release(tx)


def cap(tx: Tx, actor: Actor, budget: Budget) -> None:
    """Hold a scope to a budget besides the configured ones."""
    controls.put(
        tx, Control(Switch(budget.period), budget.scope, actor.name, tx.now, value=str(budget.limit))
    )
    _leave(tx, "capped", f"Set {budget}.", actor, budget.scope)
    runs.release(tx)


def lift_caps(tx: Tx, actor: Actor, scope: str) -> None:
    for switch in (Switch.RUN_CAP, Switch.DAILY_CAP, Switch.MONTHLY_CAP):
        controls.remove(tx, switch, scope)
    _leave(tx, "capped", f"The configured budgets apply to {scope} again.", actor, scope)
    runs.release(tx)


def _in_flight(tx: Tx, scope: str) -> list[Action]:
    running = actions.in_states(tx, [State.RUNNING])
    return [a for a in running if (run := runs.get(tx, a.run_id)) and killing.is_covered(scope, run, a)]


def _named_by(scope: str) -> dict[str, Any]:
    kind, _, name = scope.partition(":")
    return {kind: name} if kind in ("workspace", "worker") else {}


def _leave(tx: Tx, kind: str, text: str, actor: Actor, scope: str) -> None:
    capability = scope.removeprefix("capability:") if scope.startswith("capability:") else None
    receipts.leave(tx, kind, text, actor=actor, capability=capability, **_named_by(scope))
