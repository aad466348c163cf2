"""Whether this node's connectors are listening and its database answers. What stays down is an incident."""

from collections.abc import Collection
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

import structlog

from bot.config.schema import Config
from bot.governance import incidents
from connectors.errors import Unauthorized
from policy.clock import has_elapsed
from policy.secrets import redact
from storage import connectivity
from storage.errors import StorageDown
from storage.incidents import Incident
from storage.marks import SingleMark
from storage.notices import Notice
from storage.store import Store
from storage.transaction import Tx

GRACE_SECONDS = 30
"""Reconnecting is routine, so a short gap shows in the status but interrupts nobody."""
STEADY_SECONDS = 120
"""A full disk fails some writes and not others, so its incident ends only after this long with none."""

_OUTAGE_ENDED = SingleMark[float]("outage", "database")


log = structlog.get_logger()


class Outage(NamedTuple):
    since: float
    problem: str


class Health:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._problems: dict[str, str | None] = {}
        self._stored: dict[str, str | None] = {}
        self._outage: Outage | None = None
        store.on_down = self.lose_database

    def expect(self, name: str) -> None:
        self._problems.setdefault(name, "It has not connected yet.")

    def expected(self) -> set[str]:
        return set(self._problems)

    def elsewhere(self, name: str) -> None:
        """Stop reporting on a connector that another node looks after."""
        self._problems.pop(name, None)
        self._stored.pop(name, None)

    async def off(self, name: str) -> None:
        """Forget a connector that is not meant to be running."""
        await self._store.write(_forget, name)
        self.elsewhere(name)

    def problems(self) -> dict[str, str]:
        database = {"database": self._outage.problem} if self._outage else {}
        return database | {name: problem for name, problem in self._problems.items() if problem}

    async def up(self, name: str) -> None:
        await self._set(name, None, 0)

    async def down(self, name: str, error: Exception | str) -> None:
        await self._set(name, self._worded(error), 0 if isinstance(error, Unauthorized) else GRACE_SECONDS)

    def lose_database(self, error: Exception) -> None:
        """Note in memory that the database is down. There is nowhere to record this until it is back."""
        if not self._outage:
            self._outage = Outage(self._store.now(), self._worded(error))
            log.error("down", connector="database", problem=self._outage.problem)

    async def regain_database(self) -> None:
        outage = self._outage
        await self._store.write(_record_database, outage)
        if outage:
            self._outage = None
            log.info("up", connector="database")

    def _worded(self, error: Exception | str) -> str:
        return " ".join(redact(str(error) or type(error).__name__, self._store.database.secrets).split())

    async def _set(self, name: str, problem: str | None, grace: float) -> None:
        """Cheap to call on every poll: only a change is written."""
        if name not in self._stored or self._stored[name] != problem:
            with suppress(StorageDown):
                await self._store.write(_record, name, problem, grace)
                self._stored[name] = problem
        if problem != self._problems.get(name):
            _log(name, problem)
        self._problems[name] = problem


def carrier_of(config: Config, notice: Notice) -> str:
    """The connector that carries a notice, by the name under which its health is reported."""
    workspace = config.workspaces.get(notice.workspace)
    mailbox = workspace and notice.surface == "email" and workspace.review.email
    return connectivity.of_mailbox(mailbox) if mailbox else notice.surface


def forget_all_but(tx: Tx, names: Collection[str]) -> None:
    """Forget the health of every connector but these.

    A connector that has left the configuration would otherwise be down for ever.
    """
    for name in connectivity.problems(tx).keys() - set(names):
        _forget(tx, name)


def _forget(tx: Tx, name: str) -> None:
    connectivity.remove(tx, name)
    incidents.clear(tx, connectivity.incident_key(name), f"{name} is no longer watched.")


def _log(name: str, problem: str | None) -> None:
    if problem:
        log.warning("down", connector=name, problem=problem)
    else:
        log.info("up", connector=name)


def _record(tx: Tx, name: str, problem: str | None, grace: float) -> None:
    connectivity.put(tx, name, problem)
    key = connectivity.incident_key(name)
    if problem is None:
        incidents.clear(tx, key, f"{name} is working again.")
    else:
        advice = "Signoff keeps trying, and catches up once it is back."
        incidents.report(tx, Incident(key, f"{name} is down. {problem}", advice), grace)


def _record_database(tx: Tx, outage: Outage | None) -> None:
    """Every node that saw an outage reports it, and together they make one incident."""
    key = connectivity.incident_key("database")
    if outage:
        since = datetime.fromtimestamp(outage.since, tx.zone)
        text = f"Signoff could not use its database from {since:%d %b %H:%M}. {outage.problem}"
        advice = "It is back, and Signoff is catching up. Clicks and webhooks of that time were refused."
        incidents.report(tx, Incident(key, text, advice))
        _OUTAGE_ENDED.put(tx, tx.now)
    elif (ended := _OUTAGE_ENDED.get(tx)) and has_elapsed(STEADY_SECONDS, ended, tx.now):
        incidents.clear(tx, key, "The database has been steady since.")
        _OUTAGE_ENDED.remove(tx)
