"""What a worker may remember. A candidate reaches no prompt until a person accepts it."""

from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import Column, Double, Index, Table, Text, bindparam, insert, select, update

from policy.secrets import redact
from storage.schema import Choice, Serial, Words, metadata, required
from storage.transaction import Tx


class MemoryState(StrEnum):
    """Whether a person has decided on a memory, and how."""

    CANDIDATE = "candidate"
    ACCEPTED = "accepted"
    REJECTED = "rejected"


class Memory(NamedTuple):
    id: int
    workspace: str
    worker: str
    text: str
    source: str
    """edit, response or worker."""
    state: MemoryState
    created_at: float
    decided_by: str | None


memories = Table(
    "memories",
    metadata,
    Column("id", Serial, primary_key=True),
    required("workspace", Text),
    required("worker", Text),
    required("text", Words),
    required("source", Text),
    required("state", Choice(MemoryState)),
    required("created_at", Double),
    Column("decided_by", Text),
    Index(None, "state", "worker"),
    sqlite_autoincrement=True,
)

_ADD = insert(memories)
_GET = select(memories).where(memories.c.id == bindparam("id"))
_CHANGE = update(memories).where(memories.c.id == bindparam("memory"))
_OWN = (memories.c.workspace == bindparam("workspace"), memories.c.worker == bindparam("worker"))
_ACCEPTED = (
    select(memories.c.text).where(memories.c.state == MemoryState.ACCEPTED, *_OWN).order_by(memories.c.id)
)
_KNOWN = select(memories.c.id).where(*_OWN, memories.c.text == bindparam("text")).limit(1)


def suggest(tx: Tx, workspace: str, worker: str, text: str, source: str) -> None:
    """Store a candidate memory. The same words are put to a person only once, whatever the answer was."""
    text = redact(text, tx.secrets)
    if tx.one(_KNOWN, workspace=workspace, worker=worker, text=text):
        return
    tx.run(
        _ADD,
        workspace=workspace,
        worker=worker,
        text=text,
        source=source,
        state=MemoryState.CANDIDATE,
        created_at=tx.now,
    )


def accepted(tx: Tx, workspace: str, worker: str) -> list[str]:
    return [row[0] for row in tx.all(_ACCEPTED, workspace=workspace, worker=worker)]


def get(tx: Tx, memory_id: int) -> Memory | None:
    row = tx.one(_GET, id=memory_id)
    return Memory._make(row) if row else None


def unrejected(tx: Tx, workspaces: Collection[str]) -> list[Memory]:
    """The candidates and accepted memories of these workspaces.

    Candidates come first, the oldest of them first.
    """
    query = select(memories).where(
        memories.c.state != MemoryState.REJECTED, memories.c.workspace.in_(workspaces)
    )
    is_decided = memories.c.state != MemoryState.CANDIDATE
    return [Memory._make(row) for row in tx.stream(query.order_by(is_decided, memories.c.id))]


def decide(tx: Tx, memory_id: int, state: MemoryState, person: str) -> None:
    tx.run(_CHANGE, memory=memory_id, state=state, decided_by=person)
