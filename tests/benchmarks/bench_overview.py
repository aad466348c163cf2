"""Building App Home and both digests with 10,000 pending proposals, against the same with 100."""

import asyncio
import tempfile
import time
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from bot.email import layout, letters
from bot.reports import digest
from bot.reports.status import Selection
from bot.slack.home import home_of
from bot.slack.long_text import digest_of
from bot.slack.views.digest import digest_post
from storage.notices import Notice
from tests.benchmarks.figures import compared, medians
from tests.engine import World, configuration

FEW, MANY, SAMPLES = 100, 10_000, 25
WORKERS = {
    f"worker{n}": {"steps": [{"tool": "send", "args": {"to": "dana"}}], "limits": {"runs_per_hour": MANY}}
    for n in range(4)
}


def milliseconds(database, query):
    start = time.perf_counter()
    with database.reading() as tx:
        query(tx)
    return (time.perf_counter() - start) * 1000


@asynccontextmanager
async def views(pending):
    """Every proposal goes through the real engine, and all of their receipts are new to the digest."""
    with tempfile.TemporaryDirectory() as folder:
        async with World(Path(folder)).engine(configuration(WORKERS)) as engine:
            for _ in range(pending // FEW):
                await asyncio.gather(*(engine.signal() for _ in range(FEW // len(WORKERS))))
                await engine.settle()
            setup, database = engine.node.setup, engine.node.store.database
            told = await engine.do(digest.send, "ops")
            assert told.waiting.total == pending
            notice = Notice("email", "maya", "ops", "digest", payload=told.period._asdict())

            def write_digest(tx):
                letter = letters.draft(tx, notice).letter
                layout.as_text(letter, "token"), layout.as_html(letter, "token", "signoff@acme.test")

            def post_digest(tx):
                digest_post(*digest_of(tx, notice), tx.zone, notice.id)

            queries = {
                "App Home": lambda tx: home_of(tx, setup, "maya", Selection()),
                "the digest in Slack": post_digest,
                "the digest by email": write_digest,
            }
            yield {name: partial(milliseconds, database, query) for name, query in queries.items()}


async def timings():
    async with views(MANY) as many, views(FEW) as few:
        return {name: [(many[name](), few[name]()) for _ in range(SAMPLES)] for name in few}


def measure():
    for name, samples in asyncio.run(timings()).items():
        many, few = map(medians, zip(*samples, strict=True))
        yield compared(f"{name}, {MANY:,} pending against {FEW}", many, few, "ms", 3)
