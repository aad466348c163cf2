"""How many effects may be in flight at once on one mailbox, or of one tool.

A crash leaves each of them unknown, so the rest of a backlog waits unclaimed.
"""

from bot.governance.judge import Wait
from bot.tools.tool import Tool
from policy.calls import Call
from policy.runs import Bottleneck
from storage import runs
from storage.transaction import Tx

PLACES = 4
"""Where a repeat would hurt. A mailbox opens three SMTP connections, while a fourth send files its copy."""
PLACES_IF_REPEATABLE = 32
LOOK_AGAIN_SECONDS = 60
"""In case a place is never passed on, as that of a killed run is not."""


def bottleneck_of(call: Call, tool: Tool | None, outside_agent: str | None = None) -> Bottleneck | None:
    """Where a call needs a place before it runs.

    One that has no effect needs none, except that an outside agent's slow reads must not fill the runner.
    """
    if not call.has_effect:
        return Bottleneck(f"the reads of {outside_agent}", PLACES_IF_REPEATABLE) if outside_agent else None
    if call.connector == "email" and call.account:
        return Bottleneck(f"the mailbox {call.account}", PLACES)
    is_repeatable = tool and (tool.repeatable or tool.idempotent)
    return Bottleneck(call.tool, PLACES_IF_REPEATABLE if is_repeatable else PLACES)


def wait_for(tx: Tx, bottleneck: Bottleneck | None) -> Wait | None:
    """The wait for a place, if none is free."""
    if bottleneck and _is_full(tx, bottleneck):
        return Wait(f"it is in line for {bottleneck.name}", tx.now + LOOK_AGAIN_SECONDS, brief=True)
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
    return runs.count_working(tx, bottleneck) >= bottleneck.places
