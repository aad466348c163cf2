"""A signal: something that happened outside, in one shape whatever its source."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple, TypeVar, cast

from policy.origins import Origin, SlackOrigin

KindOfOrigin = TypeVar("KindOfOrigin", bound=Origin)


class Signal(NamedTuple):
    key: str
    """The same for every delivery of one event, and for nothing else."""
    source: str
    """The kind of trigger: email, slack, webhook, schedule, change, condition, row or observe."""
    title: str
    """One line for people: a subject, a row's key. Untrusted."""
    event: Any
    """What templates see as `event`, and what an agent reads. Untrusted."""
    sender: str = ""
    excerpt: str = ""
    origin: Origin = MappingProxyType({})
    """What tools bind to, put there by code: a mailbox and UID, a channel and thread, a table and key."""
    thread: str = ""
    """Shared by the signals of one conversation, row or item."""
    subject: str = ""
    """What ignoring it three times mutes: the sender, the row or the kind of loose end."""
    caveats: Sequence[str] = ()
    """What the card must say about it, such as that the worker saw only the start."""
    answer_to: Mapping[str, str] | None = None
    """The person, channel and thread_ts of a Slack message that may get the worker's final answer."""
    id: int = 0
    at: float = 0

    @property
    def headline(self) -> str:
        return f"{self.sender}: {self.title}" if self.sender else self.title

    @property
    def is_direct(self) -> bool:
        """Whether it is a direct message in Slack, whose writer takes it to be private."""
        return bool((said := self.origin_as(SlackOrigin)) and said["dm"])

    @property
    def public_headline(self) -> str:
        """Its headline for a channel, where a direct message's words do not belong."""
        return f"A direct message from {self.sender}" if self.is_direct else self.headline

    def is_private_from(self, person: str) -> bool:
        """Whether it is a direct message that someone else wrote."""
        return self.is_direct and self.event.get("person") != person

    def origin_as(self, kind: type[KindOfOrigin]) -> KindOfOrigin | None:
        """Its origin, if that has all the keys of this kind."""
        required: frozenset[str] = kind.__required_keys__  # type: ignore[attr-defined]
        return cast(KindOfOrigin, self.origin) if self.origin.keys() >= required else None

    def names(self) -> dict[str, Any]:
        """What templates and expressions call it."""
        if self.source == "webhook":
            return {"event": self.event, "headers": self.origin.get("headers", {})}
        also = {"row": "row", "condition": "result"}.get(self.source)
        return {"event": self.event, also: self.event} if also else {"event": self.event}
