"""The approval cycle on Signoff, measured as the peers measure theirs. Prints one JSON line.

A signal, the model asks to send, the proposal is parked on disk with its card owed, a person accepts, the
tool runs, the model finishes. The model is scripted and instant; gate, budgets, receipts and notices are
real.
"""

import argparse
import asyncio
import itertools
import json
import resource
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path

from bot.governance import decide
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


async def measure(folder, cycles, concurrency):
    fired, latencies = defaultdict(list), []

    async def note(job):
        fired[job.signal.id].append(time.perf_counter())

    world = World(folder, model=send_then_finish, before_effect=note)
    async with world.engine(SETTINGS) as engine:
        committed = follow_commits(engine.node.store.database, ("proposed", "finished"))

        async def work(numbers):
            for number in numbers:
                signal = await engine.signal({"number": number})
                proposed = await committed[signal.id, "proposed"]
                assert signal.id not in fired
                accepted_at = time.perf_counter()
                assert (await engine.do(decide.accept, MAYA, proposed.proposal)).ok
                await committed[signal.id, "finished"]
                [fired_at] = fired.pop(signal.id)
                latencies.append((fired_at - accepted_at) * 1e3)
                del committed[signal.id, "proposed"], committed[signal.id, "finished"]
                world.prompts.clear()

        await work(range(5))
        latencies.clear()
        numbers = iter(range(cycles))
        wall, cpu = time.perf_counter(), time.process_time()
        await asyncio.gather(*(work(numbers) for _ in range(concurrency)))
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
        assert len(await engine.notices("proposal")) == len(world.effects) == cycles + 5
    latencies.sort()
    return {
        "cycles_per_s": round(cycles / wall, 1),
        "cpu_ms_per_cycle": round(cpu / cycles * 1e3, 2),
        "p50_ms": round(latencies[len(latencies) // 2], 2),
        "p99_ms": round(latencies[int(len(latencies) * 0.99)], 2),
        "rss_mb": round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024),
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cycles", type=int, default=300)
    parser.add_argument("--concurrency", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        print(json.dumps(asyncio.run(measure(Path(scratch), options.cycles, options.concurrency))))
