"""A benchmark's result: a ratio of two things measured side by side, in each of several rounds."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

import structlog


class Figure(NamedTuple):
    name: str
    ratios: Sequence[float]
    """One for each round. Their median is the figure."""
    target: float
    at_least: bool = False
    detail: str = ""

    @property
    def met(self):
        ratio = median(self.ratios)
        return ratio >= self.target if self.at_least else ratio <= self.target

    def __str__(self):
        rounds = f"{len(self.ratios)} rounds" if len(self.ratios) > 1 else "one round"
        bound = f"{'at least' if self.at_least else 'at most'} {self.target:g}"
        verdict = "met" if self.met else "MISSED"
        return f"{self.name}: {spread(self.ratios)} in {rounds}; {bound}, {verdict}. {self.detail}".rstrip()

    def as_json(self):
        summary = {"median": median(self.ratios), "lowest": min(self.ratios), "highest": max(self.ratios)}
        return self._asdict() | summary | {"met": self.met}


class Skipped(Exception):
    """Raised with the reason by a benchmark that cannot run here. The figures it has yielded still count."""


def compared(name, ours, theirs, unit, target, at_least=False):
    """The figure for two sides that took turns, from what each measured in each round."""
    ratios = [mine / other for mine, other in zip(ours, theirs, strict=True)]
    return Figure(name, ratios, target, at_least, f"{spread(ours, unit)} against {spread(theirs, unit)}")


def spread(values, unit=""):
    """The median and the range, as in `2.81 ms (2.40 to 3.05)`."""
    middle = median(values)
    places = 0 if middle >= 100 else 1 if middle >= 10 else 2
    said = f"{middle:,.{places}f} {unit}".rstrip()
    return f"{said} ({min(values):,.{places}f} to {max(values):,.{places}f})" if len(values) > 1 else said


def medians(samples, rounds=5):
    """Cuts many short samples, in the order taken, into rounds, and gives the median of each."""
    size = len(samples) // rounds
    return [median(samples[number * size : (number + 1) * size]) for number in range(rounds)]


def log_only_trouble():
    """So that the figures are not lost among the bot's log lines."""
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger("warning"))
