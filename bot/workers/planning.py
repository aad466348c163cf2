"""Finding a worker's next move: in the write if that takes only a moment, and otherwise beside it.

Templates over a large event, or a long conversation, would keep every other write waiting.
"""

from typing import NamedTuple

from bot.setup import Setup
from bot.workers import agent, playbook
from bot.workers.protocol import Move, Progress, RunContext, RunFailed, Way
from connectors import hurry
from policy.runs import Run
from policy.signals import Signal
from storage import signals
from storage.transaction import Tx

MOMENT_SECONDS = 0.02

Plan = tuple[Progress, Move] | RunFailed


class Planning(NamedTuple):
    """A run whose next move is to be found in a read."""

    run: Run
    signal: Signal


def way_of(context: RunContext) -> Way:
    return playbook if context.worker.steps else agent


def start(context: RunContext) -> Progress:
    """A worker's first progress, or an empty one if that is left to `plan`."""
    try:
        with hurry.within(MOMENT_SECONDS):
            return way_of(context).start(context)
    except hurry.Overdue:
        return {}


def at_once(context: RunContext, progress: Progress) -> Plan | None:
    """The next move, if it takes only a moment to find."""
    try:
        with hurry.within(MOMENT_SECONDS):
            return way_of(context).next_move(context, progress) if progress else None
    except hurry.Overdue:
        return None


def plan(tx: Tx, setup: Setup, run: Run) -> Plan:
    """The next move, however long it takes to find."""
    context = RunContext(tx, setup, run, signals.get(tx, run.signal_id))
    way = way_of(context)
    try:
        return way.next_move(context, run.progress or way.start(context))
    except RunFailed as failure:
        return failure
