"""An outside agent's own tools: the gate judges each call, and the agent runs it."""

from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import partial
from itertools import islice
from typing import Any, ClassVar

from bot.config.errors import suggest
from bot.config.workers import Worker
from bot.tools.parameters import MOST_PROBLEMS, BadArguments
from bot.tools.tool import CODE, Editable, Job, Resolution, ResolveContext, Result, Tool
from connectors.errors import Rejected
from policy.calls import OWN_TOOL, Call, Risk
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
        partial(_resolve, name),
        _run,
        definition=OWN_TOOL,
    )


def editable(call: Call) -> Editable:
    """Its arguments are all that is known of the tool. One that is text stays text."""
    fields = {name: _schema_of(name, value) for name, value in call.args.items()}
    return Editable({"properties": fields, "required": _SUBJECTS}, call.args)


def _schema_of(name: str, value: object) -> dict[str, str]:
    if not isinstance(value, str):
        return {}
    return {"type": "string"} if name in _PROSE else CODE


def _resolve(name: str, args: dict[str, Any], context: ResolveContext) -> Resolution:
    if context.earlier and (problems := dict(islice(_slips(args, context.earlier.args), MOST_PROBLEMS))):
        raise BadArguments(problems)
    return Resolution(_title(name, args, context.worker), preformatted=_code_in(args))


def _slips(edited: dict[str, Any], asked: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """An agent would pass over a misspelled argument, and run what the approver meant to change."""
    for name in edited.keys() - asked.keys():
        yield name, f"There is no such argument. {suggest(name, asked)}"
    for name in _SUBJECTS:
        if edited.get(name) != asked.get(name) and not str(edited.get(name, "")).strip():
            yield name, "This cannot be empty. To run nothing, ignore the proposal."


def _title(name: str, args: dict[str, Any], worker: str) -> str:
    """Lists and closed cards show only this, so it must tell one command or file from the next."""
    subject = next((args[key] for key in _SUBJECTS if isinstance(args.get(key), str)), "")
    start = excerpt(subject.strip().replace("\n", " ⏎ "), LONGEST_SUBJECT)
    return f"Let {worker} run {name}" + (f": {start}" if start else "")


def _code_in(args: dict[str, Any]) -> list[str]:
    """In a command, a path or a file's text, every space counts."""
    texts = (name for name, value in args.items() if isinstance(value, str | list | dict))
    return [DIFF, *(name for name in texts if name not in _PROSE)]


async def _run(job: Job) -> Result:
    raise Rejected(f"Only {job.worker} can run {job.call.tool}.")
