"""Using Slack as a person does: writing, clicking, filling in modals and running commands."""

import asyncio
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from bot.sandbox.slack import chat, views
from bot.sandbox.slack.checks import JsonObject
from bot.sandbox.slack.delivery import DeliveryAttempt, Dispatcher
from bot.sandbox.slack.surfaces import APP, BOT_USER, TEAM, OpenView, PostedMessage, holding
from bot.sandbox.slack.workspace import ResponseUrl, SlackWorkspace, User


@dataclass(frozen=True)
class SlackPerson:
    """A person who uses the local Slack. Each act returns once the app has acknowledged it."""

    user: User
    workspace: SlackWorkspace
    delivery: Dispatcher
    slack_url: str

    @property
    def modal(self) -> OpenView | None:
        return self.workspace.modals.get(self.user.id)

    @property
    def home(self) -> OpenView | None:
        return self.workspace.homes.get(self.user.id)

    @property
    def direct_channel(self) -> str:
        return self.workspace.direct(self.user.id).id

    @property
    def ephemerals(self) -> list[PostedMessage]:
        messages = (
            each for channel in self.workspace.channels.values() for each in channel.messages.values()
        )
        return sorted((each for each in messages if each.only_for == self.user.id), key=lambda each: each.ts)

    async def say(self, channel: str, text: str, thread_ts: str | None = None) -> PostedMessage:
        """Write `text`, which is in Slack's markup. A mention outside a direct message raises two events."""
        place = self.workspace.channels[channel]
        message = self.workspace.add(place, self.user.id, text=text, thread_ts=thread_ts)
        mentions = f"<@{BOT_USER}>" in text and not place.direct_with
        kinds = ("message", "app_mention") if mentions else ("message",)
        await asyncio.gather(
            *(self.delivery.announce(place, message.wire() | {"type": kind}) for kind in kinds)
        )
        return message

    async def mention(self, channel: str, text: str, thread_ts: str | None = None) -> PostedMessage:
        return await self.say(channel, f"<@{BOT_USER}> {text}", thread_ts)

    async def dm(self, text: str, thread_ts: str | None = None) -> PostedMessage:
        return await self.say(self.direct_channel, text, thread_ts)

    async def share(self, channel: str, text: str, files: Mapping[str, bytes]) -> PostedMessage:
        """Write `text` with these files, each under its name."""
        shared = []
        for name, data in files.items():
            file_id = f"F{secrets.token_hex(5).upper()}"
            url = f"{self.slack_url}/files/{file_id}"
            shared.append({"id": file_id, "name": name, "size": len(data), "url_private": url})
            self.workspace.files[file_id] = shared[-1], data
        place = self.workspace.channels[channel]
        message = self.workspace.add(place, self.user.id, text=text, files=shared)
        await self.delivery.announce(place, message.wire())
        return message

    async def open_home(self) -> None:
        event = {"type": "app_home_opened", "user": self.user.id, "tab": "home"}
        await self.delivery.announce(self.workspace.direct(self.user.id), event)

    async def command(self, line: str, channel: str | None = None) -> None:
        """Run a slash command, by default in the direct messages. Its answer joins `ephemerals`."""
        place = self.workspace.channels[channel or self.direct_channel]
        command, _, text = line.partition(" ")
        url = ResponseUrl(self.user.id, place.id, None)
        payload = {
            "command": command,
            "text": text,
            "team_id": TEAM,
            "api_app_id": APP,
            "user_id": self.user.id,
            "user_name": self.user.name.lower(),
            "channel_id": place.id,
            "channel_name": "directmessage" if place.direct_with else place.name,
            "trigger_id": self._trigger_id(),
            "response_url": self._issued(url),
        }
        answer = await self.delivery.send(DeliveryAttempt("slash_commands", payload))
        if answer.get("text") or answer.get("blocks"):
            chat.respond(self.workspace, url, answer)

    async def click(self, surface: PostedMessage | OpenView, label: str, nth: int = 0) -> None:
        """Press the button, or pick the menu option, with this label, agreeing to any "are you sure"."""
        matches = [
            (block, control, option.get("value"))
            for block, control in surface.controls
            for option in control.get("options", [control])
            if block["type"] != "input" and option["text"]["text"] == label
        ]
        if nth >= len(matches):
            raise LookupError(f"There is no {label!r} to click. The buttons are: {surface.buttons}.")
        await self.operate(surface, *matches[nth])

    async def operate(
        self, surface: PostedMessage | OpenView, block: JsonObject, control: JsonObject, value: Any
    ) -> None:
        action = {"block_id": block["block_id"], "action_id": control["action_id"]}
        if control["type"] == "button":
            action |= {name: control[name] for name in ("type", "text", "value", "style") if name in control}
        else:
            action |= holding(control, value)
        actions = [{**action, "action_ts": self.workspace.next_ts()}]
        await self._interact("block_actions", {**self._container(surface), "actions": actions})

    def fill(self, values: Mapping[str, Any]) -> OpenView:
        """Type into the open modal. Fields go by label or block id, and options by label or value."""
        view = self.workspace.modals[self.user.id]
        fields = {block["block_id"]: block for block in view.inputs.values()} | view.inputs
        for name, value in values.items():
            block = fields[name]
            typed = {block["element"]["action_id"]: holding(block["element"], value)}
            if typed != view.state[block["block_id"]]:
                view.state[block["block_id"]] = typed
                view.touched.add(block["block_id"])
        return view

    async def submit(self, values: Mapping[str, Any] | None = None) -> dict[str, str]:
        """Submit the open modal, and return the errors shown beside its fields, by label."""
        view = self.fill(values or {})
        view.errors = _unmet(view)
        if not view.errors:
            answer = await self._interact("view_submission", {"view": view.submitted()})
            views.answer_submission(self.workspace, self.user.id, view, answer)
        labels = {block["block_id"]: label for label, block in view.inputs.items()}
        return {labels[block_id]: error for block_id, error in view.errors.items()}

    def close_modal(self) -> None:
        view = self.workspace.modals.pop(self.user.id, None)
        if view and view.definition.get("notify_on_close"):
            self.delivery.notify(self._envelope("view_closed", {"view": view.wire(), "is_cleared": False}))

    async def _interact(self, kind: str, details: JsonObject) -> JsonObject:
        return await self.delivery.send(self._envelope(kind, {"trigger_id": self._trigger_id(), **details}))

    def _envelope(self, kind: str, details: JsonObject) -> DeliveryAttempt:
        user = {"id": self.user.id, "username": self.user.name.lower(), "team_id": self.user.team}
        payload = {"type": kind, "team": {"id": TEAM, "domain": "acme"}, "user": user, "api_app_id": APP}
        return DeliveryAttempt("interactive", payload | details)

    def _container(self, surface: PostedMessage | OpenView) -> JsonObject:
        if isinstance(surface, OpenView):
            return {"container": {"type": "view", "view_id": surface.id}, "view": surface.wire()}
        where = {
            "message_ts": surface.ts,
            "channel_id": surface.channel,
            "is_ephemeral": bool(surface.only_for),
        }
        return {
            "container": {"type": "message", **where},
            "channel": {"id": surface.channel, "name": self.workspace.channels[surface.channel].name},
            "response_url": self._issued(ResponseUrl(self.user.id, surface.channel, surface)),
            # Slack does not keep an ephemeral message, so a click on one does not carry it.
            **({} if surface.only_for else {"message": surface.wire()}),
        }

    def _trigger_id(self) -> str:
        return self.workspace.issue_trigger(self.user.id, self.delivery.patience)

    def _issued(self, url: ResponseUrl) -> str:
        key = secrets.token_hex(12)
        self.workspace.response_urls[key] = url
        return f"{self.slack_url}/respond/{key}"


def _unmet(view: OpenView) -> dict[str, str]:
    """What Slack's own client objects to, before the app hears of a submission."""
    errors = {}
    for block in view.inputs.values():
        [state] = view.state[block["block_id"]].values()
        longest = block["element"].get("max_length", 3000)
        if not block.get("optional") and not any(value for name, value in state.items() if name != "type"):
            errors[block["block_id"]] = "Please complete this required field."
        elif len(state.get("value") or "") > longest:
            errors[block["block_id"]] = f"Enter at most {longest} characters."
    return errors
