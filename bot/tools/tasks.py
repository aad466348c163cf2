"""Reading the backlog, adding to it, and striking from it."""

from datetime import date
from functools import partial
from typing import Any

from pydantic import Field

from bot.config.schema import Config
from bot.tools.parameters import Arguments, BadArguments, Typed
from bot.tools.side_effects import StoredChange
from bot.tools.tool import Job, Resolution, ResolveContext, Result, Tool
from policy.calls import Risk
from policy.origins import TaskOrigin
from policy.text import counted
from storage import tasks
from storage.tasks import Task

MOST_LISTED = 200


class AddArguments(Arguments):
    title: str = Field(min_length=1, max_length=1000, description="What remains to be done.")
    due: date | None = Field(default=None, description="The day by which, as in 2027-01-31.")


class DoneArguments(Arguments):
    id: str | None = Field(default=None, description="The task. Leave it out for the one that woke you.")


async def _list(job: Job) -> Result:
    found = await job.store.read(tasks.oldest, [job.config.workers[job.worker].workspace], MOST_LISTED + 1)
    listing = [{"id": task.id, "title": task.title, "due": task.due} for task in found[:MOST_LISTED]]
    value = {"tasks": listing, "truncated": len(found) > MOST_LISTED}
    return Result(value, f"Listed {counted(len(listing), 'task')}.")


async def _add(job: Job) -> Result:
    args, workspace = job.call.args, job.config.workers[job.worker].workspace
    task = Task(
        f"t{job.key[:10]}",
        workspace,
        job.worker,
        args["title"],
        "open",
        job.store.now(),
        args.get("due"),
        job.tainted,
    )
    return Result(
        {"id": task.id},
        f"Added the task {task.id}.",
        side_effects=[StoredChange(partial(tasks.add, task=task))],
    )


def _resolve_done(args: dict[str, Any], context: ResolveContext) -> Resolution:
    woke = origin["task"] if (origin := context.signal.origin_as(TaskOrigin)) else None
    task = tasks.get(context.tx, args.get("id") or woke or "")
    if task is None or task.workspace != context.config.workers[context.worker].workspace:
        raise BadArguments({"id": "This workspace has no such open task."})
    return Resolution(
        "Mark a task as done",
        facts={"Task": task.title},
        affected=[f"task {task.id}"],
        bound={"task": task.id},
        on_trigger=task.id == woke,
    )


async def _done(job: Job) -> Result:
    task_id = job.call.bound["task"]
    return Result(
        None,
        f"The task {task_id} is done.",
        side_effects=[StoredChange(partial(tasks.finish, task_id=task_id))],
    )


def tools(config: Config) -> list[Tool]:
    staged = partial(Tool, risk=Risk.STAGE, capability="automations", internal=True)
    return [
        Tool(
            "task.list",
            "List the open tasks on the team's backlog, oldest first.",
            Typed(Arguments),
            Risk.READ,
            lambda args, context: Resolution("List the backlog"),
            _list,
            capability="automations",
        ),
        staged(
            "task.add",
            "Put something that remains to be done on the team's backlog.",
            Typed(AddArguments),
            resolve=lambda args, context: Resolution("Add a task to the backlog"),
            run=_add,
        ),
        staged(
            "task.done",
            "Strike a task from the backlog.",
            Typed(DoneArguments),
            resolve=_resolve_done,
            run=_done,
        ),
    ]
