"""How memory grows with approval cycles, projected from a few thousand to 100,000."""

import asyncio
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.benchmarks.cycle import approval_cycle
from tests.benchmarks.figures import Figure, spread

ROUNDS, CYCLES, AT_ONCE = 5, 1_500, 32
PROJECTED = 100_000


async def resident_bytes(folder):
    """After a round that fills the caches, and after each of the others."""

    async def work(numbers):
        for number in numbers:
            await cycle(number)

    found = []
    async with approval_cycle(folder) as cycle:
        for first in range(0, (ROUNDS + 1) * CYCLES, CYCLES):
            numbers = iter(range(first, first + CYCLES))
            await asyncio.gather(*(work(numbers) for _ in range(AT_ONCE)))
            found.append(psutil.Process().memory_info().rss)
    return found


def measure():
    with TemporaryDirectory() as folder:
        resident = asyncio.run(resident_bytes(Path(folder)))
        disk = Path(folder, "signoff.db").stat().st_size / (ROUNDS + 1) / CYCLES / 1e3
    growth = [(after - before) / CYCLES for before, after in pairwise(resident)]
    ratios = [1 + each * PROJECTED / resident[0] for each in growth]
    detail = (
        f"{resident[0] / 2**20:.0f} MB, then {resident[-1] / 2**20:.0f} MB; "
        f"a cycle adds {spread(growth, 'bytes')} of memory and {disk:.1f} kB of disk"
    )
    yield Figure("memory after 100,000 more cycles, projected, against before", ratios, 1.1, detail=detail)
