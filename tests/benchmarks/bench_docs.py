"""`docs.search` over 10,000 pages against 1,000, as a worker calls it: through the gate and its receipts."""

import asyncio
import itertools
import random
import tempfile
import time
from contextlib import asynccontextmanager
from pathlib import Path

from bot.tools.docs import open_docs
from policy.actions import State
from tests.benchmarks.figures import compared, medians
from tests.engine import World, configuration

SEARCHES, ROUNDS = 10, 60
# Word frequencies follow Zipf's law, in pages and queries alike, so most queries match most pages.
WORDS = [f"w{rank}" for rank in range(20_000)]
WEIGHTS = list(itertools.accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))


def words(dice, count):
    return " ".join(dice.choices(WORDS, cum_weights=WEIGHTS, k=count))


@asynccontextmanager
async def searcher(folder, pages, dice):
    """Gives a function that times some queries: through a playbook, and in the index alone."""
    (folder / "help").mkdir(parents=True)
    for number in range(pages):
        sections = (f"## {words(dice, 3)}\n\n{words(dice, dice.randint(40, 120))}\n\n" for _ in range(2))
        (folder / f"help/{number}.md").write_text("".join(sections))
    finished, world = asyncio.Queue(), World(folder)
    world.before_effect = finished.put
    steps = [{"tool": "docs.search", "args": {"query": f"{{{{ event.q[{n}] }}}}"}} for n in range(SEARCHES)]
    worker = {"steps": [*steps, {"tool": "search", "args": {"to": "the end"}}]}

    async def seconds(queries):
        started = time.perf_counter()
        await engine.signal({"q": queries})
        await finished.get()
        governed = time.perf_counter() - started
        await engine.settle()
        started = time.perf_counter()
        for query in queries:
            assert await docs.search(query)
        return governed / SEARCHES, (time.perf_counter() - started) / SEARCHES

    async with world.engine(configuration({"reader": worker}, docs="help")) as engine:
        docs = await engine.node.connections.get(open_docs)
        await docs.refresh()
        yield seconds
        assert len(await engine.actions(State.EXECUTED)) == ROUNDS * (SEARCHES + 1)


async def compare(folder):
    dice, rounds = random.Random(7), []
    async with searcher(folder / "s", 1_000, dice) as small, searcher(folder / "l", 10_000, dice) as large:
        for _ in range(ROUNDS):
            queries = [words(dice, dice.randint(3, 8)) for _ in range(SEARCHES)]
            rounds.append((*await small(queries), *await large(queries)))
    return [medians([each * 1000 for each in times]) for times in zip(*rounds, strict=True)]


def measure():
    with tempfile.TemporaryDirectory() as folder:
        small, small_index, large, large_index = asyncio.run(compare(Path(folder)))
    yield compared("the index of help pages, 10,000 pages against 1,000", large_index, small_index, "ms", 3)
    yield compared("docs.search through the gate, likewise", large, small, "ms", 3)
