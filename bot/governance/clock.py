"""Noticing that the machine's clock has been set back, while Signoff ran or while it was stopped."""

from bot.governance import receipts
from policy.clock import MINUTE, Duration, is_ahead
from storage import clock, marks
from storage.transaction import Tx


def watch(tx: Tx) -> None:
    """Note the time. If it was later before, bring back the timers that were set then."""
    last = marks.get(tx, marks.PRESENCE, "clock")
    marks.put(tx, marks.PRESENCE, "clock", tx.now)
    if last and is_ahead(last, tx.now):
        clock.rewind(tx, last - tx.now)
        step = Duration(round((last - tx.now) / MINUTE) * MINUTE)
        receipts.leave(tx, "clock", f"The clock went back by {step}. Schedules and timers go on from now.")
