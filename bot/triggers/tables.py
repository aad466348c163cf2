"""Following each table's source, for as long as Signoff may read files."""

from functools import partial

from bot.governance import incidents, judge
from bot.governance.judge import Wait
from bot.runtime.node import Node
from bot.tools.tables.following import open_follower
from bot.triggers import polling
from storage.incidents import Incident


async def follow(node: Node, name: str) -> None:
    trouble = polling.Trouble(node, Incident(incident_key(name), "", "Its last good rows stay in use."))
    await polling.repeat(node, trouble, node.config.tables[name].every.seconds, partial(catch_up, node, name))


def incident_key(name: str) -> str:
    return f"{incidents.POLL}table:{name}"


async def catch_up(node: Node, name: str) -> Wait | None:
    if not await node.store.read(judge.may_watch, node.setup, "files"):
        return Wait("files may not be read")
    await (await node.connections.get(open_follower, name)).catch_up(node.store)
    return None
