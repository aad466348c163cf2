"""`status`, `why` and a cycle with 1,000,000 receipts against 10,000; the memory of verify and export."""

import asyncio
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import text

from bot.cli.terminal import Terminal
from bot.commands.status import status
from bot.commands.why import why
from bot.governance import decide
from policy.receipts import Receipt
from storage import receipt_search, receipts
from storage.marks import Mark
from tests.benchmarks.cycle import approval_cycle
from tests.benchmarks.figures import Figure, compared, medians
from tests.engine import MAYA, World, configuration
from tests.harness import SIGNOFF, environment

SMALL, LARGE = 10_000, 1_000_000
SAMPLES = 25
LATER_RUNS = 1_000
"""Where the made-up receipts' runs are numbered from, clear of the real ones."""
KINDS = ("received", "metered", "proposed", "accepted", "executed", "metered", "skipped", "finished")
ACTIONS = {"pay": {"request": {"url": "http://127.0.0.1:9/pay"}, "params": {"to": "string"}}}
WORKERS = {"payer": {"steps": [{"tool": "pay", "args": {"to": "{{ event.to }}"}}]}}
# A child inherits its parent's peak memory, so each command is started by a small process of its own.
PEAK_OF_CHILD = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


async def oldest_story(folder):
    """One real proposal, before all the rest, so that a search from the newest would reach it last."""
    async with World(folder).engine(configuration(WORKERS, actions=ACTIONS)) as engine:
        proposal = await engine.proposal({"to": "ann"}, title="Order lost", sender="ann@client.test")
        await engine.do(decide.ignore, MAYA, proposal.id)
        return proposal


def add_receipts(tx, first, last):
    for number in range(first, last):
        run = LATER_RUNS + number // len(KINDS)
        receipt = Receipt(tx.now, KINDS[number % len(KINDS)], "ops", "payer", run, run, "webhook: hook")
        tx.receipts.append((receipt, {"text": f"Order {run}"}))


def index(tx):
    """What indexing would make of those receipts, in a fraction of its time."""
    receipt_search.add(tx, receipt_search.next_batch(tx))
    for word in ("'order'", "CAST(run AS TEXT)"):
        found = f"SELECT {word}, run FROM receipts WHERE kind = 'received'"
        tx.connection.execute(text(f"INSERT OR IGNORE INTO mentions {found}"))
    Mark("record").put(tx, "indexed", receipts.head(tx)[0])


def jobs(folder, size):
    folder.mkdir()
    proposal = asyncio.run(oldest_story(folder))
    terminal = Terminal(folder / "signoff.yml")
    for first in range(0, size, SMALL):
        terminal.write(add_receipts, first, first + SMALL)
    terminal.write(index)

    return {
        "status": lambda: status(terminal),
        "why by id": lambda: why(terminal, [proposal.id]),
        "why by address": lambda: why(terminal, ["ann@client.test"]),
        "why by subject": lambda: why(terminal, ["order", "lost"]),
    }


def milliseconds(job):
    start = time.perf_counter()
    job()
    return (time.perf_counter() - start) * 1000


def time_figure(name, samples):
    small, large = map(medians, zip(*samples, strict=True))
    return compared(f"{name}, 1,000,000 receipts against 10,000", large, small, "ms", 2)


async def cycles(folders):
    """The gate itself reads no receipt. A whole cycle adds its own to the chain and to each index."""

    async def timed(cycle, number):
        start = time.perf_counter()
        await cycle(number)
        return (time.perf_counter() - start) * 1000

    async with approval_cycle(folders[0]) as small, approval_cycle(folders[1]) as large:
        return [(await timed(small, number), await timed(large, number)) for number in range(SAMPLES)]


def start(words, folder):
    command = [sys.executable, "-c", PEAK_OF_CHILD, SIGNOFF, *words]
    return subprocess.Popen(command, cwd=folder, env=environment(), stdout=subprocess.PIPE)


def peak_megabytes(process):
    return int(process.communicate()[0]) / 1024


def memory_figures(folders):
    """In one round: reading a million receipts is slow, and a busy machine does not change a peak."""
    commands = {"verify": ["verify"], "export": ["receipts", "--json"]}
    running = {name: [start(words, folder) for folder in folders] for name, words in commands.items()}
    for name, processes in running.items():
        small, large = map(peak_megabytes, processes)
        detail = f"{large:.0f} MB against {small:.0f} MB"
        yield Figure(
            f"memory of {name}, 1,000,000 receipts against 10,000", [large / small], 1.1, False, detail
        )


def measure():
    with TemporaryDirectory() as root:
        folders = Path(root, "small"), Path(root, "large")
        small, large = map(jobs, folders, (SMALL, LARGE))
        for name in small:
            yield time_figure(
                name, [(milliseconds(small[name]), milliseconds(large[name])) for _ in range(SAMPLES)]
            )
        yield from memory_figures(folders)
        yield time_figure("an approval cycle", asyncio.run(cycles(folders)))
