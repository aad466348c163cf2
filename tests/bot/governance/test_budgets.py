import asyncio
from dataclasses import replace

import pytest
from pydantic_ai.usage import RequestUsage

from bot.governance import budgets, controls
from bot.tools import mcp
from bot.workers import transactions
from policy.budgets import Budget
from policy.controls import Control, Switch
from storage import controls as switches
from storage import incidents, spend
from tests.engine import MAYA, configuration, says

CALL = 600
"""Microdollars, for the scripted 100 tokens in and 20 out. The worst case is about 17,000."""
ASKER = {"steps": [{"ask": "Well?"}]}
DAY = 86_400


async def states(engine):
    return [run.state for run in await engine.runs()]


async def spent(engine):
    return (await engine.node.store.read(spend.totals)).get(("workspace:ops", "daily"), 0)


async def test_a_reservation_is_settled_for_what_the_call_cost(world):
    async with world.engine(configuration({"w": ASKER})) as engine:
        await engine.signal()
        assert (
            [receipt.cost for receipt in await engine.receipts("metered")] == [await spent(engine)] == [CALL]
        )


async def test_work_over_a_daily_budget_waits_for_the_next_day(world):
    world.clock.set("2030-01-07T12:00")
    async with world.engine(configuration({"w": ASKER}, {"budget": {"daily": 0.02}})) as engine:
        for _ in range(12):
            await engine.signal()
            await engine.settle()
        waiting = (await states(engine)).count("ready")
        assert 0 < waiting == 12 - len(world.prompts) == len(await engine.receipts("deferred"))
        await engine.later(DAY / 2)
        assert (await states(engine)).count("ready") < waiting


@pytest.mark.parametrize("relief", ["a new day", "a lifted cap"])
async def test_a_used_up_budget_is_one_incident_until_it_has_room(world, relief):
    world.clock.set("2030-01-07T12:00")
    async with world.engine(configuration({"w": ASKER, "v": ASKER})) as engine:
        await engine.write(lambda tx: spend.add(tx, tx.today, "ops", "w", 990_000))
        await engine.write(controls.cap, MAYA, Budget("workspace:ops", "daily", 1_000_000))
        for _ in range(3):
            await engine.signal()
            await engine.later(60)
        [incident] = await engine.rows(incidents.incidents)
        assert "the daily budget of workspace ops ($1.00) is used up" in incident.text
        assert len(await engine.receipts("incident")) == 1

        if relief == "a lifted cap":
            await engine.write(controls.lift_caps, MAYA, "workspace:ops")
        await engine.later(DAY if relief == "a new day" else 1)
        assert (await states(engine), await engine.rows(incidents.incidents)) == (["done"] * 6, [])


async def test_a_call_that_can_never_fit_fails_without_being_made(world):
    async with world.engine(configuration({"w": ASKER | {"budget": {"run": 0.001}}})) as engine:
        await engine.signal()
        [run] = await engine.runs()
        assert (run.state, world.prompts) == ("failed", [])
        assert "does not fit the per-run budget of worker w" in run.reason


async def test_a_cap_takes_effect_at_once(world):
    async with world.engine(configuration({"w": ASKER})) as engine:
        await engine.write(lambda tx: spend.add(tx, tx.today, "ops", "w", 990_000))
        await engine.write(controls.cap, MAYA, Budget("workspace:ops", "daily", 1_000_000))
        await engine.signal()
        assert (await states(engine), world.prompts) == (["ready"], [])
        await engine.write(controls.lift_caps, MAYA, "workspace:ops")
        assert await states(engine) == ["done"]


async def test_a_reservation_lost_in_a_crash_counts_as_spent(world):
    started = asyncio.Event()

    async def hang(messages):
        started.set()
        await asyncio.Future()

    world.model = hang
    async with world.engine(configuration({"w": ASKER})) as engine:
        await engine.signal()
        await started.wait()
    world.model = lambda messages: says("Fine.")
    async with world.engine(configuration({"w": ASKER})) as engine:
        assert await states(engine) == ["done"]
        assert await spent(engine) == sum(receipt.cost for receipt in await engine.receipts()) > 15_000


