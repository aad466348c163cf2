"""The modals in which a proposal is read in full, edited and answered."""

from collections.abc import Sequence
from typing import NamedTuple

import orjson

from bot.reports.cards import Card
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
    small_print,
)
from bot.slack.views.forms import Form, text_input
from bot.slack.views.limits import INPUT_TEXT, fits_a_view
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
            *buttons(*(cards.verbs(card) if is_last else ()), *skip),
            *small_print(card.held_because),
            *cards.footer(card),
        ],
        state=place._replace(proposal=proposal, page=page).packed(),
    )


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
    facts = action.preview.facts.items()
    context = [*cards.top(card), *labelled(facts), *cards.warnings(card), *small_print(*card.stakes)]
    blocks = [*context, *form.blocks(), *_way_back(place, action.id)]
    state = place._replace(proposal=action.id).packed()
    view = modal("Edit and accept", blocks, submit="Accept", callback="edit", state=state)
    return view if form.has_whole_labels and fits_a_view(view) else None


def responding(card: Card, place: ReviewPosition) -> View:
    action = card.action
    label, hint = (
        (f"What should {action.worker} do differently?", "This closes the proposal. It may propose again.")
        if action.redirectable
        else ("Your note", f"{action.worker} cannot redraft this, so it stays open with your note on it.")
    )
    title, about = "Respond", cards.brief_top(card)
    if action.is_question:
        title, label = "Answer", f"What should {action.worker} do?"
        hint = "It goes on with your answer. Whatever it would send still comes to you first."
        about += prose(excerpt(" ".join(action.preview.facts.values()), 1_000))
    field = text_input(
        WORDS + place.form, label, {"multiline": True, "max_length": INPUT_TEXT, "focus_on_load": True}, hint
    )
    blocks = [*about, field, *_way_back(place, action.id)]
    state = place._replace(proposal=action.id).packed()
    return modal(title, blocks, submit="Send", callback="respond", state=state)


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


def _earlier(answer: str) -> list[Block]:
    return [note(excerpt(answer, 300)), DIVIDER] if answer else []


def _way_back(place: ReviewPosition, proposal: str) -> list[Block]:
    return buttons(button("Back", "open", proposal)) if place.proposal else []
