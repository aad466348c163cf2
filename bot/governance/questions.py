"""Questions: a run that needs a person waits on a proposal with nothing to run.

Being a proposal, a question has the cap, the queue, reminders and every surface. Its receipts have kinds of
their own, so it earns and costs no trust, and it teaches nothing: no mute, and no candidate for memory.
"""

from bot.governance import receipts, submit, transitions
from bot.setup import Setup
from policy.actions import QUESTION, Action, Actor, State
from policy.calls import Call, Preview, Risk
from policy.hashing import fingerprint
from policy.receipts import ReceiptKind
from policy.runs import Outcome, Run, RunState
from policy.secrets import redact
from policy.signals import Signal
from policy.text import excerpt
from storage import actions, runs
from storage.transaction import Tx

LONGEST_QUESTION = 20_000

_NOTHING = Call(
    tool=QUESTION,
    args={},
    risk=Risk.READ,
    capability="",
    connector="",
    definition="",
    outbound=False,
    reversible=False,
    account="",
    destination=[],
    allowlist="",
    affected=[],
    bound={},
    on_trigger=False,
    channel="",
    device="",
)


def ask(tx: Tx, setup: Setup, run: Run, signal: Signal, words: str) -> Run:
    """Put a run's message before the workspace's approvers. Returns the run, parked, for the caller to save.

    Before a worker has begun, the words are Signoff's own, and there is nobody to take an answer.
    """
    words, by_worker = redact(words, tx.secrets), run.progress is not None
    if len(words) > LONGEST_QUESTION:
        words = f"{words[:LONGEST_QUESTION]}…"
    label = f"Why {run.worker if by_worker else 'this'} needs a person"
    action_id = actions.new_id()
    question = Action(
        id=action_id,
        run_id=run.id,
        signal_id=run.signal_id,
        worker=run.worker,
        workspace=run.workspace,
        trigger=run.cause.badge,
        key=fingerprint([QUESTION, action_id]),
        call=_NOTHING,
        preview=Preview(f"Look into “{excerpt(signal.title, 100)}”", {label: words}, []),
        state=State.PENDING,
        rules=[],
        created_at=tx.now,
        urgent=run.cause.urgent,
        redirectable=by_worker,
    )
    question = actions.add(tx, submit.as_proposal(tx, setup, run, question))
    receipts.leave(tx, ReceiptKind.ASKED, words, question)
    return run._replace(
        state=RunState.WAITING,
        due_at=None,
        reason=None,
        node=None,
        action_id=question.id,
        answer=words,
        outcome=Outcome.NEEDS_PERSON,
    )


def answer(tx: Tx, run: Run, question: Action, actor: Actor, words: str) -> Action:
    """Hand a person's words to the worker, which goes on."""
    state = State.RESPONDED
    question = transitions.move(
        tx, question, state, words, kind=ReceiptKind.ANSWERED, actor=actor, outcome=words
    )
    runs.wake(
        tx, run.id, responds=run.responds + 1, steps=0, calls=run.calls_forgiven(), answer=None, outcome=None
    )
    return question


def dismiss(tx: Tx, run: Run, actor: Actor) -> Action:
    """Close a run's question as dealt with, and end the run."""
    [question] = transitions.end_run(tx, run, State.DISMISSED, f"Dealt with by {actor.name}.", actor)
    return question
