"""The one table of commands: where each is written, and who may use it."""

import re
from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from pkgutil import resolve_name
from typing import Any, NamedTuple

from bot.commands.caller import Caller
from bot.commands.reply import Misused, Refused

_NOT_TEXT = re.compile(r"[\0\ud800-\udfff]")


class Who(Enum):
    MEMBER = auto()
    APPROVER = auto()
    ADMIN = auto()


class Command(NamedTuple):
    """One row of the table: a command's function, and who may use it.

    The function is imported only when it is used, since `kill` must not wait for the others.
    """

    target: str
    who: Who = Who.MEMBER
    essential: bool = False
    """It works even while the configuration is invalid."""

    @property
    def function(self) -> Callable[..., Any]:
        function: Callable[..., Any] = resolve_name(self.target)
        return function

    @property
    def summary(self) -> str:
        """The first sentence of its help."""
        return re.split(r"(?<=\.)\s", self.function.__doc__ or "")[0]


def _in(target: str, who: Who = Who.MEMBER, essential: bool = False) -> Command:
    return Command(f"bot.commands.{target}", who, essential)


# A verb on a proposal is open to members here, as governance knows who may decide each one.
COMMANDS = {
    "status": _in("status:status"),
    "enable": _in("consent:enable", Who.ADMIN),
    "disable": _in("stops:disable", Who.APPROVER, essential=True),
    "proposals": _in("proposals:proposals"),
    "show": _in("proposals:show"),
    "accept": _in("decisions:accept"),
    "edit": _in("decisions:edit"),
    "respond": _in("decisions:respond"),
    "ignore": _in("decisions:ignore"),
    "snooze": _in("decisions:snooze"),
    "undo": _in("decisions:undo"),
    "retry": _in("decisions:retry"),
    "dismiss": _in("decisions:dismiss"),
    "arrived": _in("decisions:arrived"),
    "pause": _in("stops:pause", Who.APPROVER, essential=True),
    "kill": _in("stops:kill", Who.APPROVER, essential=True),
    "cancelled": _in("cancelled:cancelled"),
    "resume": _in("stops:resume", Who.APPROVER),
    "revoke": _in("stops:revoke", Who.APPROVER, essential=True),
    "reinstate": _in("stops:reinstate", Who.ADMIN),
    "report": _in("report:report"),
    "receipts": _in("receipts:receipts"),
    "why": _in("why:why"),
    "verify": _in("verify:verify"),
    "clear": _in("clear:clear", Who.ADMIN),
    "budget": _in("budget:budget"),
    "budget set": _in("budget:set_", Who.APPROVER),
    "budget reset": _in("budget:reset", Who.ADMIN),
    "trust": _in("trust:trust"),
    "trust grant": _in("trust:grant", Who.ADMIN),
    "trust revoke": _in("trust:revoke", Who.ADMIN),
    "trust promote": _in("trust:promote", Who.ADMIN),
    "trust demote": _in("trust:demote", Who.ADMIN),
    "digest": _in("attention:digest", Who.APPROVER),
    "mutes": _in("attention:muted"),
    "unmute": _in("attention:unmute", Who.APPROVER),
    "away": _in("attention:away", Who.APPROVER),
    "back": _in("attention:back"),
    "table": _in("tables:show", Who.ADMIN),
    "table show": _in("tables:show", Who.ADMIN),
    "tasks": _in("tasks:tasks"),
    "tasks done": _in("tasks:done", Who.APPROVER),
    "reminders": _in("personal_reminders:reminders"),
    "reminders remove": _in("personal_reminders:remove"),
    "memory": _in("memory:memory"),
    "memory accept": _in("memory:accept", Who.APPROVER),
    "memory reject": _in("memory:reject", Who.APPROVER),
    "triggers": _in("triggers:triggers"),
    "triggers remove": _in("triggers:remove", Who.APPROVER),
}


def split_name(words: Sequence[str], commands: Mapping[str, Command]) -> tuple[str, list[str]]:
    """The command's name, which is one word or two, and its arguments."""
    if any(_NOT_TEXT.search(word) for word in words):
        raise Misused("The command holds bytes that are not text. Type it in UTF-8.")
    length = 2 if " ".join(words[:2]).lower() in commands else 1
    return " ".join(words[:length]).lower(), list(words[length:])


def check_permission(caller: Caller, name: str, command: Command) -> None:
    if command.who is Who.ADMIN and not caller.is_admin:
        raise Refused(f"Only an admin can use {name}, and {caller.actor.name} is not one.")
    if command.who is Who.APPROVER and caller.approves_in == frozenset():
        raise Refused(f"Only an approver can use {name}, and {caller.actor.name} is not one.")
