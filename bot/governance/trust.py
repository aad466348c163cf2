"""Giving and taking trust, and what decisions teach: streaks toward a grant, and candidates for memory."""

from datetime import datetime
from typing import NamedTuple

from bot.governance import judge, receipts
from bot.setup import Setup
from policy.actions import Action, Actor
from policy.calls import GRANTABLE
from policy.clock import DAY
from policy.controls import Control, Switch
from policy.ladder import RUNGS, Rung
from policy.receipts import ReceiptKind
from policy.scopes import worker_scope
from policy.text import counted, excerpt
from policy.trust import ACCEPTS_TO_SUGGEST, DAYS, GRANT_SECONDS, Grant, TrackRecord, grant_for
from policy.workers import WorkerPolicy
from storage import controls, grants, memories
from storage import receipts as stored_receipts
from storage.transaction import Tx

QUOTED = 600

_PROMOTE = "trust promote"


class Suggestion(NamedTuple):
    workspace: str
    worker: str
    text: str
    """The record that justifies it."""
    command: str
    """What an admin says to follow it."""


def track_record(tx: Tx, worker: str, since: float = 0) -> TrackRecord:
    first_day = datetime.fromtimestamp(max(since, tx.now - (DAYS - 1) * DAY), tx.zone).date()
    return TrackRecord.from_tally(stored_receipts.tally(tx, worker, first_day.isoformat()))


def current_grants(tx: Tx, setup: Setup) -> list[Grant]:
    """Grants and streaks toward one, for workers that are still as they were."""
    return [grant for grant in grants.all_kept(tx) if _is_current(setup, grant)]


def describe(grant: Grant) -> str:
    place = f" to {excerpt(grant.destination, 80)}" if grant.destination else ""
    return grant.tool + place + (f" in {grant.account}" if grant.account else "")


def suggestions(tx: Tx, setup: Setup) -> list[Suggestion]:
    found = [
        Suggestion(
            grant.workspace,
            grant.worker,
            f"{grant.worker} had {describe(grant)} accepted {grant.accepts} times in a row, unedited.",
            f"trust grant {grant.id}",
        )
        for grant in current_grants(tx, setup)
        if grant.is_suggested(tx.now)
    ]
    return [*found, *filter(None, (promotion(tx, policy) for policy in setup.policies.values()))]


def promotion(tx: Tx, policy: WorkerPolicy) -> Suggestion | None:
    """The suggestion to move a worker up a rung, if its record merits that.

    Each rung is earned anew, from the day after the last change of rung.
    """
    worker, rung = policy.worker, judge.rung_of(tx, policy)
    changed = controls.current(tx).get(Switch.RUNG, worker_scope(worker))
    earned = track_record(tx, worker, since=changed.at + DAY if changed else 0)
    if rung is RUNGS[-1] or not earned.merits_promotion:
        return None
    text = f"{worker} is ready for the {RUNGS[rung.height + 1]} rung: {earned}."
    return Suggestion(policy.workspace, worker, text, f"{_PROMOTE} {worker}")


def is_promotion(command: str) -> bool:
    """Whether a suggestion's command promotes a worker. A stored digest keeps no other sign of its kind."""
    return command.startswith(_PROMOTE)


def give(tx: Tx, actor: Actor, grant: Grant) -> None:
    """Put a grant in force. The streak is spent, so that a grant that runs out must be earned again."""
    grants.put(tx, grant._replace(accepts=0, given_by=actor.name, expires_at=tx.now + GRANT_SECONDS))
    text = f"Granted {describe(grant)} ({grant.id}), after {counted(grant.accepts, 'unedited accept')}."
    _leave(tx, ReceiptKind.GRANTED, text, actor, grant)


def end(tx: Tx, actor: Actor | None, grant: Grant, why: str) -> None:
    grants.remove(tx, grant.id)
    if grant.expires_at is not None:
        _leave(
            tx,
            ReceiptKind.GRANT_ENDED,
            f"The grant of {describe(grant)} ({grant.id}) ended. {why}",
            actor,
            grant,
        )


