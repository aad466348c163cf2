"""`kill -9` at seeded random moments of a busy day. The oracle is what the outside servers received."""

import asyncio
import itertools
import random
import re
import signal
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

import pytest

from bot.governance import decide, shown
from bot.sandbox.slack.delivery import NotAcknowledged
from bot.sandbox.waiting import until
from policy.actions import State
from storage import actions, leases, receipts
from tests import workload
from tests.harness import OPS
from tests.nodes import node
from tests.workload import LABEL, MAYA, label_of

pytestmark = [pytest.mark.on_both_databases, pytest.mark.timeout(3600)]


@dataclass
class Crowd:
    """Those who keep the bot busy, and know nothing of its crashes."""

    sandbox: object
    url: str = "http://127.0.0.1:9"
    acknowledged: set = field(default_factory=set)
    numbers: object = field(default_factory=itertools.count)
    deeds: asyncio.Queue = field(default_factory=asyncio.Queue)

    async def send_signals(self):
        while True:
            deed = await self.deeds.get()
            await deed()
            await asyncio.sleep(0.02)

    async def keep_accepting(self):
        """Each proposal at the same time in Slack and at the terminal."""
        while True:
            for action in await until(lambda: self.sandbox.actions(State.PENDING), timeout=600):
                await self.sandbox.write(shown.note_shown, action.id, shown.THE_CHANNEL)
                at_the_terminal = self.sandbox.write(decide.accept, self.sandbox.setup, MAYA, action.id)
                await asyncio.gather(self._accept_in_slack(action), at_the_terminal)

    async def post(self):
        label = f"label-hook-{next(self.numbers)}"
        while not await workload.post(self.url, label):  # As a sender does, so some arrive twice.
            await asyncio.sleep(0.05)
        self.acknowledged.add(label)

    async def write(self):
        label = f"label-mail-{next(self.numbers)}"
        await workload.write(self.sandbox, label)
        self.acknowledged.add(label)

    async def speak(self):
        await until(lambda: self.sandbox.slack.delivery.sockets, timeout=600)
        await self.sandbox.omar.dm(f"label-slack-{next(self.numbers)}")

    async def _accept_in_slack(self, action):
        with suppress(NotAcknowledged):
            await self.sandbox.omar.command(f"/signoff accept {action.id}", OPS)

    def heard_in_slack(self):
        answered = (each for each in self.sandbox.slack.delivery.envelopes if each.seconds is not None)
        events = (each.payload["event"] for each in answered if each.type == "events_api")
        return {event["text"] for event in events if LABEL.fullmatch(event.get("text", ""))}


def after_a_kill(tx):
    """What was in flight. The dead node's leases go too, which spares fifteen seconds of waiting for each."""
    leases.release_all(tx)
    return {action.id for action in actions.in_states(tx, [State.RUNNING])}


async def crash(sandbox, crowd, chance):
    """The moment is counted in receipts, so that it falls amid work on a machine of any speed."""
    for deed in chance.choices([crowd.post, crowd.write, crowd.speak], [2, 1, 1], k=8):
        crowd.deeds.put_nowait(deed)
    last = (await sandbox.read(receipts.head))[0] + chance.randint(0, 60)

    async def is_time():
        return (await sandbox.read(receipts.head))[0] >= last

    async with node(sandbox, healthy=False) as process:
        crowd.url = process.url
        await until(is_time, "more receipts", timeout=120)
        await asyncio.sleep(chance.uniform(0, 0.1))
        assert await process.stop(signal.SIGKILL) == -signal.SIGKILL
    return await sandbox.write(after_a_kill)


async def finish(sandbox, expected, patience):
    async def all_proposed():
        await asyncio.sleep(0.2)
        return expected <= set(map(label_of, await sandbox.actions()))

    async with node(sandbox):
        await until(all_proposed, "a proposal for every acknowledged signal", patience)
        last = await sandbox.actions()
        for action in last:
            if action.state is State.PENDING:
                await sandbox.write(decide.accept, sandbox.setup, MAYA, action.id)
        await workload.wind_down(sandbox, patience)
        unknown = {action.id for action in await sandbox.actions(State.UNKNOWN)}
        await until(
            lambda: asked_about(sandbox) == len(unknown), "a question about each unknown outcome", patience
        )
    ids = {action.id for action in last}
    return [action for action in await sandbox.actions() if action.id in ids]


def asked_about(sandbox):
    """How many unknown outcomes people have been asked about. Those of one cause share a message."""
    found = (
        re.search(r"not known whether (\d+|this)", post.words)
        for post in sandbox.slack.posts(OPS)
        if post.buttons
    )
    return sum(1 if each[1] == "this" else int(each[1]) for each in found if each)


def repeated(counts):
    return [label for label, count in counts.items() if count > 1]


async def test_kills_lose_no_signal_and_repeat_no_effect(sandbox, endpoint, full_scale):
    kills, patience = (200, 600) if full_scale else (8, 60)
    chance = random.Random(8)
    endpoint.before_answering = sandbox.mail.faults.after_data = lambda *_: asyncio.sleep(0.03)
    sandbox.slack.delivery.patience = 0.5
    await workload.prepare(sandbox, endpoint)
    async with node(sandbox):  # A first start passes over the mail that is already there.
        pass

    crowd, in_flight = Crowd(sandbox), set()
    await sandbox.write(leases.release_all)
    async with asyncio.TaskGroup() as tasks:
        habits = [tasks.create_task(habit()) for habit in (*[crowd.send_signals] * 3, crowd.keep_accepting)]
        for _ in range(kills):
            in_flight |= await crash(sandbox, crowd, chance)
        for habit in habits:
            habit.cancel()
    amid_the_kills = workload.effects(sandbox, endpoint).total()
    acknowledged = crowd.acknowledged | crowd.heard_in_slack()
    found = await finish(sandbox, acknowledged, patience)

    effects = workload.effects(sandbox, endpoint)
    unknown = {action.id for action in found if action.state is State.UNKNOWN}
    print(f"{kills} kills, {len(found)} actions, {amid_the_kills} effects amid them, {len(unknown)} unknown")
    assert amid_the_kills > 0
    assert repeated(Counter(map(label_of, found))) == repeated(effects) == []
    assert unknown <= in_flight
    assert all(a.state is State.EXECUTED and label_of(a) in effects for a in found if a.id not in unknown)
    assert (await sandbox.cli("verify")).code == 0
