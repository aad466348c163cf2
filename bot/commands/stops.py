"""Commands that stop work and let it go on. Stopping needs no valid configuration."""

from collections.abc import Callable
from typing import Annotated, Concatenate

import typer

from bot.commands import scopes
from bot.commands.caller import Caller, P, T, sees, write_step
from bot.commands.parsing import duration
from bot.commands.reply import Refused, Reply, table, when
from bot.config.errors import ConfigError
from bot.governance import controls
from bot.governance.controls import Stopped
from policy.controls import STOPS, Control, Switch
from policy.scopes import EVERYTHING, capability_scope, is_in_one_workspace
from policy.text import counted, excerpt, listed
from storage import controls as switches
from storage.traces import make_way
from storage.transaction import Tx

ScopeArgument = Annotated[str, typer.Argument(metavar="SCOPE", help=f"{scopes.FORMS}.")]
CapabilityArgument = Annotated[str, typer.Argument(metavar="CAPABILITY", help="Such as inbox or messages.")]


def pause(
    caller: Caller,
    scope: ScopeArgument = EVERYTHING,
    length: Annotated[str | None, typer.Option("--for", metavar="TIME", help="Such as 2h.")] = None,
) -> Reply:
    """Hold work without losing any."""
    scope, caveat = _stoppable(caller, scope)
    seconds = duration(length).seconds if length is not None else None

    def hold(tx: Tx) -> tuple[Stopped, str]:
        earlier = switches.current(tx).get(Switch.PAUSE, scope)
        if earlier and not _may_lift(caller, earlier):
            raise Refused(f"{earlier.describe_stop()} already, and only they or an admin can change that.")
        until = f"{when(tx.now + seconds, tx.zone)}." if seconds else f"you say: {_resume(scope)}"
        return controls.pause(tx, caller.actor, scope, seconds), until

    stopped, until = _stop(caller, hold)
    return _confirm(
        caller, f"Paused {scope}.{caveat} Signals are still stored, and wait until {until}", stopped
    )


def kill(caller: Caller, scope: ScopeArgument = EVERYTHING) -> Reply:
    """Stop work, and cancel what has begun.

    Model calls, open proposals and approved actions that have not started are cancelled.
    """
    scope, caveat = _stoppable(caller, scope)
    stopped = _stop(caller, controls.kill, caller.actor, scope)
    count = len(stopped.cancelled)
    while (more := write_step(caller, controls.cancel_more, scope)) is not None:
        count += len(more)
        make_way(caller.database)
    cancelled = f"Cancelled {counted(count, 'action')}."
    text = f"Killed {scope}.{caveat} {cancelled} Nothing there runs until an admin says: {_resume(scope)}"
    return _confirm(
        caller, f"{text}\nTo list what was cancelled, or start any of it again: cancelled", stopped
    )


def resume(caller: Caller, scope: ScopeArgument = EVERYTHING) -> Reply:
    """Lift the pause, kill or breaker on one scope."""
    from bot.reports import status  # It needs the configuration, which the stops here do without.

    scope = scopes.read_scope(scope)
    if caller.approves_in is not None:  # An admin may lift the stop on a worker that is gone.
        scopes.check_exists(caller, scope)
        scopes.check_own(caller, scope)

    def lift(tx: Tx) -> Reply:
        stops = controls.stops_on(tx, scope)
        if firm := next((stop for stop in stops if not _may_lift(caller, stop)), None):
            raise Refused(f"{firm.describe_stop()}, which only an admin can resume.")
        if stops:
            controls.resume(tx, caller.actor, scope)
        remaining = status.stops(tx, caller.setup, caller.workspaces)
        left = [f"{stop.scope} ({STOPS[stop.switch]})" for stop in remaining]
        if not left:
            return Reply(f"Resumed {scope}." if stops else "Nothing is stopped.")
        text = f"Resumed {scope}." if stops else "Nothing was resumed."
        how = f"Name the one to lift, as in: {_resume(remaining[0].scope)}"
        return Reply(f"{text} Still stopped: {listed(left)}. {how}", ok=bool(stops))

    return caller.write(lift)


def revoke(caller: Caller, capability: CapabilityArgument) -> Reply:
    """Block a capability's tools and triggers."""
    scopes.check_exists(caller, capability_scope(capability))
    stopped = _stop(caller, controls.revoke, caller.actor, capability)
    text = f"Revoked {capability}. Its actions are blocked until an admin says: reinstate {capability}"
    return _confirm(caller, text, stopped)


def reinstate(caller: Caller, capability: CapabilityArgument) -> Reply:
    """Give a revoked capability back."""
    scopes.check_exists(caller, capability_scope(capability))
    caller.write(controls.reinstate, caller.actor, capability)
    if capability in caller.setup.admin.blocked_capabilities:
        return Reply(f"Reinstated {capability}, but the admin policy still blocks it.")
    source = {"inbox": "Mail", "messages": "Slack"}.get(capability)
    catching_up = f" {source} is now read from where it stopped." if source else ""
    return Reply(f"Reinstated {capability}.{catching_up}")


def disable(caller: Caller) -> Reply:
    """Withdraw consent: nothing is watched or run."""
    stopped = _stop(caller, controls.disable, caller.actor)
    return _confirm(caller, "Signoff is disabled. It watches nothing until an admin says: enable", stopped)


def _stop(
    caller: Caller, transaction: Callable[Concatenate[Tx, P], T], /, *args: P.args, **kwargs: P.kwargs
) -> T:
    """Commit a stop, even while `clear` rewrites the database."""
    make_way(caller.database)
    return caller.write(transaction, *args, **kwargs)


def _stoppable(caller: Caller, text: str) -> tuple[str, str]:
    """The scope, and a warning if it could not be checked."""
    scope = scopes.read_scope(text)
    try:
        scopes.check_exists(caller, scope)
    except ConfigError:
        return scope, " The configuration is invalid, so check that name yourself."
    scopes.check_own(caller, scope)
    return scope, ""


def _may_lift(caller: Caller, stop: Control) -> bool:
    """Any approver can stop everything, but not restart what holds workspaces other than their own."""
    if caller.is_admin:
        return True
    own = caller.approves_in is None or is_in_one_workspace(stop.scope)
    return stop.switch is Switch.PAUSE and (own or stop.person == caller.actor.name)


def _resume(scope: str) -> str:
    return "resume" if scope == EVERYTHING else f"resume {scope}"


def _confirm(caller: Caller, text: str, stopped: Stopped) -> Reply:
    rows = (
        (action.id, action.worker, excerpt(action.preview.title, 80))
        if sees(caller, action.workspace)
        else (action.id, "", "In another workspace")
        for action in stopped.in_flight
    )
    title = "Already under way, and may still finish"
    return Reply(text, sections=table(title, ("ID", "Worker", "Action"), rows, len(stopped.in_flight)))