def end_outdated(tx: Tx, setup: Setup) -> None:
    """End the grants that have run out, or whose worker has changed.

    The gate honours none of these already. Removing them leaves a receipt, and stops a revival.
    """
    for grant in grants.all_kept(tx):
        if not _is_current(setup, grant):
            end(tx, None, grant, "The worker's definition changed.")
        elif grant.expires_at is not None and not grant.is_active(tx.now):
            end(tx, None, grant, "Its time ran out.")


def set_rung(tx: Tx, actor: Actor, policy: WorkerPolicy, rung: Rung) -> str:
    """Put a worker on a rung. Returns the change and the record behind it, in a sentence."""
    worker, before = policy.worker, judge.rung_of(tx, policy)
    scope = worker_scope(worker)
    controls.put(
        tx, Control(Switch.RUNG, scope, actor.name, tx.now, value=rung, definition=policy.definition)
    )
    kind = ReceiptKind.PROMOTED if rung.height > before.height else ReceiptKind.DEMOTED
    text = (
        f"{kind.title()} {worker} from {before} to {rung}. Its last {DAYS} days: {track_record(tx, worker)}."
    )
    receipts.leave(tx, kind, text, actor=actor, workspace=policy.workspace, worker=worker)
    return text


def accepted(tx: Tx, setup: Setup, action: Action) -> None:
    if action.call.risk not in GRANTABLE or action.edited_by:
        return
    fresh = grant_for(setup.policies[action.worker], action.call)
    grant = grants.get(tx, fresh.id) or fresh
    grants.put(tx, grant._replace(accepts=grant.accepts + 1))
    if grant.accepts + 1 == ACCEPTS_TO_SUGGEST and not grant.is_active(tx.now):
        text = f"{ACCEPTS_TO_SUGGEST} unedited accepts in a row. To stop being asked: trust grant {grant.id}"
        receipts.leave(tx, ReceiptKind.SUGGESTED, text, action)


def edited(tx: Tx, setup: Setup, before: Action, after: Action) -> None:
    _break_streak(tx, setup, before)
    old, new = before.call.args, after.call.args
    changes = "; ".join(
        f"{name} from {_quoted(old.get(name))} to {_quoted(new.get(name))}"
        for name in old | new
        if old.get(name) != new.get(name)
    )
    text = f"In {before.call.tool}, {after.edited_by} changed {changes}."
    memories.suggest(tx, before.workspace, before.worker, text, "edit")


def responded(tx: Tx, setup: Setup, action: Action, actor: Actor, words: str) -> None:
    _break_streak(tx, setup, action)
    text = f"About {action.call.tool}, {actor.name} said: {words}"
    memories.suggest(tx, action.workspace, action.worker, text, "response")


def ignored(tx: Tx, setup: Setup, action: Action) -> None:
    """End the streak toward a grant that an ignored proposal was part of."""
    _break_streak(tx, setup, action)


def undone(tx: Tx, setup: Setup, action: Action, actor: Actor) -> None:
    """End the grant that covered an action that was undone, and any streak toward one."""
    grant = grants.get(tx, grant_for(setup.policies[action.worker], action.call).id)
    if grant:
        grants.remove(tx, grant.id)
    if grant and grant.is_active(tx.now):
        text = f"An undo ended the grant {grant.id}."
        receipts.leave(tx, ReceiptKind.GRANT_ENDED, text, action, actor=actor)


def _is_current(setup: Setup, grant: Grant) -> bool:
    return grant.worker in setup.policies and setup.policies[grant.worker].definition == grant.definition


def _leave(tx: Tx, kind: ReceiptKind, text: str, actor: Actor | None, grant: Grant) -> None:
    receipts.leave(
        tx,
        kind,
        text,
        actor=actor,
        workspace=grant.workspace,
        worker=grant.worker,
        tool=grant.tool,
        capability=grant.capability,
    )


def _quoted(value: object) -> str:
    return "nothing" if value is None else f"“{excerpt(str(value), QUOTED)}”"


def _break_streak(tx: Tx, setup: Setup, action: Action) -> None:
    if action.call.risk not in GRANTABLE:
        return
    if grant := grants.get(tx, grant_for(setup.policies[action.worker], action.call).id):
        grants.put(tx, grant._replace(accepts=0))
