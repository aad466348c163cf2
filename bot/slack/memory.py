"""Stepping through memory candidates in one modal."""

from functools import partial

from bot.commands import slash
from bot.governance.shown import TOO_SOON
from bot.setup import Setup
from bot.slack.interactions import Handler, Interaction
from bot.slack.views import modals
from bot.slack.views.blocks import View
from policy.actions import Actor
from storage import memories
from storage.memories import MemoryState
from storage.transaction import Tx


async def _show(click: Interaction) -> None:
    first, _, page = click.value.partition(":")
    await click.show(await click.read(_candidate, int(first), int(page or 0), ""))


async def _decide(verb: str, click: Interaction) -> None:
    if click.shown.is_too_soon(click.node.store.now()):
        return await click.show(await click.read(_candidate, int(click.value), 0, TOO_SOON))
    reply = await slash.answer(click.node, click.actor.name, f"memory {verb} {click.value}")
    return await click.show(await click.read(_candidate, int(click.value) + 1, 0, reply.text))


def _candidate(tx: Tx, setup: Setup, actor: Actor, first: int, page: int, last_answer: str) -> View:
    """The oldest from number `first` on, among those that the person may decide."""
    for memory in memories.unrejected(tx, setup.config.decides_in(actor.name)):
        if memory.state is MemoryState.CANDIDATE and memory.id >= first:
            return modals.memory_candidate(memory, page if memory.id == first else 0, last_answer)
    return modals.message(last_answer, "No more candidates wait for you.")


CLICKS: dict[str, Handler] = {
    "memories": _show,
    "remember": partial(_decide, "accept"),
    "discard": partial(_decide, "reject"),
}
