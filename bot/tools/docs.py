"""Searching the help pages, which are the only tool results that do not taint a run."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import asdict
from typing import TYPE_CHECKING

from pydantic import Field

from bot.config.schema import Config
from bot.tools.parameters import Arguments, Typed
from bot.tools.tool import Job, Resolution, Result, Tool
from policy.calls import Risk
from policy.text import counted, listed

if TYPE_CHECKING:
    from connectors.docs import Docs

FOUND_NOTHING = "Found nothing."
"""The report knows a fruitless search by these words, in old receipts too."""


class DocsSearchArguments(Arguments):
    query: str = Field(description="Words that the answer would contain.")
    limit: int = Field(5, ge=1, le=20, description="The most passages to return.")


@asynccontextmanager
async def open_docs(config: Config) -> AsyncIterator["Docs"]:
    from connectors.docs import Docs

    assert config.docs
    docs = Docs(config.docs)
    try:
        yield docs
    finally:
        await docs.close()


async def _search(job: Job) -> Result:
    docs = await job.connections.get(open_docs)
    found = await docs.search(job.call.args["query"], job.call.args["limit"])
    sources = dict.fromkeys(passage.source for passage in found)
    outcome = f"Found {counted(len(found), 'passage')} in {listed(sources)}." if found else FOUND_NOTHING
    if docs.skipped:
        page, why = next(iter(docs.skipped.copy().items()))
        outcome += f" {counted(len(docs.skipped), 'page')} could not be searched, such as {page}: {why}."
    return Result([asdict(passage) for passage in found], outcome)


def tools(config: Config) -> list[Tool]:
    search = Tool(
        "docs.search",
        "Search the company's help pages. Returns the best passages, each with its source file.",
        Typed(DocsSearchArguments),
        Risk.READ,
        lambda args, context: Resolution("Search the help pages"),
        _search,
        capability="docs",
        trusted=True,
    )
    return [search] if config.docs else []
