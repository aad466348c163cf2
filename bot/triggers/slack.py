"""The `slack` trigger: a message becomes a signal for the workers that asked for it."""

from collections.abc import Iterable
from typing import Any

from bot.config.schema import Config
from bot.config.triggers import SlackTrigger
from bot.governance import conversations, judge, restore, takeover
from bot.governance.controls import was_disabled
from bot.setup import Setup
from bot.tools.attachments import unopened_caveats
from bot.tools.messages import OVERTAKEN, why_overtaken
from bot.triggers import intake, watches
from connectors.slack.messages import SlackMessage
from policy.origins import SlackOrigin
from policy.runs import OPEN_RUNS
from policy.signals import Signal
from policy.text import excerpt
from storage import conversations as stored_conversations
from storage import signals
from storage.marks import Mark, SingleMark
from storage.transaction import Tx

BOT_TURNS = 3
"""How many messages from bots in a row may wake a worker in one thread, or interrupt a review channel."""
LULL_SECONDS = 120
"""After this long a bot's message is news again, and no answer to Signoff's last."""
THREAD_UNREAD = "Slack did not show the start of this thread, so the worker has not read it."

_CHATTER = Mark[tuple[int, float]]("slack_chatter", tuple)
LEFT_UNREAD = SingleMark[bool]("slack", "left_unread")
"""Whether messages may have been left in Slack, to be read from its history when that is allowed again."""


def is_shut_out(tx: Tx, setup: Setup) -> bool:
    """Whether the messages that workers want must be left in Slack for now."""
    is_withheld = judge.is_withheld(tx, setup, "messages") and bool(watches.of_kind(tx, setup, "slack"))
    return is_withheld or was_disabled(tx)


def admit(tx: Tx, setup: Setup, message: SlackMessage, sender: str) -> bool:
    """Store a message as a signal, and return whether it was new and asked for.

    One that no trigger asks for is not stored. Nor is any while Signoff is shut out.
    """
    matching = watches_for(tx, setup, message)
    if not matching or signals.exists(tx, message.key):
        return False
    if is_shut_out(tx, setup):
        LEFT_UNREAD.put(tx, True)
        return False
    signal = restore.doubted(tx, signal_of(setup.config, message, sender), float(message.ts))
    if all(watches.why_not_eligible(tx, setup, watch) for watch in matching):
        signal = Signal(message.key, "slack", "A Slack message was left unread", {})
    elif message.automated and _only_bots_have_spoken(tx, signal):
        signals.add(tx, signal)
        why = f"Bots have written {BOT_TURNS} times in a row in this thread, so {sender} was not answered."
        for watch in matching:
            intake.skip(tx, setup, watch, why)
        return True
    elif message.automated and _count_bot_turn(tx, setup.config, message) > BOT_TURNS:
        signal = signal._replace(origin={**signal.origin, "chatter": True})
    if message.is_reply and not stored_conversations.latest(tx, signal.thread, 1):
        signal = signal._replace(caveats=[*signal.caveats, THREAD_UNREAD])
    return intake.admit(tx, setup, signal, matching) is not None


def withdraw_overtaken(tx: Tx, message: SlackMessage, sender: str) -> None:
    """Withdraw the replies, drafted or yet to be, that this message makes out of date."""
    for run in stored_conversations.unsettled_runs(tx, _thread_of(message)) if message.is_reply else ():
        if run.state not in OPEN_RUNS or (run.group_key and signals.exists(tx, message.key)):
            continue
        asked = signals.get(tx, run.signal_id)
        if why := why_overtaken(asked, message):
            OVERTAKEN.put(tx, asked.key, why)
            takeover.outdate(tx, [run], why, sender if message.user == asked.origin["user"] else None)


def is_awaited(tx: Tx, setup: Setup, message: SlackMessage) -> bool:
    """Whether a message is new, and could wake a worker."""
    could_wake = any(not watches.why_not_eligible(tx, setup, one) for one in watches_for(tx, setup, message))
    return could_wake and not signals.exists(tx, message.key)


def keep_thread(tx: Tx, setup: Setup, earlier: Iterable[tuple[SlackMessage, str]]) -> None:
    """Store a thread's messages, each given with its sender, for a worker to read."""
    for message, sender in earlier:
        conversations.keep(tx, signal_of(setup.config, message, sender))


def watches_for(tx: Tx, setup: Setup, message: SlackMessage) -> list[watches.Watch]:
    return [watch for watch in watches.of_kind(tx, setup, "slack") if wants(watch.trigger.slack, message)]


def wants(trigger: SlackTrigger | None, message: SlackMessage) -> bool:
    if trigger is None or message.ours or (message.automated and not trigger.bots):
        return False
    is_addressed = trigger.on != "mention" or message.mentions_us
    return is_addressed and covers(trigger, message.channel, message.direct)


def covers(trigger: SlackTrigger, channel: str, direct: bool) -> bool:
    if trigger.on == "dm":
        return direct
    return channel == trigger.channel if trigger.channel else not direct


def signal_of(config: Config, message: SlackMessage, sender: str) -> Signal:
    person = person_with(config, message.user)
    title = excerpt(message.text, 100) or "A message with no text"
    place = {"channel": message.channel, "thread_ts": message.thread_ts}
    event: dict[str, Any] = {
        "sender": sender,
        "address": message.user,
        "domain": "",
        "subject": title,
        "text": message.text,
        "automated": message.automated,
        "bulk": False,
        "person": person,
        "external": message.external,
        "channel": message.channel,
        "files": [file.name for file in message.files],
        "attachments": [file._asdict() for file in message.files],
    }
    caveats = ["The sender belongs to another organisation."] if message.external else []
    return Signal(
        message.key,
        "slack",
        title,
        event,
        sender=sender,
        excerpt=excerpt(message.text, 300),
        origin=SlackOrigin(
            channel=place["channel"],
            thread_ts=place["thread_ts"],
            ts=message.ts,
            user=message.user,
            dm=message.direct,
            mention=message.mentions_us,
            external=message.external,
        ),
        thread=_thread_of(message),
        subject=sender,
        caveats=caveats + unopened_caveats(event["attachments"]),
        answer_to={"person": person, **place} if person and not message.automated else None,
    )


def person_with(config: Config, user: str) -> str | None:
    """The configured person who has this Slack member ID."""
    return next((name for name, person in config.people.items() if person.slack == user), None)


def _count_bot_turn(tx: Tx, config: Config, message: SlackMessage) -> int:
    """Only in a review channel does Signoff post unasked, and so give another bot something to answer.

    An exchange cannot be told from a burst of alerts, so neither is dropped: both end up in the queue.
    """
    if message.channel not in config.review_channels:
        return 0
    turns, last = _CHATTER.get(tx, message.channel) or (0, 0)
    turns = turns + 1 if float(message.ts) - last < LULL_SECONDS else 1
    _CHATTER.put(tx, message.channel, (turns, float(message.ts)))
    return turns


def _thread_of(message: SlackMessage) -> str:
    return f"slack:{message.channel}" if message.direct else f"slack:{message.channel}:{message.thread_ts}"


def _only_bots_have_spoken(tx: Tx, signal: Signal) -> bool:
    stored = stored_conversations.latest(tx, signal.thread, stored_conversations.MOST_MESSAGES)
    recent = [each for each in stored if each.source == "slack"][-BOT_TURNS:]
    return sum(bool(earlier.event and earlier.event.get("automated")) for earlier in recent) == BOT_TURNS
