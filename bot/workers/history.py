"""A run's conversation, written out for a model: what was said and done before, and what still waits."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.governance import conversations, takeover
from bot.governance.conversations import Exchange
from bot.workers.protocol import RunContext
from bot.workers.transcript import quoted, written_out
from policy.actions import CALLED_OFF, DONE, THWARTED, Action, State, describe_state
from policy.calls import HARMLESS
from policy.signals import Signal
from storage import runs

LONGEST_EARLIER = 4_000
LONGEST_HISTORY = 100_000

_KEEPING = (
    "If it is still right, make exactly the same call again: it keeps its approvals, and runs only once."
    " If you do not, it is withdrawn."
)
_MEANWHILE = (
    " Your other calls do not wait for it. Once you make it, you will not be asked again until it is decided,"
    " so write any answer as text beside the call."
)
_PASSED_OVER = (
    "This came before you had dealt with what precedes it. Deal with that too, if it still applies."
)


class Backdrop(NamedTuple):
    """What a worker is told besides the message that woke it."""

    history: list[str]
    """The other messages, oldest first, each with what was done about it."""
    message: Signal
    """The run's own signal, without its quoted repeats."""
    notes: list[str]
    """What has been done about it, what waits, and what is open elsewhere."""
    inherited: dict[str, str]
    """The state in which each inherited action was shown, by its id."""


def backdrop(context: RunContext) -> Backdrop:
    tx, _, run, signal = context
    waiting = [action for _, action in takeover.inherited(tx, run, signal)]
    inherited = {action.id: action.state.value for action in waiting}
    history: list[str] = []
    notes: list[str] = []
    message, before = signal, None
    for exchange in conversations.exchanges(tx, signal, run.workspace):
        done = [action for action in exchange.actions if action.id not in inherited]
        if exchange.signal.id == signal.id:
            message = _without_repeats(exchange)
            notes += _deeds(context, [action for action in done if action.worker == run.worker])
        elif not _follows(exchange.signal, signal):
            earlier, before = _without_repeats(exchange), exchange
            answers = (
                f"{who} answered:\n{quoted(words, LONGEST_EARLIER)}" for who, words in exchange.answers
            )
            said = written_out(earlier, earlier.event, LONGEST_EARLIER)
            history.append("\n\n".join([said, *_deeds(context, done), *answers]))
    if before and _was_passed_over(context, before):
        notes.append(_PASSED_OVER)
    notes += [_inheritance(context, action) for action in waiting]
    history = _latest(history, is_cut=conversations.is_cut(tx, signal))
    return Backdrop(history, message, [*notes, *_elsewhere(context)], inherited)


def _without_repeats(exchange: Exchange) -> Signal:
    """Where a quote has been dropped, it is the quote that was too long, if anything was."""
    signal, text = exchange.signal, exchange.text
    if not text or text == signal.event["text"]:
        return signal
    return signal._replace(event=signal.event | {"text": text, "truncated": False})


def _was_passed_over(context: RunContext, exchange: Exchange) -> bool:
    if any(action.route or action.call.has_effect for action in exchange.actions):
        return False
    earlier = runs.of_signal(context.tx, exchange.signal.id)
    return any(run.superseded and run.worker == context.run.worker for run in earlier)


def _follows(other: Signal, signal: Signal) -> bool:
    """Whether a signal came later, and so has a run of its own."""
    is_later = other.id > signal.id and conversations.written_at(other) >= conversations.written_at(signal)
    return is_later and other.source != conversations.CONTEXT


def _latest(history: list[str], *, is_cut: bool) -> list[str]:
    kept, length = list(history), sum(map(len, history))
    while length > LONGEST_HISTORY:
        length -= len(kept.pop(0))
    return ["[Older messages are left out.]", *kept] if is_cut or len(kept) < len(history) else kept


def _deeds(context: RunContext, actions: list[Action]) -> Iterator[str]:
    for action in actions:
        if words := conversations.reply_in(action):
            yield f"{action.worker} replied:\n{quoted(words, LONGEST_EARLIER)}"
        elif action.state is State.EXECUTED and action.call.risk not in HARMLESS:
            yield f"{action.worker} ran {_call(context, action)}"
        elif action.state is not State.SUPERSEDED and (action.route or action.call.risk not in HARMLESS):
            yield f"{_proposed(context, action)}\n{_fate(action)}"


def _fate(action: Action) -> str:
    if action.state is State.RESPONDED:
        return f"{action.decided_by}, of your team, answered:\n{quoted(action.outcome, LONGEST_EARLIER)}"
    if action.state is State.PENDING:
        return "That waits for a person."
    if action.state is State.IGNORED and not action.attempts:
        return f"{action.decided_by or 'A person'} refused that, and it did not run."
    fate = f"That was {describe_state(action)}."
    has_reason = action.outcome and action.state in (*THWARTED, *CALLED_OFF, *DONE)
    return f"{fate}\n{quoted(action.outcome, 500)}" if has_reason else fate


def _inheritance(context: RunContext, action: Action) -> str:
    proposed = f"Before this message, {_proposed(context, action)}"
    if action.state is not State.PENDING:
        return f"{proposed}\nThat was {describe_state(action)}. Do not make the call again."
    if action.is_question:
        return f"{proposed}\nNobody has answered yet. The question stays open unless you finish as done."
    is_own = action.worker == context.run.worker
    keeping = (
        _KEEPING + _MEANWHILE * context.run.cause.answers
        if is_own
        else f"If it is still right, hand the task to {action.worker} again."
    )
    return f"{proposed}\nThat has not run: it waits for approval. {keeping}"


def _elsewhere(context: RunContext) -> list[str]:
    tx, _, run, signal = context
    others = conversations.open_elsewhere(tx, signal, run.workspace)
    lines = [quoted(f"“{other.title}”: {action.preview.title}", 500) for other, action in others]
    heading = (
        "The same sender has another conversation open, where this waits for a person. Leave it to that:"
    )
    return ["\n".join([heading, *lines])] if lines else []


def _proposed(context: RunContext, action: Action) -> str:
    if action.is_question:
        words = "\n".join(action.preview.facts.values())
        return f"{action.worker} asked for a person:\n{quoted(words, LONGEST_EARLIER)}"
    return f"{action.worker} proposed {_call(context, action)}"


def _call(context: RunContext, action: Action) -> str:
    """A waiting call is shown whole, since the model may have to repeat it."""
    tool, args = context.setup.catalog.find(context.tx, action.call.tool), action.call.args
    shown = quoted(args) if action.state is State.PENDING else quoted(args, LONGEST_EARLIER)
    return f"{tool.alias if tool else action.call.tool}:\n{shown}"
