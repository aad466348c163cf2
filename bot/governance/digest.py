"""Owing each workspace its digest: once for each slot of its schedule, or when someone asks."""

from collections import Counter
from functools import partial
from math import inf
from typing import Any

from bot.config.schema import Config
from bot.governance import attention, receipts, reminders, standing, trust
from bot.governance.node import Node, Services
from bot.governance.setup import Setup
from bot.governance.summary import Digest, Period, summarise
from policy.clock import is_ahead
from policy.proposals import Actor
from policy.slots import Cron, due
from storage import chain, marks, overview
from storage.notices import Notice
from storage.transaction import Tx

_SLOTS = "digest slot"
_LATEST = "digest"


def services(node: Node) -> Services:
    return {"digest": partial(_serve, node)}


async def _serve(node: Node) -> None:
    async for _ in node.store.wakeups("digest"):
        if await node.store.read(_unhandled, node.config):
            await node.store.write(send_due, node.setup)


def send_due(tx: Tx, setup: Setup) -> None:
    """The slot is marked in the commit that owes its notices, so no restart repeats or loses one."""
    for workspace, slot in _unhandled(tx, setup.config).items():
        if slot:
            send(tx, setup, workspace)
        marks.put(tx, _SLOTS, workspace, slot or tx.now)


def send(tx: Tx, setup: Setup, workspace: str, actor: Actor | None = None) -> Digest | None:
    """Owe the digest of all since the last one. With nothing to say, nothing is sent."""
    workers = standing.workers(setup, [workspace])
    earned = [(one.text, one.command) for one in trust.suggestions(tx, setup) if one.workspace == workspace]
    digest = summarise(tx, workspace, _period(tx, workspace)._replace(workers=workers, suggestions=earned))
    if not digest.has_news:
        return None
    period, config = digest.period, setup.config
    latest = {"at": tx.now, "last": period.last, "day": tx.today, **_sums(tx, workspace, tx.today)}
    marks.put(tx, _LATEST, workspace, latest)
    people = config.workspaces[workspace].deciders
    attention.tell(tx, config, workspace, "digest", people=people, payload=period._asdict())
    attention.caught_up(tx, workspace)
    reminders.still_held(tx, workspace)  # Where the cap never has room, nothing else would forget them.
    text = f"The digest covers receipts up to number {period.last}."
    receipts.leave(tx, "digest", text, actor=actor, workspace=workspace)
    return digest


def of_notice(tx: Tx, notice: Notice) -> Digest:
    return summarise(tx, notice.workspace, Period(**notice.payload or {}))


def _unhandled(tx: Tx, config: Config) -> dict[str, float | None]:
    """The slot that each workspace is owed, or None for one whose schedule starts now."""
    handled = marks.of_topic(tx, _SLOTS)
    found: dict[str, float | None] = {}
    for name, workspace in config.workspaces.items():
        if name not in handled or is_ahead(handled[name], tx.now):
            found[name] = None
        elif workspace.digest:
            schedule = Cron(workspace.digest, config.zone)
            if owed := due(schedule, handled[name], tx.now, inf):
                found[name] = owed.slot
    return found


def _period(tx: Tx, workspace: str) -> Period:
    # Tallies are by whole days, so what the last digest had already counted of its day is taken off.
    latest: dict[str, Any] = marks.get(tx, _LATEST, workspace) or {}
    sums = _sums(tx, workspace, latest.get("day", ""))
    drafted, spent = (dict(sums[kind] - Counter(latest.get(kind))) for kind in ("proposed", "spent"))
    number, head = chain.head(tx)
    return Period(latest.get("at"), latest.get("last", 0) + 1, number, head.hex(), drafted, spent)


def _sums(tx: Tx, workspace: str, first_day: str) -> dict[str, Counter[str]]:
    sums: dict[str, Counter[str]] = {"proposed": Counter(), "spent": Counter()}
    for _, worker, kind, count in overview.figures(tx, workspace, first_day):
        if kind in sums:
            sums[kind][worker] += count
    return sums
