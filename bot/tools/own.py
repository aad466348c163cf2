"""An outside agent's own tools: the gate judges each call, and the agent runs it."""

from collections.abc import Collection, Iterator
from fnmatch import fnmatchcase
from functools import partial
from itertools import islice
from typing import Any, ClassVar

from bot.config.workers import Worker
from bot.tools.parameters import MOST_PROBLEMS, BadArguments, no_such_argument
from bot.tools.tool import CODE, Editable, Job, Resolution, ResolveContext, Result, Tool
from connectors.errors import Rejected
from policy.calls import OWN_TOOL, Call, Risk
from policy.secrets import holds_secret
from policy.text import excerpt

MOST_ARGUMENTS = 100
DIFF = "diff"
"""The name under which a card shows a text and its replacement."""
_PROSE = ("description", "instruction")
_SUBJECTS = ("command", "file_path")
LONGEST_SUBJECT = 60
HOLDS_SECRET = "It holds a credential of Signoff's, which must not be stored or shown."
"""To mask it would not do, since a card must show a call just as it will run."""
_KINDS = {
    str: "text",
    bool: "true or false",
    int: "a number",
    float: "a number",
    list: "a list, written as JSON",
    dict: "an object, written as JSON",
}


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
    if isinstance(value, str):
        return {"type": "string"} if name in _PROSE else CODE
    return {"type": "boolean"} if isinstance(value, bool) else {}


def _resolve(name: str, args: dict[str, Any], context: ResolveContext) -> Resolution:
    slips = _slips(args, context.earlier.args, context.tx.secrets) if context.earlier else ()
    if problems := dict(islice(slips, MOST_PROBLEMS)):
        raise BadArguments(problems)
    return Resolution(_title(name, args, context.worker), preformatted=_code_in(args))


def _slips(
    edited: dict[str, Any], asked: dict[str, Any], secrets: Collection[str]
) -> Iterator[tuple[str, str]]:
    """What is wrong with an edit. An agent may pass over a misspelled name, or take "no" for true."""
    for name in asked | edited:
        new, old = edited.get(name), asked.get(name)
        if name not in asked:
            yield name, no_such_argument(name, asked)
        elif new == old and type(new) is type(old):
            continue
        elif name in _SUBJECTS and not (new and str(new).strip()):
            yield name, "This cannot be empty. To run nothing, ignore the proposal."
        elif None not in (new, old) and _KINDS[type(new)] != _KINDS[type(old)]:
            yield name, f"This must be {_KINDS[type(old)]}."
        elif holds_secret(new, secrets):
            yield name, HOLDS_SECRET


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
