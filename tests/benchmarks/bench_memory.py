"""Memory after 100,000 approval cycles, against the same process after 10,000."""

import asyncio
import resource
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.governance import decide
from tests.benchmarks.cycle import SETTINGS, follow_commits, send_then_finish
from tests.benchmarks.figures import Figure
from tests.engine import MAYA, World

EARLY, LATE, AT_ONCE = 10_000, 100_000, 32


async def cycle(engine, committed, numbers):
    for number in numbers:
        signal = await engine.signal({"number": number})
        proposed = await committed[signal.id, "proposed"]
        assert (await engine.do(decide.accept, MAYA, proposed.proposal)).ok
        await committed[signal.id, "finished"]
        del committed[signal.id, "proposed"], committed[signal.id, "finished"]
        engine.world.prompts.clear()
        engine.world.effects.clear()


async def peaks(folder):
    world = World(folder, model=send_then_finish)
    found = []
    async with world.engine(SETTINGS) as engine:
        committed = follow_commits(engine.node.store.database, ("proposed", "finished"))
        for numbers in (iter(range(EARLY)), iter(range(EARLY, LATE))):
            await asyncio.gather(*(cycle(engine, committed, numbers) for _ in range(AT_ONCE)))
            found.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
    return found


def measure():
    with TemporaryDirectory() as scratch:
        began = time.process_time()
        early, late = asyncio.run(peaks(Path(scratch)))
        cpu = (time.process_time() - began) / LATE * 1e3
        disk = Path(scratch, "signoff.db").stat().st_size / LATE / 1e3
    detail = (
        f"{early:.0f} MB, then {late:.0f} MB; a cycle takes {cpu:.1f} ms of CPU and {disk:.1f} kB of disk"
    )
    return [Figure("Memory after 100,000 cycles over that after 10,000", [late / early], 1.1, False, detail)]
