"""The outbox. A notice is one message; changing what it is about makes it owed again, so updates coalesce."""

from collections.abc import Mapping
from enum import StrEnum, auto
from typing import Any, NamedTuple, TypedDict, TypeVar, Unpack, cast

from sqlalchemy import (
    Boolean,
    Column,
    Double,
    Integer,
    Table,
    Text,
    bindparam,
    delete,
    func,
    insert,
    select,
    update,
)

from policy.attention import Interruption
from storage.notice_payloads import IncidentPayload, QueuePayload, ReminderPayload
from storage.schema import Choice, IndexedText, Json, Serial, Words, metadata, required, sparse_index
from storage.transaction import Tx

P = TypeVar("P", bound=Mapping[str, Any])


class NoticeKind(StrEnum):
    """What a notice says. Each value is stored, as the name in lower case."""

    PROPOSAL = auto()
    REMINDER = auto()
    REMINDERS = auto()
    QUEUE = auto()
    NOTE = auto()
    ANSWER = auto()
    AWAITED = auto()
    PRIVATE = auto()
    INCIDENT = auto()
    DIGEST = auto()
    # Letters that answer a reply.
    ACKNOWLEDGEMENT = auto()
    ASKED_FOR = auto()
    MORE = auto()
    DOUBT = auto()
    OUTCOME = auto()


class Notice(NamedTuple):
    surface: str
    """slack or email."""
    address: str
    """A Slack channel or user id, or for email the name of a person."""
    workspace: str
    kind: NoticeKind
    about: str | None = None
    """What it is redrawn for: a proposal's id, or one of the subjects below."""
    payload: Mapping[str, Any] | None = None
    due_at: float | None = None
    """None when nothing is owed."""
    ref: dict[str, Any] | None = None
    """What the surface returned when it last delivered this. Once set, a delivery is an update."""
    unsure: bool = False
    """An earlier attempt may have arrived."""
    revision: int = 0
    attempts: int = 0
    error: str | None = None
    node: str | None = None
    created_at: float = 0
    id: int = 0
    interruption: Interruption | None = None
    """None for what the cap does not count."""

    def payload_as(self, shape: type[P]) -> P:
        """The payload, typed as that of its kind. It is empty if there is none, or it was cleared."""
        return cast(P, self.payload or {})

    @property
    def proposal(self) -> str | None:
        """The id of the proposal that it shows, or reminds people of."""
        if self.kind == NoticeKind.REMINDER:
            return self.payload_as(ReminderPayload).get("proposal")
        return self.about if self.kind == NoticeKind.PROPOSAL else None


notices = Table(
    "notices",
    metadata,
    required("surface", Text),
    required("address", Text),
    required("workspace", Text),
    required("kind", Choice(NoticeKind)),
    Column("about", IndexedText),
    Column("payload", Json()),
    Column("due_at", Double),
    Column("ref", Json()),
    required("unsure", Boolean),
    required("revision", Integer),
    required("attempts", Integer),
    Column("error", Words),
    Column("node", Text),
    required("created_at", Double),
    Column("id", Serial, primary_key=True),
    Column("interruption", Json(lambda fields: Interruption(**fields))),
    sparse_index("ix_notices_owed", "surface", "address", "id", where="due_at"),
    sparse_index("ix_notices_claimed", "node", where="node"),
    sparse_index("ix_notices_about", "about", where="about"),
    sqlite_autoincrement=True,
)

_about = notices.c.about == bindparam("subject")
_owed = notices.c.due_at.is_not(None)
_ADD = insert(notices)
_GET = select(notices).where(notices.c.id == bindparam("id"))
_CHANGE = update(notices).where(notices.c.id == bindparam("notice"))
_ABOUT = select(notices).where(_about).order_by(notices.c.id)
_REDRAW = (
    update(notices)
    .where(_about)
    .values(revision=notices.c.revision + 1, due_at=func.coalesce(notices.c.due_at, bindparam("now")))
)
_MOVE = update(notices).where(_about)
_DROP_UNSENT = delete(notices).where(_about, _owed, notices.c.ref.is_(None), notices.c.node.is_(None))
_REMOVE = delete(notices).where(notices.c.id == bindparam("id"))
_RECOUNT = update(notices).where(
    _owed, notices.c.workspace == bindparam("space"), notices.c.interruption == bindparam("was")
)
_DOUBT = update(notices).where(_owed).values(unsure=True, node=None)
_NEXT_DUE = (
    select(notices)
    .where(notices.c.surface == bindparam("surface"), notices.c.address > bindparam("after"))
    .where(notices.c.due_at <= bindparam("now"))
    .order_by(notices.c.address, notices.c.id)
    .limit(1)
)
_CLAIMED = select(notices).where(notices.c.node.is_not(None))
_FAILING = select(notices.c.id).where(
    notices.c.surface == bindparam("surface"),
    _owed,
    notices.c.address == bindparam("address"),
    notices.c.attempts > 0,
)


