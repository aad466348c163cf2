import asyncio
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

import pytest

from bot.sandbox.waiting import until
from tests.bot.triggers.running import NOTIFY, running
from tests.engine import configuration

pytestmark = pytest.mark.on_both_databases

NOTIFIER = configuration({"echo": {"steps": [NOTIFY]}})


@asynccontextmanager
async def stuck(start):
    """Keep a thread busy for as long as the block lasts."""
    began, freed = threading.Event(), threading.Event()
    work = asyncio.ensure_future(start(lambda tx: began.set() or freed.wait()))
    try:
        await until(began.is_set, "the thread to be taken")
        yield
    finally:
        freed.set()
        await work


async def get(bot, path):
    async with bot.http.get(path) as answer:
        return answer.status, await answer.text()


async def test_a_stuck_writer_shows_until_it_writes_again(world):
    async with running(world, NOTIFIER) as bot:
        assert await get(bot, "/healthz") == (200, "ok\n")
        async with stuck(bot.node.store.write):
            world.clock.ahead += 11
            assert await get(bot, "/healthz") == (
                503,
                "database: This node has written nothing for 10 seconds: it is stuck or locked out.\n",
            )
        await bot.node.beat()
        assert await get(bot, "/healthz") == (200, "ok\n")


async def test_health_and_metrics_answer_while_every_thread_of_the_store_is_taken(world):
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(1))
    async with running(world, NOTIFIER) as bot:
        await get(bot, "/healthz")
        async with stuck(bot.node.store.read), stuck(bot.node.store.write), asyncio.timeout(10):
            assert [(await get(bot, path))[0] for path in ("/healthz", "/metrics")] == [200, 200]


async def test_what_a_check_needs_is_not_imported_while_other_threads_build_queries(world, monkeypatch):
    monkeypatch.delitem(sys.modules, "sqlalchemy.ext.asyncio", raising=False)
    async with running(world, NOTIFIER):
        assert "sqlalchemy.ext.asyncio" in sys.modules
