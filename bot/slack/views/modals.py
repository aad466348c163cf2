"""The modals in which a proposal is read in full, edited and answered."""

from collections.abc import Sequence
from typing import NamedTuple

import orjson

from bot.reports.cards import Card, ShownMessage, label_of
from bot.slack.views import card as cards
from bot.slack.views.blocks import (
    DIVIDER,
    Block,
    View,
    button,
    buttons,
    heading,
    labelled,
    modal,
    note,
    paged,
    prose,
    quoted,
    strong,
)
from bot.slack.views.forms import Form, text_input
from bot.slack.views.limits import INPUT_TEXT, fits_a_view
from policy.actions import AWAITS_PERSON
from policy.text import excerpt
from storage.memories import Memory

WORDS = "words"
PAGE_BLOCKS = 60
PAGE_SIZE = 24_000

_SOURCES = {
    "edit": "From a person's edit.",
    "response": "From a person's response.",
    "worker": "The worker's own note, which may repeat what an outsider wrote.",
}


class ReviewPosition(NamedTuple):
    """Where a person is in a review. Slack keeps it with the modal, and hands it back."""

    proposal: str = ""
    workspace: str = ""
    """Set while stepping through that workspace's proposals."""
    routes: Sequence[str] = ()
    page: int = 0
    form: str = ""
    """The mark of a form that took the place of another view."""
    worker: str = ""
    """Set while stepping through only that worker's proposals."""

    def packed(self) -> str:
        return orjson.dumps(list(self)).decode()

    @classmethod
    def unpacked(cls, text: str) -> "ReviewPosition":
        return cls(*orjson.loads(text or "[]"))


def reading(
    card: Card, place: ReviewPosition, page: int = 0, *, last_answer: str = "", waiting: int = 0
) -> View:
    """One page of a card. The verbs are on the last, which is reached only through the others."""
    proposal = card.action.id
    blocks, is_last = _page(cards.content(card), page, "open", proposal)
    skip = [button("Skip", "skip", proposal)] if place.workspace else []
    return modal(
        f"Review: {waiting:,} waiting" if waiting else "Review",
        [
            *_earlier(last_answer),
            *blocks,
            *buttons(*(cards.verbs(card) if is_last else ()), *skip, *cards.ways_in(card)),
        ],
        state=place._replace(proposal=proposal, page=page).packed(),
    )


def details(card: Card, place: ReviewPosition, page: int) -> View:
    """The machinery of a proposal, and all that a decided card no longer shows."""
    is_decided = card.action.state not in AWAITS_PERSON
    above = cards.content(card) if is_decided else strong(card.action.preview.title)
    return _aside("Details", "details", [*above, DIVIDER, *labelled(card.about)], card, place, page)


def conversation(card: Card, place: ReviewPosition, page: int) -> View:
    passages = card.conversation or [ShownMessage(card.sender, card.words)]
    blocks = [block for who, text in passages for block in (*strong(who), *quoted(text))]
    return _aside("Conversation", "conversation", blocks, card, place, page)


def in_full(content: Sequence[Block], notice_id: int, page: int) -> View:
    return modal("In full", _page(content, page, "read_notice", str(notice_id))[0])


def memory_candidate(memory: Memory, page: int, last_answer: str) -> View:
    number = str(memory.id)
    content = [
        heading(f"Should {memory.worker} remember this?"),
        *quoted(memory.text),
        note(_SOURCES[memory.source]),
    ]
    blocks, is_last = _page(content, page, "memories", number)
    remember = [button("Remember", "remember", number, "primary")] if is_last else []
    others = [button("Discard", "discard", number), button("Skip", "memories", str(memory.id + 1))]
    return modal("Memory", [*_earlier(last_answer), *blocks, *buttons(*remember, *others)])


def editing(card: Card, form: Form, place: ReviewPosition) -> View | None:
    """The modal in which a proposal is edited.

    Submitting it is a vote, so it shows all that the card does. None if no modal can hold that.
    """
    action = card.action
    in_form = {name for argument in action.call.args for name in (argument, label_of(argument))}
    facts = action.preview.facts.items()
    fixed = [detail for detail in card.details if detail in facts or detail[0] not in in_form]
    blocks = [*cards.content(card._replace(details=fixed)), *form.blocks(), *_way_back(place, action.id)]
    state = place._replace(proposal=action.id).packed()
    view = modal("Edit and accept", blocks, submit="Accept", callback="edit", state=state)
    return view if form.has_whole_labels and fits_a_view(view) else None


def responding(card: Card, place: ReviewPosition) -> View:
    action = card.action
    label, hint = (
        (
            "What should the worker do differently?",
            "The customer does not see this. The draft is set aside, and the worker may write another.",
        )
        if action.redirectable
        else (
            "Your note",
            "This worker cannot redraft this, so it stays open with your note on it.",
        )
    )
    title, about = "Respond to worker", cards.brief_top(card)
    if action.is_question:
        title, label = "Answer", "What should the worker do?"
        hint = "It goes on with your answer. Whatever it would send still comes to you first."
        about += prose(excerpt(" ".join(action.preview.facts.values()), 1_000))
    field = text_input(
        WORDS + place.form, label, {"multiline": True, "max_length": INPUT_TEXT, "focus_on_load": True}, hint
    )
    blocks = [*about, field, *_way_back(place, action.id)]
    state = place._replace(proposal=action.id).packed()
    return modal(title, blocks, submit="Send", callback="respond", state=state)


def not_taken(
    why: str, typed: Sequence[tuple[str, str]], place: ReviewPosition, newer: str | None
) -> View | None:
    """Why a form changed nothing, and what was typed into it, to copy. None if no modal can hold that."""
    onward = [
        *([button("Open the new version", "open", newer, "primary")] if newer else ()),
        *([button("Next", "skip", place.proposal)] if place.workspace else ()),
    ]
    kept = [block for label, text in typed for block in (note(label), *quoted(text))]
    blocks = [*prose(excerpt(why, 2_000)), heading("What you typed was not used. Here it is to copy."), *kept]
    view = modal("Signoff", [*blocks, *buttons(*onward)], state=place.packed())
    return view if fits_a_view(view) else None


def message(*paragraphs: str) -> View:
    return modal("Signoff", [block for text in paragraphs if text for block in prose(excerpt(text, 2_000))])


def _page(content: Sequence[Block], page: int, action: str, subject: str) -> tuple[list[Block], bool]:
    """A page with the buttons that turn it, and whether it is the last."""
    pages = paged(content, PAGE_BLOCKS, PAGE_SIZE)
    if len(pages) == 1:
        return pages[0], True
    page = min(page, len(pages) - 1)
    is_last = page == len(pages) - 1
    turns = [
        *([button("Previous page", f"{action}:back", f"{subject}:{page - 1}")] if page else ()),
        *([] if is_last else [button("Next page", f"{action}:on", f"{subject}:{page + 1}", "primary")]),
    ]
    return [*pages[page], note(f"Page {page + 1} of {len(pages)}"), *buttons(*turns)], is_last


def _aside(
    title: str, action: str, content: Sequence[Block], card: Card, place: ReviewPosition, page: int
) -> View:
    """More about a proposal, with the way back to it if this took its place."""
    blocks, _ = _page(content, page, action, card.action.id)
    return modal(title, [*blocks, *_way_back(place, card.action.id)], state=place.packed())


def _earlier(answer: str) -> list[Block]:
    return [note(excerpt(answer, 300)), DIVIDER] if answer else []


def _way_back(place: ReviewPosition, proposal: str) -> list[Block]:
    return buttons(button("Back", "open", proposal)) if place.proposal else []
