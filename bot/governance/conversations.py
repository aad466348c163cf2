"""A conversation: a mail thread on one subject, a Slack thread, or the recent messages of a DM.

Its messages are the signals that share a `thread`. Those that wake nobody are stored as signals too, so
they are kept and erased like the rest.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from connectors import hurry
from connectors.email.new_words import new_words, squeezed, without_repeats
from policy.actions import DONE, OPEN, Action
from policy.clock import DAY
from policy.origins import MailOrigin, SlackOrigin
from policy.signals import Signal
from storage import conversations, notices, runs, signals
from storage.conversations import MOST_MESSAGES
from storage.transaction import Tx

LONGEST_KNOWN = 40_000
"""Letters of the latest messages, among which a quote is looked for."""
RECENT_SECONDS = 3 * DAY
"""How far back a DM is read, outside the thread that is being written in."""
MOST_ELSEWHERE = 5

CONTEXT = "context"
"""The source of a message that is stored only to be read, and wakes nobody."""
REPLY_ARGUMENT = {"email.reply": "body", "slack.reply": "text"}
"""The tools that answer a message, each with the argument that holds the words."""


class Exchange(NamedTuple):
    """A message, and what one workspace's workers did about it."""

    signal: Signal
    text: str
    """Without what it only repeats of the messages before it. Empty if the signal is no message."""
    actions: Sequence[Action]
    answers: Sequence[tuple[str, str]]
    """The last words that went to the member who wrote it, each after its worker's name."""


class Spoken(NamedTuple):
    """A message of a conversation, for a person to read. Its sender and text are untrusted."""

    at: float
    sender: str
    text: str
    by_worker: bool = False


def is_message(signal: Signal) -> bool:
    """Whether a signal is a mail or a Slack message, and so belongs to a conversation."""
    return bool(signal.thread and (signal.origin_as(MailOrigin) or signal.origin_as(SlackOrigin)))


def written_at(signal: Signal) -> float:
    """When a message was written, which may be long before it was stored."""
    if said := signal.origin_as(SlackOrigin):
        return float(said["ts"])
    arrived = signal.origin.get("arrived")
    return arrived if isinstance(arrived, float | int) else signal.at


def identity_of(signal: Signal) -> object:
    """One message can be several signals: as it came, as it was read later, and as a loose end."""
    return (is_message(signal) and (signal.origin.get("ts") or signal.origin.get("id"))) or signal.id


def new_words_of(signal: Signal) -> str:
    """A message's own words, without the mail that it quotes. The signal must have its event."""
    text = _text(signal)
    return new_words(text) if signal.origin_as(MailOrigin) else text


def keep(tx: Tx, signal: Signal) -> None:
    """Store a message for its conversation to show, unless it is there already."""
    signals.add(tx, signal._replace(key=f"{CONTEXT}:{signal.thread}:{signal.key}", source=CONTEXT))


def exchanges(tx: Tx, signal: Signal, workspace: str) -> list[Exchange]:
    """The latest of a signal's conversation, oldest first, with each message once."""
    found = as_written(tx, signal, workspace)
    if not signal.origin_as(MailOrigin):
        return found
    known = ""
    for number, exchange in enumerate(found):
        hurry.check()
        text = without_repeats(exchange.text, known)
        found[number] = exchange._replace(text=text)
        known = (known + squeezed(" ".join([text, *map(reply_in, exchange.actions)])))[-LONGEST_KNOWN:]
    return found


def as_written(tx: Tx, signal: Signal, workspace: str) -> list[Exchange]:
    """A conversation's `exchanges` with their quotes left in, which is far quicker."""
    stored = conversations.latest(tx, signal.thread, MOST_MESSAGES) if signal.thread else []
    if not stored:
        return []
    actions, answers = defaultdict(list), defaultdict(list)
    identities = {each.id: identity_of(each) for each in stored}
    for action in conversations.actions_from(tx, stored[0], workspace):
        actions[identities.get(action.signal_id)].append(action)
    for signal_id, worker, words in conversations.answers_from(tx, stored[0], workspace):
        answers[identities.get(signal_id)].append((worker, words))
    copies_first = sorted(stored, key=lambda each: each.source != CONTEXT)
    distinct = {identity_of(each): each for each in (*copies_first, signal)}
    return [
        Exchange(each, _text(each), actions[identity], answers[identity])
        for identity, each in sorted(distinct.items(), key=lambda pair: (written_at(pair[1]), pair[1].id))
        if _is_recent(each, signal) or any(one.state in OPEN for one in actions[identity])
    ]


