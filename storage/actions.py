"""Actions, and so proposals."""

import secrets
from base64 import b32hexencode
from collections.abc import Iterable, Sequence
from typing import Any, TypedDict, Unpack

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    Index,
    Integer,
    Table,
    Text,
    TextClause,
    bindparam,
    false,
    func,
    insert,
    or_,
    select,
    text,
    update,
)

from policy.actions import DONE, IN_FLIGHT, OPEN, Action, State, check_move
from policy.approvals import Quorum
from policy.calls import Call, Preview, Risk
from storage.runs import runs
from storage.schema import Choice, Json, Words, metadata, required, sparse_index
from storage.transaction import Tx


def _is(state: State) -> TextClause:
    """Spelled out, or a database could not tell whether the queue's index has every row that it asks for.

    With the state as a parameter, SQLite plans the statement anew for each call.
    """
    return text(f"state = '{state}'")


IS_PENDING = _is(State.PENDING)


def as_quorums(rows: list[dict[str, Any]]) -> list[Quorum]:
    return [
        Quorum(tuple(row["approvers"]), row["required"], tuple(map(tuple, row.get("stand_ins", ()))))
        for row in rows
    ]


actions = Table(
    "actions",
    metadata,
    Column("id", Text, primary_key=True),
    required("run_id", BigInteger),
    required("signal_id", BigInteger),
    required("worker", Text),
    required("workspace", Text),
    required("trigger", Text),
    required("key", Text),
    required("call", Json(lambda fields: Call(**fields | {"risk": Risk(fields["risk"])}))),
    required("preview", Json(lambda fields: Preview(**fields))),
    required("state", Choice(State)),
    required("rules", Json()),
    required("created_at", Double),
    required("urgent", Boolean),
    required("fixed", Boolean),
    required("redirectable", Boolean),
    Column("route", Text),
    required("quorums", Json(as_quorums)),
    required("votes", Json()),
    required("earlier_args", Json()),
    Column("edited_by", Text),
    Column("replaced_by", Text),
    Column("undoes", Text),
    required("remarks", Json()),
    Column("decided_by", Text),
    Column("decided_on", Text),
    Column("decided_at", Double),
    Column("outcome", Words),
    Column("result", Json()),
    Column("undo", Json()),
    required("attempts", Integer),
    Column("snoozed_until", Double),
    Column("remind_at", Double),
    Column("escalate_at", Double),
    required("escalated", Boolean),
    Column("expires_at", Double),
    Column("wake_at", Double),
    Column("likeness", Text),
    required("again", Boolean, server_default=false()),
    required("shown_to", Json(), server_default="[]"),
    Column("started_at", Double),
    Index(None, "run_id"),
    Index(None, "state", "workspace", "worker", "created_at"),
    Index(
        "ix_actions_queue",
        *("state", "workspace", "worker", "route", "quorums", "votes", "created_at", "id", "snoozed_until"),
        sqlite_where=IS_PENDING,
        postgresql_where=IS_PENDING,
    ),
    sparse_index("ix_actions_wake", "wake_at", where="wake_at"),
    sparse_index("ix_actions_likeness", "likeness", "state", "created_at", "run_id", where="likeness"),
)

_ADD = insert(actions)
_GET = select(actions).where(actions.c.id == bindparam("id"))
_CHANGE = update(actions).where(actions.c.id == bindparam("action"))
_OF_RUN = select(actions).where(actions.c.run_id == bindparam("run")).order_by(actions.c.created_at)
_CALLS_OF_RUN = select(actions.c.call, actions.c.state).where(actions.c.run_id == bindparam("run"))
_WITH_KEY = select(actions).where(
    actions.c.run_id.in_(select(runs.c.id).where(runs.c.signal_id == bindparam("signal"))),
    actions.c.key == bindparam("key"),
)
_IN_STATE = select(actions).where(actions.c.state == bindparam("state")).order_by(actions.c.created_at)
_EXPIRED_EARLY = _IN_STATE.where(actions.c.expires_at > bindparam("now"))
_SOME_IN_STATE = (
    select(actions).where(actions.c.state == bindparam("state")).limit(bindparam("most", type_=Integer))
)
_COUNT_OPEN = select(func.count()).where(
    or_(*map(_is, OPEN)),
    actions.c.workspace == bindparam("workspace"),
    actions.c.worker == bindparam("worker"),
)
_TIMED_OUT = (
    select(actions).where(actions.c.wake_at <= bindparam("now")).order_by(actions.c.wake_at).limit(200)
)
_alike = actions.c.likeness == bindparam("likeness"), actions.c.id != bindparam("id")
_age = actions.c.created_at, actions.c.run_id
_WAITING_ALIKE = select(actions.c.id).where(*_alike, IS_PENDING).order_by(*_age)
_SOME_WAITING_ALIKE = _WAITING_ALIKE.limit(10)
_ALIKE = select(
    *(
        ids.limit(1).scalar_subquery()
        for ids in (
            _WAITING_ALIKE,
            *(
                select(actions.c.id).where(*_alike, _is(state)).order_by(_age[0].desc())
                for state in (*IN_FLIGHT, State.EXECUTED, State.IGNORED)
            ),
        )
    )
)


