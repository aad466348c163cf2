"""How much one version of a text, or of a call's arguments, differs from another, as one number."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import regex
from rapidfuzz.distance import LCSseq

MOST_ORDERED_WORDS = 5000
"""Comparing words in their order takes quadratic time, so longer texts are compared in any order."""

# Where a script puts no spaces between its words, each character counts as one.
_WORD = regex.compile(r"(?V1)[\w--[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]]+|\S")


def share_changed(before: Any, after: Any) -> float:
    """The share of the longer version's words that the other lacks: 0 for the same, 1 for nothing alike.

    Each is a text or any JSON value. A mark of punctuation counts as a word, and spacing does not count.
    """
    old, new = list(words_in(before)), list(words_in(after))
    longer = max(len(old), len(new))
    if longer > MOST_ORDERED_WORDS:
        return 1 - (Counter(old) & Counter(new)).total() / longer
    return LCSseq.normalized_distance(old, new)


def words_in(value: Any) -> Iterator[str]:
    """The words of a text, or of all that a JSON value holds."""
    if isinstance(value, dict):
        value = [value[name] for name in sorted(value)]
    if isinstance(value, list):
        for item in value:
            yield from words_in(item)
    elif value is not None:
        yield from _WORD.findall(str(value))
