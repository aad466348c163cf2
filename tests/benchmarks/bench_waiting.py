"""How soon a waiting caller hears of a decision, beside a bare long poll, and what a thousand cost."""

import asyncio
import resource
import sqlite3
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
from tests.benchmarks.figures import Figure, compared, medians
from tests.benchmarks.outside import serving
from tests.engine import MAYA
from tests.outside import TOKEN
from tests.ports import free_port

DECISIONS, CALLERS = 100, 1_000
SECONDS = 10
"""As long as the time between a stream's notes of progress."""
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
    await asyncio.sleep(0.03)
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
    return compared("hearing of a decision / a bare long poll", medians(ours), medians(bare), "ms", 3)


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
    """The reads and writes of the database, and the percent of a core, while nothing happens."""
    await until(is_quiet, "the bot to catch up", timeout=120)
    store = node.store
    with (
        patch.object(store, "read", wraps=store.read) as read,
        patch.object(store, "write", wraps=store.write) as write,
    ):
        began = time.process_time()
        await asyncio.sleep(SECONDS)
        return read.call_count + write.call_count, (time.process_time() - began) / SECONDS * 100


def proposals(http):
    return asyncio.gather(*(propose(http, f"{time.time_ns()} {number}") for number in range(CALLERS)))


async def cost_of_callers(node, http, wait, ids):
    """The cost with a caller waiting for each proposal. Each must then hear its answer."""
    callers = [asyncio.create_task(wait(http, each)) for each in ids]
    found = await cost(node)
    assert not (early := [caller for caller in callers if caller.done()]), (len(early), early[0])
    await asyncio.gather(
        *(node.store.write(decide.respond, node.setup, MAYA, each, "Not now.") for each in ids)
    )
    await asyncio.gather(*callers)
    return found


async def compare(folder):
    port, unlimited = free_port(), aiohttp.TCPConnector(limit=0)
    async with (
        serving(folder, port, []) as node,
        aiohttp.ClientSession(f"http://127.0.0.1:{port}", headers=HEADERS, connector=unlimited) as http,
    ):
        figures = [await hearing(folder, node, http)]
        ids = await proposals(http)
        idle_trips, idle_cpu = await cost(node)
        for name, wait in (("the API", over_the_api), ("/mcp", over_mcp)):
            trips, cpu = await cost_of_callers(node, http, wait, ids or await proposals(http))
            ids = None
            detail = (
                f"{trips} against {idle_trips} in {SECONDS} s;"
                f" {cpu:.1f}% of a core, with the callers' own share, against {idle_cpu:.1f}%"
            )
            # The margin is for periodic upkeep. One poll by each caller would make it 10 or more.
            title = f"database reads and writes with 1,000 callers waiting on {name} / with none"
            figures.append(Figure(title, [trips / idle_trips], 1.25, detail=detail))
        return figures


def measure():
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8 * CALLERS), most))
    with TemporaryDirectory() as folder:
        return asyncio.run(compare(Path(folder)))
