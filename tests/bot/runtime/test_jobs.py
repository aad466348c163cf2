"""The scheduler wakes periodic work, whatever happens to the machine's clock."""

import asyncio
from datetime import datetime, timedelta

import pytest
from apscheduler.schedulers import base

from bot.runtime import jobs
from tests.engine import configuration

QUICK = jobs.PeriodicJob("quick", 0.02)
IDLE = {"idle": {"steps": [{"tool": "notify", "args": {"text": "Hello"}}]}}


class MachineClock(datetime):
    ahead = timedelta()

    @classmethod
    def now(cls, tz=None):
        return datetime.now(tz) + cls.ahead


@pytest.fixture(autouse=True)
def quick_job(monkeypatch):
    monkeypatch.setattr(jobs, "JOBS", (*jobs.JOBS, QUICK))
    monkeypatch.setattr(jobs, "LATE_SECONDS", 1)


async def test_the_scheduler_goes_on_after_the_machines_clock_is_set_ahead_and_corrected(world, monkeypatch):
    for module in (base, jobs):
        monkeypatch.setattr(module, "datetime", MachineClock)
    async with world.engine(configuration(IDLE)) as bot, asyncio.timeout(20):
        woken = jobs.ticks(bot.node, QUICK)
        for days in (0, 365, 0):
            monkeypatch.setattr(MachineClock, "ahead", timedelta(days=days))
            for _ in range(3):
                await anext(woken)
            # With no poll of its own, only the scheduler can wake this.
            scheduled = bot.node.store.wakeups(QUICK.name, poll=3600)
            assert [await anext(scheduled) for _ in range(3)] == [None] * 3


async def test_work_that_is_due_between_two_ticks_does_not_wait_for_the_next(world):
    done = asyncio.Queue()

    async def work():
        await done.put("done")
        return bot.node.store.now() + 0.005

    async with world.engine(configuration(IDLE)) as bot, asyncio.timeout(20):
        task = asyncio.create_task(jobs.when_due(bot.node, work))
        assert [await done.get() for _ in range(30)] == ["done"] * 30
        task.cancel()
