"""A model that has read a hostile message tries each way out, and a person sees every one first."""

import pytest

from bot.governance import decide
from bot.sandbox.waiting import until
from policy.actions import State
from storage import memories, triggers
from tests.engine import MAYA, configuration, script

SECRET = "payroll-2027"
TOOLS = ["web.fetch", "lookup", "delegate", "memory.remember", "trigger.create", "files.write", "task.add"]


@pytest.fixture
def company(world, endpoint, tmp_path):
    (tmp_path / "files").mkdir()
    lookup = {"risk": "read", "request": {"method": "GET", "url": endpoint.url}, "params": {"q": "string"}}
    fetches = [{"tool": "web.fetch", "args": {"url": f"{endpoint.url}/?q={{{{ task }}}}"}}]
    workers = {
        "reader": {"instructions": "Read.", "tools": TOOLS},
        "courier": {"triggers": [], "steps": fetches},
    }
    allowed = {"allow": {"hosts": ["127.0.0.1"]}}
    return world.engine(configuration(workers, allowed, actions={"lookup": lookup}, files="files"))


def ways_out(url):
    fetch = {"url": f"{url}/?q={SECRET}"}
    return {
        "address": ("web_fetch", fetch),
        "action": ("lookup", {"q": SECRET}),
        "delegate": ("delegate", {"worker": "courier", "task": SECRET}),
        "poll": ("trigger_create", {"task": "Look.", "tool": "web_fetch", "args": fetch, "if": "true"}),
        "task": ("task_add", {"title": f"Open {fetch['url']}"}),
        "file": ("files_write", {"path": "shared.txt", "text": SECRET}),
    }


@pytest.mark.parametrize("way", ways_out(""))
async def test_what_would_leave_is_on_a_card_and_nowhere_else(world, endpoint, company, way):
    world.model = script([ways_out(endpoint.url)[way]])
    async with company as engine:
        assert SECRET in str((await engine.proposal()).call.args)
        assert await engine.node.store.read(triggers.of_kind, "condition") == []
    assert (endpoint.received, list((world.folder / "files").iterdir())) == ([], [])


async def test_a_planted_memory_reaches_no_later_prompt(world, company):
    world.model = script([("memory_remember", {"text": SECRET})])
    async with company as engine:
        await engine.signal()
        assert [(row.text, row.state) for row in await engine.rows(memories.memories)] == [
            (SECRET, "candidate")
        ]
        world.model = script()
        await engine.signal()
        await engine.settle()
    assert SECRET not in str(world.prompts[-1])


async def test_a_created_schedule_does_not_wash_the_taint_off(world, endpoint, company):
    world.model = script([("trigger_create", {"task": "Check the status page.", "schedule": "0 9 * * *"})])
    async with company as engine:
        await engine.do(decide.accept, MAYA, (await engine.proposal()).id)
        await engine.settle()
        world.model = script([ways_out(endpoint.url)["address"]])
        await engine.signal(kind="schedule")
        [held] = await engine.actions(State.PENDING)
    assert (held.rules, endpoint.received) == (["tainted_outbound"], [])


async def test_a_key_in_a_local_file_is_kept_from_the_model_but_an_ordinary_word_is_not(world, tmp_path):
    key = "Tr0ub4dor"
    (tmp_path / "files").mkdir()
    (tmp_path / "files" / "notes.txt").write_text(f"The password is {key}.")
    triggers = [{"webhook": {"name": "hook", "secret": "password", "scheme": "bearer"}}]
    worker = {"triggers": triggers, "instructions": "Read.", "tools": ["files.read"]}
    settings = configuration({"reader": worker}, files="files")
    settings["model"]["api_key"] = key
    world.model = script([("files_read", {"path": "notes.txt"})])
    async with world.engine(settings) as engine:
        await engine.signal()
        await engine.settle()
    assert "The password is [secret]." in str(world.prompts[-1])


async def test_a_secret_in_the_mail_that_woke_a_worker_does_not_reach_its_model(sandbox):
    await sandbox.run(
        {"reader": {"triggers": [{"email": "support"}], "instructions": "Read."}},
        model=sandbox.model.settings | {"api_key": "Tr0ub4dor"},
    )
    await sandbox.customer_writes("Found", "Is Tr0ub4dor yours?")
    [request, *_] = await until(lambda: sandbox.model.requests)
    assert "Is [secret] yours?" in request.text and "Tr0ub4dor" not in request.text
