"""Erasing stored activity, when an admin clears it or its retention has run out.

Both leave cursors, duplicate keys, spend and pauses alone, and both leave a checkpoint before anything goes.
"""

from collections.abc import Collection
from enum import StrEnum
from functools import partial

from bot.governance import failed_runs, incidents, receipts, transitions
from policy.actions import IN_FLIGHT, Action, Actor, State
from policy.clock import Duration
from policy.receipts import ReceiptKind
from policy.text import counted, listed
from storage import actions, notices, rows, runs, scores, signatures
from storage import erase as stored_erase
from storage import incidents as stored_incidents
from storage import receipts as stored_receipts
from storage.erase import EraseStep, last_before, steps
from storage.mails import mails
from storage.marks import ERASED_UPTO
from storage.memories import memories
from storage.notice_payloads import IncidentPayload
from storage.signals import signals
from storage.transaction import Tx

WITHDRAWALS_AT_ONCE = 500

_WITHDRAWN = "{} cleared the proposals."


class Erasable(StrEnum):
    RECEIPTS = "receipts"
    PROPOSALS = "proposals"
    CACHE = "cache"
    MEMORY = "memory"
    TASKS = "tasks"
    BROWSER = "browser"


class Busy(Exception):
    """Clearing now would lose track of an action that is approved, running or unknown."""


def begin_clearing(tx: Tx, actor: Actor, what: Collection[Erasable]) -> list[EraseStep]:
    """Leave the checkpoint, and return the steps that do the deleting. Raises Busy."""
    _refuse_if_busy(tx)
    work: list[EraseStep] = []
    if Erasable.PROPOSALS in what:
        _close_what_waits(tx, actor)
        work += steps(tx, runs.runs, stored_erase.delete_runs) + steps(
            tx, notices.notices, stored_erase.delete_notices
        )
        work.append(partial(stored_erase.blank_mutes, tx.now))
    if Erasable.CACHE in what:
        work += steps(tx, runs.runs, stored_erase.blank_runs) + steps(tx, signals, stored_erase.blank_signals)
        work += [*_mail_seen_before(tx, tx.now), _empty_tables]
        work.append(partial(failed_runs.review_all, ending="The failed runs were cleared."))
    if Erasable.MEMORY in what:
        work += [*steps(tx, memories, stored_erase.delete_memories), signatures.forget_all]
    if Erasable.TASKS in what:
        work.append(stored_erase.delete_tasks)
    upto = None
    if Erasable.RECEIPTS in what:
        # The receipts of this same commit, such as those of the withdrawals, go too.
        committed = stored_receipts.head(tx)[0]
        upto = committed + len(tx.receipts)
        stored_erase.delete_tallies(tx)
        scores.start_afresh(tx, upto)
        work += steps(tx, stored_receipts.receipts, stored_erase.delete_receipts)
        work.append(partial(stored_erase.delete_receipts, first=committed + 1, last=upto))
    receipts.leave(tx, ReceiptKind.CLEARED, f"{actor.name} cleared {listed(what)}.", actor=actor, upto=upto)
    return work


def shorten_queue(tx: Tx, actor: Actor) -> int:
    """Withdraw some proposals if more wait than one write should. Returns how many. Raises Busy."""
    _refuse_if_busy(tx)
    some = actions.some_pending(tx, WITHDRAWALS_AT_ONCE)
    return len(_withdraw(tx, actor, some)) if len(some) == WITHDRAWALS_AT_ONCE else 0


def _refuse_if_busy(tx: Tx) -> None:
    if busy := actions.in_states(tx, IN_FLIGHT):
        some = ", ".join(f"{action.id} ({action.state})" for action in busy[:5])
        raise Busy(f"{counted(len(busy), 'unfinished action')}: {some}")


def _withdraw(tx: Tx, actor: Actor, proposals: list[Action]) -> list[Action]:
    theirs = filter(None, (runs.get(tx, action.run_id) for action in proposals))
    why = _WITHDRAWN.format(actor.name)
    return [each for run in theirs for each in transitions.end_run(tx, run, State.WITHDRAWN, why, actor)]


def _close_what_waits(tx: Tx, actor: Actor) -> None:
    _withdraw(tx, actor, actions.in_states(tx, [State.PENDING]))
    for incident in stored_incidents.all_open(tx):
        # It quotes a run that is about to go, and offers to retry it.
        if incident.key.startswith(incidents.FAILING):
            for notice in notices.about(tx, notices.incident_subject(incident.key)):
                payload = IncidentPayload(
                    text=f"A run of {incident.worker} failed.", advice="", proposal=None
                )
                notices.change(tx, notice, payload=payload)
            incidents.clear(tx, incident.key, _WITHDRAWN.format(actor.name), actor)


def _empty_tables(tx: Tx) -> None:
    """Unfinished work may be about any row."""
    if not runs.unfinished_between(tx, 0, runs.last_id(tx), 1):
        rows.empty_copies(tx)


def outlived(tx: Tx, retention: Duration, present: float | None = None) -> list[EraseStep]:
    """The steps that erase whatever content is older than the retention period. This only reads."""
    cutoff = (present or tx.now) - retention.seconds
    work = [
        step
        for table, time, erase in (
            (runs.runs, runs.runs.c.created_at, stored_erase.delete_settled_runs),
            (signals, signals.c.at, stored_erase.blank_signals),
            (notices.notices, notices.notices.c.created_at, stored_erase.delete_notices),
            (memories, memories.c.created_at, stored_erase.delete_unaccepted_memories),
        )
        for step in steps(tx, table, erase, last_before(tx, time, cutoff))
    ]
    work += [*_mail_seen_before(tx, cutoff), partial(stored_erase.blank_mutes, cutoff)]
    upto, done = (
        last_before(tx, stored_receipts.receipts.c.at, cutoff),
        ERASED_UPTO.get(tx) or 0,
    )
    if upto > done:
        text = f"Content older than {retention} was erased, up to receipt {upto}."
        work += [
            partial(receipts.leave, kind=ReceiptKind.ERASED, text=text, upto=upto),
            *steps(tx, stored_receipts.receipts, stored_erase.blank_receipts, upto, after=done),
            partial(ERASED_UPTO.put, value=upto),
        ]
    return work


def _mail_seen_before(tx: Tx, cutoff: float) -> list[EraseStep]:
    index = steps(tx, mails, partial(stored_erase.delete_mail_index, cutoff))
    return [*index, partial(stored_erase.delete_seen_mails, cutoff)]
