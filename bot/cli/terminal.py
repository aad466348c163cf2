"""The caller at a terminal, who has full authority and may act as anyone."""

import sys
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from getpass import getuser
from pathlib import Path
from typing import TYPE_CHECKING, Concatenate

from bot.commands.caller import P, T
from bot.commands.reply import Misused
from bot.config.errors import ConfigError, unknown
from bot.config.essentials import Essentials, database_file, locate, read_essentials
from connectors.aside import SetAside, Tries
from policy.actions import Actor
from policy.scopes import worker_scope, workspace_scope
from storage.database import Database
from storage.transaction import Tx

if TYPE_CHECKING:
    from bot.setup import Setup


@dataclass
class Terminal:
    """The caller at a terminal.

    Everything is loaded when first asked for, so a command pays only for what it uses.
    """

    config_option: Path | None = None
    as_option: str | None = None
    essential: bool = False
    """The command must start fast, and work while the configuration is invalid."""

    workspaces = approves_in = None
    most_rows = 500

    @cached_property
    def path(self) -> Path:
        return locate(self.config_option)

    @cached_property
    def setup(self) -> "Setup":
        from bot.config.loading import load
        from bot.setup import set_up

        return set_up(load(self.path))

    @cached_property
    def database(self) -> Database:
        if found := self._essentials:
            return Database(found.database, found.zone)
        return self.setup.open_database()

    @cached_property
    def actor(self) -> Actor:
        people, admins = self._people_and_admins
        if people and self.as_option not in (None, *people):
            raise Misused(f"--as: {unknown('person', str(self.as_option), people)}")
        return Actor(self.as_option or next(iter([*admins, *people]), None) or getuser(), "cli")

    @property
    def is_admin(self) -> bool:
        _, admins = self._people_and_admins
        return self.actor.name in admins or not admins

    @property
    def evident_scopes(self) -> Collection[str]:
        found = self._essentials
        return [*map(worker_scope, found.workers), *map(workspace_scope, found.workspaces)] if found else []

    def write(self, transaction: Callable[Concatenate[Tx, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        tries = Tries(lambda tx: transaction(tx, *args, **kwargs))
        while True:
            try:
                with self.database.writing() as tx:
                    return tries.run(tx)
            except SetAside:  # A running bot waits for the database's lock too.
                tries.catch_up()

    def track(self, items: Iterable[T], description: str, total: int) -> Iterable[T]:
        if not sys.stderr.isatty():
            return items
        from bot.cli.drawing import with_progress_bar

        return with_progress_bar(items, description, total)

    def close(self) -> None:
        if "database" in vars(self):
            self.database.close()

    @property
    def _people_and_admins(self) -> tuple[Collection[str], Collection[str]]:
        source = self._essentials or self.setup.config
        return source.people, source.admins

    @cached_property
    def _essentials(self) -> Essentials | None:
        """None when the whole configuration must be loaded after all: its database is in doubt or is new."""
        if not self.essential:
            return None
        try:
            found = read_essentials(self.path)
            file = database_file(found.database)
            if file and not file.exists():
                raise ConfigError(f"There is no database at {file}, so nothing was done.")
        except ConfigError as doubt:
            try:
                self.setup  # noqa: B018 - a valid configuration settles the doubt
            except ConfigError as invalid:
                raise ConfigError("\n".join(dict.fromkeys([str(doubt), str(invalid)]))) from None
            return None
        return found
