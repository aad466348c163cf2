"""A whole Signoff with one outside agent, whose limits are out of the way."""

import gc
from contextlib import asynccontextmanager

import orjson

from bot import app
from bot.config.loading import load
from bot.governance import controls
from bot.setup import set_up
from tests.engine import MAYA, configuration
from tests.outside import CODER

LIMITS = dict.fromkeys(("calls_per_minute", "open_proposals", "runs_per_hour"), 1_000_000)


@asynccontextmanager
async def serving(folder, port, tool_names, extra_tools=(), **sections):
    settings = configuration({}, listen=f"127.0.0.1:{port}", **sections)
    settings["workers"] = {"coder": CODER | {"tools": tool_names, "limits": LIMITS}}
    file = folder / "signoff.yml"
    file.write_bytes(orjson.dumps(settings))
    async with app.running(set_up(load(file), extra_tools)) as node:
        await node.store.write(controls.enable, MAYA, "everything")
        gc.freeze()  # As `signoff run` does.
        yield node
