"""Whether a person may decide on an action, and the answer that they get."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from bot.governance import judging, receipts, transitions
from bot.governance.setup import Setup
from policy.approvals import describe, eligible
from policy.proposals import Action, Actor, State, standing
from policy.runs import Run
from policy.text import excerpt
from storage import actions, runs
from storage.transaction import Tx

EXPIRED = "Nobody decided in time."


class Answer(NamedTuple):
    ok: bool
    text: str
    """For the person who asked. It may quote untrusted text."""
    action: Action | None = None
    """As it now stands; after an edit, the revision. None for someone who may not decide on it."""
    errors: Mapping[str, str] = MappingProxyType({})
    """For a refused edit, what is wrong with each argument."""
    to_read: bool = False
    """The person must be shown the proposal as it now stands before they can go on."""


class Case(NamedTuple):
    run: Run
    action: Action


def take_up(
    tx: Tx, setup: Setup, actor: Actor, action_id: str, state: State = State.PENDING
) -> Case | Answer:
    """The action, if it is in this state and the person's to decide. Otherwise, why not."""
    action = actions.get(tx, action_id)
    run = runs.get(tx, action.run_id) if action else None
    if action is None or run is None:
        return Answer(False, f"There is no proposal {excerpt(action_id, 40)}. It may have been cleared.")
    if why := judging.why_orphaned(setup, run):
        return _without_worker(tx, setup, actor, Case(run, action), why, state)

    quorums = judging.quorums_for(setup, run, action, tx.now)
    if actor.name not in eligible(quorums):
        who = f"Only {describe(quorums)} can" if eligible(quorums) else "Nobody is configured to"
        text = f"{who} decide this. Nothing was changed."
        receipts.leave(tx, "refused", text, actor=actor, **receipts.of_action(action))
        return Answer(False, text)
    if action.state is State.PENDING and action.expires_at and action.expires_at <= tx.now:
        [action] = transitions.end_run(tx, run, State.EXPIRED, EXPIRED)
    if action.state is not state:
        return _too_late(action, state)
    return Case(run, action._replace(quorums=quorums))


def _too_late(action: Action, wanted: State) -> Answer:
    if wanted is not State.PENDING:
        return Answer(False, f"That does not apply: it was {standing(action)}.", action)
    decided = f"Already decided by {action.decided_by}" if action.decided_by else "No longer open"
    why = f" {action.outcome}" if action.outcome and not action.decided_by else ""
    return Answer(False, f"{decided}: it was {standing(action)}.{why}", action)


def _without_worker(tx: Tx, setup: Setup, actor: Actor, case: Case, why: str, state: State) -> Case | Answer:
    """Nothing more can run, but an admin can still say how an unknown outcome turned out."""
    if case.action.state is state is State.UNKNOWN and actor.name in setup.config.admins:
        return case
    transitions.end_run(tx, case.run, State.VOID, why)
    return Answer(False, why)
