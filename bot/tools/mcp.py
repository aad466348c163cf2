"""An MCP server's tools, with the capability and risks that the configuration gives them.

Their definitions are stored, so that a command can check and judge a call without starting the server.
"""

import asyncio
import fnmatch
from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from contextlib import asynccontextmanager, suppress
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

import orjson

from bot.config.schema import Config
from bot.tools.json_schema import Declared
from bot.tools.tool import Job, Resolution, ResolveContext, Result, Tool
from connectors.errors import Rejected
from connectors.json_text import read_json
from connectors.oauth import Browser, Keeper
from policy.calls import Risk
from policy.hashing import fingerprint
from policy.secrets import redact
from policy.text import excerpt
from storage.marks import Mark
from storage.transaction import Tx

if TYPE_CHECKING:
    from bot.tools.connections import Connections
    from connectors.mcp import Definition, McpClient
    from storage.store import Store

_DEFINITIONS = Mark[str]("mcp")


async def shared_server(connections: "Connections", name: str) -> "McpClient":
    """The node's one client for a server. Raises Rejected if the `mcp` extra is not installed."""
    return await connections.get(_open, name, connections.store)


@asynccontextmanager
async def _open(config: Config, name: str, store: "Store") -> AsyncIterator["McpClient"]:
    await _import_client()
    from connectors.mcp import Endpoint, McpClient

    server = config.mcp[name]
    login = _keeper(config, name, store) if server.oauth else None
    endpoint = Endpoint(
        server.command or (),
        config.path.resolve().parent,
        server.env,
        server.url or "",
        server.headers,
        login,
    )
    yield McpClient(name, endpoint, server.timeout.seconds)


async def log_in(config: Config, name: str, store: "Store", browser: Browser) -> None:
    """Have a person sign in to a server that takes OAuth."""
    await _import_client()
    from connectors import mcp_oauth

    await mcp_oauth.log_in(name, str(config.mcp[name].url), _keeper(config, name, store), browser)


async def _import_client() -> None:
    try:
        await asyncio.to_thread(import_module, "connectors.mcp")  # It takes a second.
    except ModuleNotFoundError as error:
        raise Rejected("MCP servers need the `mcp` extra. Install Signoff again as '.[mcp]'.") from error


def _keeper(config: Config, name: str, store: "Store") -> Keeper:
    from bot.tools import logins

    return logins.sealed_for(config, store, f"mcp:{name}", str(config.mcp[name].url))


def store_definitions(tx: Tx, server: str, definitions: Iterable["Definition"]) -> None:
    _DEFINITIONS.put(tx, server, orjson.dumps(list(definitions)).decode())


def is_heard(tx: Tx, server: str) -> bool:
    return _DEFINITIONS.get(tx, server) is not None


class ServerTools:
    """An MCP server's tools, as it last described them. They are built again only when that changes."""

    def __init__(self, config: Config, server: str) -> None:
        self._config, self._server = config, server
        self._built: tuple[str | None, Mapping[str, Tool]] = None, {}

    def by_name(self, tx: Tx) -> Mapping[str, Tool]:
        stored = _DEFINITIONS.get(tx, self._server)
        built_from, tools = self._built  # One value, since several threads come here.
        if stored != built_from:
            tools = _tools(self._config, self._server, orjson.loads(stored or "[]"))
            self._built = stored, tools
        return tools


def _tools(config: Config, server: str, definitions: list["Definition"]) -> dict[str, Tool]:
    settings = config.mcp[server]
    reached = fingerprint([settings.command, settings.env, settings.url, settings.headers])
    outbound = _outbound([definition["name"] for definition in definitions], settings.outbound)
    tools = (
        Tool(
            f"{server}.{definition['name']}",
            definition["description"],
            Declared(definition["schema"]),
            settings.risks.get(definition["name"], Risk.EXECUTE_SENSITIVE),
            _always(_resolution(config, server, definition)),
            partial(_run, server, definition),
            capability=settings.capability,
            connector=server,
            outbound=definition["name"] in outbound,
            device=settings.device or "",
            definition=f"{reached}:{fingerprint(definition)}",
        )
        for definition in definitions
    )
    return {tool.name: tool for tool in tools}


def _outbound(names: list[str], patterns: Iterable[str]) -> set[str]:
    """The tools that reach a third party. A pattern that fits none may be a slip for any, so then all do."""
    return {name for pattern in patterns for name in fnmatch.filter(names, pattern) or names}


def _always(resolution: Resolution) -> Callable[[dict[str, Any], ResolveContext], Resolution]:
    return lambda args, context: resolution


def _resolution(config: Config, server: str, definition: "Definition") -> Resolution:
    """It is the same for every call, since nothing is known of what a server's arguments mean."""
    settings = config.mcp[server]
    facts = {
        "System": settings.description,
        "Device": settings.device,
        "Uses": ", ".join(config.ordinary_variables("mcp", server)),
        "In the server's words": excerpt(definition["description"], 500),
    }
    return Resolution(
        f"Have the {server} server run “{definition['name'].replace('_', ' ')}”",
        facts={label: fact for label, fact in facts.items() if fact},
        destination=[urlsplit(settings.url or "").hostname or server],
    )


async def _run(name: str, definition: "Definition", job: Job) -> Result:
    server = await shared_server(job.connections, name)
    if job.approved_by or job.call.risk is not Risk.READ:
        await server.confirm(definition)
    value = text = await server.call(definition["name"], job.call.args)
    if text.startswith(("{", "[")):  # Data, so that templates and conditions can look inside it.
        with suppress(orjson.JSONDecodeError):
            value = read_json(text)
    # Even a server that is not outbound holds keys, and may repeat them.
    secrets = job.store.database.secrets
    said = "" if job.call.risk is Risk.READ else excerpt(redact(text, secrets), 200)
    return Result(redact(value, secrets), f"{name} answered: {said}" if said else f"{name} answered.")
