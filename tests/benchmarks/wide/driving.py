"""What the scenes share: a timed sandbox, workers without limits, deliveries, and waiting for receipts."""

import tempfile
from functools import partial
from io import BytesIO
from pathlib import Path

from sqlalchemy import func, select

from bot.sandbox.waiting import until
from storage import receipts
from tests.harness import CUSTOMER, HOOK, HOOK_SECRET, Sandbox, open_sandbox

UNLIMITED = {"limits": {"runs_per_hour": 10**6, "steps": 1000}, "budget": {"run": 10**4, "daily": 10**5}}
GENEROUS = {"interruptions_per_day": 10**6, "budget": {"daily": 10**6, "monthly": 10**6}}
SEND = {"mailbox": "support", "to": CUSTOMER, "subject": "Note {{ event.n }}", "body": "Hello."}


class TimedSandbox(Sandbox):
    """A sandbox whose bot runs in a stopwatch's process."""

    def __init__(self, stopwatch, *parts):
        super().__init__(*parts)
        self.stopwatch, self.laps = stopwatch, {}

    def timing(self, job):
        return self.stopwatch.timing(partial(self.laps.__setitem__, job))

    async def start(self, **_):
        await self.stopwatch.start(self.file)
        await until(partial(self.stopwatch.with_node, _is_healthy), "the bot to be healthy", timeout=60)

    async def stop(self, *_):
        await self.stopwatch.stop()


async def _is_healthy(node):
    return not node.health.problems()


async def play(stopwatch, scene, size):
    """Play a scene with a new bot, and return the lap of each job."""
    with tempfile.TemporaryDirectory() as folder:
        async with open_sandbox(Path(folder), kind=partial(TimedSandbox, stopwatch)) as sandbox:
            await scene(sandbox, size)
    return sandbox.laps


def agent(trigger, *tools):
    return {"triggers": [trigger], "instructions": "Help.", "tools": tools, **UNLIMITED}


def prose(length, topic=0):
    """About so many characters, in lines that all differ and each hold a figure."""
    return "".join(
        f"Parcel {topic}-{n:05} left the depot, and cost {n % 997}.50 EUR.\n" for n in range(length // 52)
    )


def worker(trigger, tool="notify", /, **args):
    args = {"text": "Seen."} | args if tool == "notify" else args
    return {"triggers": [trigger], "steps": [{"tool": tool, "args": args}], **UNLIMITED}


def hook(name):
    return {"webhook": HOOK["webhook"] | {"name": name}}


async def post(sandbox, name, body=b"{}"):
    headers = {"Authorization": f"Bearer {HOOK_SECRET}", "Content-Type": "application/json"}
    assert (await sandbox.http("POST", f"/hooks/{name}", data=BytesIO(body), headers=headers))[0] == 202


async def count(sandbox, kind):
    tally = select(func.sum(receipts.tallies.c.count)).where(receipts.tallies.c.kind == kind)
    return await sandbox.read(lambda tx: tx.connection.scalar(tally)) or 0


async def reach(sandbox, kind, number):
    """Wait until there are so many receipts of a kind."""

    async def has_reached():
        assert not (trouble := await sandbox.receipts("failed", "blocked")), trouble
        return await count(sandbox, kind) >= number

    await until(has_reached, f"{number} {kind} receipts", timeout=120)


async def press(sandbox, card, button):
    """Press a button that opens a modal, and close that."""
    await sandbox.maya.click(card, button)
    await until(lambda: sandbox.maya.modal, f"what {button} opens")
    sandbox.maya.close_modal()
