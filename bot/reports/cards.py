"""What a person is shown of an action, on any surface. Its text is raw: the surface makes it safe."""

import re
from datetime import tzinfo
from typing import Any, NamedTuple

import orjson

from bot.governance import repeats
from policy.actions import Action, State
from policy.approvals import awaited, describe
from policy.calls import Risk
from policy.clock import moment
from policy.rules import explain
from policy.runs import Run
from policy.signals import Signal
from policy.text import counted, excerpt, listed
from storage import actions, controls, runs, signals
from storage.transaction import Tx

RISKS = {
    Risk.READ: "Reads only",
    Risk.DRAFT: "Draft",
    Risk.STAGE: "Staged, not sent",
    Risk.EXECUTE_LOW_RISK: "Low risk",
    Risk.EXECUTE_SENSITIVE: "Sensitive",
    Risk.DESTRUCTIVE: "Destructive",
    Risk.DATA_EXPORT: "Data export",
    Risk.SPEND: "Spends money",
    Risk.CREDENTIAL_SENSITIVE: "Touches credentials",
}
SURFACES = {"slack": "in Slack", "email": "by email", "cli": "in the terminal"}
_HEADLINES = {
    State.APPROVED: "Accepted",
    State.RUNNING: "Accepted",
    State.UNKNOWN: "Outcome unknown",
    State.EXECUTED: "Done",
    State.SUPERSEDED: "Edited",
    State.KILLED: "Cancelled",
    State.DISMISSED: "Dealt with",
}
_VERBS = {
    State.RESPONDED: "Answered",
    State.IGNORED: "Ignored",
    State.DISMISSED: "Dealt with",
    State.SUPERSEDED: "Edited",
}
LONGEST_MESSAGE = 2_000
"""How much of a mail or Slack message a question shows."""


class Card(NamedTuple):
    action: Action
    repeat: str
    """If a pending call would happen twice, who let it through before and when. It is said first."""
    source: str
    """Who or what woke the run, on one line. Shortened, like `excerpt`; nothing else here ever is."""
    excerpt: str
    details: list[tuple[str, str]]
    """The whole of what will run, by label: the preview's facts, then every argument."""
    warnings: list[str]
    stakes: list[str]
    """Its risk class, whether it can be undone, what it affects, and its destination unless `To` has it."""
    held_because: str
    progress: list[str]
    """While it is pending: who must approve, who has, who edited it, its snooze and its expiry."""
    headline: str
    """Its state in a word or two."""
    decision: str
    """Who decided, where and when; empty if nobody has."""
    outcome: str
    """What really happened, or what it now waits for."""


def card(tx: Tx, action_id: str) -> Card | None:
    """The card of exactly this revision, or None if it has been cleared."""
    action = actions.get(tx, action_id)
    return card_of(tx, action) if action else None


def card_of(tx: Tx, action: Action) -> Card:
    signal, run = signals.outline(tx, action.signal_id), runs.get(tx, action.run_id)
    arguments = [(label_of(name), spelled(value)) for name, value in action.call.args.items()]
    repeat = repeats.warning(tx, run, action) if run and action.state is State.PENDING else ""
    message = _message(tx, signal) if action.is_question and action.state is State.PENDING else []
    return Card(
        action=action,
        repeat=repeat,
        source=_source(signal, run.group_size if run else 1),
        excerpt=excerpt(signal.excerpt, 280) if signal.excerpt != signal.title and not message else "",
        details=list(dict.fromkeys([*message, *action.preview.facts.items(), *arguments])),
        warnings=[warning for warning in (*action.preview.warnings, *signal.caveats) if warning != repeat],
        stakes=[] if action.is_question else _stakes(action),
        held_because=explain(action.rules),
        progress=_progress(action, tx.zone) if action.state is State.PENDING else [],
        headline=_HEADLINES.get(action.state, action.state.capitalize()),
        decision=_decision(action, tx.zone),
        outcome=_outcome(tx, action, run),
    )


def label_of(name: str) -> str:
    return (name[:1].upper() + name[1:]).replace("_", " ")


def spelled(value: Any) -> str:
    """An argument in full. A list stays JSON, so that one item with a comma cannot pass for two."""
    if isinstance(value, str):
        return value
    compact = orjson.dumps(value).decode()
    return compact if len(compact) <= 80 else orjson.dumps(value, option=orjson.OPT_INDENT_2).decode()


def _source(signal: Signal, group_size: int) -> str:
    line = ": ".join(filter(None, (excerpt(signal.sender, 100), excerpt(signal.title, 150))))
    return f"{line} (and {counted(group_size - 1, 'other')} like it)" if group_size > 1 else line


def _message(tx: Tx, outline: Signal) -> list[tuple[str, str]]:
    """The text that a question is about, which the person may have to answer without the worker."""
    event = signals.get(tx, outline.id).event if outline.source in ("email", "slack") else None
    text = (event or {}).get("text", "").strip()
    if len(text) > LONGEST_MESSAGE:
        return [("Start of the message", f"{text[:LONGEST_MESSAGE]}…")]
    return [("Message", text)] if text else []


def _stakes(action: Action) -> list[str]:
    call = action.call
    plain_to_see = set(call.destination) <= set(re.split(r"[\s,()]+", action.preview.facts.get("To", "")))
    lists = (("Goes to", [] if plain_to_see else call.destination), ("Affects", call.affected))
    return [
        RISKS[call.risk],
        "Can be undone" if call.reversible else "Cannot be undone",
        *(f"{label} {listed(names)}" for label, names in lists if names),
    ]


def _progress(action: Action, zone: tzinfo) -> list[str]:
    waiting_for = listed(awaited(action.quorums, action.votes), "or")
    lines = (
        f"Needs {describe(action.quorums)}",
        action.votes and f"Approved by {listed(action.votes)}; waits for {waiting_for}",
        action.edited_by and f"Edited by {action.edited_by}",
        action.escalated and "Escalated",
        action.snoozed_until and f"Snoozed until {moment(action.snoozed_until, zone)}",
        action.expires_at and f"Expires {moment(action.expires_at, zone)}",
    )
    return [line for line in lines if isinstance(line, str)]


def _decision(action: Action, zone: tzinfo) -> str:
    if not action.decided_by or action.decided_at is None:
        return ""
    verb = _VERBS.get(action.state)
    who = f"{verb} by {action.decided_by}" if verb else f"Accepted by {listed(action.votes)}"
    edited = f"Edited by {action.edited_by}. " if action.edited_by and not verb else ""
    where = SURFACES.get(action.decided_on or "", "")
    return f"{edited}{who} {where}, {moment(action.decided_at, zone)}"


def _outcome(tx: Tx, action: Action, run: Run | None) -> str:
    if action.state is State.APPROVED and run:
        stop = controls.current(tx).stop_for([*run.cause.scopes, *action.call.scopes()])
        reason = stop.describe_stop() if stop else run.reason
        return action.outcome or (f"It waits: {reason}." if reason else "It has not run yet.")
    if action.state is State.RUNNING:
        return "It is running."
    if action.state is State.DISMISSED:
        return ""
    if action.state is State.IGNORED and not action.attempts:
        return "Nothing ran."
    return action.outcome or ""
