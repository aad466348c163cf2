"""Slack's Web API, paced, with no retries and with every failure explained."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple
from urllib.parse import urlsplit
from urllib.request import proxy_bypass

import aiohttp
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse
from yarl import URL

from connectors.errors import ConnectorError, Rejected
from connectors.hosts import is_loopback
from connectors.slack.failures import NotInChannel, Throttled, explained, throttled
from connectors.slack.messages import POST_EVENT_TYPE, Identity, SlackMessage, escaped
from connectors.slack.pacing import Pacing

FILES_SCOPE = "files:read"
"""The one scope that the app can do without."""
SCOPES = (
    "app_mentions:read",
    "channels:history",
    "channels:read",
    "chat:write",
    "commands",
    FILES_SCOPE,
    "groups:history",
    "groups:read",
    "im:history",
    "im:read",
    "users:read",
)
PAGE = 200
FILE_HOSTS = ("files.slack.com", "files.slack-gov.com")


class Post(NamedTuple):
    """A message to send. With blocks, `text` is only what a notification shows. It is never parsed."""

    text: str
    blocks: Sequence[dict[str, Any]] = ()


class Posted(NamedTuple):
    channel: str
    ts: str


@dataclass(frozen=True)
class Channel:
    id: str
    name: str
    joined: bool
    shared_externally: bool
    user: str = ""
    """For a direct message, the person at its other end."""


class Slack:
    """One installed app's client. Build it inside the event loop, and close it."""

    def __init__(self, bot_token: str, api_url: str, timeout: float = 15) -> None:
        self._session = aiohttp.ClientSession(
            timeout=aiohttp.ClientTimeout(timeout, sock_connect=timeout / 2)
        )
        # The SDK's default handler repeats a call whose connection dropped, which posts twice.
        self.web = AsyncWebClient(base_url=api_url, session=self._session, retry_handlers=[])
        host = urlsplit(api_url).hostname or ""
        if is_loopback(host) or proxy_bypass(host):  # The SDK reads HTTPS_PROXY, but not NO_PROXY.
            self.web.proxy = None
        self._token = bot_token
        self._pacing = Pacing()
        self._identity: Identity | None = None
        self._names: dict[str, str] = {}

    async def close(self) -> None:
        await self._session.close()

    async def identity(self) -> Identity:
        if self._identity is None:
            answer = await self._call("auth.test", {})
            scopes = answer.headers.get("x-oauth-scopes")
            self._identity = Identity(
                user=answer.get("user_id", ""),
                bot=answer.get("bot_id", ""),
                team=answer.get("team_id", ""),
                team_name=answer.get("team", ""),
                enterprise=answer.get("enterprise_id") or "",
                scopes=frozenset(scopes.replace(",", " ").split()) if scopes else None,
            )
        return self._identity

    async def missing_scopes(self) -> list[str] | None:
        """The scopes that the app needs and lacks, or None if Slack does not say which it has."""
        granted = (await self.identity()).scopes
        return None if granted is None else [scope for scope in SCOPES if scope not in granted]

    async def check_app_token(self, app_token: str) -> None:
        """Ask for a Socket Mode address and leave it unused: connecting would take a running bot's events."""
        await self._call("apps.connections.open", {"token": app_token})

    async def post(self, channel: str, post: Post, post_id: str, thread_ts: str | None = None) -> Posted:
        """Post once. `post_id` must be opaque, as anyone can read it; it finds the post in history."""
        if not self._pacing.held_for("chat.postMessage", channel):
            await asyncio.sleep(self._pacing.book_post(channel))
        marked = [{**first, "block_id": post_id} for first in post.blocks[:1]]
        message = {
            **inert(Post(post.text, [*marked, *post.blocks[1:]])),
            "channel": channel,
            "metadata": {"event_type": POST_EVENT_TYPE, "event_payload": {"id": post_id}},
            **({"thread_ts": thread_ts} if thread_ts else {}),
        }
        try:
            answer = await self._call("chat.postMessage", message, effect=True)
        except NotInChannel as error:
            raise NotInChannel(str(error).replace(channel, await self.label(channel))) from error
        return Posted(answer.get("channel", channel), answer["ts"])

    async def update(self, posted: Posted, post: Post) -> None:
        # Slack forgets `parse` at each update unless it is sent again.
        message = {"text": escaped(post.text), "blocks": post.blocks, "parse": "none"}
        await self._call("chat.update", {**posted._asdict(), **message})

    async def respond(self, response_url: str, post: Post) -> None:
        """Answer a click or a command privately, even in a channel that the bot is not in."""
        # Unless told otherwise, Slack replaces the message that was clicked, for everyone.
        message = {**inert(post), "response_type": "ephemeral", "replace_original": False}
        with explained("response_url"):
            async with self._session.post(response_url, json=message, proxy=self.web.proxy) as answer:
                answer.raise_for_status()

    async def post_ephemeral(self, channel: str, user: str, post: Post) -> None:
        await self._call("chat.postEphemeral", {**inert(post), "channel": channel, "user": user})

    async def open_view(self, trigger_id: str, view: dict[str, Any]) -> None:
        await self._call("views.open", {"trigger_id": trigger_id, "view": view})

    async def update_view(self, view_id: str, view: dict[str, Any]) -> None:
        await self._call("views.update", {"view_id": view_id, "view": view})

    async def publish_home(self, user: str, view: dict[str, Any]) -> None:
        await self._call("views.publish", {"user_id": user, "view": view})

    async def channel(self, channel: str) -> Channel:
        answer = await self._get("conversations.info", "channel", channel=channel)
        return _channel({"id": channel, **answer["channel"]})

    async def channels(self) -> list[Channel]:
        """The channels and direct messages that the bot is in."""
        kinds = "public_channel,private_channel,im"
        found = self.pages("users.conversations", "channels", types=kinds, exclude_archived=True)
        return [_channel(raw) async for raw in found]

    async def label(self, channel: str) -> str:
        """A channel as people know it, `#ops (C0OPS)`, or its bare ID if Slack will not say."""
        with suppress(ConnectorError):
            if name := (await self.channel(channel)).name:
                return f"#{name} ({channel})"
        return channel

    async def sender_of(self, message: SlackMessage) -> str:
        """The author's name, or their ID if Slack will not say."""
        user = message.user
        if user not in self._names and not message.bot_name:
            with suppress(ConnectorError):
                self._names[user] = await self.name_of(user)
        return message.bot_name or self._names.get(user, user)

    async def name_of(self, user: str) -> str:
        found = (await self._get("users.info", "user", user=user))["user"]
        return str(found.get("real_name") or found.get("name") or user)

    async def download(self, file_id: str, most: int) -> bytes:
        """Up to `most` bytes of a shared file. If it cannot be had, raises Rejected with a clause for why."""
        if FILES_SCOPE in (await self.missing_scopes() or ()):
            raise Rejected(f"the Slack app lacks the scope {FILES_SCOPE}")
        try:
            file = (await self._get("files.info", "file", file=file_id))["file"]
        except Rejected as error:
            raise Rejected("Slack would not hand it over") from error
        url = URL(file.get("url_private") or "")
        # The request carries the token, and the address of a file that is only linked can be anyone's.
        is_slack = url.scheme == "https" and url.host in FILE_HOSTS
        if not (is_slack or (url.absolute and url.origin() == URL(self.web.base_url).origin())):
            raise Rejected("it is kept outside Slack")
        headers, data = {"Authorization": f"Bearer {self._token}"}, bytearray()
        with explained("the download of a file"):
            request = self._session.get(url, headers=headers, proxy=self.web.proxy, allow_redirects=False)
            async with request as answer:
                if answer.status in (302, 403, 404):
                    raise Rejected("Slack would not hand it over")
                answer.raise_for_status()
                while len(data) < most and (chunk := await answer.content.read(most - len(data))):
                    data += chunk
        return bytes(data)

    async def pages(self, method: str, items: str, **query: Any) -> AsyncIterator[dict[str, Any]]:
        """Every item of a paginated listing."""
        cursor = None
        while True:
            answer = await self._get(method, items, **{"limit": PAGE, **query}, cursor=cursor)
            for item in answer[items]:
                yield item
            if not (cursor := answer.get("response_metadata", dict[str, str]()).get("next_cursor")):
                return

    async def _get(self, method: str, wanted: str, /, **query: Any) -> AsyncSlackResponse:
        answer = await self._call(method, query, verb="GET")
        if answer[wanted] is None:
            raise Rejected(f"Slack's answer to {method} has no `{wanted}`.")
        return answer

    async def _call(
        self, method: str, arguments: dict[str, Any], *, verb: str = "POST", effect: bool = False
    ) -> AsyncSlackResponse:
        arguments = {"token": self._token, **arguments}
        channel = arguments.get("channel", "")
        if wait := self._pacing.held_for(method, channel):
            raise throttled(method, wait)
        try:
            with explained(method, channel, effect=effect):
                if verb == "GET":
                    return await self.web.api_call(method, http_verb=verb, params=arguments)
                return await self.web.api_call(method, json=arguments)
        except Throttled as error:
            self._pacing.hold(method, channel, error.retry_after or 0)
            raise


def inert(post: Post) -> dict[str, Any]:
    """A message's fields, set so that Slack neither parses its text nor fetches an address in it."""
    return {
        "text": escaped(post.text),
        **({"blocks": post.blocks} if post.blocks else {}),
        "parse": "none",
        "mrkdwn": False,
        "unfurl_links": False,
        "unfurl_media": False,
    }


def _channel(raw: dict[str, Any]) -> Channel:
    return Channel(
        id=raw["id"],
        name=raw.get("name", ""),
        joined=raw.get("is_member", True),  # Direct messages and listings leave it out.
        shared_externally=bool(raw.get("is_ext_shared") or raw.get("is_pending_ext_shared")),
        user=raw.get("user", ""),
    )
