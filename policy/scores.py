"""A worker's figures over some time. Scores add up, so a week's is the sum of its days'."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum, auto
from itertools import accumulate
from math import expm1, log, log1p, sqrt

ENOUGH_DECISIONS = 10
"""Of fewer, a share says more about luck than about the worker."""
CONFIDENT = 1.96
"""Standard errors. Chance alone puts two shares this far apart one time in twenty."""
WHOLE_TEXT = 10_000
"""The unit of `Measure.EDIT_SIZE`: an edit that leaves no word standing."""

_STEP = log(1.1)


class Measure(StrEnum):
    """What a score counts. Each value is stored, as the name in lower case."""

    SIGNALS = auto()
    GROUPED = auto()
    """Those of the signals that joined an earlier one's run."""

    # How runs ended.
    DONE = auto()
    NOTHING_TO_DO = auto()
    NEEDS_PERSON = auto()
    FAILED = auto()
    STOPPED = auto()

    # What became of the worker's calls.
    PROPOSED = auto()
    ACCEPTED = auto()
    """As the worker proposed it."""
    EDITED = auto()
    """Accepted after an edit, or several."""
    RESPONDED = auto()
    IGNORED = auto()
    LAPSED = auto()
    """Expired, withdrawn or cancelled before anyone decided."""
    UNASKED = auto()
    """Calls with an effect that needed nobody's approval."""
    BLOCKED = auto()

    MEASURED_EDITS = auto()
    EDIT_SIZE = auto()
    """The sum over the measured edits."""
    INTERRUPTIONS = auto()
    HELP_GAPS = auto()
    RUN_COST = auto()
    OTHER_COST = auto()
    """Model calls outside any run: trials, and conditions in plain words."""


DECISIONS = (Measure.ACCEPTED, Measure.EDITED, Measure.RESPONDED, Measure.IGNORED)


class Waits(Counter[str]):
    """How many waits there were of each length, in steps of a tenth. Unlike medians, these add up."""

    def note(self, seconds: float) -> None:
        self[str(round(log1p(max(seconds, 0)) / _STEP))] += 1

    def median(self) -> float | None:
        steps, half = sorted(self, key=int), self.total() / 2
        passed = zip(steps, accumulate(map(self.__getitem__, steps)), strict=True)
        return next((expm1(int(step) * _STEP) for step, count in passed if count >= half), None)


@dataclass
class Score:
    counts: Counter[str] = field(default_factory=Counter)
    """By `Measure`."""
    to_decision: Waits = field(default_factory=Waits)
    to_answer: Waits = field(default_factory=Waits)

    def __getitem__(self, measure: Measure) -> int:
        return self.counts[measure]

    @property
    def is_empty(self) -> bool:
        return not (any(self.counts.values()) or self.to_answer)

    @property
    def decided(self) -> int:
        return sum(map(self.__getitem__, DECISIONS))

    @property
    def is_telling(self) -> bool:
        return self.decided >= ENOUGH_DECISIONS

    @property
    def share_unedited(self) -> float | None:
        return _ratio(self[Measure.ACCEPTED], self.decided)

    @property
    def edit_size(self) -> float | None:
        """The share of its words that an edit changed, on average."""
        return _ratio(self[Measure.EDIT_SIZE], self[Measure.MEASURED_EDITS] * WHOLE_TEXT)

    @property
    def cost(self) -> int:
        return self[Measure.RUN_COST] + self[Measure.OTHER_COST]

    @property
    def cost_per_signal(self) -> float | None:
        return _ratio(self[Measure.RUN_COST], self[Measure.SIGNALS])


def summed(scores: Iterable[Score]) -> Score:
    total = Score()
    for score in scores:
        total.counts.update(score.counts)
        total.to_decision.update(score.to_decision)
        total.to_answer.update(score.to_answer)
    return total


class VersionFinding(StrEnum):
    """What can be said of a new version's share accepted unedited, beside the old one's."""

    BETTER = auto()
    WORSE = auto()
    UNCLEAR = auto()
    TOO_EARLY = auto()


def finding(old: Score, new: Score) -> VersionFinding:
    """Compare two shares by the pooled z-test, with the continuity correction that small samples need."""
    if not (old.is_telling and new.is_telling):
        return VersionFinding.TOO_EARLY
    gap = (new.share_unedited or 0) - (old.share_unedited or 0)
    pooled = (old[Measure.ACCEPTED] + new[Measure.ACCEPTED]) / (old.decided + new.decided)
    weight = 1 / old.decided + 1 / new.decided
    if abs(gap) - weight / 2 <= CONFIDENT * sqrt(pooled * (1 - pooled) * weight):
        return VersionFinding.UNCLEAR
    return VersionFinding.BETTER if gap > 0 else VersionFinding.WORSE


def _ratio(part: int, whole: int) -> float | None:
    return part / whole if whole else None
