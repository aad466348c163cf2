"""How soon a waiting caller hears of a decision, beside a bare long poll, and what a thousand cost."""

import asyncio
import resource
import sqlite3
import statistics
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import aiohttp
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from bot.governance import decide
from bot.governance.shown import Shown
from bot.sandbox.waiting import until
from tests.benchmarks.figures import Figure
from tests.benchmarks.outside import serving
from tests.engine import MAYA
from tests.outside import TOKEN
from tests.ports import free_port

DECISIONS, CALLERS = 200, 1_000
SECONDS = 15
"""As long as the time between a stream's keep-alives."""
HEADERS = {"Authorization": f"Bearer {TOKEN}", "Accept": "application/json, text/event-stream"}


async def propose(http, number):
    async with http.post(
        "/v1/actions", json={"tool": "Bash", "args": {"command": f"echo {number}"}}
    ) as answer:
        return (await answer.json())["id"]


async def heard_after(http, url, decision):
    """Milliseconds from the start of a decision until a caller that was already waiting has read it."""

    async def poll():
        async with http.get(url) as answer:
            assert (await answer.json())["state"] == "approved"
        return time.perf_counter()

    waiting = asyncio.create_task(poll())
    await asyncio.sleep(0.05)
    began = time.perf_counter()
    await decision()
    return (await waiting - began) * 1000


async def hearing(folder, node, http):
    decided = asyncio.Queue()

    async def bare_poll(_):
        return web.json_response({"state": await decided.get()})

    async def bare_decision():
        database.execute("INSERT INTO decisions VALUES ('approved')")
        decided.put_nowait("approved")

    def accept():
        return node.store.write(decide.accept, node.setup, MAYA, action_id, shown=Shown(whole=True))

    bare, ours = [], []
    with closing(sqlite3.connect(folder / "bare.db", isolation_level=None)) as database:
        database.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE decisions (state)"
        )
        async with RawTestServer(bare_poll) as server:
            for number in range(DECISIONS):
                action_id = await propose(http, number)
                bare.append(await heard_after(http, server.make_url("/"), bare_decision))
                ours.append(await heard_after(http, f"/v1/actions/{action_id}?wait=30", accept))
    said = ["{1:.2f} ms ({0:.2f} to {2:.2f})".format(*statistics.quantiles(each)) for each in (ours, bare)]
    ratio = statistics.median(ours) / statistics.median(bare)
    return Figure("hearing of a decision / a bare long poll", ratio, 3, False, " against ".join(said))


async def over_the_api(http, action_id):
    async with http.get(f"/v1/actions/{action_id}?wait=600") as answer:
        assert b"Not now." in (said := await answer.read()), said


async def over_mcp(http, action_id):
    params = {"name": "signoff_wait", "arguments": {"id": action_id}, "_meta": {"progressToken": 1}}
    message = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
    async with http.post("/mcp?wait=600", json=message) as answer:
        assert b"Not now." in (said := await answer.read()), said


async def is_quiet():
    began = time.process_time()
    await asyncio.sleep(1)
    return time.process_time() - began < 0.02


async def cost(node):
    """The database's reads, and the percent of a core, while nothing happens."""
    await until(is_quiet, "the bot to catch up", timeout=120)
    with patch.object(node.store, "read", wraps=node.store.read) as read:
        began = time.process_time()
        await asyncio.sleep(SECONDS)
        return read.call_count, (time.process_time() - began) / SECONDS * 100


async def crowd(node, http, wait):
    """The cost of a thousand proposals with no caller, and then with one each."""
    ids = await asyncio.gather(*(propose(http, f"{time.time_ns()} {number}") for number in range(CALLERS)))
    unwatched = await cost(node)
    callers = [asyncio.create_task(wait(http, each)) for each in ids]
    watched = await cost(node)
    assert not (early := [caller for caller in callers if caller.done()]), (len(early), early[0])
    await asyncio.gather(
        *(node.store.write(decide.respond, node.setup, MAYA, each, "Not now.") for each in ids)
    )
    await asyncio.gather(*callers)
    return *unwatched, *watched


async def compare(folder):
    port, unlimited = free_port(), aiohttp.TCPConnector(limit=0)
    async with (
        serving(folder, port, []) as node,
        aiohttp.ClientSession(f"http://127.0.0.1:{port}", headers=HEADERS, connector=unlimited) as http,
    ):
        figures = [await hearing(folder, node, http)]
        for name, wait in (("the API", over_the_api), ("/mcp", over_mcp)):
            reads_before, cpu_before, reads, cpu = await crowd(node, http, wait)
            detail = f"{reads} reads against {reads_before}; {cpu:.1f}% of a core against {cpu_before:.1f}%"
            # Polling would add a read for each caller. Periodic upkeep adds a few dozen to either side.
            title = f"extra database reads for each of 1,000 callers waiting on {name}"
            figures.append(Figure(title, max(reads - reads_before, 0) / CALLERS, 0.1, False, detail))
        return figures


def measure():
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8 * CALLERS), most))
    with TemporaryDirectory() as folder:
        return asyncio.run(compare(Path(folder)))
