"""The letter that quotes the unknown lines of a reply, and asks for a word of confirmation."""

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
    said, word = _said(doubt), _word(doubt)
    changing = (
        f'If your mail adds a line that changes each time, reply "regardless": "{said}" then stands,'
        " whatever else that reply says."
    )
    signature = (
        f'If they are only your signature, reply "confirm": "{said}" then stands exactly as the letter showed'
        " it, and lines that come again are remembered as your signature."
    )
    return [
        Paragraph(f'Your "{said}" has changed nothing yet, because it came with other lines.', "warning"),
        Quotation("Lines that Signoff does not know", "\n".join(lines)),
        Paragraph(changing if word == "regardless" else signature),
        Paragraph('If one is a condition, do not confirm: it would be ignored. Use "edit" or "respond".'),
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
    label = f"{verbs.capitalize()} regardless" if doubt.changing else f'Confirm "{verbs}"'
    return command(label, _word(doubt), primary=True)


def _plain(button: Button) -> Button:
    return replace(button, primary=False)


def _word(doubt: Doubt) -> str:
    return "regardless" if doubt.changing else "confirm"


def _said(doubt: Doubt) -> str:
    return ", ".join(f"{spelling(each.verb)} {each.item or each.target}".strip() for each in doubt.held)
