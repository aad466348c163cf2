"""Deleting stored content, a range of rows at a time."""

from collections.abc import Callable
from functools import partial
from typing import Any

from sqlalchemy import ColumnElement, Table, Text, case, cast, delete, func, null, or_, select, update

from policy.actions import IN_FLIGHT
from policy.attention import MUTE_SECONDS
from policy.runs import OPEN_RUNS, RunState
from storage import receipt_search
from storage.actions import actions
from storage.mails import mails, seen_mails
from storage.memories import memories
from storage.mutes import mutes
from storage.notices import ended_subject, incident_subject, notices, queue_subject
from storage.personal_reminders import personal_reminders
from storage.pictures import pictures
from storage.receipts import ERASED, receipts, tallies
from storage.runs import members, runs
from storage.signals import signals
from storage.tasks import tasks
from storage.transaction import Tx

EraseStep = Callable[[Tx], None]
"""One short transaction of a long job."""

ROWS_A_STEP = 1000

_OPEN = [state.value for state in OPEN_RUNS]
_BLANK_CONTENT = {
    **dict.fromkeys(("sender", "excerpt", "subject"), ""),
    **dict.fromkeys(("event", "thread", "answer_to"), null()),
    "title": ERASED,
    "origin": {},
    "caveats": [],
}
_HAS_CONTENT = or_(*(signals.c[name] != blank for name, blank in _BLANK_CONTENT.items()))
"""No one column is proof: a sender can choose a title that reads as erased."""
_BLANK_SIGNAL = _BLANK_CONTENT | {
    # The keys of these name an item, and guard nothing: it is a mark that keeps the item from firing again.
    "key": case(
        (signals.c.source.in_(["row", "change", "condition"]), "erased:" + cast(signals.c.id, Text)),
        else_=signals.c.key,
    ),
}
_TO_REDRAW = (
    (notices.c.surface == "slack")
    & notices.c.due_at.is_not(None)
    & (notices.c.ref.is_not(None) | notices.c.node.is_not(None))
)
"""A card that is posted and out of date. Without its notice it would keep its buttons for good."""


def steps(
    tx: Tx, table: Table, erase: Callable[[Tx, int, int], None], upto: int | None = None, after: int = 0
) -> list[EraseStep]:
    """Steps that call `erase` with ranges of ids, which between them cover the table as it is now."""
    lowest, highest = (_value(tx, select(bound(table.c.id))) or 0 for bound in (func.min, func.max))
    last = highest if upto is None else min(upto, highest)
    starts = range(max(lowest, after + 1), last + 1, ROWS_A_STEP)
    return [partial(_call, erase, first, min(first + ROWS_A_STEP - 1, last)) for first in starts]


def last_before(tx: Tx, time: ColumnElement[Any], cutoff: float) -> int:
    """The highest id in a column's table that is older than `cutoff`, or 0.

    No id past a recent row counts: it was written while the clock was behind.
    """
    number = time.table.c.id
    recent = _value(tx, select(number).where(time.between(cutoff, tx.now)).order_by(number).limit(1))
    older = select(number).where(time < cutoff, *([number < recent] if recent else []))
    return _value(tx, older.order_by(number.desc()).limit(1)) or 0


def delete_receipts(tx: Tx, first: int, last: int) -> None:
    receipt_search.forget(tx, first, last, keep_ids=False)
    tx.connection.execute(delete(receipts).where(receipts.c.id.between(first, last)))


def blank_receipts(tx: Tx, first: int, last: int) -> None:
    receipt_search.forget(tx, first, last, keep_ids=True)
    tx.connection.execute(update(receipts).where(receipts.c.id.between(first, last)).values(detail=None))


def delete_settled_runs(tx: Tx, first: int, last: int) -> None:
    """Delete the finished runs, except failures that nobody has retried or dismissed."""
    delete_runs(tx, first, last, runs.c.failed_at.is_(None))


def delete_runs(tx: Tx, first: int, last: int, *only: ColumnElement[bool]) -> None:
    """Delete the finished runs in a range, with their actions and the notices about those."""
    over = [row[0] for row in tx.stream(select(runs.c.id).where(*_finished(first, last), *only))]
    theirs = actions.c.run_id.in_(over)
    for statement in (
        delete(notices).where(notices.c.about.in_(select(actions.c.id).where(theirs)), ~_TO_REDRAW),
        delete(actions).where(theirs),
        delete(members).where(members.c.run_id.in_(over)),
        delete(runs).where(runs.c.id.in_(over)),
    ):
        tx.connection.execute(statement)


