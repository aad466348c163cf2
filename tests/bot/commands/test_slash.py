import re
from pathlib import Path

import pytest

from bot.cli.program import ALL_COMMANDS
from bot.commands import slash
from bot.commands.table import COMMANDS
from bot.reports import digest
from policy.actions import State
from tests.engine import script


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("stauts", "Did you mean 'status'?"),
        ("run", "There is no command 'run'"),
        ("triggers secret abc", "unexpected extra argument"),
        ("accept", "Write it as: accept ID"),
        ("pause --as maya", "No such option"),
        ("pause --for soon", "is not a duration"),
        ("pause sender", "write worker:sender"),
        ("pause 2h", "pause --for 2h"),
        ("pause worker:sendr", "Did you mean 'sender'?"),
        ("pause channel:#ops", "Give the channel's ID"),
        ("revoke mail", "There is no capability 'mail'"),
        ("receipts --limit 0", "--limit"),
        ("receipts --since 31-01", "is not a time"),
        ("budget set worker:sender --daily nan", "an amount of dollars"),
        ('edit p1 to="ann', "never closed"),
        ("accept p404", "There is no proposal p404"),
    ],
)
async def test_a_mistake_is_answered_with_its_fix(office, text, message):
    assert message in await office.refused("omar", text)


async def test_every_command_has_help_and_a_row_in_the_manual(office):
    manual = (Path(__file__).parents[3] / "docs" / "commands.md").read_text()
    for name in COMMANDS:
        assert f"\n{name}" in await office.done("maya", f"help {name}")
    assert [name for name in ALL_COMMANDS if not re.search(f"`{name}[ `]", manual)] == []


@pytest.mark.parametrize(
    "text",
    [
        "enable --yes",
        "reinstate inbox",
        "clear all --yes",
        "trust promote filer",
        "budget reset worker:filer",
    ],
)
async def test_only_an_admin_widens_authority_or_deletes(office, text):
    assert "Only an admin" in await office.refused("omar", text)
    await office.done("maya", text)


@pytest.mark.parametrize("text", ["pause", "kill", "resume", "revoke inbox", "disable", "digest"])
async def test_a_member_who_does_not_approve_can_only_look(office, text):
    assert "Only an approver" in await office.refused("lee", text)
    await office.done("lee", "status")


@pytest.mark.parametrize("person", ["zoe", "U0STRANGER"])
async def test_someone_in_no_workspace_learns_nothing(office, person):
    assert "none of Signoff's workspaces" in await office.refused(person, "status")


async def test_nothing_of_another_workspace_shows_or_can_be_touched(office):
    theirs = await office.propose("payer", "vendor@secret.test", title="Secret invoice")
    await office.done("fay", "kill worker:payer")
    await office.propose()
    for text in ("status", "proposals --all", "receipts", "trust", "budget", "triggers", "tasks", "resume"):
        seen = await office.reply("omar", text)
        assert not re.search("payer|money|ecret", f"{seen.text} {seen.sections} {list(seen.data)}"), text
    for text in (f"why {theirs}", "why secret invoice", "why 2"):
        await office.refused("omar", text)
    assert "Secret invoice" in await office.done("fay", "why 2")
    assert "killed worker:payer" in await office.done("fay", "receipts --kind killed")
    assert (await office.engine.do(digest.send, "ops")).incidents == []


async def test_what_another_workspace_has_is_answered_as_if_it_did_not_exist(office):
    theirs = await office.propose("payer")
    before = await office.engine.receipts()
    verbs = ["show", "accept", "ignore", "snooze", "undo", "retry", "arrived"]
    on_proposals = [*(f"{verb} {{}}" for verb in verbs), "edit {} to=x", "respond {} no"]
    on_scopes = ["pause {}", "kill {}", "resume {}", "budget set {} --daily 1"]
    cases = [(text, "", theirs) for text in on_proposals]
    cases += [
        (text, *scope) for text in on_scopes for scope in (("worker:", "payer"), ("workspace:", "money"))
    ]
    for text, kind, name in cases:
        real, unreal = [await office.refused("omar", text.format(kind + one)) for one in (name, name + "x")]
        assert real == unreal.replace(name + "x", name)
    assert await office.engine.receipts() == before


@pytest.mark.parametrize("junk", ["\0\ud800", "9" * 30, "²", '""', "0001-01-01"])
async def test_no_argument_crashes_a_command(office, junk):
    options = ["kind", "worker", "proposal", "since", "until"]
    texts = [f"receipts --{name} {junk}" for name in options] + [f"{name} {junk}" for name in COMMANDS]
    proposal = await office.propose()
    texts += [f"snooze {proposal} --for {junk}", f"pause --for {junk}", f"verify --head {junk}"]
    for text in [*texts, f"edit {proposal} {junk}={junk}", f"respond {proposal} {junk}"]:
        await slash.answer(office.engine.node, "maya", text)
    await office.done("maya", "verify")


async def test_a_response_reaches_the_worker_as_typed(open_office):
    office = await open_office({"agent": {"workspace": "ops", "instructions": "Go.", "tools": ["send"]}})
    office.world.model = script([("send", {"to": "ann@client.test"})])
    typed = "Don't say \"sorry --ever\n  and be brief"
    await office.done("omar", f"respond {await office.propose('agent')} {typed}")
    assert (await office.engine.actions(State.RESPONDED))[0].outcome == typed


async def test_an_edit_takes_each_value_as_the_tool_types_it(office):
    proposal = await office.propose()
    assert "Did you mean 'amount'?" in await office.refused("omar", f"edit {proposal} amont=1")
    await office.done("omar", f"edit {proposal} to=“007 o'neil” amount=12.5")
    [ran] = await office.engine.actions(State.EXECUTED)
    assert ran.call.args == {"to": "007 o'neil", "amount": 12.5}


async def test_a_long_listing_says_that_it_is_cut_and_its_data_is_whole(office):
    for number in range(22):
        await office.engine.signal({"to": f"{number}@client.test"}, worker="sender")
    await office.engine.settle()
    assert "Only the first 20" in await office.done("omar", "proposals")
    assert len(await office.data("omar", "proposals")) == 22


async def test_show_gives_every_argument_in_full(office):
    long = "a" * 5000 + "@client.test"
    assert f"To | {long}" in await office.done("lee", f"show {await office.propose(to=long)}")
