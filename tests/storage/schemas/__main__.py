"""Stores a day's work in the newest schema. A released version's file is never made again."""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.governance import controls, decide
from connectors.errors import Uncertain
from storage import migrations
from tests.engine import MAYA, OMAR
from tests.storage.schemas import FOLDER, SETTINGS, world_of_the_fixtures


async def lose_the_answer(job):
    if job.call.tool == "send":
        raise Uncertain("The connection dropped after the hand-over.")


async def work(world):
    """Leaves a proposal in each of these states: executed, ignored, unknown, superseded and pending."""
    async with world.engine(SETTINGS) as engine:
        done, ignored, unknown, edited = [await engine.proposal({"order": number}) for number in range(4)]
        await engine.do(decide.accept, MAYA, done.id)
        await engine.do(decide.ignore, OMAR, ignored.id)
        await engine.settle()
        world.before_effect = lose_the_answer
        await engine.do(decide.accept, OMAR, unknown.id, again=True)
        await engine.do(decide.edit, MAYA, edited.id, {"amount": 10}, vote=False)
        await engine.settle()
        await engine.write(controls.pause, MAYA, "worker:support")


with TemporaryDirectory() as scratch:
    file = Path(scratch, "signoff.db")
    asyncio.run(work(world_of_the_fixtures(file.parent, f"sqlite:///{file}")))
    with closing(sqlite3.connect(file)) as connection:
        dump = "".join(f"{statement}\n" for statement in connection.iterdump())
    (FOLDER / f"{migrations.revisions()[-1]}.sql").write_text(dump, encoding="utf-8")
