"""`signoff try` and `signoff replay`: what workers would do, and at what cost, with no effects."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.terminal import Terminal
from bot.commands.parsing import TimeOption, time_of
from bot.commands.reply import Listing, Misused
from bot.config.errors import unknown

Most = Annotated[int, typer.Option("--limit", metavar="N", min=1, help="Only the newest N signals.")]


def try_(
    terminal: Terminal,
    worker: Annotated[str, typer.Argument(metavar="WORKER")],
    file: Annotated[Path | None, typer.Argument(help="A sample: a mail (.eml), JSON or text.")] = None,
    last: Annotated[
        int, typer.Option(metavar="N", min=1, max=1000, help="How many real messages or items.")
    ] = 3,
) -> Listing:
    """Show what a worker would do with a sample, or with the newest real messages."""
    from bot.cli.trial import playing  # It imports the whole bot, which `signoff --help` can do without.

    _check(terminal, worker)
    return asyncio.run(playing.try_worker(terminal, worker, file, last))


def replay(
    terminal: Terminal,
    since: TimeOption = "7d",
    worker: Annotated[str | None, typer.Option(metavar="NAME", help="Only this worker.")] = None,
    limit: Most = 1000,
    todays_docs: Annotated[
        bool, typer.Option("--todays-docs", help="Search the help pages as they are now.")
    ] = False,
    at_once: Annotated[int, typer.Option(metavar="N", min=1, max=32, help="How many run together.")] = 4,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> Listing:
    """Compare today's drafts for stored signals with the old ones, and with what people sent."""
    from bot.cli.trial import replaying

    if worker:
        _check(terminal, worker)
    agreed = replaying.plan(terminal, worker, time_of(terminal, since or ""), limit, yes)
    if not agreed.episodes:
        return Listing("No stored signal of that time reaches a worker.")
    return asyncio.run(replaying.replay(terminal, agreed, at_once, todays_docs))


def _check(terminal: Terminal, worker: str) -> None:
    if worker not in terminal.setup.policies:
        raise Misused(unknown("worker", worker, terminal.setup.policies))
