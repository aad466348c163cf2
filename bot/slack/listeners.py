"""The Bolt app, the same in both modes. Whatever arrives is committed before it is acknowledged."""

import asyncio
import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import structlog
from slack_bolt.async_app import AsyncAck, AsyncApp
from slack_bolt.authorization import AuthorizeResult

from bot.governance import incidents
from bot.runtime.node import Node
from bot.setup import Setup
from bot.slack import commands, long_text, memory, messages, proposals
from bot.slack.backfill import DEAF
from bot.slack.home import Homes
from bot.slack.interactions import Handler, Interaction
from bot.slack.views.queue import unpacked
from connectors.errors import ConnectorError
from connectors.slack.client import Slack
from connectors.slack.messages import SlackMessage, read_message
from storage.errors import StorageDown
from storage.transaction import Tx

CLICKS: dict[str, Handler] = {
    **proposals.CLICKS,
    **memory.CLICKS,
    "command": commands.pressed,
    "read_notice": long_text.read_notice,
}
SUBMISSIONS = {**proposals.SUBMISSIONS, "confirm": commands.confirmed}
ACK_SECONDS = 2
"""Slack waits three seconds for a click or a command, travel included, and never sends one again."""

_ANYTHING = re.compile("")

log = structlog.get_logger()


@dataclass
class Listeners:
    node: Node
    slack: Slack
    homes: Homes
    _unfinished: set[asyncio.Task[None]] = field(default_factory=set)

    def bolt_app(self, signing_secret: str) -> AsyncApp:
        """Build the Bolt app with every listener. Socket Mode has no signatures, and so no secret."""

        async def authorize() -> AuthorizeResult:
            # Bolt's own check acknowledges, and so loses, an event that comes while auth.test fails.
            us = await self.slack.identity()
            return AuthorizeResult(enterprise_id=None, team_id=us.team, bot_user_id=us.user, bot_id=us.bot)

        app = AsyncApp(
            name="signoff",  # Or Bolt reads the source of every frame on the stack to find one.
            client=self.slack.web,
            authorize=authorize,
            signing_secret=signing_secret,
            request_verification_enabled=bool(signing_secret),
            process_before_response=True,
        )
        app.event(re.compile("^(message|app_mention)$"))(self._message)
        app.event("app_home_opened")(self._home_opened)
        app.event(_ANYTHING)(self._other_event)
        app.action(_ANYTHING)(self._click)
        app.view_submission(_ANYTHING)(self._submission)
        app.view_closed(_ANYTHING)(self._closing)
        app.command(_ANYTHING)(self._command)
        return app

    async def _message(self, event: dict[str, Any]) -> None:
        message = read_message(event, event["channel"], await self.slack.identity())
        if message and not message.ours:
            sender, _ = await asyncio.gather(
                messages.sender_of(self.node, self.slack, message),
                messages.read_thread(self.node, self.slack, message),
            )
            await self.node.store.write(_hear_live, self.node.setup, message, sender)

    async def _home_opened(self, event: dict[str, Any]) -> None:
        if event.get("tab", "home") == "home":
            self.homes.visit(event["user"])

    async def _other_event(self) -> None:
        """Slack sends again whatever is not acknowledged."""

    async def _click(self, ack: AsyncAck, body: dict[str, Any], action: dict[str, Any]) -> None:
        name, click = action["action_id"].partition(":")[0], Interaction(self.node, self.slack, body)
        if name in CLICKS:
            await self._in_time(CLICKS[name], click)
        if click.in_home:
            self.homes.visit(click.user, unpacked(click.value) if name == "home_layout" else None)
        self.homes.refresh()
        await ack()

    async def _command(self, ack: AsyncAck, body: dict[str, Any]) -> None:
        await self._in_time(commands.typed, Interaction(self.node, self.slack, body))
        await ack()

    async def _submission(self, ack: AsyncAck, body: dict[str, Any], view: dict[str, Any]) -> None:
        """If this fails, Slack says so and keeps the modal open with what was typed."""
        await ack(**await SUBMISSIONS[view["callback_id"]](Interaction(self.node, self.slack, body)))
        self.homes.refresh()

    async def _closing(self, ack: AsyncAck, body: dict[str, Any]) -> None:
        await proposals.closed(Interaction(self.node, self.slack, body))
        self.homes.refresh()
        await ack()

    async def _in_time(self, handler: Handler, interaction: Interaction) -> None:
        """What takes longer than Slack will wait, such as `verify`, goes on and answers when it is done."""
        task = asyncio.create_task(_handle(handler, interaction))
        self._unfinished.add(task)
        task.add_done_callback(self._unfinished.discard)
        with suppress(TimeoutError):
            async with asyncio.timeout(ACK_SECONDS):
                await asyncio.shield(task)


async def _handle(handler: Handler, interaction: Interaction) -> None:
    """A decision stands even if word of it cannot be shown, and one that was not stored is owned up to."""
    try:
        await handler(interaction)
    except ConnectorError as error:
        log.warning("could not answer in Slack", error=str(error))
    except StorageDown:
        await _own_up(interaction, "Signoff's database is not answering")
    except Exception:
        log.exception("a click or command failed")
        await _own_up(interaction, "Signoff hit an error, which is in its log")


async def _own_up(interaction: Interaction, trouble: str) -> None:
    with suppress(ConnectorError):
        await interaction.tell(f"{trouble}, so that may not have counted.")


def _hear_live(tx: Tx, setup: Setup, message: SlackMessage, sender: str) -> None:
    if messages.hear(tx, setup, message, sender):
        incidents.clear(tx, DEAF, "Slack delivers messages again.")
