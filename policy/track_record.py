"""How people have received a worker's proposals, and whether that merits a higher rung."""

from collections.abc import Mapping
from typing import NamedTuple, Self

DAYS = 30
FEWEST_ACCEPTS = 20
LEAST_SHARE = 0.9
OWN = "own:"
"""Before a kind, it names the tally of those receipts that are about the bot's own calls."""
OWN_RULE = "asks_first"
"""The rule that holds each such call, and no other."""


class TrackRecord(NamedTuple):
    accepted: int
    """As proposed, with no edit."""
    edited: int
    responded: int
    ignored: int
    undone: int
    tripped: int

    @classmethod
    def from_tally(cls, receipts: Mapping[str, int]) -> Self:
        """Count a worker's record from the number of receipts of each kind, less the bot's own calls.

        An edited proposal is also recorded as accepted.
        """
        accepted, edited, *rest = (
            receipts.get(kind, 0) - receipts.get(OWN + kind, 0)
            for kind in ("accepted", "edited", "responded", "ignored", "undoing", "tripped")
        )
        return cls(max(0, accepted - edited), edited, *rest)

    @property
    def merits_promotion(self) -> bool:
        decided = self.accepted + self.edited + self.responded + self.ignored
        spotless = not (self.undone or self.tripped)
        return spotless and self.accepted >= max(FEWEST_ACCEPTS, LEAST_SHARE * decided)

    def __str__(self) -> str:
        words = ("accepted as proposed", "edited", "sent back", "ignored", "undone", "stopped by a breaker")
        counts = [f"{count:,} {word}" for count, word in zip(self, words, strict=True) if count]
        return ", ".join(counts) or "no decisions"
