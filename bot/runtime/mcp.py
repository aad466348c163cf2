"""Running each MCP server while it may, with its state in the status and its tools in the catalog."""

import asyncio
import fnmatch
from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from bot.config.errors import unknown
from bot.config.schema import Config
from bot.governance import incidents, judge
from bot.runtime.node import Node, Services
from bot.setup import Setup
from bot.tools import mcp
from connectors.errors import Rejected
from storage import connectivity
from storage.errors import StorageDown
from storage.incidents import Incident
from storage.transaction import Tx

if TYPE_CHECKING:
    from connectors.mcp import Definition, McpClient


def services(node: Node) -> Services:
    """A service for each MCP server. Every node runs its own servers, since any node may claim a call."""
    found: Services = {connectivity.of_server(name): partial(_serve, node, name) for name in node.config.mcp}
    for connector in found:
        node.health.expect(connector)
    return found


def may_run(tx: Tx, setup: Setup, server: str) -> bool:
    """Whether an MCP server may be running.

    A pause only holds a server's calls, since stopping it would lose its state: a browser's open page.
    """
    return judge.may_watch(tx, setup, setup.config.mcp[server].capability)


def is_withheld(tx: Tx, setup: Setup, server: str) -> bool:
    return setup.admin.blocked or judge.is_withheld(tx, setup, setup.config.mcp[server].capability)


def unheard(tx: Tx, setup: Setup, tools: Iterable[str]) -> str | None:
    """A server behind these tools that has yet to say what they are, and is worth waiting for."""
    for server in filter(None, map(setup.catalog.server_of, tools)):
        if not mcp.is_heard(tx, server) and not is_withheld(tx, setup, server):
            return server
    return None


def mistyped(config: Config, server: str, offered: Collection[str]) -> list[str]:
    """The names in the configuration that are meant for this server, and fit none of its tools."""
    used = [name for worker in config.workers.values() for name in worker.tool_names]
    settings = config.mcp[server]
    rated = [f"{server}.{tool}" for tool in (*settings.risks, *settings.outbound) if tool != "*"]
    ruled = [rule.tool for workspace in config.workspaces.values() for rule in workspace.approvals]
    own = [name for name in dict.fromkeys(used + rated + ruled) if name.startswith(f"{server}.")]
    return [name for name in own if not fnmatch.filter(offered, name)]


async def _serve(node: Node, name: str) -> None:
    connector = connectivity.of_server(name)
    while True:
        if not await node.store.read(may_run, node.setup, name):
            await node.health.off(connector)
            await _until(node, name, allowed=True)
        node.health.expect(connector)
        try:
            server = await mcp.shared_server(node.connections, name)
        except Rejected as error:
            await node.health.down(connector, error)
            return
        async with asyncio.TaskGroup() as group:
            running = group.create_task(server.supervise(partial(_report, node, server)))
            await _until(node, name, allowed=False)
            await server.idle()
            running.cancel()


async def _until(node: Node, name: str, *, allowed: bool) -> None:
    """An outage of the database is waited out: ending the service would kill the server in mid-call."""
    async for _ in node.store.wakeups("controls"):
        with suppress(StorageDown):
            if await node.store.read(may_run, node.setup, name) == allowed:
                return


async def _report(node: Node, server: "McpClient", problem: str | None) -> None:
    connector = connectivity.of_server(server.name)
    if problem:
        await node.health.down(connector, problem)
    else:
        await node.store.write(_learn, node.config, server.name, server.tools)
        await node.health.up(connector)


def _learn(tx: Tx, config: Config, server: str, offered: dict[str, "Definition"]) -> None:
    """Only now can a mistyped tool be noticed. In `risks` or `approvals` it would silently never apply."""
    mcp.store_definitions(tx, server, offered.values())
    key, names = f"tools:{server}", [f"{server}.{tool}" for tool in offered]
    if missing := mistyped(config, server, names):
        text = f"The configuration names a tool that the MCP server {server} does not have."
        incidents.report(tx, Incident(key, text, unknown("tool", missing[0], names)))
    else:
        incidents.clear(tx, key, f"The MCP server {server} has every tool that the configuration names.")
