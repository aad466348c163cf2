import os

import pytest

from bot.governance import controls, decide
from bot.triggers import observe, tables, watches
from connectors.errors import Rejected
from policy.actions import State
from storage import tasks
from storage.tasks import Task
from tests.bot.triggers.running import NOTIFY, SEND, events, look, running, told
from tests.engine import MAYA, configuration

DAY = 86400


def observer(trigger, *steps):
    return {"triggers": [{"observe": trigger}], "steps": steps or [NOTIFY]}


def add_task(tx, name, due=None, workspace="ops"):
    tasks.add(tx, Task(name, workspace, "observer", f"Do {name}", "open", tx.now, due))


async def accept(bot):
    [proposal] = await bot.actions(State.PENDING)
    await bot.do(decide.accept, MAYA, proposal.id)
    await bot.settle()
    return proposal


async def test_a_stale_page_wakes_the_worker(world, tmp_path):
    (tmp_path / "help").mkdir()
    for name in ("old.md", "new.md", "old.png"):
        (tmp_path / "help" / name).write_text("Text")
    for name in ("old.md", "old.png"):
        os.utime(tmp_path / "help" / name, (1e9, 1e9))
    async with running(world, configuration({"observer": observer("stale_docs")}, docs="help")) as bot:
        assert await bot.until(told) == [{"name": "old.md", "modified": "2001-09-09"}]
        assert (await bot.receipts("noticed"))[0].trigger == "observe: stale docs"


async def test_a_task_that_a_worker_added_is_raised_once_and_can_be_struck(world):
    planner = {"steps": [{"tool": "task.add", "args": {"title": "Call Ann"}}]}
    closer = observer({"unfinished_tasks": True, "after": "2d"}, {"tool": "task.done"})
    async with world.engine(configuration({"planner": planner, "closer": closer})) as bot:
        await bot.signal()
        await accept(bot)
        await look(bot, observe, later=DAY)
        assert len(await bot.runs()) == 1
        for _ in range(2):
            await look(bot, observe, later=DAY)
        assert [task.title for task in await bot.node.store.read(tasks.backlog, ["ops"])] == ["Call Ann"]
        await accept(bot)
        assert await bot.node.store.read(tasks.backlog, ["ops"]) == []


async def test_a_scan_raises_at_most_its_limit_and_only_from_its_own_workspace(world):
    async with world.engine(
        configuration({"observer": observer({"unfinished_tasks": True, "limit": 2})})
    ) as bot:
        await bot.write(add_task, "other", workspace="finance")
        for name in "abc":
            await bot.write(add_task, name)
        raised = []
        for _ in range(3):
            await look(bot, observe, later=4 * DAY)
            raised.append(len(await events(bot)))
    assert raised == [2, 3, 3]


async def test_near_deadlines_are_found_in_tasks_and_in_a_table(world, tmp_path):
    workers = {"tasks": observer("deadlines"), "rows": observer({"deadlines": "renewals"})}
    async with world.engine(
        configuration(workers, tables={"renewals": {"file": "r.csv", "key": "id"}})
    ) as bot:
        today = await bot.write(lambda tx: tx.today)
        (tmp_path / "r.csv").write_text(f"id,due\npast,2020-01-01\nnear,{today}\nfar,2999-01-01\nnone,\n")
        await tables.catch_up(bot.node, "renewals")
        for name, due in {"soon": today, "later": "2999-01-01", "never": None}.items():
            await bot.write(add_task, name, due)
        await look(bot, observe)
        assert sorted(event["id"] for event in await events(bot)) == ["near", "soon"]

        (tmp_path / "r.csv").write_text("id,due\na,46402\nb,\nc,\nd,\n")
        await tables.catch_up(bot.node, "renewals")
        with pytest.raises(Rejected, match="due is a number"):
            await look(bot, observe)


async def test_a_failed_run_is_proposed_for_a_retry_once(world):
    async def refuse(job):
        raise Rejected("The service said no.")

    world.before_effect = refuse
    reader = {"steps": [{"tool": "search", "args": {"to": "here"}}]}
    async with world.engine(configuration({"reader": reader, "observer": observer("failed_runs")})) as bot:
        await bot.signal()
        await bot.settle()
        world.before_effect = None
        await look(bot, observe)
        await look(bot, observe)
        assert (await accept(bot)).call.tool == "retry"
        assert (world.effects, await events(bot)) == ([("search", "here")], [])


async def test_an_accepted_proposal_is_in_the_backlog_until_it_is_carried_out(world):
    seen = []

    async def read_backlog(job):
        seen.extend(await job.store.read(tasks.backlog, ["ops"]))

    world.before_effect = read_backlog
    async with world.engine(configuration({"sender": {"steps": [SEND]}})) as bot:
        await bot.signal()
        proposal = await accept(bot)
        assert [(task.id, task.state) for task in seen] == [(proposal.id, "running")]
        assert await bot.node.store.read(tasks.backlog, ["ops"]) == []
        assert [task.state for task in await bot.node.store.read(tasks.lately_done, ["ops"])] == ["executed"]


@pytest.mark.parametrize(("trigger", "capability"), [("stale_docs", "docs"), ({"deadlines": "due"}, "files")])
async def test_it_is_stopped_with_the_capability_of_what_it_reads(world, tmp_path, trigger, capability):
    (tmp_path / "help").mkdir()
    sections = {"docs": "help", "tables": {"due": {"file": "due.csv", "key": "id"}}}
    async with world.engine(configuration({"observer": observer(trigger)}, **sections)) as bot:
        await bot.write(controls.pause, MAYA, f"capability:{capability}")
        await bot.signal(kind="observe")
        assert await events(bot) == []
        await bot.write(controls.resume, MAYA, f"capability:{capability}")
        assert await events(bot) == [{}]

        await bot.write(controls.revoke, MAYA, capability)
        [watch] = watches.configured(bot.node.setup, "observe")
        assert "revoked" in await bot.do(watches.why_not_eligible, watch)
