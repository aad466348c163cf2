"""The whole bot in the test's own process, on a clock that the test can move."""

from contextlib import asynccontextmanager
from dataclasses import dataclass

import aiohttp
import orjson
from sqlalchemy import select

from bot import app
from bot.governance import controls
from bot.triggers import watches
from storage import incidents, receipts
from storage.database import Database
from tests.engine import MAYA, Engine
from tests.ports import free_port

NOTIFY = {"tool": "notify", "args": {"text": "{{ event | tojson }}"}}
SEND = {"tool": "send", "args": {"to": "ann@client.test"}}


@dataclass
class Bot(Engine):
    http: aiohttp.ClientSession = None

    async def post(self, body, name="hook", headers=None):
        data = body if isinstance(body, bytes) else orjson.dumps(body)
        headers = {"Authorization": "Bearer hook-secret"} if headers is None else headers
        async with self.http.post(f"/hooks/{name}", data=data, headers=headers) as response:
            await response.read()
            return response


@asynccontextmanager
async def running(world, settings):
    address = f"127.0.0.1:{free_port()}"
    setup = world.setup(settings | {"listen": address})
    database = Database(setup.config.database, setup.config.zone, setup.config.secrets, world.clock)
    with database.writing() as tx:
        controls.enable(tx, MAYA, "everything")
    async with app.running(setup, database) as node, aiohttp.ClientSession(f"http://{address}") as http:
        yield Bot(world, node, None, http)


def told(tx):
    """The events that NOTIFY has passed on."""
    noticed = select(receipts.receipts.c.detail).where(receipts.receipts.c.kind == "noticed").order_by("id")
    return [orjson.loads(orjson.loads(detail)["text"]) for (detail,) in tx.stream(noticed)]


def troubles(tx):
    return [incident.text for incident in incidents.all_open(tx)]


async def events(bot):
    await bot.settle()
    return await bot.node.store.read(told)


async def look(bot, module, later=0):
    """Have each trigger of the module's kind look once."""
    bot.world.clock.ahead += later
    for watch in watches.configured(bot.node.setup, module.__name__.rpartition(".")[2]):
        await module.look(bot.node, watch)
    await bot.settle()
