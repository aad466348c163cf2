"""What was last known of each connector, under the name that the status shows for it."""

from typing import TypedDict

from storage import incidents
from storage.marks import Mark
from storage.transaction import Tx


class _Health(TypedDict):
    problem: str | None
    since: float


_HEALTH = Mark[_Health]("health")


def of_mailbox(mailbox: str) -> str:
    return f"mailbox {mailbox}"


def of_server(server: str) -> str:
    return f"mcp {server}"


def incident_key(name: str) -> str:
    return f"down:{name}"


def is_down(tx: Tx, name: str) -> bool:
    return incidents.get(tx, incident_key(name)) is not None


def problems(tx: Tx) -> dict[str, str | None]:
    """Each connector's problem by its name, with None for one that works."""
    return {name: mark["problem"] for name, mark in _HEALTH.all(tx).items()}


def put(tx: Tx, name: str, problem: str | None) -> None:
    _HEALTH.put(tx, name, {"problem": problem, "since": tx.now})


def remove(tx: Tx, name: str) -> None:
    _HEALTH.remove(tx, name)
