"""How each worker is doing."""

import re
from datetime import date, datetime
from typing import Any

from bot.commands.caller import Caller, catch_up, visible_workers
from bot.commands.parsing import TimeOption, time_of
from bot.commands.reply import Listing, Misused, ReplySection
from bot.reports import scoring
from bot.reports.scorecard import Days, Scorecard, VersionScore, WorkerScore, compile_scorecard
from bot.reports.scorecard_words import in_words, span
from policy.budgets import MICRODOLLARS
from policy.scores import Measure, Score
from storage.versions import UNRECORDED

_SUMS = (Measure.MEASURED_EDITS, Measure.EDIT_SIZE, Measure.RUN_COST, Measure.OTHER_COST)
"""These are given only as what is worked out from them."""
_IN_DAYS = re.compile(r"\d+[dw]|\d{4}-\d\d-\d\d")
_WIDENED = " The report counts whole days, so this is all since the midnight before the time that you gave."


def report(caller: Caller, since: TimeOption = "7d") -> Listing:
    """Show how each worker is doing, and whether its new version is better.

    It counts whole days, from the one that --since falls on.
    """
    days, policies = _days(caller, since or ""), caller.setup.policies
    count_receipts(caller)
    with caller.database.reading() as tx:
        configured = [(policies[worker].workspace, worker) for worker in visible_workers(caller)]
        card = compile_scorecard(tx, days, caller.workspaces, configured)
    sections = sections_of(card)
    title = f"{'How the workers did' if sections else 'No worker had any work'}, {span(days)}."
    return Listing(
        title if _IN_DAYS.fullmatch(since or "") else title + _WIDENED,
        sections=sections,
        data=[_as_data(worker, days) for worker in card.workers],
    )


def sections_of(card: Scorecard) -> list[ReplySection]:
    return [ReplySection(title, (), rows, note) for some in in_words(card) for title, rows, note in some]


def count_receipts(caller: Caller) -> None:
    catch_up(caller, "Counting", scoring.batches_behind, scoring.next_batch, scoring.add)


def _days(caller: Caller, since: str) -> Days:
    start, now = max(time_of(caller, since), 0), caller.database.clock()
    if start > now:
        raise Misused("That time is still to come. Give one such as 7d or 2027-01-31.")
    return Days(*(datetime.fromtimestamp(at, caller.database.zone).date() for at in (start, now)))


def _as_data(worker: WorkerScore, days: Days) -> dict[str, Any]:
    change = worker.change
    return {
        "worker": worker.worker,
        "workspace": worker.workspace,
        **_dated(days),
        **_figures(worker.score),
        "versions": [_version(version) for version in worker.versions],
        "change": change
        and {"finding": change.finding, "old": _version(change.old), "new": _version(change.new)},
        "trend": [_dated(bar) | _counts(score) for bar, score in worker.trend],
        "unanswered": [{"question": one.text, "times": one.times} for one in worker.questions],
    }


def _version(version: VersionScore) -> dict[str, Any]:
    return {
        "version": None if version.number == UNRECORDED else version.number,
        "since": version.since and date.isoformat(version.since),
        "changed": version.changed,
        **_figures(version.score),
    }


def _dated(days: Days) -> dict[str, Any]:
    return {"first_day": str(days.first), "last_day": str(days.last)}


def _figures(score: Score) -> dict[str, Any]:
    return _counts(score) | {
        "seconds_to_decision": _rounded(score.to_decision.median(), 1),
        "seconds_to_answer": _rounded(score.to_answer.median(), 1),
    }


def _counts(score: Score) -> dict[str, Any]:
    each = score.cost_per_signal
    return {measure.value: score[measure] for measure in Measure if measure not in _SUMS} | {
        "share_unedited": _rounded(score.share_unedited, 4),
        "edit_size": _rounded(score.edit_size, 4),
        "cost": score.cost / MICRODOLLARS,
        "cost_per_signal": _rounded(each and each / MICRODOLLARS, 6),
    }


def _rounded(value: float | None, places: int) -> float | None:
    return None if value is None else round(value, places)
