"""The agent loop: the model picks the calls, and is asked again when it has something to learn from them."""

from typing import Any

from bot.governance.submit import Request
from bot.tools.tool import Tool
from bot.workers import agent_tools, last_words, prompts, transcript
from bot.workers.agent_state import Place
from bot.workers.protocol import (
    CUT_OFF,
    EMPTY,
    REFUSED,
    Ask,
    Finish,
    Halt,
    Move,
    Nonsense,
    Progress,
    Situation,
)
from bot.workers.transcript import REPLY_ARGUMENT, for_model
from connectors.prompts import Prompt, Reply, ToolResult, results_turn, user_turn
from policy.actions import DONE, Action, State
from policy.calls import Risk
from policy.runs import Outcome
from policy.text import excerpt

MOST_CALLS_A_TURN = 20
FIRST_PASSAGES = 3

_NOT_FINISHED = "Not finished, because you had yet to see the results above."
_MISSAID = f"Not finished. Give an outcome ({', '.join(Outcome)}) and a note."


def start(situation: Situation) -> Progress:
    tools = agent_tools.offered(situation)
    return Place(
        instructions=prompts.agent_instructions(situation, tools),
        history=transcript.history(situation),
        said=[prompts.clock(situation), prompts.opening(situation)],
        query=prompts.query(situation) if any(tool.name == "docs.search" for tool in tools) else "",
    )._asdict()


def next_move(situation: Situation, progress: Progress) -> tuple[Progress, Move]:
    if "turns" not in progress:
        raise Halt("The worker was a playbook when this run began.")
    place, move = _next_move(situation, Place.of(progress))
    return progress | place._asdict(), move


def hear(situation: Situation, progress: Progress, reply: Reply) -> Progress:
    return progress | _hear(situation, Place.of(progress), reply)._asdict()


def learn(situation: Situation, progress: Progress, outcome: Action | str) -> Progress:
    if "turns" not in progress:
        return progress
    return progress | _learn(situation, Place.of(progress), outcome)._asdict()


def _next_move(situation: Situation, place: Place) -> tuple[Place, Move]:
    if place.answer is not None:
        return place, Finish(place.answer, Outcome(place.outcome))
    if place.query:
        return place, Request("docs.search", {"query": place.query, "limit": FIRST_PASSAGES})
    if place.unsorted:
        return place, Ask(last_words.sorting(place.unsorted))
    tools = agent_tools.offered(situation)
    if place.calls and place.calls[0]["name"] == agent_tools.finish_alias(tools):
        return _next_move(situation, _finish(situation, place))
    if place.calls:
        return place, Request(agent_tools.name_of(situation, place.calls[0]["name"]), place.calls[0]["args"])
    if why := _why_stuck(situation, place):
        return _next_move(situation, place.ending(why, Outcome.NEEDS_PERSON))
    return _ask(situation, place, tools)


def _ask(situation: Situation, place: Place, tools: list[Tool]) -> tuple[Place, Ask]:
    if not place.turns and (cue := prompts.cue(situation, tools)):
        place = place.saying(cue)
    if place.results or place.said:
        said = "\n\n".join(place.said)
        turn = results_turn(place.results, said) if place.results else user_turn(said)
        place = place._replace(turns=[*place.turns, turn], results=[], said=[])
    prompt = Prompt(
        place.instructions,
        place.turns,
        agent_tools.specs_of(tools),
        must_call=last_words.is_unanswered(situation),
    )
    return place, Ask(prompt, place.history)


def _why_stuck(situation: Situation, place: Place) -> str | None:
    limits = situation.worker.limits
    if min(place.idle_turns, situation.run.steps) > limits.retries:  # A retry counts its steps afresh.
        last = f" The last: {excerpt(ToolResult(*place.results[0]).content, 300)}" if place.results else ""
        return f"I am getting nowhere: none of the calls of my last {place.idle_turns} turns ran.{last}"
    if situation.run.steps >= limits.steps:
        return f"I was not done after {situation.run.steps} steps."
    return None


def _hear(situation: Situation, place: Place, reply: Reply) -> Place:
    if place.unsorted and not reply.calls:
        return _sorted(situation, place, reply.text)
    if reply.refused or reply.truncated:
        return place.ending(REFUSED if reply.refused else CUT_OFF, Outcome.NEEDS_PERSON)
    if len(reply.calls) > MOST_CALLS_A_TURN:
        raise Nonsense(f"The model made more than {MOST_CALLS_A_TURN} calls at once.")
    words = reply.text.strip()
    if not reply.calls and not words:
        if len(place.turns) == 1:
            raise Nonsense(EMPTY)
        return _in_words(situation, place, "")
    place = place._replace(turns=[*place.turns, reply.turn], has_news=False, unsorted="")
    if not reply.calls:
        return _in_words(situation, place, words)
    finish = agent_tools.finish_alias(agent_tools.offered(situation))
    calls = [{"id": call.id, "name": call.name, "args": call.args} for call in reply.calls]
    calls.sort(key=lambda call: call["name"] == finish)
    return place._replace(calls=calls, idle_turns=place.idle_turns + 1)


