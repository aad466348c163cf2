"""Rolling receipts up into scores. Each batch is counted in a read, and only added in a write."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from math import ceil
from typing import NamedTuple

from bot.governance.conversations import REPLY_ARGUMENT, written_at
from bot.reports import help_questions
from bot.reports.edit_size import share_changed
from bot.reports.supplied_answers import was_supplied
from bot.tools.docs import FOUND_NOTHING
from policy.actions import QUESTION
from policy.attention import Route
from policy.calls import HARMLESS
from policy.origins import AwaitingOrigin
from policy.receipts import ReceiptKind
from policy.scores import WHOLE_TEXT, Measure, Score
from policy.trust import OWN_RULE
from storage import actions, help_gaps, receipts, scores, signals
from storage.help_gaps import SEARCH, HelpGap
from storage.scores import SCORED_UPTO, ScoredProposal, ScoredReceipt, ScoreKey
from storage.store import Store
from storage.transaction import Tx
from storage.versions import HISTORY, UNRECORDED, WorkerVersion

BATCH = 2000
REWRITTEN = 0.5
"""An edit that changes this share of a reply's words corrects what it says. A smaller one polishes it."""

_STARTS = {ReceiptKind.RECEIVED, ReceiptKind.DELEGATED}
_BEFORE_WORK = {*_STARTS, ReceiptKind.DEFERRED}
_OUTCOMES: dict[str, Measure] = {
    ReceiptKind.FINISHED: Measure.DONE,
    ReceiptKind.NOTHING_TO_DO: Measure.NOTHING_TO_DO,
    ReceiptKind.ASKED: Measure.NEEDS_PERSON,
    ReceiptKind.FAILED: Measure.FAILED,
    ReceiptKind.ENDED: Measure.STOPPED,
}
_FATES: dict[str, Measure] = {
    ReceiptKind.ACCEPTED: Measure.ACCEPTED,
    ReceiptKind.RESPONDED: Measure.RESPONDED,
    ReceiptKind.IGNORED: Measure.IGNORED,
    **dict.fromkeys(
        (ReceiptKind.EXPIRED, ReceiptKind.WITHDRAWN, ReceiptKind.VOID, ReceiptKind.KILLED), Measure.LAPSED
    ),
}
_PUT_TO_PEOPLE = {ReceiptKind.PROPOSED, ReceiptKind.ASKED}
_SENT_BACK = {ReceiptKind.RESPONDED, ReceiptKind.ANSWERED}


class ScoreBatch(NamedTuple):
    after: int
    last: int
    scores: Mapping[ScoreKey, Score]
    gaps: Sequence[HelpGap]


def batches_behind(tx: Tx) -> int:
    return ceil((receipts.head(tx)[0] - (SCORED_UPTO.get(tx) or 0)) / BATCH)


def next_batch(tx: Tx) -> ScoreBatch:
    after = SCORED_UPTO.get(tx) or 0
    last = min(after + BATCH, receipts.head(tx)[0])
    entries = scores.receipts_between(tx, after, last)
    begun = {entry.run for entry in entries if entry.kind in _STARTS}
    resumed = {entry.run for entry in entries if entry.run and entry.kind != ReceiptKind.GROUPED} - begun
    earlier = scores.earlier_receipts(tx, [run for run in resumed if run], after)
    held = {one.proposal for one in entries if one.proposal and one.kind in (*_PUT_TO_PEOPLE, *_FATES)}
    held |= {one.proposal for one in earlier if one.proposal and one.kind == ReceiptKind.ACCEPTED}
    scorer = _Scorer(tx, HISTORY.all(tx), scores.proposals(tx, held))
    for entry in earlier:
        scorer.take(entry)
    scorer.scores.clear()  # Those were counted in their time, and only show how far each run had got.
    scorer.gaps.clear()
    for entry in entries:
        scorer.take(entry)
    return ScoreBatch(after, last, scorer.scores, help_questions.with_topics(tx, scorer.gaps))


def add(tx: Tx, batch: ScoreBatch) -> None:
    """Add a batch to the scores, unless it was added elsewhere, or cleared, since it was read."""
    if batch.after == (SCORED_UPTO.get(tx) or 0):
        scores.add(tx, batch.scores)
        help_gaps.add(tx, batch.gaps)
        SCORED_UPTO.put(tx, batch.last)


