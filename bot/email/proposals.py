"""The letters about one action: asking for a decision, and asking how an unknown outcome turned out."""

from collections.abc import Mapping, Sequence
from itertools import accumulate

from bot.email.layout import Button, Buttons, FactTable, Heading, Letter, LetterPart, Paragraph, Quotation
from bot.reports.cards import Card, spelled
from bot.reports.matters import matter
from connectors.email.commands import ReplyCommand
from connectors.email.courtesies import Replier
from connectors.email.edits import edited_values
from connectors.email.message import Address
from connectors.email.quoting import divide
from connectors.email.replies import read_commands
from policy.approvals import missing
from policy.text import counted, visible

LONGEST_FACT = 60
LONGEST_PREFILL = 1200
"""Some mail clients cut a mailto: link at about 2,000 characters."""
LONGEST_CONVERSATION = 50_000
"""Characters. A reply quotes the whole letter, and one that is much longer could not be compared with it."""


def proposal(card: Card, preface: Sequence[LetterPart] = (), prefix: str = "") -> Letter:
    action = card.action
    if action.is_question:
        return _question(card, preface, prefix)
    buttons = [
        accepting(card),
        Button("Edit", edit_words(action.call.args)),
        Button("Respond to worker", "respond: "),
        command("Ignore", "ignore"),
    ]
    yes = '"run it again"' if card.repeat else "accept"
    how = f'You can reply {yes}, ignore or snooze. To change it, reply "edit" and then lines such as'
    example = (
        f'"{next(iter(action.call.args), "name")}: ...". Any other words go to the worker, not the customer.'
    )
    blocks = [
        *repeat(card),
        *preface,
        *_opening(card),
        *whole(card),
        *(Paragraph(remark) for remark in action.remarks),
        Buttons(buttons),
        Paragraph(f"{how} {example}", "quiet"),
        *_appendix(card),
    ]
    prefix = prefix or ("Repeat" if card.repeat else "Urgent" if action.urgent else "Approve")
    return Letter(f"{prefix}: {matter(card)}", kicker(card), action.preview.title, blocks)


def _question(card: Card, preface: Sequence[LetterPart], prefix: str) -> Letter:
    action = card.action
    how = 'Reply "dealt with" once you have seen to it, or "snooze".'
    if action.redirectable:
        how = (
            f'Reply in a sentence, and {action.worker} goes on with that. Or reply "dealt with" or "snooze".'
        )
    blocks = [
        *preface,
        *_opening(card),
        *(Quotation(label, value) for label, value in card.details),
        *_basis(card),
        *(Paragraph(remark) for remark in action.remarks),
        Buttons(answering(card)),
        Paragraph(how, "quiet"),
        *_appendix(card),
    ]
    prefix = prefix or ("Urgent" if action.urgent else "Needs you")
    return Letter(f"{prefix}: {matter(card)}", kicker(card), action.preview.title, blocks)


def answering(card: Card, number: int | None = None) -> list[Button]:
    """The buttons of a question, in its own letter or as an item of a digest."""
    item = f" {number}" if number else ""
    answer = [Button("Answer", f"respond{item}: ", True)] if card.action.redirectable else []
    return [*answer, command("Dealt with", f"dealt with{item}")]


def unknown(card: Card, preface: Sequence[LetterPart] = ()) -> Letter:
    title = card.action.preview.title
    buttons = [command(words.capitalize(), words) for words in ("it arrived", "send again", "leave it")]
    blocks = [
        *preface,
        Paragraph(f"It is not known whether this happened. {card.outcome}", "warning"),
        *whole(card),
        Buttons(buttons),
        Paragraph('Check first. Then reply "it arrived", "send again" or "leave it".', "quiet"),
    ]
    return Letter(f"Outcome unknown: {matter(card)}", kicker(card), title, blocks)


def repeat(card: Card) -> list[LetterPart]:
    return [Paragraph(card.repeat, "warning")] if card.repeat else []


