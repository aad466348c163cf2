"""A proposal's card, from its first showing to what became of it."""

from bot.reports.cards import Card
from bot.slack.views.blocks import (
    DIVIDER,
    Block,
    Element,
    button,
    buttons,
    heading,
    labelled,
    menu,
    note,
    option,
    prose,
    quoted,
    row,
    small_print,
    strong,
    title,
)
from bot.slack.views.limits import fits_a_message
from connectors.slack.client import Post
from policy.actions import OPEN, State
from policy.clock import DAY, HOUR
from policy.text import counted, excerpt, visible

SNOOZES = {"For 1 hour": HOUR, "For 4 hours": 4 * HOUR, "For a day": DAY}
_MARKS = {
    State.APPROVED: "⏳",
    State.RUNNING: "⏳",
    State.UNKNOWN: "❓",
    State.EXECUTED: "✅",
    State.DISMISSED: "✅",
    State.FAILED: "❌",
    State.BLOCKED: "⛔",
    State.RESPONDED: "💬",
    State.UNDONE: "↩️",
}


def card_post(card: Card) -> Post:
    """The whole card if a message can hold it. Otherwise an outline, which cannot be accepted."""
    action = card.action
    asks = f"{action.worker} asks again" if card.repeat else f"{action.worker} asks"
    state = asks if action.state is State.PENDING else card.headline
    text = notification(f"{state}: {action.preview.title}")
    whole = _whole(card)
    return Post(text, whole if fits_a_message(whole) else _outline(card))


def offer_of(post: Post) -> dict[str, str] | None:
    """What a card's button would accept, and how. None if it has no such button."""
    rows = (block["elements"][0] for block in post.blocks if block["type"] == "actions")
    found = next((first for first in rows if first["action_id"].startswith("accept")), None)
    return found and {name: found[name] for name in ("action_id", "value")}


def digest_item(card: Card) -> list[Block]:
    """A pending card among others. Its buttons are marked as an item's, since a digest is not redrawn."""
    body = [
        heading(card.action.preview.title) if block["type"] == "header" else block
        for block in content(card)
        if block is not DIVIDER
    ]
    marked = [
        {**verb, "action_id": f"{verb['action_id']}:item"} for verb in verbs(card) if verb["type"] == "button"
    ]
    return [*body, *buttons(*marked), *footer(card)]


def cleared_post() -> Post:
    text = "This proposal has been cleared."
    return Post(text, [note(text)])


def notification(text: str) -> str:
    return excerpt(visible(text[:1_000]), 200)


def content(card: Card) -> list[Block]:
    """Everything that a person must have seen before they accept."""
    return [*top(card), *labelled(card.details), *warnings(card), *_remarks(card), *small_print(*card.stakes)]


def top(card: Card) -> list[Block]:
    """What is asked and what led to it; or, once it is decided, how that turned out."""
    action = card.action
    origin = ("🔴 Urgent" if action.urgent else "", f"Worker {action.worker}", f"Woken by {action.trigger}")
    if action.state is State.PENDING:
        source = [note(*origin), row(f"{card.source}\n“{card.excerpt}”" if card.excerpt else card.source)]
        repeat = strong(f"🔁 {card.repeat}") if card.repeat else []
        return [*repeat, *title(action.preview.title), *source, DIVIDER]
    tell = quoted if action.state is State.RESPONDED else prose
    outcome = tell(card.outcome) if card.outcome else []
    return [_result(card), *outcome, *small_print(card.decision), note(*origin, card.source)]


def brief_top(card: Card) -> list[Block]:
    """The top of a card, shortened for where nothing can be accepted."""
    preview = card.action.preview
    action = card.action._replace(preview=preview._replace(title=excerpt(preview.title, 150)))
    return top(card._replace(action=action, outcome=excerpt(card.outcome, 150)))


def warnings(card: Card) -> list[Block]:
    return prose("\n".join(f"⚠️ {warning}" for warning in card.warnings)) if card.warnings else []


def verbs(card: Card) -> list[Element]:
    action = card.action
    if action.state is State.PENDING:
        return _other_verbs(card) if action.is_question else [_accepting(card), *_other_verbs(card)]
    if action.state is State.UNKNOWN:
        return settling(action.id)
    return [button("Undo", "undo", action.id)] if action.can_be_undone else []


def settling(action_id: str) -> list[Element]:
    twice = "If it did happen the first time, it will happen twice."
    return [
        button("It arrived", "arrived", action_id),
        button("Send again", "send_again", action_id, confirm=twice),
        button("Leave it", "drop", action_id),
    ]


def footer(card: Card) -> list[Block]:
    action = card.action
    if action.is_question:
        return small_print(*card.progress, action.id)
    return small_print(*card.progress, action.call.tool, action.id, f"key {action.key}")


def _whole(card: Card) -> list[Block]:
    body = content(card) if card.action.state in OPEN else _record(card)
    return [*body, *buttons(*verbs(card)), *footer(card)]


def _record(card: Card) -> list[Block]:
    """A closed card shrinks, so that a channel of them can be skimmed. What ran or was asked stays."""
    on_show = card.action.attempts or card.action.is_question
    return [*top(card), *(labelled(card.details) if on_show else ()), *_remarks(card)]


def _remarks(card: Card) -> list[Block]:
    return [block for remark in card.action.remarks for block in small_print(f"💬 {remark}")]


def _accepting(card: Card) -> Element:
    if card.repeat:
        return button("Run it again", "accept_again", card.action.id, "danger")
    return button("Accept", "accept", card.action.id, "primary")


def _other_verbs(card: Card) -> list[Element]:
    action = card.action
    snoozes = [option(label, f"{action.id}:{seconds}") for label, seconds in SNOOZES.items()]
    if action.is_question:
        answer = [button("Answer", "respond", action.id, "primary")] if action.redirectable else []
        return [*answer, button("Dealt with", "ignore", action.id), menu("Snooze", "snooze", snoozes)]
    return [
        *([button("Edit", "edit", action.id)] if action.call.args else ()),
        button("Respond", "respond", action.id),
        button("Ignore", "ignore", action.id),
        menu("Snooze", "snooze", snoozes),
    ]


def _result(card: Card) -> Block:
    mark = _MARKS.get(card.action.state, "⚪")
    return heading(f"{mark} {card.headline}: {card.action.preview.title}")


def _outline(card: Card) -> list[Block]:
    pending = card.action.state is State.PENDING
    can_accept = pending and not card.action.is_question
    sizes = [
        (excerpt(label, 40), value if len(visible(value)) <= 100 else counted(len(value), "character"))
        for label, value in card.details[:6]
    ]
    read = button("Read in full", "open", card.action.id, "primary" if pending else None)
    return [
        *brief_top(card),
        *labelled(sizes),
        note("This is too long to show here.", "Read it in full to accept it." if can_accept else ""),
        *small_print(
            f"⚠️ {counted(len(card.warnings), 'warning')}" if card.warnings else "", *card.stakes[:2]
        ),
        *buttons(read, *(_other_verbs(card) if pending else verbs(card))),
        *footer(card),
    ]
