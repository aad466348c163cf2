"""An agent's tools as its model knows them: those on offer, and the one that ends a run."""

from dataclasses import replace

from bot.governance import judge
from bot.governance.conversations import REPLY_ARGUMENT
from bot.tools.tool import Tool
from bot.workers import transcript
from bot.workers.protocol import RunContext
from connectors.prompts import ToolSpec
from policy.calls import Risk
from policy.runs import Outcome

_FINISH_SCHEMA = {
    "type": "object",
    "properties": {
        "outcome": {"type": "string", "enum": [outcome.value for outcome in Outcome]},
        "note": {"type": "string", "description": "Your last words: the result, or the reason."},
    },
    "required": ["outcome", "note"],
    "additionalProperties": False,
}
_FINISH = (
    "End the run. The outcome is done once the work is done, nothing_to_do if none is called for,"
    " or needs_person if it is beyond your tools or what you know."
)


def offered(context: RunContext) -> list[Tool]:
    """The worker's tools that can be of use now. A reply needs a message of its own kind."""
    tx, setup, run, signal = context
    useless, policy = REPLY_ARGUMENT.keys() - {transcript.reply_tool(signal)}, setup.policies[run.worker]
    if signal.is_direct and run.cause.answers:  # Last words answer it, with no card to show it to the team.
        useless.add("slack.reply")
    return [
        replace(tool, description=tool.describe_for(run.worker)) if tool.describe_for else tool
        for tool in setup.catalog.matching(tx, context.worker.tools)
        if tool.name not in useless
        and (signal.answer_to or not tool.needs_asker)
        and judge.is_usable(tx, setup, policy, tool.capability)
    ]


def specs_of(tools: list[Tool]) -> list[ToolSpec]:
    """The tools as a model is told of them. The last ends the run: it is no action, and passes no gate."""
    specs = [ToolSpec(tool.alias, tool.description, tool.parameters.schema) for tool in tools]
    return [*specs, ToolSpec(finish_alias(tools), _FINISH, _FINISH_SCHEMA)]


def finish_alias(tools: list[Tool]) -> str:
    """`finish`, unless one of the worker's own tools has that name."""
    alias = "finish"
    while any(tool.alias == alias for tool in tools):
        alias += "_run"
    return alias


def replier(tools: list[Tool]) -> Tool | None:
    return next((tool for tool in tools if tool.name in REPLY_ARGUMENT), None)


def only_reply(tools: list[Tool]) -> bool:
    """Whether a reply is the only effect that these tools can have."""
    return all(tool.risk is Risk.READ or tool.name in REPLY_ARGUMENT for tool in tools)


def name_of(context: RunContext, alias: str) -> str:
    """A tool that was not offered is still recognised, so that the gate's receipt can name it."""
    catalog = context.setup.catalog
    known = (*catalog.matching(context.tx, context.worker.tools), *catalog.fixed.values())
    return next((tool.name for tool in known if tool.alias == alias), alias)
