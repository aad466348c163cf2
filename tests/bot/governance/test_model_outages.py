import pytest

from bot.governance import controls, model_outages, undo_retry
from bot.workers import model_calls
from connectors.errors import ServerFailed, Unauthorized, Unavailable, Uncertain
from connectors.models import Model
from policy.runs import RunState
from storage.incidents import all_open
from tests.engine import HOOK, MAYA, configuration

AGENT = {"instructions": "Answer.", "limits": {"retries": 0}}
PLAYBOOK = {"steps": [{"ask": "About {{ event }}?", "as": "answer"}], "limits": {"retries": 0}}


@pytest.fixture
def faults(monkeypatch):
    """The error that the model gives to a prompt, by a word in it."""
    errors, ask = {}, Model.ask

    async def faulty(model, prompt):
        for word, error in errors.items():
            if word in str(prompt.turns):
                raise error
        return await ask(model, prompt)

    monkeypatch.setattr(Model, "ask", faulty)
    return errors


async def handle(engine, word, worker=None, **event):
    await engine.signal({"word": word, **event}, worker=worker)
    await engine.settle()


async def sweep(engine):
    await engine.write(model_outages.recover, engine.node.config, engine.node.answered_at)
    return [run.state for run in await engine.runs()]


@pytest.mark.parametrize("error", [Unavailable("It is busy."), Unauthorized("The key is wrong.")])
async def test_an_outage_is_one_incident_and_its_runs_go_on_after_a_restart(world, faults, error):
    settings = configuration({"agent": AGENT, "playbook": PLAYBOOK})
    faults["zebra"] = error
    async with world.engine(settings) as engine:
        await handle(engine, "before")
        for _ in range(6):
            await handle(engine, "zebra")
        assert (await sweep(engine)).count(RunState.FAILED) == 12
        assert len(await engine.receipts("incident")) == 1
    faults.clear()
    async with world.engine(settings) as engine:
        await handle(engine, "after", "playbook")
        await sweep(engine)
        assert set(await sweep(engine)) == {RunState.DONE}
        assert len(await engine.receipts("retried")) == 12
        assert not await engine.node.store.read(all_open)


async def test_an_answer_under_another_key_ends_nothing(world, faults):
    own = {"name": "openai-chat:scripted", "base_url": "http://127.0.0.1:9/v1", "api_key": "another-key"}
    faults["zebra"] = Unauthorized("The key is wrong.")
    async with world.engine(configuration({"agent": AGENT, "other": AGENT | {"model": own}})) as engine:
        await handle(engine, "zebra", "agent")
        await handle(engine, "fine", "other")
        await sweep(engine)
        assert not await engine.receipts("retried")


async def test_failures_that_may_be_billed_trip_the_breaker(world, faults):
    faults["zebra"] = Uncertain("It timed out.")
    async with world.engine(configuration({"agent": AGENT})) as engine:
        for _ in range(5):
            await handle(engine, "zebra")
        assert len(await engine.receipts("tripped")) == 1


@pytest.mark.parametrize("worker", [AGENT, PLAYBOOK])
async def test_a_run_that_alone_is_turned_away_is_not_retried_for_ever(world, faults, worker):
    faults["zebra"] = Unavailable("It is busy.")
    async with world.engine(configuration({"w": worker})) as engine:
        await handle(engine, "zebra")
        for _ in range(model_outages.MOST_RESUMPTIONS + 2):
            await handle(engine, "fine")
            await sweep(engine)
        assert len(await engine.receipts("retried")) == model_outages.MOST_RESUMPTIONS


async def test_a_run_that_has_since_failed_otherwise_stays_failed(world, faults):
    faults["zebra"] = Unavailable("It is busy.")
    async with world.engine(configuration({"agent": AGENT})) as engine:
        await handle(engine, "zebra")
        faults["zebra"] = Uncertain("It timed out.")
        await engine.do(undo_retry.retry, MAYA, "1")
        await handle(engine, "fine")
        await sweep(engine)
        assert len(await engine.receipts("retried")) == 1


async def test_a_kill_cancels_the_retry(world, faults):
    faults["zebra"] = Unavailable("It is busy.")
    async with world.engine(configuration({"killed": AGENT, "spared": AGENT})) as engine:
        await handle(engine, "zebra")
        await engine.write(controls.kill, MAYA, "worker:killed")
        await engine.write(controls.resume, MAYA, "worker:killed")
        faults.clear()
        await handle(engine, "fine", "spared")
        await sweep(engine)
        assert [receipt.worker for receipt in await engine.receipts("retried")] == ["spared"]


