"""An outside agent's own tools: the gate judges each call, and the agent runs it."""

from fnmatch import fnmatchcase
from typing import Any, ClassVar

from bot.config.workers import Worker
from bot.tools.parameters import BadArguments
from bot.tools.tool import Job, Resolution, ResolveContext, Result, Tool
from connectors.errors import Rejected
from policy.calls import OWN_TOOL, Risk
from policy.secrets import redact
from policy.text import excerpt

MOST_ARGUMENTS = 100
DIFF = "diff"
"""The name under which a card shows a text and its replacement."""
_PROSE = ("description", "instruction")
_SUBJECTS = ("command", "file_path")
LONGEST_SUBJECT = 60


class _Undeclared:
    """Only the agent knows what its tool takes."""

    schema: ClassVar[dict[str, Any]] = {"type": "object"}

    def check(self, args: dict[str, Any]) -> dict[str, Any]:
        if len(args) > MOST_ARGUMENTS:
            raise BadArguments({"": f"A call may have up to {MOST_ARGUMENTS} arguments."})
        return args


def risk_of(worker: Worker, name: str) -> Risk | None:
    """The risk that a worker declares for a name: by that very name, or by the longest pattern that fits."""
    fitting = (pattern for pattern in worker.own_tools if fnmatchcase(name, pattern))
    best = name if name in worker.own_tools else max(fitting, key=len, default=None)
    return worker.own_tools[best] if best else None


def own_tool(name: str, risk: Risk) -> Tool:
    return Tool(
        name,
        "The agent runs this itself.",
        _Undeclared(),
        risk,
        lambda args, context: Resolution(_title(name, args, context), preformatted=_code_in(args)),
        _run,
        definition=OWN_TOOL,
    )


def _title(name: str, args: dict[str, Any], context: ResolveContext) -> str:
    """Lists and closed cards show only this, so it must tell one command or file from the next."""
    subject = next((args[key] for key in _SUBJECTS if isinstance(args.get(key), str)), "")
    start = excerpt(redact(subject, context.tx.secrets).strip().replace("\n", " ⏎ "), LONGEST_SUBJECT)
    return f"Let {context.worker} run {name}" + (f": {start}" if start else "")


def _code_in(args: dict[str, Any]) -> list[str]:
    """In a command, a path or a file's text, every space counts."""
    texts = (name for name, value in args.items() if isinstance(value, str | list | dict))
    return [DIFF, *(name for name in texts if name not in _PROSE)]


async def _run(job: Job) -> Result:
    raise Rejected(f"Only {job.worker} can run {job.call.tool}.")
