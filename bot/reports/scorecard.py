"""How each worker did over some days, and how its latest version compares with the one before."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import date, datetime, timedelta
from math import ceil
from typing import NamedTuple

from bot.reports import help_questions
from bot.reports.help_questions import OpenQuestion
from policy.scores import Measure, Score, VersionFinding, finding, summed
from storage import scores
from storage.transaction import Tx
from storage.versions import HISTORY, UNRECORDED, WorkerVersion

MOST_BARS = 16
LEAST_BARS = 7
MOST_QUESTIONS = 10
COMPARED_DAYS = 30
"""How long a change stays news, and how much of the time before it is compared."""


class Days(NamedTuple):
    first: date
    last: date

    @property
    def length(self) -> int:
        return (self.last - self.first).days + 1

    @property
    def before(self) -> "Days":
        """As many days, just before these."""
        return Days(self.first - timedelta(self.length), self.first - timedelta(1))


class VersionScore(NamedTuple):
    number: int
    since: date | None
    """When it last came into force, if that was recorded."""
    changed: list[str]
    """The settings in which it differed from the version before."""
    score: Score


class VersionChange(NamedTuple):
    """The latest version's work since it came into force, beside the last days of the one before."""

    old: VersionScore
    new: VersionScore

    @property
    def finding(self) -> VersionFinding:
        return finding(self.old.score, self.new.score)


class WorkerScore(NamedTuple):
    worker: str
    workspace: str
    score: Score
    earlier: Score
    """Over as many days, just before."""
    versions: list[VersionScore]
    """Those that worked on these days, newest first."""
    change: VersionChange | None
    trend: list[tuple[Days, Score]]
    questions: list[OpenQuestion]


class Scorecard(NamedTuple):
    days: Days
    workers: list[WorkerScore]
    """Busiest first."""


class _DayScore(NamedTuple):
    day: date
    version: int
    score: Score


def compile_scorecard(
    tx: Tx, days: Days, workspaces: Collection[str] | None, listed: Iterable[tuple[str, str]] = ()
) -> Scorecard:
    """Gather the scores of some workspaces, or all. Those `listed`, by workspace and worker, may be idle."""
    histories = {
        worker: [version for version in history if _day_of(tx, version) <= days.last]
        for worker, history in HISTORY.all(tx).items()
    }
    changes = {worker: day for worker, history in histories.items() if (day := _news(tx, history, days))}
    first = min([days.before.first, *(day - timedelta(COMPARED_DAYS) for day in changes.values())])
    found: dict[tuple[str, str], list[_DayScore]] = defaultdict(list)
    for key, score in scores.of_days(tx, str(first), str(days.last)).items():
        if workspaces is None or key.workspace in workspaces:
            found[key.workspace, key.worker].append(
                _DayScore(date.fromisoformat(key.day), key.version, score)
            )
    active = {names for names, rows in found.items() if _within(rows, days)}
    workers = [
        _of_worker(tx, workspace, worker, found[workspace, worker], histories.get(worker, []), days)
        for workspace, worker in sorted({*listed, *active})
    ]
    return Scorecard(days, sorted(workers, key=lambda one: -one.score[Measure.SIGNALS]))


def _of_worker(
    tx: Tx, workspace: str, worker: str, rows: list[_DayScore], history: Sequence[WorkerVersion], days: Days
) -> WorkerScore:
    current = _within(rows, days)
    versions = _versions(tx, current, history)
    score = summed(version.score for version in versions)
    questions = []
    if score[Measure.HELP_GAPS]:
        questions = help_questions.commonest(tx, workspace, worker, *days, MOST_QUESTIONS)
    return WorkerScore(
        worker,
        workspace,
        score,
        earlier=_counts(_within(rows, days.before)),
        versions=versions,
        change=_change(tx, rows, history, days),
        trend=[(bar, _counts(_within(current, bar))) for bar in _bars(current, days)],
        questions=questions,
    )


def _versions(tx: Tx, rows: list[_DayScore], history: Sequence[WorkerVersion]) -> list[VersionScore]:
    """The versions that have done anything in these rows, newest first."""
    numbers = dict.fromkeys([*(version.number for version in reversed(history)), UNRECORDED])
    found = (_version(tx, number, rows, history) for number in numbers)
    return [version for version in found if not version.score.is_empty]


def _version(tx: Tx, number: int, rows: list[_DayScore], history: Sequence[WorkerVersion]) -> VersionScore:
    score = summed(row.score for row in rows if row.version == number)
    place = max((index for index, version in enumerate(history) if version.number == number), default=None)
    if place is None:
        return VersionScore(number, None, [], score)
    old, new = history[max(place - 1, 0)].parts, history[place].parts
    changed = [name for name in old | new if old.get(name) != new.get(name)]
    return VersionScore(number, _day_of(tx, history[place]), changed, score)


def _change(
    tx: Tx, rows: list[_DayScore], history: Sequence[WorkerVersion], days: Days
) -> VersionChange | None:
    """A version that never saw a signal, such as one with a slip that was mended at once, is passed over."""
    if not (day := _news(tx, history, days)):
        return None
    new = _version(tx, history[-1].number, _within(rows, Days(day, days.last)), history)
    before = _versions(tx, _within(rows, Days(day - timedelta(COMPARED_DAYS), days.last)), history)
    old = next((one for one in before if one.number != new.number and one.score[Measure.SIGNALS]), None)
    return VersionChange(old, new) if old else None


def _news(tx: Tx, history: Sequence[WorkerVersion], days: Days) -> date | None:
    """The day of a worker's latest change, if that is recent."""
    day = _day_of(tx, history[-1]) if len(history) > 1 else None
    return day if day and day >= min(days.first, days.last - timedelta(COMPARED_DAYS)) else None


def _bars(rows: list[_DayScore], days: Days) -> list[Days]:
    """The days of each bar: one, a week, or several weeks. The time before the first work is cut."""
    began = min([days.last - timedelta(LEAST_BARS), *(row.day for row in rows)])
    shown = Days(max(days.first, began), days.last)
    each = 1 if shown.length <= MOST_BARS else 7 * ceil(shown.length / MOST_BARS / 7)
    ends = [shown.last - timedelta(back) for back in reversed(range(0, shown.length, each))]
    return [Days(max(end - timedelta(each - 1), days.first), end) for end in ends]


def _within(rows: list[_DayScore], days: Days) -> list[_DayScore]:
    return [row for row in rows if days.first <= row.day <= days.last]


def _counts(rows: list[_DayScore]) -> Score:
    """The sum without its waits, which are most of the work of adding."""
    return summed(Score(row.score.counts) for row in rows)


def _day_of(tx: Tx, version: WorkerVersion) -> date:
    return datetime.fromtimestamp(version.at, tx.zone).date()
