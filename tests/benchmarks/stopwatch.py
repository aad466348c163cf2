"""Timing the jobs of a running bot in processor time, which a busy machine does not stretch.

The bot has a process of its own, so that the work of the sandbox's servers and clients is not counted.
"""

import asyncio
import gc
import os
import resource
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager
from multiprocessing import get_context, parent_process
from typing import NamedTuple

from bot import app
from bot.config.loading import load
from bot.setup import set_up
from storage.database import Database
from tests.benchmarks.figures import log_only_trouble
from tests.harness import environment

BETWEEN_PROBES = 0.02


class Lap(NamedTuple):
    seconds: float
    """What the bot spent, with the commands and readers that ended meanwhile."""
    stall: float
    """The longest that an acknowledgement would have waited for the event loop and the writer."""


class Stopwatch(ProcessPoolExecutor):
    """The process in which one bot after another is run and timed."""

    def __init__(self):
        super().__init__(1, get_context("spawn"), _TimedBot.move_in)

    async def call(self, method, *args):
        return await asyncio.wrap_future(self.submit(_TimedBot.answer, method, *args))

    @asynccontextmanager
    async def timing(self, note):
        """Time the block, and hand its `Lap` to `note`."""
        began = await self.call(_TimedBot.begin_lap) + _spent_by_children()
        yield
        spent, stall = await self.call(_TimedBot.end_lap)
        note(Lap(spent + _spent_by_children() - began, stall))

    async def start(self, file):
        await self.call(_TimedBot.start, file)

    async def stop(self):
        await self.call(_TimedBot.stop)

    async def with_node(self, function):
        """Await a function of the bot's node, there."""
        return await self.call(_TimedBot.with_node, function)

    async def move_clock(self, seconds):
        await self.call(_TimedBot.move_clock, seconds)


class _TimedBot:
    """Lives in the stopwatch's process, on an event loop that runs between the calls too."""

    resident = None

    def __init__(self):
        self._loop = asyncio.new_event_loop()
        self._running = AsyncExitStack()
        self._node = self._probe = None
        self._ahead = 0
        self._is_timing = False
        threading.Thread(target=self._loop.run_forever, daemon=True).start()

    @classmethod
    def move_in(cls):
        log_only_trouble()
        threading.Thread(target=_end_when_orphaned, daemon=True).start()
        cls.resident = cls()

    @classmethod
    def answer(cls, method, *args):
        return asyncio.run_coroutine_threadsafe(method(cls.resident, *args), cls.resident._loop).result()

    async def start(self, file):
        setup, self._ahead = set_up(load(file, environment())), 0
        config = setup.config
        database = Database(config.database, config.zone, config.secrets, lambda: time.time() + self._ahead)
        gc.unfreeze()
        gc.collect()  # The last bot, of which a new process would have nothing.
        self._node = await self._running.enter_async_context(app.running(setup, database))
        gc.freeze()  # As `signoff run` does.

    async def stop(self):
        if self._is_timing:
            await self.end_lap()
        await self._running.aclose()

    async def with_node(self, function):
        return await function(self._node)

    async def move_clock(self, seconds):
        self._ahead += seconds

    async def begin_lap(self):
        self._is_timing, self._probe = True, asyncio.create_task(self._longest_stall())
        return time.process_time() + _spent_by_children()

    async def end_lap(self):
        self._is_timing = False
        stall = await self._probe
        return time.process_time() + _spent_by_children(), stall

    async def _longest_stall(self):
        """The whole process's time counts, since another thread can hold the interpreter's lock."""
        longest = 0
        while self._is_timing:
            began = time.process_time()
            await asyncio.sleep(BETWEEN_PROBES)
            await self._node.store.write(lambda tx: None)
            longest = max(longest, time.process_time() - began)
        return longest


def _end_when_orphaned():
    parent_process().join()
    os._exit(1)


def _spent_by_children():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
