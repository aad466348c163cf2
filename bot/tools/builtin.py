"""The tools that act on runs and on the workspace itself."""

from functools import partial
from typing import Any

from pydantic import Field

from bot.config.errors import unknown
from bot.config.schema import Config
from bot.tools.parameters import Arguments, BadArguments, Typed
from bot.tools.side_effects import Delegate, Notify, Retry
from bot.tools.tool import Job, Resolution, ResolveContext, Result, Stale, Tool
from policy.calls import Risk
from policy.runs import RunState
from storage import runs

_DELEGATE = "Hand a task to another worker and get its answer."


class NotifyArguments(Arguments):
    text: str = Field(min_length=1, max_length=20_000, description="What the team should know.")


class DelegateArguments(Arguments):
    worker: str = Field(description="The worker that should do it.")
    task: str = Field(
        min_length=1, max_length=20_000, description="What to do, with all that it needs to know."
    )


class RetryArguments(Arguments):
    run: int = Field(gt=0, lt=2**63)


async def _notify(job: Job) -> Result:
    """Past the cap or in quiet hours it only reaches the digest, so nobody is said to have been told."""
    outcome = "Passed on to the team."
    return Result(outcome, outcome, side_effects=[Notify(job.call.args["text"])])


def _resolve_delegate(args: dict[str, Any], context: ResolveContext) -> Resolution:
    workers = {name: worker for name, worker in context.config.workers.items() if not worker.is_outside}
    if args["worker"] not in workers:
        raise BadArguments({"worker": unknown("worker", args["worker"], workers)})
    workspace = workers[args["worker"]].workspace
    crosses = workspace != workers[context.worker].workspace
    warning = f"This passes the task, and the message behind it, to the workspace {workspace}."
    return Resolution(
        f"Hand work to {args['worker']}",
        warnings=[warning] if crosses else [],
        destination=[args["worker"]],
        bound={"workspace": workspace},
        risk=Risk.EXECUTE_SENSITIVE if crosses else None,
    )


async def _delegate(job: Job) -> Result:
    handed = Delegate(job.call.args["worker"], job.call.args["task"])
    return Result(None, f"Handed to {handed.worker}.", side_effects=[handed])


def _resolve_retry(args: dict[str, Any], context: ResolveContext) -> Resolution:
    run = runs.get(context.tx, args["run"])
    if run is None or run.state is not RunState.FAILED:
        raise Stale(f"Run {args['run']} no longer needs a retry.")
    return Resolution(
        f"Retry a failed run of {run.worker}",
        facts={"It failed because": run.reason or ""},
        affected=[f"run {run.id}"],
    )


async def _retry(job: Job) -> Result:
    return Result(None, "The run has resumed.", side_effects=[Retry(job.call.args["run"])])


async def _start(job: Job) -> Result:
    return Result(None, f"Started {job.worker}.")


SYSTEM_TOOLS = (
    Tool(
        "run.start",
        "Start the run.",
        Typed(Arguments),
        Risk.DRAFT,
        lambda args, context: Resolution(f"Let {context.worker} start on this"),
        _start,
        trusted=True,
        internal=True,
    ),
    Tool(
        "retry",
        "Resume a failed run.",
        Typed(RetryArguments),
        Risk.DRAFT,
        _resolve_retry,
        _retry,
        internal=True,
    ),
)
"""What the bot itself proposes. No worker can be given these."""


def _describe_delegate(config: Config, caller: str) -> str:
    colleagues = "; ".join(
        f"{name} ({worker.description})" if worker.description else name
        for name, worker in config.workers.items()
        if name != caller and not worker.is_outside
    )
    return f"{_DELEGATE} " + (f"The workers are: {colleagues}." if colleagues else "There is no other now.")


def tools(config: Config) -> list[Tool]:
    return [
        Tool(
            "notify",
            "Tell your own team something. It interrupts them, so use it only for what they need to know.",
            Typed(NotifyArguments),
            Risk.DRAFT,
            lambda args, context: Resolution("Tell the team"),
            _notify,
            internal=True,
        ),
        Tool(
            "delegate",
            _DELEGATE,
            Typed(DelegateArguments),
            Risk.DRAFT,
            _resolve_delegate,
            _delegate,
            capability="automations",
            internal=True,
            describe_for=partial(_describe_delegate, config),
        ),
    ]
