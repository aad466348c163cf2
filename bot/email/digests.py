"""The digest and a person's queue, as letters. Replies name their entries by number."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import tzinfo

from bot.email import proposals
from bot.email.incidents import HOW_TO_MEND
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
from bot.reports.matters import matter
from bot.reports.scorecard import Scorecard
from bot.reports.scorecard_words import in_words, span
from policy.budgets import dollars
from policy.clock import moment
from policy.text import counted, excerpt
from storage.incidents import Incident
from storage.mutes import Mute
from storage.tokens import DigestItem, Offer

LONGEST_SHOWN = 700
"""A proposal with more to read than this is only named, and is decided from a letter of its own."""
LONGEST_LINE = 1000

_HOW = 'Reply with numbers, such as "accept 1-3 5, ignore 4". For all about one item, reply "show 1".'
_HOW_FOR_ONE = 'Reply with its number, such as "accept 1" or "ignore 1". For all about it, reply "show 1".'
_ANY_TIME = 'To see what waits for you at any time, reply "queue" to this or any letter about a proposal.'


@dataclass
class _Numbering:
    entries: list[DigestItem] = field(default_factory=list)

    def add(self, entry: DigestItem) -> int:
        self.entries.append(entry)
        return len(self.entries)


def digest(told: Digest, cards: Sequence[Card], zone: tzinfo) -> tuple[Letter, Offer]:
    numbers = _Numbering()
    blocks = [
        *_incidents(told.incidents, numbers),
        *([Paragraph(told.longest_wait)] if told.longest_wait else ()),
        *_waiting(told.waiting, cards, zone, numbers),
        *(
            [Paragraph(f"Waiting for others, or snoozed: {told.elsewhere:,}.", "quiet")]
            if told.elsewhere
            else ()
        ),
        *(block for activity in told.activity for block in _activity(told, activity, numbers)),
        *([Heading("Suggestions")] if told.period.suggestions else ()),
        *(
            Paragraph(f"{reason} An admin can type in a terminal: signoff {line}")
            for reason, line in told.period.suggestions
        ),
        *_mutes(told.mutes, told.muted, numbers, zone),
        Heading("Seven days"),
        FactTable([(f"{day.day:%a} {day.day.day}", _figures(day)) for day in told.trend]),
        *(_last_week(told.last_week) if told.last_week else ()),
        Paragraph(f"The record stands at receipt {told.period.last}, with head {told.period.head}", "quiet"),
    ]
    kicker = f"{told.workspace} digest · {told.dateline}"
    letter = Letter(f"{told.subject} for you", kicker, f"{headline(told.waiting.total)} for you", blocks)
    return letter, Offer(numbers.entries, True, rest_after=told.waiting.rest_after)


def queue(
    workspace: str, waiting: Waiting, cards: Sequence[Card], zone: tzinfo, prefix: str = "Waiting for you"
) -> tuple[Letter, Offer]:
    """A page of one person's queue, or the reminders that the cap had held back."""
    numbers, title = _Numbering(), f"{headline(waiting.total)} for you"
    others = f" (and {waiting.total - 1:,} more)" if waiting.total > 1 else ""
    subject = f"{prefix}: {matter(cards[0])}{others}" if cards else title
    blocks = [*_waiting(waiting, cards, zone, numbers), Paragraph(_ANY_TIME, "quiet")]
    return Letter(subject, workspace, title, blocks), Offer(
        numbers.entries, True, rest_after=waiting.rest_after
    )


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
    if any(not incident.proposal for incident in incidents):
        yield Paragraph(HOW_TO_MEND, "quiet")


def _waiting(
    waiting: Waiting, cards: Sequence[Card], zone: tzinfo, numbers: _Numbering
) -> Iterator[LetterPart]:
    if cards:
        yield Paragraph(_HOW if len(cards) > 1 else _HOW_FOR_ONE, "quiet")
    for card in cards:
        item, action = _proposal(card, numbers), card.action
        since = Paragraph(f"From {action.worker}, waiting since {moment(action.created_at, zone)}", "quiet")
        yield replace(item, blocks=[since, *item.blocks])
    if waiting.rest_after:
        yield Paragraph(f'These are {len(cards)} of {waiting.total:,}. Reply "more" for the next.', "quiet")
        yield Buttons([command("More", "more")])


def _proposal(card: Card, numbers: _Numbering) -> Item:
    action = card.action
    source = Paragraph(f"{card.source} · {card.excerpt}" if card.excerpt else card.source, "quiet")
    top = [*proposals.repeat(card), source]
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


def _mutes(mutes: list[Mute], held: int, numbers: _Numbering, zone: tzinfo) -> Iterator[LetterPart]:
    if mutes:
        yield Heading("Muted")
    if mutes and held:
        yield Paragraph(f"Held back, and not counted as waiting: {counted(held, 'proposal')}.", "quiet")
    for mute in mutes:
        number = numbers.add(DigestItem(mute.id, "mute"))
        until = f'Muted until {moment(mute.until or 0, zone)}, unless you reply "unmute {number}".'
        title = f"{mute.tool} from {mute.worker} about {mute.subject}"
        yield Item(
            number, title, [Paragraph(until, "quiet"), Buttons([command("Unmute", f"unmute {number}")])]
        )


def _last_week(week: Scorecard) -> Iterator[LetterPart]:
    answers, overview, figures = in_words(week)
    yield Heading(f"Last week: {span(week.days)}")
    for topic in answers:
        yield Item(None, topic.title, [Paragraph(f"{worker}: {answer}") for worker, answer in topic.rows])
    for topic in (*overview, *figures):
        note = [Paragraph(topic.note, "quiet")] if topic.note else []
        yield Item(None, topic.title, [FactTable(topic.rows), *note])


def _figures(day: Day) -> str:
    figures = f"{day.proposed:,} drafted · {day.accepted:,} accepted · {dollars(day.spent)} model cost"
    return figures if any(day[1:]) else "quiet"
