"""The letter that asks for a word of confirmation: of a reply's unknown lines, or of who sent it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.email.layout import Button, Buttons, Letter, LetterPart, Paragraph, Quotation
from bot.email.proposals import command
from connectors.email.commands import spelling
from policy.text import excerpt
from storage.tokens import Doubt

MOST_LINES_SHOWN = 60
LONGEST_LINE_SHOWN = 1000


def quoted(lines: Sequence[str]) -> list[str]:
    shown = [excerpt(line, LONGEST_LINE_SHOWN) for line in lines if line]
    rest = len(shown) - MOST_LINES_SHOWN
    return shown if rest <= 0 else [*shown[:MOST_LINES_SHOWN], f"(and {rest:,} more lines)"]


def question(doubt: Doubt, lines: Sequence[str]) -> list[LetterPart]:
    return [
        *(_about_sender(doubt) if doubt.unproven else ()),
        *(_about_lines(doubt, lines) if doubt.lines else ()),
    ]


def _about_sender(doubt: Doubt) -> list[LetterPart]:
    waits = f'A reply in your name says "{_said(doubt)}", and the mail server does not show that you sent it.'
    how = "If you did, answer within a day." if doubt.lines else 'If you did, reply "confirm" within a day.'
    return [
        Paragraph(f"{waits} {how}", "warning"),
        *(Quotation("Its words", each.words) for each in doubt.held if each.words),
        Paragraph("If you did not, tell your admin and do not reply. Never forward this letter."),
    ]


def _about_lines(doubt: Doubt, lines: Sequence[str]) -> list[LetterPart]:
    said, word = _said(doubt), _word(doubt)
    changing = (
        f'If your mail adds a line that changes each time, reply "regardless": "{said}" then stands,'
        " whatever else that reply says."
    )
    signature = (
        f'If they are only your signature, reply "signature": "{said}" then stands exactly as the letter'
        " showed it, and lines that come again are remembered as your signature."
    )
    return [
        Paragraph(f'Your "{said}" has changed nothing yet, because it came with other lines.', "warning"),
        Quotation("Lines that Signoff does not know", "\n".join(lines)),
        Paragraph(changing if word == "regardless" else signature),
        Paragraph('If one is a condition, it would be ignored. Use "edit" or "respond" instead.'),
    ]


def about_one(letter: Letter, doubt: Doubt) -> Letter:
    """Replaces the button for what was said, which would only be asked again, with one that confirms it."""
    said = f"{_said(doubt)}\n"
    blocks = [
        Buttons([_button(doubt), *(_plain(one) for one in block.buttons if not one.words.startswith(said))])
        if isinstance(block, Buttons)
        else block
        for block in letter.blocks
    ]
    return replace(letter, blocks=blocks)


def about_items(workspace: str, doubt: Doubt, lines: Sequence[str]) -> Letter:
    blocks = [*question(doubt, lines), Buttons([_button(doubt)])]
    return Letter("About your reply", workspace, "Please confirm your reply", blocks)


def remembered(lines: Sequence[str]) -> str:
    shown = " / ".join(excerpt(line, 80) for line in quoted(lines))
    return f'Now known as your signature: "{shown}". If that is wrong, reply "forget my signature".'


def _button(doubt: Doubt) -> Button:
    verbs = " and ".join(dict.fromkeys(spelling(each.verb) for each in doubt.held))
    labels = {
        "confirm": f'Confirm "{verbs}"',
        "signature": f"Only my signature: {verbs}",
        "regardless": f"{verbs.capitalize()} regardless",
    }
    return command(labels[_word(doubt)], _word(doubt), primary=True)


def _plain(button: Button) -> Button:
    return replace(button, primary=False)


def _word(doubt: Doubt) -> str:
    """People add conditions to "confirm" as to any other yes, so that word excuses no line."""
    return "regardless" if doubt.changing else "signature" if doubt.lines else "confirm"


def _said(doubt: Doubt) -> str:
    return ", ".join(f"{spelling(each.verb)} {each.item or each.target}".strip() for each in doubt.held)
