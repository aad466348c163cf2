"""Keeping App Home current for those who are looking at it."""

from dataclasses import dataclass, field

import structlog

from bot.reports import cards, status
from bot.reports.status import Selection
from bot.runtime.node import Node
from bot.setup import Setup
from bot.slack.interactions import actor_for
from bot.slack.views.blocks import View
from bot.slack.views.home import Viewer, home
from connectors.errors import ConnectorError
from connectors.slack.client import Slack
from storage.transaction import Tx

VISIT_SECONDS = 600
"""Slack never says that a person has left, so a visit ends this long after their last click."""
REFRESH_SECONDS = 5

_TOPIC = "homes"

log = structlog.get_logger()


@dataclass
class _Visit:
    until: float = 0
    selection: Selection = field(default_factory=Selection)
    published: View | None = None


class Homes:
    """Keeps App Home current for those who have it open.

    Publishing is apart from acknowledging, so a burst of clicks costs one update and holds up none.
    """

    def __init__(self, node: Node) -> None:
        self._node = node
        self._visits: dict[str, _Visit] = {}

    def visit(self, user: str, selection: Selection | None = None) -> None:
        visit = self._visits.setdefault(user, _Visit())
        visit.until, visit.published = self._node.store.now() + VISIT_SECONDS, None
        visit.selection = selection or visit.selection
        self.refresh()

    def refresh(self) -> None:
        if self._visits:
            self._node.store.wake(_TOPIC)

    async def serve(self, slack: Slack) -> None:
        async for _ in self._node.store.wakeups(_TOPIC, REFRESH_SECONDS):
            self._visits = {
                user: one for user, one in self._visits.items() if one.until > self._node.store.now()
            }
            for user, visit in list(self._visits.items()):
                await self._publish(slack, user, visit)

    async def _publish(self, slack: Slack, user: str, visit: _Visit) -> None:
        node = self._node
        view = await node.store.read(home_of, node.setup, actor_for(node.config, user).name, visit.selection)
        if view != visit.published:
            try:
                await slack.publish_home(user, view)
                visit.published = view
            except ConnectorError as error:
                log.warning("could not publish App Home", error=str(error))


def home_of(tx: Tx, setup: Setup, person: str, selection: Selection) -> View:
    config = setup.config
    viewer = Viewer(person in config.admins, frozenset(config.decides_in(person)), config.zone, tx.now)
    current = status.status_for(tx, setup, person, selection)
    shown = {one.id: cards.summary_of(tx, one) for one in current.pending.shown}
    return home(current, shown, viewer)
