"""Counting what arrives while Signoff is disabled or a capability is withheld, to tell people afterwards."""

from datetime import datetime
from typing import NamedTuple

from bot.governance import attention, judge, receipts
from bot.governance.controls import was_disabled
from bot.setup import Setup
from policy.receipts import ReceiptKind
from policy.text import counted
from storage import controls
from storage.marks import Mark
from storage.notice_payloads import IncidentPayload
from storage.notices import NoticeKind
from storage.transaction import Tx


class Tally(NamedTuple):
    capability: str
    """The one that was withheld. Empty if Signoff was disabled."""
    workspace: str
    noun: str
    source: str
    """Where they came from, to follow the noun: `to support`."""
    total: int = 1
    since: float = 0

    def __str__(self) -> str:
        return f"{counted(self.total, self.noun)} {self.source}".strip()

    @property
    def key(self) -> str:
        return ":".join((self.capability, self.workspace, self.noun, self.source))


_TALLIES = Mark[Tally]("passed over", lambda fields: Tally(**fields))


def count(tx: Tx, setup: Setup, more: Tally) -> None:
    """Add to a tally, if these were passed over for want of its capability, or after a `disable`."""
    if was_disabled(tx):
        more = more._replace(capability="")
    if more.total and _is_missed(tx, setup, more):
        known = _TALLIES.get(tx, more.key) or more._replace(total=0, since=tx.now)
        _TALLIES.put(tx, more.key, known._replace(total=known.total + more.total))


def tell(tx: Tx, setup: Setup) -> list[Tally]:
    """Tell each workspace what it missed while something was off that is back, and return those tallies."""
    if not controls.current(tx).enabled:
        return []
    tallies = _TALLIES.all(tx).values()
    ended = [tally for tally in tallies if not _is_missed(tx, setup, tally)]
    for tally in ended:
        _TALLIES.remove(tx, tally.key)
        since = datetime.fromtimestamp(tally.since, tx.zone)
        why = f"{tally.capability} was taken away" if tally.capability else "it was disabled"
        text = f"While {why}, Signoff passed over {tally}, from {since:%d %b %H:%M}."
        advice = "No worker will take up what was passed over, so someone should look at it."
        receipts.leave(
            tx, ReceiptKind.SKIPPED, text, workspace=tally.workspace, capability=tally.capability or None
        )
        if tally.workspace in setup.config.workspaces:
            payload = IncidentPayload(text=text, advice=advice, proposal=None)
            attention.tell(tx, setup.config, tally.workspace, NoticeKind.INCIDENT, payload=payload)
    return ended


def _is_missed(tx: Tx, setup: Setup, tally: Tally) -> bool:
    if not tally.capability:
        return was_disabled(tx)
    return controls.current(tx).enabled and judge.is_withheld(tx, setup, tally.capability)
