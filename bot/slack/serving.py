"""Running the Slack surface: listening by socket or HTTP, delivering notices and catching up."""

import asyncio
from functools import partial

import structlog
from aiohttp import web
from slack_bolt.adapter.aiohttp import to_aiohttp_response
from slack_bolt.async_app import AsyncApp
from slack_bolt.request.async_request import AsyncBoltRequest

from bot.config.connections import SlackSettings as Settings
from bot.runtime import outbox
from bot.runtime.node import Node, Services
from bot.slack import backfill, card_questions, delivery
from bot.slack.home import Homes
from bot.slack.listeners import Listeners
from bot.tools.messages import open_slack
from connectors.backoff import backoff
from connectors.errors import ConnectorError
from connectors.slack import socket_mode
from connectors.slack.client import Slack
from connectors.uploads import Refusal, Uploads

NAME = "slack"
PATH = "/slack/events"
LONGEST_WAIT = 30
MOST_BYTES = 1024 * 1024
"""Slack's largest request is a view of 250 kB, which its encoding may triple."""

log = structlog.get_logger()


class SlackSurface:
    def __init__(self, node: Node, settings: Settings) -> None:
        self._node, self._settings = node, settings
        self._app: AsyncApp | None = None
        self._connected = asyncio.Event()
        self._homes = Homes(node)
        self._failures = 0
        self._uploads = Uploads(MOST_BYTES)

    def services(self) -> Services:
        node = self._node
        node.health.expect(NAME)
        node.health.expect(backfill.NAME)
        if self._settings.signing_secret:
            node.routes[PATH] = self._handle_request
        return {
            NAME: self._listen,
            "slack notices": self._deliver,
            card_questions.NAME: partial(card_questions.serve, node),
            "slack home": self._keep_homes,
            backfill.NAME: partial(node.alone, backfill.NAME, self._catch_up),
        }

    async def _slack(self) -> Slack:
        return await self._node.connections.get(open_slack)

    async def _deliver(self) -> None:
        await outbox.deliver(self._node, "slack", partial(delivery.send, self._node, await self._slack()))

    async def _keep_homes(self) -> None:
        await self._homes.serve(await self._slack())

    async def _catch_up(self) -> None:
        await backfill.serve(self._node, await self._slack(), self._connected, self._settings.poll.seconds)

    async def _listen(self) -> None:
        slack, secret, token = await self._slack(), self._settings.signing_secret, self._settings.app_token
        self._app = Listeners(self._node, slack, self._homes).bolt_app(
            secret.get_secret_value() if secret else ""
        )
        while True:
            try:
                await slack.identity()
                if token is None:  # From here on, the web server does the listening.
                    return await self._node.health.up(NAME)
                await self._hold_socket(self._app, token.get_secret_value())
            except ConnectorError as error:
                self._failures += 1
                await self._node.health.down(NAME, error)
                await asyncio.sleep(min(backoff(self._failures, error), LONGEST_WAIT))

    async def _hold_socket(self, app: AsyncApp, token: str) -> None:
        async with socket_mode.connection(app, token, self._greeted) as watch:
            self._failures = 0
            await self._node.health.up(NAME)
            await watch()

    def _greeted(self, connections: int) -> None:
        self._connected.set()
        if connections > 1 and self._node.store.database.backend.file:
            log.warning("another program uses this Slack app, and takes some of its events and clicks")

    async def _handle_request(self, request: web.Request) -> web.Response:
        if self._app is None:
            return web.Response(status=503, text="Signoff is starting.\n")
        try:
            async with self._uploads.body_of(request) as body:
                incoming = AsyncBoltRequest(body=body.decode(), headers=dict(request.headers))
        except Refusal as refusal:
            return refusal.response
        except (ValueError, AttributeError, TypeError, RecursionError):
            # Bolt takes a body apart before it checks the signature, and trusts it to be shaped like Slack's.
            return web.Response(status=400, text="That is not a request from Slack.\n")
        return await to_aiohttp_response(await self._app.async_dispatch(incoming))
