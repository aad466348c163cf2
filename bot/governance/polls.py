"""Reading for a trigger, outside any run. It passes the gate, but an uneventful poll leaves no receipt."""

import asyncio
from dataclasses import replace
from typing import Any

from bot.governance import judging, mcp_servers
from bot.governance.node import Node
from bot.governance.setup import Setup
from bot.governance.standstill import Wait, standstill
from bot.tools.parameters import BadArguments
from bot.tools.tool import Job, Tool
from connectors.errors import Rejected
from policy import gate
from policy.actions import Call, Risk
from policy.rules import Effect, Facts, explain
from policy.secrets import kept_from_results, redact
from policy.signals import Signal
from storage import controls
from storage.transaction import Tx

_NO_SIGNAL = Signal("poll", "poll", "", None)


async def look(node: Node, worker: str, name: str, args: dict[str, Any]) -> Any | Wait:
    """What a read tool returns, or why it must wait. Raises a ConnectorError."""
    cleared = await node.store.read(_clear, node.setup, worker, name, args)
    if isinstance(cleared, Wait):
        return cleared
    tool, call = cleared
    job = Job(call, call.fingerprint(), worker, _NO_SIGNAL, node.config, node.connections, node.store)
    value = (await tool.run(job)).value
    secrets = kept_from_results(node.store.database.secrets, outbound=tool.outbound)
    return await asyncio.to_thread(redact, value, secrets)  # A whole table takes a while.


def _clear(tx: Tx, setup: Setup, worker: str, name: str, args: dict[str, Any]) -> tuple[Tool, Call] | Wait:
    """The arguments were written in the configuration, or accepted by a person, so nothing taints them."""
    if server := mcp_servers.unheard(tx, setup, [name]):
        return Wait(f"the MCP server {server} has not connected yet")
    try:
        tool, call, _ = judging.resolve_call(tx, setup, worker, _NO_SIGNAL, name, args)
    except BadArguments as bad:
        raise Rejected(f"{name} cannot be polled. {bad}") from bad
    policy = setup.policies[worker]
    if wait := standstill(tx, setup, [f"worker:{worker}", f"workspace:{policy.workspace}", *call.scopes()]):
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
