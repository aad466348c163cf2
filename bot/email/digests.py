"""The digest as a letter, and the further pages of what waits. Replies name its entries by number."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import tzinfo

from bot.email import proposals
from bot.email.layout import (
    Button,
    Buttons,
    FactTable,
    Heading,
    Item,
    Letter,
    LetterPart,
    Paragraph,
    Quotation,
)
from bot.email.proposals import command
from bot.reports.cards import Card
from bot.reports.digest import MOST_WAITING, Activity, Day, Digest, LatestReceipts, Waiting, headline
from policy.approvals import awaited
from policy.budgets import dollars
from policy.clock import moment
from policy.text import counted, excerpt
from storage.incidents import Incident
from storage.mutes import Mute
from storage.tokens import DigestItem, Offer

LONGEST_SHOWN = 700
"""A proposal with more to read than this is only named, and is decided from a letter of its own."""
LONGEST_LINE = 1000

_HOW = 'Reply with numbers, such as "accept 1 3, ignore 2". For all about one item, reply "show 1".'


@dataclass
class _Numbering:
    entries: list[DigestItem] = field(default_factory=list)

    def add(self, entry: DigestItem) -> int:
        self.entries.append(entry)
        return len(self.entries)


def digest(told: Digest, cards: Sequence[Card], person: str, zone: tzinfo) -> tuple[Letter, Offer]:
    numbers = _Numbering()
    blocks = [
        *_incidents(told.incidents, numbers),
        *([Paragraph(told.longest_wait)] if told.longest_wait else ()),
        *_waiting(told.waiting, cards, person, numbers),
        *(block for activity in told.activity for block in _activity(told, activity, numbers)),
        *([Heading("Suggestions")] if told.period.suggestions else ()),
        *(
            Paragraph(f"{reason} An admin can say: signoff {line}")
            for reason, line in told.period.suggestions
        ),
        *_mutes(told.mutes, numbers, zone),
        Heading("Seven days"),
        FactTable([(f"{day.day:%a} {day.day.day}", _figures(day)) for day in told.trend]),
        Paragraph(f"The record stands at receipt {told.period.last}, with head {told.period.head}", "quiet"),
    ]
    kicker = f"{told.workspace} digest · {told.dateline}"
    letter = Letter(told.subject, kicker, headline(told.waiting.total), blocks)
    return letter, Offer(numbers.entries, True, told.waiting.rest_before)


def next_page(workspace: str, waiting: Waiting, cards: Sequence[Card], person: str) -> tuple[Letter, Offer]:
    numbers = _Numbering()
    blocks = list(_waiting(waiting, cards, person, numbers)) or [Paragraph("Nothing older is waiting.")]
    letter = Letter(f"More that waits in {workspace}", f"{workspace} digest", "More that waits", blocks)
    return letter, Offer(numbers.entries, True, waiting.rest_before)


def reminders(workspace: str, waiting: Waiting, cards: Sequence[Card], person: str) -> tuple[Letter, Offer]:
    """The reminders and escalations that the cap had held back."""
    numbers, title = _Numbering(), f"{counted(waiting.total, 'proposal')} still waiting for you"
    letter = Letter(f"Reminder: {title}", workspace, title, list(_waiting(waiting, cards, person, numbers)))
    return letter, Offer(numbers.entries, True, waiting.rest_before)


def unknown_outcomes(workspace: str, unsettled: list[Incident]) -> tuple[Letter, Offer]:
    numbers, title = _Numbering(), f"It is not known whether {len(unsettled):,} actions happened"
    blocks = [
        Paragraph('To settle one, reply with its number, such as "show 1".', "quiet"),
        *_incidents(unsettled[:MOST_WAITING], numbers),
    ]
    if len(unsettled) > MOST_WAITING:
        blocks.append(Paragraph("Another letter follows once these are settled.", "quiet"))
    letter = Letter(f"Outcomes unknown: {len(unsettled):,} actions", workspace, title, blocks)
    return letter, Offer(numbers.entries, True)


def _incidents(incidents: list[Incident], numbers: _Numbering) -> Iterator[LetterPart]:
    for incident in incidents:
        if incident.proposal:
            number = numbers.add(DigestItem(incident.proposal, "brief"))
            yield Item(number, incident.text, [Buttons([command("Open", f"show {number}", primary=True)])])
        else:
            yield Paragraph(f"{incident.text} {incident.advice}", "warning")


def _waiting(
    waiting: Waiting, cards: Sequence[Card], person: str, numbers: _Numbering
) -> Iterator[LetterPart]:
    worker = None
    if cards:
        yield Paragraph(_HOW, "quiet")
    for card in cards:
        if card.action.worker != worker:
            worker = card.action.worker
            yield Heading(f"Waiting from {worker}")
        yield _proposal(card, person, numbers)
    if waiting.rest_before:
        yield Paragraph(f'These are {len(cards)} of {waiting.total:,}. Reply "more" for older ones.', "quiet")
        yield Buttons([command("More", "more")])


def _proposal(card: Card, person: str, numbers: _Numbering) -> Item:
    action = card.action
    source = Paragraph(f"{card.source} · {card.excerpt}" if card.excerpt else card.source, "quiet")
    top = [*proposals.repeat(card), source]
    if person not in awaited(action.quorums, action.votes):
        return Item(None, action.preview.title, [*top, Paragraph(". ".join(card.progress), "quiet")])
    fits = sum(len(value) for _, value in card.details) <= LONGEST_SHOWN
    number = numbers.add(DigestItem(action.id, "whole" if fits else "brief"))
    ignore = command("Ignore", f"ignore {number}")
    if action.is_question:
        opening = [] if fits else [command("Open", f"show {number}")]
        words = [Quotation(label, excerpt(text, LONGEST_SHOWN)) for label, text in card.details]
        buttons = Buttons([*proposals.answering(card, number), *opening])
        return Item(number, action.preview.title, [source, *words, buttons])
    if not fits:
        buttons = Buttons([command("Open", f"show {number}", primary=True), ignore])
        return Item(
            number, action.preview.title, [*top, Paragraph("Too long to show here.", "quiet"), buttons]
        )
    choices = [
        proposals.accepting(card, number),
        Button("Edit", proposals.edit_words(action.call.args, number)),
        ignore,
    ]
    return Item(number, action.preview.title, [*top, *proposals.whole(card), Buttons(choices)])


def _activity(told: Digest, activity: Activity, numbers: _Numbering) -> Iterator[LetterPart]:
    yield Heading(f"What {activity.worker} did")
    yield Paragraph(" · ".join(activity.figures()))
    undoable = [line for line in activity.done.shown if told.can_undo(line)]
    final = [line for line in activity.done.shown if line not in undoable]
    for_good = LatestReceipts(final, activity.done.total - len(undoable))
    for label, lines in activity._replace(done=for_good).listed().items():
        yield from _lines(label, lines)
    for line in undoable:
        number = numbers.add(DigestItem(line.proposal or "", "brief"))
        undo = [Paragraph(f'Done. To take it back, reply "undo {number}".', "quiet")]
        title = excerpt(line.text, LONGEST_LINE)
        yield Item(number, title, [*undo, Buttons([command("Undo", f"undo {number}")])])


def _lines(label: str, lines: LatestReceipts) -> Iterator[LetterPart]:
    if lines.shown:
        yield Quotation(label, "\n".join(f"• {excerpt(line.text, LONGEST_LINE)}" for line in lines.shown))
    if earlier := lines.total - len(lines.shown):
        yield Paragraph(f"{label} earlier: {earlier:,} more, which are in the receipts.", "quiet")


def _mutes(mutes: list[Mute], numbers: _Numbering, zone: tzinfo) -> Iterator[LetterPart]:
    if mutes:
        yield Heading("Muted")
    for mute in mutes:
        number = numbers.add(DigestItem(mute.id, "mute"))
        until = f'Only listed here until {moment(mute.until or 0, zone)}, unless you reply "unmute {number}".'
        title = f"{mute.tool} from {mute.worker} about {mute.subject}"
        yield Item(
            number, title, [Paragraph(until, "quiet"), Buttons([command("Unmute", f"unmute {number}")])]
        )


def _figures(day: Day) -> str:
    figures = f"{day.proposed:,} drafted · {day.accepted:,} accepted · {dollars(day.spent)} model cost"
    return figures if any(day[1:]) else "quiet"
