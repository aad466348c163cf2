"""The checks of a configuration that need to know the tools."""

from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from typing import Any

from bot.config.errors import Location, unknown
from bot.config.schema import Config
from bot.config.templates import has_template
from bot.config.workers import ToolStep
from bot.tools.catalog import Catalog
from bot.tools.parameters import BadArguments
from bot.tools.tool import Tool
from policy.calls import Risk

_NEEDS = {
    "email": "mailboxes",
    "slack": "slack",
    "remind": "slack",
    "reminder": "slack",
    "docs": "docs",
    "files": "files",
    "table": "tables",
    "calendar": "calendars",
}


def check_tools(config: Config, catalog: Catalog) -> None:
    for location, name, args in _uses(config):
        if catalog.server_of(name):
            continue
        tool = catalog.fixed.get(name)
        if tool is None:
            raise config.error(location, _missing(config, catalog, name))
        if "triggers" in location and tool.risk is not Risk.READ:
            raise config.error(location, f"Only a read can be polled, and {name} is {tool.risk}.")
        if args is not None and (problem := _wrong_arguments(tool, args)):
            raise config.error(location, problem)
    _check_own_tools(config, catalog)
    _check_approvals(config, catalog)


def _uses(config: Config) -> Iterator[tuple[Location, str, Mapping[str, Any] | None]]:
    for name, worker in config.workers.items():
        for index, tool in enumerate(worker.tools):
            yield ("workers", name, "tools", index), tool, None
        for index, step in enumerate(worker.steps):
            if isinstance(step, ToolStep):
                yield ("workers", name, "steps", index, "tool"), step.tool, step.args
        for index, trigger in enumerate(worker.triggers):
            if (poll := trigger.change or trigger.condition) and poll.tool:
                yield ("workers", name, "triggers", index, trigger.kind, "tool"), poll.tool, poll.args


def _missing(config: Config, catalog: Catalog, name: str) -> str:
    section = _NEEDS.get(name.partition(".")[0])
    if section and not getattr(config, section):
        return f"{name} needs the `{section}` section. Add it, or remove the tool."
    if name in config.mcp:
        return f"Name one of the server's tools as {name}.TOOL, or all of them as {name}.*"
    return unknown("tool", name, catalog.fixed)


def _wrong_arguments(tool: Tool, args: Mapping[str, Any]) -> str | None:
    """What is wrong whatever the templates turn out to hold."""
    known = tool.parameters.schema.get("properties", {})
    if stray := next((name for name in args if name not in known), None):
        return unknown(f"{tool.name} argument", stray, known)
    try:
        tool.parameters.check(dict(args))
    except BadArguments as bad:
        certain = {name: why for name, why in bad.errors.items() if not has_template(args.get(name))}
        if has_template(args):
            certain.pop("", None)
        if certain:
            return f"Fix the `args` of {tool.name}. {BadArguments(certain)}."
    return None


def _check_own_tools(config: Config, catalog: Catalog) -> None:
    for name, worker in config.workers.items():
        if taken := next(filter(catalog.is_taken, worker.own_tools), None):
            problem = "Signoff has a tool of this name. List it in `tools`, or give the own tool another."
            raise config.error(("workers", name, "own_tools", taken), problem)


def _check_approvals(config: Config, catalog: Catalog) -> None:
    """A rule for a mistyped tool would silently never apply."""
    for name, workspace in config.workspaces.items():
        own = [tool for each in config.workers.values() if each.workspace == name for tool in each.own_tools]
        for index, rule in enumerate(workspace.approvals):
            if any(fnmatchcase(tool, rule.tool) or fnmatchcase(rule.tool, tool) for tool in own):
                continue
            is_built_in = any(fnmatchcase(tool, rule.tool) for tool in catalog.fixed)
            if not is_built_in and not catalog.server_of(rule.tool):
                location = ("workspaces", name, "approvals", index, "tool")
                raise config.error(location, _missing(config, catalog, rule.tool))
