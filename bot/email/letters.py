"""Which letter a notice calls for, drawn from stored state at the moment of sending."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from bot.email import digests, proposals, unknown_lines
from bot.email.incidents import HOW_TO_MEND
from bot.email.layout import Buttons, Item, Letter, LetterPart, Paragraph, Quotation
from bot.governance import reminders
from bot.governance.incidents import UNKNOWN
from bot.reports import cards, digest
from bot.reports.cards import Card
from bot.reports.digest import Waiting
from bot.reports.matters import matter
from bot.runtime.outbox import Ref
from policy.actions import AWAITS_PERSON, OPEN, State
from policy.attention import Route
from policy.text import counted, excerpt
from storage import actions, incidents, notices, queue, tokens
from storage.notice_payloads import (
    AcknowledgementPayload,
    AskedForPayload,
    DoubtPayload,
    IncidentPayload,
    MorePayload,
    NotePayload,
    OutcomePayload,
    PrivatePayload,
    ReminderPayload,
)
from storage.notices import Notice, NoticeKind
from storage.queue import Queue
from storage.tokens import DigestItem, Offer
from storage.transaction import Tx

_ENDINGS = set(State) - set(OPEN)
_RESOLVED = {"resolved": True}
_ABOUT_NO_PROPOSAL = ("away", "back", "unmute")


class Draft(NamedTuple):
    letter: Letter | None = None
    """None when there is nothing to send, or nothing any more."""
    offer: Offer | None = None
    """What a reply may decide. A letter without one carries no token."""
    ref: Ref | None = None


def draft(tx: Tx, notice: Notice) -> Draft:
    return _KINDS[notice.kind](tx, notice, notice.payload or {})


def _asking(card: Card, preface: Sequence[LetterPart] = (), prefix: str = "") -> Draft:
    """An action in full, with whatever can be decided about it now."""
    action = card.action
    if action.state is State.PENDING:
        letter = proposals.proposal(card, preface, prefix)
        return Draft(letter, Offer([DigestItem(action.id, "whole")]), {"shown": action.id})
    if action.state is State.UNKNOWN:
        return Draft(
            proposals.unknown(card, preface), Offer([DigestItem(action.id, "whole")]), {"told": True}
        )
    return _telling(card, preface)


def _telling(card: Card, preface: Sequence[LetterPart] = (), answer: str = "") -> Draft:
    """Where an action stands, unless an answer says that. An "ok" in reply to this accepts nothing."""
    title = card.action.preview.title
    undo = [Buttons([proposals.command("Undo", "undo")]), Paragraph('Or reply "undo".', "quiet")]
    blocks = [
        Paragraph(card.source, "quiet"),
        *preface,
        *([Paragraph(_with_outcome(answer, card))] if answer else proposals.status_of(card)),
        *(undo if card.action.can_be_undone else ()),
    ]
    letter = Letter(f"{card.headline}: {matter(card)}", proposals.kicker(card), title, blocks)
    return Draft(letter, Offer([DigestItem(card.action.id, "brief")]))


def _proposal(tx: Tx, notice: Notice, _: object) -> Draft:
    """A letter cannot be redrawn, so only a new revision earns another. Its editor has seen it already."""
    action = actions.get(tx, notice.about or "")
    if not action or action.state is not State.PENDING or notice.ref == {"shown": action.id}:
        return Draft()
    if notice.address in (*action.votes, action.edited_by):
        return Draft()
    edited = [Paragraph(f"Edited by {action.edited_by}. This replaces any earlier version.", "warning")]
    return _asking(cards.card_of(tx, action), edited if action.edited_by else ())


def _reminder(tx: Tx, notice: Notice, payload: ReminderPayload) -> Draft:
    action = actions.latest(tx, payload["proposal"])
    if not action or action.state is not State.PENDING or notice.address in action.votes:
        return Draft()
    why = "Nobody has decided, and you are the backup." if payload["escalated"] else "This is still waiting."
    return _asking(
        cards.card_of(tx, action), [Paragraph(why)], "Escalated" if payload["escalated"] else "Reminder"
    )


def _note(_: Tx, notice: Notice, payload: NotePayload) -> Draft:
    subject = f"{'Urgent' if payload['urgent'] else payload['worker']}: {excerpt(payload['text'], 90)}"
    kicker = f"{payload['worker']} · {payload['trigger']}"
    blocks = [Quotation(excerpt(payload["title"], 150), payload["text"])]
    return Draft(Letter(subject, kicker, "For your information", blocks))


def _private(_: Tx, notice: Notice, payload: PrivatePayload) -> Draft:
    blocks = [Quotation("Signoff keeps no copy of this.", payload["text"])]
    return Draft(Letter("A private note from Signoff", notice.workspace, "Only for you", blocks))


def _incident(tx: Tx, notice: Notice, payload: IncidentPayload) -> Draft:
    if payload.get("retired") or notice.ref == _RESOLVED:
        return Draft()
    if proposal := payload["proposal"]:
        return _unknown(tx, notice, payload.get("topic", UNKNOWN + proposal))
    if ended := payload.get("ended"):
        blocks = [Paragraph(ended), Paragraph(f"What was wrong: {payload['text']}", "quiet")]
        letter = Letter(f"Resolved: {excerpt(ended, 90)}", notice.workspace, "Resolved", blocks)
        is_news = payload.get("answered") != notice.address
        return Draft(letter if is_news else None, ref=_RESOLVED) if notice.ref else Draft()
    blocks = [
        Paragraph(payload["text"], "warning"),
        Paragraph(payload["advice"]),
        Paragraph(HOW_TO_MEND, "quiet"),
    ]
    letter = Letter(
        f"Incident: {excerpt(payload['text'], 90)}", notice.workspace, "Something needs you", blocks
    )
    return Draft(None if notice.ref else letter, Offer([], numbered=True), {"told": True})


def _unknown(tx: Tx, notice: Notice, topic: str) -> Draft:
    """The unknown outcomes of one cause. The next letter waits until those in the last one are settled."""
    unsettled = incidents.of_topic(tx, topic)
    ids = [incident.proposal or "" for incident in unsettled]
    if not ids or (notice.ref and not set(ids).isdisjoint(notice.ref.get("asked", ids))):
        return Draft()
    ref = {"asked": ids[: digest.MOST_WAITING]}
    if len(ids) == 1 and (card := cards.card(tx, ids[0])):
        return _asking(card)._replace(ref=ref)
    return Draft(*digests.unknown_outcomes(notice.workspace, unsettled), ref)


def _reminders(tx: Tx, notice: Notice, _: object) -> Draft:
    theirs = [action for action, people in reminders.of_notice(tx, notice) if notice.address in people]
    if not theirs:
        return Draft()
    shown = theirs[::-1][: digest.MOST_WAITING]
    page = Waiting(shown, len(theirs), queue.place(shown[-1]) if len(theirs) > len(shown) else None)
    return Draft(*digests.queue(notice.workspace, page, _cards(tx, page), tx.zone, "Reminder"))


def _digest(tx: Tx, notice: Notice, _: object) -> Draft:
    told = digest.of_notice(tx, notice)
    return Draft(*digests.digest(told, _cards(tx, told.waiting), tx.zone))


def _queue(tx: Tx, notice: Notice, _: object) -> Draft:
    """What is the reader's, of all that got no letter of its own."""
    page = digest.page_of(tx, _theirs(tx, notice).on([Route.QUEUE]))
    return Draft(*digests.queue(notice.workspace, page, _cards(tx, page), tx.zone)) if page.shown else Draft()


