"""Running the bot in the sandbox for a person to watch: behind the page, or as a tour."""

import asyncio
import logging
import signal
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from pydantic import SecretStr

from bot import app, logs
from bot.config.schema import Config
from bot.governance import controls
from bot.runtime.node import Node
from bot.sandbox import coder, sample
from bot.sandbox.narrator import Narrator
from bot.sandbox.page.server import Page
from bot.sandbox.placeholders import ANY
from bot.sandbox.servers import Servers, servers_for
from bot.sandbox.slack.delivery import NotAcknowledged
from bot.sandbox.tour import Tour
from bot.sandbox.waiting import until
from bot.workers.model_calls import needs_model
from policy.actions import Actor
from policy.text import listed

USUAL_PORT = 8041
CONNECT_SECONDS = 15
CARD_SECONDS = 60


class CannotShow(Exception):
    """The demo cannot be shown. The message says why, and what to do."""


async def serve(config: Config, port: int | None) -> None:
    async with _bot_in_the_sandbox(config) as (servers, node), AsyncExitStack() as stack:
        url = await _open_page(
            stack, Page(servers.slack, servers.mail, servers.address, servers.command), port
        )
        narrator = Narrator(node.store)
        if config.path == sample.FILE:
            opening = asyncio.create_task(_open_the_day(servers, stack))
            stack.callback(opening.cancel)
            # The address comes after the first receipts, which would push it off a small screen.
            await asyncio.wait([opening], timeout=2)
        await narrator.catch_up()
        remarks = [*_remarks(servers), *_how_to_ask(servers.setup.config), "Stop it with Ctrl-C."]
        narrator.announce(f"The Signoff sandbox is at {url}", *remarks)
        await narrator.follow()


async def _open_the_day(servers: Servers, stack: AsyncExitStack) -> None:
    """Have the sample's coding agent ask and its customers write, in turns, so that the refund comes last."""
    expected = len(servers.slack.posts()) + 1
    stack.callback(asyncio.create_task(coder.ask_to_push(servers.setup.config)).cancel)
    await _until_posted(servers, expected)
    for letters in (sample.OPENING_MAIL, (sample.REFUND,)):
        expected = len(servers.slack.posts()) + len(letters)
        for letter in letters:
            await servers.receive(letter)
        await _until_posted(servers, expected)


async def _until_posted(servers: Servers, count: int) -> None:
    with suppress(TimeoutError):
        await until(lambda: len(servers.slack.posts()) >= count, timeout=CARD_SECONDS)


async def tour(config: Config) -> None:
    async with _bot_in_the_sandbox(config) as (servers, node):
        narrator = Narrator(node.store)
        narrator.announce(
            "A tour of Signoff: the real bot, with a local Slack and mail server.", *_remarks(servers)
        )
        servers.slack.delivery.patience = CONNECT_SECONDS  # A busy machine should not end the story.
        guide = Tour(servers, node.store, narrator)
        try:
            await (guide.of_the_sample() if config.path == sample.FILE else guide.of_any_workers())
        except (TimeoutError, NotAcknowledged) as error:
            await narrator.catch_up()
            raise CannotShow(f"The tour cannot go on. {error}") from error


@asynccontextmanager
async def _bot_in_the_sandbox(config: Config) -> AsyncIterator[tuple[Servers, Node]]:
    """Ends quietly, and tidies up, on Ctrl-C or when told to stop."""
    logs.configure(config.secrets)
    logging.disable(logging.INFO)  # The receipts say the same in better words.
    task = asyncio.current_task()
    assert task
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, task.cancel)
    with suppress(asyncio.CancelledError):
        async with servers_for(config) as servers, _enabled(servers) as node:
            # Whatever fails to connect says so in a receipt, and the rest can still be tried.
            with suppress(TimeoutError):
                await until(lambda: not node.health.problems(), timeout=CONNECT_SECONDS)
            yield servers, node


@asynccontextmanager
async def _enabled(servers: Servers) -> AsyncIterator[Node]:
    config = servers.setup.config
    database = servers.setup.open_database()
    with database.writing() as tx:
        controls.enable(
            tx, Actor(next(iter([*config.admins, *config.people])), "cli"), "A trial in the sandbox."
        )
    async with app.running(servers.setup, database) as node:
        yield node


async def _open_page(stack: AsyncExitStack, page: Page, port: int | None) -> str:
    try:
        return await stack.enter_async_context(page.serving(USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return await _open_page(stack, page, 0)
        raise CannotShow(
            f"The page cannot use port {port}: {error.strerror}. Choose another --port."
        ) from error


def _how_to_ask(config: Config) -> Iterator[str]:
    """The sample's token is made up for this run, and opens only the sandbox."""
    if config.path == sample.FILE:
        variables = f"SIGNOFF_URL=http://{config.listen} SIGNOFF_TOKEN={coder.token_in(config)}"
        yield f"Ask as an outside agent, in another terminal:\n  {variables} signoff guard -- date"
    elif any(worker.is_outside for worker in config.workers.values()):
        yield f"Outside agents use SIGNOFF_URL=http://{config.listen}"


def _remarks(servers: Servers) -> Iterator[str]:
    config = servers.setup.config
    models = {each.model for each in config.workers.values() if each.model and needs_model(each)}
    if names := sorted({model.name for model in models}):
        yield f"Calls to the model ({listed(names)}) are real. No mail, post or action leaves this machine."
    else:
        yield "There is no model, so only playbook workers run. No mail, post or action leaves this machine."
    if any(model.api_key == SecretStr(ANY) for model in models):
        yield "The variable that holds the model's key is not set. Add it to .env."
    if config.path == sample.FILE and not models:
        yield "Add an agent worker with: signoff demo --model PROVIDER:MODEL"
    if config.path != sample.FILE and (config.actions or config.mcp):
        yield "HTTP actions and MCP servers are stand-ins, which do nothing and return no data."
    if config.files or config.tables:
        yield f"Workers see copies of your files and tables, which you can edit in {servers.scratch}"
    if any(trigger.webhook for worker in config.workers.values() for trigger in worker.triggers):
        yield f"Webhooks go to http://{config.listen}/hooks/NAME. A secret that is not set is {ANY}."
