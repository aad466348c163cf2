"""Which definition each worker has had, and from which receipt on."""

from collections.abc import Sequence
from typing import NamedTuple

from storage.marks import Mark

UNRECORDED = 0
"""The number of whatever a worker was before its first recorded version."""


class WorkerVersion(NamedTuple):
    """One time that a definition came into force. One that comes back has its old number."""

    number: int
    definition: str
    at: float
    after: int
    """The last receipt before it."""
    parts: dict[str, str]
    """A fingerprint of each setting, to tell which of them changed."""


HISTORY = Mark[Sequence[WorkerVersion]](
    "versions", lambda stored: [WorkerVersion(**each) for each in stored], list
)
"""By worker, oldest first."""
