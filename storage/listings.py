"""What commands list and count about proposals and runs."""

from collections.abc import Collection, Iterator

from sqlalchemy import func, select

from policy.proposals import Action, State
from policy.runs import Run, RunState
from storage.actions import actions
from storage.runs import runs
from storage.transaction import Tx


def proposals(tx: Tx, workspaces: Collection[str] | None, *, decided_too: bool) -> Iterator[Action]:
    """Those that wait for a person, oldest first; or all that ever did, newest first."""
    waiting = actions.c.state.in_([State.PENDING.value, State.UNKNOWN.value])
    if decided_too:
        query = select(actions).where(waiting | actions.c.route.is_not(None))
        query = query.order_by(actions.c.run_id.desc(), actions.c.created_at.desc())
    else:
        query = select(actions).where(waiting).order_by(actions.c.created_at, actions.c.run_id)
    if workspaces is not None:
        query = query.where(actions.c.workspace.in_(workspaces))
    return map(Action._make, tx.stream(query))


def failed_runs(tx: Tx, workspaces: Collection[str] | None, most: int) -> list[Run]:
    """The latest failed runs that nobody has retried or dismissed."""
    latest_first = runs.c.failed_at.desc(), runs.c.id.desc()
    query = select(runs).where(runs.c.failed_at.is_not(None)).order_by(*latest_first).limit(most)
    if workspaces is not None:
        query = query.where(runs.c.workspace.in_(workspaces))
    return [Run._make(row) for row in tx.stream(query)]


def waiting_runs(tx: Tx, workspaces: Collection[str] | None) -> dict[str, int]:
    """How many runs could go on and have not, by what they wait for."""
    query = select(runs.c.reason, func.count()).where(runs.c.state == RunState.READY.value)
    if workspaces is not None:
        query = query.where(runs.c.workspace.in_(workspaces))
    return {row[0] or "they wait their turn": row[1] for row in tx.stream(query.group_by(runs.c.reason))}
