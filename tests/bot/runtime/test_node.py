import asyncio

from bot.runtime import node
from bot.runtime.node import supervising
from bot.sandbox.waiting import until
from storage import incidents
from tests.engine import configuration

IDLE = configuration({"worker": {"instructions": "Answer."}})


async def test_a_service_that_keeps_raising_is_started_again_and_is_one_incident(world, monkeypatch):
    monkeypatch.setattr(node, "RESTART_SECONDS", 0)
    faults, recovered = [ValueError("Dear Ann")] * 3, asyncio.Event()

    async def service():
        if faults:
            raise faults.pop()
        recovered.set()

    async with world.engine(IDLE) as engine:
        async with supervising(engine.node, {"flaky": service}):
            await recovered.wait()
        [incident] = await engine.node.store.read(incidents.all_open)
    assert incident.times == 3
    assert "ValueError" in incident.text
    assert "Ann" not in incident.text


async def test_a_service_that_raises_as_it_is_stopped_still_stops(world, monkeypatch):
    monkeypatch.setattr(node, "STOP_SECONDS", 0.05)
    started = asyncio.Event()

    async def service():
        started.set()
        try:
            await asyncio.Event().wait()
        finally:
            raise ConnectionResetError

    async with world.engine(IDLE) as engine:
        async with supervising(engine.node, {"clumsy": service}):
            await started.wait()
        assert "clumsy" not in {task.get_name() for task in asyncio.all_tasks()}


async def test_a_service_is_started_again_even_if_its_fault_cannot_be_recorded(world, monkeypatch):
    monkeypatch.setattr(node, "RESTART_SECONDS", 0)
    monkeypatch.setattr(node, "_report", lambda *_: 1 / 0)
    starts = []

    async def service():
        starts.append("started")
        raise ValueError

    async with world.engine(IDLE) as engine, supervising(engine.node, {"broken": service}):
        await until(lambda: len(starts) > 2)
