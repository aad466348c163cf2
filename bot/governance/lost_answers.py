"""Asking again for an answer that was lost, where the other side honours the action's key.

The action stays running meanwhile, as it may have happened: nothing can then cancel it as if it had not.
"""

from bot.governance import transitions
from bot.tools.tool import Tool
from policy.actions import Action, State
from policy.clock import HOUR
from policy.receipts import ReceiptKind
from policy.runs import OPEN_RUNS, Run
from storage.transaction import Tx

ASKING_SECONDS = HOUR
"""From the request whose answer was lost. The other side must remember a key for this long."""

ASKING_AGAIN = "An answer was lost. Signoff repeats such a request under its key, so it happens only once."
"""It stays on the card, so it must still be true once the action has ended."""


def may_ask_again(tx: Tx, tool: Tool | None, run: Run, action: Action) -> bool:
    """Whether sending a running action once more cannot make it happen twice."""
    is_in_time = action.started_at is not None and abs(tx.now - action.started_at) < ASKING_SECONDS
    is_wanted = action.state is State.RUNNING and run.state in OPEN_RUNS
    return bool(tool and tool.idempotent) and is_in_time and is_wanted


def note(tx: Tx, action: Action, why: str) -> Action:
    """Record an attempt that brought no answer. Its run is to ask again."""
    return transitions.move(
        tx,
        action,
        State.RUNNING,
        f"Attempt {action.attempts} brought no answer, so it is asked for again under the same key. {why}",
        kind=ReceiptKind.RETRYING,
        detail={"attempt": action.attempts},
        outcome=why,
        remarks=list(dict.fromkeys([*action.remarks, ASKING_AGAIN])),
    )
