"""The tools of the `messages` capability: replying, posting and reading in Slack."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import datetime
from typing import TYPE_CHECKING, Any, TypedDict

from pydantic import Field

from bot.config.schema import Config
from bot.tools.parameters import Arguments, BadArguments, Typed
from bot.tools.tool import Job, Resolution, ResolveContext, Result, Stale, Tool, before_the_effect
from connectors.errors import ConnectorError, Uncertain
from connectors.slack.messages import SlackMessage
from policy.calls import Risk
from policy.origins import SlackOrigin
from policy.signals import Signal
from policy.text import counted
from storage import signals
from storage.marks import Mark
from storage.transaction import Tx

if TYPE_CHECKING:
    from connectors.slack.client import Slack


class KnownChannel(TypedDict):
    name: str
    shared: bool
    """Whether another organisation is in it."""


CHANNELS = Mark[KnownChannel]("slack_channels")
OVERTAKEN = Mark[str]("slack_overtaken")
"""By a signal's key, why a reply to it would now be out of date."""
LONGEST_POST = 4_000


class SlackReplyArguments(Arguments):
    text: str = Field(min_length=1, max_length=LONGEST_POST, description="Plain text, with no markup.")


class ChannelArguments(Arguments):
    channel: str = Field(min_length=1, max_length=81, description="A channel's ID, or its #name.")


class PostArguments(SlackReplyArguments, ChannelArguments):
    pass


class HistoryArguments(ChannelArguments):
    limit: int = Field(30, ge=1, le=200, description="How many of the newest messages to read.")


@asynccontextmanager
async def open_slack(config: Config) -> AsyncIterator["Slack"]:
    from connectors.slack.client import Slack

    assert config.slack
    slack = Slack(config.slack.bot_token.get_secret_value(), config.slack.api_url)
    try:
        yield slack
    finally:
        await slack.close()


def configured_channels(config: Config) -> list[str]:
    spaces = config.workspaces.values()
    named = [
        *(space.review.slack for space in spaces),
        *(t.slack.channel for worker in config.workers.values() for t in worker.triggers if t.slack),
        *(channel for space in spaces for channel in space.allow.channels),
    ]
    return [name for name in dict.fromkeys(named) if name and name[0] in "CG"]


def why_overtaken(asked: Signal, later: SlackMessage) -> str | None:
    """Why a message makes a reply to `asked` out of date. Another's question to Signoff does not."""
    if not (origin := asked.origin_as(SlackOrigin)):
        return None
    if later.automated or later.thread_ts != origin["thread_ts"] or float(later.ts) <= float(origin["ts"]):
        return None
    if later.user == origin["user"]:
        return "The person who asked has written again."
    return None if later.external or later.mentions_us else "A colleague has answered in the thread."


def _resolve_reply(args: dict[str, Any], context: ResolveContext) -> Resolution:
    if not (origin := context.signal.origin_as(SlackOrigin)):
        raise BadArguments({"": "This run was not started by a Slack message, so there is none to reply to."})
    if why := OVERTAKEN.get(context.tx, context.signal.key):
        raise Stale(why)
    channel = origin["channel"]
    place = "a direct message" if origin["dm"] else _named(context, channel)
    return Resolution(
        f"Reply to {context.signal.sender} in {place}",
        facts={"To": f"Their thread in {place} ({channel})"},
        warnings=_warnings(context, channel, origin["external"]),
        destination=[channel],
        bound={"channel": channel, "thread_ts": origin["thread_ts"]},
        on_trigger=True,
        channel=channel,
    )


def _in_channel(verb: str, args: dict[str, Any], context: ResolveContext) -> Resolution:
    channel = _id_of(context, args["channel"])
    return Resolution(
        f"{verb} {_named(context, channel)}",
        warnings=_warnings(context, channel, external=False),
        destination=[channel],
        allowlist="channels",
        bound={"channel": channel},
        channel=channel,
    )


