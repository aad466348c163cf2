"""Building App Home and both digests with 10,000 pending proposals, against the same with 100."""

import asyncio
import statistics
import tempfile
import time
from pathlib import Path

from bot.email import layout, letters
from bot.reports import digest
from bot.reports.status import Selection
from bot.slack.home import home_of
from bot.slack.long_text import digest_of
from bot.slack.views.digest import digest_post
from storage.notices import Notice
from tests.benchmarks.figures import Figure
from tests.engine import World, configuration

FEW, MANY = 100, 10_000
WORKERS = {
    f"worker{n}": {"steps": [{"tool": "send", "args": {"to": "dana"}}], "limits": {"runs_per_hour": MANY}}
    for n in range(4)
}


def median_seconds(database, query):
    def once():
        start = time.perf_counter()
        with database.reading() as tx:
            query(tx)
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(31))


async def timings(pending):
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

            return {
                "App Home": median_seconds(database, lambda tx: home_of(tx, setup, "maya", Selection())),
                "the digest in Slack": median_seconds(database, post_digest),
                "the digest by email": median_seconds(database, write_digest),
            }


def measure():
    few, many = asyncio.run(timings(FEW)), asyncio.run(timings(MANY))
    return [
        Figure(
            f"{name}, {MANY:,} pending against {FEW}",
            [many[name] / few[name]],
            3,
            at_least=False,
            detail=f"{many[name] * 1000:.1f} ms against {few[name] * 1000:.1f} ms",
        )
        for name in few
    ]
