"""A click or a submission: who made it, where, and the ways of answering them there."""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Concatenate, ParamSpec, TypeVar

from bot.config.schema import Config
from bot.governance.shown import Shown
from bot.runtime.node import Node
from bot.setup import Setup
from bot.slack.views import modals
from bot.slack.views.blocks import View, swapped, swapped_at
from bot.slack.views.modals import ReviewPosition
from bot.slack.views.notices import ephemeral_post
from bot.triggers.slack import person_with
from connectors.errors import ConnectorError
from connectors.slack.client import Post, Slack
from policy.actions import Actor
from storage.transaction import Tx

P = ParamSpec("P")
T = TypeVar("T")
Transaction = Callable[Concatenate[Tx, Setup, Actor, P], T]


def actor_for(config: Config, user: str) -> Actor:
    """The actor that a Slack user is.

    A stranger gets a name that no configured person can have, and so no permission.
    """
    return Actor(person_with(config, user) or f"Slack user {user}", "slack")


@dataclass(frozen=True)
class Interaction:
    node: Node
    slack: Slack
    body: Mapping[str, Any]

    @property
    def user(self) -> str:
        """The Slack ID of whoever acted, which a slash command spells differently."""
        user: str = self.body.get("user_id") or self.body["user"]["id"]
        return user

    @property
    def actor(self) -> Actor:
        return actor_for(self.node.config, self.user)

    @property
    def value(self) -> str:
        """The value of the button or the menu option."""
        [control] = self.body["actions"]
        value: str = (control.get("selected_option") or control).get("value", "")
        return value

    @property
    def view(self) -> Mapping[str, Any]:
        """The modal or App Home that it was in, if any."""
        return self.body.get("view") or {}

    @property
    def in_home(self) -> bool:
        return self.view.get("type") == "home"

    @property
    def in_modal(self) -> bool:
        return bool(self.view) and not self.in_home

    @property
    def on_card(self) -> bool:
        """Whether it was on a lasting message. Slack does not send an ephemeral one back."""
        return "message" in self.body

    @property
    def place(self) -> ReviewPosition:
        return ReviewPosition.unpacked(self.view.get("private_metadata", ""))

    @property
    def values(self) -> Mapping[str, Any]:
        values: Mapping[str, Any] = self.view["state"]["values"]
        return values

    @property
    def shown(self) -> Shown:
        """What the person had before them.

        A button or a form that accepts is only ever drawn below the whole of its proposal.
        """
        [control] = self.body.get("actions") or [{}]
        return Shown(whole=True, swapped_at=swapped_at(control.get("block_id", "")))

    def replacing(self, view: View) -> View:
        """The view, made ready to take the place of the open modal."""
        return view | {"blocks": swapped(view["blocks"], self.node.store.now())}

    async def write(self, transaction: Transaction[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await self.node.store.write(transaction, self.node.setup, self.actor, *args, **kwargs)

    async def read(self, query: Transaction[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await self.node.store.read(query, self.node.setup, self.actor, *args, **kwargs)

    async def show(self, view: View) -> None:
        """Open a modal. There is only ever one modal: a second takes the place of the first."""
        if self.in_modal:
            await self.slack.update_view(self.view["id"], self.replacing(view))
        else:
            await self.slack.open_view(self.body["trigger_id"], view)

    async def tell(self, text: str) -> None:
        """Say something that only this person sees."""
        await (self.show(modals.message(text)) if self.view else self.post_ephemeral(ephemeral_post(text)))

    async def post_ephemeral(self, post: Post) -> None:
        """Send a message that only this person sees.

        A response URL works in any channel, but only five times and for half an hour.
        """
        if url := self.body.get("response_url"):
            with suppress(ConnectorError):
                return await self.slack.respond(url, post)
        channel = self.body.get("channel_id") or self.body.get("channel", {}).get("id") or self.user
        return await self.slack.post_ephemeral(channel, self.user, post)


Acknowledgement = dict[str, Any]
"""What a submission is acknowledged with. Nothing closes the modal."""
Handler = Callable[[Interaction], Awaitable[None]]
