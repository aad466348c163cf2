"""The web server: webhooks, outside agents, health, metrics, and the routes that other surfaces add."""

import asyncio
import socket
from functools import partial

import structlog
from aiohttp import web

from bot.config.schema import Config
from bot.runtime.node import Node, Services
from bot.web import openapi
from bot.web.api import Api
from bot.web.hooks import Hooks
from bot.web.mcp import McpEndpoint
from bot.workers.outside.gateway import Gateway
from policy.secrets import redact
from storage import leases
from storage.errors import StorageDown

CLOSE_SECONDS = 2
STUCK_SECONDS = 10
"""A node writes its heartbeat several times in this long."""

log = structlog.get_logger()


def services(node: Node) -> Services:
    """The services that run the web server. Raises ConfigError at once if the address is taken."""
    node.store.probe.load()
    hooks, gateway = Hooks(node), Gateway(node)
    serve = partial(_serve, node, hooks, gateway, _listener(node.config))
    return {"web server": serve, "webhooks": hooks.keep_fresh, **gateway.services()}


def _listener(config: Config) -> socket.socket:
    host, port = config.listen_address
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        advice = "Stop what is using it, or set `listen` to another address."
        raise config.error(
            ("listen",), f"Cannot listen on {config.listen}: {error.strerror}. {advice}"
        ) from error


async def _serve(node: Node, hooks: Hooks, gateway: Gateway, listener: socket.socket) -> None:
    await hooks.refresh()
    api = Api(gateway)
    mcp = McpEndpoint(node.config, gateway, api)
    application = web.Application()
    application.add_routes(
        [
            web.post("/hooks/{name}", hooks.handle),
            *api.routes(),
            web.post("/mcp", mcp.handle),
            web.get("/v1/openapi.json", openapi.serve),
            web.get("/healthz", partial(_health, node)),
            web.get("/metrics", partial(_metrics, node, hooks)),
            *(web.post(path, handler) for path, handler in node.routes.items()),
        ]
    )
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=CLOSE_SECONDS)
    await runner.setup()
    loading = asyncio.create_task(mcp.load())
    try:
        site = web.SockSite(runner, listener)
        await site.start()
        log.info("listening", address=site.name)
        await asyncio.Event().wait()
    finally:
        gateway.waiters.close()
        await runner.cleanup()
        loading.cancel()


async def _health(node: Node, _: web.Request) -> web.Response:
    if problems := await _database_problems(node) | node.health.problems():
        return web.Response(status=503, text="".join(f"{name}: {why}\n" for name, why in problems.items()))
    return web.Response(text="ok\n")


async def _database_problems(node: Node) -> dict[str, str]:
    """A writer that is stuck reports nothing, so the database is asked when it last wrote."""
    try:
        if await node.store.probe.read(leases.has_beaten_within, node.name, STUCK_SECONDS):
            return {}
        why = f"This node has written nothing for {STUCK_SECONDS} seconds: it is stuck or locked out."
    except StorageDown as error:
        why = " ".join(redact(str(error), node.store.database.secrets).split())
    return {"database": why}


async def _metrics(node: Node, hooks: Hooks, _: web.Request) -> web.Response:
    from bot.web.metrics import exposition  # Most bots are never scraped.

    try:
        body = await node.store.probe.read(exposition, len(node.health.problems()), hooks.answers.copy())
    except StorageDown:
        return web.Response(status=503, text="The database is not answering.\n")
    return web.Response(body=body, headers={"Content-Type": "text/plain; version=0.0.4; charset=utf-8"})
