"""How many effects may be in flight at once on one mailbox, or of one tool.

A crash leaves each of them unknown, so the rest of a backlog waits unclaimed.
"""

from bot.governance.judge import Wait
from policy.calls import Call
from policy.runs import Bottleneck
from storage import runs
from storage.transaction import Tx

PLACES = 32
PLACES_AT_A_MAILBOX = 4
"""Three SMTP connections are opened at a time, and meanwhile another send files its copy."""
LOOK_AGAIN_SECONDS = 60
"""In case a place is never passed on, as that of a killed run is not."""


def bottleneck_of(call: Call, outside_agent: str | None = None) -> Bottleneck | None:
    """Where a call needs a place before it runs.

    One that has no effect needs none, except that an outside agent's slow reads must not fill the runner.
    """
    if not call.has_effect:
        return Bottleneck(f"the reads of {outside_agent}", is_mailbox=False) if outside_agent else None
    if call.connector == "email" and call.account:
        return Bottleneck(call.account, is_mailbox=True)
    return Bottleneck(call.tool, is_mailbox=False)


def wait_for(tx: Tx, bottleneck: Bottleneck | None) -> Wait | None:
    """The wait for a place, if none is free."""
    if bottleneck and _is_full(tx, bottleneck):
        what = f"the mailbox {bottleneck.name}" if bottleneck.is_mailbox else bottleneck.name
        return Wait(f"it is in line for {what}", tx.now + LOOK_AGAIN_SECONDS, brief=True)
    return None


def leave(tx: Tx, bottleneck: Bottleneck | None) -> None:
    """Give the place of a run whose effect is over to the next in line."""
    if bottleneck:
        runs.wake_next(tx, bottleneck, LOOK_AGAIN_SECONDS)


def pass_on(tx: Tx, bottleneck: Bottleneck | None) -> None:
    """Wake the next in line, after a run that may have been woken for a place took none."""
    if bottleneck and not _is_full(tx, bottleneck):
        runs.wake_next(tx, bottleneck, LOOK_AGAIN_SECONDS)


def _is_full(tx: Tx, bottleneck: Bottleneck) -> bool:
    return runs.count_working(tx, bottleneck) >= (PLACES_AT_A_MAILBOX if bottleneck.is_mailbox else PLACES)
