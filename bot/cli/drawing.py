"""Tables and progress bars. Cells are `Text`, which rich never reads as markup."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.progress import Progress
from rich.table import Table
from rich.text import Text

from bot.commands.reply import ReplySection, TextRow
from policy.text import visible

T = TypeVar("T")

PIPED_WIDTH = 200
LONGEST_NAME = 20
"""Columns no wider than this hold ids and times, which people copy, so they are never wrapped."""
LEAST_FOR_PROSE = 45
LEAST_FOR_VERSION = 34


def draw(sections: Sequence[ReplySection], spaced: bool) -> None:
    console = Console(width=None if sys.stdout.isatty() else PIPED_WIDTH)
    for index, section in enumerate(sections):
        if spaced or index:
            console.print()
        if section.title:
            console.print(Text(visible(section.title), style="bold"))
        console.print((_versions if section.is_comparison else _body)(section, console.width))
        if section.note:
            console.print(Text(visible(section.note), style="dim"))


def _body(section: ReplySection, width: int) -> RenderableType:
    """Columns that are empty are left out. Prose goes below its row where it would be squeezed."""
    longest = [max(map(len, cells)) for cells in zip(*section.rows, strict=True)]
    used = [index for index, length in enumerate(longest) if length]
    prose = [index for index in used if longest[index] > LONGEST_NAME]
    needed = sum(min(longest[index], LEAST_FOR_PROSE) + 2 for index in used)
    if section.columns and prose and needed > width:
        return Group(*(line for row in section.rows for line in _stacked(row, used, prose)))
    table = Table(box=None, pad_edge=False, show_header=bool(section.columns), header_style="dim")
    for index in used:
        heading = Text(visible(section.columns[index])) if section.columns else ""
        style = "cyan" if index == 0 and not section.columns else ""
        table.add_column(heading, no_wrap=index not in prose, overflow="fold", style=style)
    for row in section.rows:
        table.add_row(*(Text(visible(row[index])) for index in used))
    return table


def _versions(section: ReplySection, width: int) -> RenderableType:
    """Side by side where each has room, and else one below the other."""
    [row] = section.rows
    texts = [Text(visible(cell)) for cell in row]
    _mark_differences(texts[0], texts[-1])
    if width < LEAST_FOR_VERSION * len(texts):
        labelled = zip(section.columns, texts, strict=True)
        parts = ((Text(label, style="cyan"), Padding(text, (0, 0, 0, 4))) for label, text in labelled)
        return Group(*(part for pair in parts for part in pair))
    table = Table(box=None, pad_edge=False, expand=True, padding=(0, 2), header_style="cyan")
    for label in section.columns:
        table.add_column(label, ratio=1, overflow="fold")
    table.add_row(*texts)
    return table


def _mark_differences(old: Text, new: Text) -> None:
    from rapidfuzz.distance import LCSseq

    was, now = (list(re.finditer(r"\S+", text.plain)) for text in (old, new))
    for edit in LCSseq.editops([word[0] for word in was], [word[0] for word in now]):
        if edit.tag == "delete":
            old.stylize("red", *was[edit.src_pos].span())
        else:
            new.stylize("green", *now[edit.dest_pos].span())


def _stacked(row: TextRow, used: list[int], prose: list[int]) -> Iterator[RenderableType]:
    brief = [index for index in used if index not in prose] or prose[:1]
    yield Text("  ".join(visible(row[index]) for index in brief if row[index]), style="cyan")
    for index in prose:
        if index not in brief and row[index]:
            yield Padding(Text(visible(row[index])), (0, 0, 0, 4))


def with_progress_bar(items: Iterable[T], description: str, total: int) -> Iterator[T]:
    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
        yield from progress.track(items, total=total, description=description)
