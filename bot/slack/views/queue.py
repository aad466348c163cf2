"""The queue: one person's own on App Home, and a workspace's in its channel."""

from collections.abc import Iterator, Mapping
from datetime import tzinfo
from itertools import islice

from bot.reports.cards import Card
from bot.reports.digest import headline
from bot.reports.status import Pending, Selection
from bot.slack.views import lists
from bot.slack.views.blocks import Block, Element, button, buttons, header, menu, note, option
from policy.actions import Action
from policy.clock import DAY, HOUR, MINUTE, moment
from policy.text import counted, listed
from storage.queue import Queue

EVERY_WORKSPACE = "*"
MOST_WORKERS = 99
"""A menu holds 100 options."""


def own_queue(pending: Pending, cards: Mapping[str, Card], now: float, zone: tzinfo) -> Iterator[Block]:
    """What waits for a person, or for anyone in their workspaces, a page at a time."""
    selection, total = pending.selection, sum(pending.by_worker.values())
    yield header(headline(total) if selection.everyones else f"{headline(total)} for you")
    if counts := list(_counts(pending)):
        yield note(*counts)
    yield from buttons(*_choices(pending))
    for action in pending.shown:
        readers = pending.readers.get(action.id)
        yield lists.proposal(cards[action.id])
        yield note(action.worker, _waited(action, now, zone), looking(readers) if readers else "")
    if pending.pages > 1:
        yield note(f"Page {selection.page + 1:,} of {pending.pages:,}")
    turns = {"Previous": selection.page - 1, "Next": selection.page + 1}
    yield from buttons(
        *(
            _to(label, selection._replace(page=page))
            for label, page in turns.items()
            if 0 <= page < pending.pages
        )
    )


def shared_queue(workspace: str, waiting: Queue) -> Iterator[Block]:
    """Whom a workspace's queue waits for, and the controls that take each person through their own."""
    by_worker = waiting.by_worker()
    yield note(*(f"{count:,} for {name}" for name, count in waiting.by_person().items()))
    options = [option(label, f"{workspace}:{worker}") for worker, label in _labels(by_worker)]
    workers = [menu("Review by worker", "review_queue:worker", options)] if len(options) > 1 else []
    yield from buttons(button("Review next", "review_queue", workspace, "primary"), *workers)


def looking(readers: list[str]) -> str:
    """Say which colleagues have a proposal open."""
    return f"👀 {listed(readers)} {'is' if len(readers) == 1 else 'are'} looking at this"


def unpacked(value: str) -> Selection:
    """The selection that one of App Home's controls stands for."""
    page, everyones, *worker = value.split(":")
    return Selection(int(page), everyones == "1", *worker)


def _packed(selection: Selection) -> str:
    return f"{selection.page}:{selection.everyones:d}:{selection.worker}"


def _to(label: str, selection: Selection) -> Element:
    return button(label, f"home_layout:{label}", _packed(selection))


def _counts(pending: Pending) -> Iterator[str]:
    selection = pending.selection
    if selection.worker:
        yield f"Showing the {pending.by_worker[selection.worker]:,} from {selection.worker}"
    if len(pending.shown) > 1:
        yield "Longest waiting first"
    if selection.everyones and pending.own:
        yield f"{pending.own:,} for you"
    if pending.for_others:
        yield f"{pending.for_others:,} for others"
    if pending.snoozed:
        yield f"{pending.snoozed:,} snoozed"


def _choices(pending: Pending) -> Iterator[Element]:
    selection = pending.selection._replace(page=0)
    if pending.own:
        yield button("Review next", "review_all", f"{EVERY_WORKSPACE}:{selection.worker}", "primary")
    if len(pending.by_worker) > 1:
        labels = [("", "All workers"), *_labels(pending.by_worker)]
        options = [option(label, _packed(selection._replace(worker=worker))) for worker, label in labels]
        yield menu(selection.worker or "Filter by worker", "home_layout:worker", options)
    if selection.everyones and pending.own:
        yield _to("Show only mine", Selection())
    elif not selection.everyones and (pending.for_others or pending.snoozed):
        yield _to("Show all", Selection(everyones=True))


def _labels(by_worker: Mapping[str, int]) -> list[tuple[str, str]]:
    return [(worker, f"{worker} ({count:,})") for worker, count in islice(by_worker.items(), MOST_WORKERS)]


def _waited(action: Action, now: float, zone: tzinfo) -> str:
    if action.snoozed_until and action.snoozed_until > now:
        return f"snoozed until {moment(action.snoozed_until, zone)}"
    for unit, seconds in (("day", DAY), ("hour", HOUR), ("minute", MINUTE)):
        if (count := int((now - action.created_at) // seconds)) > 0:
            return f"waiting {counted(count, unit)}"
    return "just now"
