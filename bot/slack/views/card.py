"""A proposal's card, from its first showing to what became of it."""

from bot.reports.cards import SIGNATURE, Card, shortened
from bot.slack.views.blocks import (
    Block,
    Element,
    button,
    buttons,
    is_quoted,
    joined,
    labelled,
    lead,
    menu,
    note,
    option,
    paragraphs,
    preformatted,
    prose,
    quoted,
    row,
    small_print,
    strong,
)
from bot.slack.views.limits import fits_a_message
from connectors.slack.client import Post
from policy.actions import AWAITS_PERSON, State
from policy.calls import Risk
from policy.clock import DAY, HOUR
from policy.text import counted, excerpt, visible

SNOOZES = {"For 1 hour": HOUR, "For 4 hours": 4 * HOUR, "For a day": DAY}
SHORT_MESSAGE = 300
"""A message up to this long follows its sender's line. A longer one is set apart, with its own lines."""
SHORT_LINE = 120

_DRAFTS = ("Body", "Text")
_STAKES = {Risk.SPEND: "💸", Risk.DESTRUCTIVE: "🗑️", Risk.DATA_EXPORT: "📤", Risk.CREDENTIAL_SENSITIVE: "🔑"}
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
    text = notification(f"{asks if action.state is State.PENDING else card.headline}: {action.preview.title}")
    if action.state not in AWAITS_PERSON:
        return Post(text, _record(card))
    is_long = len(card.words) > SHORT_MESSAGE
    briefer = card._replace(words=shortened(card.words, SHORT_MESSAGE))
    for version, has_more in ((card, False), (briefer, is_long)):
        blocks = [*content(version), *buttons(*verbs(card), *ways_in(card, has_more))]
        if fits_a_message(blocks):
            return Post(text, blocks)
    return Post(text, _outline(card))


def offer_of(post: Post) -> dict[str, str] | None:
    """What a card's button would accept, and how. None if it has no such button."""
    rows = (block["elements"][0] for block in post.blocks if block["type"] == "actions")
    found = next((first for first in rows if first["action_id"].startswith("accept")), None)
    return found and {name: found[name] for name in ("action_id", "value")}


def digest_item(card: Card) -> list[Block]:
    """A pending card among others. Its buttons are marked as an item's, since a digest is not redrawn."""
    controls = [control for control in (*verbs(card), *ways_in(card)) if control["type"] == "button"]
    marked = [{**control, "action_id": f"{control['action_id']}:item"} for control in controls]
    return [*content(card), *buttons(*marked)]


def cleared_post() -> Post:
    text = "This proposal has been cleared."
    return Post(text, [note(text)])


def notification(text: str) -> str:
    return excerpt(visible(text[:1_000]), 200)


def content(card: Card) -> list[Block]:
    """Everything that a person must have seen before they accept."""
    basis = [joined([*card.routine, *card.delays]), *card.grounds]
    lines = [joined(basis)] if len(joined(basis)) <= SHORT_LINE else basis
    return [
        *top(card),
        *what_runs(card),
        *warnings(card),
        *_revision(card),
        *_remarks(card),
        *small_print("\n".join(filter(None, [*lines, card.reason]))),
    ]


def top(card: Card) -> list[Block]:
    """Who and what about, their words, and what is asked. A decided card's begins with how it turned out."""
    action, title = card.action, card.action.preview.title
    flags = ("🔴 Urgent" if action.urgent else "", card.whose and f"👤 {card.whose}")
    stake = card.stake and f"{_STAKES[action.call.risk]} {card.stake}"
    blocks = strong(f"🔁 {card.repeat}") if card.repeat else []
    if action.state is State.PENDING:
        blocks += strong(joined(flags)) if any(flags) else []
    else:
        blocks += [*strong(f"{_mark(card)} {card.headline}"), *(prose(card.outcome) if card.outcome else ())]
        blocks += small_print(card.decision)
    mark = f"✏️ {card.revision.mark}" if card.revision else ""
    name, _, address = card.sender.removesuffix(">").rpartition(" <")
    words = card.words or card.excerpt
    if action.is_question:
        return [*blocks, *_opening(title, card.sender, words)]
    is_reply = address and title.startswith(f"Reply to {address}")
    if is_reply and len(words) <= SHORT_MESSAGE:
        return [*blocks, *_opening(joined([mark, title]), joined([name, card.subject]), words)]
    sender = name if is_reply and name else card.sender
    who = (sender, card.subject) if sender else (card.subject, f"worker {action.worker}")
    return [*blocks, *_opening(*who, words), *strong(joined([mark, title, stake]))]


