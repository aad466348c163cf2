"""Reading and writing text files in the one folder that workers are given."""

import asyncio
import os.path
import re
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from bot.config.schema import Config
from bot.tools.parameters import Arguments, BadArguments, Typed
from bot.tools.tool import Job, Resolution, ResolveContext, Result, Tool
from connectors import files
from connectors.errors import Rejected
from policy.calls import Risk
from policy.secrets import MARK, kept_from_results, redact
from policy.text import counted

_FORMULA = re.compile(r'(?:^|[,;\t])[" ]*(?:[=@]|[+-](?![\d.,]*"?(?:[,;\t\r]|$)))', re.MULTILINE)


def _inside(name: str) -> str:
    try:
        return files.normalise(name)
    except Rejected as error:
        raise ValueError(str(error)) from None


Inside = Annotated[str, Field(min_length=1, max_length=1000), AfterValidator(_inside)]


class ReadArguments(Arguments):
    path: Inside = Field(description="A file such as reports/may.txt, or a folder to list. The top is '.'.")


class WriteArguments(Arguments):
    path: Inside = Field(description="A file such as reports/may.txt.")
    text: str = Field(max_length=100_000, description="All that the file will hold.")


def _resolve_read(args: dict[str, Any], context: ResolveContext) -> Resolution:
    return Resolution(f"Read {args['path']}", affected=[args["path"]])


async def _read(job: Job) -> Result:
    name = job.call.args["path"]
    return Result(await asyncio.to_thread(files.read, _root(job.config), name), f"Read {name}.")


def _resolve_write(args: dict[str, Any], context: ResolveContext) -> Resolution:
    root, name = _root(context.config), args["path"]
    if name == ".":
        raise BadArguments({"path": "Name a file inside the folder."})
    replaces = os.path.lexists(root / name)
    warnings = ["The file exists, and all that it holds now will be lost."] * replaces
    if name.lower().endswith((".csv", ".tsv")) and _FORMULA.search(args["text"]):
        warnings.append("A cell starts with =, +, - or @, so a spreadsheet would run it as a formula.")
    return Resolution(
        f"{'Replace' if replaces else 'Create'} the file {name}",
        facts={"Folder": str(root)},
        warnings=warnings,
        destination=[name],
        affected=[name],
        # Agreeing to a new file is not agreeing to overwrite one that has appeared since.
        bound={"folder": str(root), "replaces": replaces},
    )


async def _write(job: Job) -> Result:
    name, text = job.call.args["path"], job.call.args["text"]
    if MARK in text and await asyncio.to_thread(_holds_a_secret, job, name):
        raise Rejected(f"{name} holds a credential, which this would replace with {MARK}. Edit it by hand.")
    await asyncio.to_thread(files.write, _root(job.config), name, text)
    return Result(None, f"Wrote {counted(len(text), 'character')} to {name}.")


def _holds_a_secret(job: Job, name: str) -> bool:
    """Whether a worker reads the file with a part masked."""
    try:
        held = files.read(_root(job.config), name)
    except Rejected:
        return False
    return bool(redact(held, kept_from_results(job.store.database.secrets, outbound=False)) != held)


def _root(config: Config) -> Path:
    assert config.files
    return config.files


def tools(config: Config) -> list[Tool]:
    if not config.files:
        return []
    return [
        Tool(
            "files.read",
            "Read a text file in the team's folder, or list a folder in it.",
            Typed(ReadArguments),
            Risk.READ,
            _resolve_read,
            _read,
            capability="files",
        ),
        Tool(
            "files.write",
            "Create or replace a text file in the team's folder.",
            Typed(WriteArguments),
            Risk.EXECUTE_SENSITIVE,
            _resolve_write,
            _write,
            capability="files",
        ),
    ]
