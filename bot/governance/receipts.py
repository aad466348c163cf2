"""Leaving receipts. Each joins the chain in the same commit as the change that it records."""

from collections.abc import Sequence
from typing import Any, TypedDict, Unpack

from policy.actions import Action, Actor
from policy.receipts import Receipt, ReceiptKind
from policy.runs import Run
from storage.transaction import Tx


class ReceiptFacts(TypedDict, total=False):
    """The fields of a Receipt that say what it is about."""

    workspace: str | None
    worker: str | None
    run: int | None
    signal: int | None
    trigger: str | None
    proposal: str | None
    tool: str | None
    capability: str | None
    risk: str | None
    key: str | None


def leave(
    tx: Tx,
    kind: ReceiptKind,
    text: str,
    about: Run | Action | None = None,
    *,
    actor: Actor | None = None,
    rules: Sequence[str] = (),
    detail: dict[str, Any] | None = None,
    cost: int = 0,
    upto: int | None = None,
    **facts: Unpack[ReceiptFacts],
) -> None:
    """Add a receipt to the transaction. Its facts are those of `about`, or without one, `facts`.

    Facts are kept. `text` and `detail` are content, which can be erased.
    """
    if isinstance(about, Action):
        facts, rules = _of_action(about), about.rules
    elif about:
        facts = _of_run(about)
    person, surface = actor or (None, None)
    named = ",".join(rules) or None
    receipt = Receipt(
        tx.now, kind, rules=named, person=person, surface=surface, cost=cost, upto=upto, **facts
    )
    tx.receipts.append((receipt, {"text": text, **detail} if detail else {"text": text}))


def _of_run(run: Run) -> ReceiptFacts:
    return {
        "workspace": run.workspace,
        "worker": run.worker,
        "run": run.id,
        "signal": run.signal_id,
        "trigger": run.cause.badge,
    }


def _of_action(action: Action) -> ReceiptFacts:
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
    }
