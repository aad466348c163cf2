"""Handing events, clicks and commands to the app, over Socket Mode or signed HTTP."""

import asyncio
import secrets
import time
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlencode

import aiohttp
import orjson
from aiohttp import web
from slack_sdk.signature import SignatureVerifier

from bot.sandbox.slack.checks import JsonObject
from bot.sandbox.slack.surfaces import APP, BOT_USER, TEAM
from bot.sandbox.slack.workspace import SlackChannel

SIGNING_SECRET = "sandbox-signing-secret"
MOST_SOCKETS = 10


class NotAcknowledged(Exception):
    """The app did not answer in time, so Slack would show the person an error."""


@dataclass
class DeliveryAttempt:
    """One attempt at a delivery."""

    type: str
    payload: JsonObject
    attempt: int = 0
    seconds: float | None = None
    """How long the acknowledgement took, if there was one."""


class Dispatcher:
    def __init__(self) -> None:
        self.patience = 3.0
        """The seconds that an acknowledgement may take, and that a trigger id lasts."""
        self.retry_delays: tuple[float, ...] = (0, 60, 300)
        self.request_url: str | None = None
        """Set for HTTP mode."""
        self.deaf = False
        """Lose every event, while the sockets look healthy."""
        self.envelopes: list[DeliveryAttempt] = []
        self.sockets: list[web.WebSocketResponse] = []
        self._acks: dict[str, asyncio.Future[JsonObject]] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    async def serve_socket(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(timeout=0.1, compress=False)
        await socket.prepare(request)
        if len(self.sockets) == MOST_SOCKETS:
            await socket.send_json({"type": "disconnect", "reason": "too_many_websockets"})
            return socket
        self.sockets.append(socket)
        try:
            await socket.send_json({"type": "hello", "num_connections": len(self.sockets)})
            async for frame in socket:
                ack = frame.json() if frame.type is aiohttp.WSMsgType.TEXT else {}
                if (waiting := self._acks.get(ack.get("envelope_id", ""))) and not waiting.done():
                    waiting.set_result(ack.get("payload") or {})
        finally:
            self.sockets.remove(socket)
        return socket

    async def refresh_sockets(self) -> None:
        """Ask the app to reconnect, as Slack does every few hours."""
        for socket in list(self.sockets):
            await socket.send_json({"type": "disconnect", "reason": "refresh_requested"})

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(
            *(socket.close() for socket in self.sockets), *self._tasks, return_exceptions=True
        )

    def announce(self, channel: SlackChannel, event: JsonObject) -> asyncio.Task[None]:
        """Raise an event. The task ends with the first attempt; retries go on behind it."""
        payload: JsonObject = {
            "type": "event_callback",
            "team_id": TEAM,
            "api_app_id": APP,
            "event_id": f"Ev{secrets.token_hex(6).upper()}",
            "event_time": int(time.time()),
            "is_ext_shared_channel": channel.shared,
            "authorizations": [{"team_id": TEAM, "user_id": BOT_USER, "is_bot": True}],
            "event": {**event, "channel": channel.id, "event_ts": event.get("ts") or f"{time.time():.6f}"},
        }
        if event["type"] == "message":
            payload["event"]["channel_type"] = channel.kind
        return self._attempt(DeliveryAttempt("events_api", payload), heard=channel.joined and not self.deaf)

    def notify(self, envelope: DeliveryAttempt) -> None:
        """Deliver something whose acknowledgement nobody waits for."""
        self._attempt(envelope)

    async def redeliver(self, envelope: DeliveryAttempt) -> JsonObject:
        """Send something again, as Slack does when it missed the acknowledgement."""
        return await self.send(DeliveryAttempt(envelope.type, envelope.payload, envelope.attempt + 1))

    async def send(self, envelope: DeliveryAttempt) -> JsonObject:
        """Deliver once, and return what came with the acknowledgement."""
        self.envelopes.append(envelope)
        began = time.perf_counter()
        try:
            async with asyncio.timeout(self.patience):
                url = self.request_url
                answer = await (_over_http(url, envelope) if url else self._over_socket(envelope))
        except (TimeoutError, ConnectionError, aiohttp.ClientError) as error:
            raise NotAcknowledged("Signoff did not answer.") from error
        envelope.seconds = time.perf_counter() - began
        return answer

    def _attempt(
        self, envelope: DeliveryAttempt, delay: float = 0, *, heard: bool = True
    ) -> asyncio.Task[None]:
        task = asyncio.create_task(self._send_event(envelope, delay) if heard else asyncio.sleep(0))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _send_event(self, envelope: DeliveryAttempt, delay: float) -> None:
        await asyncio.sleep(delay)
        with suppress(NotAcknowledged):
            await self.send(envelope)
        is_missed = envelope.type == "events_api" and envelope.seconds is None
        if is_missed and envelope.attempt < len(self.retry_delays):
            again = DeliveryAttempt(envelope.type, envelope.payload, envelope.attempt + 1)
            self._attempt(again, self.retry_delays[envelope.attempt])

    async def _over_socket(self, envelope: DeliveryAttempt) -> JsonObject:
        if not self.sockets:
            raise NotAcknowledged("Signoff is not connected.")
        envelope_id = secrets.token_hex(12)
        frame: JsonObject = {"envelope_id": envelope_id, "type": envelope.type, "payload": envelope.payload}
        frame["accepts_response_payload"] = envelope.type != "events_api"
        if envelope.type == "events_api":
            frame.update(retry_attempt=envelope.attempt, retry_reason="timeout" if envelope.attempt else "")
        self._acks[envelope_id] = asyncio.get_running_loop().create_future()
        try:
            await self.sockets[len(self.envelopes) % len(self.sockets)].send_json(frame)
            return await self._acks[envelope_id]
        finally:
            del self._acks[envelope_id]


async def _over_http(url: str, envelope: DeliveryAttempt) -> JsonObject:
    body, headers = orjson.dumps(envelope.payload).decode(), {"Content-Type": "application/json"}
    if envelope.type != "events_api":
        body = urlencode({"payload": body} if envelope.type == "interactive" else envelope.payload)
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
    now = str(int(time.time()))
    signature = SignatureVerifier(SIGNING_SECRET).generate_signature(timestamp=now, body=body)
    headers |= {"X-Slack-Request-Timestamp": now, "X-Slack-Signature": signature or ""}
    if envelope.attempt:
        headers |= {"X-Slack-Retry-Num": str(envelope.attempt), "X-Slack-Retry-Reason": "http_timeout"}
    async with aiohttp.request("POST", url, data=body, headers=headers, raise_for_status=True) as response:
        if response.content_type == "application/json":
            return dict(await response.json() or {})
        return {"text": text} if (text := await response.text()) else {}
