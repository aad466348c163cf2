"""The approval cycle on Signoff, measured as the peers measure theirs. Prints one JSON line.

A signal, the model asks to send, the proposal is parked on disk with its card owed, a person accepts, the
tool runs, the model finishes. The model is scripted and instant; gate, budgets, receipts and notices are
real.
"""

import asyncio
import gc
import itertools
import tempfile
import time
from collections import defaultdict
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

from bot.governance import decide
from tests.benchmarks import turns
from tests.benchmarks.figures import log_only_trouble
from tests.engine import MAYA, SLACK, World, configuration, says

PLENTY = 10**9
AMOUNTS = itertools.count()
"""Each call differs, as one that repeats another cannot simply be accepted."""
SETTINGS = configuration(
    {"worker": {"instructions": "Answer.", "tools": ["send"], "limits": {"runs_per_hour": PLENTY}}},
    {"review": {"slack": "C0OPS"}, "interruptions_per_day": PLENTY, "budget": {"daily": 10**6}},
    slack=SLACK,
)


def send_then_finish(messages):
    return says(("send", {"to": "ann", "amount": next(AMOUNTS)}) if len(messages) == 1 else "Done.")


def follow_commits(database, kinds):
    """Futures by signal and kind, each resolved with that receipt once it has been committed."""
    loop, writing = asyncio.get_running_loop(), database.writing
    futures = defaultdict(loop.create_future)

    def resolve_all(receipts):
        for receipt in receipts:
            futures[receipt.signal, receipt.kind].set_result(receipt)

    @contextmanager
    def followed(*args):
        with writing(*args) as tx:
            yield tx
        if wanted := [receipt for receipt, _ in tx.receipts if receipt.kind in kinds]:
            loop.call_soon_threadsafe(resolve_all, wanted)

    database.writing = followed
    return futures


@asynccontextmanager
async def approval_cycle(folder, database=None):
    """Gives a function that runs one cycle, and returns the seconds from its accept to its effect."""
    fired, done = defaultdict(list), itertools.count()

    async def note(job):
        fired[job.signal.id].append(time.perf_counter())

    async def cycle(number):
        signal = await engine.signal({"number": number}, key=f"cycle:{number}")
        proposed = await committed[signal.id, "proposed"]
        assert signal.id not in fired
        accepted_at = time.perf_counter()
        assert (await engine.do(decide.accept, MAYA, proposed.proposal)).ok
        await committed[signal.id, "finished"]
        [fired_at] = fired.pop(signal.id)
        del committed[signal.id, "proposed"], committed[signal.id, "finished"]
        for kept in (world.prompts, world.instructions, world.effects):
            kept.clear()
        next(done)
        return fired_at - accepted_at

    world = World(folder, database, model=send_then_finish, before_effect=note)
    async with world.engine(SETTINGS) as engine:
        committed = follow_commits(engine.node.store.database, ("proposed", "finished"))
        earlier = len(await engine.notices("proposal"))
        gc.freeze()  # As `signoff run` does.
        yield cycle
        assert len(await engine.notices("proposal")) - earlier == next(done)


async def main(options, folder):
    async with approval_cycle(folder, options.postgresql) as cycle:
        await turns.report(cycle, options)


if __name__ == "__main__":
    log_only_trouble()
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(turns.command_line(__doc__).parse_args(), Path(scratch)))
