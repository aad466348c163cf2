"""Bringing stored timers back to the present, after the clock has been set back."""

from sqlalchemy import Column, ColumnElement, update

from policy.actions import State
from policy.runs import RunState
from storage.actions import actions
from storage.controls import controls
from storage.incidents import incidents
from storage.leases import LEASE_SECONDS, leases
from storage.notices import notices
from storage.runs import runs
from storage.transaction import Tx


def rewind(tx: Tx, seconds: float) -> None:
    """Bring stored times back by as much as the clock was set back.

    What was begun on the wrong clock keeps its length, and what only waits to be tried is tried now.
    """
    timers = ("snoozed_until", "remind_at", "escalate_at", "expires_at", "wake_at")
    _shift(tx, seconds, actions.c.created_at, timers, actions.c.state == State.PENDING)
    _shift(tx, seconds, controls.c.at, ("until",))
    _shift(tx, seconds, notices.c.created_at, ())
    _shift(tx, seconds, runs.c.created_at, ("group_until",))
    _limit(tx, tx.now, runs.c.due_at, runs.c.state == RunState.READY)
    _limit(tx, tx.now, notices.c.due_at)
    _limit(tx, tx.now, incidents.c.announce_at)
    _limit(tx, tx.now + LEASE_SECONDS, leases.c.until)
    tx.controls = None
    for topic in ("runs", "notices", "timers"):
        tx.wake(topic)


def _shift(
    tx: Tx, seconds: float, begun: Column[float], timers: tuple[str, ...], *only: ColumnElement[bool]
) -> None:
    earlier = {name: begun.table.c[name] - seconds for name in (begun.name, *timers)}
    tx.connection.execute(update(begun.table).where(begun > tx.now, *only).values(earlier))


def _limit(tx: Tx, latest: float, timer: Column[float], *only: ColumnElement[bool]) -> None:
    tx.connection.execute(update(timer.table).where(timer > latest, *only).values({timer.name: latest}))
