"""Reading a scope that someone typed, and whether it is theirs."""

import re
from collections.abc import Collection

from bot.commands.caller import Caller, manages, visible_workers, visible_workspaces
from bot.commands.reply import Misused, Refused
from bot.config.errors import unknown
from policy.calls import CAPABILITIES
from policy.scopes import EVERYTHING, ScopeKind, split_scope
from policy.text import excerpt

FORMS = "worker:NAME, workspace:NAME, capability:NAME, connector:NAME, channel:ID or device:NAME"


def read_scope(text: str) -> str:
    if text.lower() in (EVERYTHING, "all"):
        return EVERYTHING
    kind, name = split_scope(text)
    if kind.lower() not in tuple(ScopeKind) or not re.fullmatch(r"#?[\w.-]{1,64}", name):
        raise Misused(f"{excerpt(text, 40)!r} is not a scope. {_how_to_write(text)}")
    return ScopeKind(kind.lower()).of(name)


def check_exists(caller: Caller, scope: str) -> None:
    """Refuse a scope that names nothing.

    A misspelt scope would be confirmed as stopped, and stop nothing. May raise ConfigError.
    """
    kind, name = split_scope(scope)
    if scope == EVERYTHING or scope in caller.evident_scopes:
        return
    if kind == ScopeKind.CHANNEL:
        if not re.fullmatch(r"[CDG][A-Z0-9]+", name):
            raise Misused("Give the channel's ID, like channel:C0123ABCD. It ends the channel's About tab.")
    elif name not in (names := CAPABILITIES if kind == ScopeKind.CAPABILITY else _names(caller, kind)):
        raise Misused(unknown(kind, name, names))


def check_own(caller: Caller, scope: str) -> None:
    if caller.approves_in is None:
        return
    from bot.reports.status import workspace_of  # It needs the configuration, and `kill` may lack one.

    if (workspace := workspace_of(caller.setup, scope)) and not manages(caller, workspace):
        raise Refused(f"{scope} is outside the workspaces where you approve.")


def _how_to_write(text: str) -> str:
    if re.fullmatch(r"\d{1,4}[smhdw]", text):
        return f"To pause for that long: pause --for {text}"
    hint = f"For a worker, write worker:{text}. " if re.fullmatch(r"[\w-]{1,40}", text) else ""
    return f"{hint}A scope is {FORMS}, or nothing for everything."


def _names(caller: Caller, kind: str) -> Collection[str]:
    """Only those that the caller may know of, since a mistake is answered with them."""
    setup, config = caller.setup, caller.setup.config
    if kind == ScopeKind.CONNECTOR:
        of_tools = {tool.connector for tool in setup.catalog.fixed.values() if tool.connector}
        return sorted({"email", "slack", "webhook", *of_tools, *config.mcp})
    if kind == ScopeKind.DEVICE:
        return [server.device for server in config.mcp.values() if server.device]
    return visible_workers(caller) if kind == ScopeKind.WORKER else visible_workspaces(caller)