def _more(tx: Tx, notice: Notice, payload: MorePayload) -> Draft:
    at, action_id = payload.get("after", queue.START)
    page = digest.page_of(tx, _theirs(tx, notice), (at, action_id))
    return Draft(*digests.queue(notice.workspace, page, _cards(tx, page), tx.zone))


def _theirs(tx: Tx, notice: Notice) -> Queue:
    return queue.waiting(tx, notice.workspace).of_person(notice.address)


def _cards(tx: Tx, page: Waiting) -> list[Card]:
    return [cards.card_of(tx, action) for action in page.shown]


def _asked_for(tx: Tx, _: Notice, payload: AskedForPayload) -> Draft:
    action = actions.latest(tx, payload["proposal"])
    preface = [Paragraph(payload["text"], "warning")] if payload["text"] else []
    return _asking(cards.card_of(tx, action), preface) if action else Draft()


def _doubt(tx: Tx, notice: Notice, payload: DoubtPayload) -> Draft:
    offer, lines = tokens.as_offer(payload["offer"]), payload["lines"]
    assert offer.doubt
    if offer.numbered or all(each.target or each.verb in _ABOUT_NO_PROPOSAL for each in offer.doubt.held):
        return Draft(unknown_lines.about_items(notice.workspace, offer.doubt, lines), offer)
    if not (action := actions.latest(tx, offer.entries[0].id)):
        return Draft()
    card = cards.card_of(tx, action)
    if action.state not in AWAITS_PERSON and not action.can_be_undone:
        return _telling(card, [Paragraph("Your reply changed nothing.")])
    if action.id != offer.entries[0].id:
        return _asking(card, [Paragraph("Your reply changed nothing. This has been revised.", "warning")])
    letter, asking, ref = _asking(card, unknown_lines.question(offer.doubt, lines))
    assert letter and asking
    return Draft(unknown_lines.about_one(letter, offer.doubt), asking._replace(doubt=offer.doubt), ref)


