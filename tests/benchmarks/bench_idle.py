"""The real `signoff run`, connected to Slack and mail with a model loaded, while nothing happens.

Its memory is compared with that of the peer of the whole path, once each has answered a mail.
"""

import asyncio

import psutil

from bot.sandbox.waiting import until
from bot.triggers import intake, watches
from bot.workers import transactions
from bot.workers.advance import Workers
from policy.actions import State
from policy.signals import Signal
from storage import actions
from tests.benchmarks import peers
from tests.benchmarks.figures import Figure, compared
from tests.benchmarks.path import SUPPORT_WORKER, scratch_sandbox, start_peer, trip
from tests.harness import HOOK

PROPOSALS, ROUNDS, SECONDS = 10_000, 3, 5
SEND = {"tool": "email.send", "args": {"to": "ann@client.test", "subject": "Hello", "body": "{{ event }}"}}
WORKERS = {
    "support": SUPPORT_WORKER,
    "sender": {"triggers": [HOOK], "steps": [SEND], "limits": {"runs_per_hour": PROPOSALS}},
}


def propose(tx, setup, count):
    for number in range(count):
        signal = Signal(f"idle:{number}", "webhook", "Hello", "Some words. " * 50)
        intake.admit(tx, setup, signal, watches.configured(setup, "webhook"))
        transactions.claim_due(tx, Workers(setup, {}, "filler"), 1)
    assert len(actions.in_states(tx, [State.PENDING])) == count


async def prepare(sandbox, proposals):
    review = {"slack": "C0OPS", "email": "approvals"}
    sandbox.configure(WORKERS, {"review": review, "interruptions_per_day": 2 * ROUNDS + 2})
    await sandbox.cli("enable", "--yes")
    await sandbox.write(propose, sandbox.setup, proposals)


async def start(sandbox):
    await sandbox.start(process=True)
    await sandbox.delivered()
    bot = psutil.Process(sandbox.process.pid)
    await until(lambda: quiet(bot), "the bot to catch up", timeout=120)


async def quiet(bot):
    return await asyncio.to_thread(bot.cpu_percent, 1) < 5


def megabytes(sandbox):
    return psutil.Process(sandbox.process.pid).memory_info().rss / 2**20


async def one_round(full, empty, peer):
    """Each round has fresh processes."""
    await asyncio.gather(start(full), start(empty), start_peer(peer))
    percent = await asyncio.to_thread(psutil.Process(full.process.pid).cpu_percent, SECONDS)
    found = percent, megabytes(full), megabytes(empty)
    await asyncio.gather(trip(empty), trip(peer))
    found += megabytes(empty), megabytes(peer)
    await asyncio.gather(full.stop(), empty.stop(), peer.stop())
    return found


async def rounds():
    async with scratch_sandbox() as full, scratch_sandbox() as empty, scratch_sandbox() as peer:
        peer.configure(WORKERS)
        await asyncio.gather(prepare(full, PROPOSALS), prepare(empty, 0))
        return [await one_round(full, empty, peer) for _ in range(ROUNDS)]


def measure():
    peers.require(peers.PYTHON)
    percent, full, empty, ours, theirs = zip(*asyncio.run(rounds()), strict=True)
    yield Figure("idle with 10,000 proposals, percent of a core", percent, 1)
    yield compared("idle memory, 10,000 proposals against none", full, empty, "MB", 1.1)
    yield compared("idle memory, against a bare agent with the same clients", ours, theirs, "MB", 1.5)