def _finish(situation: Situation, place: Place) -> Place:
    """Take in the call that ends the run, which holds only if the rest of its turn went as proposed."""
    finish = last_words.said_in(place.calls[0]["args"])
    if place.has_news or finish is None:
        return place.answering(_NOT_FINISHED if place.has_news else _MISSAID, failed=True)
    while place.calls:
        place = place.answering("Noted.")
    if finish.outcome is Outcome.DONE:
        return _in_words(situation, place, finish.answer)
    return place.ending(*finish)


def _in_words(situation: Situation, place: Place, words: str) -> Place:
    """The model takes itself to be done. If the message has had nothing from it, it is asked once more."""
    if not last_words.is_unanswered(situation):
        return place.ending(words)
    if place.was_reminded:
        return place.ending(words or "I did nothing about this, and gave no reason.", Outcome.NEEDS_PERSON)
    place, tools = place._replace(was_reminded=True), agent_tools.offered(situation)
    if words and agent_tools.replier(tools):
        return place._replace(unsorted=words)
    return place.saying(
        f"Nothing has been done about the message yet. Call a tool, or call {agent_tools.finish_alias(tools)}"
        f" with the outcome {Outcome.NOTHING_TO_DO} or {Outcome.NEEDS_PERSON}."
    )


def _sorted(situation: Situation, place: Place, text: str) -> Place:
    choice, words = text.strip("\"'`. \n").lower(), place.unsorted
    if choice == last_words.REPLY and (tool := agent_tools.replier(agent_tools.offered(situation))):
        call = {"id": None, "name": tool.alias, "args": {REPLY_ARGUMENT[tool.name]: words}}
        return place._replace(unsorted="", calls=[call])
    return place.ending(
        words, Outcome.NOTHING_TO_DO if choice == Outcome.NOTHING_TO_DO else Outcome.NEEDS_PERSON
    )


def _learn(situation: Situation, place: Place, outcome: Action | str) -> Place:
    if isinstance(outcome, Action) and outcome.state is State.RESPONDED:
        return _redirected(situation, place, outcome)
    if place.query:
        if isinstance(outcome, Action) and outcome.state in DONE:
            place = place.saying(prompts.passages(outcome.result))
        return place._replace(query="")
    if isinstance(outcome, Action) and outcome.state in DONE:
        return _ran(situation, place, outcome)
    why = outcome if isinstance(outcome, str) else f"The call ended as {outcome.state}. {outcome.outcome}"
    place = place.answering(for_model(prompts.with_aliases(why, agent_tools.offered(situation))), failed=True)
    was_held = isinstance(outcome, Action) and outcome.route
    return place.dropping_the_rest() if was_held else place._replace(has_news=True)


def _ran(situation: Situation, place: Place, action: Action) -> Place:
    if len(place.calls) == 1 and _leaves_nothing_to_do(situation, action):
        return place.ending("")
    result: Any = action.outcome if action.result is None else action.result
    place = place._replace(idle_turns=0, has_news=place.has_news or not action.call.has_effect)
    if not action.edited_by:
        return place.answering(for_model(result))
    place = place.answering(for_model({"ran_with": action.call.args, "result": result}))
    return place.dropping_the_rest().saying(
        f"{action.edited_by} edited your call, and their version ran in its place. Do not send yours."
    )


def _redirected(situation: Situation, place: Place, action: Action) -> Place:
    """A person's words, in answer to a proposal or to the run's need of a person."""
    if place.calls:
        sent_back = f"Not run: {action.decided_by} sent it back."
        place = place.answering(sent_back, failed=True).dropping_the_rest()
    place = place._replace(query="", answer=None, outcome=Outcome.DONE, idle_turns=0, was_reminded=False)
    return place.saying(
        f"{prompts.clock(situation)} {action.decided_by}, of your team, has answered you."
        f" Do as they say:\n{for_model(action.outcome)}"
    )


def _leaves_nothing_to_do(situation: Situation, action: Action) -> bool:
    """The message has its reply, and the worker has no other tool with an effect."""
    if action.call.tool not in REPLY_ARGUMENT or situation.run.cause.delegators:
        return False
    return all(
        tool.risk is Risk.READ or tool.name == action.call.tool for tool in agent_tools.offered(situation)
    )
