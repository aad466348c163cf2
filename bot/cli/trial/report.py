"""The results of `try`, for people and as JSON."""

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

LONGEST_VALUE = 2000

_TROUBLES = {"ask": "for a person", "block": "blocked", "fail": "failed", "skip": "skipped"}
_VERBS = {
    "ask": "ask a person",
    "block": "be blocked",
    "group": "group it",
    "leave": "leave it",
    "skip": "skip it",
}


def of(results: Results, cost: int) -> Listing:
    every = [outcome for _, found in results for outcome in found]
    verdicts = Counter(step.verdict for outcome in every for step in outcome.steps)
    counts = [counted(verdicts["propose"], "proposal"), counted(verdicts["do"], "action") + " without asking"]
    counts += [f"{verdicts[verdict]:,} {word}" for verdict, word in _TROUBLES.items() if verdicts[verdict]]
    summary = f"{counted(len(results), 'signal')}: {', '.join(counts)}."
    return Listing(
        f"{summary} The model cost {dollars(cost)}. Nothing was sent or changed.",
        ok=not verdicts["fail"],
        sections=[_section(*result) for result in results],
        data=[item(signal, outcome) for signal, found in results for outcome in found],
    )


def item(signal: Signal, outcome: TrialResult) -> dict[str, Any]:
    """One run, as JSON."""
    return {
        "trigger": signal.source,
        "title": signal.title,
        "worker": outcome.worker,
        "steps": [step._asdict() for step in outcome.steps],
        "cost": outcome.cost / MICRODOLLARS,
    }


def arguments(step: TrialStep) -> Iterator[str]:
    for name, value in (step.args or {}).items():
        yield f"{name}: {shortened(value if isinstance(value, str) else to_json(value))}"


def shortened(text: str) -> str:
    return text[:LONGEST_VALUE] + " … (--json has all of it)" * (len(text) > LONGEST_VALUE)


def _section(signal: Signal, found: list[TrialResult]) -> ReplySection:
    rows = [row for outcome in found for row in _rows(outcome)]
    return ReplySection(f"{signal.source} · {excerpt(signal.headline, 150)}", (), rows)


def _rows(outcome: TrialResult) -> Iterator[TextRow]:
    if not outcome.steps:
        yield f"{outcome.worker} would stop", "There is nothing to do."
    subject = outcome.worker
    for step in outcome.steps:
        yield (
            f"{subject} would {_VERBS.get(step.verdict, step.verdict)}",
            "\n".join([step.text, *arguments(step)]),
        )
        if step.verdict == "propose":
            subject = "if accepted, it"
