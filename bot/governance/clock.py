"""Noticing that the machine's clock has been set back, while Signoff ran or while it was stopped."""

from bot.config.schema import Config
from bot.governance import attention, receipts
from policy.clock import MINUTE, Duration, is_ahead
from policy.receipts import ReceiptKind
from policy.text import counted, listed
from storage import actions, clock
from storage.marks import SingleMark
from storage.notice_payloads import IncidentPayload
from storage.notices import NoticeKind
from storage.transaction import Tx

MOST_NAMED = 20
LAST_SEEN = SingleMark[float]("presence", "clock")


def watch(tx: Tx, config: Config) -> None:
    """Note the time. If it was later before, bring back the timers that were set then."""
    last = LAST_SEEN.get(tx)
    LAST_SEEN.put(tx, tx.now)
    if last and is_ahead(last, tx.now):
        clock.rewind(tx, last - tx.now)
        step = Duration(round((last - tx.now) / MINUTE) * MINUTE)
        receipts.leave(
            tx, ReceiptKind.CLOCK, f"The clock went back by {step}. Schedules and timers go on from now."
        )
        _tell_of_early_expiries(tx, config)


def _tell_of_early_expiries(tx: Tx, config: Config) -> None:
    """Their runs have ended and cannot go on, so a person must take over."""
    expired = actions.expired_early(tx)
    for workspace in config.workspaces:
        if ids := [action.id for action in expired if action.workspace == workspace]:
            named = listed([*ids[:MOST_NAMED], *["others"] * (len(ids) > MOST_NAMED)])
            text = f"While the clock was ahead, {counted(len(ids), 'proposal')} expired too early: {named}."
            advice = "No worker will propose that again. To see what was not done: show ID"
            payload = IncidentPayload(text=text, advice=advice, proposal=None)
            attention.tell(tx, config, workspace, NoticeKind.INCIDENT, payload=payload)
