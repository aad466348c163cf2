"""What Slack last said of each channel: its name, and whether another organisation shares it."""

from collections.abc import Iterable
from contextlib import suppress

from bot.runtime.node import Node
from bot.tools.messages import CHANNELS, KnownChannel, configured_channels
from connectors.errors import ConnectorError, Rejected, Unauthorized
from connectors.slack.client import Channel, Slack
from connectors.slack.failures import NotInChannel, Throttled
from storage.transaction import Tx


async def joined(node: Node, slack: Slack) -> list[Channel]:
    """The channels and direct messages that the bot is in, as far as Slack will say."""
    listed = []
    with suppress(Rejected):
        listed = await slack.channels()
    unlisted = set(configured_channels(node.config)) - {one.id for one in listed}
    described = {channel: await _look_up(slack, channel) for channel in sorted(unlisted)}
    await node.store.write(_remember, [*listed, *filter(None, described.values())])
    assumed = (one or Channel(channel, "", True, False) for channel, one in described.items())
    return [*listed, *(one for one in assumed if one.joined)]


async def refresh(node: Node, slack: Slack, channel: str) -> None:
    found = await _look_up(slack, channel)
    if found and await node.store.read(CHANNELS.get, channel) != _facts(found):
        await node.store.write(_remember, [found])


def is_shared(tx: Tx, channel: str) -> bool:
    """Whether another organisation is in a channel. It stays shared until Slack says that it is not."""
    return bool((known := CHANNELS.get(tx, channel)) and known["shared"])


def refuse_shared(tx: Tx, channels: Iterable[str]) -> None:
    """Raise NotInChannel if one of these channels is shared with another organisation."""
    for channel in channels:
        if (known := CHANNELS.get(tx, channel)) and known["shared"]:
            name = known["name"]
            label = f"#{name} ({channel})" if name else channel
            raise NotInChannel(
                f"{label} is shared with another organisation, so nothing is reviewed there. "
                "Set review.slack to a channel of your own."
            )


async def _look_up(slack: Slack, channel: str) -> Channel | None:
    """None if Slack will not say. Where a wait or a scope would bring an answer, that is raised."""
    try:
        return await slack.channel(channel)
    except NotInChannel:
        return None
    except (Throttled, Unauthorized):
        raise
    except ConnectorError:
        return None


def _facts(channel: Channel) -> KnownChannel:
    return {"name": channel.name, "shared": channel.shared_externally}


def _remember(tx: Tx, channels: Iterable[Channel]) -> None:
    """A name that has passed to another channel is taken from the old one."""
    current = {one.id: _facts(one) for one in channels if not one.user}
    names = {facts["name"] for facts in current.values()}
    known = CHANNELS.all(tx)
    renamed = {channel: facts | {"name": ""} for channel, facts in known.items() if facts["name"] in names}
    for channel, facts in (renamed | current).items():
        if known.get(channel) != facts:
            CHANNELS.put(tx, channel, facts)
