"""What came of a signal, in the few words that a trial reports."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import orjson
from sqlalchemy import bindparam, select

from policy.actions import Action, State
from policy.calls import Risk
from policy.receipts import ReceiptKind
from policy.runs import Outcome as RunOutcome
from policy.runs import Run, RunState
from storage import actions, receipts, runs
from storage.transaction import Tx

_UNRUN = select(*receipts.receipts.c["signal", "worker", "kind", "detail"]).where(
    receipts.receipts.c.kind.in_([ReceiptKind.SKIPPED, ReceiptKind.GROUPED])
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
    cost: int = 0

    @property
    def went_well(self) -> bool:
        return not any(step.verdict in ("fail", "wait", "skip", "group") for step in self.steps)


def of_signal(tx: Tx, signal_id: int) -> list[TrialResult]:
    return [
        TrialResult(run.worker, list(_steps(tx, run)), _own_cost(tx, run))
        for run in runs.of_signal(tx, signal_id)
    ]


def passed_over(tx: Tx) -> dict[int, list[TrialResult]]:
    """By signal, the workers that it did not start. It reads every receipt: for a scratch database."""
    found: dict[int, list[TrialResult]] = {}
    for signal_id, worker, kind, detail in tx.stream(_UNRUN):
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


def _own_cost(tx: Tx, run: Run) -> int:
    costs = select(receipts.receipts.c.cost).where(receipts.receipts.c.run == run.id)
    return sum(cost for (cost,) in tx.stream(costs))


def _steps(tx: Tx, run: Run) -> Iterator[TrialStep]:
    for action in actions.of_run(tx, run.id):
        if action.is_question:
            yield TrialStep("ask", " ".join(action.preview.facts.values()))
            continue
        blocked = f" {action.outcome}" if action.state is State.BLOCKED else ""
        yield TrialStep(
            _verdict(action), f"{action.preview.title}.{blocked}", action.call.tool, action.call.args
        )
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
