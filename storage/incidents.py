"""Open incidents: what is wrong now, and what to do about it."""

from collections.abc import Collection
from typing import NamedTuple, TypedDict, Unpack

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

from storage.schema import IndexedText, Words, metadata, required
from storage.transaction import Tx


class Incident(NamedTuple):
    key: str
    text: str
    advice: str
    workspace: str | None = None
    """None when it concerns every workspace."""
    worker: str | None = None
    proposal: str | None = None
    """The action whose outcome is unknown."""
    capped: bool = False
    """Whether its notice counts against the day's interruptions."""
    opened_at: float = 0
    announce_at: float | None = None
    """None once people have been told."""
    times: int = 1
    cause: str | None = None
    """Incidents with one cause share one notice. None for one that is its own cause."""

    @property
    def topic(self) -> str:
        """What its notice is about."""
        return self.cause or self.key

    def concerns(self, workspaces: Collection[str], their_workers: Collection[str]) -> bool:
        """Whether the incident is the business of these workspaces.

        A kill is recorded without the configuration, so it may name only the worker.
        """
        if self.workspace:
            return self.workspace in workspaces
        return self.worker in their_workers if self.worker else bool(workspaces)


incidents = Table(
    "incidents",
    metadata,
    Column("key", IndexedText, primary_key=True),
    required("text", Words),
    required("advice", Words),
    Column("workspace", Text),
    Column("worker", Text),
    Column("proposal", Text),
    required("capped", Boolean),
    required("opened_at", Double),
    Column("announce_at", Double),
    required("times", Integer),
    Column("cause", IndexedText),
)

_named = incidents.c.key == bindparam("name")
_ADD = insert(incidents)
_GET = select(incidents).where(_named)
_ALL = select(incidents).order_by(incidents.c.opened_at)
_DUE = _ALL.where(incidents.c.announce_at <= bindparam("now"))
_OF_TOPIC = _ALL.where(
    func.coalesce(incidents.c.cause, incidents.c.key) == bindparam("topic", type_=IndexedText)
).limit(bindparam("most", type_=Integer))
_CHANGE = update(incidents).where(_named)
_REMOVE = delete(incidents).where(_named)


def add(tx: Tx, incident: Incident) -> None:
    tx.run(_ADD, **incident._asdict())


def get(tx: Tx, key: str) -> Incident | None:
    row = tx.one(_GET, name=key)
    return Incident._make(row) if row else None


def all_open(tx: Tx) -> list[Incident]:
    return [Incident._make(row) for row in tx.all(_ALL)]


def of_topic(tx: Tx, topic: str, most: int = 1_000_000) -> list[Incident]:
    """The open incidents that share a notice, oldest first."""
    return [Incident._make(row) for row in tx.all(_OF_TOPIC, topic=topic, most=most)]


def unannounced(tx: Tx) -> list[Incident]:
    return [Incident._make(row) for row in tx.all(_DUE, now=tx.now)]


class IncidentChanges(TypedDict, total=False):
    """The fields of an incident that can be changed."""

    text: str
    advice: str
    announce_at: float | None
    times: int


def change(tx: Tx, incident: Incident, **changes: Unpack[IncidentChanges]) -> Incident:
    tx.run(_CHANGE, name=incident.key, **changes)
    return incident._replace(**changes)


def remove(tx: Tx, key: str) -> None:
    tx.run(_REMOVE, name=key)
