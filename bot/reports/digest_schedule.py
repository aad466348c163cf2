"""When each workspace is owed a digest."""

from math import inf

from bot.config.schema import Config
from bot.reports import digest
from bot.setup import Setup
from policy.clock import is_ahead
from policy.schedules import Cron, due
from storage.marks import Mark
from storage.transaction import Tx

_SLOTS = Mark[float]("digest slot")


def send_due(tx: Tx, setup: Setup) -> None:
    """Owe each digest whose time has come.

    The slot is marked in the commit that owes its notices, so no restart repeats or loses one.
    """
    for workspace, slot in owed(tx, setup.config).items():
        if slot:
            digest.send(tx, setup, workspace)
        _SLOTS.put(tx, workspace, slot or tx.now)


def owed(tx: Tx, config: Config) -> dict[str, float | None]:
    """The slot that each workspace is owed, or None for one whose schedule starts now."""
    handled = _SLOTS.all(tx)
    found: dict[str, float | None] = {}
    for name, workspace in config.workspaces.items():
        if name not in handled or is_ahead(handled[name], tx.now):
            found[name] = None
        elif workspace.digest:
            schedule = Cron(workspace.digest, config.zone)
            if owed := due(schedule, handled[name], tx.now, inf):
                found[name] = owed.slot
    return found
