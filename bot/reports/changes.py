"""How one version of a call's arguments differs from the one before, in a few lines."""

import re
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from typing import Any

from bot.tools.own import DIFF
from policy.text import counted, excerpt

MOST_LINES = 6
LONGEST_LINE = 200
SHORT_VALUE = 60
MOST_SENTENCES = 300
"""The comparison takes quadratic time, so of a longer text it is only said that it changed."""


def changes(before: Mapping[str, str], after: Mapping[str, str]) -> list[str]:
    """What changed between two sets of values by label. It adds to the new version, which is shown whole."""
    labels = dict.fromkeys([*before, *after])
    lines = [
        line for label in labels for line in _of_value(label, before.get(label, ""), after.get(label, ""))
    ]
    if len(lines) > MOST_LINES:
        return [*lines[:MOST_LINES], f"And {counted(len(lines) - MOST_LINES, 'more change')}."]
    return lines or ["Nothing changed."]


def with_diff(args: dict[str, Any]) -> dict[str, Any]:
    """The arguments of a coding agent's edit, with its two texts as one diff that has every line of both."""
    match args:
        case {"old_string": str(old), "new_string": str(new), **others} if DIFF not in others:
            return {**others, DIFF: "\n".join(_diff(old.split("\n"), new.split("\n")))}
    return args


def _diff(old: list[str], new: list[str]) -> Iterator[str]:
    is_short = max(len(old), len(new)) <= MOST_SENTENCES
    whole = [("replace", 0, len(old), 0, len(new))]
    for kind, start, end, new_start, new_end in (
        SequenceMatcher(None, old, new).get_opcodes() if is_short else whole
    ):
        yield from (f"{' ' if kind == 'equal' else '-'} {line}" for line in old[start:end])
        if kind != "equal":
            yield from (f"+ {line}" for line in new[new_start:new_end])


def _of_value(label: str, old: str, new: str) -> Iterator[str]:
    if old == new:
        return
    if max(len(old), len(new)) <= SHORT_VALUE:
        yield f"{label}: {_quoted(old)} → {_quoted(new)}"
        return
    was, now = _sentences(old), _sentences(new)
    if was == now or max(len(was), len(now)) > MOST_SENTENCES:
        yield f"{label}: {'only the spacing changed' if was == now else 'changed, and too long to compare'}."
        return
    for kind, start, end, new_start, new_end in SequenceMatcher(None, was, now, False).get_opcodes():
        if kind in ("delete", "replace"):
            yield f"Removed {_quoted(' '.join(was[start:end]))}"
        if kind in ("insert", "replace"):
            yield f"Added {_quoted(' '.join(now[new_start:new_end]))}"


def _sentences(text: str) -> list[str]:
    return [words for piece in re.split(r"(?<=[.!?]) |\n", text) if (words := " ".join(piece.split()))]


def _quoted(text: str) -> str:
    return f"“{excerpt(text, LONGEST_LINE)}”" if text else "nothing"