def queue_subject(workspace: str) -> str:
    return f"queue:{workspace}"


def incident_subject(topic: str) -> str:
    return f"incident:{topic}"


def passed_on_subject(signal_id: int) -> str:
    return f"passed on:{signal_id}"


def unanswered_subject(channel: str) -> str:
    return f"unanswered:{channel}"


def ended_subject(topic: str) -> str:
    """The subject of a notice about trouble that has passed.

    That notice is used again if the trouble comes back.
    """
    return f"ended:{topic}"


def add(tx: Tx, notice: Notice) -> None:
    values = notice._asdict() | {"due_at": notice.due_at or tx.now, "created_at": tx.now}
    del values["id"]
    tx.run(_ADD, **values)
    tx.wake("notices")


def get(tx: Tx, notice_id: int) -> Notice | None:
    row = tx.one(_GET, id=notice_id)
    return Notice._make(row) if row else None


def about(tx: Tx, subject: str) -> list[Notice]:
    return [Notice._make(row) for row in tx.all(_ABOUT, subject=subject)]


class NoticeChanges(TypedDict, total=False):
    """The fields of a notice that can be changed."""

    about: str | None
    payload: Mapping[str, Any] | None
    due_at: float | None
    ref: dict[str, Any] | None
    unsure: bool
    attempts: int
    error: str | None
    node: str | None


def change(tx: Tx, notice: Notice, **changes: Unpack[NoticeChanges]) -> Notice:
    tx.run(_CHANGE, notice=notice.id, **changes)
    return notice._replace(**changes)


def remove(tx: Tx, notice: Notice) -> None:
    tx.run(_REMOVE, id=notice.id)


def recount(tx: Tx, notice: Notice, interruption: Interruption) -> None:
    """Give a notice a new place under the cap, along with those that shared its old one."""
    tx.run(_RECOUNT, space=notice.workspace, was=notice.interruption, interruption=interruption)


def redraw(tx: Tx, subject: str) -> None:
    if tx.changed(_REDRAW, subject=subject, now=tx.now):
        tx.wake("notices")


def move(tx: Tx, subject: str, to: str | None) -> None:
    tx.run(_MOVE, subject=subject, about=to)


def conclude(tx: Tx, subject: str, ending: IncidentPayload | QueuePayload, then: str | None = None) -> None:
    """Redraw a subject's notices one last time with more in their payload. Any not yet sent never is.

    From then on they are about `then`.
    """
    tx.run(_DROP_UNSENT, subject=subject)
    reword(tx, subject, ending)
    move(tx, subject, then)


def reword(tx: Tx, subject: str, words: IncidentPayload | QueuePayload) -> None:
    """Change part of the payload of a subject's notices, and redraw them."""
    for notice in about(tx, subject):
        change(tx, notice, payload={**(notice.payload or {}), **words})
    redraw(tx, subject)


def doubt_all_owed(tx: Tx) -> None:
    """Mark every owed notice as one that may have arrived already."""
    tx.run(_DOUBT)


def first_due(tx: Tx, surface: str) -> list[Notice]:
    """For each address, the oldest notice that is due. It leaps over the rest, however many they are."""
    found: list[Notice] = []
    while row := tx.one(_NEXT_DUE, surface=surface, now=tx.now, after=found[-1].address if found else ""):
        found.append(Notice._make(row))
    return found


def is_failing(tx: Tx, surface: str, address: str) -> bool:
    return tx.one(_FAILING, surface=surface, address=address) is not None


def claimed(tx: Tx, surface: str) -> list[Notice]:
    held = map(Notice._make, tx.all(_CLAIMED))
    return [notice for notice in held if notice.surface == surface and notice.due_at is not None]
