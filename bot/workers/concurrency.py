"""How many effects may be in flight at once on one mailbox, or of one tool.

A crash leaves each of them unknown, so the rest of a backlog waits unclaimed. A run names its lane in its
`reason`: while it is working it has a place there, and while it is ready it waits for one.
"""

from bot.governance.judge import Wait
from policy.calls import Call
from storage import runs
from storage.transaction import Tx

PLACES = 32
PLACES_AT_A_MAILBOX = 4
"""Three SMTP connections are opened at a time, and meanwhile another send files its copy."""
LOOK_AGAIN_SECONDS = 60
"""In case a place is never passed on, as that of a killed run is not."""

_LANE = "it is in line for "
_MAILBOX = f"{_LANE}the mailbox "


def lane_of(call: Call) -> str | None:
    if not call.has_effect:
        return None
    if call.connector == "email" and call.account:
        return _MAILBOX + call.account
    return _LANE + call.tool


def wait_for(tx: Tx, lane: str | None) -> Wait | None:
    if lane and _is_full(tx, lane):
        return Wait(lane, tx.now + LOOK_AGAIN_SECONDS, brief=True)
    return None


def leave(tx: Tx, lane: str | None) -> None:
    """Hand the place of a run whose effect is over to the next in line."""
    if lane:
        runs.wake_next(tx, lane, LOOK_AGAIN_SECONDS)


def pass_on(tx: Tx, reason: str | None) -> None:
    """Wake the next in line, after a run that may have been woken for a place took none."""
    if reason and reason.startswith(_LANE) and not _is_full(tx, reason):
        runs.wake_next(tx, reason, LOOK_AGAIN_SECONDS)


def _is_full(tx: Tx, lane: str) -> bool:
    return runs.count_working(tx, lane) >= (PLACES_AT_A_MAILBOX if lane.startswith(_MAILBOX) else PLACES)
