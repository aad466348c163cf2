"""The agent loop: the model picks the calls, and is asked again when it has something to learn from them."""

from typing import Any

from bot.governance import takeover
from bot.governance.conversations import REPLY_ARGUMENT
from bot.governance.submit import LONGEST_REASON, CallRequest
from bot.tools.tool import Tool
from bot.workers import agent_tools, endings, history, last_words, prompts
from bot.workers.agent_state import AgentState
from bot.workers.protocol import (
    CUT_OFF,
    EMPTY,
    REFUSED,
    Ask,
    Finish,
    Move,
    Progress,
    RunContext,
    RunFailed,
    UnusableAnswer,
)
from bot.workers.transcript import for_model
from connectors.prompts import ModelAnswer, Prompt, ToolResult, results_turn, user_turn
from policy.actions import DONE, Action, State
from policy.runs import Outcome, Run
from policy.text import excerpt
from storage import runs
from storage.transaction import Tx

MOST_CALLS_A_TURN = 20
FIRST_PASSAGES = 3

_NOT_FINISHED = "Not finished, because you had yet to see the results above."
_NOT_YET = "Not made, because you had yet to see the results above. Make it again beside your answer."
_ECHO = "Not sent: that only repeats what the sender wrote. Give them the answer."
_NO_REPLY = "I have no reply: my draft only copied their mail, and my next try ran on without end."
_MISSAID = f"Not finished. Give an outcome ({', '.join(Outcome)}) and a note."


def start(context: RunContext) -> Progress:
    tools = agent_tools.offered(context)
    backdrop = history.backdrop(context)
    context = context._replace(signal=backdrop.message)
    return AgentState(
        instructions=prompts.agent_instructions(context, tools),
        history=backdrop.history,
        inherited=backdrop.inherited,
        said=[prompts.clock(context), prompts.opening(context), *backdrop.notes],
        query=prompts.query(context) if any(tool.name == "docs.search" for tool in tools) else "",
    )._asdict()


def next_move(context: RunContext, progress: Progress) -> tuple[Progress, Move]:
    if "turns" not in progress:
        raise RunFailed("The worker was a playbook when this run began.")
    if takeover.has_moved(context.tx, progress.get("inherited", {})):  # What it was told no longer holds.
        progress = start(context)
    state, move = _next_move(context, AgentState.of(progress))
    return progress | state._asdict(), move


def hear(context: RunContext, progress: Progress, reply: ModelAnswer) -> Progress:
    return progress | _hear(context, AgentState.of(progress), reply)._asdict()


def learn(context: RunContext, progress: Progress, outcome: Action | str) -> Progress:
    if "turns" not in progress:
        return progress
    return progress | _learn(context, AgentState.of(progress), outcome)._asdict()


def yet_to_repeat(tx: Tx, run: Run) -> list[str]:
    """The ids of the inherited proposals that a run or its delegators ask for after the call under way."""
    later = (run.progress or {}).get("calls", ())[1:]
    parent = runs.get(tx, run.parent_id) if run.parent_id else None
    own = [call["repeats"] for call in later if call.get("repeats")]
    return own + yet_to_repeat(tx, parent) if parent else own


def _next_move(context: RunContext, state: AgentState) -> tuple[AgentState, Move]:
    if state.answer is not None:
        return state, Finish(
            state.answer or last_words.for_silence(context), Outcome(state.outcome), state.is_assumed
        )
    if state.query:
        return state, CallRequest("docs.search", {"query": state.query, "limit": FIRST_PASSAGES})
    if state.unsorted:
        return state, Ask(last_words.sorting(state.unsorted))
    tools = agent_tools.offered(context)
    if state.calls and state.calls[0]["name"] == agent_tools.finish_alias(tools):
        return _next_move(context, _finish(context, state))
    if state.calls and state.calls[0].get("repeats") and state.has_news:  # It would park the run, unread.
        state = state.answering(_NOT_YET, failed=True).dropping_the_rest()
    if state.calls:
        call = state.calls[0]
        name = agent_tools.name_of(context, call["name"])
        request = CallRequest(name, call["args"], reason=call.get("reason", ""))
        if state.has_echoed or not last_words.is_echo(context, request):
            return state, request
        state = state.answering(_ECHO, failed=True).dropping_the_rest()._replace(has_echoed=True)
    if why := _why_stuck(context, state):
        return _next_move(context, state.ending(why, Outcome.NEEDS_PERSON))
    return _ask(context, state, tools)


