"""Webhook intake, stored before the 202, beside a bare handler that commits one SQLite row per request."""

import asyncio
import gc
import multiprocessing
import sqlite3
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import aiohttp
import orjson
from aiohttp import web

from bot import app
from bot.governance import controls
from bot.sandbox.waiting import until
from tests.benchmarks.figures import compared, log_only_trouble
from tests.engine import MAYA, World, configuration
from tests.ports import free_port

ROUNDS, REQUESTS = 5, 320
WORKER = {"steps": [{"tool": "send", "args": {"to": "ann@client.test"}}]}


def serve_bare(folder, port):
    database = sqlite3.connect(folder / "bare.db")
    database.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE hooks (body BLOB)")

    async def store(request):
        body = await request.read()
        with database:
            database.execute("INSERT INTO hooks VALUES (?)", (body,))
        return web.Response(status=202)

    application = web.Application()
    application.router.add_post("/hooks/hook", store)
    web.run_app(application, host="127.0.0.1", port=port, access_log=None, print=None)


def serve_signoff(folder, port):
    """Every delivery is verified, stored, given a run and a receipt. The worker is paused: this is intake."""

    async def serve():
        setup = World(folder).setup(configuration({"worker": WORKER}, listen=f"127.0.0.1:{port}"))
        async with app.running(setup) as node:
            await node.store.write(controls.enable, MAYA, "everything")
            await node.store.write(controls.pause, MAYA, "worker:worker")
            gc.freeze()  # As `signoff run` does.
            await asyncio.Event().wait()

    log_only_trouble()
    asyncio.run(serve())


async def rate(port, senders, requests):
    async def send(count):
        for _ in range(count):
            body = orjson.dumps({"status": "firing", "title": "Disk full", "at": time.time_ns()})
            async with http.post(f"http://127.0.0.1:{port}/hooks/hook", data=body) as response:
                assert response.status == 202

    async with aiohttp.ClientSession(headers={"Authorization": "Bearer hook-secret"}) as http:
        began = time.perf_counter()
        await asyncio.gather(*(send(requests // senders) for _ in range(senders)))
        return requests // senders * senders / (time.perf_counter() - began)


async def answers(port):
    try:
        return await rate(port, 1, 20)
    except aiohttp.ClientConnectionError:
        return False


async def compare(bare, ours):
    await until(lambda: answers(bare), "the bare server", timeout=60)
    await until(lambda: answers(ours), "Signoff", timeout=60)
    figures = []
    for senders in (1, 32):
        rounds = [[await rate(port, senders, REQUESTS) for port in (bare, ours)] for _ in range(ROUNDS)]
        theirs, mine = zip(*rounds, strict=True)
        name = f"webhook intake, {senders} at a time"
        figures.append(compared(name, mine, theirs, "a second", 0.5, at_least=True))
    return figures


def measure():
    ports, spawn = (free_port(), free_port()), multiprocessing.get_context("spawn")
    with TemporaryDirectory() as folder:
        servers = [
            spawn.Process(target=serve, args=(Path(folder), port))
            for serve, port in zip((serve_bare, serve_signoff), ports, strict=True)
        ]
        for server in servers:
            server.start()
        try:
            return asyncio.run(compare(*ports))
        finally:
            for server in servers:
                server.kill()
                server.join()
