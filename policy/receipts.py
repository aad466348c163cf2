"""A receipt, and the hashes that chain it to the ones before."""

from enum import StrEnum, auto
from hashlib import sha256
from typing import NamedTuple

import orjson

GENESIS = bytes(32)


class ReceiptKind(StrEnum):
    """What a receipt records. Each value is stored, as the name in lower case."""

    # Signals and runs.
    RECEIVED = auto()
    GROUPED = auto()
    SKIPPED = auto()
    DEFERRED = auto()
    DELEGATED = auto()
    METERED = auto()
    INTERRUPTED = auto()
    NOTICED = auto()
    SAID = auto()
    FINISHED = auto()
    NOTHING_TO_DO = auto()
    ENDED = auto()
    RETRIED = auto()

    # An action's move to the state of the same name. A run too can fail, or be dismissed.
    PENDING = auto()
    APPROVED = auto()
    RUNNING = auto()
    UNKNOWN = auto()
    EXECUTED = auto()
    FAILED = auto()
    BLOCKED = auto()
    VOID = auto()
    SUPERSEDED = auto()
    RESPONDED = auto()
    IGNORED = auto()
    DISMISSED = auto()
    EXPIRED = auto()
    WITHDRAWN = auto()
    KILLED = auto()
    UNDONE = auto()

    # What else happens to an action.
    ALLOWED = auto()
    PROPOSED = auto()
    ASKED = auto()
    ANSWERED = auto()
    VOTED = auto()
    ACCEPTED = auto()
    EDITED = auto()
    REFUSED = auto()
    SNOOZED = auto()
    REMINDED = auto()
    ESCALATED = auto()
    NOTED = auto()
    RETRYING = auto()
    RESENT = auto()
    UNDOING = auto()
    BOUNCED = auto()

    # Trust, and what workers keep.
    SUGGESTED = auto()
    GRANTED = auto()
    GRANT_ENDED = auto()
    PROMOTED = auto()
    DEMOTED = auto()
    MUTED = auto()
    UNMUTED = auto()
    MEMORY_ACCEPTED = auto()
    MEMORY_REJECTED = auto()
    TASK_DONE = auto()
    REMINDER_SENT = auto()
    REMINDER_REMOVED = auto()
    TRIGGER_REMOVED = auto()

    # Controls. A kill is `KILLED`, above.
    ENABLED = auto()
    DISABLED = auto()
    PAUSED = auto()
    RESUMED = auto()
    REVOKED = auto()
    REINSTATED = auto()
    CAPPED = auto()
    TRIPPED = auto()
    POLICY_CHANGED = auto()
    AWAY = auto()
    BACK = auto()

    # The process and its data.
    STARTED = auto()
    WOKE = auto()
    CLOCK = auto()
    RELOADING = auto()
    RELOADED = auto()
    NOT_RELOADED = auto()
    INCIDENT = auto()
    RECOVERED = auto()
    DIGEST = auto()
    UNDELIVERED = auto()
    SIGNED_IN = auto()
    IMPORTED = auto()
    BACKED_UP = auto()
    RESTORED = auto()
    CLEARED = auto()
    ERASED = auto()


class Receipt(NamedTuple):
    """The facts of one event. What people and models wrote is kept apart, as its detail, to be erasable.

    Its fields are hashed in order. Adding or moving one makes `verify` fail on every stored receipt.
    """

    at: float
    kind: str
    """A `ReceiptKind`. It is read back as plain text, so that an altered receipt still reaches `verify`."""
    workspace: str | None = None
    worker: str | None = None
    run: int | None = None
    signal: int | None = None
    trigger: str | None = None
    proposal: str | None = None
    tool: str | None = None
    capability: str | None = None
    risk: str | None = None
    rules: str | None = None
    """The deciding rules' names, joined by commas."""
    person: str | None = None
    surface: str | None = None
    key: str | None = None
    cost: int = 0
    upto: int | None = None
    """On a checkpoint: the last receipt that was cleared, or whose detail was erased."""


def facts_hash(receipt: Receipt) -> bytes:
    # Whole microseconds, so that the hash does not rest on how a library prints a float.
    return sha256(orjson.dumps((round(receipt.at * 1e6), *receipt[1:]))).digest()


def detail_hash(detail: str) -> bytes:
    return sha256(detail.encode()).digest()


def link_hash(previous: bytes, number: int, facts: bytes, detail: bytes) -> bytes:
    return sha256(previous + number.to_bytes(8) + facts + detail).digest()