def _id_of(context: ResolveContext, channel: str) -> str:
    if channel.isascii() and channel.isalnum() and channel.isupper():
        return channel
    for known_id, known in CHANNELS.all(context.tx).items():
        if known["name"] and known["name"] == channel.removeprefix("#").lower():
            return known_id
    raise BadArguments({"channel": f"Signoff is in no channel named {channel}. Invite it, or give the ID."})


def _named(context: ResolveContext, channel: str) -> str:
    known = CHANNELS.get(context.tx, channel)
    return f"#{known['name']}" if known and known["name"] else channel


def _warnings(context: ResolveContext, channel: str, external: bool) -> list[str]:
    known = CHANNELS.get(context.tx, channel)
    shared = external or (known and known["shared"])
    return ["People from another organisation are in this conversation."] if shared else []


async def _reply(job: Job) -> Result:
    """What is stored can lag behind the thread, so Slack is asked too, if it will say."""
    from connectors.slack import history

    slack, origin, later = await job.connections.get(open_slack), job.signal.origin_as(SlackOrigin), []
    assert origin
    with suppress(ConnectorError):
        later = await history.replies(slack, origin["channel"], origin["thread_ts"], float(origin["ts"]))
    with before_the_effect():
        for message in later:
            why = why_overtaken(job.signal, message)
            if why and not await job.store.read(_was_weighed, job.signal, message):
                raise Stale(why)
    return await _post(job)


def _was_weighed(tx: Tx, asked: Signal, later: SlackMessage) -> bool:
    """A later signal that left the reply standing when it came is part of the same group."""
    return signals.exists(tx, later.key) and signals.id_of(tx, later.key) > asked.id


async def _post(job: Job) -> Result:
    from connectors.slack import history
    from connectors.slack.client import Post

    slack = await job.connections.get(open_slack)
    channel, thread_ts = job.call.bound["channel"], job.call.bound.get("thread_ts")
    started, posted = job.store.now(), None
    try:
        posted = await slack.post(channel, Post(job.call.args["text"]), job.key, thread_ts)
    except Uncertain:
        with suppress(ConnectorError):
            posted = await history.find_post(slack, channel, job.key, started, thread_ts)
        if posted is None:  # It may yet appear, so only a person can say to send it again.
            raise
    ids = posted._asdict()
    return Result(ids, "Replied in the thread." if thread_ts else "Posted.", external_ids=ids)


async def _read_history(job: Job) -> Result:
    from connectors.slack import history

    slack = await job.connections.get(open_slack)
    found = await history.latest(slack, job.call.bound["channel"], job.call.args["limit"], job.as_of)
    messages = [
        {
            "id": message.ts,
            "at": datetime.fromtimestamp(float(message.ts), job.config.zone).isoformat(timespec="seconds"),
            "sender": await slack.sender_of(message),
            "text": message.text,
            "automated": message.automated,
            "has_replies": bool(message.latest_reply),
        }
        for message in found
    ]
    return Result(messages, f"Read {counted(len(messages), 'message')}.")


def tools(config: Config) -> list[Tool]:
    if not config.slack:
        return []
    common: dict[str, Any] = {"capability": "messages", "connector": "slack"}
    return [
        Tool(
            "slack.reply",
            "Reply in the thread of the Slack message that started this run. A person approves it first.",
            Typed(SlackReplyArguments),
            Risk.EXECUTE_SENSITIVE,
            _resolve_reply,
            _reply,
            outbound=True,
            **common,
        ),
        Tool(
            "slack.post",
            "Post in a Slack channel. A person approves it first.",
            Typed(PostArguments),
            Risk.EXECUTE_SENSITIVE,
            lambda args, context: _in_channel("Post in", args, context),
            _post,
            outbound=True,
            **common,
        ),
        Tool(
            "slack.history",
            "Read the newest messages of a Slack channel, oldest first.",
            Typed(HistoryArguments),
            Risk.READ,
            lambda args, context: _in_channel("Read", args, context),
            _read_history,
            **common,
        ),
    ]
