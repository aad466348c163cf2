"""Running a command that a person typed in Slack."""

import asyncio
import re
import shlex
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from inspect import getdoc
from typing import Any, Concatenate

import typer
from typer.core import TyperOption

from bot.commands.caller import Caller, P, T
from bot.commands.parsing import parser
from bot.commands.reply import Misused, Refused, Reply, ReplySection
from bot.commands.table import COMMANDS, Who, check_permission, split_name
from bot.config.errors import unknown
from bot.runtime.node import Node
from policy.actions import Actor
from policy.text import excerpt
from storage.errors import StorageError
from storage.transaction import Tx

_STRAIGHT_QUOTES = str.maketrans("“”„", '"""')
_PHONES_DASH = re.compile(r"^[\u2013\u2014](?=[a-z-]+(?:=|$))")
"""What a phone makes of the two hyphens before an option."""


class SlackUser:
    """A caller who is held to their own workspaces. An admin's are all of them."""

    evident_scopes = ()
    most_rows = 20

    def __init__(self, node: Node, name: str) -> None:
        self._store, self._loop = node.store, asyncio.get_running_loop()
        self.setup, self.database = node.setup, node.store.database
        self.actor = Actor(name, "slack")
        self.is_admin = name in node.config.admins
        self.workspaces = self._unless_all(node.config.belongs_to(name))
        self.approves_in = self._unless_all(node.config.decides_in(name))

    def write(self, transaction: Callable[Concatenate[Tx, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Commit through the node's store, so that whatever waits for the change wakes at once."""

        async def commit() -> T:
            return await self._store.write(transaction, *args, **kwargs)

        return asyncio.run_coroutine_threadsafe(commit(), self._loop).result()

    def track(self, items: Iterable[T], description: str, total: int) -> Iterable[T]:
        return items

    def _unless_all(self, workspaces: Iterable[str]) -> frozenset[str] | None:
        own = frozenset(workspaces)
        return None if self.is_admin or own == set(self.setup.config.workspaces) else own


async def answer(node: Node, person: str, text: str) -> Reply:
    """Run what followed the slash command. A mistake or a refusal is a reply too."""
    # Not the shared pool: a few long commands there would hold up a kill, and every read.
    thread = ThreadPoolExecutor(1, "command")
    try:
        return await asyncio.wrap_future(thread.submit(_run, SlackUser(node, person), text))
    except (Misused, Refused, StorageError) as error:
        return Reply(str(error), ok=False)
    finally:
        thread.shutdown(wait=False)


def _run(caller: Caller, text: str) -> Reply:
    if caller.workspaces == frozenset():
        raise Refused("You are in none of Signoff's workspaces. An admin can add you in its configuration.")
    name, arguments = split_name(_words(text) or ["help"], COMMANDS)
    if name in ("help", "--help"):
        return _help(caller, " ".join(arguments))
    if "--help" in arguments[:1]:
        return _help(caller, name)
    if name not in COMMANDS:
        raise Misused(unknown("command", excerpt(name, 40), [*COMMANDS, "help"]))
    check_permission(caller, name, COMMANDS[name])
    function = COMMANDS[name].function
    command = parser(name, function, partial(function, caller))
    try:
        reply: Reply = command.invoke(command.make_context(name, arguments, help_option_names=[]))
    except typer.TyperException as error:
        raise Misused(f"{error.format_message().rstrip('.')}. Write it as: {_usage(name)}") from error
    return reply


def _words(text: str) -> list[str]:
    """Double quotes group words, and apostrophes do not. The words of a response are kept as typed."""
    match text.split(maxsplit=2):
        case [verb, proposal, words] if verb.lower() == "respond":
            return [verb, "--", proposal, words]
    lexer = shlex.shlex(text if '"' in text else text.translate(_STRAIGHT_QUOTES), posix=True)
    lexer.whitespace_split, lexer.quotes, lexer.escape, lexer.commenters = True, '"', "", ""
    lexer.whitespace += "\N{NO-BREAK SPACE}"
    try:
        return [_PHONES_DASH.sub("--", word) for word in lexer]
    except ValueError as error:
        raise Misused("A quotation mark is never closed.") from error


def _help(caller: Caller, topic: str) -> Reply:
    usable = [name for name, command in COMMANDS.items() if command.who is not Who.ADMIN or caller.is_admin]
    if about := [name for name in usable if topic and name.startswith(topic)]:
        rows = [(name, f"{' '.join(_description(name).split())}\n{_usage(name)}") for name in about]
    else:
        rows = [(name, _description(name).partition("\n")[0]) for name in usable if " " not in name]
    return Reply(sections=[ReplySection("Commands", (), rows, "For more on one: help COMMAND")])


def _description(name: str) -> str:
    return getdoc(COMMANDS[name].function) or ""


def _usage(name: str) -> str:
    function = COMMANDS[name].function
    return " ".join([name, *map(_spelled, parser(name, function, function).params)])


def _spelled(parameter: Any) -> str:
    if isinstance(parameter, TyperOption):
        return f"[{' '.join(filter(None, [parameter.opts[0], parameter.metavar]))}]"
    return str(parameter.metavar) if parameter.required else f"[{parameter.metavar}]"
