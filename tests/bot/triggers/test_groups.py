"""A storm is one run, yet no signal disappears into a run that can no longer act on it."""

import pytest

from bot.governance import controls, decide, transitions
from bot.workers import prompts
from policy.actions import State
from tests.engine import HOOK, MAYA, configuration, says

GROUPED = HOOK | {"group_by": "event.service", "until": "event.over", "group_wait": "1m", "group_for": "4h"}
SETTINGS = configuration({"w": {"triggers": [GROUPED], "steps": [{"tool": "send", "args": {"to": "ann"}}]}})
HOUR = 3600


async def alert(engine, over=False, then_wait=61):
    await engine.signal({"service": "api", "over": over}, thread="api")
    await engine.later(then_wait)


def withdraw(tx, setup, proposal):
    transitions.withdraw(tx, "api", "They wrote again.")


def kill_and_resume(tx, setup, proposal):
    controls.kill(tx, MAYA, "everything")
    controls.resume(tx, MAYA, "everything")


def ignore(tx, setup, proposal):
    decide.ignore(tx, setup, MAYA, proposal.id)


@pytest.mark.parametrize(("ending", "new"), [(withdraw, 1), (kill_and_resume, 1), (ignore, 0)])
async def test_only_an_ignore_silences_the_rest_of_a_group(world, ending, new):
    async with world.engine(SETTINGS) as engine:
        await alert(engine)
        await engine.do(ending, *await engine.actions(State.PENDING))
        await alert(engine)
        assert len(await engine.actions(State.PENDING)) == new


async def test_a_storm_during_a_long_pause_is_one_run(world):
    async with world.engine(SETTINGS) as engine:
        await engine.write(controls.pause, MAYA, "everything")
        for _ in range(3):
            await alert(engine, then_wait=5 * HOUR)
        await engine.write(controls.resume, MAYA, "everything")
        assert [(run.state, run.group_size) for run in await engine.runs()] == [("waiting", 3)]


async def test_the_end_of_a_long_storm_withdraws_all_of_its_proposals(world):
    async with world.engine(SETTINGS) as engine:
        for _ in range(2):
            await alert(engine, then_wait=5 * HOUR)
        for _ in range(2):
            await alert(engine, over=True)
        assert [action.state for action in await engine.actions()] == ["withdrawn"] * 2
        assert len(await engine.receipts("skipped")) == 1


async def storm(engine, size):
    for _ in range(size):
        await engine.signal({"service": "api", "over": False, "log": "x" * 1000})
    await engine.later(61)


@pytest.mark.parametrize(("size", "effects"), [(3, [("search", "3 alerts")]), (4, [])])
async def test_a_step_is_refused_a_group_that_is_too_large_to_read(world, monkeypatch, size, effects):
    monkeypatch.setattr(prompts, "LONGEST_GROUP", 2500)
    steps = [{"tool": "search", "args": {"to": "{{ events | length }} alerts"}}]
    async with world.engine(configuration({"w": {"triggers": [GROUPED], "steps": steps}})) as engine:
        await storm(engine, size)
        [run] = await engine.runs()
        assert world.effects == effects
        assert ("over the 2,500 characters" in (run.reason or "")) == (not effects)


async def test_a_step_never_counts_only_part_of_a_group(world, monkeypatch):
    monkeypatch.setattr(prompts, "MOST_EVENTS", 2)
    steps = [{"tool": "search", "args": {"to": "{{ events | length }} alerts"}}]
    async with world.engine(configuration({"w": {"triggers": [GROUPED], "steps": steps}})) as engine:
        await storm(engine, 3)
        assert ([run.state for run in await engine.runs()], world.effects) == (["failed"], [])


async def test_an_agent_is_told_that_its_group_was_cut(world, monkeypatch):
    monkeypatch.setattr(prompts, "LONGEST_GROUP", 2500)
    world.model = lambda messages: says(messages[-1].parts[-1].content)
    agent = {"triggers": [GROUPED], "instructions": "Help.", "tools": ["search"]}
    async with world.engine(configuration({"w": agent})) as engine:
        await storm(engine, 5)
        [run] = await engine.runs()
        assert "5 events, cut to the first 3." in run.answer
