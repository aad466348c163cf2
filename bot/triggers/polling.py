"""Polling for a trigger: through the gate, at an allowed pace, and never failing in silence."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

import structlog

from bot.config.schema import Config
from bot.config.templates import TemplateError, render, surroundings
from bot.governance import incidents, judge
from bot.governance.budgets import NeverFits
from bot.governance.judge import Wait, wait_reason
from bot.runtime import jobs, mcp
from bot.runtime.node import Node
from bot.setup import Setup
from bot.tools.parameters import BadArguments
from bot.tools.run import run_tool
from bot.tools.tool import Job, Tool
from bot.triggers import watches
from bot.triggers.watches import Watch
from connectors.errors import ConnectorError, Rejected, Unauthorized, Unavailable
from policy import gate
from policy.calls import Call, Risk
from policy.clock import has_elapsed
from policy.hashing import fingerprint
from policy.rules import Effect, Facts, explain
from policy.scopes import worker_scope, workspace_scope
from policy.signals import Signal
from storage import controls
from storage.errors import StorageDown
from storage.incidents import Incident
from storage.marks import Mark
from storage.transaction import Tx

TICK_SECONDS = 1.0
GRACE_SECONDS = 60
"""A source that is out of reach is tried again sooner than this, and troubles nobody if it is back."""
BASELINES = Mark[bool | float]("baselines")
"""By a trigger's own topic, that it has learnt, or when it last learnt, what was there before it."""

Look = Callable[[], Awaitable[Wait | None]]

log = structlog.get_logger()

_NO_SIGNAL = Signal("poll", "poll", "", None)


class Trouble:
    """The one incident of something that is looked at, open for as long as looking fails."""

    def __init__(self, node: Node, incident: Incident) -> None:
        self._store, self._incident = node.store, incident
        self._reported: str | None = ""  # Not None: an earlier process may have left it open.

    @classmethod
    def of(cls, node: Node, watch: Watch) -> "Trouble":
        text = f"The trigger {watch.badge} of {watch.worker} is not working."
        workspace = node.setup.policies[watch.worker].workspace
        key = incidents.POLL + watch.id
        source = _source(node.config, watch)
        cause = source and f"{incidents.POLL}{fingerprint([workspace, source])}"
        return cls(node, Incident(key, text, "It is tried again.", workspace, watch.worker, cause=cause))

    async def attempt(self, look: Look) -> Wait | Exception | None:
        try:
            wait = await look()
        except StorageDown as error:
            return error
        except (ConnectorError, TemplateError, BadArguments, NeverFits) as error:
            passing = isinstance(error, Unavailable) and not isinstance(error, Unauthorized)
            await self._report(str(error), GRACE_SECONDS if passing else 0)
            return error
        except Exception as error:  # The edge of the loop: one trigger's fault must not stop the others.
            log.exception("poll failed", poll=self._incident.key)
            await self._report(f"It hit a fault ({type(error).__name__}); the log has the details.", 0)
            return error
        if not wait and self._reported is not None:
            await self._store.write(incidents.clear, self._incident.key, "It is working again.")
            self._reported = None
        return wait

    async def _report(self, why: str, grace: float) -> None:
        if why != self._reported:
            text = f"{self._incident.text} {why}".lstrip()
            await self._store.write(incidents.report, self._incident._replace(text=text), grace)
            self._reported = why


async def repeat(node: Node, trouble: Trouble, seconds: float, look: Look) -> None:
    """Look every so often, and no more often than the admin allows."""
    last = 0.0

    async def look_if_allowed() -> float:
        nonlocal last
        began, shortest = node.store.now(), node.setup.admin.min_poll_interval
        if not has_elapsed(shortest, last, began):
            return last + shortest
        outcome = await trouble.attempt(look)
        if isinstance(outcome, Wait) and outcome.until is None:
            return began + TICK_SECONDS  # It has read nothing, so it looks as soon as it may.
        last, soon = began, isinstance(outcome, Unavailable | StorageDown | Wait)
        return began + (min(seconds, GRACE_SECONDS * 0.75) if soon else seconds)

    await jobs.when_due(node, look_if_allowed)


async def poll(
    node: Node, watch: Watch, seconds: float, look: Callable[[Node, Watch], Awaitable[Wait | None]]
) -> None:
    async def when_allowed() -> Wait | None:
        return await node.store.read(forbidden, node.setup, watch) or await look(node, watch)

    await repeat(node, Trouble.of(node, watch), seconds, when_allowed)


def forbidden(tx: Tx, setup: Setup, watch: Watch) -> Wait | None:
    if setup.admin.blocked:
        return Wait("the admin policy blocks everything")
    why = watches.why_not_eligible(tx, setup, watch)
    return Wait(why) if why else None


async def result_of(node: Node, watch: Watch, tool: str, args: dict[str, Any]) -> Any | Wait:
    return await look(node, watch.worker, tool, render(args, surroundings(node.config, node.store.now())))


def topic(watch: Watch) -> str:
    """Where a trigger keeps what it has seen. Changing how often or how loudly it fires forgets nothing."""
    kind = watch.trigger.kind
    pace = {"every", "repeat", "max", "recheck", "limit", "after", "within"}
    looks_for = getattr(watch.trigger, kind).model_dump(mode="json", exclude=pace, exclude_defaults=True)
    return f"{kind}:{watch.worker}:{fingerprint([looks_for, watch.trigger.when, watch.task])[:12]}"


async def look(node: Node, worker: str, name: str, args: dict[str, Any]) -> Any | Wait:
    """What a read tool returns, or why it must wait. Raises a ConnectorError."""
    judged = await node.store.read(_judge, node.setup, worker, name, args)
    if isinstance(judged, Wait):
        return judged
    tool, call = judged
    job = Job(call, call.fingerprint(), worker, _NO_SIGNAL, node.config, node.connections, node.store)
    return (await run_tool(tool, job)).value


def _source(config: Config, watch: Watch) -> str | None:
    """The host, server or folder that a trigger polls, whose failure is one cause for all that poll it."""
    poll = watch.trigger.change or watch.trigger.condition
    if poll is None:
        return None
    if poll.tool is None:
        return str(watch.trigger.change and watch.trigger.change.folder)
    url = action.request.url if (action := config.actions.get(poll.tool)) else poll.args.get("url")
    host = re.match(r"https?://([^/?#]+)", str(url))
    return host[1] if host else poll.tool.partition(".")[0]


def _judge(tx: Tx, setup: Setup, worker: str, name: str, args: dict[str, Any]) -> tuple[Tool, Call] | Wait:
    """The arguments were written in the configuration, or accepted by a person, so nothing taints them."""
    if server := mcp.unheard(tx, setup, [name]):
        return Wait(f"the MCP server {server} has not connected yet")
    try:
        tool, call, _ = judge.resolve_call(tx, setup, worker, _NO_SIGNAL, name, args)
    except BadArguments as bad:
        raise Rejected(f"{name} cannot be polled. {bad}") from bad
    policy = setup.policies[worker]
    if wait := wait_reason(
        tx, setup, [worker_scope(worker), workspace_scope(policy.workspace), *call.scopes()]
    ):
        return wait
    if call.risk is not Risk.READ:
        raise Rejected(f"Only a read can be polled, and {name} is {call.risk}.")
    facts = Facts(
        replace(policy, tools=frozenset([name])),
        setup.admin,
        controls.current(tx),
        policy.rung,
        tx.now,
        tainted=False,
    )
    verdict = gate.judge(call, facts)
    if verdict.effect is not Effect.ALLOW:
        raise Rejected(f"{name} cannot be polled. {explain(verdict.rules)}")
    return tool, call
