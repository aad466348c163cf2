"""A scorecard in plain words, the same on every surface: two answers first, and then the figures."""

from collections.abc import Iterator, Mapping
from datetime import date
from typing import NamedTuple

from bot.reports.charts import NO_VALUE, sparkline
from bot.reports.scorecard import (
    COMPARED_DAYS,
    MOST_QUESTIONS,
    Days,
    Scorecard,
    VersionChange,
    VersionScore,
    WorkerScore,
)
from policy.budgets import MICRODOLLARS, dollars
from policy.clock import DAY, HOUR, MINUTE
from policy.scores import ENOUGH_DECISIONS, Measure, Score, VersionFinding
from policy.text import counted, listed
from storage.versions import UNRECORDED

_OUTCOMES = {
    Measure.DONE: "done",
    Measure.NOTHING_TO_DO: "with nothing to do",
    Measure.NEEDS_PERSON: "needed a person",
    Measure.FAILED: "failed",
    Measure.STOPPED: "stopped",
    Measure.GROUPED: "joined another",
}
_FATES = {
    Measure.ACCEPTED: "accepted unedited",
    Measure.EDITED: "edited",
    Measure.RESPONDED: "sent back",
    Measure.IGNORED: "ignored",
    Measure.LAPSED: "closed undecided",
}
_OTHER_CALLS = {Measure.UNASKED: "done without asking", Measure.BLOCKED: "blocked"}
_FINDINGS = {
    VersionFinding.BETTER: "Yes.",
    VersionFinding.WORSE: "No, it is worse.",
    VersionFinding.UNCLEAR: "No clear difference.",
    VersionFinding.TOO_EARLY: "Too early to tell.",
}


class Topic(NamedTuple):
    """One titled part of a report. Its rows are labels and values, and may quote untrusted text."""

    title: str
    rows: list[tuple[str, str]]
    note: str = ""


class ScorecardWords(NamedTuple):
    answers: list[Topic]
    """Whether it is worth it, and whether a new version is better. Each row is about one worker."""
    overview: list[Topic]
    """The charts, and what the help pages did not answer."""
    figures: list[Topic]
    """One for each version of each worker."""


def span(days: Days) -> str:
    is_long = days.length > 300
    return " to ".join(dict.fromkeys(f"{_day(day)} {day.year}" if is_long else _day(day) for day in days))


def in_words(card: Scorecard) -> ScorecardWords:
    busy = [one for one in card.workers if not one.score.is_empty]
    idle = [one.worker for one in card.workers if one.score.is_empty]
    worth = [(one.worker, " ".join(_worth(one, card.days))) for one in busy]
    changes = [(one.worker, " ".join(_change(one.change))) for one in card.workers if one.change]
    answers = [
        Topic("Is it worth it?", worth, f"No work came for {listed(idle, 'or')}." if idle else ""),
        Topic("Is the new version better?", changes),
    ]
    overview = [*map(_trend, busy), _questions(busy)]
    figures = [
        Topic(_title(one, version), [row for row in _figures(version.score) if row[1]])
        for one in busy
        for version in one.versions
        if {*+version.score.counts} != {Measure.OTHER_COST}
    ]
    return ScorecardWords(*([topic for topic in some if topic.rows] for some in (answers, overview, figures)))


def _worth(worker: WorkerScore, days: Days) -> Iterator[str]:
    score, earlier = worker.score, worker.earlier
    cost = f" for {dollars(score[Measure.RUN_COST])} in model cost" if score[Measure.RUN_COST] else ""
    yield f"It handled {counted(score[Measure.SIGNALS], 'signal')}{cost}, and {_interrupted(score)}."
    if score.decided:
        edited = f", and {score[Measure.EDITED]:,} more after an edit" if score[Measure.EDITED] else ""
        yield f"People accepted {_unedited(score, 'proposal')} unedited{edited}."
    elif score[Measure.PROPOSED]:
        yield "None of its proposals has been decided."
    if score.decided and not score.is_telling:
        yield "That is too few to judge by."
    elif score.is_telling and earlier.is_telling:
        yield f"In the {counted(days.length, 'day')} before, {earlier.share_unedited:.0%} went unedited."
    if score.to_answer.total() >= ENOUGH_DECISIONS:
        yield f"Half of its answers went out within {_wait(score.to_answer.median() or 0)}."
    if unasked := score[Measure.UNASKED]:
        yield f"It did {counted(unasked, 'thing')} without having to ask."
    if other := score[Measure.OTHER_COST]:
        yield f"Its trials and conditions cost {dollars(other)} more."


def _interrupted(score: Score) -> str:
    times = score[Measure.INTERRUPTIONS]
    return f"interrupted people {_times(times)}" if times else "interrupted nobody"


def _change(change: VersionChange) -> Iterator[str]:
    old, new = change.old.score, change.new.score
    yield _FINDINGS[change.finding]
    name = f"{_name(change.new).capitalize()} ({_origin(change.new)})"
    before = f"In the {COMPARED_DAYS} days before, {_name(change.old)} had"
    if not new.decided:
        yield f"{name} has had no proposal decided."
    else:
        yield f"{name} had {_unedited(new)} accepted unedited."
        yield f"{before} {_unedited(old) if old.decided else 'none decided'}."
    if change.finding is VersionFinding.TOO_EARLY:
        yield f"It takes at least {ENOUGH_DECISIONS} decisions on each."
        return
    if change.finding is VersionFinding.UNCLEAR and new.share_unedited != old.share_unedited:
        yield "A gap of that size can be chance."
    if old.edit_size is not None and new.edit_size is not None:
        yield f"An edit changes {_percent(new.edit_size)} of the words, against {_percent(old.edit_size)}."
    if old.cost_per_signal and new.cost_per_signal:
        yield f"A signal costs {_price(new.cost_per_signal)}, against {_price(old.cost_per_signal)}."


