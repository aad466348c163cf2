"""Whether what a run has drafted for a row still fits that row."""

from collections.abc import Iterator
from contextlib import suppress

from bot.config.templates import TemplateError, surroundings
from bot.config.triggers import RowTrigger
from bot.governance import transitions
from bot.governance.setup import Setup
from bot.triggers.row_matching import basis, matches
from policy.actions import GRANTABLE, HARMLESS
from policy.proposals import Action, State
from policy.runs import Run
from policy.signals import Signal
from policy.values import same
from storage import actions, rows, runs, signals
from storage.rows import Cells
from storage.transaction import Tx


def why_outdated(tx: Tx, setup: Setup, settings: RowTrigger, run: Run, signal: Signal) -> str | None:
    """`signal` is one of the run's. The run's own updates to the row do not count."""
    key = signal.origin.get("row", "")
    row = rows.get(tx, settings.table, key)
    cells = row and row.apart_from(run.signal_id)
    if not cells or not still_matches(tx, setup, settings, cells):
        return f"{key} in {settings.table} no longer matches the trigger."
    # A tick that was read as the text TRUE when this was drafted has not changed by being read as true.
    then, ticks = signal.event or {}, [name for name, cell in cells.items() if isinstance(cell, bool)]
    cells = cells | {name: then[name] for name in ticks if same(cells[name], then.get(name))}
    if basis(setup, signal.origin["worker"], cells) == signal.origin["basis"] or _is_recording(tx, run):
        return None
    return f"{key} in {settings.table} has changed since this was drafted."


def still_matches(tx: Tx, setup: Setup, settings: RowTrigger, cells: Cells) -> bool:
    with suppress(TemplateError):  # The scan reports it.
        return matches(settings, cells, surroundings(setup.config, tx.now))
    return False


def signals_of(tx: Tx, run: Run) -> list[Signal]:
    return [signals.get(tx, one) for one in (run.signal_id, *runs.joined_signal_ids(tx, run, run.group_size))]


def is_acting(tx: Tx, run: Run) -> bool:
    return any(action.state in (State.RUNNING, State.UNKNOWN) for action in _effects(tx, run))


def has_sent(tx: Tx, run: Run) -> bool:
    """Whether it has done something that a second run must not do again."""
    return any(
        action.state is State.EXECUTED and action.call.risk not in GRANTABLE for action in _effects(tx, run)
    )


def _is_recording(tx: Tx, run: Run) -> bool:
    """That a chaser went out stays true, whatever the row says now."""
    action = transitions.current_action(tx, run)
    return (action is None or action.call.risk in GRANTABLE | HARMLESS) and has_sent(tx, run)


def _effects(tx: Tx, run: Run) -> Iterator[Action]:
    """Its own and its delegates'."""
    every = (action for each in runs.of_signal(tx, run.signal_id) for action in actions.of_run(tx, each.id))
    return (action for action in every if action.call.risk not in HARMLESS)
