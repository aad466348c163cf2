"""What really came of a stored signal, and its conversation as it stood when the worker began."""

from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from sqlalchemy import bindparam, select

from bot.governance import conversations
from bot.governance.conversations import CONTEXT, MOST_ELSEWHERE, Spoken, written_at
from bot.setup import Setup
from bot.triggers.trials.outcomes import TrialResult, result_of
from policy.actions import Action, State
from policy.origins import MailOrigin
from policy.receipts import ReceiptKind
from policy.runs import Run, RunState
from policy.signals import Signal
from storage import actions, runs
from storage import conversations as stored
from storage.conversations import MOST_MESSAGES
from storage.copy import Scene
from storage.receipts import receipts
from storage.transaction import Tx

NEIGHBOURS = 10
"""An answer by hand is looked for among this many messages on either side of the one that it answers."""
INSTANT = 0.001

_WAITING = (ReceiptKind.RECEIVED, ReceiptKind.GROUPED, ReceiptKind.DEFERRED)
_TRAIL = (
    select(*receipts.c["at", "kind", "proposal", "tool"])
    .where(receipts.c.run == bindparam("run"))
    .order_by(receipts.c.id)
)


class Happened(NamedTuple):
    """What one worker, its delegates and the team did about a signal."""

    results: list[TrialResult]
    began_at: float
    by_hand: Spoken | None
    """The answer that a colleague wrote in the worker's place."""

    @property
    def actions(self) -> list[Action]:
        return [action for result in self.results for action in result.actions]

    @property
    def proposals(self) -> list[Action]:
        """The last version of each."""
        return [each for each in self.actions if each.route and not (each.replaced_by or each.undoes)]

    @property
    def has_nothing_to_compare(self) -> bool:
        """Whether its run was called off before the worker had drafted, or was only Signoff's own."""
        if any(action.is_question and not action.redirectable for action in self.actions):
            return True
        verdicts = {step.verdict for result in self.results for step in result.steps}
        return not self.by_hand and verdicts - {"read"} == {"withdraw"}


class _Trace(NamedTuple):
    at: float
    kind: str
    proposal: str | None
    tool: str | None


def what_happened(tx: Tx, setup: Setup, signal: Signal, worker: str) -> Happened:
    """A worker that is new since then is compared with one that is gone, as it may have been renamed."""
    every = runs.of_signal(tx, signal.id)
    woken = [run for run in every if not run.parent_id and not _is_signoffs_own(run)]
    own = [run for run in woken if run.worker == worker]
    family = (own or [run for run in woken if run.worker not in setup.policies])[-1:]
    for run in every:
        if any(run.parent_id == member.id for member in family):
            family.append(run)
    results = [result_of(tx, run) for run in family]
    has_replied = any(conversations.reply_in(action) for result in results for action in result.actions)
    began_at = _began_at(tx, family[0]) if family else signal.at
    return Happened(results, began_at, None if has_replied else _answer_by_hand(tx, signal))


def scene(tx: Tx, signal: Signal, moment: float) -> Scene:
    """The messages before a signal, with what had been done about them at a moment, and nothing later.

    Those of the sender's other conversations are there too, since a worker is told what waits in them.
    """
    if not signal.thread:
        return Scene()
    near = [*stored.around(tx, signal, MOST_MESSAGES + 1), *stored.elsewhere(tx, signal, MOST_ELSEWHERE)]
    earlier = [each for each in near if each.at <= moment and not _follows(each, signal)]
    begun = (run for each in earlier for run in runs.of_signal(tx, each.id) if run.created_at <= moment)
    trails = [(run, _trail(tx, run)) for run in sorted(begun, key=lambda run: run.id)]
    # A proposal that a later run has kept is named by both, and the later one has it.
    taken = {action.id: action for run, trail in trails for action in _actions_at(tx, run, trail, moment)}
    waiting = {action.run_id: action.id for action in taken.values() if action.state is State.PENDING}
    rewound = [_run_at(run, trail, moment, waiting.get(run.id)) for run, trail in trails]
    return Scene(earlier, rewound, [*taken.values()])


