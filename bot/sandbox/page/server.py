"""Serves the page on loopback, to itself alone."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.sandbox.mail.server import MailServer
from bot.sandbox.page.acts import ACTS, Visitor
from bot.sandbox.page.state import mail_state, slack_state, whole_mail
from bot.sandbox.slack.checks import SlackError
from bot.sandbox.slack.delivery import NotAcknowledged
from bot.sandbox.slack.person import SlackPerson
from bot.sandbox.slack.server import HOST, SlackServer

STATIC = Path(__file__).parent / "static"
# Letters are styled inline, and the frame that shows one inherits this policy.
POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; form-action 'none'; frame-ancestors 'none'"


@dataclass(frozen=True)
class Page:
    slack: SlackServer
    mail: MailServer
    address: str
    """Where a new mail goes unless the visitor says otherwise."""
    command: str = "/signoff"

    @asynccontextmanager
    async def serving(self, port: int = 0) -> AsyncIterator[str]:
        """Serve the page while the block lasts, and yield its URL."""
        app = web.Application(middlewares=[_only_from_the_page])
        app.router.add_get("/", self._index)
        app.router.add_get("/state", self._state)
        app.router.add_get(r"/mail/{number:\d+}", self._mail)
        app.router.add_post(f"/{{act:{'|'.join(ACTS)}}}", self._act)
        app.router.add_static("/static", STATIC)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        try:
            await web.TCPSite(runner, HOST, port).start()
            yield f"http://{HOST}:{runner.addresses[0][1]}/"
        finally:
            await runner.cleanup()

    async def _index(self, request: web.Request) -> web.FileResponse:
        return web.FileResponse(STATIC / "index.html")

    async def _state(self, request: web.Request) -> web.Response:
        hints = {"address": self.address, "command": self.command}
        return web.json_response(
            {**slack_state(self._person(request)), "mail": mail_state(self.mail), **hints}
        )

    async def _mail(self, request: web.Request) -> web.Response:
        try:
            return web.json_response(whole_mail(self.mail, int(request.match_info["number"])))
        except IndexError:
            raise web.HTTPNotFound(text="There is no such mail.") from None

    async def _act(self, request: web.Request) -> web.Response:
        visitor = Visitor(self._person(request), self.mail, self.command)
        try:
            await ACTS[request.match_info["act"]](visitor, await request.json())
        except NotAcknowledged as silence:
            raise web.HTTPBadGateway(text=str(silence)) from None
        except SlackError as refusal:
            raise web.HTTPBadGateway(text=f"Slack would refuse Signoff's answer: {refusal.answer}") from None
        except LookupError:
            raise web.HTTPConflict(text="That has changed in the meantime. Please try again.") from None
        except ValueError as invalid:
            raise web.HTTPBadRequest(text=str(invalid)) from None
        return web.Response(status=204)

    def _person(self, request: web.Request) -> SlackPerson:
        people = [user.id for user in self.slack.workspace.users.values() if not user.bot_id]
        chosen = request.query.get("as")
        return self.slack.person(chosen if chosen in people else people[0])


@web.middleware
async def _only_from_the_page(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Any site can make a browser post here, or point a name of its own at this address."""
    foreign_name = request.url.host not in (HOST, "localhost")
    foreign_post = request.method == "POST" and request.headers.get("Origin") != f"http://{request.host}"
    if foreign_name or foreign_post:
        raise web.HTTPForbidden(text="The sandbox answers only its own page.")
    response = await handler(request)
    response.headers.update({"Content-Security-Policy": POLICY, "Cache-Control": "no-cache"})
    return response
