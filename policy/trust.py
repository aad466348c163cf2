"""Trust: the grants that let a worker act unasked, and the record of decisions that earns them."""

from collections.abc import Mapping
from typing import NamedTuple, Self

from policy.calls import Call
from policy.clock import DAY
from policy.hashing import fingerprint
from policy.receipts import ReceiptKind
from policy.workers import WorkerPolicy

ACCEPTS_TO_SUGGEST = 5
GRANT_SECONDS = 90 * DAY

DAYS = 30
FEWEST_ACCEPTS = 20
LEAST_SHARE = 0.9
OWN = "own:"
"""Before a kind, it names the tally of those receipts that are about the bot's own calls."""
OWN_RULE = "asks_first"
"""The rule that holds each such call, and no other."""


class Grant(NamedTuple):
    id: str
    worker: str
    workspace: str
    definition: str
    capability: str
    connector: str
    account: str
    tool: str
    destination: str
    accepts: int = 0
    """Unedited accepts in a row."""
    given_by: str | None = None
    expires_at: float | None = None

    def is_active(self, now: float) -> bool:
        return self.expires_at is not None and now < self.expires_at

    def is_suggested(self, now: float) -> bool:
        return self.accepts >= ACCEPTS_TO_SUGGEST and not self.is_active(now)


def grant_for(policy: WorkerPolicy, call: Call) -> Grant:
    """The grant that would cover a call. Its id covers the worker's definition, so a change ends it."""
    scope = (
        policy.worker,
        policy.workspace,
        policy.definition,
        call.capability,
        call.connector,
        call.account,
        call.tool,
        ", ".join(call.destination),
    )
    return Grant(f"g{fingerprint(scope)[:15]}", *scope)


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
            for kind in (
                ReceiptKind.ACCEPTED,
                ReceiptKind.EDITED,
                ReceiptKind.RESPONDED,
                ReceiptKind.IGNORED,
                ReceiptKind.UNDOING,
                ReceiptKind.TRIPPED,
            )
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
