"""What a message means to Signoff: a colleague's reply under a card, or else a signal for the triggers."""

import asyncio
from contextlib import suppress
from functools import partial

from bot.governance import askers, decide
from bot.governance.controls import was_disabled
from bot.governance.judge import may_watch
from bot.runtime.node import Node
from bot.setup import Setup
from bot.slack import card_questions
from bot.slack.addressing import Intent, intent_of
from bot.triggers import slack as trigger
from connectors.errors import ConnectorError
from connectors.slack import history
from connectors.slack.client import Posted, Slack
from connectors.slack.messages import SlackMessage
from policy.actions import Action, Actor, may_see
from policy.signals import Signal
from storage import actions, signals
from storage.conversations import MOST_MESSAGES
from storage.marks import Mark
from storage.transaction import Tx

NAMING_SECONDS = 1
"""How much of Slack's three seconds may go on looking up a sender's name."""
READING_SECONDS = 1.5
"""How much of them may go on reading the thread that a message is in."""

_CARDS = Mark[str]("slack_cards")


async def sender_of(node: Node, slack: Slack, message: SlackMessage) -> str:
    if person := trigger.person_with(node.config, message.user):
        return person
    try:
        async with asyncio.timeout(NAMING_SECONDS):
            return await slack.sender_of(message)
    except TimeoutError:
        return message.user


async def read_thread(node: Node, slack: Slack, message: SlackMessage) -> None:
    """Store what stands above a message in its thread, if a worker is about to be woken by it.

    Signoff's own replies are known from their runs, so of its messages only a thread's first is kept.
    """
    if not (message.is_reply and await node.store.read(trigger.is_awaited, node.setup, message)):
        return
    above: list[SlackMessage] = []
    names: dict[str, str] = {}
    with suppress(ConnectorError, TimeoutError):
        async with asyncio.timeout(READING_SECONDS):
            thread = await history.replies(slack, message.channel, message.thread_ts, 0)
            above = [
                one for one in thread if float(one.ts) < float(message.ts) and not (one.ours and one.is_reply)
            ][-MOST_MESSAGES:]
            for one in above:
                names[one.ts] = await sender_of(node, slack, one)
    earlier = [(one, names.get(one.ts, one.user)) for one in above]
    await node.store.write(trigger.keep_thread, node.setup, earlier)


def hear(tx: Tx, setup: Setup, message: SlackMessage, sender: str) -> bool:
    """Take in a message, and return whether it was new and meant for Signoff."""
    person = None if message.automated else trigger.person_with(setup.config, message.user)
    action = _card_above(tx, message) if person else None
    if person and message.direct and not setup.admin.blocked:
        has_reader = bool(action or trigger.watches_for(tx, setup, message))
        place = message.channel, message.thread_ts
        askers.tell_if_unread(tx, setup.config, person, *place, has_reader=has_reader)
    if was_disabled(tx):  # No trigger may look at it, so it is only noted as left.
        return trigger.admit(tx, setup, message, sender)
    if not may_watch(tx, setup):
        return False
    if person and action and may_see(action, person, setup.config.belongs_to(person)):
        return _under_card(tx, setup, Actor(person, "slack"), action, message)
    is_new = trigger.admit(tx, setup, message, sender)
    trigger.withdraw_overtaken(tx, message, sender)
    return is_new


def _under_card(tx: Tx, setup: Setup, actor: Actor, action: Action, message: SlackMessage) -> bool:
    """Take in a colleague's reply. Their talk is not stored, and wakes nobody."""
    intent, words = intent_of(message)
    # Its key is kept as any signal's is, so that a redelivery does nothing a second time.
    if intent is Intent.TALK or not signals.add(tx, Signal(message.key, "slack", "A reply under a card", {})):
        return False
    say = partial(card_questions.say, tx, action, message.channel, message.thread_ts)
    if intent is Intent.QUESTION:
        card_questions.ask(tx, actor, action, message, words)
    elif intent is Intent.PASSING_MENTION:
        say("Nothing was changed. If that was meant for me, start your reply with @Signoff.")
    elif not (answer := decide.respond(tx, setup, actor, action.id, words)).ok:
        say(answer.text)  # The card shows any other answer.
    return True


def remember_card(tx: Tx, posted: Posted, proposal: str) -> None:
    _CARDS.put(tx, f"{posted.channel}:{posted.ts}", proposal)


def _card_above(tx: Tx, message: SlackMessage) -> Action | None:
    proposal = message.is_reply and _CARDS.get(tx, f"{message.channel}:{message.thread_ts}")
    return actions.latest(tx, proposal) if proposal else None
