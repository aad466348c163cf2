"""A command's arguments are its function's parameters after the caller. Typer reads them, in Slack too."""

from collections.abc import Callable, Sequence
from datetime import datetime
from inspect import Parameter, Signature, getdoc, signature
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from bot.commands.caller import Caller
from bot.commands.reply import Misused
from policy.clock import Duration
from policy.text import excerpt

TimeOption = Annotated[str | None, typer.Option(metavar="TIME", help="Such as 7d (ago) or 2027-01-31.")]


def parser(
    name: str, function: Callable[..., Any], run: Callable[..., Any], extra: Sequence[Parameter] = ()
) -> TyperCommand:
    """A command that takes the parameters of `function` and the `extra` ones, and hands them to `run`."""
    parameters = [*list(signature(function).parameters.values())[1:], *extra]

    def callback(**values: Any) -> Any:
        return run(**values)

    vars(callback)["__signature__"] = Signature(parameters)
    callback.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    program = typer.Typer(add_completion=False, rich_markup_mode=None)
    program.command(name, help=getdoc(function))(callback)
    command = typer.main.get_command(program)
    assert isinstance(command, TyperCommand)
    return command


def duration(text: str, *, working: bool = False) -> Duration:
    try:
        parsed = Duration.parse(text)
    except ValueError as error:
        raise Misused(str(error)) from error
    if parsed.seconds <= 0 or (parsed.working and not working):
        raise Misused(f"{text!r} will not do here. Give a time such as 30m, 2h or 1d.")
    return parsed


def time_of(caller: Caller, text: str) -> float:
    """The moment that a `TimeOption` names."""
    try:
        if "-" not in text:
            return caller.database.clock() - duration(text).seconds
        moment = datetime.fromisoformat(text)
    except (Misused, ValueError) as error:
        raise Misused(
            f"{excerpt(text, 40)!r} is not a time. Write 7d, 2027-01-31 or 2027-01-31T09:00."
        ) from error
    return moment.replace(tzinfo=moment.tzinfo or caller.database.zone).timestamp()
