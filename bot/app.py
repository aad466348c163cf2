"""Builds, starts and stops everything."""

import gc
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

from bot.config.essentials import database_file
from bot.email import surface as email_surface
from bot.governance import versions
from bot.runtime import jobs, mcp
from bot.runtime.health import Health
from bot.runtime.hurried_store import HurriedStore
from bot.runtime.node import Node, Services, heartbeat, present, sole_use, supervising
from bot.setup import Setup
from bot.slack import surface as slack_surface
from bot.tools.connections import Connections
from bot.triggers import email, kinds, row
from bot.web import server
from bot.workers import model_calls
from bot.workers.advance import Workers
from bot.workers.runner import Runner
from storage.database import Database

DRAIN_SECONDS = 20
OBJECTS_BETWEEN_COLLECTIONS = 10_000
"""With Python's 700, the garbage collector takes twice as long over a large event as its parsing does."""
SWITCH_SECONDS = 0.001
"""The writer waits this long after each statement while another thread parses. Python's own is 0.005."""

_PARTS = (
    server,
    slack_surface,
    email_surface,
    jobs,
    mcp,
    email,
    kinds,
)


@asynccontextmanager
async def opened(setup: Setup, database: Database | None = None) -> AsyncIterator[Node]:
    """A node that serves nothing, for commands that need its store and connections."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    sys.setswitchinterval(SWITCH_SECONDS)
    store = HurriedStore(database or setup.open_database())
    connections = Connections(setup.config, store)
    try:
        yield Node(setup, store, connections, Health(store))
    finally:
        await connections.close()
        await store.close()


async def workers_of(node: Node) -> Workers:
    needing = [name for name, worker in node.config.workers.items() if model_calls.needs_model(worker)]
    return Workers(node.setup, {name: await model_calls.model_of(node, name) for name in needing}, node.name)


@asynccontextmanager
async def running(setup: Setup, database: Database | None = None) -> AsyncIterator[Node]:
    """The whole bot, for as long as the block lasts. Raises ConfigError or StorageError if it cannot start.

    The runner stops first, so that the calls under way finish while their connections are still open.
    """
    async with AsyncExitStack() as stack:
        if file := database_file(setup.config.database):
            stack.enter_context(sole_use(file))
        node = await stack.enter_async_context(opened(setup, database))
        runner = Runner(node, await workers_of(node), {"row": row.recheck})
        services = _services(node)
        await node.store.write(versions.record, setup)
        await stack.enter_async_context(present(node, only_node=file is not None))
        await stack.enter_async_context(supervising(node, services))
        stack.push_async_callback(runner.drain, DRAIN_SECONDS)
        await stack.enter_async_context(supervising(node, {"runner": runner.serve}))
        yield node


def _services(node: Node) -> Services:
    own: Services = {
        "heartbeat": partial(heartbeat, node),
        "relay": node.store.follow_other_processes,
    }
    return own | {name: service for part in _PARTS for name, service in part.services(node).items()}
