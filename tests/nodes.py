"""Real `signoff run` processes that start quickly, for tests that need many: forked with imports done."""

import asyncio
import json
import multiprocessing
import os
import signal
from contextlib import asynccontextmanager

import aiohttp

from bot.cli.program import program
from bot.sandbox.waiting import until
from connectors.slack import pacing
from tests.harness import environment
from tests.ports import free_port

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(
    [
        __name__,
        "bot.serving",
        "bot.slack.serving",
        "connectors.email.mailbox",
        "connectors.models",
        "openai.resources.chat",
        "psycopg",
        "pydantic_ai.models.openai",
        "sqlalchemy.dialects.postgresql",
        "sqlalchemy.ext.asyncio",
    ]
)


def _run(file, log, variables):
    os.environ.clear()
    os.environ.update(variables)
    os.dup2(os.open(log, os.O_WRONLY | os.O_APPEND | os.O_CREAT), 2)
    pacing.POST_INTERVAL = 0  # At Slack's pace, the notices of 200 crashes take ten minutes.
    program(["run", "--config", str(file)])


class Process:
    """A node with the sandbox's configuration, on a port of its own."""

    def __init__(self, sandbox):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.file, self._shared_file = sandbox.folder / f"node-{self.port}.yml", sandbox.file
        self.copy_configuration()
        self._process = _FORKS.Process(target=_run, args=(self.file, sandbox.log, environment()))

    def copy_configuration(self):
        settings = json.loads(self._shared_file.read_text()) | {"listen": f"127.0.0.1:{self.port}"}
        self.file.write_text(json.dumps(settings, indent=2))

    @property
    def pid(self):
        return self._process.pid

    async def start(self):
        await asyncio.to_thread(self._process.start)

    async def health(self):
        """The status of /healthz, or None if nothing answers."""
        assert self._process.is_alive()
        try:
            async with aiohttp.request("GET", f"{self.url}/healthz") as response:
                return response.status
        except aiohttp.ClientError:
            return None

    async def healthy(self):
        async def look():
            return await self.health() == 200

        await until(look, "the node to be healthy", timeout=90)

    def send_signal(self, number):
        os.kill(self.pid, number)

    async def stop(self, how=signal.SIGTERM):
        if self._process.is_alive():
            self.send_signal(how)
        await until(lambda: not self._process.is_alive(), "the node to end", timeout=60)
        return self._process.exitcode


@asynccontextmanager
async def node(sandbox, healthy=True):
    process = Process(sandbox)
    await process.start()
    try:
        if healthy:
            await process.healthy()
        yield process
    finally:
        await process.stop(signal.SIGKILL)
