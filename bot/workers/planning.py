"""Finding a worker's next move: in the write if that takes only a moment, and otherwise beside it.

Templates over a large event, or a long conversation, would keep every other write waiting.
"""

from contextlib import suppress
from typing import NamedTuple

import orjson

from bot.governance import judge
from bot.governance.submit import CallRequest
from bot.setup import Setup
from bot.tools.parameters import BadArguments
from bot.tools.tool import Stale
from bot.workers import agent, playbook
from bot.workers.protocol import Move, Progress, RunContext, RunFailed, Way
from connectors import hurry
from policy.runs import Run
from policy.signals import Signal
from storage import signals
from storage.transaction import Tx

MOMENT_SECONDS = 0.02
LARGE_CALL = 20_000
"""Bytes of arguments, from which checking them may take more than a moment."""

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
    if not progress:
        return None
    try:
        with hurry.within(MOMENT_SECONDS):
            progress, move = way_of(context).next_move(context, progress)
    except hurry.Overdue:
        return None
    is_large = isinstance(move, CallRequest) and len(orjson.dumps(move.args)) > LARGE_CALL
    return None if is_large else (progress, move)


def plan(tx: Tx, setup: Setup, run: Run) -> Plan | None:
    """The next move, however long it takes to find. A run that is yet to begin, or is acting, has none."""
    if run.progress is None or run.action_id:
        return None
    context = RunContext(tx, setup, run, signals.get(tx, run.signal_id))
    way = way_of(context)
    try:
        progress, move = way.next_move(context, run.progress or way.start(context))
    except RunFailed as failure:
        return failure
    if isinstance(move, CallRequest) and move.args:
        with suppress(BadArguments, Stale):  # The write binds it again, and a slow check is remembered.
            judge.requested_call(tx, setup, run, context.signal, move.tool, move.args)
    return progress, move
