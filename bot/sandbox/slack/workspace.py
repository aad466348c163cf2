"""What one Slack workspace holds: its people, channels, messages and open views."""

import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from bot.sandbox.slack.checks import JsonObject, SlackError
from bot.sandbox.slack.surfaces import BOT, BOT_USER, TEAM, OpenView, PostedMessage
from connectors.slack.client import SCOPES

RESPONSE_URL_USES = 5
RESPONSE_URL_SECONDS = 30 * 60


@dataclass(frozen=True)
class User:
    id: str
    name: str
    team: str = TEAM
    bot_id: str | None = None


@dataclass
class SlackChannel:
    id: str
    name: str
    private: bool = False
    joined: bool = True
    shared: bool = False
    direct_with: str | None = None
    messages: dict[str, PostedMessage] = field(default_factory=dict)

    @property
    def kind(self) -> str:
        """The word that Slack uses for it in events and, with one exception, in the names of scopes."""
        return "im" if self.direct_with else "group" if self.private else "channel"

    def scope(self, access: str) -> str:
        return f"im:{access}" if self.direct_with else f"{self.kind}s:{access}"


@dataclass
class TriggerId:
    user: str
    expires: float
    used: bool = False


@dataclass
class ResponseUrl:
    user: str
    channel: str
    clicked: PostedMessage | None
    expires: float = field(default_factory=lambda: time.monotonic() + RESPONSE_URL_SECONDS)
    uses_left: int = RESPONSE_URL_USES


class SlackWorkspace:
    def __init__(self, announce: Callable[[SlackChannel, JsonObject], object]) -> None:
        self.announce = announce
        self.scopes = set(SCOPES)
        self.users = {BOT_USER: User(BOT_USER, "Signoff", bot_id=BOT)}
        self.channels: dict[str, SlackChannel] = {}
        self.files: dict[str, tuple[JsonObject, bytes]] = {}
        self.modals: dict[str, OpenView] = {}
        self.homes: dict[str, OpenView] = {}
        self.triggers: dict[str, TriggerId] = {}
        self.response_urls: dict[str, ResponseUrl] = {}
        self._last_microsecond = 0

    def require(self, scope: str) -> None:
        if scope not in self.scopes:
            raise SlackError("missing_scope", needed=scope, provided=",".join(sorted(self.scopes)))

    def user(self, user: str) -> User:
        if user not in self.users:
            raise SlackError("user_not_found")
        return self.users[user]

    def channel(self, channel: str) -> SlackChannel:
        """A channel as the bot finds it: a private one that it is not in does not exist."""
        found = self.channels.get(channel)
        if found is None or (found.private and not found.joined):
            raise SlackError("channel_not_found")
        return found

    def joined(self, channel: str) -> SlackChannel:
        if not (found := self.channel(channel)).joined:
            raise SlackError("not_in_channel")
        return found

    def direct(self, user: str) -> SlackChannel:
        channel = SlackChannel(f"D{user[1:]}", self.user(user).name, direct_with=user)
        return self.channels.setdefault(channel.id, channel)

    def add(self, channel: SlackChannel, user: str, **content: Any) -> PostedMessage:
        author = self.users[user]
        message = PostedMessage(
            channel=channel.id,
            ts=self.next_ts(),
            user=user,
            team=author.team,
            bot_id=author.bot_id,
            **content,
        )
        channel.messages[message.ts] = message
        return message

    def next_ts(self) -> str:
        self._last_microsecond = max(self._last_microsecond + 1, time.time_ns() // 1000)
        return "{}.{:06}".format(*divmod(self._last_microsecond, 1_000_000))

    def issue_trigger(self, user: str, lifetime: float) -> str:
        trigger_id = secrets.token_hex(12)
        self.triggers[trigger_id] = TriggerId(user, time.monotonic() + lifetime)
        return trigger_id

    def exchange_trigger(self, trigger_id: str) -> str:
        """Use up a trigger id, and return the user whose click it came from."""
        if (trigger := self.triggers.get(trigger_id)) is None:
            raise SlackError("invalid_trigger_id")
        if trigger.used:
            raise SlackError("exchanged_trigger_id")
        if time.monotonic() > trigger.expires:
            raise SlackError("expired_trigger_id")
        trigger.used = True
        return trigger.user
