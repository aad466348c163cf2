"""Importing a sheet ten times as long."""

import asyncio
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from bot import app
from bot.tools.tables import following
from tests.benchmarks.figures import compared
from tests.engine import World, configuration

SMALL, LARGE, ROUNDS = 10_000, 100_000, 3


def sheet(rows):
    lines = (f"INV-{n};Müller {n};{n},50;{n % 28 + 1:02}.01.2027;Overdue ;\r\n" for n in range(rows))
    return ("Invoice;Customer;Amount;Due;Status;Blocked By\r\n" + "".join(lines)).encode("windows-1252")


async def seconds_to_import(data):
    with TemporaryDirectory() as folder:
        setup = World(Path(folder)).setup(configuration({}, tables={"invoices": {"key": "invoice"}}))
        async with app.opened(setup) as node:
            began = time.perf_counter()
            await following.load(
                node.store, "invoices", await following.parse(data, node.config.tables["invoices"])
            )
            return time.perf_counter() - began


def measure():
    sheets = sheet(LARGE), sheet(SMALL)
    rounds = [[asyncio.run(seconds_to_import(data)) for data in sheets] for _ in range(ROUNDS)]
    yield compared("importing 100,000 rows against 10,000", *zip(*rounds, strict=True), "s", 12)
