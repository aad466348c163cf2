import asyncio
import threading
import time
from contextlib import closing

import pytest

from bot.governance import receipts
from policy.signals import Signal
from storage import receipts as stored_receipts
from storage import signals, writer
from storage.database import Database
from storage.marks import Mark
from storage.store import Store

pytestmark = pytest.mark.on_both_databases


@pytest.fixture
async def store(database_url):
    opened = Store(Database(database_url, secrets={"hunter2-secret"}))
    yield opened
    await opened.close()


async def test_a_write_that_raises_leaves_nothing_and_its_batch_still_commits(store):
    def broken(tx):
        Mark("t").put(tx, "broken", 1)
        receipts.leave(tx, "broken", "")
        raise ValueError("no")

    gate = threading.Event()
    store.write(lambda tx: gate.wait())
    batch = [store.write(Mark("t").put, "a", 1), store.write(broken), store.write(Mark("t").put, "b", 2)]
    gate.set()
    outcomes = await asyncio.gather(*batch, return_exceptions=True)

    assert [type(outcome) for outcome in outcomes] == [type(None), ValueError, type(None)]
    assert await store.read(Mark("t").all) == {"a": 1, "b": 2}
    assert (await store.read(stored_receipts.head))[0] == 0


async def test_a_write_that_waits_for_a_topic_joins_the_commit_that_wakes_it(store):
    def waking(tx):
        tx.wake("topic")
        return tx

    waiting = asyncio.create_task(store.write_when_woken("topic", lambda tx: tx))
    await asyncio.sleep(0)
    assert await store.write(waking) is await waiting


async def test_a_write_that_keeps_waking_itself_lets_a_queued_one_in(database_url):
    order, done = [], threading.Event()

    def claim(tx):
        order.append("claim")
        if len(order) == 1:
            thread.submit(writer.QueuedWrite(lambda tx: order.append("stop"), None))
        if len(order) < 10:
            tx.wake("runs")
            thread.submit_when_woken("runs", writer.QueuedWrite(claim, None))
        else:
            done.set()

    with closing(Database(database_url)) as database, closing(writer.Writer(database, id)) as thread:
        thread.submit_when_woken("runs", writer.QueuedWrite(claim, None))
        thread.wake("runs")
        assert await asyncio.to_thread(done.wait, 20)
    assert order[:3] == ["claim", "stop", "claim"]


async def test_a_signal_is_stored_once_whatever_its_text_holds(store):
    signal = Signal("k" * 10_000 + "\0", "email", "a\0b", {"text": "a\0b"}, thread="t" * 10_000)
    first, second = await asyncio.gather(store.write(signals.add, signal), store.write(signals.add, signal))
    assert second is None
    assert (await store.read(signals.get, first.id)).event == {"text": "a\0b"}


async def test_no_secret_enters_a_receipt(store):
    await store.write(receipts.leave, "failed", "login hunter2-secret", detail={"args": ["hunter2-secret"]})
    [row] = await store.read(lambda tx: tx.connection.execute(stored_receipts.receipts.select()).all())
    assert row.detail == '{"text":"login [secret]","args":["[secret]"]}'


async def test_another_process_gets_a_turn_amid_slow_writes(store, database_url, monkeypatch):
    monkeypatch.setattr(writer, "LONGEST_STRETCH", 0.1)
    terminal, began, stopped = Database(database_url), threading.Event(), []

    def slow(tx):
        began.set()
        if Mark("t").get(tx, "stop"):
            stopped.append(True)
        else:
            time.sleep(0.1)

    def stop():
        began.wait()
        with terminal.writing() as tx:
            Mark("t").put(tx, "stop", True)

    await asyncio.gather(*(store.write(slow) for _ in range(60)), asyncio.to_thread(stop))
    terminal.close()
    assert len(stopped) > 30