def _ask(context: RunContext, state: AgentState, tools: list[Tool]) -> tuple[AgentState, Ask]:
    if not state.turns and (cue := prompts.cue(context, tools)):
        state = state.saying(cue)
    if state.results or state.said:
        said = "\n\n".join(state.said)
        turn = results_turn(state.results, said) if state.results else user_turn(said)
        state = state._replace(turns=[*state.turns, turn], results=[], said=[])
    must_call = last_words.is_unanswered(context) or last_words.awaits_reply(context, tools)
    prompt = Prompt(state.instructions, state.turns, agent_tools.specs_of(tools), must_call=must_call)
    return state, Ask(prompt, state.history)


def _why_stuck(context: RunContext, state: AgentState) -> str | None:
    limits = context.worker.limits
    if min(state.idle_turns, context.run.steps) > limits.retries:  # A retry counts its steps afresh.
        last = f" The last: {excerpt(ToolResult(*state.results[0]).content, 300)}" if state.results else ""
        return f"I am getting nowhere: none of the calls of my last {state.idle_turns} turns ran.{last}"
    if context.run.steps >= limits.steps:
        return f"I was not done after {context.run.steps} steps."
    return None


def _hear(context: RunContext, state: AgentState, reply: ModelAnswer) -> AgentState:
    if state.unsorted and not reply.calls:
        return _sorted(context, state, reply.text)
    if reply.truncated and state.has_echoed:  # A longer answer would only be more of the same.
        return state.ending(_NO_REPLY, Outcome.NEEDS_PERSON)
    if reply.refused or reply.truncated:
        return state.ending(REFUSED if reply.refused else CUT_OFF, Outcome.NEEDS_PERSON)
    if len(reply.calls) > MOST_CALLS_A_TURN:
        raise UnusableAnswer(f"The model made more than {MOST_CALLS_A_TURN} calls at once.")
    words = reply.text.strip()
    if not reply.calls and not words:
        if len(state.turns) == 1:
            raise UnusableAnswer(EMPTY)
        return _in_words(context, state, "")
    state = state._replace(turns=[*state.turns, reply.turn], has_news=False, unsorted="")
    if not reply.calls:
        return _in_words(context, state, words)
    finish = agent_tools.finish_alias(agent_tools.offered(context))
    reason = _reason(reply, finish)
    calls = [{"id": call.id, "name": call.name, "args": call.args, "reason": reason} for call in reply.calls]
    waiting = takeover.inherited(context.tx, context.run, context.signal) if state.inherited else []
    calls = [call | {"repeats": _repeated(context, call, waiting)} for call in calls]
    # A member's next request does not wait for their last. A reply to a customer may rest on what waits.
    is_member = context.run.cause.answers
    calls.sort(key=lambda call: (call["name"] == finish, bool(call["repeats"]) == is_member))
    if is_member and any(call["repeats"] for call in calls):
        calls = _answer_meanwhile(context, words, calls, finish)
    return state._replace(calls=calls, idle_turns=state.idle_turns + 1)


def _answer_meanwhile(
    context: RunContext, words: str, calls: list[dict[str, Any]], finish: str
) -> list[dict[str, Any]]:
    """Answer a member now. If the turn does nothing new, its last words will do, and are not said again."""
    *others, last = calls
    ending = last_words.said_in(last["args"]) if last["name"] == finish else None
    if not words and ending and all(call["repeats"] for call in others):
        words, calls = ending.answer, [*others, last | {"args": {"outcome": Outcome.DONE.value}}]
    endings.answer_meanwhile(context, words)
    return calls


def _reason(reply: ModelAnswer, finish: str) -> str:
    """What the model said beside its calls, or else as it finished. Some models say their draft twice."""
    notes = [(call.args or {}).get("note") for call in reply.calls if call.name == finish]
    drafts = [value for call in reply.calls if call.name != finish for value in (call.args or {}).values()]
    said = (words for words in (reply.text.strip(), *notes) if isinstance(words, str) and words not in drafts)
    return excerpt(next(filter(None, said), ""), LONGEST_REASON)


def _repeated(context: RunContext, call: dict[str, Any], waiting: list[tuple[Run, Action]]) -> str | None:
    """The id of the inherited action that a call asks for again, as first proposed or as edited."""
    for _, action in waiting:
        is_same_tool = action.call.tool == agent_tools.name_of(context, call["name"])
        versions = (action.call.args, *action.earlier_args)
        if is_same_tool and any((call["args"] or {}).items() <= args.items() for args in versions):
            return action.id
    return None


