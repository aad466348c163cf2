"""The real `signoff run`, connected to Slack and mail with a model loaded, while nothing happens."""

import asyncio
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from bot.sandbox.waiting import until
from bot.triggers import intake, watches
from bot.workers import transactions
from bot.workers.advance import Workers
from policy.actions import State
from policy.signals import Signal
from storage import actions
from tests.benchmarks import peers
from tests.benchmarks.figures import Figure
from tests.harness import HOOK, REPLIER, open_sandbox

PROPOSALS, SECONDS = 10_000, 15
SEND = {"tool": "email.send", "args": {"to": "ann@client.test", "subject": "Hello", "body": "{{ event }}"}}
WORKERS = {
    "support": {"triggers": [{"email": "support"}], "instructions": "Reply.", "tools": ["email.reply"]},
    "sender": {"triggers": [HOOK], "steps": [SEND], "limits": {"runs_per_hour": PROPOSALS}},
}


def propose(tx, setup, count):
    for number in range(count):
        signal = Signal(f"idle:{number}", "webhook", "Hello", "Some words. " * 50)
        intake.admit(tx, setup, signal, watches.configured(setup, "webhook"))
        transactions.claim_due(tx, Workers(setup, {}, "filler"), 1)
    assert len(actions.in_states(tx, [State.PENDING])) == count


async def idle(proposals, workers=WORKERS):
    """The share of a core that it uses, and its resident megabytes."""
    with TemporaryDirectory() as folder:
        async with open_sandbox(Path(folder)) as sandbox:
            sandbox.configure(
                workers, {"review": {"slack": "C0OPS", "email": "approvals"}, "interruptions_per_day": 2}
            )
            await sandbox.cli("enable", "--yes")
            await sandbox.write(propose, sandbox.setup, proposals)
            await sandbox.start(process=True)
            await sandbox.delivered()
            bot = psutil.Process(sandbox.process.pid)
            await until(lambda: quiet(bot), "the bot to catch up", timeout=120)
            before, start = sum(bot.cpu_times()[:2]), time.perf_counter()
            await asyncio.sleep(SECONDS)
            share = (sum(bot.cpu_times()[:2]) - before) / (time.perf_counter() - start)
            return share, bot.memory_info().rss / 2**20


async def quiet(bot):
    return await asyncio.to_thread(bot.cpu_percent, 2) < 5


def measure():
    (_, empty), (share, full) = asyncio.run(idle(0)), asyncio.run(idle(PROPOSALS))
    figures = [
        Figure("idle with 10,000 proposals, percent of a core", [share * 100], 1, False),
        Figure(
            "idle memory, 10,000 proposals against none",
            [full / empty],
            1.1,
            False,
            f"{full:.0f} MB against {empty:.0f} MB",
        ),
    ]
    if peers.PYTHON.exists():
        theirs = peers.run(peers.PEERS["LangGraph agent"], 300, 1)["rss_mb"]
        _, modelless = asyncio.run(idle(0, WORKERS | {"support": REPLIER}))
        for which, ours in (("with a model", empty), ("with no model", modelless)):
            name = f"idle memory {which}, against the LangGraph agent"
            figures.append(Figure(name, [ours / theirs], 1.5, False, f"{ours:.0f} MB against {theirs} MB"))
    return figures
