"""A governed MCP read against the bare client's call plus two commits, on mcp-server-time."""

import asyncio
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from mcp import Client, StdioServerParameters

from bot.runtime import mcp
from policy.actions import State
from tests.benchmarks.figures import compared, medians
from tests.engine import World, configuration

SERVER = str(Path(sys.executable).with_name("mcp-server-time"))
READS, ROUNDS = 10, 40
ZONES = [{"timezone": f"Etc/GMT+{hours}"} for hours in range(READS)]


async def bare(client, database):
    """Seconds for one call and the two commits that any durable record of it needs."""
    started = time.perf_counter()
    for args in ZONES:
        assert not (await client.call_tool("get_current_time", args)).is_error
    for _ in range(2 * READS):
        database.execute("INSERT INTO log VALUES ('a call')")
    return (time.perf_counter() - started) / READS


async def governed(engine, finished):
    """Seconds for each read of a playbook, with its share of the run's own start and end."""
    started = time.perf_counter()
    await engine.signal()
    await finished.get()
    return (time.perf_counter() - started) / READS


async def compare(folder):
    finished, world = asyncio.Queue(), World(folder)
    world.before_effect = finished.put
    steps = [{"tool": "clock.get_current_time", "args": args} for args in ZONES]
    worker = {"steps": [*steps, {"tool": "search", "args": {"to": "the end"}}]}
    clock = {"command": SERVER, "risks": {"get_current_time": "read"}}
    with closing(sqlite3.connect(folder / "bare.db", isolation_level=None)) as database:
        database.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE log (line)")
        async with (
            Client(StdioServerParameters(command=SERVER)) as client,
            world.engine(configuration({"reader": worker}, mcp={"clock": clock})) as engine,
        ):
            serving = asyncio.create_task(mcp.services(engine.node)["mcp clock"]())
            rounds = []
            for _ in range(ROUNDS):
                rounds.append((await bare(client, database), await governed(engine, finished)))
                await engine.settle()
            assert len(await engine.actions(State.EXECUTED)) == ROUNDS * (READS + 1)
            serving.cancel()
            await asyncio.wait([serving])
    return [medians([each * 1000 for each in times]) for times in zip(*rounds, strict=True)]


def measure():
    with tempfile.TemporaryDirectory() as folder:
        least, read = asyncio.run(compare(Path(folder)))
    yield compared("a governed MCP read, against the bare call and two commits", read, least, "ms", 2)
