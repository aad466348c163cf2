"""What each digest covers: all since the one before, so that nothing is counted twice or left out."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple, TypedDict

from bot.reports.scorecard import Days
from policy.receipts import ReceiptKind
from storage import receipts as stored_receipts
from storage import reports, scores
from storage.marks import Mark
from storage.transaction import Tx


class _Latest(TypedDict, total=False):
    """A workspace's last digest: its `last` receipt, and what it had counted of its `day`, by worker."""

    at: float
    last: int
    day: str
    proposed: dict[str, int]
    spent: dict[str, int]
    tried: dict[str, int]


_LATEST = Mark[_Latest]("digest")


class DigestPeriod(NamedTuple):
    """What one digest covers. It is fixed when the digest is owed, and is its notices' payload."""

    since: float | None
    """When the digest before it was made."""
    first: int
    last: int
    """The chain's head: this receipt, whose hash is `head`."""
    head: str
    drafted: dict[str, int]
    spent: dict[str, int]
    workers: Sequence[str] = ()
    suggestions: Sequence[tuple[str, str]] = ()
    """Trust that a worker has earned: the reason, and the command that gives it."""
    week: str | None = None
    """The Monday of the week that it reports on. A week's first digest does so for the week before."""
    tried: dict[str, int] | None = None
    """The part of `spent` that went on trials."""


def current(tx: Tx, workspace: str) -> DigestPeriod:
    # Tallies are by whole days, so what the last digest had already counted of its day is taken off.
    latest = _LATEST.get(tx, workspace) or {}
    sums = _sums(tx, workspace, latest.get("day", ""))
    drafted = dict(sums[ReceiptKind.PROPOSED] - Counter(latest.get("proposed")))
    spent = dict(sums["spent"] - Counter(latest.get("spent")))
    tried = dict(sums["tried"] - Counter(latest.get("tried")))
    number, head = stored_receipts.head(tx)
    first, week = latest.get("last", 0) + 1, _week_owed(tx, workspace, latest.get("day", ""))
    return DigestPeriod(latest.get("at"), first, number, head.hex(), drafted, spent, week=week, tried=tried)


def close(tx: Tx, workspace: str, period: DigestPeriod) -> None:
    """Have the next period start where this one ends."""
    sums = _sums(tx, workspace, tx.today)
    latest = _Latest(
        at=tx.now,
        last=period.last,
        day=tx.today,
        proposed=sums[ReceiptKind.PROPOSED],
        spent=sums["spent"],
        tried=sums["tried"],
    )
    _LATEST.put(tx, workspace, latest)


def _week_owed(tx: Tx, workspace: str, last_digest: str) -> str | None:
    """Last week's Monday, if the workers had work then and this week has had no digest."""
    today = date.fromisoformat(tx.today)
    week = week_from(today - timedelta(days=today.weekday() + 7))
    if last_digest > str(week.last):
        return None
    has_work = any(key.workspace == workspace for key in scores.of_days(tx, *map(str, week)))
    return str(week.first) if has_work else None


def week_from(monday: date) -> Days:
    return Days(monday, monday + timedelta(days=6))


def _sums(tx: Tx, workspace: str, first_day: str) -> dict[str, Counter[str]]:
    sums: dict[str, Counter[str]] = defaultdict(Counter)
    for _, worker, kind, count in reports.figures(tx, workspace, first_day):
        sums[kind][worker] += count
    return sums
