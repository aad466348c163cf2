"""A move that is slow to find is found beside the writer, and comes to the same."""

import asyncio
import threading

import pytest

from bot.governance import controls
from bot.workers import planning
from policy.actions import State
from policy.runs import RunState
from tests.engine import MAYA, configuration

SIFTER = configuration(
    {
        "w": {
            "steps": [
                {"tool": "search", "args": {"to": "nobody"}, "when": "event.sizes | max > 10"},
                {"tool": "search", "args": {"to": "{{ event.sizes | sum }}"}},
            ]
        }
    }
)


@pytest.fixture
def planned(monkeypatch):
    """Nothing is quick enough for the writer. A plan waits, once it has begun, while `go_on` is clear."""
    plan = planning.plan

    def watched(*args):
        watched.begun.set()
        watched.go_on.wait(20)
        return plan(*args)

    watched.begun, watched.go_on = threading.Event(), threading.Event()
    watched.go_on.set()
    monkeypatch.setattr(planning, "MOMENT_SECONDS", 0)
    monkeypatch.setattr(planning, "plan", watched)
    return watched


async def test_slow_templates_lead_to_the_same_calls_and_the_same_failure(world, planned):
    async with world.engine(SIFTER) as engine:
        await engine.signal({"sizes": [1, 2]})
        await engine.signal({"weights": []})
        done, failed = await engine.runs()
    assert planned.begun.is_set() and world.effects == [("search", "3")]
    assert (done.state, failed.state) == (RunState.DONE, RunState.FAILED)
    assert failed.reason.startswith("Step 1: ") and "no field 'sizes'" in failed.reason


@pytest.mark.parametrize(("stop", "effects"), [(controls.kill, []), (controls.pause, [("search", "3")])])
async def test_a_stop_gets_through_while_a_move_is_sought_and_holds_it(world, planned, stop, effects):
    planned.go_on.clear()
    async with world.engine(SIFTER) as engine:
        await engine.signal({"sizes": [1, 2]})
        assert await asyncio.to_thread(planned.begun.wait, 20)
        await engine.write(stop, MAYA, "everything")
        planned.go_on.set()
        assert await engine.actions(*State) == []
        await engine.write(controls.resume, MAYA, "everything")
        await engine.settle()
    assert world.effects == effects
