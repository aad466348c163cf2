"""The command line: finding the command, running it, and turning how it went into an exit status."""

import sys
from collections.abc import Callable
from contextlib import closing
from functools import partial
from inspect import Parameter, signature
from pathlib import Path
from typing import Annotated, Any, NoReturn

import typer
from typer.core import TyperCommand, TyperGroup

from bot.cli import output
from bot.cli.terminal import Terminal
from bot.commands.parsing import parser
from bot.commands.reply import Confirmation, Listing, Misused, Refused, Reply
from bot.commands.table import COMMANDS, Command, check_permission, split_name
from bot.config.errors import ConfigError, unknown
from storage.errors import StorageError

REFUSED, MISUSED = 1, 2

TERMINAL_ONLY = {
    "demo": "demo:demo",
    "init": "init:init",
    "doctor": "doctor:doctor",
    "login": "login:login",
    "run": "run:run",
    "try": "trial:try_",
    "replay": "trial:replay",
    "table import": "table:import_",
    "table export": "table:export",
    "backup": "backup:backup",
    "restore": "backup:restore",
    "guard": "outside.commands:guard",
    "hook": "outside.commands:hook",
}
ALL_COMMANDS = {
    **{name: Command(f"bot.cli.{target}") for name, target in TERMINAL_ONLY.items()},
    **COMMANDS,
    "triggers secret": Command("bot.commands.triggers:secret"),
}

TOPICS = {
    "Setting up": "demo init login doctor try enable run",
    "Deciding": "proposals show accept edit respond ignore snooze undo retry dismiss arrived",
    "Stopping": "status pause kill cancelled resume revoke reinstate disable",
    "Outside agents": "guard hook",
    "Looking back": "report replay why receipts verify",
    "Budgets, trust and attention": "budget trust digest mutes unmute away back",
    "What is stored": "tasks reminders memory table triggers backup restore clear",
}
"""How `--help` groups the commands, by their first words."""

ConfigOption = Annotated[
    Path | None, typer.Option("--config", metavar="FILE", help="Default: SIGNOFF_CONFIG, or signoff.yml.")
]
AsOption = Annotated[str | None, typer.Option("--as", metavar="NAME", help="Default: the first admin.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
CsvOption = Annotated[bool, typer.Option("--csv", help="Print CSV.")]


class _Commands(TyperGroup):
    """Builds a command only when it is asked for."""

    def list_commands(self, ctx: object) -> list[str]:
        return list(ALL_COMMANDS)

    def format_commands(self, ctx: object, formatter: Any) -> None:
        for topic, verbs in TOPICS.items():
            names = (
                name for verb in verbs.split() for name in sorted(ALL_COMMANDS) if name.split()[0] == verb
            )
            with formatter.section(topic):
                formatter.write_dl([(name, ALL_COMMANDS[name].summary) for name in names])

    def get_command(self, ctx: object, cmd_name: str) -> TyperCommand:
        function = ALL_COMMANDS[cmd_name].function
        return parser(cmd_name, function, partial(_run, cmd_name), _shared_parameters(cmd_name, function))

    def resolve_command(self, ctx: Any, args: list[str]) -> tuple[str, TyperCommand, list[str]]:
        try:
            name, arguments = split_name(args, ALL_COMMANDS)
        except Misused as error:
            _fail(str(error), MISUSED)
        if name == "help" and arguments:
            return self.resolve_command(ctx, [*arguments, "--help"])
        if name == "help":
            typer.echo(ctx.get_help())
            raise typer.Exit
        if name not in ALL_COMMANDS:
            _fail(unknown("command", name, ALL_COMMANDS), MISUSED)
        return name, self.get_command(ctx, name), arguments


program = typer.Typer(
    cls=_Commands,
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"signoff {version('signoff-bot')}")
        raise typer.Exit


@program.callback()
def _before_the_command(
    context: typer.Context,
    config: ConfigOption = None,
    as_: AsOption = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """AI workers for Slack and email that bring anything risky to a person."""
    context.obj = Terminal(config, as_)


def _shared_parameters(name: str, function: Callable[..., Any]) -> list[Parameter]:
    shared: list[tuple[str, object, object]] = [("context", typer.Context, None)]
    if signature(function).return_annotation is Listing:
        shared.append(("as_json", JsonOption, False))
    if name == "receipts":
        shared.append(("as_csv", CsvOption, False))
    shared += [("config", ConfigOption, None), ("as_", AsOption, None)]
    return [
        Parameter(key, Parameter.KEYWORD_ONLY, annotation=kind, default=value) for key, kind, value in shared
    ]


def _run(
    name: str,
    /,
    context: typer.Context,
    config: Path | None,
    as_: str | None,
    as_json: bool = False,
    as_csv: bool = False,
    **arguments: Any,
) -> None:
    command, earlier = ALL_COMMANDS[name], context.obj
    terminal = Terminal(config or earlier.config_option, as_ or earlier.as_option, command.essential)
    show = output.as_json if as_json else output.as_csv if as_csv else output.as_text
    try:
        with closing(terminal):
            check_permission(terminal, name, command)
            reply = command.function(terminal, **arguments) or Reply()
            if reply.confirmation:
                _ask(reply, reply.confirmation)
                reply = command.function(terminal, **arguments | {"yes": True})
            show(reply)
    except (ConfigError, Misused) as error:
        _fail(str(error), MISUSED)
    except (Refused, StorageError) as error:
        _fail(str(error), REFUSED)
    if not reply.ok:
        raise typer.Exit(REFUSED)


def _ask(reply: Reply, confirmation: Confirmation) -> None:
    if confirmation.is_consent or sys.stdin.isatty():
        output.as_text(reply)
        if not typer.confirm(f"\n{confirmation.question}"):
            raise Refused("Nothing was changed.")


def _fail(message: str, status: int) -> NoReturn:
    output.say(message, err=True)
    raise typer.Exit(status)
