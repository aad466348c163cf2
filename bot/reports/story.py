"""A run's receipts as a short story in plain words. Its text is raw: the surface makes it safe."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

from bot.reports.cards import SURFACES, label_of, spelled
from policy.actions import CALLED_OFF, State
from policy.approvals import awaited
from policy.calls import Risk
from policy.receipts import ReceiptKind
from policy.text import counted, excerpt, listed
from storage import actions, signals
from storage.receipts import ERASED, StoredReceipt
from storage.transaction import Tx

LONGEST_SHORT_VALUE = 60

_SENTENCES: dict[str, str] = {
    ReceiptKind.DELEGATED: "{worker} was handed the work: {text}",
    ReceiptKind.ASKED: "{worker} asked for a person: {text}",
    ReceiptKind.ANSWERED: "{person} answered{where}: {text}",
    ReceiptKind.RESPONDED: "{person} asked{where} for a change: {text}",
    ReceiptKind.VOTED: "{person} approved it{where}, and it needed someone else too.",
    ReceiptKind.ACCEPTED: "{person} accepted it{where}.",
    ReceiptKind.IGNORED: "{person} ignored it{where}.",
    ReceiptKind.DISMISSED: "{person} marked it as dealt with{where}.",
    ReceiptKind.SNOOZED: "{person} put it off{where}. {text}",
    ReceiptKind.ESCALATED: "Nobody had decided, so more people were asked.",
    ReceiptKind.EXPIRED: "It expired, as nobody decided in time.",
    ReceiptKind.WITHDRAWN: "It was withdrawn. {text}",
    ReceiptKind.VOID: "It was withdrawn. {text}",
    ReceiptKind.KILLED: "It was cancelled: {text}",
    ReceiptKind.BLOCKED: "Signoff blocked this: {text}",
    ReceiptKind.FAILED: "It failed. {text}",
    ReceiptKind.UNKNOWN: "It is not known whether it happened. {text}",
    ReceiptKind.RETRIED: "{person} had it started again{where}.",
    ReceiptKind.NOTICED: "{worker} told the team: {text}",
    ReceiptKind.SAID: "{worker} said: {text}",
    ReceiptKind.NOTHING_TO_DO: "{worker} found nothing to do: {text}",
    ReceiptKind.ENDED: "The work stopped. {text}",
    **dict.fromkeys(
        (ReceiptKind.NOTED, ReceiptKind.RESENT, ReceiptKind.BOUNCED, ReceiptKind.UNDOING, ReceiptKind.UNDONE),
        "{text}",
    ),
}
"""How a receipt is told, unless it needs more than its own words. Other kinds are machinery."""
_TOLD_IN_FULL = (ReceiptKind.RECEIVED, ReceiptKind.PROPOSED, ReceiptKind.EDITED, ReceiptKind.EXECUTED)
_END_THE_RUN = (*CALLED_OFF, State.IGNORED, State.DISMISSED, State.EXPIRED, State.VOID, ReceiptKind.ENDED)
_VERSIONS = (ReceiptKind.ALLOWED, ReceiptKind.PROPOSED, ReceiptKind.EDITED)


class StoryStep(NamedTuple):
    at: float
    text: str
    quotations: Sequence[tuple[str, str]] = ()
    """What was written, by label."""


class _Version(NamedTuple):
    """One revision of an action, as the receipt that made it has it."""

    title: str
    args: dict[str, Any]
    destination: list[str]

    @classmethod
    def of(cls, entry: StoredReceipt) -> "_Version":
        detail = entry.detail or {}
        return cls(entry.text, detail.get("args", {}), detail.get("destination", []))

    @property
    def quotations(self) -> list[tuple[str, str]]:
        return [(label_of(name), spelled(value)) for name, value in self.args.items()]


def story(tx: Tx, entries: Sequence[StoredReceipt]) -> list[StoryStep]:
    """Tell receipts, given oldest first: who wrote, what was drafted, who changed what, and when it went."""
    versions = {
        entry.receipt.proposal: _Version.of(entry)
        for entry in reversed(entries)
        if entry.receipt.kind in _VERSIONS
    }
    done = {entry.receipt.proposal for entry in entries if entry.receipt.kind == ReceiptKind.EXECUTED}
    steps: list[StoryStep] = []
    for is_look_up, group in groupby(_worth_telling(entries), _is_look_up):
        some = list(group)
        if is_look_up:
            steps.append(_look_ups(some, versions))
        else:
            steps += (_told(tx, one, versions, done) for one in some)
    return steps or [StoryStep(entry.receipt.at, entry.text) for entry in entries]


def standing(tx: Tx, entries: Sequence[StoredReceipt]) -> Iterator[str]:
    """What a story has left unsaid: the later signals that joined it, and what it now waits for."""
    if later := sum(entry.receipt.kind == ReceiptKind.GROUPED for entry in entries):
        yield f"It also covers {counted(later, 'later event')} of the same kind."
    newest = next(filter(None, (entry.receipt.proposal for entry in reversed(entries))), "")
    action = actions.get(tx, newest)
    if action and action.state is State.PENDING:
        yield f"It is waiting for {listed(awaited(action.quorums, action.votes), 'or')}."
    elif entries[-1].receipt.kind in (ReceiptKind.DEFERRED, ReceiptKind.RETRYING):
        yield entries[-1].text


def _worth_telling(entries: Sequence[StoredReceipt]) -> Iterator[StoredReceipt]:
    """An action's end and its run's have a receipt each, which are one event to a reader."""
    has_ended = False
    for entry in entries:
        receipt = entry.receipt
        is_echo = has_ended and receipt.kind == ReceiptKind.ENDED
        is_said_next = receipt.kind == ReceiptKind.EXECUTED and receipt.tool in ("notify", "delegate")
        if receipt.kind in (*_SENTENCES, *_TOLD_IN_FULL) and not (is_echo or is_said_next):
            has_ended = receipt.kind in _END_THE_RUN
            yield entry


def _is_look_up(entry: StoredReceipt) -> bool:
    return entry.receipt.kind == ReceiptKind.EXECUTED and entry.receipt.risk == Risk.READ


def _look_ups(entries: list[StoredReceipt], versions: dict[str | None, _Version]) -> StoryStep:
    titles = (versions[one.receipt.proposal].title for one in entries if one.receipt.proposal in versions)
    what = excerpt("; ".join(dict.fromkeys(titles)), 200)
    first = entries[0].receipt
    return StoryStep(first.at, f"{first.worker} looked things up: {what or ERASED}")


def _told(
    tx: Tx, entry: StoredReceipt, versions: dict[str | None, _Version], done: set[str | None]
) -> StoryStep:
    receipt, step = entry.receipt, partial(StoryStep, entry.receipt.at)
    person, surface = receipt.person or "Signoff", SURFACES.get(receipt.surface or "")
    where = f" {surface}" if surface else ""
    version = versions.get(receipt.proposal, _Version.of(entry))
    # A text that went as it stands is given once, where it went.
    unsent = [] if receipt.proposal in done else version.quotations
    text = entry.text
    match receipt.kind:
        case ReceiptKind.RECEIVED:
            return _arrival(tx, entry)
        case ReceiptKind.PROPOSED:
            return step(f"{receipt.worker} drafted: {entry.text}", unsent)
        case ReceiptKind.EDITED:
            old = versions.get((entry.detail or {}).get("replaces", ""), version)
            return step(f"{person} changed {_changes(old.args, version.args)}{where}.", unsent)
        case ReceiptKind.EXECUTED:
            says_it_all = any(one in entry.text and one in version.title for one in version.destination)
            text = entry.text if says_it_all else f"Done: {version.title.rstrip('.')}. {entry.text}"
            return step(text, version.quotations)
        case ReceiptKind.SAID if signal := receipt.signal and signals.outline(tx, receipt.signal):
            # The receipt opens with what woke the run, for the digest. A story has told that already.
            text = text.removeprefix(f"{excerpt(signal.public_headline, 100)} · ")
        case ReceiptKind.FAILED if not receipt.proposal:
            return step(f"{receipt.worker} could not go on. {entry.text}")
    sentence = _SENTENCES[receipt.kind]
    return step(sentence.format(person=person, where=where, worker=receipt.worker, text=text))


def _arrival(tx: Tx, entry: StoredReceipt) -> StoryStep:
    receipt = entry.receipt
    signal = signals.outline(tx, receipt.signal) if receipt.signal and entry.detail else None
    if signal is None or not signal.sender or signal.is_direct:
        return StoryStep(receipt.at, f"It began with: {entry.text}")
    words = excerpt(signal.excerpt, 500) if signal.excerpt != signal.title else ""
    return StoryStep(
        receipt.at, f"{signal.sender} wrote: {signal.title}", [("Message", words)] if words else []
    )


def _changes(old: dict[str, Any], new: dict[str, Any]) -> str:
    def change(name: str) -> str:
        values = [spelled(args.get(name, "nothing")) for args in (old, new)]
        how = " from “{}” to “{}”".format(*values) if all(map(_is_short, values)) else ""
        return f"the {label_of(name).lower()}{how}"

    changed = [change(name) for name in old | new if old.get(name) != new.get(name)]
    return listed(changed) if changed else "it"


def _is_short(text: str) -> bool:
    return len(text) <= LONGEST_SHORT_VALUE and "\n" not in text