class ActionChanges(TypedDict, total=False):
    """The fields of an action that can be changed. Its state changes only through `move`."""

    preview: Preview
    rules: list[str]
    route: str | None
    quorums: Sequence[Quorum]
    votes: Sequence[str]
    replaced_by: str | None
    remarks: Sequence[str]
    decided_by: str | None
    decided_on: str | None
    decided_at: float | None
    outcome: str | None
    result: Any
    undo: dict[str, Any] | None
    attempts: int
    snoozed_until: float | None
    remind_at: float | None
    escalate_at: float | None
    escalated: bool
    expires_at: float | None
    wake_at: float | None
    likeness: str | None
    again: bool
    shown_to: Sequence[str]
    started_at: float


def new_id() -> str:
    """Make an action's id.

    It is random, so that a card from before a restore can never name a different proposal.
    """
    return "p" + b32hexencode(secrets.token_bytes(10)).decode()[:10].lower()


def add(tx: Tx, action: Action) -> Action:
    action = action._replace(likeness=None if action.undoes else action.call.likeness())
    tx.run(_ADD, **action._asdict())
    return action


def get(tx: Tx, action_id: str) -> Action | None:
    row = tx.one(_GET, id=action_id) if action_id.isalnum() else None
    return Action._make(row) if row else None


def latest(tx: Tx, action_id: str) -> Action | None:
    """The action, or the revision that has replaced it."""
    action = get(tx, action_id)
    return latest(tx, action.replaced_by) if action and action.replaced_by else action


def change(tx: Tx, action: Action, **changes: Unpack[ActionChanges]) -> Action:
    tx.run(_CHANGE, action=action.id, **changes)
    return action._replace(**changes)


def move(tx: Tx, action: Action, state: State, **changes: Unpack[ActionChanges]) -> Action:
    """Store an action's new state, with other changes. Raises IllegalMove."""
    check_move(action.state, state)
    tx.run(_CHANGE, action=action.id, state=state, **changes)
    tx.moved.append(moved := action._replace(state=state, **changes))
    if moved.route:
        tx.wake("proposals")
    return moved


def of_run(tx: Tx, run_id: int) -> list[Action]:
    return [Action._make(row) for row in tx.all(_OF_RUN, run=run_id)]


def calls_done(tx: Tx, run_id: int) -> list[Call]:
    """The calls that a run has made with success, read without their results."""
    return [call for call, state in tx.all(_CALLS_OF_RUN, run=run_id) if state in DONE]


def with_key(tx: Tx, signal_id: int, key: str) -> list[Action]:
    """The actions that have this idempotency key.

    A key covers its signal, whose index spares this table one of its own.
    """
    return [Action._make(row) for row in tx.all(_WITH_KEY, signal=signal_id, key=key)]


def alike(tx: Tx, action: Action) -> list[Action]:
    """Others with the same likeness: the oldest that is pending, and the newest in each other state."""
    ids = tx.one(_ALIKE, likeness=action.likeness, id=action.id) if action.likeness else None
    return [twin for twin_id in filter(None, ids or ()) if (twin := get(tx, twin_id))]


def waiting_alike(tx: Tx, action: Action) -> list[str]:
    """The ids of the oldest few other proposals with the same likeness."""
    rows = tx.all(_SOME_WAITING_ALIKE, likeness=action.likeness, id=action.id) if action.likeness else []
    return [row[0] for row in rows]


def in_states(tx: Tx, states: Iterable[State]) -> list[Action]:
    return [Action._make(row) for state in states for row in tx.all(_IN_STATE, state=state)]


def count_open(tx: Tx, workspace: str, worker: str) -> int:
    return int(tx.value(_COUNT_OPEN, workspace=workspace, worker=worker))


def some_pending(tx: Tx, most: int) -> list[Action]:
    return [Action._make(row) for row in tx.all(_SOME_IN_STATE, state=State.PENDING, most=most)]


def expired_early(tx: Tx) -> list[Action]:
    """The proposals that have expired although their time, by the present clock, is yet to come."""
    return [Action._make(row) for row in tx.all(_EXPIRED_EARLY, state=State.EXPIRED, now=tx.now)]


def timed_out(tx: Tx) -> list[Action]:
    """Some of the actions with a timer that has run out."""
    return [Action._make(row) for row in tx.all(_TIMED_OUT, now=tx.now)]
