"""The digest: what needs a person first, and then what each worker did."""

from collections.abc import Iterator, Sequence
from datetime import tzinfo
from typing import NamedTuple

from bot.reports.cards import Card
from bot.reports.charts import sparkline
from bot.reports.digest import MOST_LINES, MOST_WAITING, Activity, Day, Digest, headline
from bot.reports.scorecard import Scorecard
from bot.reports.scorecard_words import in_words, span
from bot.slack.views import card as cards
from bot.slack.views import lists
from bot.slack.views.blocks import (
    DIVIDER,
    Block,
    button,
    buttons,
    header,
    heading,
    labelled,
    note,
    prose,
    row,
    small_print,
)
from bot.slack.views.limits import fits_a_message, size
from connectors.slack.client import Post
from policy.budgets import dollars
from policy.text import excerpt

WHOLE_ITEM = 2_600
"""A proposal that takes more room than this is only named, and opens its card."""


class Room(NamedTuple):
    """How many of each kind of thing are shown. What is left out is always counted."""

    whole: int
    waiting: int
    lines: int
    workers: int
    has_figures: bool = False
    """Whether the weekly report has each version's figures, after its answers and charts."""


EVERYTHING = Room(MOST_WAITING, MOST_WAITING, MOST_LINES, 1_000, has_figures=True)
NAMED = EVERYTHING._replace(whole=0)
"""For pages, where a break could part a proposal from its Accept."""
_SMALLER = (
    EVERYTHING._replace(has_figures=False),
    Room(3, 6, 3, 10),
    Room(2, 5, 2, 8),
    Room(1, 4, 1, 6),
    Room(0, 3, 0, 5),
    Room(0, 0, 0, 0),
)


def digest_post(digest: Digest, waiting: Sequence[Card], zone: tzinfo, notice_id: int) -> Post:
    """The fullest form that a message can hold."""
    blocks = digest_blocks(digest, waiting, zone, EVERYTHING)
    rest = buttons(button("Read the whole digest", "read_notice", str(notice_id)))
    for room in _SMALLER:
        if fits_a_message(blocks):
            break
        blocks = [*digest_blocks(digest, waiting, zone, room), *rest]
    return Post(digest.subject, blocks)


def digest_blocks(digest: Digest, waiting: Sequence[Card], zone: tzinfo, room: Room) -> list[Block]:
    period = digest.period
    return [
        header(headline(digest.waiting.total)),
        note(f"{digest.workspace} digest", digest.dateline),
        *lists.incidents(digest.incidents, room.waiting),
        *(prose(digest.longest_wait) if digest.longest_wait else ()),
        *_waiting(digest, waiting, room),
        DIVIDER,
        *(block for one in digest.activity[: room.workers] for block in _activity(digest, one, room.lines)),
        *lists.rest(len(digest.activity) - room.workers, "receipts"),
        *([heading("Suggestions")] if period.suggestions[: room.waiting] else ()),
        *(lists.suggestion(*one) for one in period.suggestions[: room.waiting]),
        *lists.muted(digest.mutes, digest.muted, zone, room.waiting),
        note(f"Last seven days\n{_trend(digest.trend)}"),
        *(_last_week(digest.last_week, room) if digest.last_week else ()),
        note(f"Head of the record: {period.last}:{period.head}"),
    ]


def _waiting(digest: Digest, waiting: Sequence[Card], room: Room) -> Iterator[Block]:
    shown, whole = waiting[: room.waiting], 0
    for card in shown:
        blocks = cards.digest_item(card)
        if whole < room.whole and size(blocks) <= WHOLE_ITEM:
            whole += 1
            yield from (*blocks, DIVIDER)
        else:
            yield lists.proposal(card, card.action.worker)
    if total := digest.waiting.total:
        text = f"And {total - len(shown):,} more." if total > len(shown) else "Or take them one at a time."
        yield row(text, button("Review next", "review_all", digest.workspace, "primary"))


def _activity(digest: Digest, activity: Activity, most: int) -> Iterator[Block]:
    kinds = activity.listed()
    yield heading(activity.worker)
    yield note(*activity.figures())
    listed = [(kind, line) for kind, lines in kinds.items() for line in (lines.shown[-most:] if most else ())]
    undoable = [line for kind, line in listed if kind == "Done" and digest.can_undo(line)]
    # A worker's latest note may be a brief that is said nowhere else.
    latest = [*activity.noticed.shown[-1:], *activity.said.shown[-1:]]
    whole = [line for _, line in listed] if most == MOST_LINES else latest
    texts = {line: excerpt(line.text, 1_000 if line in whole else 300) for _, line in listed}
    if said := [f"{kind}: {texts[line]}" for kind, line in listed if line not in undoable]:
        yield from prose("\n".join(said))
    for line in undoable:
        yield row(f"Done: {texts[line]}", button("Undo", "undo:item", line.proposal or ""))


def _last_week(week: Scorecard, room: Room) -> Iterator[Block]:
    """It gives way before what waits does: where room is short, it has only the busiest workers."""
    most = room.workers if room.has_figures else room.lines
    answers, overview, figures = in_words(week._replace(workers=week.workers[:most]))
    yield header(f"Last week: {span(week.days)}")
    for topic in (*answers, *overview, *(figures if room.has_figures else ())):
        yield from (DIVIDER, heading(topic.title), *labelled(topic.rows), *small_print(topic.note))
    yield from lists.rest(len(week.workers) - most, "report")


def _trend(days: Sequence[Day]) -> str:
    _, drafted, accepted, spent = zip(*days, strict=True)
    return (
        f"{sparkline(drafted)}  {sum(drafted):,} drafted\n"
        f"{sparkline(accepted)}  {sum(accepted):,} accepted\n"
        f"{sparkline(spent)}  {dollars(sum(spent))} model cost"
    )