def _is_signoffs_own(run: Run) -> bool:
    return bool(run.cause.system_call and run.cause.system_call.only)


def _trail(tx: Tx, run: Run) -> list[_Trace]:
    return [_Trace._make(row) for row in tx.all(_TRAIL, run=run.id)]


def _began_at(tx: Tx, run: Run) -> float:
    """A run that was put off, or had to ask for leave, began just before its first own step."""
    has_waited = False
    for trace in _trail(tx, run):
        if trace.kind not in _WAITING and trace.tool != "run.start":
            return trace.at - INSTANT if has_waited else run.created_at
        has_waited |= trace.kind != ReceiptKind.RECEIVED
    return run.created_at


def _follows(other: Signal, signal: Signal) -> bool:
    """Mail is dated in whole seconds, and an answer can be stored before the mail that it answers."""
    if signal.origin_as(MailOrigin) and signal.origin.get("message_id") in _ancestors(other):
        return True
    return (written_at(other), other.id) > (written_at(signal), signal.id)


def _ancestors(message: Signal) -> Sequence[object]:
    named = message.origin.get("ancestors")
    return named if isinstance(named, list) else ()


def _answer_by_hand(tx: Tx, signal: Signal) -> Spoken | None:
    """The next message of the conversation, if it is the team's."""
    if not conversations.is_message(signal) or signal.is_direct:
        return None
    later = [
        each
        for each in stored.around(tx, signal, NEIGHBOURS)
        if _follows(each, signal) and not each.event.get("automated") and not _is_same(each, signal)
    ]
    if not later:
        return None
    first = min(later, key=lambda each: (written_at(each), each.id))
    is_teams = first.source == CONTEXT if first.origin_as(MailOrigin) else first.event.get("person")
    if not is_teams or first.event.get("address") == signal.event.get("address"):
        return None
    return Spoken(written_at(first), first.sender, conversations.new_words_of(first).strip())


def _is_same(message: Signal, other: Signal) -> bool:
    return conversations.identity_of(message) == conversations.identity_of(other)


def _actions_at(tx: Tx, run: Run, trail: Sequence[_Trace], moment: float) -> Iterator[Action]:
    own = {action.id: action for action in actions.of_run(tx, run.id)}
    named = {trace.proposal for trace in trail if trace.proposal and trace.at <= moment}
    handed_on = filter(None, (actions.get(tx, proposal) for proposal in named - own.keys()))
    for action in (*own.values(), *handed_on):
        if action.created_at > moment:
            continue
        if action.route and _closed_at(tx, action) > moment:
            action = action._replace(state=State.PENDING, votes=[], attempts=0, replaced_by=None)
            action = action._replace(decided_by=None, decided_at=None, outcome=None, result=None)
        yield action._replace(run_id=run.id, signal_id=run.signal_id)


def _closed_at(tx: Tx, proposal: Action) -> float:
    """Only its receipt says when a proposal was withdrawn, or expired."""
    if proposal.state is State.PENDING:
        return inf
    if proposal.decided_at:
        return proposal.decided_at
    trail = map(_Trace._make, tx.all(_TRAIL, run=proposal.run_id))
    return next((one.at for one in trail if (one.proposal, one.kind) == (proposal.id, proposal.state)), 0)


def _run_at(run: Run, trail: Sequence[_Trace], moment: float, proposal: str | None) -> Run:
    """A run that does nothing more. One that waited for a person does so again."""
    has_answered = run.superseded or all(trace.at <= moment for trace in trail)
    return run._replace(
        state=RunState.WAITING if proposal else RunState.DONE,
        action_id=proposal,
        answer=run.answer if has_answered else None,
        superseded=run.superseded and not proposal,
        due_at=None,
        node=None,
        group_key=None,
        bottleneck=None,
        cancelled_at=None,
    )
