"""How an agent says that it has finished, and what its plain words are taken to mean."""

import re
from itertools import pairwise
from typing import Any

from bot.governance.submit import CallRequest
from bot.tools.tool import Tool
from bot.workers import agent_tools, prompts, transcript
from bot.workers.protocol import Finish, RunContext
from connectors.prompts import Prompt, user_turn
from policy.runs import Outcome
from storage import actions

REPLY = "reply"
"""Besides the outcomes, what plain words can turn out to be: the answer to the message."""
ECHO_SHARE = 0.6
LONGEST_ECHO = 10_000

_SORTING = """\
An assistant wrote this text about a message. Classify the text.
- reply: it speaks to the sender. Example: "Your order ships on Monday."
- nothing_to_do: it says that no answer is needed. Example: "This is a newsletter, so I did nothing."
- needs_person: it asks a colleague to take over. Example: "The sender is angry, someone should call them."\
"""


def said_in(args: dict[str, Any] | None) -> Finish | None:
    """What a call to the tool says, or None if it does not fit the schema."""
    match args:
        case {"outcome": str(outcome), "note": str(note)} if outcome in list(Outcome) and note.strip():
            return Finish(note.strip(), Outcome(outcome))
        case {"outcome": Outcome.DONE}:
            return Finish("")
    return None


def has_acted(context: RunContext) -> bool:
    """Whether the run has done anything but read."""
    made = actions.calls_done(context.tx, context.run.id)
    return any(call.has_effect or call.tool == "delegate" for call in made)


def is_unanswered(context: RunContext) -> bool:
    """Whether ending now with words alone would leave a mail or a Slack message unheard."""
    is_message = transcript.reply_tool(context.signal) is not None
    return is_message and not prompts.asker(context) and not has_acted(context)


def is_echo(context: RunContext, request: CallRequest) -> bool:
    """Whether a reply to a mail is little more than a copy of it: they share most of their pairs of words."""
    body = (request.args or {}).get("body")
    if request.tool != "email.reply" or context.signal.source != "email" or not isinstance(body, str):
        return False
    ours, theirs = _word_pairs(body), _word_pairs(context.signal.event.get("text", ""))
    return len(ours & theirs) > ECHO_SHARE * len(ours | theirs)


def _word_pairs(text: str) -> set[tuple[str, str]]:
    return set(pairwise(re.findall(r"\w+", text[:LONGEST_ECHO].lower())))


def for_silence(context: RunContext) -> str:
    """What stands in for last words that are missing, where someone waits for them and nothing was done."""
    is_awaited = prompts.asker(context) and not context.run.cause.owner
    return "I did nothing, and have no answer." if is_awaited and not has_acted(context) else ""


def awaits_reply(context: RunContext, tools: list[Tool]) -> bool:
    """Whether the message's sender, who will not see the last words, has had no reply from these tools."""
    tool = agent_tools.replier(tools)
    if tool is None or prompts.asker(context):
        return False
    return not any(call.tool == tool.name for call in actions.calls_done(context.tx, context.run.id))


def sorting(words: str) -> Prompt:
    """Asks what plain words were meant as. A choice can be had even of a model that makes no tool call."""
    choices = [REPLY, Outcome.NOTHING_TO_DO.value, Outcome.NEEDS_PERSON.value]
    return Prompt(_SORTING, [user_turn(transcript.quoted(words))], choices=choices)
