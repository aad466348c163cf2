"""Turning a held action into a proposal, and setting its timers."""

from collections.abc import Collection
from functools import partial

from bot.governance import attention, judging, lessons, reminders
from bot.governance.setup import Setup
from policy.approvals import awaited
from policy.attention import Route
from policy.proposals import Action, State
from policy.runs import Run
from storage import actions, notices
from storage.notices import Notice
from storage.transaction import Tx


def as_proposal(tx: Tx, setup: Setup, run: Run, action: Action) -> Action:
    """The action as it must now be stored. The people who can approve it are owed their notices."""
    config, space = setup.config, setup.config.workspaces[action.workspace]
    quorums = judging.quorums_for(setup, run, action, tx.now)
    route = _tell(tx, setup, run, action, awaited(quorums, ()))
    after = partial(config.after, action.workspace, tx.now)
    is_shown = route in (Route.NOW, Route.QUEUE)
    return with_next_timer(
        action._replace(
            state=State.PENDING,
            route=route,
            quorums=quorums,
            remind_at=after(space.remind_after) if space.remind_after and is_shown else None,
            escalate_at=after(space.escalate.after) if space.escalate and route is not Route.MUTED else None,
            expires_at=None if action.is_question else after(space.expire_after),
        )
    )


def call_in(tx: Tx, setup: Setup, action: Action, people: Collection[str]) -> None:
    """Write to those who have only now become able to approve, once the cap allows. The card is up."""
    letters = [
        name
        for surface, name in attention.addresses(setup.config, action.workspace, people)
        if surface == "email"
    ]
    if not letters:
        return
    if place := attention.interrupt(tx, setup.config, action.workspace, urgent=action.urgent):
        for name in letters:
            notices.add(
                tx, Notice("email", name, action.workspace, "proposal", action.id, interruption=place)
            )
    else:
        reminders.hold(tx, action, letters)


def with_next_timer(action: Action) -> Action:
    """A snooze puts off the reminder and the escalation, but not the expiry."""
    timers = [action.snoozed_until] if action.snoozed_until else [action.remind_at, action.escalate_at]
    return action._replace(wake_at=min(filter(None, [*timers, action.expires_at]), default=None))


def _tell(tx: Tx, setup: Setup, run: Run, action: Action, people: Collection[str]) -> Route:
    """Owe a new proposal's notices. A redraft is no interruption to the person who asked for it."""
    config, workspace = setup.config, action.workspace
    tell = partial(attention.tell, tx, config, workspace, "proposal", about=action.id)
    if asker := _who_responded(tx, run, action):
        tell(people=[name for name in people if name == asker])
        call_in(tx, setup, action, [name for name in people if name != asker])
        return Route.NOW
    deliver, muted = attention.deliver_of(config, run), lessons.is_muted(tx, run, action)
    route, place = attention.route(tx, config, workspace, deliver=deliver, urgent=action.urgent, muted=muted)
    if route is Route.NOW:
        tell(people=people, interruption=place)
    elif route is Route.QUEUE:
        attention.join_queue(tx, workspace)
    return route


def _who_responded(tx: Tx, run: Run, action: Action) -> str | None:
    """Whose Respond this proposal answers, if it is the run's first since one."""
    if not run.responds or action.route:
        return None
    proposals = [
        earlier for earlier in actions.of_run(tx, run.id) if earlier.route and not earlier.replaced_by
    ]
    return proposals[-1].decided_by if proposals and proposals[-1].state is State.RESPONDED else None
