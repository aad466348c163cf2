"""Whether something may interrupt a workspace now."""

from enum import StrEnum
from typing import NamedTuple

from policy.clock import DAY

IGNORES_TO_MUTE = 3
MUTE_SECONDS = 14 * DAY


class Route(StrEnum):
    NOW = "now"
    QUEUE = "queue"
    DIGEST = "digest"
    MUTED = "muted"


class Interruption(NamedTuple):
    """A place under one day's cap. The notices that say one thing at several addresses share it."""

    day: str
    number: int
    urgent: bool


def preferred_route(deliver: str, *, urgent: bool, muted: bool, quiet: bool) -> Route:
    """Where a notice goes if the day's cap has room."""
    if urgent:
        return Route.NOW
    if muted:
        return Route.MUTED
    if deliver == Route.NOW and quiet:
        return Route.QUEUE
    return Route(deliver)


def has_room(cap: int, ordinary: int, urgent: int, *, is_urgent: bool, spare: int = 0) -> bool:
    """Whether the day's cap has room for one more interruption.

    A quarter of the cap is kept for what is urgent, and `spare` more for the queue message.
    """
    if is_urgent:
        return ordinary + urgent < cap
    kept = max(cap // 4, urgent)
    share = cap - kept
    return ordinary < (share - spare if share > spare else share)
