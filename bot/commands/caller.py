"""Who runs a command, and from where."""

import time
from collections.abc import Callable, Collection, Iterable
from math import ceil
from typing import TYPE_CHECKING, Concatenate, ParamSpec, Protocol, TypeVar

from bot.commands.reply import Refused
from policy.actions import Actor
from policy.clock import MINUTE
from policy.text import counted
from storage.database import Database
from storage.transaction import Tx

if TYPE_CHECKING:
    from bot.setup import Setup

P = ParamSpec("P")
T = TypeVar("T")

PATIENCE_SECONDS = 3


class Caller(Protocol):
    """Whoever runs a command, and what the command may use.

    Commands block, so in the running bot they have a thread of their own.
    """

    @property
    def actor(self) -> Actor: ...

    @property
    def is_admin(self) -> bool: ...

    @property
    def setup(self) -> "Setup":
        """The configuration, ready for use.

        It raises ConfigError, so a command that stops work must manage without it.
        """

    @property
    def database(self) -> Database: ...

    @property
    def workspaces(self) -> frozenset[str] | None:
        """The workspaces whose work the caller may see, or None for all."""

    @property
    def approves_in(self) -> frozenset[str] | None:
        """The workspaces whose work the caller may stop and manage, or None for all."""

    @property
    def evident_scopes(self) -> Collection[str]:
        """Scopes known to exist without loading `setup`."""

    @property
    def most_rows(self) -> int: ...

    def write(
        self, transaction: Callable[Concatenate[Tx, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T: ...

    def track(self, items: Iterable[T], description: str, total: int) -> Iterable[T]:
        """The items, with a progress bar where there is somewhere to draw one."""


def write_step(
    caller: Caller, step: Callable[Concatenate[Tx, P], T], /, *args: P.args, **kwargs: P.kwargs
) -> T:
    """Commit one write of many, then pause.

    SQLite keeps no queue of writers, so the running bot needs a gap after each.
    """
    began = time.monotonic()
    result = caller.write(step, *args, **kwargs)
    time.sleep((time.monotonic() - began) / 2)
    return result


def catch_up(
    caller: Caller,
    description: str,
    batches_behind: Callable[[Tx], int],
    next_batch: Callable[[Tx], T],
    add: Callable[[Tx, T], None],
) -> None:
    """Bring something that is made from the receipts up to date, as the running bot does once a minute.

    Only a terminal can show progress. Elsewhere a long backlog raises Refused, and is left to the bot.
    """
    began = time.monotonic()
    with caller.database.reading() as tx:
        behind = batches_behind(tx)
    for done in caller.track(range(behind), description, behind):
        if done and caller.actor.surface != "cli" and (spent := time.monotonic() - began) > PATIENCE_SECONDS:
            wait = counted(ceil(spent / done * (behind - done) / MINUTE), "minute")
            raise Refused(f"Signoff is still going through its earlier receipts. Ask again in about {wait}.")
        with caller.database.reading() as tx:
            batch = next_batch(tx)
        caller.write(add, batch)


def sees(caller: Caller, workspace: str) -> bool:
    return caller.workspaces is None or workspace in caller.workspaces


def manages(caller: Caller, workspace: str) -> bool:
    return caller.approves_in is None or workspace in caller.approves_in


def visible_workspaces(caller: Caller) -> list[str]:
    return [name for name in caller.setup.config.workspaces if sees(caller, name)]


def visible_workers(caller: Caller) -> list[str]:
    return [name for name, policy in caller.setup.policies.items() if sees(caller, policy.workspace)]
