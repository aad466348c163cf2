"""The README's and the docs' links lead somewhere, and their examples load."""

import json
import re
from functools import reduce

import pytest
from ruamel.yaml import YAML

from bot.sandbox.placeholders import load_with_placeholders
from bot.setup import set_up
from tests.manual import PAGES, examples, merged

TAKEN_FOR_GRANTED = """
model: {name: "openai-chat:local", base_url: "http://127.0.0.1:9/v1", price: {input: 0, output: 0}}
slack: {bot_token: xoxb-example, app_token: xapp-example}
people: {maya: {slack: U0MAYA, admin: true}, omar: {slack: U0OMAR}}
docs: help/
calendars: {team: {file: team.ics}}
actions:
  open_tickets: &read {risk: read, request: {method: GET, url: "https://desk.acme.test/"}}
  refund: {risk: spend, params: {amount: number}, request: {url: "https://pay.acme.test/"}}
  refunds: *read
  pending_refunds: *read
workspaces: {ops: {approvers: [maya], working_hours: {days: mon-fri}}}
"""
SUPPORT = {"address": "support@acme.test", "provider": "gmail", "password": "example-password"}
WORKER = {"instructions": "Help.", "tools": ["calendar.events", "open_tickets", "refunds"]}

on_each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)


def anchors(page):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@on_each_page
def test_every_relative_link_and_anchor_resolves(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


# The recipes build on each other, and their own scenarios run them.
@pytest.mark.parametrize(
    "page", [page for page in PAGES if page.name != "recipes.md"], ids=lambda page: page.name
)
def test_every_yaml_example_is_a_valid_part_of_a_configuration(page, tmp_path):
    (tmp_path / "help").mkdir()
    read = YAML(typ="safe").load
    for example in map(read, examples(page.read_text(), "yaml")):
        if isinstance(example, list) or "triggers" in example:
            triggers = example if isinstance(example, list) else example["triggers"]
            example = {"workers": {"example": WORKER | {"triggers": triggers}}}
        mailboxes = {"support": SUPPORT} | example.get("mailboxes", {})
        whole = reduce(merged, [read(TAKEN_FOR_GRANTED), example, {"mailboxes": mailboxes}])
        (tmp_path / "signoff.yml").write_text(json.dumps(whole, indent=1))
        set_up(load_with_placeholders(tmp_path / "signoff.yml"))
