"""Printing a reply as text, JSON or CSV. No text in it can reach the terminal as a control sequence."""

import json
import sys
from collections.abc import Iterator
from itertools import chain
from shutil import get_terminal_size
from textwrap import fill
from typing import Any

import typer

from bot.commands.reply import Reply
from connectors.sheets.export import write_csv
from policy.text import visible


def say(text: str, err: bool = False) -> None:
    """Print text, wrapped between words. A terminal would break a long line in the middle of one."""
    lines = visible(text).split("\n")
    if (sys.stderr if err else sys.stdout).isatty():
        width = get_terminal_size().columns
        lines = [fill(line, width, break_long_words=False, break_on_hyphens=False) for line in lines]
    typer.echo("\n".join(lines), err=err)


def as_text(reply: Reply) -> None:
    if reply.text:
        say(reply.text)
    if reply.sections:
        from bot.cli.drawing import draw  # rich is slow to import, and `kill` seldom needs it.

        draw(reply.sections, spaced=bool(reply.text))


def as_json(reply: Reply) -> None:
    """Print a reply's data as JSON. A list is written as it is read, and all but ASCII is escaped."""
    if isinstance(reply.data, dict):
        sys.stdout.write(json.dumps(reply.data, indent=2) + "\n")
        return
    sys.stdout.write("[")
    for index, item in enumerate(reply.data):
        sys.stdout.write((",\n" if index else "") + json.dumps(item))
    sys.stdout.write("]\n")


def as_csv(reply: Reply) -> None:
    items: Iterator[Any] = iter(reply.data)
    if first := next(items, None):
        write_csv(sys.stdout, list(first), ([*map(_cell, item.values())] for item in chain([first], items)))


def _cell(value: object) -> object:
    if isinstance(value, list):
        return ", ".join(value)
    if isinstance(value, dict):
        return json.dumps(value) if value else ""
    return visible(value) if isinstance(value, str) else value
