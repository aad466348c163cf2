"""Text for people: hidden characters made visible, excerpts, lists and plurals."""

from collections.abc import Iterable

import regex

# Controls, format characters (which include the direction marks), surrogates, line separators, and
# whatever else Unicode says to draw as nothing. A joiner or selector inside an emoji is left, as it shows.
_HIDDEN = regex.compile(
    r"(?V1)(?<=\p{Extended_Pictographic})\uFE0F(*SKIP)(*FAIL)"
    r"|(?<=\p{Extended_Pictographic}[\uFE0F\p{Emoji_Modifier}]?)\u200D(?=\p{Extended_Pictographic})(*SKIP)(*FAIL)"
    r"|\r(?=\n)(*SKIP)(*FAIL)"
    r"|[[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]--[\n\t]]"
)


def visible(text: str) -> str:
    """Spell out each character that would be invisible or turn the text around, as ⟨U+202E⟩."""
    return _HIDDEN.sub(lambda match: f"⟨U+{ord(match[0]):04X}⟩", text)


def excerpt(text: str, limit: int) -> str:
    """The start of a text on one line, marked where it is cut. Never for text that is to be approved."""
    line = " ".join(text[: limit * 4].split())
    return line if len(line) <= limit and len(text) <= limit * 4 else line[: limit - 1].rstrip() + "…"


def listed(names: Iterable[str], conjunction: str = "and") -> str:
    """Names as a sentence lists them: maya, omar and fay."""
    *most, last = list(names) or ["nobody"]
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def with_edges_of(original: str, text: str) -> str:
    """A text that has lost the spaces at its ends, with those of the one that it replaces."""
    core = original.strip()
    before, _, after = original.partition(core) if core else ("", "", "")
    return before + text.strip() + after
