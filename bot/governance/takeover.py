"""One live run for each agent in each conversation: a new message takes over from the run before it.

A superseded run that has an action open stays only to hold it, so that a click means what it always does.
The live run inherits that action: it keeps a proposal by making the same call, and withdraws the rest.
"""

from collections.abc import Collection, Iterable, Mapping

from bot.governance import askers, conversations, judge, transitions
from bot.governance.conversations import REPLY_ARGUMENT
from bot.setup import Setup
from bot.tools.parameters import BadArguments
from policy.actions import NOT_STARTED, OPEN, STARTED, Action, State
from policy.attention import Route
from policy.calls import Call, idempotency_key
from policy.receipts import ReceiptKind
from policy.runs import OPEN_RUNS, Outcome, Run
from policy.signals import Signal
from policy.text import excerpt
from storage import actions, runs
from storage import conversations as stored
from storage.transaction import Tx

TAKEN_OVER = "A later message has taken the conversation over."
NOT_AGAIN = "The worker has read a later message, and did not propose this again."
DRAFTING_TOOLS = (*REPLY_ARGUMENT, "email.draft")

_THREADING = ("in_reply_to", "references", "quote")


def runs_of(tx: Tx, thread: str, agent: str) -> list[Run]:
    """An agent's runs in a conversation that may yet go on, with its delegates', oldest first."""
    return [run for run in stored.unsettled_runs(tx, thread) if _agent_of(run) == agent]


def live(earlier: Iterable[Run]) -> Run | None:
    """Which of an agent's runs in a conversation is at work on it."""
    at_work = [run for run in earlier if run.state in OPEN_RUNS and not run.superseded and not run.parent_id]
    return at_work[-1] if at_work else None


def supersede(tx: Tx, earlier: Iterable[Run], sender: str) -> None:
    """Stop these runs for a new message's. Those with nothing to see through end at once."""
    marked = [runs.change(tx, run, superseded=True) for run in earlier]
    delegating = {run.parent_id for run in marked if run.state in OPEN_RUNS}
    for run in marked:
        if run.state not in OPEN_RUNS or run.id in delegating:
            continue
        if action := _held_by(tx, run):
            note_written(tx, action, sender)
        else:
            transitions.end_run(tx, run, State.WITHDRAWN, TAKEN_OVER)


def outdate(tx: Tx, earlier: Iterable[Run], why: str, sender: str | None) -> None:
    """Withdraw the replies that a message makes out of date, and say on other cards that it has come.

    `sender` is None for a colleague's answer. An inherited reply is left for the live run to judge.
    """
    for run in earlier:
        action = transitions.current_action(tx, run) if run.state in OPEN_RUNS else None
        if action is None or action.state not in NOT_STARTED:
            continue
        is_inherited = sender and run.superseded and action.state is State.PENDING
        if action.call.tool in DRAFTING_TOOLS and not is_inherited:
            transitions.end_run(tx, run, State.WITHDRAWN, why)
        elif sender:
            note_written(tx, action, sender)


def close_questions(tx: Tx, earlier: Iterable[Run], why: str) -> None:
    """End the runs that wait for a person, now that one has answered the sender."""
    for run in earlier:
        action = transitions.current_action(tx, run) if run.state in OPEN_RUNS else None
        if action and action.is_question and action.state is State.PENDING:
            transitions.end_run(tx, run, State.WITHDRAWN, why)


def note_written(tx: Tx, action: Action, sender: str) -> None:
    text = f"{excerpt(sender, 100)} has written since this was proposed."
    if action.route and action.state in NOT_STARTED and text not in action.remarks:
        transitions.remark(tx, action, ReceiptKind.NOTED, text)


def inherited(tx: Tx, run: Run, signal: Signal) -> list[tuple[Run, Action]]:
    """The open actions of the runs that this one has taken over from, each with its run."""
    agent = _agent_of(run) if conversations.is_message(signal) else None
    if agent is None:
        return []
    earlier = runs_of(tx, signal.thread, agent)
    held = ((each, _held_by(tx, each)) for each in earlier if each.superseded and each.id != run.id)
    return [(each, action) for each, action in held if action]


def is_settling(tx: Tx, run: Run, signal: Signal) -> bool:
    """Whether an inherited action is running or about to, so that its outcome is worth waiting for."""
    return any(
        action.state is State.RUNNING or (action.state is State.APPROVED and (each.due_at or 0) <= tx.now)
        for each, action in inherited(tx, run, signal)
    )


