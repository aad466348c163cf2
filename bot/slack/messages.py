"""What a message means to Signoff: an approver's reply under a card, or else a signal for the triggers."""

import asyncio

from bot.governance import decide
from bot.governance.controls import was_disabled
from bot.governance.judge import may_watch
from bot.runtime.node import Node
from bot.setup import Setup
from bot.triggers import slack as trigger
from connectors.slack.client import Posted, Slack
from connectors.slack.messages import SlackMessage
from policy.actions import Action, Actor, State
from policy.approvals import eligible
from policy.signals import Signal
from storage import actions, notices, signals
from storage.marks import Mark
from storage.notice_payloads import AnswerPayload
from storage.notices import Notice, NoticeKind
from storage.transaction import Tx

NAMING_SECONDS = 1
"""How much of Slack's three seconds may go on looking up a sender's name."""

_CARDS = Mark[str]("slack_cards")


async def sender_of(node: Node, slack: Slack, message: SlackMessage) -> str:
    if person := trigger.person_with(node.config, message.user):
        return person
    try:
        async with asyncio.timeout(NAMING_SECONDS):
            return await slack.sender_of(message)
    except TimeoutError:
        return message.user


def hear(tx: Tx, setup: Setup, message: SlackMessage, sender: str) -> bool:
    """Take in a message, and return whether it was new and meant for Signoff."""
    if was_disabled(tx):  # No trigger may look at it, so it is only counted.
        return trigger.admit(tx, setup, message, sender)
    if not may_watch(tx, setup):
        return False
    person = None if message.automated else trigger.person_with(setup.config, message.user)
    action = _card_above(tx, message) if person else None
    if not (person and action and action.state is State.PENDING and person in eligible(action.quorums)):
        is_new = trigger.admit(tx, setup, message, sender)
        trigger.withdraw_overtaken(tx, message)
        return is_new
    # Its key is kept as any signal's is, so that a redelivery neither responds again nor wakes a worker.
    if signals.add(tx, Signal(message.key, "slack", "A reply under a card", {})) is None:
        return False
    words = message.text.removeprefix("@Signoff")
    answer = decide.respond(tx, setup, Actor(person, "slack"), action.id, words)
    if not answer.ok:  # The card shows any other answer.
        payload = AnswerPayload(worker=action.worker, text=answer.text, thread_ts=message.thread_ts)
        notices.add(
            tx, Notice("slack", message.channel, action.workspace, NoticeKind.ANSWER, payload=payload)
        )
    return True


def remember_card(tx: Tx, posted: Posted, proposal: str) -> None:
    _CARDS.put(tx, f"{posted.channel}:{posted.ts}", proposal)


def _card_above(tx: Tx, message: SlackMessage) -> Action | None:
    proposal = message.is_reply and _CARDS.get(tx, f"{message.channel}:{message.thread_ts}")
    return actions.latest(tx, proposal) if proposal else None
