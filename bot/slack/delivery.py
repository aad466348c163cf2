"""Delivering one notice: drawn from stored state, posted once, and from then on updated in place."""

from collections.abc import Iterable
from contextlib import suppress

from bot.config.schema import Config
from bot.governance import attention, reminders, shown
from bot.reports import cards
from bot.runtime.node import Node
from bot.runtime.outbox import Ref
from bot.setup import Setup
from bot.slack import channels, long_text, messages
from bot.slack.views import lists
from bot.slack.views import notices as views
from bot.slack.views.blocks import swapped
from bot.slack.views.card import card_post, cleared_post, offer_of
from bot.slack.views.digest import digest_post
from connectors.errors import Rejected
from connectors.slack import history
from connectors.slack.client import Post, Posted, Slack
from connectors.slack.failures import Gone, NotInChannel
from policy.attention import Route
from policy.hashing import fingerprint
from storage import actions, incidents, notices, queue
from storage.notice_payloads import (
    AnswerPayload,
    AwaitedPayload,
    IncidentPayload,
    NotePayload,
    PrivatePayload,
    QueuePayload,
    ReminderPayload,
)
from storage.notices import Notice, NoticeKind
from storage.transaction import Tx


async def send(node: Node, slack: Slack, notice: Notice) -> Ref | None:
    try:
        return await _send(node, slack, notice)
    except NotInChannel as error:  # An incident of this address and its workspace, and not of all of Slack.
        raise Rejected(str(error)) from error


async def _send(node: Node, slack: Slack, notice: Notice) -> Ref:
    post = await node.store.read(draw, node.setup, notice)
    drawn, before = fingerprint(post), notice.ref or {}
    offer = offer_of(post) if notice.kind == NoticeKind.PROPOSAL else None
    is_new_offer = offer is not None and offer != before.get("offer")
    swapped_at = node.store.now() if before and is_new_offer else before.get("swapped_at")
    if swapped_at:
        post = post._replace(blocks=swapped(post.blocks, swapped_at))
    if notice.ref:
        posted = Posted(notice.ref["channel"], notice.ref["ts"])
        if drawn != notice.ref["drawn"] or notice.unsure:
            await node.store.read(channels.refuse_shared, [posted.channel])
            with suppress(Gone):  # Someone deleted it. What it was about is still in App Home.
                await slack.update(posted, post)
    else:
        posted = await _post_once(node, slack, notice, post)
        if proposal := notice.proposal:
            await node.store.write(_attach, notice, posted, proposal)
    if offer and is_new_offer:
        await node.store.write(shown.note_shown, offer["value"], shown.THE_CHANNEL)
    return {**posted._asdict(), "drawn": drawn, "offer": offer, "swapped_at": swapped_at}


def draw(tx: Tx, setup: Setup, notice: Notice) -> Post:
    if proposal := notice.proposal:
        return _about_proposal(tx, setup.config, notice, proposal)
    match notice.kind:
        case NoticeKind.QUEUE if notice.payload_as(QueuePayload).get("retired"):
            return views.aside("The queue has moved to a newer message.")
        case NoticeKind.QUEUE:
            return _queue(tx, notice.workspace)
        case NoticeKind.AWAITED if action := actions.latest(tx, notice.about or ""):
            return views.awaited_post(cards.summary_of(tx, action), notice.payload_as(AwaitedPayload))
        case NoticeKind.REMINDERS:
            return _reminders(tx, setup.config, notice)
        case NoticeKind.DIGEST if notice.payload:
            return digest_post(*long_text.digest_of(tx, notice), tx.zone, notice.id)
    return _from_payload(tx, notice)


def _from_payload(tx: Tx, notice: Notice) -> Post:
    match notice.kind:
        case _ if "text" not in (notice.payload or {}):
            return views.aside("This message has been cleared.")
        case NoticeKind.INCIDENT:
            incident = notice.payload_as(IncidentPayload)
            return views.incident_post(incident, incidents.of_topic(tx, incident.get("topic", "")))
        case NoticeKind.NOTE:
            return views.note_post(notice.payload_as(NotePayload), notice.id)
        case NoticeKind.ANSWER:
            return views.answer_post(notice.payload_as(AnswerPayload), notice.id)
    return views.private_post(notice.payload_as(PrivatePayload)["text"])


def _queue(tx: Tx, workspace: str) -> Post:
    held = attention.held_notes(tx, workspace)
    latest = [action for one in held.latest if (action := actions.get(tx, one))]
    waiting = queue.waiting(tx, workspace).on([Route.QUEUE]).awake()
    return views.queue_post(workspace, waiting, held.total if latest else 0, latest)


def _attach(tx: Tx, notice: Notice, posted: Posted, proposal: str) -> None:
    """From now on replies under the message are about its proposal, which a reminder too follows."""
    messages.remember_card(tx, posted, proposal)
    if notice.kind == NoticeKind.REMINDER:
        notices.change(tx, notice, about=proposal)


def _reminders(tx: Tx, config: Config, notice: Notice) -> Post:
    waiting = reminders.of_notice(tx, notice)
    shown = [cards.summary_of(tx, action) for action, _ in waiting[: lists.MOST]]
    people = sorted({name for _, names in waiting for name in names})
    return views.reminders_post(notice.workspace, shown, len(waiting), _user_ids(config, people))


def _user_ids(config: Config, names: Iterable[str]) -> list[str]:
    people = [config.people[name] for name in names if name in config.people]
    return [person.slack for person in people if person.slack and "slack" in person.via]


def _about_proposal(tx: Tx, config: Config, notice: Notice, proposal: str) -> Post:
    action = actions.latest(tx, proposal)
    if action is None:
        return cleared_post()
    card = cards.card_of(tx, action)
    if notice.kind == NoticeKind.PROPOSAL or notice.payload is None:
        return card_post(card)
    reminder = notice.payload_as(ReminderPayload)
    return views.reminder_post(card, _user_ids(config, reminder["people"]), reminder["escalated"])


async def _post_once(node: Node, slack: Slack, notice: Notice, post: Post) -> Posted:
    if notice.address.startswith(("C", "G")):  # Asked each time, as a channel can be shared at any moment.
        await channels.refresh(node, slack, notice.address)
        await node.store.read(channels.refuse_shared, [notice.address])
    post_id = fingerprint((notice.id, notice.created_at))
    thread_ts, found = notice.payload_as(AnswerPayload).get("thread_ts"), None
    if notice.unsure:
        with suppress(Rejected):  # With no history to ask, a second card is better than none.
            found = await history.find_post(slack, notice.address, post_id, notice.created_at, thread_ts)
    if found:
        await slack.update(found, post)
    return found or await slack.post(notice.address, post, post_id, thread_ts)
