"""Trying a model that is down, so that its outage ends with no new work and no person."""

from contextlib import suppress

from bot.governance import model_outages
from bot.governance.budgets import NeverFits
from bot.governance.node import Node
from bot.workers import metering
from bot.workers.advance import Crew
from connectors.errors import ConnectorError
from connectors.prompts import Prompt, Reply, user_turn
from storage.errors import StorageDown

LOOK_SECONDS = 5

_PROBE = Prompt("", [user_turn("Say OK.")], max_tokens=16)


async def serve(node: Node, crew: Crew) -> None:
    async for _ in node.store.wakeups("probes", LOOK_SECONDS):
        with suppress(StorageDown):
            await probe(node, crew)


async def probe(node: Node, crew: Crew) -> None:
    """Make the calls that are due. An answer ends the outage as any other does."""
    if not await node.store.read(model_outages.probes_due):
        return
    for workers in await node.store.write(model_outages.claim_probes, crew.setup, crew.models.keys()):
        with suppress(ConnectorError):  # The outage's incident already says that it is down.
            await _try(node, crew, workers)


async def _try(node: Node, crew: Crew, workers: list[str]) -> None:
    """The first worker whose budget has room pays."""
    purpose = "Signoff tried whether the model is back."
    for worker in workers:
        with suppress(NeverFits):
            if isinstance(await metering.ask(node, worker, _PROBE, purpose, crew.models[worker]), Reply):
                return
