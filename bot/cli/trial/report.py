"""A trial's results, for people and as JSON."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from bot.commands.reply import Listing, ReplySection, TextRow
from bot.triggers.trials.outcomes import TrialResult, TrialStep
from policy.budgets import MICRODOLLARS, dollars
from policy.signals import Signal
from policy.text import counted, excerpt
from storage.schema import to_json

Results = Sequence[tuple[Signal, list[TrialResult]]]
Before = Sequence[list[TrialResult]]
"""What really came of each signal, in a replay."""

LONGEST_VALUE = 2000

_TROUBLES = {"ask": "for a person", "block": "blocked", "fail": "failed", "skip": "skipped"}
_VERBS = {
    "ask": "ask a person",
    "block": "be blocked",
    "group": "group it",
    "leave": "leave it",
    "skip": "skip it",
}


def of(results: Results, before: Before | None = None, questions_cost: int = 0) -> Listing:
    if not results:
        return Listing("No stored signal of that time reaches a worker.")
    every = [outcome for _, found in results for outcome in found]
    verdicts = Counter(step.verdict for outcome in every for step in outcome.steps)
    counts = [counted(verdicts["propose"], "proposal"), counted(verdicts["do"], "action") + " without asking"]
    counts += [f"{verdicts[verdict]:,} {word}" for verdict, word in _TROUBLES.items() if verdicts[verdict]]
    cost = dollars(questions_cost + sum(outcome.cost for outcome in every))
    summary = f"{counted(len(results), 'signal')}: {', '.join(counts)}."
    cases = [(*result, before[index] if before else None) for index, result in enumerate(results)]
    return Listing(
        f"{summary} The model cost {cost}. Nothing was sent or changed.",
        ok=not verdicts["fail"],
        sections=[_section(*case) for case in cases],
        data=[item for case in cases for item in _items(*case)],
    )


def _section(signal: Signal, found: list[TrialResult], was: list[TrialResult] | None) -> ReplySection:
    title = excerpt(signal.headline, 150)
    rows = [row for outcome in found for row in _rows(outcome)]
    changed = was is not None and _brief(was) != _brief([_as_far_as(was, outcome) for outcome in found])
    return ReplySection(
        f"{signal.source} · {title}", (), rows, f"At the time: {_brief(was or [])}." * changed
    )


def _as_far_as(was: list[TrialResult], outcome: TrialResult) -> TrialResult:
    """A trial goes on past a proposal, and the real run may not have."""
    then = [step for each in was if each.worker == outcome.worker for step in each.steps if step.tool]
    stopped = then and then[-1].verdict == "propose"
    return outcome._replace(steps=outcome.steps[: len(then)]) if stopped else outcome


def _rows(outcome: TrialResult) -> Iterator[TextRow]:
    if not outcome.steps:
        yield f"{outcome.worker} would stop", "There is nothing to do."
    subject = outcome.worker
    for step in outcome.steps:
        yield (
            f"{subject} would {_VERBS.get(step.verdict, step.verdict)}",
            "\n".join([step.text, *_arguments(step)]),
        )
        if step.verdict == "propose":
            subject = "if accepted, it"


def _arguments(step: TrialStep) -> Iterator[str]:
    for name, value in (step.args or {}).items():
        text = value if isinstance(value, str) else to_json(value)
        yield f"{name}: {text[:LONGEST_VALUE]}" + " … (--json has all of it)" * (len(text) > LONGEST_VALUE)


def _brief(found: list[TrialResult]) -> str:
    calls = [
        f"{each.worker}: {step.verdict} {step.tool}" for each in found for step in each.steps if step.tool
    ]
    return "; ".join(calls) or "no action"


def _items(
    signal: Signal, found: list[TrialResult], was: list[TrialResult] | None
) -> Iterator[dict[str, Any]]:
    for outcome in found:
        item = {
            "trigger": signal.source,
            "title": signal.title,
            "worker": outcome.worker,
            "steps": [step._asdict() for step in outcome.steps],
            "cost": outcome.cost / MICRODOLLARS,
        }
        same_worker = (
            step._asdict() for each in was or () if each.worker == outcome.worker for step in each.steps
        )
        yield item if was is None else item | {"before": list(same_worker)}
