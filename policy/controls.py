"""The switches that people throw while the bot runs: consent, stops, revocations, rungs and caps."""

from collections.abc import Collection, Iterable
from enum import StrEnum
from typing import NamedTuple

from policy.budgets import Budget, Period
from policy.ladder import Rung
from policy.scopes import EVERYTHING, capability_scope, worker_scope


class Switch(StrEnum):
    CONSENT = "consent"
    PAUSE = "pause"
    KILL = "kill"
    BREAKER = "breaker"
    REVOKED = "revoked"
    RUNG = "rung"
    DAILY_CAP = "daily"
    MONTHLY_CAP = "monthly"
    RUN_CAP = "run"
    UNMETERED = "unmetered"
    """A workspace's spend on some days was lost with a database."""


STOPS = {Switch.KILL: "killed", Switch.BREAKER: "stopped by a breaker", Switch.PAUSE: "paused"}
_CAPS: dict[Switch, Period] = {
    Switch.RUN_CAP: "run",
    Switch.DAILY_CAP: "daily",
    Switch.MONTHLY_CAP: "monthly",
}


class Control(NamedTuple):
    switch: Switch
    scope: str
    """`everything`, or a kind and a name: `worker:support`."""
    person: str
    at: float
    until: float | None = None
    value: str = ""
    """A rung, a cap in microdollars, why a breaker tripped, or the days that are unmetered."""
    definition: str = ""
    """For a rung, the worker's definition when it was given."""

    def describe_stop(self) -> str:
        by = f" by {self.person}" if self.person else ""
        return f"{self.scope} is {STOPS[self.switch]}{by}"


class Controls:
    """The switches in force at one moment."""

    def __init__(self, controls: Iterable[Control], now: float) -> None:
        self._by_name = {(c.switch, c.scope): c for c in controls if c.until is None or c.until > now}
        self.stops = [control for control in self._by_name.values() if control.switch in STOPS]
        self._caps = [control for control in self._by_name.values() if control.switch in _CAPS]
        self.enabled = (Switch.CONSENT, EVERYTHING) in self._by_name

    def get(self, switch: Switch, scope: str) -> Control | None:
        return self._by_name.get((switch, scope))

    def is_revoked(self, capability: str) -> bool:
        return (Switch.REVOKED, capability_scope(capability)) in self._by_name

    def stop_for(self, scopes: Collection[str]) -> Control | None:
        """The stop that covers these scopes: a kill, if there is also a pause."""
        if not self.stops:
            return None
        covering = (stop for stop in self.stops if covers(stop.scope, scopes))
        return min(covering, key=lambda stop: stop.switch is not Switch.KILL, default=None)

    def rung(self, worker: str, configured: Rung, definition: str) -> Rung:
        """The rung that a worker stands on now.

        A demotion lasts; a promotion lasts while the worker is the one that earned it.
        """
        given = self.get(Switch.RUNG, worker_scope(worker))
        if given and (given.definition == definition or Rung(given.value).height < configured.height):
            return Rung(given.value)
        return configured

    def unmetered_days(self, scope: str) -> list[str]:
        lost = self.get(Switch.UNMETERED, scope)
        return lost.value.split() if lost else []

    def capped(self, budgets: Iterable[Budget], scopes: Collection[str]) -> list[Budget]:
        """The configured budgets, and the caps set on these scopes. All must hold, so a cap only lowers."""
        caps = [
            Budget(cap.scope, _CAPS[cap.switch], int(cap.value)) for cap in self._caps if cap.scope in scopes
        ]
        return [*caps, *budgets]


def covers(scope: str, scopes: Collection[str]) -> bool:
    return scope == EVERYTHING or scope in scopes
