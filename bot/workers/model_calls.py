"""Each worker's model: opening it, what a call is charged, and trying one that is down."""

import asyncio
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager, nullcontext, suppress
from typing import TYPE_CHECKING, Protocol

from bot.config import connections
from bot.config.schema import Config
from bot.config.workers import AskStep, Worker
from bot.governance import budgets, controls, model_outages
from bot.governance.budgets import Bill, NeverFits, Reservation
from bot.governance.judge import Wait
from bot.runtime.node import Node
from bot.setup import Setup
from bot.workers.advance import Workers
from connectors.errors import ConnectorError, Rejected, Unavailable
from connectors.prompts import ModelAnswer, Prompt, user_turn
from policy.budgets import MICRODOLLARS, Budgets, dollars
from policy.secrets import kept_from_results, redact
from storage.database import Database
from storage.errors import StorageDown
from storage.transaction import Tx

if TYPE_CHECKING:
    from connectors.models import Model

DEAREST_CALL = 1_000_000 * MICRODOLLARS
"""Past any budget, yet a server that reports absurd usage cannot overflow the sums."""
MOST_TOKENS = 10**9
"""A count beyond this is not believed, and may be too large to store."""

LOOK_SECONDS = 5

_PROBE = Prompt("", [user_turn("Say OK.")], max_tokens=16)


class Payer(Protocol):
    """Whose budgets a call comes out of: the module `budgets`, or `trial_budgets`."""

    def reserve(self, tx: Tx, setup: Setup, worker: str, amount: int, /) -> Reservation | Wait: ...

    def settle(self, tx: Tx, setup: Setup, reservation: Reservation, bill: Bill, /) -> None: ...


class _Killed(Exception):
    pass


def needs_model(worker: Worker) -> bool:
    asks = any(isinstance(step, AskStep) for step in worker.steps)
    return asks or bool(worker.instructions) or any(t.condition and t.condition.ask for t in worker.triggers)


async def model_of(node: Node, worker: str) -> "Model":
    """Open a worker's model.

    Raises ConfigError for a model that cannot be used, such as one with no known price.
    """
    settings = node.config.workers[worker].model
    location = ("model",) if settings == node.config.model else ("workers", worker, "model")
    if settings is None:
        raise node.config.error(("workers", worker), "This worker needs a model. Add a `model` section.")
    allowance = _allowance(node.setup.policies[worker].budgets)
    try:
        return await node.connections.get(_open, settings, allowance, node.connections.store.database)
    except Rejected as error:
        raise node.config.error(location, str(error)) from error


def bill(reservation: Reservation, outcome: ModelAnswer | Exception) -> Bill:
    if isinstance(outcome, ModelAnswer):
        text = f"The model read {outcome.input_tokens} tokens and wrote {outcome.output_tokens}."
        if outcome.cost > reservation.amount:
            text += f" That cost more than the {dollars(reservation.amount)} reserved as its worst case."
        tokens = outcome.input_tokens, outcome.output_tokens
        are_counted = all(0 < count < MOST_TOKENS for count in tokens)
        return Bill(min(outcome.cost, DEAREST_CALL), text, tokens if are_counted else None)
    if isinstance(outcome, Unavailable | Rejected):
        return Bill(0, f"The model did not answer. {outcome}")
    return Bill(
        reservation.amount,
        f"The call's outcome is lost, so its worst case counts as model cost. {outcome}",
    )


async def ask(
    node: Node,
    worker: str,
    prompt: Prompt,
    purpose: str,
    model: "Model | None" = None,
    scopes: Collection[str] = (),
    payer: Payer = budgets,
) -> ModelAnswer | Wait:
    """A metered call outside any run, which a kill of one of `scopes` cancels.

    Raises NeverFits or a ConnectorError.
    """
    model = model or await model_of(node, worker)
    reservation = await node.store.write(payer.reserve, node.setup, worker, model.worst_case(prompt))
    if isinstance(reservation, Wait):
        return reservation

    def settle(outcome: ModelAnswer | Exception) -> asyncio.Future[None]:
        billed = bill(reservation, outcome)
        billed = billed._replace(text=f"{purpose} {billed.text}")
        return node.store.write(payer.settle, node.setup, reservation, billed)

    outcome: ModelAnswer | Exception
    try:
        async with _cancelled_by_kill(node, scopes) if scopes else nullcontext():
            outcome = await model.ask(prompt)
    except asyncio.CancelledError:
        settle(_Killed("It was interrupted.")).cancel()  # The write is made, with nobody waiting for it.
        raise
    except Exception as error:  # noqa: BLE001 - billed, then raised again
        outcome = error
    await settle(outcome)
    if isinstance(outcome, _Killed):
        return Wait("it was killed")
    if isinstance(outcome, Exception):
        raise outcome
    node.answered_at[worker] = node.store.now()
    return outcome


async def serve(node: Node, workers: Workers) -> None:
    async for _ in node.store.wakeups("probes", LOOK_SECONDS):
        with suppress(StorageDown):
            await probe(node, workers)


async def probe(node: Node, workers: Workers) -> None:
    """Make the calls that are due. An answer ends the outage as any other does."""
    if not await node.store.read(model_outages.probes_due):
        return
    for names in await node.store.write(model_outages.claim_probes, workers.setup, workers.models.keys()):
        with suppress(ConnectorError):  # The outage's incident already says that it is down.
            await _try(node, workers, names)


@asynccontextmanager
async def _cancelled_by_kill(node: Node, scopes: Collection[str]) -> AsyncIterator[None]:
    async def watch(block: asyncio.Timeout) -> None:
        async for _ in node.store.wakeups("ended"):
            with suppress(StorageDown):
                if await node.store.read(controls.is_killed, scopes):
                    block.reschedule(0)
                    return

    try:
        async with asyncio.timeout(None) as block:
            watching = asyncio.create_task(watch(block))
            try:
                yield
            finally:
                watching.cancel()
    except TimeoutError:
        raise _Killed("A kill cancelled it.") from None


def _allowance(limits: Budgets) -> int:
    """What an answer may cost by default, leaving room for a run's other calls and for other runs at once."""
    return min(budget.limit // (3 if budget.period == "run" else 10) for budget in limits)


@asynccontextmanager
async def _open(
    config: Config, settings: connections.ModelSettings, allowance: int, database: Database
) -> AsyncIterator["Model"]:
    def mask(text: str) -> str:
        """A login adds a secret each time that it is renewed, so they are looked up for each text."""
        return str(redact(text, kept_from_results(database.secrets, outbound=False)))

    model = await asyncio.to_thread(_build, settings, allowance, mask)  # Importing an SDK takes a second.
    try:
        yield model
    finally:
        await model.close()


def _build(settings: connections.ModelSettings, allowance: int, mask: Callable[[str], str]) -> "Model":
    from connectors.models import Model

    return Model(
        settings.name,
        base_url=settings.base_url,
        api_key=settings.api_key.get_secret_value() if settings.api_key else None,
        price=(settings.price.input, settings.price.output) if settings.price else None,
        max_tokens=settings.max_tokens,
        allowance=allowance,
        effort=settings.effort,
        timeout=settings.timeout.seconds,
        pictures=settings.pictures,
        mask=mask,
    )


async def _try(node: Node, workers: Workers, names: list[str]) -> None:
    """The first worker whose budget has room pays."""
    purpose = "Signoff tried whether the model is back."
    for worker in names:
        with suppress(NeverFits):
            if isinstance(await ask(node, worker, _PROBE, purpose, workers.models[worker]), ModelAnswer):
                return
