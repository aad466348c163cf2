"""The backlog of tasks and accepted work."""

from typing import Annotated

import typer

from bot.commands.caller import Caller, manages, visible_workspaces
from bot.commands.reply import Listing, Refused, Reply, iso, table
from bot.governance import receipts
from policy.receipts import ReceiptKind
from policy.text import excerpt
from storage import tasks as stored
from storage.transaction import Tx

MOST_LISTED = 10_000


def tasks(caller: Caller) -> Listing:
    """List open tasks, and accepted work with how it stands."""
    workspaces = visible_workspaces(caller)
    with caller.database.reading() as tx:
        found = [*stored.backlog(tx, workspaces, MOST_LISTED), *stored.lately_done(tx, workspaces)]
    rows = ((task.id, task.state, task.worker, task.due or "", excerpt(task.title, 160)) for task in found)
    note = "To close an open one: tasks done ID" if any(task.state == "open" for task in found) else ""
    return Listing(
        "" if found else "The backlog is empty.",
        sections=table("", ("ID", "State", "Worker", "Due", "Task"), rows, caller.most_rows, note),
        data=[task._asdict() | {"created_at": iso(task.created_at, tx.zone)} for task in found],
    )


def done(caller: Caller, task_id: Annotated[str, typer.Argument(metavar="ID")]) -> Reply:
    """Mark a task as done."""

    def finish(tx: Tx) -> str:
        task = stored.get(tx, task_id.lower())
        if task is None or not manages(caller, task.workspace):
            raise Refused(
                f"There is no open task {excerpt(task_id, 40)} in your workspaces. To list them: tasks"
            )
        stored.finish(tx, task.id)
        text = f"Done: {excerpt(task.title, 160)}"
        receipts.leave(
            tx, ReceiptKind.TASK_DONE, text, actor=caller.actor, workspace=task.workspace, worker=task.worker
        )
        return text

    return Reply(caller.write(finish))
