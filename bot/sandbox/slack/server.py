"""The stand-in's HTTP server, and what a test or the demo sets up and looks at."""

import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import orjson
from aiohttp import web

from bot.sandbox.slack import chat, conversations, views
from bot.sandbox.slack.checks import JsonObject, SlackError
from bot.sandbox.slack.delivery import Dispatcher
from bot.sandbox.slack.faults import SlackFaults
from bot.sandbox.slack.person import SlackPerson
from bot.sandbox.slack.surfaces import BOT_USER, TEAM, PostedMessage
from bot.sandbox.slack.workspace import SlackChannel, SlackWorkspace, User

HOST = "127.0.0.1"


def _file_info(workspace: SlackWorkspace, arguments: JsonObject) -> JsonObject:
    workspace.require("files:read")
    if arguments["file"] not in workspace.files:
        raise SlackError("file_not_found")
    return {"file": workspace.files[arguments["file"]][0]}


_METHODS: dict[str, Callable[[SlackWorkspace, JsonObject], JsonObject]] = {
    "auth.test": conversations.auth_test,
    "chat.postEphemeral": chat.post_ephemeral,
    "chat.postMessage": chat.post_message,
    "chat.update": chat.update,
    "conversations.history": conversations.history,
    "conversations.info": conversations.info,
    "conversations.replies": conversations.replies,
    "files.info": _file_info,
    "users.conversations": conversations.list_joined,
    "users.info": conversations.user_info,
    "views.open": views.open_modal,
    "views.publish": views.publish,
    "views.update": views.update,
}


@dataclass(frozen=True)
class ApiCall:
    method: str
    arguments: JsonObject
    answer: JsonObject
    at: float


class SlackServer:
    def __init__(self) -> None:
        # Made up afresh, so that a web page that finds the port still cannot call the API.
        self.bot_token = f"xoxb-sandbox-{secrets.token_hex(8)}"
        self.app_token = f"xapp-sandbox-{secrets.token_hex(8)}"
        self.delivery = Dispatcher()
        self.workspace = SlackWorkspace(self.delivery.announce)
        self.faults = SlackFaults()
        self.calls: list[ApiCall] = []
        self.port = 0
        self._socket_path = f"/link/{secrets.token_hex(8)}"

    async def __aenter__(self) -> Self:
        await self.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.stop()

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.port}"

    @property
    def api_url(self) -> str:
        return f"{self.url}/api/"

    async def start(self) -> None:
        """Listen, on the same port as before if there was a before."""
        app = web.Application()
        app.router.add_route("*", "/api/{method}", self._serve_call)
        app.router.add_get("/files/{id}", self._serve_file)
        app.router.add_post("/respond/{key}", self._serve_response_url)
        app.router.add_get(self._socket_path, self.delivery.serve_socket)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, HOST, self.port).start()
        self.port = self._runner.addresses[0][1]

    async def stop(self) -> None:
        """Go down. Messages are kept, and people can still write."""
        for site in self._runner.sites:
            await site.stop()
        await self.delivery.close()
        if self._runner.server:
            await self._runner.cleanup()

    def add_channel(
        self, channel: str, name: str, *, private: bool = False, joined: bool = True, shared: bool = False
    ) -> SlackChannel:
        self.workspace.channels[channel] = SlackChannel(channel, name, private, joined, shared)
        return self.workspace.channels[channel]

    def add_person(self, user: str, name: str, *, team: str = TEAM, bot_id: str | None = None) -> SlackPerson:
        self.workspace.users[user] = User(user, name, team, bot_id)
        return self.person(user)

    def person(self, user: str) -> SlackPerson:
        return SlackPerson(self.workspace.users[user], self.workspace, self.delivery, self.url)

    def posts(self, channel: str | None = None) -> list[PostedMessage]:
        """What the bot has posted, in threads too, oldest first. Each one changes as it is updated."""
        places = [self.workspace.channels[channel]] if channel else self.workspace.channels.values()
        messages = (message for place in places for message in place.messages.values())
        ours = (message for message in messages if message.user == BOT_USER and not message.only_for)
        return sorted(ours, key=lambda message: message.ts)

    def calls_to(self, method: str) -> list[ApiCall]:
        return [call for call in self.calls if call.method == method]

    @property
    def refused(self) -> list[ApiCall]:
        return [call for call in self.calls if not call.answer["ok"]]

    async def _serve_call(self, request: web.Request) -> web.Response:
        method, arguments = request.match_info["method"], await _arguments(request)
        token = request.headers.get("Authorization", "").removeprefix("Bearer ") or arguments.get("token")
        fault = self.faults.take(method)
        try:
            if fault.error:
                raise SlackError(fault.error)
            answer = {"ok": True, **self._answer(method, token, arguments)}
        except SlackError as refusal:
            answer = refusal.answer
        self.calls.append(ApiCall(method, arguments, answer, time.time()))
        if fault.drops_link and request.transport:
            request.transport.abort()
        headers = {"x-oauth-scopes": ",".join(sorted(self.workspace.scopes))}
        if fault.retry_after:
            headers["Retry-After"] = str(fault.retry_after)
        return web.json_response(answer, status=fault.status, headers=headers)

    def _answer(self, method: str, token: str | None, arguments: JsonObject) -> JsonObject:
        connecting = method == "apps.connections.open"
        if not connecting and method not in _METHODS:
            raise SlackError("unknown_method")
        if token not in (self.bot_token, self.app_token):
            raise SlackError("invalid_auth" if token else "not_authed")
        if connecting != (token == self.app_token):
            raise SlackError("not_allowed_token_type")
        if connecting:
            return {"url": f"ws://{HOST}:{self.port}{self._socket_path}"}
        try:
            return _METHODS[method](self.workspace, arguments)
        except KeyError as field:
            messages = [f"[ERROR] missing required field: {field}"]
            raise SlackError("invalid_arguments", response_metadata={"messages": messages}) from None

    async def _serve_file(self, request: web.Request) -> web.Response:
        if request.headers.get("Authorization") != f"Bearer {self.bot_token}":
            raise web.HTTPFound("/signin")
        return web.Response(body=self.workspace.files[request.match_info["id"]][1])

    async def _serve_response_url(self, request: web.Request) -> web.Response:
        arguments, answer = await request.json(), {"ok": True}
        try:
            chat.use_response_url(self.workspace, request.match_info["key"], arguments)
        except SlackError as refusal:
            answer = refusal.answer
        self.calls.append(ApiCall("response_url", arguments, answer, time.time()))
        return web.json_response(answer, status=200 if answer["ok"] else 404)


async def _arguments(request: web.Request) -> JsonObject:
    sent_json = request.content_type == "application/json" and request.can_read_body
    given: JsonObject = {**request.query, **(await request.json() if sent_json else await request.post())}
    for name in ("blocks", "view", "metadata"):
        if isinstance(given.get(name), str):
            given[name] = orjson.loads(given[name])
    return {name: value for name, value in given.items() if value is not None}
