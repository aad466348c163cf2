"""Going away and coming back, and keeping each pending proposal with the people who now decide it."""

from typing import TypedDict

from bot.governance import attention, judge, queue_letters, receipts, reminders
from bot.setup import Setup
from policy.actions import Action, Actor
from policy.approvals import asked
from policy.attention import Route
from policy.clock import Duration, moment
from policy.hashing import fingerprint
from policy.receipts import ReceiptKind
from storage import absences, actions, notices, queue, runs
from storage.absences import Absence
from storage.marks import SingleMark
from storage.transaction import Tx

AT_ONCE = 100
"""How many proposals one transaction reassigns."""


class NoCover(Exception):
    """Nobody could take a person's decisions."""


class _Reassigning(TypedDict):
    basis: str
    """A fingerprint of all that says who decides."""
    after: tuple[float, str] | None
    """The place of the last proposal that was looked at. None once all have been."""


_REASSIGNING = SingleMark[_Reassigning]("people", "reassigning")


def away(tx: Tx, setup: Setup, actor: Actor, duration: Duration | None = None) -> str:
    """Hand a person's decisions to their cover, and say so. Raises NoCover."""
    person = setup.config.people.get(actor.name)
    if not (person and (cover := person.cover)):
        raise NoCover(
            f"Nobody covers for {actor.name}. An admin can name someone as their `cover`, under `people`."
        )
    if cover in absences.current(tx):
        raise NoCover(f"{cover} covers for {actor.name}, and is away too. Nothing was changed.")
    until = tx.now + duration.seconds if duration else None
    absences.put(tx, actor.name, Absence(until))
    queue_letters.start_afresh(tx, cover)
    ending = moment(until, tx.zone) if until else f"{actor.name} is back"
    text = f"{cover} decides in place of {actor.name} until {ending}."
    if stranded := [name for name in absences.current(tx) if _cover_of(setup, name) == actor.name]:
        text += f" Meanwhile nobody covers for {', '.join(stranded)}."
    receipts.leave(tx, ReceiptKind.AWAY, text, actor=actor)
    reassign(tx, setup)
    return text


def back(tx: Tx, setup: Setup, actor: Actor) -> str:
    """Take a person's decisions back from their cover, and say so."""
    if actor.name not in absences.current(tx):
        return f"{actor.name} was not away."
    absences.put(tx, actor.name, None)
    queue_letters.start_afresh(tx, actor.name)
    text = f"{actor.name} is back, and decides again."
    receipts.leave(tx, ReceiptKind.BACK, text, actor=actor)
    reassign(tx, setup)
    return text


def reassign(tx: Tx, setup: Setup) -> None:
    """Bring some pending proposals up to date, after an absence or the configuration changed who decides.

    Queues and cards go by the stored quorums. A decision never does, so it does not wait for this.
    """
    basis, job = _basis(tx, setup), _REASSIGNING.get(tx)
    after = job["after"] if job and job["basis"] == basis else queue.START
    if after is None:
        return
    batch = queue.pending(tx).oldest(tx, AT_ONCE, after)
    for action in batch:
        _reassign(tx, setup, action)
    more = len(batch) == AT_ONCE
    _REASSIGNING.put(tx, {"basis": basis, "after": queue.place(batch[-1]) if more else None})
    if more:
        tx.wake("timers")


def _cover_of(setup: Setup, name: str) -> str | None:
    person = setup.config.people.get(name)
    return person.cover if person else None


def _basis(tx: Tx, setup: Setup) -> str:
    config = setup.config
    spaces = {
        name: [space.approvers, space.deciders, [rule.model_dump(mode="json") for rule in space.approvals]]
        for name, space in config.workspaces.items()
    }
    return fingerprint([spaces, config.admins, judge.covers(tx, config)])


def _reassign(tx: Tx, setup: Setup, action: Action) -> None:
    run = runs.get(tx, action.run_id)
    if run is None or judge.why_orphaned(setup, run):
        return
    quorums = judge.quorums_of(tx, setup, run, action)
    if quorums == list(action.quorums):
        return
    actions.change(tx, action, quorums=quorums)
    notices.redraw(tx, action.id)
    newcomers = set(asked(quorums, action.votes)) - set(asked(action.quorums, action.votes))
    if action.route == Route.QUEUE:
        attention.join_queue(tx, action.workspace)
    elif action.route == Route.NOW and newcomers:
        reminders.hold(tx, action, newcomers)
