"""The whole bot with one mailbox and no review surface, and shorthands for playing the approver."""

import json
from functools import partial

from bot.governance import decide as resolve
from bot.sandbox.waiting import until
from policy.actions import Actor, State
from storage import actions
from tests.harness import REPLIER, SUPPORT

MAYA = Actor("maya", "cli")
ON_MAIL = [{"email": "support"}]
LISTENER = {"triggers": ON_MAIL, "steps": [{"tool": "email.read"}]}


def playbook(*steps, triggers=ON_MAIL):
    return {"triggers": triggers, "steps": [{"tool": tool, "args": args} for tool, args in steps]}


async def run(sandbox, worker=REPLIER, mailbox=None, *, enabled=True, workers=None, **sections):
    mailboxes = {"support": sandbox.mailbox(SUPPORT, **mailbox or {})}
    sections = {"slack": None, "model": None, "mailboxes": mailboxes} | sections
    await sandbox.run(workers or {"helper": worker}, {"review": {}}, enabled=enabled, **sections)


async def in_state(sandbox, state, count=1):
    """Wait for so many actions in a state, and return the newest."""

    async def look():
        return (await sandbox.actions(state))[count - 1 :]

    return (await until(look, f"{count} {state}"))[-1]


async def decide(sandbox, verb, action, *more):
    answer = await sandbox.write(verb, sandbox.setup, MAYA, action.id, *more)
    assert answer.ok, answer.text


async def settled(sandbox, action):
    async def look():
        now = await sandbox.read(actions.get, action.id)
        return now if now.state not in (State.PENDING, State.APPROVED, State.RUNNING) else None

    return await until(look, "the action to settle")


async def accept(sandbox, again=False):
    """Accept the next proposal, and return it as it ends up."""
    action = await in_state(sandbox, State.PENDING)
    await decide(sandbox, partial(resolve.accept, again=again), action)
    return await settled(sandbox, action)


async def told(sandbox, kind, count=1):
    """Wait for so many receipts of a kind, and return the text of them all."""

    async def look():
        found = await sandbox.receipts(kind)
        return [json.loads(each.detail)["text"] for each in found] if len(found) >= count else None

    return await until(look, f"{count} receipts of the kind {kind}")


async def subjects_received(sandbox, last):
    """Mail is taken in order, so once `last` has come, all before it has had its chance."""

    async def look():
        subjects = [text.rpartition(": ")[2] for text in await told(sandbox, "received")]
        return subjects if last in subjects else None

    return await until(look, f"the mail {last!r}")
