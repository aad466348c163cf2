"""Charts of one line, made of characters that Slack, mail programs and terminals all have."""

from collections.abc import Sequence
from math import ceil

NO_VALUE = "·"
_BARS = "▁▂▃▄▅▆▇"
"""Without the full block, which would run into the chart on the line above."""


def sparkline(values: Sequence[float | None], top: float | None = None) -> str:
    """A bar for each value. The lowest is for zero alone, and the highest for `top`, or the largest value."""
    top = top or max(filter(None, values), default=1)
    return "".join(
        NO_VALUE if value is None else _BARS[ceil(value / top * (len(_BARS) - 1))] for value in values
    )