def _unedited(score: Score, noun: str = "") -> str:
    """A percentage of a handful would look more certain than it is."""
    whole = counted(score.decided, noun) if noun else f"{score.decided:,}"
    share = f" ({score.share_unedited:.0%})" if score.is_telling else ""
    return f"{score[Measure.ACCEPTED]:,} of {whole}{share}"


def _trend(worker: WorkerScore) -> Topic:
    """One bar is no trend, and nor are the shares of a handful of decisions."""
    bars, scores = zip(*worker.trend, strict=True)
    signals, shares = [score[Measure.SIGNALS] for score in scores], [one.share_unedited for one in scores]
    known, rows = [share for share in shares if share is not None], []
    if len(known) > 1 and worker.score.is_telling:
        extent = " to ".join(dict.fromkeys(f"{share:.0%}" for share in (min(known), max(known))))
        rows.append((sparkline(shares, 1), f"accepted unedited ({extent})"))
    if sum(map(bool, signals)) > 1:
        rows.append((sparkline(signals), f"signals (up to {max(signals):,})"))
    each = {1: "day by day", 7: "week by week"}.get(bars[-1].length, f"by {bars[-1].length // 7} weeks")
    has_holes = any(NO_VALUE in chart for chart, _ in rows)
    return Topic(f"{worker.worker}, {each}", rows, "A dot means no decisions." if has_holes else "")


def _questions(workers: list[WorkerScore]) -> Topic:
    asked = [(question, one.worker) for one in workers for question in one.questions]
    shown = sorted(asked, key=lambda each: -each[0].times)[:MOST_QUESTIONS]
    names_workers = len({worker for _, worker in shown}) > 1
    rows = [
        (_times(question.times).capitalize(), question.text + (f" ({worker})" if names_workers else ""))
        for question, worker in shown
    ]
    rest = sum(one.score[Measure.HELP_GAPS] for one in workers) - sum(one.times for one, _ in shown)
    return Topic("What the help pages did not answer", rows, f"And {rest:,} more." if rest else "")


def _title(worker: WorkerScore, version: VersionScore) -> str:
    origin = f" ({_origin(version)})" if version.since else ""
    return f"{worker.worker}, {_name(version)}{origin}"


def _name(version: VersionScore) -> str:
    return "unrecorded versions" if version.number == UNRECORDED else f"version {version.number}"


def _origin(version: VersionScore) -> str:
    since = f"from {_day(version.since)}" if version.since else ""
    return f"new {listed(version.changed)}, {since}" if version.changed else since


def _figures(score: Score) -> Iterator[tuple[str, str]]:
    yield "Signals", _itemised(score[Measure.SIGNALS], score, _OUTCOMES)
    yield "Proposals", _itemised(score[Measure.PROPOSED], score, _FATES)
    if score.is_telling:
        yield "Unedited", f"{score.share_unedited:.0%} of the {score.decided:,} that were decided"
    if score.edit_size is not None:
        yield "Edits", f"changed {_percent(score.edit_size)} of the words, on average"
    yield "Other calls", _each(score, _OTHER_CALLS)
    for label, waits in (("To a decision", score.to_decision), ("To the answer", score.to_answer)):
        if (seconds := waits.median()) is not None:
            yield label, _wait(seconds) + (" (median)" if waits.total() > 1 else "")
    yield "Interruptions", f"{score[Measure.INTERRUPTIONS]:,}"
    yield "Model cost", "; ".join(_cost(score))


def _cost(score: Score) -> Iterator[str]:
    if score.cost_per_signal:
        yield f"{_price(score.cost_per_signal)} for each signal, {dollars(score[Measure.RUN_COST])} in all"
    if other := score[Measure.OTHER_COST]:
        yield f"{dollars(other)} for trials and conditions"


def _itemised(total: int, score: Score, names: Mapping[Measure, str]) -> str:
    return f"{total:,}: {each}" if (each := _each(score, names)) else f"{total:,}" if total else ""


def _each(score: Score, names: Mapping[Measure, str]) -> str:
    return ", ".join(f"{score[measure]:,} {name}" for measure, name in names.items() if score[measure])


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")


def _percent(share: float) -> str:
    return "under 1%" if 0 < share < 0.005 else f"{share:.0%}"


def _price(microdollars: float) -> str:
    """Whole cents would hide most differences between two prompts."""
    return f"${microdollars / MICRODOLLARS:,.4f}"


def _wait(seconds: float) -> str:
    for unit, length in (("day", DAY), ("hour", HOUR), ("minute", MINUTE)):
        if seconds >= 2 * length:
            return counted(round(seconds / length), unit)
    return counted(max(round(seconds), 1), "second")


def _day(day: date) -> str:
    return f"{day:%a} {day.day} {day:%b}"