async def test_runs_past_the_hourly_cap_wait_for_the_next_hour(world):
    world.clock.set("2030-01-07T12:00")
    async with world.engine(configuration({"w": ASKER | {"limits": {"runs_per_hour": 2}}})) as engine:
        await asyncio.gather(*(engine.signal() for _ in range(3)))
        assert await states(engine) == ["done", "done", "ready"]
        await engine.later(3600)
        assert await states(engine) == ["done"] * 3


async def test_an_error_streak_gives_one_notice_then_trips_a_breaker_that_takes_a_rung(world):
    broken = {"steps": [{"tool": "notify", "args": {"text": "{{ event.absent }}"}}]}
    async with world.engine(configuration({"w": broken})) as engine:
        definition = engine.node.setup.policies["w"].definition
        await engine.write(switches.put, Control(Switch.RUNG, "worker:w", "maya", 0, None, "act", definition))
        for _ in range(7):
            await engine.signal()
            await engine.settle()
        assert await states(engine) == ["failed"] * 5 + ["ready"] * 2
        assert len(await engine.receipts("incident")) == 2
        assert (await engine.node.store.read(switches.current)).get(Switch.RUNG, "worker:w").value == "assist"


async def test_a_cost_spike_trips_a_breaker_once(world):
    def history(tx):
        for day in ("2020-01-01", "2020-01-02", "2020-01-03"):
            spend.add(tx, day, "ops", "w", 100_000)
        spend.add(tx, tx.today, "ops", "w", 2_000_000)

    async with world.engine(configuration({"w": ASKER})) as engine:
        await engine.write(history)
        await engine.signal()
        assert len(await engine.receipts("tripped")) == 1
        await engine.write(controls.resume, MAYA, "worker:w")
        await engine.signal()
        assert (await states(engine), len(await engine.receipts("tripped"))) == (["done"] * 2, 1)


async def test_an_answer_reported_twice_is_settled_once(world):
    """As happens when the link to the database breaks while a commit is landing."""
    async with world.engine(configuration({"w": ASKER}), serving=False) as engine:
        await engine.signal()
        question = await engine.claim()
        reply = await engine.workers.models["w"].ask(question.prompt)
        for _ in range(2):
            await engine.write(transactions.answered, engine.workers, question, reply)
        assert await spent(engine) == CALL


async def test_waiting_for_a_server_does_not_use_up_the_hourly_cap(world):
    world.clock.set("2030-01-07T12:00")
    worker = {"instructions": "Help.", "tools": ["git.*"], "limits": {"runs_per_hour": 2}}
    server = {"command": ["never-started"], "capability": "github_work"}
    async with world.engine(configuration({"w": worker}, mcp={"git": server})) as engine:
        await engine.signal()
        for _ in range(4):
            await engine.later(60)
        await engine.write(mcp.store_definitions, "git", [])
        await engine.later(60)
        assert await states(engine) == ["done"]


@pytest.mark.parametrize("tokens", [10**6, 10**30])
async def test_usage_past_the_reservation_is_recorded_and_stops_further_calls(world, tokens):
    world.clock.set("2030-01-07T12:00")
    usage = RequestUsage(input_tokens=1, output_tokens=tokens)
    world.model = lambda messages: replace(says("Fine."), usage=usage)
    async with world.engine(configuration({"w": ASKER})) as engine:
        for _ in range(2):
            await engine.signal()
            await engine.settle()
        assert (len(world.prompts), (await states(engine))[1]) == (1, "ready")
        assert "reserved as its worst case" in str((await engine.receipts("metered"))[0].detail)


@pytest.mark.parametrize("is_lost", [False, True])
async def test_a_call_outside_any_run_uses_up_a_budget_only_if_it_is_lost(world, is_lost):
    world.clock.set("2030-01-07T12:00")
    async with world.engine(configuration({"w": ASKER}, {"budget": {"daily": 0.1}})) as engine:
        reservation = await engine.do(budgets.reserve, "w", 95_000)
        await engine.signal()
        assert (await states(engine), await engine.receipts("incident")) == (["ready"], [])
        if not is_lost:
            await engine.do(budgets.settle, reservation, budgets.Bill(CALL, "A condition."))
        await engine.later(spend.HOLD_SECONDS if is_lost else 10)
        assert len(await engine.receipts("incident")) == is_lost
        assert await states(engine) == ["ready" if is_lost else "done"]
