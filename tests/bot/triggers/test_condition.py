import asyncio

import pytest
from aiohttp import web

from bot.governance import controls
from bot.sandbox.waiting import until
from bot.triggers import condition
from storage import rows
from storage.incidents import all_open
from storage.rows import TableHeader
from tests.bot.triggers.running import NOTIFY, events, look, running, told, troubles
from tests.engine import MAYA, configuration
from tests.scripted_model import ScriptedModel

QUESTION = {"ask": "Is any ticket angry?", "recheck": "1h"}


def watcher(test, **sections):
    trigger = {"condition": {"tool": "table.rows", "args": {"table": "tickets"}, "every": "1s", **test}}
    workers = {"watcher": {"triggers": [trigger], "steps": [NOTIFY]}}
    return configuration(workers, tables={"tickets": {"key": "id"}}, **sections)


def tickets(tx, **opened):
    rows.remove(tx, "tickets", [row.key for row in rows.scan(tx, "tickets")])
    rows.put_sources(tx, "tickets", {key: {"id": key, "opened": day} for key, day in opened.items()})
    rows.put_heading(tx, "tickets", TableHeader(["id", "opened"], 1, 0, None))


@pytest.fixture
async def model():
    async with ScriptedModel(lambda request: "Yes." if "angry-one" in request.text else "No") as scripted:
        yield scripted


async def test_a_condition_that_turns_true_wakes_the_worker(world):
    async with running(world, watcher({"if": "result | length > 1"})) as bot:
        await bot.write(tickets, a=None, b=None)
        assert [len(result) for result in await bot.until(told)] == [2]
        assert (await bot.receipts("noticed"))[0].trigger == "condition: table.rows"


async def test_it_fires_on_turning_true_and_not_on_staying_true(world):
    async with world.engine(watcher({"if": "result | length > 1"})) as bot:
        for keys in ("a", "ab", "abc", "a", "abcd"):
            await bot.write(tickets, **dict.fromkeys(keys))
            await look(bot, condition)
        assert [len(result) for result in await events(bot)] == [2, 4]


async def test_with_a_key_each_item_fires_as_time_makes_it_match(world):
    async with world.engine(watcher({"if": "item.opened < today", "key": "id"})) as bot:
        today = await bot.write(lambda tx: tx.today)
        await bot.write(tickets, old="2020-01-01", new=today)
        for later in (0, 0, 86400, 0):
            await look(bot, condition, later)
        assert [event["id"] for event in await events(bot)] == ["old", "new"]


async def test_a_thousand_polls_of_unchanged_data_ask_the_model_once(world, model):
    async with world.engine(watcher(QUESTION, model=model.settings), serving=False) as bot:
        await bot.write(tickets, calm=None)
        for _ in range(1000):
            await look(bot, condition)
        assert len(model.requests) == len(await bot.receipts("metered")) == 1


async def test_a_question_is_put_again_on_new_data_or_after_recheck_but_not_while_paused(world, model):
    async with world.engine(watcher(QUESTION, model=model.settings)) as bot:
        await bot.write(tickets, calm=None)
        await look(bot, condition)
        await bot.write(tickets, **{"angry-one": None})
        await look(bot, condition)
        await look(bot, condition, later=3601)
        await bot.write(controls.pause, MAYA, "worker:watcher")
        await look(bot, condition, later=3601)
        assert (len(model.requests), len(await events(bot))) == (3, 1)


async def test_an_answer_that_is_neither_yes_nor_no_is_recorded_and_not_paid_for_twice(world, model):
    model.script = lambda request: "Nobody knows."
    async with world.engine(watcher(QUESTION, model=model.settings)) as bot:
        await look(bot, condition)
        await look(bot, condition)
        assert (len(model.requests), len(await bot.receipts("skipped")), await bot.runs()) == (1, 1, [])


async def test_a_kill_cancels_the_question_and_it_is_put_again_after_the_resume(world, model):
    hung_up = asyncio.Event()

    async def never(request):
        try:
            await asyncio.Event().wait()
        finally:
            hung_up.set()

    model.script = never
    async with running(world, watcher(QUESTION, model=model.settings)) as bot:
        await bot.write(tickets, calm=None)
        await until(lambda: model.requests, "the question")
        await bot.write(controls.kill, MAYA, "worker:watcher")
        await until(hung_up.is_set, "the call to be cancelled")
        [receipt] = await until(lambda: bot.receipts("metered"), "its bill")
        assert "worst case counts as model cost. A kill cancelled it." in receipt.detail
        assert await bot.node.store.read(troubles) == ["maya killed worker:watcher."]

        model.script = lambda request: "Yes."
        await bot.write(controls.resume, MAYA, "worker:watcher")
        await bot.until(told)


@pytest.mark.parametrize(("reason", "said"), [("content_filter", "refused"), ("length", "cut off")])
async def test_a_question_that_gets_no_whole_answer_is_an_incident_until_it_does(world, model, reason, said):
    choice = {"finish_reason": reason, "message": {"content": "Yes" if said == "refused" else "Let me"}}
    model.script = lambda request: web.json_response({"choices": [choice]})
    async with world.engine(watcher(QUESTION, model=model.settings)) as bot:
        await look(bot, condition)
        await look(bot, condition)
        [incident] = await bot.node.store.read(all_open)
        assert (said in incident.text, len(model.requests), await bot.runs()) == (True, 1, [])
        model.script = lambda request: "No"
        await look(bot, condition, later=3601)
        assert not await bot.node.store.read(all_open)