def _finish(context: RunContext, state: AgentState) -> AgentState:
    """Take in the call that ends the run, which holds only if the rest of its turn went as proposed."""
    finish = last_words.said_in(state.calls[0]["args"])
    if state.has_news or finish is None:
        return state.answering(_NOT_FINISHED if state.has_news else _MISSAID, failed=True)
    while state.calls:
        state = state.answering("Noted.")
    if finish.outcome is Outcome.DONE and last_words.is_unanswered(context):
        return _in_words(context, state, finish.answer)
    return state.ending(*finish)


def _in_words(context: RunContext, state: AgentState, words: str) -> AgentState:
    """The model takes itself to be done. If the message has had nothing from it, it is asked once more."""
    if not last_words.is_unanswered(context):
        return _after_acting(context, state, words)
    if state.was_reminded:
        return state.ending(words or "I did nothing about this, and gave no reason.", Outcome.NEEDS_PERSON)
    state, tools = state._replace(was_reminded=True), agent_tools.offered(context)
    if words and agent_tools.replier(tools):
        return state._replace(unsorted=words)
    return state.saying(
        f"Nothing has been done about the message yet. Call a tool, or call {agent_tools.finish_alias(tools)}"
        f" with the outcome {Outcome.NOTHING_TO_DO} or {Outcome.NEEDS_PERSON}."
    )


def _after_acting(context: RunContext, state: AgentState, words: str) -> AgentState:
    """The words may be meant for a sender who has had no reply. A model that has acted can make a call."""
    tools = agent_tools.offered(context)
    if state.was_reminded or not last_words.awaits_reply(context, tools):
        return state.ending(words, is_assumed=True)
    return state._replace(was_reminded=True).saying(
        "The sender has had no reply, and will not see those words. Send a reply if one is called for."
        f" If not, call {agent_tools.finish_alias(tools)} with the outcome."
    )


def _sorted(context: RunContext, state: AgentState, text: str) -> AgentState:
    choice, words = text.strip("\"'`. \n").lower(), state.unsorted
    if choice == last_words.REPLY and (tool := agent_tools.replier(agent_tools.offered(context))):
        call = {"id": None, "name": tool.alias, "args": {REPLY_ARGUMENT[tool.name]: words}}
        return state._replace(unsorted="", calls=[call])
    return state.ending(
        words, Outcome.NOTHING_TO_DO if choice == Outcome.NOTHING_TO_DO else Outcome.NEEDS_PERSON
    )


def _learn(context: RunContext, state: AgentState, outcome: Action | str) -> AgentState:
    if isinstance(outcome, Action) and outcome.state is State.RESPONDED:
        return _redirected(context, state, outcome)
    if state.query:
        if isinstance(outcome, Action) and outcome.state in DONE:
            state = state.saying(prompts.passages(outcome.result))
        return state._replace(query="")
    if isinstance(outcome, Action) and outcome.state in DONE:
        return _ran(context, state, outcome)
    why = outcome if isinstance(outcome, str) else f"The call ended as {outcome.state}. {outcome.outcome}"
    state = state.answering(for_model(prompts.with_aliases(why, agent_tools.offered(context))), failed=True)
    was_held = isinstance(outcome, Action) and outcome.route
    return state.dropping_the_rest() if was_held else state._replace(has_news=True)


def _ran(context: RunContext, state: AgentState, action: Action) -> AgentState:
    if len(state.calls) == 1 and _leaves_nothing_to_do(context, state, action):
        return state.ending("")
    result: Any = action.outcome if action.result is None else action.result
    state = state._replace(idle_turns=0, has_news=state.has_news or not action.call.has_effect)
    if not action.edited_by:
        return state.answering(for_model(result))
    state = state.answering(for_model({"ran_with": action.call.args, "result": result}))
    return state.dropping_the_rest().saying(
        f"{action.edited_by} edited your call, and their version ran in its place. Do not send yours."
    )


def _redirected(context: RunContext, state: AgentState, action: Action) -> AgentState:
    """A person's words, in answer to a proposal or to the run's need of a person."""
    if state.calls:
        sent_back = f"Not run: {action.decided_by} sent it back."
        state = state.answering(sent_back, failed=True).dropping_the_rest()
    state = state._replace(query="", answer=None, outcome=Outcome.DONE, idle_turns=0, was_reminded=False)
    return state.saying(
        f"{prompts.clock(context)} {action.decided_by}, of your team, has answered you."
        f" Do as they say:\n{for_model(action.outcome)}"
    )


def _leaves_nothing_to_do(context: RunContext, state: AgentState, action: Action) -> bool:
    """The message has its reply, which was the worker's last words or the only effect that it can have."""
    if action.call.tool not in REPLY_ARGUMENT or context.run.cause.delegators:
        return False
    return state.calls[0]["id"] is None or agent_tools.only_reply(agent_tools.offered(context))