def blank_runs(tx: Tx, first: int, last: int) -> None:
    """Erase what the finished runs in a range read.

    Without it, a failed or cancelled one can no longer be retried, nor an action undone.
    """
    over = [row[0] for row in tx.stream(select(runs.c.id).where(*_finished(first, last)))]
    theirs = runs.c.id.in_(over)
    for statement in (
        update(actions).where(actions.c.run_id.in_(over)).values(result=null(), undo=null()),
        update(runs).where(theirs).values(progress=null(), cancelled_at=None),
        update(runs)
        .where(theirs, runs.c.state == RunState.FAILED)
        .values(state=RunState.ENDED, failed_at=None),
    ):
        tx.connection.execute(statement)


def blank_signals(tx: Tx, first: int, last: int) -> None:
    """Erase the content of the signals in a range.

    Keys stay, or old mail would run again. So does any signal that a run may still need.
    """
    live = runs.c.state.in_([*_OPEN, RunState.FAILED.value])
    started = select(runs.c.signal_id).where(runs.c.signal_id.between(first, last), live)
    joined = select(members.c.signal_id).where(members.c.run_id.in_(select(runs.c.id).where(live)))
    unneeded = signals.c.id.between(first, last), signals.c.id.not_in(started), signals.c.id.not_in(joined)
    tx.connection.execute(
        delete(pictures).where(pictures.c.signal_id.in_(select(signals.c.id).where(*unneeded)))
    )
    tx.connection.execute(update(signals).where(*unneeded, _HAS_CONTENT).values(_BLANK_SIGNAL))


def delete_notices(tx: Tx, first: int, last: int) -> None:
    """Delete the delivered notices in a range, except those of a proposal, a queue or an incident that may
    yet change.
    """
    has_action = select(actions.c.id).where(actions.c.id == notices.c.about).exists()
    subject = func.coalesce(notices.c.about, "")
    is_open = subject.startswith(queue_subject("")) | subject.startswith(incident_subject(""))
    # The letter that says an incident has passed waits to be sure of that, and is not worth keeping for it.
    is_spare = subject.startswith(ended_subject("")) & (notices.c.surface == "email")
    delivered = notices.c.id.between(first, last), notices.c.due_at.is_(None) | is_spare
    tx.connection.execute(delete(notices).where(*delivered, ~has_action, ~is_open))


def blank_mutes(cutoff: float, tx: Tx) -> None:
    """Erase the subjects of old mutes.

    A mute is found by its id, so it works without its subject, which the next Ignore writes again.
    """
    older = mutes.c.until.is_(None) | (mutes.c.until <= cutoff + MUTE_SECONDS)
    tx.connection.execute(update(mutes).where(older).values(subject=ERASED))


def delete_memories(tx: Tx, first: int, last: int) -> None:
    tx.connection.execute(delete(memories).where(memories.c.id.between(first, last)))


def delete_unaccepted_memories(tx: Tx, first: int, last: int) -> None:
    unaccepted = memories.c.state != "accepted"
    tx.connection.execute(delete(memories).where(memories.c.id.between(first, last), unaccepted))


def delete_mail_index(cutoff: float, tx: Tx, first: int, last: int) -> None:
    """Forget which threads the mails in a range belong to, if they are older than `cutoff`.

    Old mail can be seen late, so here an id says nothing of age.
    """
    tx.connection.execute(delete(mails).where(mails.c.id.between(first, last), mails.c.at <= cutoff))


def delete_seen_mails(cutoff: float, tx: Tx) -> None:
    tx.connection.execute(delete(seen_mails).where(seen_mails.c.at <= cutoff))


def delete_tasks(tx: Tx) -> None:
    tx.connection.execute(delete(tasks))
    tx.connection.execute(delete(personal_reminders))


def delete_tallies(tx: Tx) -> None:
    tx.connection.execute(delete(tallies))


def _finished(first: int, last: int) -> tuple[ColumnElement[bool], ...]:
    """A killed run's action may still be in flight, and a parent may yet read its delegate's answer."""
    parent = runs.alias()
    in_flight = select(actions.c.run_id).where(actions.c.state.in_([state.value for state in IN_FLIGHT]))
    awaited = select(parent.c.id).where(parent.c.id == runs.c.parent_id, parent.c.state.in_(_OPEN))
    return (
        runs.c.id.between(first, last),
        runs.c.state.not_in(_OPEN),
        runs.c.id.not_in(in_flight),
        ~awaited.exists(),
    )


def _value(tx: Tx, query: Any) -> Any:
    return tx.connection.execute(query).scalar()


def _call(erase: Callable[[Tx, int, int], None], first: int, last: int, tx: Tx) -> None:
    erase(tx, first, last)
