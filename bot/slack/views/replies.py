"""A command's reply as private messages, or as a modal when it asks for agreement."""

import re
from collections.abc import Sequence

from bot.commands.reply import Confirmation, Reply, ReplySection
from bot.slack.views.blocks import (
    DIVIDER,
    Block,
    View,
    button,
    heading,
    joined,
    labelled,
    modal,
    note,
    paged,
    prose,
    row,
    small_print,
)
from bot.slack.views.card import notification
from bot.slack.views.limits import MESSAGE_BLOCKS, MESSAGE_SIZE, VIEW_BLOCKS, VIEW_SIZE
from bot.slack.views.modals import message
from connectors.slack.client import Post

MOST_MESSAGES = 5
"""How often Slack lets one command be answered."""
CUT = "The rest is too long for Slack. Run this command in a terminal to see all of it."

_FIGURE = re.compile(r"[$\d][\d,.%]*( of .*)?")


def reply_posts(reply: Reply) -> list[Post]:
    pages = _pages(reply)
    if len(pages) > MOST_MESSAGES:
        pages[MOST_MESSAGES - 1].append(note(CUT))
    return [Post(notification(reply.text or "Signoff"), page) for page in pages[:MOST_MESSAGES]]


def is_cut(reply: Reply) -> bool:
    return len(_pages(reply)) > MOST_MESSAGES


def reply_modal(reply: Reply) -> View:
    first, *more = paged(_blocks(reply), VIEW_BLOCKS - 1, VIEW_SIZE)
    if reply.confirmation is None:
        return modal("Signoff", [*first, note(CUT)] if more else first)
    if more:
        return message("These terms are too long to show in Slack. Read and agree to them in a terminal.")
    return _asking(reply.confirmation, first)


def _pages(reply: Reply) -> list[list[Block]]:
    return paged(_blocks(reply), MESSAGE_BLOCKS - 1, MESSAGE_SIZE)


def _asking(asked: Confirmation, terms: list[Block]) -> View:
    blocks = [*terms, heading(asked.question)]
    return modal(
        "Signoff", blocks, submit=asked.button, callback="confirm", state=asked.command, close="Not now"
    )


def _blocks(reply: Reply) -> list[Block]:
    blocks = prose(reply.text if reply.ok else f"⚠️ {reply.text}") if reply.text else []
    for section in reply.sections:
        blocks += [DIVIDER] if blocks else []
        blocks += [heading(section.title)] if section.title else []
        blocks += [*_rows(section, reply.proposals), *small_print(section.note)]
    return blocks or prose("Done.")


def _rows(section: ReplySection, proposals: Sequence[str]) -> list[Block]:
    if not section.columns:
        return labelled((label, value) for label, value in section.rows)
    lines = [joined(map(_cell, section.columns, cells)) for cells in section.rows]
    if len(proposals) != len(lines):
        return prose("\n".join(lines))
    return [row(line, button("Review", "open", one)) for line, one in zip(lines, proposals, strict=True)]


def _cell(column: str, value: str) -> str:
    """A row is a line with no header above it. Words and dates explain themselves, but figures do not."""
    return f"{column} {value}" if _FIGURE.fullmatch(value) else value
