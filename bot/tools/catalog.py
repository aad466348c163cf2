"""Every tool that a configuration gives."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from bot.config.schema import Config
from bot.tools import (
    automations,
    builtin,
    calendar,
    docs,
    files,
    http_actions,
    inbox,
    mcp,
    memory,
    messages,
    own,
    personal_reminders,
    tables,
    tasks,
    web,
)
from bot.tools.tool import Editable, Tool
from policy.actions import QUESTION
from policy.calls import Call
from policy.hashing import fingerprint
from storage.transaction import Tx

_MODULES = (
    builtin,
    inbox,
    messages,
    docs,
    files,
    tables,
    calendar,
    web,
    tasks,
    personal_reminders,
    memory,
    http_actions,
)
_SYSTEM_TOOLS = {tool.name: tool for tool in builtin.SYSTEM_TOOLS}


class Catalog:
    """Every tool that a configuration gives, by name.

    An MCP server's tools, named `server.tool`, can change at any time, so each use looks them up.
    """

    def __init__(self, config: Config, extra: Iterable[Tool] = ()) -> None:
        self._config = config
        self._served = {server: mcp.ServerTools(config, server) for server in config.mcp}
        built = (tool for module in _MODULES for tool in module.tools(config))
        self.fixed = {tool.name: tool for tool in (*built, *automations.tools(self.matching), *extra)}
        for tool in self.fixed.values():
            if tool.alias != tool.name and tool.alias in config.actions:
                problem = f"Models know the built-in tool {tool.name} by this name. Choose another name."
                raise config.error(("actions", tool.alias), problem)

    def server_of(self, name: str) -> str | None:
        server = name.partition(".")[0]
        return server if server in self._config.mcp and name not in self.fixed else None

    def capability_of(self, name: str) -> str:
        server = self.server_of(name)
        return self._config.mcp[server].capability if server else self.fixed[name].capability

    def find(self, tx: Tx, name: str, worker: str | None = None) -> Tool | None:
        """The tool of this name. Given a worker, that may be one of its own."""
        if tool := self.fixed.get(name):
            return tool
        if server := self.server_of(name):
            return self._served[server].by_name(tx).get(name)
        if self.is_taken(name) or worker is None:
            return _SYSTEM_TOOLS.get(name)
        risk = own.risk_of(self._config.workers[worker], name)
        return own.own_tool(name, risk) if risk else None

    def is_taken(self, name: str) -> bool:
        """Whether a name means something to Signoff, so that no own tool can pass for it."""
        return name in self.fixed or name in _SYSTEM_TOOLS or name == QUESTION or bool(self.server_of(name))

    def editable(self, tx: Tx, call: Call) -> Editable:
        """What an approver can change in a call. The schema is empty if there is no such tool any more."""
        if call.is_own:
            return own.editable(call)
        tool = self.find(tx, call.tool)
        return tool.editable(call) if tool else Editable({}, call.args)

    def matching(self, tx: Tx, names: Iterable[str]) -> list[Tool]:
        """The tools with these names, where `server.*` names all of a server's."""
        found: dict[str, Tool] = {}
        for name in names:
            if name.endswith(".*"):
                found |= self._served[name[:-2]].by_name(tx)
            elif tool := self.find(tx, name):
                found[name] = tool
        return self._told_apart(list(found.values()))

    def _told_apart(self, tools: list[Tool]) -> list[Tool]:
        """Nobody here can rename a server's tool, so one whose alias is taken gets a suffix."""
        if not self._config.mcp:
            return tools
        uses = Counter(tool.alias for tool in tools)
        return [
            replace(tool, alias_suffix=f"_{fingerprint(tool.name)[:6]}")
            if uses[tool.alias] > 1 and tool.name not in self.fixed
            else tool
            for tool in tools
        ]
