"""`report` on 1,000,000 receipts against 10,000, all of the last week, with its figures counted apart."""

import itertools
import random
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.cli.terminal import Terminal
from bot.commands.report import report
from bot.governance import versions
from policy.clock import DAY
from policy.signals import Signal
from storage import signals
from storage.schema import to_json
from tests.benchmarks.figures import compared, medians
from tests.engine import World, configuration

SMALL, LARGE = 10_000, 1_000_000
SAMPLES = 50
COST = 2_000
THINGS = ["vouchers", "mugs", "filters", "grinders", "kettles", "syrups", "scales", "cups", "tins", "spoons"]
FATES = ["accepted"] * 7 + ["edited", "responded", "ignored"]
ACTIONS = {"pay": {"request": {"url": "http://127.0.0.1:9/pay"}, "params": {"to": "string"}}}
WORKERS = {"support": {"steps": [{"tool": "pay", "args": {"to": "{{ event.to }}"}}]}}

_ADD_RECEIPT = (
    "INSERT INTO receipts (id, at, kind, workspace, worker, run, signal, proposal, tool, risk, cost, detail)"
    " VALUES (?, ?, ?, 'ops', 'support', ?, ?, ?, ?, ?, ?, ?)"
)
_PLAIN, _NOTHING = to_json({"text": "A mail"}), to_json({"text": "Found nothing."})


def story(run, chance, counts):
    """A run's receipts: the seconds since it began, kind, action, tool, risk, cost and detail of each."""
    fate, wait, reply = (
        chance.choice(FATES),
        chance.lognormvariate(6, 1.5),
        (f"r{run}", "email.reply", "stage"),
    )
    counts.update(["signals", "proposed", fate])
    yield 0, "received", None, None, None, 0, _PLAIN
    if run % 25 == 0:  # Half of these are asked again and again, and half only once.
        thing = chance.choice(THINGS) if run % 50 else "".join(chance.choices("bdfgklmpvz", k=8))
        search = f"s{run}", "docs.search", "read", 0
        yield 0, "allowed", *search, to_json({"text": "Search", "args": {"query": f"Do you sell {thing}?"}})
        yield 0, "executed", *search, _NOTHING
        counts["help_gaps"] += 1
    yield 1, "metered", None, None, None, COST, _PLAIN
    yield 1, "proposed", *reply, 0, _PLAIN
    for kind in {"accepted": ["accepted", "executed"], "edited": ["edited", "accepted", "executed"]}.get(
        fate, [fate]
    ):
        yield min(wait, DAY / 2), kind, *reply, 0, _PLAIN
    yield min(wait, DAY / 2), "ended" if fate == "ignored" else "finished", None, None, None, 0, _PLAIN


def fill(tx, size):
    """Write the receipts without their hashes, which no report reads. Returns what they should come to."""
    signal = signals.add(tx, Signal("the signal", "webhook", "A mail", {}))
    chance, counts = random.Random(0), Counter()

    def rows():
        number = 0
        for run in itertools.count(1):
            began = tx.now - 6.5 * DAY + 6 * DAY * number / size
            for seconds, kind, *rest in story(run, chance, counts):
                number += 1
                yield number, began + seconds, kind, run, signal.id, *rest
            if number >= size:
                return

    driver = tx.connection.connection.dbapi_connection
    driver.executemany(_ADD_RECEIPT, rows())
    driver.execute("INSERT INTO links SELECT max(id), x'00', x'00', x'00' FROM receipts")
    return counts


def counted_up(folder, size):
    """A terminal on so many receipts, whose first report has rolled them up and got them right."""
    folder.mkdir()
    setup = World(folder).setup(configuration(WORKERS, actions=ACTIONS))
    terminal = Terminal(folder / "signoff.yml")
    terminal.write(versions.record, setup)
    expected = terminal.write(fill, size)
    [found] = report(terminal).data
    assert {name: found[name] for name in expected} == expected
    assert found["cost"] == expected["signals"] * COST / 1e6 and len(found["unanswered"]) == 10
    return terminal


def milliseconds(terminal):
    start = time.perf_counter()
    report(terminal)
    return (time.perf_counter() - start) * 1000


def measure():
    with (
        TemporaryDirectory() as root,
        closing(counted_up(Path(root, "small"), SMALL)) as small,
        closing(counted_up(Path(root, "large"), LARGE)) as large,
    ):
        samples = [(milliseconds(large), milliseconds(small)) for _ in range(SAMPLES)]
    yield compared(
        "report, 1,000,000 receipts against 10,000", *map(medians, zip(*samples, strict=True)), "ms", 2
    )
