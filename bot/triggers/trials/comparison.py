"""Comparing a replayed worker's draft with the one of the time, and both with what people sent."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from enum import StrEnum, auto
from statistics import fmean
from typing import Any, NamedTuple

from bot.governance.conversations import REPLY_ARGUMENT
from bot.reports.edit_size import share_changed
from bot.triggers.trials.outcomes import TrialResult, TrialStep, step_of
from bot.triggers.trials.past import Happened
from bot.triggers.trials.recall import ReplayDoubt
from policy.actions import DONE, IN_FLIGHT, State
from policy.signals import Signal

WorkerDraft = list[TrialStep]
"""What a worker put forward, without its reads."""

WORDS_ARGUMENT = REPLY_ARGUMENT | {"email.draft": "body"}

_REPLY = "a reply"
_LET_THROUGH = (*DONE, *IN_FLIGHT, State.FAILED)

_Calls = dict[tuple[str, int], Mapping[str, Any]]
"""Arguments, by a tool and the number of its call."""


class Fate(StrEnum):
    """What people did with the old draft."""

    EDITED = auto()
    RESPONDED = auto()
    BY_HAND = auto()
    IGNORED = auto()
    ACCEPTED = auto()
    UNDECIDED = auto()
    NOT_ASKED = auto()


class Change(StrEnum):
    """How the new draft differs from the old, the worst first."""

    FAILED = auto()
    UNASKED = auto()
    """It does without asking what a person used to decide."""
    FURTHER = auto()
    CHANGED = auto()
    CLOSER = auto()
    SAME = auto()


class Distances(NamedTuple):
    """The share of each draft that would have to change to make it what was sent."""

    old: float
    new: float


class Comparison(NamedTuple):
    signal: Signal
    then: Happened
    now: list[TrialResult]
    doubts: Mapping[ReplayDoubt, Collection[str]]
    old: WorkerDraft
    sent: WorkerDraft
    new: WorkerDraft
    fate: Fate
    change: Change
    distances: Distances | None
    """None unless people settled what should be sent."""
    rewritten: float
    """The share of the old proposals that differs in the new."""

    @property
    def badness(self) -> tuple[bool, bool, float, float]:
        lost = self.distances.new - self.distances.old if self.distances else 0
        return self.change is Change.FAILED, self.change is Change.UNASKED, lost, self.rewritten


def compare(
    signal: Signal, then: Happened, now: list[TrialResult], doubts: Mapping[ReplayDoubt, Collection[str]]
) -> Comparison:
    """Only calls that people decide on count toward a distance, since nobody has judged the others."""
    proposals = then.proposals
    old, stopped_at = _old_draft(then)
    new = _as_far_as(stopped_at, old, [step for result in now for step in result.steps])
    old, new, sent = _put_forward(signal, old), _put_forward(signal, new), _sent(then)
    decided = {_kind(step) for step in (*old, *sent, *new) if step.verdict == "propose"}
    calls = [_calls(draft, decided) for draft in (old, sent, new)]
    has_failed = any(step.verdict in ("fail", "wait") for result in now for step in result.steps)
    is_settled = then.by_hand or (proposals and proposals[-1].state in (*_LET_THROUGH, State.IGNORED))
    if unfinished := _held_up_at(now) - {stopped_at or ""}:
        doubts = {**doubts, ReplayDoubt.CUT_SHORT: unfinished}
    distances = _distances(*calls) if is_settled and not (has_failed or unfinished) else None
    change = Change.FAILED if has_failed else _change(old, new, distances)
    rewritten = _distance(calls[0], calls[2], calls[0] | calls[2])
    return Comparison(signal, then, now, doubts, old, sent, new, _fate(then), change, distances, rewritten)


def _old_draft(then: Happened) -> tuple[WorkerDraft, str | None]:
    """The worker's own first version, and the tool of the proposal at which people stopped it, if any."""
    by_id, draft = {action.id: action for action in then.actions}, []
    for result in then.results:
        for action in result.actions:
            if action.earlier_args or action.undoes:
                continue
            draft.append(step_of(action))
            while action.replaced_by in by_id:
                action = by_id[action.replaced_by]
            if action.route and action.state not in _LET_THROUGH:
                return draft, action.call.tool
        draft += [step for step in result.steps[len(result.actions) :] if step.verdict != "withdraw"]
    return draft, None