def brief_top(card: Card) -> list[Block]:
    """The top of a card, shortened for where nothing can be accepted."""
    preview = card.action.preview
    action = card.action._replace(preview=preview._replace(title=excerpt(preview.title, 150)))
    words = excerpt(card.words, SHORT_MESSAGE // 2)
    return top(card._replace(action=action, words=words, outcome=excerpt(card.outcome, 150)))


def what_runs(card: Card) -> list[Block]:
    """Every value, whole. A draft needs no label, unless it could be taken for more of a text above it."""
    blocks: list[Block] = []
    lines: list[tuple[str, str]] = []
    for label, value in card.details:
        if card.is_code(label):
            blocks += [*labelled(lines), *strong(label), *preformatted(value)]
        elif label in _DRAFTS and not blocks:
            above = labelled(lines)
            follows_text = above and is_quoted(above[-1])
            blocks += [*above, *(strong(label) if follows_text else ()), *paragraphs(value)]
        elif label == SIGNATURE and blocks and not lines and label in card.action.preview.facts:
            blocks += paragraphs(value)
        else:
            lines.append((label, value))
            continue
        lines = []
    return [*blocks, *labelled(lines)]


def warnings(card: Card) -> list[Block]:
    return prose("\n".join(f"⚠️ {warning}" for warning in card.warnings)) if card.warnings else []


def verbs(card: Card) -> list[Element]:
    action = card.action
    if action.state is State.PENDING:
        return _other_verbs(card) if action.is_question else [_accepting(card), *_other_verbs(card)]
    if action.state is State.UNKNOWN:
        return settling(action.id)
    return [button("Undo", "undo", action.id)] if action.can_be_undone else []


def ways_in(card: Card, is_cut: bool = False) -> list[Element]:
    """The buttons that only show more."""
    more = [button("Conversation", "conversation", card.action.id)] if card.conversation or is_cut else []
    return [*more, button("Details", "details", card.action.id)]


def settling(action_id: str) -> list[Element]:
    twice = "If it did happen the first time, it will happen twice."
    return [
        button("It arrived", "arrived", action_id),
        button("Send again", "send_again", action_id, confirm=twice),
        button("Leave it", "drop", action_id),
    ]


def _opening(bold: str, rest: str, words: str) -> list[Block]:
    """Short words are kept to one line between quotation marks, so they cannot imitate a line of the card."""
    if len(words) > SHORT_MESSAGE:
        return [*lead(bold, rest), *quoted(words)]
    return lead(bold, rest, words and f"“{' '.join(words.split())}”")


def _revision(card: Card) -> list[Block]:
    return (
        small_print("\n".join([f"{card.revision.heading}:", *card.revision.changes])) if card.revision else []
    )


def _record(card: Card) -> list[Block]:
    """A decided card is a line or two, so that a channel of them can be skimmed. The rest is in Details."""
    action = card.action
    outcome = excerpt(card.outcome, 300)
    if action.state is State.RESPONDED:
        outcome = f"“{outcome}”"
    title, name = excerpt(action.preview.title, 150), card.sender.partition(" <")[0]
    address = card.sender.removesuffix(">").rpartition(" <")[2]
    if title == f"Reply to {address}" and outcome == f"Sent to {address}.":  # Their address is said once.
        title, name = "Reply" if name == address else f"Reply to {name}", ""
    matter = (part for part in (name, excerpt(card.subject, 80)) if part not in title)
    is_said_below = card.decision.startswith(f"{card.headline} by")
    state = _mark(card) if is_said_below else f"{_mark(card)} {card.headline}:"
    line = joined([f"{state} {title}", *matter])
    return [
        row(line, button("Details", "details", action.id)),
        *small_print(card.decision, outcome),
        *small_print("\n".join(f"💬 {excerpt(remark, 300)}" for remark in action.remarks[-3:])),
        *buttons(*verbs(card)),
    ]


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
        button("Respond to worker", "respond", action.id),
        button("Ignore", "ignore", action.id),
        menu("Snooze", "snooze", snoozes),
    ]


def _mark(card: Card) -> str:
    return _MARKS.get(card.action.state, "⚪")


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
        note(
            f"This is too long to show here.{' Read it in full to accept it.' if can_accept else ''}",
            f"⚠️ {counted(len(card.warnings), 'warning')}" if card.warnings else "",
            *card.delays,
        ),
        *buttons(read, *(_other_verbs(card) if pending else verbs(card)), *ways_in(card, bool(card.words))),
    ]
