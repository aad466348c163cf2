"""The arguments and help of `hook` and `guard`. Neither opens the configuration or the database."""

from typing import Annotated

import typer

from bot.cli.outside.guard import run
from bot.cli.outside.hook import DIALECTS, answer
from bot.cli.terminal import Terminal
from bot.commands.reply import Misused
from bot.config.errors import unknown


def hook(
    terminal: Terminal,
    agent: Annotated[str, typer.Argument(metavar="AGENT", help=", ".join(DIALECTS))],
    wait: Annotated[
        int | None,
        typer.Option(
            min=0,
            metavar="SECONDS",
            help="When to give up and deny. Default: before the agent's usual timeout.",
        ),
    ] = None,
) -> None:
    """Be a coding agent's hook before a tool call: its JSON in, its JSON out.

    It asks the Signoff at SIGNOFF_URL with SIGNOFF_TOKEN, and denies on any error.
    """
    if agent not in DIALECTS:
        raise Misused(unknown("agent", agent, DIALECTS))
    answer(agent, wait)


def guard(
    terminal: Terminal,
    command: Annotated[list[str], typer.Argument(metavar="COMMAND", help="Put -- before it.")],
    reason: Annotated[str | None, typer.Option(metavar="TEXT", help="Why, for the approver.")] = None,
    wait: Annotated[
        int | None,
        typer.Option(min=0, metavar="SECONDS", help="When to give up. Default: when the proposal expires."),
    ] = None,
) -> None:
    """Ask, wait, run a command once, and report how it ended.

    It asks the Signoff at SIGNOFF_URL with SIGNOFF_TOKEN. It exits as the command did, or with 125 if that
    did not run.
    """
    raise typer.Exit(run(command, reason, wait))