def _held_up_at(now: Sequence[TrialResult]) -> set[str]:
    """The tools whose results the trial could not pretend, so that it never got to the rest of the draft."""
    waiting = (action for result in now for action in result.actions if action.state is State.PENDING)
    return {action.call.tool for action in waiting if not action.is_question} - {*WORDS_ARGUMENT}


def _as_far_as(tool: str | None, old: WorkerDraft, new: WorkerDraft) -> WorkerDraft:
    """A trial goes on past a proposal, and the real run may not have."""
    count = sum(step.tool == tool for step in old) if tool else 0
    ends = [index + 1 for index, step in enumerate(new) if step.tool == tool]
    return new[: ends[count - 1]] if 0 < count <= len(ends) else new


def _put_forward(signal: Signal, steps: WorkerDraft) -> WorkerDraft:
    """Last words that only sum up the work are left out, as no two runs word them alike."""
    draft = [step for step in steps if step.verdict != "read"]
    calls = [step for step in draft if step.verdict != "answer"]
    return draft if signal.answer_to or signal.source == "schedule" or not calls else calls


def _sent(then: Happened) -> WorkerDraft:
    went = (action for action in then.actions if action.state in _LET_THROUGH and not action.undoes)
    sent = [step for step in map(step_of, went) if step.verdict != "read"]
    if then.by_hand:
        sent.append(TrialStep("propose", "", "email.reply", {"body": then.by_hand.text}))
    return sent


def _fate(then: Happened) -> Fate:
    if then.by_hand:
        return Fate.BY_HAND
    if not (proposals := then.proposals):
        return Fate.NOT_ASKED
    if any(action.state is State.RESPONDED for action in proposals):
        return Fate.RESPONDED
    if proposals[-1].state is State.IGNORED:
        return Fate.IGNORED
    if proposals[-1].state not in _LET_THROUGH:
        return Fate.UNDECIDED
    return Fate.EDITED if any(action.edited_by for action in proposals) else Fate.ACCEPTED


def _change(old: WorkerDraft, new: WorkerDraft, distances: Distances | None) -> Change:
    if [*map(_gist, old)] == [_gist(step) for step in new if step.verdict != "group"]:
        return Change.SAME
    if (_tools(old, "propose") - _tools(old, "do")) & _tools(new, "do"):
        return Change.UNASKED
    if distances is None or distances.new == distances.old:
        return Change.CHANGED
    return Change.CLOSER if distances.new < distances.old else Change.FURTHER


def _gist(step: TrialStep) -> object:
    """The wording of a reason is no part of a draft."""
    return step.verdict, step.tool, step.args, step.text if step.verdict == "answer" else ""


def _tools(draft: WorkerDraft, verdict: str) -> set[str | None]:
    return {step.tool for step in draft if step.verdict == verdict}


def _kind(step: TrialStep) -> str:
    return _REPLY if step.tool in WORDS_ARGUMENT else step.tool or ""


def _calls(draft: WorkerDraft, kinds: Collection[str]) -> _Calls:
    def numbered() -> Iterator[tuple[tuple[str, int], Mapping[str, Any]]]:
        made: Counter[str] = Counter()
        for step in draft:
            if step.verdict in ("propose", "do") and (kind := _kind(step)) in kinds:
                made[kind] += 1
                args, words = step.args or {}, WORDS_ARGUMENT.get(step.tool or "")
                yield (kind, made[kind]), {_REPLY: args.get(words)} if words else args

    return dict(numbered())


def _distances(old: _Calls, sent: _Calls, new: _Calls) -> Distances:
    every = old | sent | new
    return Distances(_distance(old, sent, every), _distance(new, sent, every))


def _distance(one: _Calls, other: _Calls, every: _Calls) -> float:
    """Each call weighs the same, and in it each argument, so that a long text cannot hide a new amount."""
    shares = [_of_arguments(one.get(call), other.get(call)) for call in every]
    return fmean(shares) if shares else 0


def _of_arguments(one: Mapping[str, Any] | None, other: Mapping[str, Any] | None) -> float:
    if one == other:
        return 0
    if one is None or other is None:
        return 1
    pairs = ((one.get(name), other.get(name)) for name in {*one, *other})
    return fmean(0 if was == now else share_changed(was, now) for was, now in pairs)
