"""The `row` trigger: a row fires when it comes to match, and its work is withdrawn when it changes."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple, NotRequired, TypedDict
from uuid import uuid4

from bot.config.errors import unknown
from bot.config.templates import TemplateError, names_in_expression, surroundings
from bot.config.triggers import RowTrigger
from bot.governance import transitions
from bot.governance.judge import Wait
from bot.runtime.node import Node
from bot.setup import Setup
from bot.tools.tool import Stale
from bot.triggers import intake, items, polling, row_checks, tables, watches
from bot.triggers.row_checks import basis, matches
from bot.triggers.watches import Watch
from connectors.errors import ConnectorError, Rejected, Unavailable
from connectors.sheets.names import column_name
from policy.actions import State
from policy.clock import has_elapsed
from policy.origins import RowOrigin
from policy.runs import OPEN_RUNS, Run, RunState
from policy.signals import Signal
from storage import actions, rows, runs, signals
from storage.marks import Mark
from storage.rows import Cells, TableHeader, TableRow
from storage.transaction import Tx

RESCAN_SECONDS = 60
"""How often rows are looked at only because time has passed."""


class _Fired(TypedDict):
    """A row that has fired: its last `signal`, how many `times` in a row, `at` what time, on what `basis`."""

    signal: int
    times: int
    at: float
    basis: str
    owed: NotRequired[bool]
    """Its last run was withdrawn before doing anything."""
    gone: NotRequired[float]
    """Since when it has been missing from the table."""


class Scan(NamedTuple):
    heading: TableHeader
    at: float
    """When the whole table was last gone through."""
    unsettled: Sequence[str] = ()
    problem: str | None = None


async def serve(node: Node, watch: Watch) -> None:
    last: Scan | None = None

    async def look_again() -> Wait | None:
        nonlocal last
        if wait := await node.store.read(polling.forbidden, node.setup, watch):
            return wait
        last = await look(node, watch, last)
        if last.problem:
            raise Rejected(last.problem)
        return None

    trouble = polling.Trouble.of(node, watch)
    async for _ in node.store.wakeups("rows"):
        await trouble.attempt(look_again)


async def look(node: Node, watch: Watch, last: Scan | None = None) -> Scan:
    scan = await node.store.read(_scan, node.setup, watch, last)
    await node.store.write_in_portions(scan.unsettled, _settle, node.setup, watch)
    return scan


async def recheck(node: Node, run: Run, signal: Signal) -> None:
    """Check a run's rows against their source, just before an effect.

    Raises Stale if a row behind the run has changed in its source, and Unavailable if nobody can tell.
    """
    if (origin := signal.origin_as(RowOrigin)) and origin["table"] in node.config.tables:
        try:
            wait = await tables.catch_up(node, origin["table"])
        except ConnectorError as error:
            raise Unavailable(f"Its row has to be checked first. {error}") from error
        if wait:
            raise Unavailable(f"Its row has to be checked first, and {wait.reason}.")
    if why := await node.store.write(_check, node.setup, run, signal):
        raise Stale(why)


def signal_of(setup: Setup, watch: Watch, key: str, cells: Cells, times: int = 1) -> Signal:
    table, topic = _settings(watch).table, polling.topic(watch)
    shown = cells.get(column_name(setup.config.tables[table].key), key)
    return Signal(
        f"{topic}:{key}:{uuid4().hex}",
        "row",
        f"{shown} in {table}" + f", time {times}" * (times > 1),
        cells,
        excerpt=items.excerpt_of(cells),
        origin=RowOrigin(
            worker=watch.worker, topic=topic, table=table, row=key, basis=basis(setup, watch.worker, cells)
        ),
        thread=f"{topic}:{key}",
        subject=f"{table} {key}",
    )


def _scan(tx: Tx, setup: Setup, watch: Watch, last: Scan | None) -> Scan:
    """Find the rows that may need settling. A worker's update costs a look at that row alone."""
    settings = _settings(watch)
    heading = rows.heading(tx, settings.table)
    if heading.emptied:
        return Scan(heading, tx.now)
    if last and heading.loads == last.heading.loads:
        timely = not _time_tells(tx, settings, last.at)
        if timely and (heading == last.heading or not last.problem):
            edited = rows.edited_since(tx, settings.table, last.heading.version)
            return last._replace(heading=heading, unsettled=[row.key for row in edited])
    if heading.loads and settings.status is not None and column_name(settings.column) not in heading.columns:
        return Scan(heading, tx.now, problem=unknown("column", settings.column, heading.columns))
    fired, around = _fired(watch).all(tx), surroundings(setup.config, tx.now)
    unsettled, problem = [], None
    for row in rows.scan(tx, settings.table):
        try:
            matching = matches(settings, row.cells, around)
        except TemplateError as error:
            matching, problem = False, problem or f"In the row {row.key}, {error}"
        mark = fired.pop(row.key, None)
        same = mark and "gone" not in mark and mark["basis"] == basis(setup, watch.worker, row.cells)
        if (not same or _is_due(tx, setup, watch, mark)) if matching else mark:
            unsettled.append(row.key)
    return Scan(heading, tx.now, [*unsettled, *fired], problem)


