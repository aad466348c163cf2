"""Looking up a conversation: the signals that share a thread, with their runs and actions."""

from sqlalchemy import Integer, bindparam, select, update

from policy.actions import Action, State
from policy.calls import Call
from policy.runs import OPEN_RUNS, Run, RunState
from policy.signals import Signal
from storage.actions import actions
from storage.runs import runs
from storage.signals import as_signal, signals
from storage.transaction import Tx

MOST_MESSAGES = 100
"""How far back a worker reads."""

_MAY_GO_ON = (*OPEN_RUNS, RunState.FAILED)

_in_thread = signals.c.thread == bindparam("thread")
_with_runs = signals.join(runs, runs.c.signal_id == signals.c.id)
_with_actions = _with_runs.join(actions, actions.c.run_id == runs.c.id)
_in_view = _in_thread, signals.c.id >= bindparam("first"), runs.c.workspace == bindparam("workspace")
_most = bindparam("most", type_=Integer)

_LATEST = select(signals).where(_in_thread).order_by(signals.c.id.desc()).limit(_most)
_BEFORE = _LATEST.where(signals.c.id < bindparam("id"))
_AFTER = select(signals).where(_in_thread, signals.c.id > bindparam("id")).order_by(signals.c.id).limit(_most)
_ELSEWHERE = (
    select(signals)
    .where(signals.c.subject == bindparam("subject"), signals.c.id < bindparam("id"))
    .where(signals.c.thread.is_not(None), signals.c.thread != bindparam("thread"))
    .order_by(signals.c.id.desc())
    .limit(_most)
)
_BEYOND = select(signals.c.id).where(_in_thread).offset(_most).limit(1)
_ACTIONS = select(actions).select_from(_with_actions).where(*_in_view).order_by(actions.c.created_at)
_CALLS_TRIED = select(actions.c.call).select_from(_with_actions).where(_in_thread, actions.c.attempts > 0)
_ANSWERS = (
    select(runs.c.signal_id, runs.c.worker, runs.c.answer, runs.c.cause)
    .select_from(_with_runs)
    .where(*_in_view, runs.c.answer != "", runs.c.parent_id.is_(None), signals.c.answer_to.is_not(None))
    .order_by(runs.c.id)
)
_OVER = [state.value for state in RunState if state not in _MAY_GO_ON]
_UNSETTLED = (
    select(runs)
    .where(runs.c.signal_id.in_(select(signals.c.id).where(_in_thread)))
    # As an exclusion, so that the planner goes by the thread and not through every open run.
    .where(runs.c.state.not_in(_OVER) | runs.c.cancelled_at.is_not(None))
    .order_by(runs.c.id)
)
_WAITING_ELSEWHERE = (
    select(actions)
    .select_from(_with_actions)
    .where(signals.c.subject == bindparam("subject"), signals.c.thread != bindparam("thread"))
    # No index serves a joined text, so the planner goes by the sender and not through every proposal.
    .where(actions.c.id == runs.c.action_id, actions.c.state.concat("") == State.PENDING)
    .where(runs.c.workspace == bindparam("workspace"))
    .order_by(signals.c.id.desc())
    .limit(_most)
)
_mail_from = (
    signals.c.subject == bindparam("sender"),
    signals.c.thread.is_not(None),
    signals.c.source == "email",
)
_MAILS_FROM = (
    select(signals.c.id)
    .where(*_mail_from, signals.c.id > bindparam("after"))
    .order_by(signals.c.id.desc())
    .limit(_most)
)
_HAND_OVER = update(actions).where(actions.c.id == bindparam("action"))


def latest(tx: Tx, thread: str, most: int) -> list[Signal]:
    """The signals that were stored last in a thread, in the order of their storing."""
    return [as_signal(row) for row in reversed(tx.all(_LATEST, thread=thread, most=most))]


def around(tx: Tx, signal: Signal, most: int) -> list[Signal]:
    """The others of a signal's thread: at most so many stored before it, and as many after."""
    where = {"thread": signal.thread, "id": signal.id, "most": most}
    return [as_signal(row) for row in (*reversed(tx.all(_BEFORE, **where)), *tx.all(_AFTER, **where))]


def elsewhere(tx: Tx, signal: Signal, most: int) -> list[Signal]:
    """The last signals before this one that have its sender and another thread."""
    rows = tx.all(_ELSEWHERE, subject=signal.subject, thread=signal.thread, id=signal.id, most=most)
    return [as_signal(row) for row in rows]


def has_more_than(tx: Tx, thread: str, most: int) -> bool:
    """Whether a thread holds more signals than this."""
    return tx.one(_BEYOND, thread=thread, most=most) is not None


def actions_from(tx: Tx, first: Signal, workspace: str) -> list[Action]:
    """A workspace's actions about a signal and the later ones of its thread, oldest first."""
    rows = tx.all(_ACTIONS, thread=first.thread, first=first.id, workspace=workspace)
    return [Action._make(row) for row in rows]


def calls_tried(tx: Tx, thread: str) -> list[Call]:
    """The calls about a thread that ran, or may have, in any workspace."""
    return [call for (call,) in tx.all(_CALLS_TRIED, thread=thread)]


def answers_from(tx: Tx, first: Signal, workspace: str) -> list[tuple[int, str, str]]:
    """What a workspace's workers answered members, from a signal on: the signal, the worker and the words."""
    rows = tx.all(_ANSWERS, thread=first.thread, first=first.id, workspace=workspace)
    return [(signal, worker, words) for signal, worker, words, cause in rows if cause.answers]


def unsettled_runs(tx: Tx, thread: str) -> list[Run]:
    """A thread's runs that may yet go on, oldest first. A failed or cancelled one may be retried."""
    return [Run._make(row) for row in tx.all(_UNSETTLED, thread=thread)]


def hand_over(tx: Tx, action: Action, run: Run) -> Action:
    """Make an action another run's, with the call and the key that it has there."""
    moved = action._replace(run_id=run.id, signal_id=run.signal_id, likeness=action.call.likeness())
    changed = ("run_id", "signal_id", "call", "key", "likeness")
    tx.run(_HAND_OVER, action=action.id, **{name: getattr(moved, name) for name in changed})
    return moved


def waiting_elsewhere(tx: Tx, signal: Signal, workspace: str, most: int) -> list[Action]:
    """A workspace's proposals in other threads about the same sender, newest first."""
    where = {"subject": signal.subject, "thread": signal.thread, "workspace": workspace}
    return [Action._make(row) for row in tx.all(_WAITING_ELSEWHERE, **where, most=most)]


def mails_from(tx: Tx, sender: str, most: int, after: int = 0) -> list[int]:
    """The ids of the signals of a sender's latest mails, newest first."""
    return [row[0] for row in tx.all(_MAILS_FROM, sender=sender, after=after, most=most)]
