"""What a command gives back. Every string in it is plain text, and may quote untrusted content."""

from collections.abc import Iterable, Sequence
from datetime import datetime, tzinfo
from itertools import islice
from typing import Any, NamedTuple

TextRow = tuple[str, ...]


class Refused(Exception):
    """The command was understood, and may not or cannot be carried out."""


class Misused(Exception):
    """The command was not understood."""


class ReplySection(NamedTuple):
    """A table, or with no columns a list of labels and values."""

    title: str
    columns: TextRow
    rows: Sequence[TextRow]
    note: str = ""
    is_comparison: bool = False
    """Its one row holds versions of a text, from the old in the first column to the new in the last."""


class Confirmation(NamedTuple):
    """A reply that asks the person to agree first.

    Nothing has been done yet. If the person agrees, the surface runs `command`.
    """

    question: str
    button: str
    command: str
    is_consent: bool = False
    """A script can never be taken to agree."""


class Reply(NamedTuple):
    text: str = ""
    ok: bool = True
    sections: Sequence[ReplySection] = ()
    data: Iterable[dict[str, Any]] | dict[str, Any] = ()
    """The same for programs. It may be a generator that reads as it goes."""
    confirmation: Confirmation | None = None
    proposals: Sequence[str] = ()
    """The ids of the proposals listed, for a surface that can open them."""
    shows: str | None = None
    """The id of the proposal that this is the whole of."""
    to_read: str | None = None
    """The id of a proposal that the person must read before they can go on."""


class Listing(Reply):
    """A reply with `data`. A command that is declared to return one takes --json."""


def table(
    title: str, columns: TextRow, rows: Iterable[TextRow], most: int, note: str = ""
) -> list[ReplySection]:
    """A section of at most `most` rows, which says so if there are more. None at all if there are no rows."""
    shown = list(islice(rows, most + 1))
    if len(shown) > most:
        note = f"Only the first {most} are shown. {note}".strip()
    return [ReplySection(title, columns, shown[:most], note)] if shown else []


def when(at: float, zone: tzinfo) -> str:
    return f"{datetime.fromtimestamp(at, zone):%Y-%m-%d %H:%M}"


def iso(at: float | None, zone: tzinfo) -> str | None:
    return None if at is None else datetime.fromtimestamp(at, zone).isoformat(timespec="milliseconds")
