"""The payload of each kind of notice. They are stored as JSON, so their keys must stay as they are.

A proposal's notice has none, and a digest's is its `DigestPeriod`.
"""

from collections.abc import Sequence
from typing import Any, NotRequired, TypedDict


class ReminderPayload(TypedDict):
    proposal: str
    people: Sequence[str]
    escalated: bool


RemindersPayload = dict[str, list[str]]
"""Whom each proposal calls on, by its id."""


class QueuePayload(TypedDict, total=False):
    retired: bool
    """A newer notice has taken its place."""


class NotePayload(TypedDict):
    worker: str
    text: str
    trigger: str
    title: str
    urgent: bool


class AnswerPayload(TypedDict):
    worker: str
    text: str
    thread_ts: str | None


class AwaitedPayload(TypedDict):
    """Tells whoever asked how the proposal that it is `about` stands."""

    thread_ts: str | None
    is_member: bool
    is_direct: bool


class PrivatePayload(TypedDict):
    text: str


class IncidentPayload(TypedDict, total=False):
    """What a notice of an incident says. It is written in parts, as the trouble begins, changes and ends."""

    text: str
    advice: str
    proposal: str | None
    topic: str
    ended: str | None
    ended_at: float | None
    answered: str | None
    """Who ended it with a reply, and so has had a letter that says so."""
    again: bool
    """The trouble had passed, and is back."""
    retired: bool


class MailThread(TypedDict):
    subject: str
    message_id: str


class ReplyPayload(TypedDict):
    """What every letter that answers a reply has."""

    thread: MailThread


class AcknowledgementPayload(ReplyPayload):
    answers: Sequence[tuple[int | None, str, str | None]]
    """For each command: its item's number, what the person is told, and its action's id."""
    offer: Any
    """An `Offer` or None. It comes back as JSON, for `tokens.as_offer`."""
    is_bare: NotRequired[bool]
    """The answer adds nothing to what its proposal's card says."""


class AskedForPayload(ReplyPayload):
    proposal: str
    text: str


class MorePayload(ReplyPayload):
    after: NotRequired[Sequence[Any]]
    """A `PageCursor`, which comes back as a list. Without one, the queue is listed from its start."""


class DoubtPayload(ReplyPayload):
    offer: Any
    lines: list[str]


class OutcomePayload(ReplyPayload):
    reply: str
    """The subject of the acknowledgement, which may have told the outcome already."""
