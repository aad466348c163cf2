"""A clock that is set a day ahead and then corrected stops nothing."""

import asyncio

from bot.governance import attention, controls, decide
from bot.reports import digest_schedule
from bot.triggers import polling, schedule, watches
from policy.actions import State
from policy.clock import DAY, HOUR
from storage import controls as switches
from storage import leases
from storage.incidents import Incident
from tests.bot.triggers.running import NOTIFY, SEND, events, running, told
from tests.engine import MAYA, SLACK, configuration

SENDER = {"sender": {"steps": [SEND]}}


def reporter(when):
    return configuration({"report": {"triggers": [{"schedule": when}], "steps": [NOTIFY]}})


async def test_a_running_schedule_goes_on(world):
    world.clock.ahead = DAY
    async with running(world, reporter({"every": "1s"})) as bot:
        [first, *_] = await bot.until(told)
        world.clock.ahead = 0
        await bot.until(lambda tx: any(event["slot"] < first["slot"] for event in told(tx)))


async def test_a_schedule_goes_on_after_a_restart_and_no_slot_fires_twice(world):
    async def look_at(*moments):
        async with world.engine(reporter("0 9,17 * * *")) as bot:
            for moment in moments:
                world.clock.set(f"2030-01-{moment}")
                await bot.do(schedule.fire, *watches.configured(bot.node.setup, "schedule"))
            return [event["slot"][8:16] for event in await events(bot)], await bot.receipts("skipped")

    _, missed = await look_at("07T08:59", "08T09:01")
    fired, skipped = await look_at("07T09:05", "07T17:01", "08T09:01", "08T17:01")
    assert fired == ["08T09:00", "07T17:00", "08T17:00"]
    assert ["fired already" in receipt.detail for receipt in skipped[len(missed) :]] == [True]


async def test_the_digest_goes_on(world):
    world.clock.set("2030-01-08T10:00")
    async with world.engine(configuration(SENDER, {"digest": "0 9 * * *"})) as bot:
        await bot.proposal()
        for moment in ("08T10:00", "07T08:00", "07T09:01"):
            world.clock.set(f"2030-01-{moment}")
            await bot.do(digest_schedule.send_due)
        assert len(await bot.receipts("digest")) == 1


async def test_a_poll_goes_on(world):
    looked = asyncio.Queue()
    world.clock.ahead = DAY
    async with world.engine(configuration(SENDER)) as bot, asyncio.timeout(20):
        trouble = polling.Trouble(bot.node, Incident("poll", "", ""))
        task = asyncio.create_task(polling.repeat(bot.node, trouble, HOUR, lambda: looked.put("look")))
        await looked.get()
        world.clock.ahead = 0
        assert await looked.get()
        task.cancel()


async def test_timers_runs_and_leases_from_the_wrong_clock_come_back_after_a_restart(world):
    settings = configuration(SENDER, {"review": {"slack": "C0OPS"}, "remind_after": "1h"}, slack=SLACK)
    world.clock.ahead = DAY
    async with world.engine(settings) as bot:
        await bot.proposal()
    async with world.engine(settings, serving=False) as bot:
        await bot.signal()
        await bot.write(controls.pause, MAYA, "worker:other", HOUR)
        await bot.write(leases.take, "mailbox", "a node that has died")
        await bot.node.beat()
    world.clock.ahead = 0
    async with world.engine(settings) as bot:
        await bot.node.beat()
        assert len(await bot.actions()) == 2
        await bot.later(HOUR + 60)
        assert len(await bot.notices("reminder")) == 2
        assert (await bot.write(switches.current)).stops == []
        assert await bot.write(leases.take, "mailbox", bot.node.name)
        assert "went back by 1 day" in (await bot.receipts("clock"))[0].detail


async def test_the_days_interruptions_are_remembered(world):
    async with world.engine(configuration(SENDER)) as bot:
        for moment in ("07T09:00", "07T09:01", "08T09:02", "07T09:03"):
            world.clock.set(f"2030-01-{moment}")
            await bot.write(attention.interrupt, bot.node.config, "ops")
        assert await bot.write(attention.interruptions_today, "ops") == (3, 0)


async def test_a_proposal_that_expired_early_waits_again_and_its_run_goes_on(world):
    settings = configuration(SENDER, {"review": {"slack": "C0OPS"}, "expire_after": "8h"}, slack=SLACK)
    async with world.engine(settings) as bot:
        await bot.proposal()
        await bot.later(DAY)
        early = await bot.proposal({"second": True})
        await bot.later(DAY)
        await bot.node.beat()
        world.clock.ahead -= DAY
        await bot.node.beat()
        [notice] = await bot.notices("incident")
        assert notice.payload["text"].endswith("1 proposal expired too early.")
        assert [action.id for action in await bot.actions(State.PENDING)] == [early.id]
        assert (await bot.do(decide.accept, MAYA, early.id)).ok
        assert (len(await bot.receipts("finished")), len(world.effects)) == (1, 1)
