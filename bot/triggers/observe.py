"""The `observe` trigger: a bounded scan for one kind of loose end, each of which is raised once."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from bot.governance import polls
from bot.governance.node import Node
from bot.governance.setup import Setup
from bot.governance.standstill import Wait
from bot.tools.inbox import threads
from bot.tools.inbox.envelope import Envelope
from bot.triggers import intake, loose_ends, polling
from bot.triggers.email import signals as mail
from bot.triggers.watches import Watch
from policy.clock import DAY, has_elapsed
from policy.signals import Signal
from storage import mails, marks, sightings, signals
from storage.transaction import Tx

BACKLOG_SECONDS = DAY
"""How often the server is asked for mail that came while the mailbox was not watched."""


async def serve(node: Node, watch: Watch) -> None:
    assert watch.trigger.observe
    await polling.poll(node, watch, watch.trigger.observe.every.seconds, look)


async def look(node: Node, watch: Watch) -> None:
    asked = await node.store.read(marks.get, polling.BASELINES, polling.topic(watch))
    if has_elapsed(BACKLOG_SECONDS, asked or 0, node.store.now()):
        await learn_backlog(node, watch)
    found = await current_signals(node, watch)
    for part in polling.in_parts(await node.store.read(_new, watch, found)):
        await node.store.write(_raise, node.setup, watch, part)


async def learn_backlog(node: Node, watch: Watch) -> None:
    """Note the threads that were already waiting when their mailbox came to be watched."""
    if mailbox := watch.trigger.observe and watch.trigger.observe.unanswered:
        args = {"mailbox": mailbox, "unanswered": True, "since": f"{mail.LOOKS_BACK}s", "limit": 100}
        found = await polls.look(node, watch.worker, "email.search", args)
        if not isinstance(found, Wait):
            await node.store.write(_note_waiting, watch, [each["id"] for each in found])


async def current_signals(node: Node, watch: Watch) -> list[Signal]:
    assert watch.trigger.observe
    kind, topic = watch.trigger.observe.kind, polling.topic(watch)
    if mailbox := watch.trigger.observe.unanswered:
        found = await _unanswered(node, watch, mailbox)
    else:
        found = await node.store.read(loose_ends.find, node.setup, watch)
    return [
        signal._replace(
            key=f"{topic}:{signal.key}",
            source="observe",
            subject=kind.replace("_", " "),
            origin={**signal.origin, "worker": watch.worker},
        )
        for signal in found
    ]


def errand_for(signal: Signal) -> dict[str, Any] | None:
    """A failed run needs no worker: what is proposed is to retry it."""
    return {"tool": "retry", "args": {"run": signal.origin["run"]}} if "run" in signal.origin else None


async def _unanswered(node: Node, watch: Watch, mailbox: str) -> list[Signal]:
    """Each is the mail's own signal, so a worker can reply to it as if it had just arrived."""
    search = loose_ends.Search.of(node.setup, watch, node.store.now())

    def not_yet_raised(tx: Tx) -> set[str]:
        waiting = threads.unanswered(tx, mailbox, tx.now - mail.LOOKS_BACK)
        due = (turn.key for turn in waiting if search.has_waited(turn.at))
        return {key for key in due if not signals.exists(tx, f"{polling.topic(watch)}:email:{key}")}

    if due := await node.store.read(not_yet_raised):
        return await mail.unanswered(node, mailbox, lambda turn: turn.key in due, search.settings.limit)
    return []


def _note_waiting(tx: Tx, watch: Watch, ids: list[str]) -> None:
    for fields in filter(None, (sightings.get(tx, each) for each in ids)):
        envelope = Envelope(**fields)
        turn = threads.incoming(threads.root_of(tx, envelope), envelope)
        if not mails.exchange(tx, turn.mailbox, turn.root, turn.correspondent):
            threads.record(tx, turn)
    marks.put(tx, polling.BASELINES, polling.topic(watch), tx.now)


def _new(tx: Tx, watch: Watch, found: list[Signal]) -> list[Signal]:
    assert watch.trigger.observe
    new = (signal for signal in found if not signals.exists(tx, signal.key))
    return list(islice(new, watch.trigger.observe.limit))


def _raise(tx: Tx, setup: Setup, watch: Watch, found: Sequence[Signal]) -> None:
    for signal in found:
        intake.admit(tx, setup, signal, [watch], errand_for(signal))
