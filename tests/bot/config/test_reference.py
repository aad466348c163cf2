"""The configuration page and the models describe the same keys."""

import re
from pathlib import Path
from typing import get_args

import pytest
from pydantic import TypeAdapter

from bot.config import actions, admin, connections, people, schema, systems, triggers, workers, workspaces
from bot.config.section import Section

PAGE = (Path(__file__).parents[3] / "docs" / "configuration.md").read_text()
HEADINGS = {
    "Top level": [schema.Config],
    "Model": [connections.ModelSettings],
    "People": [people.Person],
    "Slack": [connections.SlackSettings],
    "Mailboxes": [connections.MailboxSettings],
    "Tables": [systems.Table],
    "Calendars": [systems.Calendar],
    "Actions": [actions.HttpAction],
    "MCP servers": [systems.McpServer],
    "Workspaces": [workspaces.Workspace, workspaces.WorkingWeek],
    "Approval rules": [workspaces.Approval],
    "Workers": [workers.Worker],
    "Steps": [workers.ToolStep, workers.AskStep],
    "Triggers": [triggers.Trigger],
    "Admin policy": [admin.AdminSettings],
}


def keys_of(section):
    """Its own keys, and those of the sections in it that have no heading of their own."""
    keys = set(section.yaml_keys())
    kinds = [field.annotation for field in section.model_fields.values()]
    for kind in kinds:
        kinds += get_args(kind)
        is_section = Section in getattr(kind, "__mro__", ())
        if is_section and not any(kind in listed for listed in HEADINGS.values()):
            keys |= keys_of(kind)
    return keys


def rows_under(heading):
    text = PAGE.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return [line.split("|")[1:] for line in text.splitlines() if line.startswith("| `")]


@pytest.mark.parametrize("heading", HEADINGS)
def test_the_page_lists_exactly_the_keys_that_exist(heading):
    documented = set()
    for first, *rest in rows_under(heading):
        documented.update(re.findall(r"\w+", " ".join([first, *re.findall(r"\{([\w, ]+)\}", "".join(rest))])))
    assert documented == set().union(*map(keys_of, HEADINGS[heading]))


@pytest.mark.parametrize("heading", HEADINGS)
def test_the_page_gives_the_real_defaults(heading):
    fields = {field.alias: field for section in HEADINGS[heading] for field in section.model_fields.values()}
    for keys, defaults, *_ in rows_under(heading):
        for key, written in zip(
            re.findall(r"[\w.]+", keys), re.findall(r'(?:^|,) `"?([^`{"]+)"?`', defaults), strict=False
        ):
            outer, _, inner = key.partition(".")
            field = fields[outer].annotation.model_fields[inner] if inner else fields[outer]
            read = TypeAdapter(field.rebuild_annotation()).validate_python
            assert read(written) == read(field.default), key


def test_the_pages_example_loads(loaded):
    example = re.search(r"```yaml\n(.*?)```", PAGE, re.DOTALL)[1]
    assert loaded(example, **dict.fromkeys(re.findall(r"\$\{(\w+)", example), "value")).workers
