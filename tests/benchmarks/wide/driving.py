"""What the scenes share: workers without limits, deliveries, and waiting for receipts."""

import asyncio

from sqlalchemy import func, select

from bot.sandbox.waiting import until
from storage import receipts
from tests.harness import CUSTOMER, HOOK, HOOK_SECRET

UNLIMITED = {"limits": {"runs_per_hour": 10**6, "steps": 1000}, "budget": {"run": 10**4, "daily": 10**5}}
GENEROUS = {"interruptions_per_day": 10**6, "budget": {"daily": 10**6, "monthly": 10**6}}
SEND = {"mailbox": "support", "to": CUSTOMER, "subject": "Note {{ event.n }}", "body": "Hello."}


def worker(trigger, tool="notify", /, **args):
    args = {"text": "Seen."} | args if tool == "notify" else args
    return {"triggers": [trigger], "steps": [{"tool": tool, "args": args}], **UNLIMITED}


def hook(name):
    return {"webhook": HOOK["webhook"] | {"name": name}}


async def post(sandbox, name, body=b"{}"):
    headers = {"Authorization": f"Bearer {HOOK_SECRET}", "Content-Type": "application/json"}
    assert (await sandbox.http("POST", f"/hooks/{name}", data=body, headers=headers))[0] == 202


async def count(sandbox, kind):
    tally = select(func.sum(receipts.tallies.c.count)).where(receipts.tallies.c.kind == kind)
    return await sandbox.read(lambda tx: tx.connection.scalar(tally)) or 0


async def reach(sandbox, kind, number):
    """Wait until there are so many receipts of a kind."""

    async def has_reached():
        await asyncio.sleep(0.05)
        return await count(sandbox, kind) >= number

    await until(has_reached, f"{number} {kind} receipts", timeout=300)
