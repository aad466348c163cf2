"""Reading a channel's past: its latest messages, those that were missed, and a post of uncertain fate."""

from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

from connectors.errors import Rejected
from connectors.slack.client import PAGE, Posted, Slack
from connectors.slack.messages import SlackMessage, carries, is_ours, read_message

CLOCK_SKEW = 300


async def latest(slack: Slack, channel: str, limit: int, before: float | None = None) -> list[SlackMessage]:
    """A channel's newest messages, or the last before a time, oldest first."""
    messages = []
    async for message in _messages(slack, channel, None, 0, min(limit, PAGE), before):
        messages.append(message)
        if len(messages) == limit:
            break
    return messages[::-1]


async def since(slack: Slack, channel: str, after: float, depth: int) -> list[SlackMessage]:
    """All that was written in a channel after a time, oldest first.

    History lists a thread by its start, so replies are also sought under the `depth` messages before then.
    """
    us, found = await slack.identity(), []
    async for raw in _items(slack, channel, None, 0):
        if float(raw.get("latest_reply") or 0) > after:
            with suppress(Rejected):  # It was deleted a moment ago.
                found += await replies(slack, channel, raw["ts"], after)
        if float(raw["ts"]) > after:
            found += filter(None, [read_message(raw, channel, us)])
        elif (depth := depth - 1) <= 0:
            break
    return sorted({one.ts: one for one in found}.values(), key=lambda one: float(one.ts))


async def replies(slack: Slack, channel: str, thread_ts: str, after: float) -> list[SlackMessage]:
    """The messages of a thread that were written after a time.

    Slack lists a thread's first message whatever its time.
    """
    return [one async for one in _messages(slack, channel, thread_ts, after) if float(one.ts) > after]


async def find_post(
    slack: Slack, channel: str, post_id: str, sent_after: float, thread_ts: str | None = None
) -> Posted | None:
    """Our own post with this id, if it arrived. Another app could copy the id, so the author counts."""
    us = await slack.identity()
    if channel.startswith(("U", "W")):  # A post can be addressed to a person, but history cannot.
        direct = [one.id for one in await slack.channels() if one.user == channel]
        if not direct:
            return None
        channel = direct[0]
    async for raw in _items(slack, channel, thread_ts, sent_after - CLOCK_SKEW):
        if is_ours(raw, us) and carries(raw, post_id):
            return Posted(channel, raw["ts"])
    return None


async def _messages(
    slack: Slack,
    channel: str,
    thread_ts: str | None,
    oldest: float,
    limit: int = PAGE,
    before: float | None = None,
) -> AsyncIterator[SlackMessage]:
    us = await slack.identity()
    async for raw in _items(slack, channel, thread_ts, oldest, limit, before):
        if message := read_message(raw, channel, us):
            yield message


def _items(
    slack: Slack,
    channel: str,
    thread_ts: str | None,
    oldest: float,
    limit: int = PAGE,
    before: float | None = None,
) -> AsyncIterator[dict[str, Any]]:
    return slack.pages(
        "conversations.replies" if thread_ts else "conversations.history",
        "messages",
        channel=channel,
        ts=thread_ts,
        oldest=f"{oldest:.6f}" if oldest > 0 else None,
        latest=f"{before:.6f}" if before else None,
        limit=limit,
        include_all_metadata=True,
    )
