"""Leaving receipts. Each joins the chain in the same commit as the change that it records."""

from collections.abc import Sequence
from typing import Any

from policy.actions import Action, Actor
from policy.receipts import Receipt
from policy.runs import Run
from storage.transaction import Tx


def leave(
    tx: Tx,
    kind: str,
    text: str,
    *,
    actor: Actor | None = None,
    rules: Sequence[str] = (),
    detail: dict[str, Any] | None = None,
    **facts: Any,
) -> None:
    """`facts` are fields of a Receipt, and are kept. `text` and `detail` are content, which can be erased."""
    person, surface = actor or (None, None)
    receipt = Receipt(tx.now, kind, rules=",".join(rules) or None, person=person, surface=surface, **facts)
    tx.receipts.append((receipt, {"text": text, **detail} if detail else {"text": text}))


def of_run(run: Run) -> dict[str, Any]:
    return {
        "workspace": run.workspace,
        "worker": run.worker,
        "run": run.id,
        "signal": run.signal_id,
        "trigger": run.cause.badge,
    }


def of_action(action: Action) -> dict[str, Any]:
    return {
        "workspace": action.workspace,
        "worker": action.worker,
        "run": action.run_id,
        "signal": action.signal_id,
        "trigger": action.trigger,
        "proposal": action.id,
        "tool": action.call.tool,
        "capability": action.call.capability or None,
        "risk": action.call.risk,
        "key": action.key,
        "rules": action.rules,
    }