def is_cut(tx: Tx, signal: Signal) -> bool:
    """Whether a signal's conversation goes back further than `exchanges` reads."""
    return bool(signal.thread) and conversations.has_more_than(tx, signal.thread, MOST_MESSAGES)


def messages(tx: Tx, signal: Signal, workspace: str) -> list[Spoken]:
    """A signal's conversation as people read it, oldest first: what was written, and what workers sent."""
    spoken = []
    whole = signals.get(tx, signal.id) if is_message(signal) else None
    for each, text, actions, answers in exchanges(tx, whole, workspace) if whole else ():
        spoken.append(Spoken(written_at(each), each.sender, text))
        for action in actions:
            if words := reply_in(action):
                spoken.append(Spoken(action.decided_at or action.created_at, action.worker, words, True))
        spoken += [Spoken(each.at, worker, words, True) for worker, words in answers]
    return spoken


def reply_in(action: Action) -> str:
    """The words that an action sent in answer to a message, if it sent any."""
    argument = REPLY_ARGUMENT.get(action.call.tool)
    return action.call.args.get(argument, "") if argument and action.state in DONE else ""


def open_elsewhere(tx: Tx, signal: Signal, workspace: str) -> list[tuple[Signal, Action]]:
    """The proposals that wait in the sender's other conversations, each with the outline of its message."""
    if not (is_message(signal) and signal.subject):
        return []
    waiting = conversations.waiting_elsewhere(tx, signal, workspace, MOST_ELSEWHERE)
    pairs = ((signals.outline(tx, action.signal_id), action) for action in waiting)
    return [(other, action) for other, action in pairs if _has_same_readers(signal, other)]


def newer_elsewhere(tx: Tx, signal: Signal, workspace: str) -> Signal | None:
    """The outline of the last mail that a mail's sender has since written in another conversation.

    It came to the same mailbox, or else woke the same workspace.
    """
    if not (signal.origin_as(MailOrigin) and signal.subject):
        return None
    for later in conversations.mails_from(tx, signal.subject, MOST_ELSEWHERE, after=signal.id):
        other = signals.outline(tx, later)
        if other.thread != signal.thread and (
            other.origin.get("mailbox") == signal.origin["mailbox"]
            or any(run.workspace == workspace for run in runs.of_signal(tx, later))
        ):
            return other
    return None


def redraw_elsewhere(tx: Tx, signal: Signal, workspaces: Iterable[str]) -> None:
    """Have the cards that wait in a sender's other conversations say that this message has come."""
    for workspace in workspaces:
        for action in conversations.waiting_elsewhere(tx, signal, workspace, MOST_ELSEWHERE):
            notices.redraw(tx, action.id)


def _has_same_readers(signal: Signal, other: Signal) -> bool:
    """A reply may repeat what the worker is told, so it learns only what its readers know already."""
    said, said_there = signal.origin_as(SlackOrigin), other.origin_as(SlackOrigin)
    if said and said_there:
        return said["user"] == said_there["user"] and (said["dm"] or said["channel"] == said_there["channel"])
    return not said and signal.origin.get("reply_address") == other.origin.get("reply_address")


def _is_recent(message: Signal, now: Signal) -> bool:
    said, says = message.origin_as(SlackOrigin), now.origin_as(SlackOrigin)
    if not said or not says or said["thread_ts"] == says["thread_ts"]:
        return True
    return written_at(message) > written_at(now) - RECENT_SECONDS


def _text(signal: Signal) -> str:
    return signal.event.get("text", "") if is_message(signal) and isinstance(signal.event, dict) else ""
