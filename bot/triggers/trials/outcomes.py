"""What came of a signal, in the few words that a trial reports."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import orjson
from sqlalchemy import bindparam, select

from bot.governance.budgets import Bill
from policy.actions import Action, State
from policy.calls import Risk
from policy.receipts import ReceiptKind
from policy.runs import Outcome as RunOutcome
from policy.runs import Run, RunState
from storage import actions, receipts
from storage.transaction import Tx

_COSTS = select(*receipts.receipts.c["cost", "detail"]).where(
    receipts.receipts.c.run == bindparam("run"), receipts.receipts.c.kind == ReceiptKind.METERED
)
_UNRUN = select(*receipts.receipts.c["signal", "worker", "kind", "detail"]).where(
    receipts.receipts.c.id > bindparam("after"),
    receipts.receipts.c.kind.in_([ReceiptKind.SKIPPED, ReceiptKind.GROUPED]),
)
_PROPOSED = select(receipts.receipts.c.id, receipts.receipts.c.proposal).where(
    receipts.receipts.c.id > bindparam("after"), receipts.receipts.c.kind == ReceiptKind.PROPOSED
)


class TrialStep(NamedTuple):
    verdict: str
    """read, do, propose, block, fail, wait, withdraw, answer, ask, leave, skip or group."""
    text: str
    tool: str | None = None
    args: dict[str, Any] | None = None


class TrialResult(NamedTuple):
    worker: str
    steps: list[TrialStep]
    actions: Sequence[Action] = ()
    """Those behind its first steps. A step beyond them says how the run ended."""
    bills: Sequence[Bill] = ()
    """One for each of its model calls."""

    @property
    def cost(self) -> int:
        return sum(bill.cost for bill in self.bills)

    @property
    def went_well(self) -> bool:
        return not any(step.verdict in ("fail", "wait", "skip", "group") for step in self.steps)


def result_of(tx: Tx, run: Run) -> TrialResult:
    taken, bills = actions.of_run(tx, run.id), [_bill(*row) for row in tx.all(_COSTS, run=run.id)]
    return TrialResult(run.worker, [*map(step_of, taken), *_ending(run)], taken, bills)


def step_of(action: Action) -> TrialStep:
    if action.is_question:
        return TrialStep("ask", " ".join(action.preview.facts.values()))
    blocked = f" {action.outcome}" if action.state is State.BLOCKED else ""
    return TrialStep(
        _verdict(action), f"{action.preview.title}.{blocked}", action.call.tool, action.call.args
    )


def passed_over(tx: Tx, after: int) -> dict[int, list[TrialResult]]:
    """By signal, the workers that it did not start, from the receipts after a number."""
    found: dict[int, list[TrialResult]] = {}
    for signal_id, worker, kind, detail in tx.all(_UNRUN, after=after):
        step = (
            TrialStep("group", "It joins an earlier run.")
            if kind == ReceiptKind.GROUPED
            else TrialStep("skip", orjson.loads(detail)["text"])
        )
        found.setdefault(signal_id, []).append(TrialResult(worker, [step]))
    return found


def proposed_after(tx: Tx, receipt: int) -> dict[int, str]:
    """The ids of later proposals, by the number of their receipt."""
    return {row[0]: row[1] for row in tx.all(_PROPOSED, after=receipt)}


def _bill(cost: int, stored: str | None) -> Bill:
    detail = orjson.loads(stored or "{}")
    return Bill(cost, detail.get("text", ""), detail.get("tokens"))


def _ending(run: Run) -> Iterator[TrialStep]:
    ending = {RunState.FAILED: "fail", RunState.READY: "wait", RunState.ENDED: "withdraw"}.get(run.state)
    if ending:
        yield TrialStep(ending, run.reason or "")
    elif run.answer and run.state is RunState.DONE:
        yield TrialStep("leave" if run.outcome is RunOutcome.NOTHING_TO_DO else "answer", run.answer)


def _verdict(action: Action) -> str:
    if action.route:
        return "propose"
    if action.state is State.BLOCKED:
        return "block"
    return "read" if action.call.risk is Risk.READ else "do"
