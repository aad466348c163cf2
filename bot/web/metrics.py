"""GET /metrics, for Prometheus. Figures from the database are the same on every node."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from prometheus_client import Metric, generate_latest

from policy.budgets import MICRODOLLARS
from storage import reports, spend
from storage.transaction import Tx


class _Scrape(NamedTuple):
    families: list[Metric]

    def collect(self) -> Iterable[Metric]:
        return self.families


def exposition(tx: Tx, problems: int, answers: Mapping[tuple[str, int], int]) -> bytes:
    spent = {where: amount / MICRODOLLARS for where, amount in spend.totals(tx).items()}
    families = [
        _family("receipts_total", "Receipts left.", ("worker", "kind"), reports.receipt_counts(tx)),
        _family("actions", "Actions that are not over.", ("workspace", "state"), reports.open_actions(tx)),
        _family("runs", "Runs that are not over.", ("state",), reports.open_runs(tx)),
        _family("spend_dollars", "Model cost today and this month.", ("scope", "period"), spent),
        _family("incidents", "Open incidents.", (), {(): reports.open_incidents(tx)}),
        _family("connectors_down", "This node's connectors that are not listening.", (), {(): problems}),
        _family("webhook_answers_total", "This node's answers to webhooks.", ("webhook", "status"), answers),
    ]
    return generate_latest(_Scrape(families))


def _family(name: str, meaning: str, labels: tuple[str, ...], values: Mapping[Any, float]) -> Metric:
    kind = "counter" if name.endswith("_total") else "gauge"
    family = Metric(f"signoff_{name.removesuffix('_total')}", meaning, kind)
    for key, value in values.items():
        family.add_sample(f"signoff_{name}", dict(zip(labels, map(str, key), strict=True)), value)
    return family
