import asyncio
import os
from datetime import UTC, datetime, timedelta

import pytest

from bot.governance import controls
from bot.runtime import jobs
from bot.triggers import change, items, polling, watches
from connectors.errors import Rejected
from storage.marks import Mark
from tests.bot.triggers.running import NOTIFY, events, look, running, told, troubles
from tests.engine import MAYA, configuration


def watcher(trigger, **sections):
    return configuration({"watcher": {"triggers": [{"change": trigger}], "steps": [NOTIFY]}}, **sections)


def save(path, text):
    path.write_text(text)
    os.utime(path, (1e9, 1e9))


@pytest.fixture
def drop(tmp_path):
    (tmp_path / "drop").mkdir()
    save(tmp_path / "drop/old.txt", "old")
    return tmp_path / "drop"


async def test_a_file_dropped_in_a_folder_wakes_the_worker(world, drop):
    async with running(world, watcher({"folder": "drop", "every": "1s"})) as bot:
        await bot.until(lambda tx: Mark("baselines").all(tx))
        save(drop / "new.txt", "new")
        save(drop / "~$new.docx", "a lock")
        assert [event["name"] for event in await bot.until(told)] == ["new.txt"]
        assert (await bot.receipts("noticed"))[0].trigger == "change: drop"


async def test_each_change_fires_once_and_a_brief_absence_is_none(world, drop):
    async with world.engine(watcher({"folder": "drop"})) as bot:
        await look(bot, change)
        for text in ("longer", "longer", "old"):
            save(drop / "old.txt", text)
            await look(bot, change)
        (drop / "old.txt").unlink()
        await look(bot, change)
        save(drop / "old.txt", "old")
    async with world.engine(watcher({"folder": "drop", "every": "1h"})) as bot:
        await look(bot, change)
        assert [event["size"] for event in await events(bot)] == [6, 3]


async def test_a_meeting_fires_once_ten_minutes_before_it_starts(world, tmp_path):
    start = datetime.now(UTC) + timedelta(minutes=30)
    (tmp_path / "team.ics").write_text(
        f"BEGIN:VCALENDAR\nBEGIN:VEVENT\nUID:a\nSUMMARY:Standup\nDTSTART:{start:%Y%m%dT%H%M%SZ}\n"
        "RRULE:FREQ=DAILY\nEND:VEVENT\nEND:VCALENDAR\n"
    )
    trigger = {"tool": "calendar.events", "args": {"within": "10m"}, "key": "uid"}
    async with world.engine(watcher(trigger, calendars={"team": {"file": "team.ics"}})) as bot:
        fired = []
        for later in (0, 15 * 60, 6 * 60, 60, 86400):
            await look(bot, change, later)
            fired.append(len(await events(bot)))
    assert fired == [0, 0, 1, 1, 2]


async def test_too_many_meetings_are_an_error_and_not_a_shorter_list(world, tmp_path, monkeypatch):
    monkeypatch.setattr("bot.tools.calendar.MOST_EVENTS", 3)
    (tmp_path / "team.ics").write_text(
        "BEGIN:VCALENDAR\nBEGIN:VEVENT\nUID:a\nDTSTART:20200101T090000Z\nRRULE:FREQ=DAILY\n"
        "END:VEVENT\nEND:VCALENDAR\n"
    )
    trigger = {"tool": "calendar.events", "args": {"within": "7d"}, "key": "uid"}
    async with running(world, watcher(trigger, calendars={"team": {"file": "team.ics"}})) as bot:
        [trouble] = await bot.until(troubles)
        assert "More than 3 events" in trouble


async def test_a_poll_that_fails_is_one_incident_until_it_works_again(world, drop):
    drop.rename(hidden := drop.with_name("gone"))
    async with running(world, watcher({"folder": "drop", "every": "1s"})) as bot:
        [trouble] = await bot.until(troubles)
        assert "change: drop of watcher is not working" in trouble
        hidden.rename(drop)
        await bot.until(lambda tx: not troubles(tx))
        assert [len(await bot.receipts(kind)) for kind in ("incident", "recovered")] == [1, 1]


async def test_polling_needs_consent_and_keeps_to_the_admins_shortest_interval(world, drop, monkeypatch):
    (world.folder / "admin.yml").write_text("min_poll_interval: 5m")
    naps, looks = [], []

    async def ticks(node, job):
        while True:
            yield
            naps.append(world.clock.ahead)
            world.clock.ahead += 30
            if len(naps) == 3:
                await bot.write(controls.enable, MAYA, "everything")

    async def note(node, watch):
        looks.append(world.clock.ahead)
        if len(looks) == 3:
            raise asyncio.CancelledError

    async with world.engine(watcher({"folder": "drop"}, admin_policy="admin.yml"), enabled=False) as bot:
        [watch] = watches.configured(bot.node.setup, "change")
        with monkeypatch.context() as patch, pytest.raises(asyncio.CancelledError):
            patch.setattr(jobs, "ticks", ticks)
            await polling.poll(bot.node, watch, 1, note)
    assert looks == [90, 390, 690]


@pytest.mark.parametrize(
    ("result", "names"),
    [
        ([{"id": 1}, {"id": 2}], ["1", "2"]),
        ({"warnings": ["slow"], "data": {"issues": [{"id": 1}]}}, ["1"]),
        ({"warnings": ["slow"], "issues": []}, []),
        ({"id": 7, "labels": [{"id": 1}]}, ["7"]),
    ],
)
def test_items_are_found_however_a_result_wraps_them(result, names):
    assert list(items.by_key(result, "id")) == names


def test_an_item_without_the_key_is_refused():
    with pytest.raises(Rejected, match="no `id`"):
        items.by_key([{"name": "a"}], "id")
