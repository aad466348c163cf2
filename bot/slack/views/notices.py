"""The messages that are not cards: the queue, reminders, incidents, and what workers have to say."""

from collections.abc import Sequence

from bot.reports.cards import Card
from bot.slack.views import lists, queue
from bot.slack.views.blocks import Block, button, buttons, heading, mentions, note, prose, row
from bot.slack.views.card import notification, settling
from bot.slack.views.limits import fits_a_message
from bot.slack.views.markdown import formatted, unformatted
from connectors.slack.client import Post
from policy.actions import Action, State
from policy.approvals import awaited
from policy.text import counted, excerpt, listed, visible
from storage.incidents import Incident
from storage.notice_payloads import AnswerPayload, AwaitedPayload, IncidentPayload, NotePayload
from storage.queue import Queue


def queue_post(workspace: str, waiting: Queue, notes: int, latest: Sequence[Action]) -> Post:
    """The message that says what waits in a workspace's queue, and for whom.

    `latest` are the last of the calls of `notify` that `notes` counts.
    """
    totals = {"proposal": waiting.total, "note": notes}
    if not any(totals.values()):
        return aside(f"The queue of {workspace} is empty.")
    what = " and ".join(counted(total, noun) for noun, total in totals.items() if total)
    text = f"{what} in the queue of {workspace}"
    blocks = [heading(f"📥 {text}"), *(queue.shared_queue(workspace, waiting) if waiting.total else ())]
    blocks += [row(f"{one.worker}: {excerpt(visible(one.call.args['text']), 300)}") for one in latest]
    if notes > len(latest):
        blocks.append(note(f"And {notes - len(latest):,} before these, which the command `receipts` lists."))
    return Post(text, blocks)


def reminder_post(card: Card, user_ids: Sequence[str], escalated: bool) -> Post:
    action = card.action
    if action.state is not State.PENDING:
        return aside(f"{card.headline}: {excerpt(action.preview.title, 150)}")
    text = f"{'Escalated' if escalated else 'Still waiting'}: {excerpt(action.preview.title, 150)}"
    review = row(f"⏰ {text}", button("Review", "open", action.id, "primary"))
    return Post(
        notification(text), [*mentions(user_ids), review, note(action.worker, card.source, *card.progress)]
    )


def reminders_post(workspace: str, shown: Sequence[Card], total: int, user_ids: Sequence[str]) -> Post:
    """The reminders and escalations that the cap had held back."""
    if not total:
        return aside(f"What was overdue in {workspace} has been decided.")
    text = f"Still waiting in {workspace}: {counted(total, 'proposal')}"
    rest = f"And {total - len(shown):,} more." if total > len(shown) else "Or take them one at a time."
    blocks = [
        *mentions(user_ids),
        heading(f"⏰ {text}"),
        *(lists.proposal(card, card.action.worker) for card in shown),
        row(rest, button("Review next", "review_all", workspace, "primary")),
    ]
    return Post(text, blocks)


def incident_post(payload: IncidentPayload, still_open: Sequence[Incident] = ()) -> Post:
    """The message about an incident, or about its end. `still_open` are the incidents with its cause."""
    text = excerpt(payload["text"], 600)
    if ended := payload.get("ended"):
        return Post(notification(ended), [*prose(f"✅ {excerpt(ended, 300)}"), note(f"Earlier: {text}")])
    if payload.get("retired"):
        return aside(f"This has moved to a newer message: {excerpt(text, 150)}")
    proposal = payload.get("proposal")
    if proposal and len(still_open) > 1:
        text = f"It is not known whether {len(still_open):,} actions happened"
        return Post(text, [heading(text), *lists.incidents(still_open)])
    advice = buttons(*settling(proposal)) if proposal else [note(payload["advice"])]
    if len(still_open) > 1:
        advice.append(note(f"And {len(still_open) - 1:,} more like it, which the command `status` lists."))
    return Post(notification(text), [*prose(f"🚨 {text}"), *advice])


def note_post(payload: NotePayload, notice_id: int) -> Post:
    urgent = "🔴 Urgent" if payload["urgent"] else ""
    source = note(urgent, payload["worker"], payload["trigger"], excerpt(payload["title"], 150))
    return _said(payload["text"], prose(payload["text"]), source, notice_id)


def answer_post(payload: AnswerPayload, notice_id: int) -> Post:
    text = payload["text"]
    return _said(unformatted(text[:1_000]), formatted(text), note(payload["worker"]), notice_id)


def awaited_post(card: Card, payload: AwaitedPayload) -> Post:
    """How a proposal stands, for whoever asked. Someone who is no member learns nothing of it."""
    action = card.action
    if not payload["is_member"]:
        return aside("Your message has been passed on to the team, who can read it.")
    title = excerpt(action.preview.title, 150)
    text = f"{card.headline}: {title}"
    if action.state is State.PENDING:
        text = f"⏳ Waiting for {listed(awaited(action.quorums, action.votes), 'or')}: {title}"
    shared = "Its card shows your message to the team." if payload["is_direct"] else ""
    return Post(notification(text), [*prose(text), note(action.worker, card.decision, shared)])


def private_post(text: str) -> Post:
    """A message for one person. Its notification holds none of it, since those show on a locked screen."""
    return Post("A private message from Signoff", [*prose(text), note("Only you were sent this.")])


def ephemeral_post(text: str) -> Post:
    return Post(notification(text), prose(excerpt(text, 1_000)))


def aside(text: str) -> Post:
    return Post(notification(text), [note(text)])


def _said(start: str, whole: list[Block], source: Block, notice_id: int) -> Post:
    blocks = [*whole, source]
    if not fits_a_message(blocks):
        blocks = [
            *prose(excerpt(start, 500)),
            *buttons(button("Read in full", "read_notice", str(notice_id))),
            source,
        ]
    return Post(notification(start), blocks)
