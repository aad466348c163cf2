"""The `observe` trigger: a bounded scan for one kind of loose end, each of which is raised once."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import islice
from typing import Any, NamedTuple

from bot.config.errors import unknown
from bot.config.schema import Config
from bot.config.triggers import ObserveTrigger
from bot.governance.judge import Wait
from bot.runtime.node import Node
from bot.setup import Setup
from bot.tools.inbox import threads
from bot.tools.inbox.envelope import Envelope
from bot.triggers import awaiting, intake, items, polling
from bot.triggers import email as mail
from bot.triggers.watches import Watch
from connectors import files
from connectors.errors import Rejected
from connectors.sheets.names import column_name, keyword
from policy.clock import DAY, Duration, has_elapsed
from policy.origins import Origin, RunOrigin, TableOrigin, TaskOrigin, WorkerOrigin
from policy.runs import SystemCall
from policy.signals import Signal
from storage import mails, rows, runs, signals, tasks
from storage.tasks import Task
from storage.transaction import Tx

BACKLOG_SECONDS = DAY
"""How often the server is asked for mail that came while the mailbox was not watched."""

MOST_SCANNED = 10_000
FAILED_WITHIN_SECONDS = 7 * DAY
DEFAULT_AFTER = {
    "unanswered": "1d",
    "awaiting": "3d",
    "unfinished_tasks": "3d",
    "failed_runs": "0s",
    "stale_docs": "180d",
}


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


async def serve(node: Node, watch: Watch) -> None:
    assert watch.trigger.observe
    await polling.poll(node, watch, watch.trigger.observe.every.seconds, look)


async def look(node: Node, watch: Watch) -> None:
    asked = await node.store.read(polling.BASELINES.get, polling.topic(watch))
    if has_elapsed(BACKLOG_SECONDS, asked or 0, node.store.now()):
        await learn_backlog(node, watch)
    found = await current_signals(node, watch)
    await node.store.write_in_portions(await node.store.read(_new, watch, found), _raise, node.setup, watch)


async def learn_backlog(node: Node, watch: Watch) -> None:
    """Note the threads that were already waiting when their mailbox came to be watched."""
    if mailbox := watch.trigger.observe and watch.trigger.observe.unanswered:
        args = {"mailbox": mailbox, "unanswered": True, "since": f"{mail.LOOKS_BACK}s", "limit": 100}
        found = await polling.look(node, watch.worker, "email.search", args)
        if not isinstance(found, Wait):
            await node.store.write(_note_waiting, watch, [each["id"] for each in found])
    elif mailbox := watch.trigger.observe and watch.trigger.observe.awaiting:
        await awaiting.learn_earlier(node, mailbox)
        await node.store.write(polling.BASELINES.put, polling.topic(watch), node.store.now())


async def current_signals(node: Node, watch: Watch) -> list[Signal]:
    assert watch.trigger.observe
    kind, topic = watch.trigger.observe.kind, polling.topic(watch)
    if mailbox := watch.trigger.observe.unanswered:
        found = await _unanswered(node, watch, mailbox)
    elif mailbox := watch.trigger.observe.awaiting:
        search = Search.of(node.setup, watch, node.store.now())
        found = await awaiting.find(node, mailbox, search.has_waited, f"{topic}:", search.settings.limit)
    else:
        found = await node.store.read(find, node.setup, watch)
    return [
        signal._replace(
            key=f"{topic}:{signal.key}",
            source="observe",
            subject=kind.replace("_", " "),
            origin={**signal.origin, **WorkerOrigin(worker=watch.worker)},
        )
        for signal in found
    ]


def system_call_for(signal: Signal) -> SystemCall | None:
    """The call that Signoff proposes by itself for a loose end, if there is one.

    A failed run needs no worker: what is proposed is to retry it.
    """
    return (
        SystemCall("retry", {"run": failed["run"]}, only=True)
        if (failed := signal.origin_as(RunOrigin))
        else None
    )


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


async def _unanswered(node: Node, watch: Watch, mailbox: str) -> list[Signal]:
    """Each is the mail's own signal, so a worker can reply to it as if it had just arrived."""
    search = Search.of(node.setup, watch, node.store.now())

    def not_yet_raised(tx: Tx) -> set[str]:
        waiting = threads.unanswered(tx, mailbox, tx.now - mail.LOOKS_BACK)
        due = (turn.key for turn in waiting if search.has_waited(turn.at))
        return {key for key in due if not signals.exists(tx, f"{polling.topic(watch)}:email:{key}")}

    if due := await node.store.read(not_yet_raised):
        return await mail.unanswered(node, mailbox, lambda turn: turn.key in due, search.settings.limit)
    return []


def _note_waiting(tx: Tx, watch: Watch, ids: list[str]) -> None:
    for fields in filter(None, (mails.last_seen(tx, each) for each in ids)):
        envelope = Envelope(**fields)
        turn = threads.incoming(tx, envelope)
        if not threads.last_incoming(mails.exchange(tx, turn.mailbox, turn.root, turn.correspondent)):
            threads.record(tx, turn)
    polling.BASELINES.put(tx, polling.topic(watch), tx.now)


def _new(tx: Tx, watch: Watch, found: list[Signal]) -> list[Signal]:
    assert watch.trigger.observe
    new = (signal for signal in found if not signals.exists(tx, signal.key))
    return list(islice(new, watch.trigger.observe.limit))


def _raise(tx: Tx, found: Iterable[Signal], setup: Setup, watch: Watch) -> None:
    for signal in found:
        intake.admit(tx, setup, signal, [watch], system_call_for(signal))


def _task(task: Task, why: str) -> Signal:
    event = {"id": task.id, "title": task.title, "due": task.due, "worker": task.worker}
    return _signal(task.id, f"{why}: {task.title}", event, TaskOrigin(task=task.id))


def _failed_runs(tx: Tx, search: Search) -> Iterator[Signal]:
    for run in runs.failed(tx, search.workspace, search.now - FAILED_WITHIN_SECONDS, MOST_SCANNED):
        # A delegate's failure is its parent's to handle, and a failed retry must not be retried in turn.
        own_work = not run.parent_id and not (run.cause.system_call and run.cause.system_call.only)
        if own_work and run.failed_at and search.has_waited(run.created_at):
            event = {"run": run.id, "worker": run.worker, "trigger": run.cause.badge, "reason": run.reason}
            yield _signal(str(run.id), f"A run of {run.worker} failed", event, RunOrigin(run=run.id))


def _stale_docs(search: Search) -> Iterator[Signal]:
    from connectors.passages import SUFFIXES  # Slow to import.

    assert search.config.docs
    for file in files.files_under(search.config.docs):
        if file.name.lower().endswith(SUFFIXES) and search.has_waited(file.modified):
            event = {"name": file.name, "modified": search.day(file.modified)}
            yield _signal(
                f"{file.name}:{file.modified}",
                f"{file.name} has not changed since {event['modified']}",
                event,
                {},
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
                f"{row.key}:{due}",
                f"Due {due}: {row.key} in {table}",
                cells,
                TableOrigin(table=table, row=row.key),
            )


def _signal(key: str, title: str, event: Any, origin: Origin) -> Signal:
    return Signal(key, "observe", title, event, excerpt=items.excerpt_of(event), origin=origin)