def has_moved(tx: Tx, states: Mapping[str, str]) -> bool:
    """Whether any of these inherited actions has been decided or has run since it was in this state."""
    for action_id, state in states.items():
        action = actions.get(tx, action_id)
        has_changed = action and action.state not in (state, State.WITHDRAWN)
        if action and has_changed and (holder := runs.get(tx, action.run_id)) and holder.superseded:
            return True
    return False


def keep(tx: Tx, setup: Setup, run: Run, signal: Signal, call: Call) -> Action | None:
    """Give a run the inherited proposal that its call repeats, with its card and votes.

    Raises BadArguments if the call repeats an action that has been let through and is not over.
    """
    for holder, action in inherited(tx, run, signal):
        is_own = (holder.worker, [*holder.cause.delegators]) == (run.worker, [*run.cause.delegators])
        if not _asks_for(call, action):
            continue
        if action.state is not State.PENDING and action.call.likeness() == call.likeness():
            raise BadArguments({"": "The same call was accepted earlier, and is not over. Leave it be."})
        if is_own and action.state is State.PENDING and (same := _rebound(tx, setup, signal, action, call)):
            key = idempotency_key(signal.key, run.worker, run.responds, same)
            return _hand_over(tx, holder, run, action._replace(call=same, key=key))
    return None


def keep_question(tx: Tx, run: Run, signal: Signal, outcome: Outcome, words: str) -> Action | None:
    """Give a run the inherited question, unless it has dealt with the matter. Only a person drops one."""
    for holder, action in inherited(tx, run, signal) if outcome is not Outcome.DONE else ():
        if action.is_question and holder.worker == run.worker and action.redirectable:
            question = _hand_over(tx, holder, run, action)
            if words and words not in question.preview.facts.values():
                question = transitions.remark(tx, question, ReceiptKind.NOTED, f"{run.worker} adds: {words}")
            return question
    return None


def withdraw_rest(tx: Tx, run: Run, signal: Signal, spared: Collection[str] = ()) -> None:
    """Withdraw the inherited proposals, once the run has proposed something or finished.

    `spared` has the ids of those that it has asked for again, in calls that have yet to be made.
    """
    for holder, action in inherited(tx, run, signal):
        if action.state is State.PENDING and action.id not in spared:
            transitions.end_run(tx, holder, State.WITHDRAWN, NOT_AGAIN)


def _agent_of(run: Run) -> str | None:
    """Whose conversation a run is part of. A group gathers from many, and an undo is a person's own."""
    if run.group_key or (run.cause.system_call and run.cause.system_call.only):
        return None
    return run.cause.delegators[-1] if run.cause.delegators else run.worker


def _held_by(tx: Tx, run: Run) -> Action | None:
    """A run's open action, if a person has been asked about it or its effect has started."""
    action = transitions.current_action(tx, run) if run.state in OPEN_RUNS else None
    if action is None or action.state not in OPEN:
        return None
    return action if action.route or (action.state in STARTED and action.call.has_effect) else None


def _asks_for(call: Call, action: Action) -> bool:
    """Whether a call asks for an action as first proposed, or as edited. Only people edit recipients."""
    if call.tool != action.call.tool:
        return False
    is_same_reply = call.tool in REPLY_ARGUMENT and call.args.items() <= action.call.args.items()
    return is_same_reply or call.args in (action.call.args, *action.earlier_args)


def _rebound(tx: Tx, setup: Setup, signal: Signal, action: Action, call: Call) -> Call | None:
    """A proposal's call as the new message binds it, if its card would show nothing else.

    Only a reply may differ, and only in which message it follows and quotes.
    """
    if call == action.call:
        return call
    try:
        _, call, preview = judge.resolve_call(
            tx, setup, action.worker, signal, call.tool, action.call.args, earlier=action.call
        )
    except BadArguments:
        return None
    if call.tool != "email.reply":
        return call if call == action.call else None
    bound = call.bound | {name: value for name, value in action.call.bound.items() if name in _THREADING}
    is_same = call._replace(bound=bound, affected=action.call.affected) == action.call
    return call if is_same and preview.title == action.preview.title else None


def _hand_over(tx: Tx, holder: Run, run: Run, action: Action) -> Action:
    action = stored.hand_over(tx, action, run)
    transitions.end_run(tx, runs.change(tx, holder, action_id=None), State.WITHDRAWN, TAKEN_OVER)
    askers.tell_of_proposal(tx, run, action, Route.QUEUE)  # As for the queue, no new card tells them.
    text = "The worker has read the later message, and stands by this."
    return transitions.move(tx, action, State.PENDING, text, kind=ReceiptKind.NOTED)