async def catch_up(store: Store) -> None:
    for _ in range(await store.read(batches_behind)):
        await store.write(add, await store.read(next_batch))


@dataclass(slots=True)
class _RunSoFar:
    """What a run's earlier receipts mean for its next."""

    start: ScoredReceipt | None = None
    """An undo has none, nor has a run whose first receipts were cleared."""
    version: int | None = None
    ending: ScoredReceipt | None = None
    proposed_at: float | None = None
    """Of the proposal that waits, if one does."""
    edited: set[str | None] = field(default_factory=set)
    settled: set[str | None] = field(default_factory=set)
    allowed: set[str | None] = field(default_factory=set)
    is_redrafting: bool = False
    was_sent_back: bool = False
    has_answered: bool = False
    search: int | None = None
    """The receipt of its latest search of the help pages."""
    has_found: bool = False
    has_concluded: bool = False
    is_gap: bool = False


@dataclass
class _Scorer:
    tx: Tx
    histories: Mapping[str, Sequence[WorkerVersion]]
    proposals: Mapping[str, ScoredProposal]
    scores: defaultdict[ScoreKey, Score] = field(default_factory=lambda: defaultdict(Score))
    gaps: list[HelpGap] = field(default_factory=list)
    runs: defaultdict[int, _RunSoFar] = field(default_factory=lambda: defaultdict(_RunSoFar))

    def take(self, entry: ScoredReceipt) -> None:
        """Count a receipt. Each run's must come in their order."""
        if entry.kind == ReceiptKind.GROUPED:
            self._score(entry).counts.update([Measure.SIGNALS, Measure.GROUPED])
        elif entry.run is None:
            if entry.cost:
                self._score(entry).counts[Measure.OTHER_COST] += entry.cost
        elif entry.kind in _STARTS:
            self.runs[entry.run].start = entry
            self._score(entry).counts[Measure.SIGNALS] += 1
        elif entry.kind not in _BEFORE_WORK:
            self._take_work(self.runs[entry.run], entry)

    def _take_work(self, run: _RunSoFar, entry: ScoredReceipt) -> None:
        if run.version is None:
            run.version = self._version(entry)
            if run.start and self._version(run.start) != run.version:  # It waited while the worker changed.
                self._score(run.start).counts[Measure.SIGNALS] -= 1
                self._score(run.start, run.version).counts[Measure.SIGNALS] += 1
        score = self._score(entry, run.version)
        if entry.cost:
            score.counts[Measure.RUN_COST] += entry.cost
        if self._interrupts(run, entry):
            score.counts[Measure.INTERRUPTIONS] += 1
        if entry.kind in _OUTCOMES and entry.tool in (None, QUESTION):
            self._end(run, entry, score)
        elif entry.kind == ReceiptKind.RETRIED and run.ending and run.ending.kind != ReceiptKind.ASKED:
            self._score(run.ending, run.version).counts[_OUTCOMES[run.ending.kind]] -= 1
            run.ending = None
        elif entry.tool != QUESTION and OWN_RULE not in (entry.rules or ""):
            self._call(run, entry, score)

    def _interrupts(self, run: _RunSoFar, entry: ScoredReceipt) -> bool:
        """A redraft is no interruption to the person who asked for it."""
        if entry.kind in _PUT_TO_PEOPLE:
            was_asked_for, run.is_redrafting = run.is_redrafting, False
            proposal = self.proposals.get(entry.proposal or "")
            return proposal is not None and proposal.route == Route.NOW and not was_asked_for
        run.is_redrafting |= entry.kind in _SENT_BACK
        return entry.detail is not None and entry.detail.get("route") == Route.NOW

    def _end(self, run: _RunSoFar, entry: ScoredReceipt, score: Score) -> None:
        """A run has one outcome: its first, unless it is retried. After a question, it is people's work."""
        if run.start and not run.ending:
            run.ending, outcome = entry, _OUTCOMES[entry.kind]
            score.counts[outcome] += 1
            if outcome not in (Measure.NOTHING_TO_DO, Measure.STOPPED):
                self._conclude(run, entry, score)

    def _call(self, run: _RunSoFar, entry: ScoredReceipt, score: Score) -> None:
        match entry.kind:
            case ReceiptKind.ALLOWED:
                run.allowed.add(entry.proposal)
                run.search = entry.id if entry.tool == SEARCH else run.search
            case ReceiptKind.PROPOSED:
                score.counts[Measure.PROPOSED] += 1
                run.proposed_at = entry.at
                run.settled.discard(entry.proposal)
                run.allowed.discard(entry.proposal)
                self._conclude(run, entry, score)
            case ReceiptKind.EDITED:
                run.edited.add(entry.proposal)
            case ReceiptKind.BLOCKED:
                score.counts[Measure.BLOCKED] += 1
            case ReceiptKind.EXECUTED:
                self._effect(run, entry, score)
            case kind if kind in _FATES and entry.proposal not in (*run.settled, *run.allowed):
                self._settle(run, entry, score)

    def _effect(self, run: _RunSoFar, entry: ScoredReceipt, score: Score) -> None:
        if entry.tool == SEARCH:
            run.has_found |= not (entry.detail and entry.detail["text"].startswith(FOUND_NOTHING))
        if entry.proposal in run.allowed and entry.risk not in HARMLESS:
            score.counts[Measure.UNASKED] += 1
        if entry.tool in REPLY_ARGUMENT and run.start and not run.has_answered:
            run.has_answered = True
            score.to_answer.note(entry.at - self._arrival(run.start))
        may_be_gap = entry.tool in REPLY_ARGUMENT and run.was_sent_back and run.has_found and not run.is_gap
        if may_be_gap and entry.run and was_supplied(actions.of_run(self.tx, entry.run)):
            self._note_gap(run, entry, score)

    def _arrival(self, start: ScoredReceipt) -> float:
        """A message may have lain unread, as in an outage. Nobody waits for the follow-up to our own mail."""
        message = signals.outline(self.tx, start.signal) if start.signal else None
        if message is None or message.origin_as(AwaitingOrigin):
            return start.at
        return min(written_at(message), start.at)

    def _settle(self, run: _RunSoFar, entry: ScoredReceipt, score: Score) -> None:
        """A proposal that was taken over from an earlier run has its past only in its own row."""
        fate, proposal = _FATES[entry.kind], self.proposals.get(entry.proposal or "")
        since, run.proposed_at = run.proposed_at or (proposal.created_at if proposal else None), None
        run.settled.add(entry.proposal)
        size = 0.0
        if fate is Measure.ACCEPTED and proposal and proposal.earlier_args:
            size = share_changed(proposal.earlier_args[0], proposal.args)
            score.counts.update({Measure.MEASURED_EDITS: 1, Measure.EDIT_SIZE: round(size * WHOLE_TEXT)})
            run.edited.add(entry.proposal)
        run.was_sent_back |= fate is Measure.RESPONDED
        if entry.tool in REPLY_ARGUMENT and size >= REWRITTEN:
            self._note_gap(run, entry, score)
        is_edited = fate is Measure.ACCEPTED and entry.proposal in run.edited
        if since or fate is not Measure.LAPSED:
            score.counts[Measure.EDITED if is_edited else fate] += 1
        if since and fate is not Measure.LAPSED:
            score.to_decision.note(entry.at - since)

    def _conclude(self, run: _RunSoFar, entry: ScoredReceipt, score: Score) -> None:
        """The help pages failed a run if they had nothing for it, or if it then needed a person."""
        if run.search and not run.has_concluded:
            run.has_concluded = True
            if entry.kind == ReceiptKind.ASKED or not run.has_found:
                self._note_gap(run, entry, score)

    def _note_gap(self, run: _RunSoFar, entry: ScoredReceipt, score: Score) -> None:
        if run.search and not run.is_gap:
            run.is_gap = True
            score.counts[Measure.HELP_GAPS] += 1
            self.gaps.append(HelpGap(entry.workspace, entry.worker, self._day(entry), run.search))

    def _score(self, entry: ScoredReceipt, version: int | None = None) -> Score:
        version = self._version(entry) if version is None else version
        return self.scores[ScoreKey(self._day(entry), entry.workspace, entry.worker, version)]

    def _day(self, entry: ScoredReceipt) -> str:
        return datetime.fromtimestamp(entry.at, self.tx.zone).date().isoformat()

    def _version(self, entry: ScoredReceipt) -> int:
        history = self.histories.get(entry.worker, ())
        begun = bisect_left(history, entry.id, key=lambda version: version.after)
        return history[begun - 1].number if begun else UNRECORDED
