"""A worker's note to itself, which is only a candidate until a person accepts it."""

from functools import partial

from pydantic import Field

from bot.config.schema import Config
from bot.tools.parameters import Arguments, Typed
from bot.tools.side_effects import StoredChange
from bot.tools.tool import Job, Resolution, Result, Tool
from policy.calls import Risk
from storage import memories


class RememberArguments(Arguments):
    text: str = Field(min_length=1, max_length=1000, description="One lasting fact or preference.")


async def _remember(job: Job) -> Result:
    workspace, text = job.config.workers[job.worker].workspace, job.call.args["text"]
    suggest = partial(memories.suggest, workspace=workspace, worker=job.worker, text=text, source="worker")
    return Result(
        None, "Noted. It is remembered once a person accepts it.", side_effects=[StoredChange(suggest)]
    )


def tools(config: Config) -> list[Tool]:
    return [
        Tool(
            "memory.remember",
            "Suggest something to keep in mind in later runs. A person reviews it first.",
            Typed(RememberArguments),
            Risk.DRAFT,
            lambda args, context: Resolution("Suggest something to remember"),
            _remember,
            capability="memory",
            internal=True,
        )
    ]
