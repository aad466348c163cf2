"""llama-server with one model, behind a meter that counts what each contender asks of it."""

import asyncio
import hashlib
import json
from contextlib import asynccontextmanager
from dataclasses import asdict
from pathlib import Path

import aiohttp
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.sandbox.waiting import until
from connectors.docs import Docs
from tests.ports import free_port

BUILD = Path(__file__).parents[2] / "build" / "eval"
LONGEST_ANSWER = 400
"""Tokens. A weak model can repeat itself without end, at a few tokens a second."""


class Meter:
    """Passes requests on to the model, and searches the help pages for an agent in another process.

    The temperature is 0, so an answer is kept on disk and given again for the very same request.
    """

    def __init__(self, model, upstream, session):
        self.url = None
        self._model, self._upstream, self._session = model, upstream, session
        self._docs, self._usage = None, []
        self.app = web.Application()
        self.app.router.add_post("/v1/chat/completions", self._complete)
        self.app.router.add_get("/search", self._search)

    def search_in(self, folder):
        self._docs = Docs(Path(folder))

    def take(self):
        """The calls and tokens since this was last asked."""
        usage, self._usage = self._usage, []
        return len(usage), sum(usage)

    async def ask(self, body):
        body = body | {"model": self._model, "temperature": 0, "max_tokens": LONGEST_ANSWER}
        body.pop("max_completion_tokens", None)
        kept = BUILD / "answers" / hashlib.sha256(json.dumps(body).encode()).hexdigest()
        if not kept.exists():
            async with self._session.post(f"{self._upstream}/v1/chat/completions", json=body) as response:
                if not response.ok:
                    self._usage.append(0)
                    return response.status, await response.json()
                kept.parent.mkdir(exist_ok=True)
                kept.write_text(json.dumps({"request": body, "answer": await response.json()}, indent=1))
        answer = json.loads(kept.read_text())["answer"]
        self._usage.append(answer["usage"]["total_tokens"])
        return 200, answer

    async def _complete(self, request):
        status, answer = await self.ask(await request.json())
        return web.json_response(answer, status=status)

    async def _search(self, request):
        found = await self._docs.search(request.query["query"], int(request.query["limit"]))
        return web.json_response([asdict(passage) for passage in found])


@asynccontextmanager
async def metered(server, model, threads):
    port = free_port()
    options = ["--jinja", "--host", "127.0.0.1", "--port", port, "--ctx-size", 8192, "--parallel", 1]
    options += ["--threads", threads, "--model", BUILD / "models" / f"{model}.gguf"]
    with (BUILD / "llama-server.log").open("w") as log:
        process = await asyncio.create_subprocess_exec(server, *map(str, options), stdout=log, stderr=log)
    try:
        async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout()) as session:
            upstream = f"http://127.0.0.1:{port}"
            await until(lambda: _is_up(session, upstream), f"llama-server, whose log is {log.name}", 300)
            meter = Meter(model, upstream, session)
            async with TestServer(meter.app) as front:
                meter.url = f"http://127.0.0.1:{front.port}"
                yield meter
    finally:
        process.kill()
        await process.wait()


async def _is_up(session, url):
    try:
        async with session.get(f"{url}/health") as response:
            return response.ok
    except aiohttp.ClientConnectionError:
        return False