def _acknowledgement(tx: Tx, notice: Notice, payload: AcknowledgementPayload) -> Draft:
    answers = [(number, text, cards.card(tx, about or "")) for number, text, about in payload["answers"]]
    ref = {card.action.id: _news(card) for _, _, card in answers if card}
    offer = tokens.as_offer(payload["offer"]) if payload["offer"] else None
    _, text, card = answers[0]
    if card and not offer:
        said = f"{card.headline}. {card.outcome}" if payload.get("is_bare") else text
        return _telling(card, answer=said)._replace(ref=ref)
    blocks = [_answer(*answer) for answer in answers]
    # Past the cap, this is the only word of what has joined their queue since its letter.
    if card and (waiting := _theirs(tx, notice).total):
        still = f'{counted(waiting, "proposal")} still waiting for you. For the list, reply "queue".'
        blocks.append(Paragraph(still, "quiet"))
    return Draft(Letter("About your reply", notice.workspace, "About your reply", blocks), offer, ref)


def _answer(number: int | None, text: str, card: Card | None) -> LetterPart:
    if card is None:
        return Paragraph(f"Item {number}: {text}" if number else text)
    return Item(number, matter(card), [Paragraph(_with_outcome(text, card))])


def _with_outcome(answer: str, card: Card) -> str:
    """An answer, and how the action turned out if it has run and the answer does not say."""
    is_news = card.action.attempts and card.outcome not in answer
    return f"{answer} {card.outcome}" if is_news else answer


def _outcome(tx: Tx, notice: Notice, payload: OutcomePayload) -> Draft:
    """What became of something that the person accepted, where their acknowledgement could not yet say."""
    card = cards.card(tx, notice.about or "")
    if not card or card.action.state not in _ENDINGS:
        return Draft()
    ref = {card.action.id: _news(card)}
    told = [one.ref or {} for one in (notice, *notices.about(tx, payload["reply"]))]
    return Draft() if any(ref.items() <= one.items() for one in told) else _telling(card)._replace(ref=ref)


def _news(card: Card) -> str:
    """Changes when there is something new to say: an ending, or a later bounce."""
    return f"{card.action.state} {len(card.action.remarks)}"


_KINDS: dict[NoticeKind, Callable[[Tx, Notice, Any], Draft]] = {
    NoticeKind.PROPOSAL: _proposal,
    NoticeKind.REMINDER: _reminder,
    NoticeKind.REMINDERS: _reminders,
    NoticeKind.QUEUE: _queue,
    NoticeKind.NOTE: _note,
    NoticeKind.PRIVATE: _private,
    NoticeKind.INCIDENT: _incident,
    NoticeKind.DIGEST: _digest,
    NoticeKind.MORE: _more,
    NoticeKind.ASKED_FOR: _asked_for,
    NoticeKind.DOUBT: _doubt,
    NoticeKind.ACKNOWLEDGEMENT: _acknowledgement,
    NoticeKind.OUTCOME: _outcome,
}
