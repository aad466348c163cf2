"""Finding each kind of loose end. A signal's key here says only what makes one the same as before."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any, NamedTuple

from bot.config.errors import unknown
from bot.config.schema import Config
from bot.config.triggers import ObserveTrigger
from bot.governance.setup import Setup
from bot.triggers import items
from bot.triggers.watches import Watch
from connectors import listing
from connectors.errors import Rejected
from connectors.sheets.names import column_name, keyword
from policy.clock import DAY, Duration
from policy.signals import Signal
from storage import rows, runs, tasks
from storage.tasks import Task
from storage.transaction import Tx

MOST_SCANNED = 10_000
FAILED_WITHIN_SECONDS = 7 * DAY
DEFAULT_AFTER = {"unanswered": "1d", "unfinished_tasks": "3d", "failed_runs": "0s", "stale_docs": "180d"}


class Search(NamedTuple):
    config: Config
    workspace: str
    settings: ObserveTrigger
    now: float

    @classmethod
    def of(cls, setup: Setup, watch: Watch, now: float) -> "Search":
        assert watch.trigger.observe
        return cls(setup.config, setup.policies[watch.worker].workspace, watch.trigger.observe, now)

    @property
    def patience(self) -> Duration:
        return self.settings.after or Duration.parse(DEFAULT_AFTER[self.settings.kind])

    def after(self, start: float, duration: Duration) -> float:
        return self.config.after(self.workspace, start, duration)

    def has_waited(self, since: float) -> bool:
        return self.after(since, self.patience) <= self.now

    def day(self, moment: float) -> str:
        return datetime.fromtimestamp(moment, self.config.zone).date().isoformat()


def find(tx: Tx, setup: Setup, watch: Watch) -> list[Signal]:
    search = Search.of(setup, watch, tx.now)
    if search.settings.failed_runs:
        return list(_failed_runs(tx, search))
    if search.settings.stale_docs:
        return list(_stale_docs(search))
    if isinstance(search.settings.deadlines, str):
        return list(_rows_due(tx, search, search.settings.deadlines))
    open_tasks = tasks.oldest(tx, [search.workspace], MOST_SCANNED)
    if search.settings.deadlines:
        horizon = search.day(search.after(search.now, search.settings.within))
        return [_task(task, f"Due {task.due}") for task in open_tasks if task.due and task.due <= horizon]
    return [_task(task, "Still open") for task in open_tasks if search.has_waited(task.created_at)]


def _task(task: Task, why: str) -> Signal:
    event = {"id": task.id, "title": task.title, "due": task.due, "worker": task.worker}
    return _signal(task.id, f"{why}: {task.title}", event, task=task.id)


def _failed_runs(tx: Tx, search: Search) -> Iterator[Signal]:
    for run in runs.failed(tx, search.workspace, search.now - FAILED_WITHIN_SECONDS, MOST_SCANNED):
        # A delegate's failure is its parent's to handle, and a failed retry must not be retried in turn.
        own_work = not run.parent_id and not (run.cause.errand or {}).get("only")
        if own_work and run.failed_at and search.has_waited(run.created_at):
            event = {"run": run.id, "worker": run.worker, "trigger": run.cause.badge, "reason": run.reason}
            yield _signal(str(run.id), f"A run of {run.worker} failed", event, run=run.id)


def _stale_docs(search: Search) -> Iterator[Signal]:
    from connectors.passages import SUFFIXES  # Slow to import.

    assert search.config.docs
    for file in listing.files_under(search.config.docs):
        if file.name.lower().endswith(SUFFIXES) and search.has_waited(file.modified):
            event = {"name": file.name, "modified": search.day(file.modified)}
            yield _signal(
                f"{file.name}:{file.modified}",
                f"{file.name} has not changed since {event['modified']}",
                event,
            )


def _rows_due(tx: Tx, search: Search, table: str) -> Iterator[Signal]:
    """A day that has passed is history in a table, where rows stay once they are done."""
    column, columns = column_name(search.settings.column), rows.heading(tx, table).columns
    if columns and column not in columns:
        raise Rejected(unknown("column", search.settings.column, columns))
    today, horizon = search.day(search.now), search.day(search.after(search.now, search.settings.within))
    for row in rows.scan(tx, table):
        cells = row.cells
        if isinstance(cells.get(column), int | float):
            raise Rejected(f"In the row {row.key}, {column} is a number. Format that column as dates.")
        due = str(cells.get(column))[:10]
        if today <= due <= horizon and not keyword(cells.get("blocked_by")):
            yield _signal(
                f"{row.key}:{due}", f"Due {due}: {row.key} in {table}", cells, table=table, row=row.key
            )


def _signal(key: str, title: str, event: Any, **origin: Any) -> Signal:
    return Signal(key, "observe", title, event, excerpt=items.excerpt_of(event), origin=origin)
