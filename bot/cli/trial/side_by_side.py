"""A replay's results: the old draft, what people did and the new draft, for people and as JSON."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import tzinfo
from statistics import fmean
from typing import Any

from bot.cli.trial import report
from bot.commands.reply import Listing, ReplySection, TextRow, iso, when
from bot.setup import Setup
from bot.triggers.trials.comparison import WORDS_ARGUMENT, Change, Comparison, Distances, Fate, WorkerDraft
from bot.triggers.trials.outcomes import TrialStep
from bot.triggers.trials.recall import ReplayDoubt
from policy.actions import Action, State, describe_state
from policy.budgets import dollars
from policy.text import counted, excerpt, listed

_CHANGES = {
    Change.FAILED: "failed",
    Change.UNASKED: "no longer asks",
    Change.FURTHER: "further",
    Change.CHANGED: "changed",
    Change.CLOSER: "closer",
}
_FATES = {
    Fate.EDITED: "Edited",
    Fate.RESPONDED: "Responded",
    Fate.BY_HAND: "Answered by hand",
    Fate.IGNORED: "Ignored",
    Fate.ACCEPTED: "Accepted as it was",
    Fate.UNDECIDED: "Not decided",
    Fate.NOT_ASKED: "Not asked",
}
_DOUBTS = {
    ReplayDoubt.NEW_READ: "the worker made a read that it did not make then ({tools}). That saw today's data,"
    " without later mail or Slack messages.",
    ReplayDoubt.NEW_SEARCH: "the worker searched today's help pages.",
    ReplayDoubt.PAGES_CHANGED: "the help pages now give other passages, and the worker was given the old"
    " ones. To use today's, add --todays-docs.",
    ReplayDoubt.WITHHELD: "a result of {tools} was kept from the worker, since it holds the reply that"
    " was sent.",
    ReplayDoubt.CUT_SHORT: "the worker stopped at {tools}, which needs a person and has no result on record."
    " Its draft is unfinished, so it is not measured.",
}
_LEADS = {
    "do": "Without asking: ",
    "block": "Blocked: ",
    "ask": "Asks a person: ",
    "leave": "Leaves it: ",
    "fail": "Fails: ",
    "wait": "Waits: ",
    "skip": "Skipped: ",
    "withdraw": "Withdrawn: ",
}


def of(compared: Sequence[Comparison], cost: int, setup: Setup) -> Listing:
    """The verdict, each draft that changed with the worst first, and a tally."""
    spent, zone = f"The model cost {dollars(cost)}. Nothing was sent or changed.", setup.config.zone
    if not compared:
        return Listing(spent)
    ranked = sorted(
        sorted(compared, key=lambda each: each.signal.id), key=lambda each: each.badness, reverse=True
    )
    changed = [each for each in ranked if each.change is not Change.SAME]
    counts = Counter(each.change for each in changed)
    kinds = ", ".join(
        f"{counts[one]:,} {words}"
        for one, words in _CHANGES.items()
        if counts[one] and one is not Change.CHANGED
    )
    found = f"{len(changed):,} of {counted(len(compared), 'draft')} changed{f' ({kinds})' * bool(kinds)}."
    return Listing(
        "\n".join([f"{found} {_verdict(compared)}", *_doubts(compared), spent]),
        ok=not counts[Change.FAILED],
        sections=[*(_section(each, zone) for each in changed), _tally(compared)],
        data=[item for each in ranked for item in _items(each, zone)],
    )


def _mean(compared: Sequence[Comparison]) -> Distances | None:
    known = [each.distances for each in compared if each.distances]
    return Distances(*map(fmean, zip(*known, strict=True))) if known else None


def _verdict(compared: Sequence[Comparison]) -> str:
    measured = sum(bool(each.distances) for each in compared)
    failed = sum(each.change is Change.FAILED for each in compared)
    if failed and failed >= measured:
        return "Too many runs failed to tell whether the new configuration is closer to what people sent."
    if (mean := _mean(compared)) is None:
        return "There is nothing that people decided to measure them against."
    lead = f"Apart from {counted(failed, 'failed run')}, the" if failed else "The"
    if mean.new == mean.old:
        return f"{lead} new configuration is as close to what people sent as the old."
    return (
        f"{lead} new configuration is {'closer to' if mean.new < mean.old else 'further from'} what people"
        f" sent: over {counted(measured, 'decided draft')} it differs by {_percent(mean.new)}, and the old"
        f" one by {_percent(mean.old)}."
    )


def _doubts(compared: Sequence[Comparison]) -> Iterator[str]:
    for doubt, sentence in _DOUBTS.items():
        if raised := [each.doubts[doubt] for each in compared if doubt in each.doubts]:
            tools = listed(sorted({tool for tools in raised for tool in tools}))
            yield f"For {counted(len(raised), 'signal')}, {sentence.format(tools=tools)}"


def _tally(compared: Sequence[Comparison]) -> ReplySection:
    groups = {label: [each for each in compared if each.fate is fate] for fate, label in _FATES.items()}
    rows = [_tally_row(label, group) for label, group in (groups | {"All": compared}).items() if group]
    note = "Old and new are how much the drafts differ from what was sent, on average."
    if groups[_FATES[Fate.ACCEPTED]]:
        note += " Where the old draft was accepted as it was, any rewording counts as further."
    columns = "What people did", "Drafts", "Changed", "Failed", "Closer", "Further", "Old", "New"
    return ReplySection("In all", columns, rows, note if _mean(compared) else "")


def _tally_row(label: str, group: Sequence[Comparison]) -> TextRow:
    counts = Counter(each.change for each in group)
    kinds = Change.FAILED, Change.CLOSER, Change.FURTHER
    numbers = len(group), len(group) - counts[Change.SAME], *(counts[kind] for kind in kinds)
    mean = _mean(group)
    return label, *(f"{number:,}" for number in numbers), *(map(_percent, mean) if mean else ("", ""))


def _percent(share: float) -> str:
    return f"{share:.1%}" if 0 < share < 0.1 else f"{share:.0%}"


def _section(comparison: Comparison, zone: tzinfo) -> ReplySection:
    signal, distances = comparison.signal, comparison.distances
    label = _CHANGES[comparison.change].capitalize()
    label += f" ({_percent(distances.old)} → {_percent(distances.new)})" if distances else ""
    worker = comparison.now[0].worker if comparison.now else signal.source
    notes = [f"Here {_DOUBTS[one].format(tools=listed(sorted(by)))}" for one, by in comparison.doubts.items()]
    return ReplySection(
        f"{label} · {worker} · {when(signal.at, zone)} · {excerpt(signal.headline, 150)}",
        ("Old draft", "What people did", "New draft"),
        [_texts(comparison)],
        " ".join(notes),
        is_comparison=True,
    )


def _texts(comparison: Comparison) -> tuple[str, str, str]:
    old = _written(comparison.old) if comparison.then.results else "The worker had no run for this."
    return old or "Nothing.", "\n".join(_deeds(comparison)), _written(comparison.new) or "Nothing."


def _deeds(comparison: Comparison) -> Iterator[str]:
    proposals = comparison.then.proposals
    is_one_tool = len({action.call.tool for action in proposals}) == 1
    for action in proposals:
        yield _decided(action, "It" if is_one_tool else f"“{action.preview.title}”")
    if by_hand := comparison.then.by_hand:
        yield f"{by_hand.sender} answered by hand:"
    if comparison.fate is Fate.NOT_ASKED:
        yield "Nobody was asked."
    elif comparison.fate is not Fate.ACCEPTED and (sent := _written(comparison.sent)):
        yield sent


def _decided(proposal: Action, name: str) -> str:
    if proposal.state is State.RESPONDED:
        return f"{proposal.decided_by} responded: {proposal.outcome}"
    if proposal.state is State.WITHDRAWN:
        return f"{name} was withdrawn. {proposal.outcome}"
    edited = f"{proposal.edited_by} edited it. " * bool(proposal.edited_by)
    state = "waits for a decision" if proposal.state is State.PENDING else f"was {describe_state(proposal)}"
    return f"{edited}{name} {state}."


def _written(draft: WorkerDraft) -> str:
    return "\n\n".join(map(_step, draft))


def _step(step: TrialStep) -> str:
    """A proposed reply is just its words."""
    words = (step.args or {}).get(WORDS_ARGUMENT.get(step.tool or "", ""))
    if step.verdict == "propose" and words and len(step.args or ()) == 1:
        return report.shortened(words)
    return "\n".join([_LEADS.get(step.verdict, "") + step.text, *report.arguments(step)])


def _items(comparison: Comparison, zone: tzinfo) -> Iterator[dict[str, Any]]:
    """An item for the worker, which holds the comparison, and one for each of its delegates."""
    signal, then, distances = comparison.signal, comparison.then, comparison.distances
    compared = {
        "at": iso(signal.at, zone),
        "changed": comparison.change is not Change.SAME,
        "change": comparison.change,
        "decision": comparison.fate,
        "responses": [action.outcome for action in then.actions if action.state is State.RESPONDED],
        "old": [step._asdict() for step in comparison.old],
        "sent": [{"tool": step.tool, "args": step.args} for step in comparison.sent],
        "new": [step._asdict() for step in comparison.new],
        "old_distance": distances and distances.old,
        "new_distance": distances and distances.new,
        "doubts": {doubt.value: sorted(tools) for doubt, tools in comparison.doubts.items()},
    }
    for position, result in enumerate(comparison.now):
        before = [
            step._asdict() for each in then.results if each.worker == result.worker for step in each.steps
        ]
        yield report.item(signal, result) | {"before": before} | ({} if position else compared)
