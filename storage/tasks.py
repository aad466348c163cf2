"""The backlog: tasks that workers have added, and the work that people have accepted."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Boolean, Column, Double, Index, Table, Text, bindparam, delete, insert, select

from policy.actions import ATTEMPTED, IN_FLIGHT
from policy.clock import DAY
from storage.actions import actions
from storage.schema import Words, metadata, required
from storage.transaction import Row, Tx

RECENT_ACTIONS = 200


class Task(NamedTuple):
    id: str
    workspace: str
    worker: str
    title: str
    state: str
    """`open`, or for an accepted proposal its own state."""
    created_at: float
    due: str | None = None
    tainted: bool = True


tasks = Table(
    "tasks",
    metadata,
    Column("id", Text, primary_key=True),
    required("workspace", Text),
    required("worker", Text),
    required("title", Words),
    required("state", Text),
    required("created_at", Double),
    Column("due", Text),
    required("tainted", Boolean),
    Index(None, "workspace", "created_at"),
    comment="Open tasks. One that is done lives on only as a receipt.",
)

_ADD = insert(tasks)
_GET = select(tasks).where(tasks.c.id == bindparam("id"))
_FINISH = delete(tasks).where(tasks.c.id == bindparam("id"))
_accepted = select(*actions.c["id", "workspace", "worker", "preview", "state", "decided_at"])
_RECENT = _accepted.order_by(actions.c.run_id.desc()).limit(RECENT_ACTIONS)


def add(tx: Tx, task: Task) -> None:
    if get(tx, task.id) is None:
        tx.run(_ADD, **task._asdict())


def get(tx: Tx, task_id: str) -> Task | None:
    row = tx.one(_GET, id=task_id) if task_id.isalnum() else None
    return Task._make(row) if row else None


def finish(tx: Tx, task_id: str) -> None:
    tx.run(_FINISH, id=task_id)


def oldest(tx: Tx, workspaces: Collection[str], limit: int) -> list[Task]:
    found = select(tasks).where(tasks.c.workspace.in_(workspaces)).order_by(tasks.c.created_at).limit(limit)
    return [Task._make(row) for row in tx.connection.execute(found)]


def backlog(tx: Tx, workspaces: Collection[str], limit: int = 50) -> list[Task]:
    """Open tasks and accepted proposals that are not yet carried out, oldest first."""
    under_way = _accepted.where(
        actions.c.state.in_([state.value for state in IN_FLIGHT]),
        actions.c.workspace.in_(workspaces),
        actions.c.decided_at.is_not(None),
    )
    accepted = map(_as_task, tx.connection.execute(under_way.order_by(actions.c.decided_at).limit(limit)))
    return sorted([*oldest(tx, workspaces, limit), *accepted], key=lambda task: task.created_at)[:limit]


def lately_done(tx: Tx, workspaces: Collection[str]) -> list[Task]:
    """The newest of the proposals that were accepted in the last day and are over."""
    recent = [_as_task(row) for row in tx.all(_RECENT) if (row[-1] or 0) > tx.now - DAY]
    return [task for task in recent if task.workspace in workspaces and task.state in ATTEMPTED]


def _as_task(row: Row) -> Task:
    action_id, workspace, worker, preview, state, decided_at = row
    return Task(action_id, workspace, worker, preview.title, str(state), decided_at)