def _time_tells(tx: Tx, settings: RowTrigger, scanned_at: float) -> bool:
    """Whether a row may have come to match, or be due again, with no change to it."""
    names = names_in_expression(settings.where) if settings.where else ()
    if settings.repeat or "now" in names:
        return has_elapsed(RESCAN_SECONDS, scanned_at, tx.now)
    return "today" in names and tx.today != datetime.fromtimestamp(scanned_at, tx.zone).date().isoformat()


def _settle(tx: Tx, keys: Iterable[str], setup: Setup, watch: Watch) -> None:
    """Withdraw the work that these rows have outdated, and start what is due."""
    if rows.heading(tx, _settings(watch).table).emptied:
        return
    for key in keys:
        mark = _fired(watch).get(tx, key)
        run = _open_run(tx, watch, mark) if mark else None
        # An effect that is under way has had its own check, or is about to.
        if mark and run and not row_checks.is_acting(tx, run):
            signal = signals.get(tx, mark["signal"])
            if why := row_checks.why_outdated(tx, setup, _settings(watch), run, signal):
                _start_over(tx, setup, watch, run)
                transitions.end_run(tx, run, State.WITHDRAWN, why)
        _follow(tx, setup, watch, key)


def _check(tx: Tx, setup: Setup, run: Run, first: Signal) -> str | None:
    by_topic = {polling.topic(watch): watch for watch in watches.of_kind(tx, setup, "row")}
    watch = by_topic.get(origin["topic"]) if (origin := first.origin_as(RowOrigin)) else None
    if watch is None:
        return "The trigger that woke this run has been changed or removed."
    for signal in row_checks.signals_of(tx, run):
        if why := row_checks.why_outdated(tx, setup, _settings(watch), run, signal):
            _start_over(tx, setup, watch, run)
            return why
    return None


def _start_over(tx: Tx, setup: Setup, watch: Watch, run: Run) -> None:
    """The rows of a run that is being withdrawn are owed another, unless it has sent something."""
    runs.change(tx, run, group_until=None)
    if row_checks.has_sent(tx, run):
        return
    for signal in row_checks.signals_of(tx, run):
        key = origin["row"] if (origin := signal.origin_as(RowOrigin)) else ""
        mark = _fired(watch).get(tx, key)
        if mark and mark["signal"] == signal.id:
            _fired(watch).put(tx, key, mark | {"owed": True})
            _follow(tx, setup, watch, key)


def _follow(tx: Tx, setup: Setup, watch: Watch, key: str) -> None:
    """Bring a row's mark up to date, and fire if that is due."""
    settings, fired = _settings(watch), _fired(watch)
    row, mark = rows.get(tx, settings.table, key), fired.get(tx, key)
    if mark and mark.get("gone", tx.now) < tx.now - rows.MISSED_SECONDS:
        mark = None
    busy = mark and not mark.get("owed") and _open_run(tx, watch, mark)
    if row is None:
        mark = mark | {"gone": mark.get("gone", tx.now)} if mark else None
    elif not row_checks.still_matches(tx, setup, settings, row.cells):
        # The run itself may have moved the row on. Either way, matching again will be a fresh start.
        mark = mark | {"times": 0} if mark and busy else None
    elif not busy:
        mark = _fire_if_due(tx, setup, watch, row, mark)
    if mark:
        fired.put(tx, key, mark)
    else:
        fired.remove(tx, key)


def _open_run(tx: Tx, watch: Watch, mark: _Fired) -> Run | None:
    joined = runs.joined_by(tx, mark["signal"]) if watch.trigger.group_by else []
    woken = joined or runs.of_signal(tx, mark["signal"])
    return next((run for run in woken if run.state in OPEN_RUNS and not run.parent_id), None)


def _fire_if_due(tx: Tx, setup: Setup, watch: Watch, row: TableRow, mark: _Fired | None) -> _Fired | None:
    current, times = basis(setup, watch.worker, row.cells), 1
    if mark:
        woken = runs.of_signal(tx, mark["signal"])
        failed = any(run.state is RunState.FAILED and not row_checks.has_sent(tx, run) for run in woken)
        owed = mark.get("owed") or (failed and mark["basis"] != current)
        # A chaser that was accepted late must not be followed at once by the next.
        decided = (action.decided_at or 0 for run in woken for action in actions.of_run(tx, run.id))
        at = max([mark["at"], *decided])
        mark = {"signal": mark["signal"], "times": mark["times"], "at": at, "basis": current}
        if not owed and not _is_due(tx, setup, watch, mark):
            return mark
        times = max(mark["times"] + (not owed), 1)
    signal = intake.admit(tx, setup, signal_of(setup, watch, row.key, row.cells, times), [watch])
    return _Fired(signal=signal.id, times=times, at=tx.now, basis=current) if signal else None


def _is_due(tx: Tx, setup: Setup, watch: Watch, mark: _Fired | None) -> bool:
    settings = _settings(watch)
    if not mark or not mark["times"]:
        return True
    if not settings.repeat or (settings.max and mark["times"] >= settings.max):
        return False
    workspace = setup.config.workers[watch.worker].workspace
    return setup.config.after(workspace, mark["at"], settings.repeat) <= tx.now


def _settings(watch: Watch) -> RowTrigger:
    assert watch.trigger.row
    return watch.trigger.row


def _fired(watch: Watch) -> Mark[_Fired]:
    return Mark(polling.topic(watch))
