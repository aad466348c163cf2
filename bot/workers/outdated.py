"""Sparing the model a conversation whose next turn is about to be known, or is known already."""

from bot.config.workers import ToolStep
from bot.governance import takeover
from bot.governance.judge import Wait
from bot.runtime import mail
from bot.tools.inbox import threads
from bot.tools.inbox.envelope import Envelope
from bot.tools.messages import OVERTAKEN
from bot.tools.tool import Stale, Tool
from bot.workers import agent_tools
from bot.workers.protocol import RunContext
from policy.calls import Risk

LOOK_AGAIN_SECONDS = 1


def wait_for_news(context: RunContext) -> Wait | None:
    """The wait for an earlier run's action to end, or for the rest of the mail that is being caught up on."""
    tx, _, run, signal = context
    if not context.worker.steps and takeover.is_settling(tx, run, signal):
        return Wait("an earlier action in its conversation is running", tx.now + LOOK_AGAIN_SECONDS, True)
    envelope = None if run.has_begun else Envelope.in_origin(signal.origin)
    if envelope and envelope.ancestors and (until := mail.behind_until(tx, envelope.mailbox)):
        return Wait("later mail is still being read", until, brief=True)
    return None


def check(context: RunContext) -> None:
    """Raise Stale if all that the worker could do is reply, and a reply would be out of date."""
    tx, _, run, signal = context
    if run.cause.answers or run.cause.delegators or signal.source not in ("email", "slack"):
        return
    envelope = Envelope.in_origin(signal.origin)
    why = threads.why_outdated(tx, envelope) if envelope else OVERTAKEN.get(tx, signal.key)
    if why and _only_replies(context):
        raise Stale(why)


def _only_replies(context: RunContext) -> bool:
    named = [step.tool for step in context.worker.steps if isinstance(step, ToolStep)]
    steps = [context.setup.catalog.find(context.tx, name) for name in named]
    tools = steps if context.worker.steps else agent_tools.offered(context)
    effects = {tool and tool.name for tool in tools if not (tool and _only_reads(tool))}
    return bool(effects) and effects <= {*takeover.DRAFTING_TOOLS}


def _only_reads(tool: Tool) -> bool:
    return tool.risk is Risk.READ and tool.name != "delegate"