def accepting(card: Card, number: int | None = None) -> Button:
    label = "Run it again" if card.repeat else "Accept"
    return command(label, f"{label.lower()} {number}" if number else label.lower(), primary=not card.repeat)


def whole(card: Card) -> list[LetterPart]:
    """All of what will run, and what it rests on."""
    blocks: list[LetterPart] = [Paragraph(f"{card.stake}.", "strong")] if card.stake else []
    facts = [(label, value) for label, value in card.details if _fits_a_row(value)]
    blocks += [FactTable(facts)] if facts else []
    long = ((label, value) for label, value in card.details if not _fits_a_row(value))
    return [*blocks, *(Quotation(label, value, card.is_code(label)) for label, value in long), *_basis(card)]


def _opening(card: Card) -> list[LetterPart]:
    """Whose it is, who wrote, and their words."""
    words = card.words or card.excerpt
    # Whoever gets a letter may decide, so it is news only that others must too.
    is_shared = card.action.votes or missing(card.action.quorums, ()) > 1
    return [
        *(
            [Paragraph(f"{card.revision.mark}.", "strong")]
            if card.revision and not card.action.edited_by
            else ()
        ),
        *([Paragraph(card.whose, "strong")] if is_shared else ()),
        Quotation(card.source, words) if words else Paragraph(card.source, "quiet"),
    ]


def _basis(card: Card) -> list[LetterPart]:
    revision = card.revision
    return [
        *(Paragraph(warning, "warning") for warning in card.warnings),
        *([Quotation(revision.heading, "\n".join(revision.changes))] if revision else ()),
        *(
            Paragraph(line, "quiet")
            for line in (" · ".join(card.routine), *card.grounds, card.reason)
            if line
        ),
    ]


def _appendix(card: Card) -> list[LetterPart]:
    """A letter has nothing to click, so what a card keeps behind buttons comes last."""
    passages = _conversation(card)
    return [
        *([Heading("Conversation"), *passages] if passages else ()),
        Heading("Details"),
        FactTable(card.about),
    ]


def _conversation(card: Card) -> list[LetterPart]:
    """As many of the latest messages as a letter has room for, and at least one."""
    lengths = accumulate(len(passage.text) for passage in reversed(card.conversation))
    kept = max(1, sum(length <= LONGEST_CONVERSATION for length in lengths))
    passages: list[LetterPart] = [Quotation(*passage) for passage in card.conversation[-kept:]]
    if (left_out := len(card.conversation) - kept) > 0:
        passages.insert(
            0, Paragraph(f"Left out for length: {counted(left_out, 'earlier message')}.", "quiet")
        )
    return passages


def status_of(card: Card) -> list[LetterPart]:
    lines = (f"{card.headline}. {card.outcome}", *card.action.remarks)
    record = card.decision or ". ".join(card.progress)
    return [*map(Paragraph, lines), *([Paragraph(f"{record}.", "quiet")] if record else [])]


def kicker(card: Card) -> str:
    return f"{card.action.worker} · {card.action.trigger}"


def command(label: str, words: str, *, primary: bool = False) -> Button:
    """A button that opens a reply with these words.

    The signature that a mail client adds lands under the "-- ", apart from the words.
    """
    return Button(label, f"{words}\n\n-- \n", primary)


def edit_words(args: Mapping[str, object], number: int | None = None) -> str:
    """An edit with the present values filled in, but only if they would come back exactly as they are."""
    values = {name: spelled(value) for name, value in args.items()}
    verb = f"edit {number}" if number else "edit"
    filled = f"{verb}\n\n" + "".join(f"{name}: {value}\n" for name, value in values.items()) + "\n-- \n"
    if len(filled.encode()) <= LONGEST_PREFILL and filled == visible(filled):
        match read_commands(divide(filled).above, Replier("", Address("", ""))):
            case [ReplyCommand(words=words)] if edited_values(words, values) == values:
                return filled
    return f"{verb}\n\n" + "".join(f"{name}: \n" for name in values)


def _fits_a_row(value: str) -> bool:
    return 0 < len(value) <= LONGEST_FACT and value == " ".join(value.split())
