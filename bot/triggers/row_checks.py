"""Whether a row is one that a `row` trigger asks for, and whether what was drafted for it still fits."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

from bot.config.operators import Negative
from bot.config.templates import TemplateError, fields_read, is_true, surroundings
from bot.config.triggers import RowTrigger
from bot.config.workers import AskStep
from bot.governance import transitions
from bot.setup import Setup
from connectors import aside
from connectors.sheets.names import column_name, keyword
from policy.actions import STARTED, Action, State
from policy.calls import GRANTABLE, HARMLESS
from policy.hashing import fingerprint
from policy.origins import RowOrigin
from policy.runs import Run
from policy.signals import Signal
from policy.values import same
from storage import actions, rows, runs, signals
from storage.rows import Cells
from storage.transaction import Tx

_ROW_NAMES = ("row", "event", "events", "thread")


def matches(settings: RowTrigger, cells: Cells, around: dict[str, Any]) -> bool:
    """Whether a row is one that the trigger asks for.

    Raises TemplateError, unless a blank cell is the likely cause: a blank is not over 100, nor under.
    """
    if keyword(cells.get("blocked_by")):
        return False
    status = cells.get(column_name(settings.column))
    if settings.status is not None and keyword(status) != keyword(settings.status):
        return False
    if settings.where is None:
        return True
    read = _columns_tested(settings.where)
    row = cells | {name: Negative(cells[name]) for name in read if keyword(cells.get(name)) == "no"}
    try:
        return is_true(settings.where, around | {"row": row, "event": row})
    except TemplateError:
        if any(cell is None and column in read for column, cell in cells.items()):
            return False
        raise


def basis(setup: Setup, worker: str, cells: Cells) -> str:
    """A hash of the cells that the worker reads, which differs once one of them has changed."""
    named = _columns_named(setup, worker)
    read = named if named.issubset(cells) else set(cells)
    return fingerprint({column: cells[column] for column in read if cells[column] is not None})[:16]


def why_outdated(tx: Tx, setup: Setup, settings: RowTrigger, run: Run, signal: Signal) -> str | None:
    """Why what a run drafted no longer fits its row, if it does not.

    `signal` is one of the run's. The run's own updates to the row do not count.
    """
    origin = signal.origin_as(RowOrigin)
    key = origin["row"] if origin else ""
    row = rows.get(tx, settings.table, key)
    cells = row and row.apart_from(run.signal_id)
    if not origin or not cells or not still_matches(tx, setup, settings, cells):
        return f"{key} in {settings.table} no longer matches the trigger."
    # A tick that was read as the text TRUE when this was drafted has not changed by being read as true.
    then, ticks = signal.event or {}, [name for name, cell in cells.items() if isinstance(cell, bool)]
    cells = cells | {name: then[name] for name in ticks if same(cells[name], then.get(name))}
    if basis(setup, origin["worker"], cells) == origin["basis"] or _is_recording(tx, run):
        return None
    return f"{key} in {settings.table} has changed since this was drafted."


def still_matches(tx: Tx, setup: Setup, settings: RowTrigger, cells: Cells) -> bool:
    with suppress(TemplateError):  # The scan reports it.
        test = partial(matches, settings, cells, surroundings(setup.config, tx.now))
        return aside.worked_out(["row", settings.column, settings.status, settings.where, cells], test)
    return False


def signals_of(tx: Tx, run: Run) -> list[Signal]:
    return [signals.get(tx, one) for one in (run.signal_id, *runs.joined_signal_ids(tx, run, run.group_size))]


def is_acting(tx: Tx, run: Run) -> bool:
    return any(action.state in STARTED for action in _effects(tx, run))


def has_sent(tx: Tx, run: Run) -> bool:
    """Whether it has done something that a second run must not do again."""
    return any(
        action.state is State.EXECUTED and action.call.risk not in GRANTABLE for action in _effects(tx, run)
    )


@lru_cache
def _columns_named(setup: Setup, worker: str) -> set[str]:
    """By a playbook's steps. A name that is no column, such as the empty one, stands for the whole row."""
    settings = setup.config.workers[worker]
    if not settings.steps or "delegate" in settings.tool_names:
        return {""}
    templates = [step.ask if isinstance(step, AskStep) else step.args for step in settings.steps]
    return fields_read(_ROW_NAMES, templates, [step.when for step in settings.steps if step.when])


@lru_cache
def _columns_tested(where: str) -> set[str]:
    return fields_read(_ROW_NAMES, expressions=[where])


def _is_recording(tx: Tx, run: Run) -> bool:
    """That a chaser went out stays true, whatever the row says now."""
    action = transitions.current_action(tx, run)
    return (action is None or action.call.risk in GRANTABLE | HARMLESS) and has_sent(tx, run)


def _effects(tx: Tx, run: Run) -> Iterator[Action]:
    """Its own and its delegates'."""
    every = (action for each in runs.of_signal(tx, run.signal_id) for action in actions.of_run(tx, each.id))
    return (action for action in every if action.call.risk not in HARMLESS)
