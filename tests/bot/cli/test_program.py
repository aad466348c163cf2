import asyncio
import csv
import io
import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from bot.cli.program import ALL_COMMANDS, program
from storage import controls
from tests.engine import configuration
from tests.harness import REPLIER

HOSTILE = "=1+1 \x1b[2J\x9b[bold]\u202e[/nope]"
SENDER = {"sender": {"steps": [{"tool": "pay", "args": {"to": "{{ event.to }}"}}]}}
ACTIONS = {"pay": {"request": {"url": "http://127.0.0.1:9/pay"}, "params": {"to": "string"}}}


@pytest.fixture
async def engine(world, monkeypatch):
    monkeypatch.chdir(world.folder)
    monkeypatch.delenv("SIGNOFF_CONFIG", raising=False)
    async with world.engine(configuration(SENDER, actions=ACTIONS)) as engine:
        yield engine


async def signoff(*words, stdin=None):
    return await asyncio.to_thread(CliRunner().invoke, program, words, input=stdin, catch_exceptions=False)


async def stops(engine):
    return [(stop.scope, stop.person) for stop in (await engine.node.store.read(controls.current)).stops]


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ("status", 0),
        ("--help", 0),
        ("help trust grant", 0),
        ("accept p404", 1),
        ("why caf\udce9", 2),
        ("--as omar enable --yes", 1),
        ("accept", 2),
        ("stauts", 2),
        ("pause --as nobody", 2),
        ("status --config nowhere.yml", 2),
    ],
)
async def test_the_exit_status_tells_done_from_refused_from_misused(engine, words, status):
    assert (await signoff(*words.split())).exit_code == status


async def test_help_lists_every_command_under_a_topic_with_a_whole_sentence():
    topics = (await signoff("--help")).output.partition("Setting up:")[2]
    assert [name for name in ALL_COMMANDS if topics.count(f"\n  {name}  ") != 1] == []
    assert "..." not in topics


async def test_status_says_when_the_running_bot_has_not_read_a_change(sandbox, monkeypatch):
    await sandbox.run({"replier": REPLIER})
    file = sandbox.file
    monkeypatch.setenv("SIGNOFF_CONFIG", str(file))
    file.write_text(f"# Only a comment.\n{file.read_text()}")
    assert "runs on an earlier" not in (await signoff("status")).output
    file.write_text(file.read_text().replace("Thanks", "Thank you"))
    assert "runs on an earlier signoff.yml" in (await signoff("status")).output
    await sandbox.stop()
    assert "runs on an earlier" not in (await signoff("status")).output


async def test_shared_options_go_before_or_after_the_command(engine, tmp_path):
    (tmp_path / "signoff.yml").rename(tmp_path / "other.yml")
    await signoff("--config", "other.yml", "pause", "worker:sender", "--as", "omar")
    await signoff("--as", "fay", "pause", "workspace:ops", "--config", "other.yml")
    await signoff("pause", "--config", "other.yml")
    assert set(await stops(engine)) == {
        ("worker:sender", "omar"),
        ("workspace:ops", "fay"),
        ("everything", "maya"),
    }


@pytest.mark.parametrize(
    "listing", ["proposals", "receipts", "tasks", "memory", "triggers", "budget", "trust"]
)
async def test_a_listing_prints_one_json_array(engine, listing):
    assert isinstance(json.loads((await signoff(listing, "--json")).stdout), list)


async def test_untrusted_text_is_neither_an_escape_nor_markup_nor_a_formula(engine):
    proposal = await engine.proposal({"to": HOSTILE}, title=HOSTILE)
    for words in (["show", proposal.id], ["receipts"], ["why", proposal.id]):
        assert "⟨U+001B⟩[2J⟨U+009B⟩[bold]⟨U+202E⟩[/nope]" in (await signoff(*words)).stdout
    listed = (await signoff("proposals", "--json")).stdout
    assert listed.isascii()
    assert json.loads(listed)[0]["args"] == {"to": HOSTILE}
    [row] = csv.DictReader(io.StringIO((await signoff("receipts", "--csv", "--kind", "received")).stdout))
    assert row["text"].startswith("'=1+1 ⟨U+001B⟩")


@pytest.mark.parametrize(("answer", "state"), [("y\n", "enabled"), ("n\n", "disabled"), ("", "disabled")])
async def test_only_a_yes_is_consent(engine, answer, state):
    await signoff("disable")
    asked = await signoff("enable", stdin=answer)
    assert "Asks first: pay" in asked.stdout
    assert json.loads((await signoff("status", "--json")).stdout)["state"] == state


async def test_stopping_works_while_the_configuration_is_invalid(engine, tmp_path):
    database = engine.node.config.database
    (tmp_path / "signoff.yml").write_text(f"workers: {{sender: [\ndatabase: {database}\nslack: ${{UNSET}}\n")
    broken = await signoff("status")
    assert (broken.exit_code, "signoff.yml, line" in broken.stderr) == (2, True)
    assert "check that name yourself" in (await signoff("kill", "worker:sender", "--as", "omar")).stdout
    assert await stops(engine) == [("worker:sender", "omar")]


async def test_a_kill_is_never_confirmed_on_a_database_that_was_only_guessed(engine, tmp_path):
    (tmp_path / "signoff.yml").write_text("database: sqlite:///typo.db\npeople: [")
    killed = await signoff("kill")
    assert (killed.exit_code, "nothing was done" in killed.stderr) == (2, True)
    assert not (tmp_path / "typo.db").exists()


async def test_kill_imports_nothing_heavy(engine):
    command = [sys.executable, "-X", "importtime", "-m", "bot.cli", "kill", "worker:sender"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "sqlalchemy" in loaded
    assert loaded.isdisjoint({"bot.config.schema", "jinja2", "rich", "alembic", "aiohttp"})
    assert await stops(engine) == [("worker:sender", "maya")]


async def test_the_digest_is_printed_even_with_nowhere_to_send_it(engine):
    ignored, _ = [await engine.proposal({"to": name}, title=f"Pay {name}") for name in ("ann", "bob")]
    await signoff("ignore", ignored.id)
    printed = " ".join((await signoff("digest")).stdout.split())
    assert "Ignored Pay (to: ann) · Pay ann · by maya" in printed
    assert "Waiting longest: Pay (to: bob)" in printed