async def test_a_playbook_whose_delegate_met_the_outage_shares_in_it(world, faults):
    boss = {"steps": [{"tool": "delegate", "args": {"worker": "agent", "task": "zebra"}}]}
    faults["zebra"] = Unavailable("It is busy.")
    async with world.engine(configuration({"boss": boss, "agent": AGENT})) as engine:
        for _ in range(6):
            await handle(engine, "any", "boss")
        assert len(await engine.receipts("incident")) == 1
        faults.clear()
        await handle(engine, "fine", "agent")
        await sweep(engine)
        assert [run.state for run in await engine.runs() if run.worker == "boss"] == [RunState.DONE] * 6


async def test_a_storm_that_ended_during_the_outage_is_not_taken_up_again(world, faults):
    grouped = HOOK | {"group_by": "event.word", "group_wait": "0s", "until": "event.over"}
    faults["zebra"] = Unavailable("It is busy.")
    async with world.engine(configuration({"agent": AGENT | {"triggers": [grouped]}})) as engine:
        await handle(engine, "zebra", over=False)
        await handle(engine, "zebra", over=True)
        await handle(engine, "fine", over=False)
        assert await sweep(engine) == [RunState.FAILED, RunState.DONE]
        assert not await engine.receipts("retried")


async def probe(engine, later):
    engine.world.clock.ahead += later
    await model_calls.probe(engine.node, engine.workers)


async def test_a_model_that_is_down_is_tried_less_and_less_often_and_never_while_paused(world, faults):
    faults["zebra"] = faults["Say OK"] = ServerFailed("It failed.")
    async with world.engine(configuration({"agent": AGENT})) as engine:
        await handle(engine, "zebra")
        await engine.write(controls.pause, MAYA, "worker:agent")
        await probe(engine, 20)
        assert len(await engine.receipts("metered")) == 1
        await engine.write(controls.resume, MAYA, "worker:agent")
        for _ in range(12):
            await probe(engine, 50)
        assert len(await engine.receipts("metered")) == 5


async def test_a_worker_with_no_budget_left_does_not_hold_up_the_probe(world, faults):
    faults["zebra"] = Unavailable("It is busy.")
    workers = {"broke": AGENT | {"budget": {"daily": 0}}, "agent": AGENT}
    async with world.engine(configuration(workers)) as engine:
        await handle(engine, "zebra", "agent")
        faults.clear()
        await probe(engine, 11)
        await engine.receipts("retried")
        await sweep(engine)
        await engine.settle()
        assert await sweep(engine) == [RunState.DONE]


async def test_an_outage_that_is_charged_holds_work_back_until_a_real_call_is_answered(world, faults):
    faults["zebra"] = ServerFailed("It failed.")

    async def charged():
        return sum("worst case counts" in receipt.detail for receipt in await engine.receipts("metered"))

    async def after_a_probe():
        await probe(engine, 301)
        await sweep(engine)
        await engine.settle()

    async with world.engine(configuration({"agent": {"instructions": "Answer."}})) as engine:
        for _ in range(8):
            await handle(engine, "zebra")
        assert await sweep(engine) == [RunState.FAILED] * 2 + [RunState.READY] * 6
        assert await charged() == 2
        await after_a_probe()
        assert await charged() == 3
        faults.clear()
        await after_a_probe()
        await sweep(engine)
        await engine.settle()
        assert await sweep(engine) == [RunState.DONE] * 8


@pytest.mark.parametrize("passes", [True, False])
async def test_one_failed_call_troubles_nobody_if_the_model_answers_again(world, faults, passes):
    faults["zebra"] = ServerFailed("It failed with HTTP 500.")
    async with world.engine(configuration({"agent": {"instructions": "Answer."}})) as engine:
        await handle(engine, "zebra")
        await engine.later(15)
        assert (await engine.node.store.read(all_open))[0].announce_at
        if passes:
            faults.clear()
            await handle(engine, "fine")
            await sweep(engine)
        await engine.later(model_outages.BLIP_SECONDS)
        told = [not each.announce_at for each in await engine.node.store.read(all_open)]
        assert told == ([] if passes else [True])
        assert ((await engine.runs())[0].state is RunState.FAILED) != passes
