"""A busy day for the crash and several-node tests. Each effect carries the label of what asked for it."""

import asyncio
import re
from collections import Counter
from contextlib import suppress

import aiohttp
from sqlalchemy import func, select

from bot.governance import controls
from bot.sandbox.waiting import until
from policy.actions import Actor
from storage import runs
from tests.harness import HOOK, HOOK_SECRET, SUPPORT
from tests.scripted_model import call

MAYA = Actor("maya", "cli")
LABEL = re.compile(r"label-[\w:+.-]*\w")


def _paying(trigger, label):
    return {"triggers": [trigger], "steps": [{"tool": "pay", "args": {"label": label}}]}


_WORKERS = {
    "agent": {"triggers": [HOOK], "instructions": "Pay it.", "tools": ["pay"]},
    "listener": _paying({"slack": "dm"}, "{{ event.text }}"),
    "clock": _paying({"schedule": {"every": "1s"}}, "label-slot-{{ event.slot }}"),
    "replier": {
        "triggers": [{"email": "support"}],
        "steps": [{"tool": "email.reply", "args": {"body": "About {{ event.subject }}"}}],
    },
}


def _pay_what_is_asked(request):
    return "Done." if request.results else call("pay", label=LABEL.search(request.text)[0])


async def prepare(sandbox, endpoint, **sections):
    pay = {"risk": "spend", "request": {"url": endpoint.url}, "params": {"label": "string"}}
    sandbox.model.script = _pay_what_is_asked
    sandbox.configure(
        {name: worker | {"limits": {"runs_per_hour": 10**6}} for name, worker in _WORKERS.items()},
        {"budget": {"daily": 10**6}, "interruptions_per_day": 8},
        actions={"pay": pay},
        mailboxes={"support": sandbox.mailbox(SUPPORT)},
        **sections,
    )
    await sandbox.write(controls.enable, MAYA, "everything")


async def post(url, label):
    """Whether the webhook was acknowledged."""
    headers = {"Authorization": f"Bearer {HOOK_SECRET}", "Idempotency-Key": label}
    options = {"json": {"label": label}, "headers": headers}
    with suppress(aiohttp.ClientError):
        async with aiohttp.request("POST", f"{url}/hooks/hook", **options) as response:
            return response.status == 202
    return False


async def write(sandbox, label):
    await sandbox.customer_writes(label, sender=f"{label}@client.test")


def label_of(action):
    return LABEL.search(str(action.call.args))[0]


def effects(sandbox, endpoint):
    """How often each label reached the outside world."""
    paid = [request.body["label"] for request in endpoint.received]
    replies = [mail.text for mail in sandbox.mail.sent if mail.sender == SUPPORT]
    return Counter([*paid, *(LABEL.search(text)[0] for text in replies)])


async def wind_down(sandbox, timeout):
    """Wait until every run has ended, or waits for a person."""
    busy = select(func.count()).where(runs.runs.c.state.in_(["ready", "working"]))

    async def is_over():
        await asyncio.sleep(0.2)
        return not await sandbox.read(lambda tx: tx.connection.scalar(busy))

    await until(is_over, "the work to end", timeout)
