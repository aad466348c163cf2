"""What a person is shown of an action, on any surface. Its text is raw: the surface makes it safe.

Every surface shows a card in the order that people judge: who and what about, their words, what will run,
warnings, what it rests on, and the buttons. The machinery is in `about`, which is shown as Details.
"""

import re
from collections.abc import Sequence
from datetime import tzinfo
from typing import Any, NamedTuple

import orjson

from bot.governance import conversations, repeats
from bot.governance.conversations import Spoken
from bot.reports import grounds
from bot.reports.changes import changes, with_diff
from bot.tools.tool import NEEDS_ADMIN
from policy.actions import Action, State
from policy.approvals import awaited, describe, missing
from policy.calls import Risk
from policy.clock import moment
from policy.origins import SlackOrigin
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
LONGEST_MESSAGE = 2_000
"""How much of a mail or Slack message a card shows. The rest is in its conversation."""
SIGNATURE = "Signature"
"""The label of the fact that ends a draft."""

_ROUTINE = {"From": "Goes out from {}", "Quoted below": "Quotes their mail"}
_STAKES = {
    Risk.SPEND: "Spends money",
    Risk.DESTRUCTIVE: "Deletes something",
    Risk.DATA_EXPORT: "Sends data out",
    Risk.CREDENTIAL_SENSITIVE: "Touches credentials",
}
_HEADLINES = {
    State.APPROVED: "Accepted",
    State.RUNNING: "Accepted",
    State.UNKNOWN: "Outcome unknown",
    State.EXECUTED: "Done",
    State.SUPERSEDED: "Edited",
    State.RESPONDED: "Sent back",
    State.KILLED: "Cancelled",
    State.DISMISSED: "Dealt with",
}
_DECIDED_AGAINST = (State.RESPONDED, State.IGNORED, State.DISMISSED, State.SUPERSEDED)


class Revision(NamedTuple):
    """How a proposal differs from the version that people saw before."""

    mark: str
    """That it is a redraft, or who edited it."""
    heading: str
    changes: list[str]


class ShownMessage(NamedTuple):
    heading: str
    """Who wrote it, and when."""
    text: str


class Card(NamedTuple):
    action: Action
    sender: str
    """Who wrote, if anyone did. Shortened, like `subject` and `excerpt`. What will run never is."""
    subject: str
    excerpt: str
    """The start of what woke the run, on one line."""
    repeat: str
    """If a pending call would happen twice, who let it through before and when. It is said first."""
    details: list[tuple[str, str]]
    """With the title and `routine`, the whole of what will run, by label."""
    routine: list[str]
    """What is the same for most mails, such as the sender's address, for the small print."""
    stake: str
    """A plain word if it involves money, deletion, data or credentials."""
    warnings: list[str]
    whose: str
    """Who is to decide, where that is not simply any of the workspace's approvers."""
    progress: list[str]
    """While it is pending: who must approve, who has, who edited it, its snooze and its expiry."""
    delays: list[str]
    """Whether it is snoozed or escalated."""
    headline: str
    """Its state in a word or two."""
    decision: str
    """Who decided, where and when; empty if nobody has."""
    outcome: str
    """What really happened, or what it now waits for."""
    about: list[tuple[str, str]]
    """The machinery, by label: ids, tool, rules, risk and key."""
    words: str = ""
    """What is new in the message, whole where it fits. A summary lacks this and all that follows."""
    conversation: Sequence[ShownMessage] = ()
    """Empty unless it has more than `words`."""
    grounds: Sequence[str] = ()
    revision: Revision | None = None

    @property
    def source(self) -> str:
        """Who or what woke the run, on one line."""
        return ": ".join(filter(None, (self.sender, self.subject)))

    @property
    def reason(self) -> str:
        """The worker's reason, marked as its own words."""
        action = self.action
        return action.preview.reason and f"In the worker's own words: “{action.preview.reason}”"

    def is_code(self, label: str) -> bool:
        return any(label in (name, label_of(name)) for name in self.action.preview.preformatted)

    def seen_by(self, person: str) -> "Card":
        """The card for one person, which says so if it is not theirs to decide."""
        action = self.action
        waiting_for = awaited(action.quorums, action.votes)
        if action.state is not State.PENDING or action.votes or missing(action.quorums, ()) > 1:
            return self
        whose = (
            "" if person in waiting_for else f"This is for {listed(waiting_for, 'or')} to decide, not you."
        )
        return self._replace(whose=whose)


def card(tx: Tx, action_id: str) -> Card | None:
    """The card of exactly this revision, or None if it has been cleared."""
    action = actions.get(tx, action_id)
    return card_of(tx, action) if action else None


def card_of(tx: Tx, action: Action) -> Card:
    """An action's whole card. It searches what its run read, so it is not for a write transaction."""
    signal, run = signals.outline(tx, action.signal_id), runs.get(tx, action.run_id)
    summary = _summary(tx, action, signal, run)
    earlier, before = _earlier(tx, action), []
    if conversations.is_message(signal):
        signal = signals.get(tx, signal.id)
        summary = _with_message(tx, summary, signal)
        before = _of_earlier_runs(tx, action, signal) if run and (run.progress or {}).get("history") else []
    if run and action.created_at < run.created_at:  # Its run took it over, and stands by it.
        own = (step for step in actions.of_run(tx, run.id) if step.id != action.id and not step.replaced_by)
        earlier = [*before, *own]
    summary = summary._replace(grounds=[*grounds.attached(signal), *grounds.grounds(earlier)])
    if action.state is not State.PENDING or run is None:
        return summary
    found = [*grounds.failures(earlier), *grounds.unread_figures(run, action, before)]
    if newer := conversations.newer_elsewhere(tx, signal, action.workspace):
        when = moment(conversations.written_at(newer), tx.zone)
        found.append(f"They have sent a newer mail, on {when}: “{excerpt(newer.title, 100)}”.")
    return summary._replace(warnings=[*summary.warnings, *found], revision=_revision(action, earlier))


def summary_of(tx: Tx, action: Action) -> Card:
    """As much of a card as a list needs. Nothing may be accepted from it."""
    return _summary(tx, action, signals.outline(tx, action.signal_id), runs.get(tx, action.run_id))


def label_of(name: str) -> str:
    return (name[:1].upper() + name[1:]).replace("_", " ")


def spelled(value: Any) -> str:
    """An argument in full. A list stays JSON, so that one item with a comma cannot pass for two."""
    if isinstance(value, str):
        return value
    compact = orjson.dumps(value).decode()
    return compact if len(compact) <= 80 else orjson.dumps(value, option=orjson.OPT_INDENT_2).decode()


def shortened(text: str, limit: int) -> str:
    """The start of a message, marked where it is cut."""
    return text if len(text) <= limit else f"{text[:limit].rstrip()}… (the rest is in Conversation)"


def _summary(tx: Tx, action: Action, signal: Signal, run: Run | None) -> Card:
    is_pending, others = action.state is State.PENDING, run.group_size - 1 if run else 0
    repeat = repeats.warning(tx, run, action) if run and is_pending else ""
    headline = _HEADLINES.get(action.state, action.state.capitalize())
    if action.is_question and action.state is State.RESPONDED:
        headline = "Answered"
    subject, facts = excerpt(signal.title, 150), action.preview.facts
    return Card(
        action=action,
        sender=excerpt(signal.sender, 100),
        subject=f"{subject} (and {counted(others, 'other')} like it)" if others else subject,
        excerpt=excerpt(signal.excerpt, 280) if signal.excerpt != signal.title else "",
        repeat=repeat,
        details=_details(action, subject),
        routine=[_ROUTINE[label].format(fact) for label, fact in facts.items() if label in _ROUTINE],
        stake=_STAKES.get(action.call.risk, ""),
        warnings=[warning for warning in (*action.preview.warnings, *signal.caveats) if warning != repeat],
        whose=_whose(action) if is_pending else "",
        progress=_progress(action, tx.zone) if is_pending else [],
        delays=_delays(action, tx.zone) if is_pending else [],
        headline=headline,
        decision=_decision(action, headline, tx.zone),
        outcome=_outcome(tx, action, run),
        about=_about(action, tx.zone),
    )


def _with_message(tx: Tx, card: Card, signal: Signal) -> Card:
    words = shortened(conversations.new_words_of(signal).strip(), LONGEST_MESSAGE)
    said = signal.origin_as(SlackOrigin)
    if said and said["dm"]:  # The rest of what a member wrote in private is not for approvers to read.
        spoken = [Spoken(conversations.written_at(signal), signal.sender, conversations.new_words_of(signal))]
    else:
        spoken = conversations.messages(tx, signal, card.action.workspace)
    conversation = [
        ShownMessage(f"{one.sender}, {moment(one.at, tx.zone)}", one.text.strip()) for one in spoken
    ]
    has_more = [passage.text for passage in conversation] != [words]
    # A Slack message has no subject: its title is only its start.
    subject = "" if said and card.subject == excerpt(signal.title, 150) else card.subject
    return card._replace(words=words, conversation=conversation if has_more else (), subject=subject)


def _earlier(tx: Tx, action: Action) -> list[Action]:
    """The steps of an action's run before it, without its own earlier revisions."""
    steps = (step for step in actions.of_run(tx, action.run_id) if step.created_at <= action.created_at)
    return [step for step in steps if step.id != action.id and not step.replaced_by]


def _of_earlier_runs(tx: Tx, action: Action, signal: Signal) -> list[Action]:
    """What the same worker did about the other messages of the conversation."""
    exchanges = conversations.as_written(tx, signal, action.workspace)
    steps = (step for exchange in exchanges for step in exchange.actions if step.worker == action.worker)
    return [step for step in steps if step.run_id != action.run_id and not step.replaced_by]


def _details(action: Action, subject: str) -> list[tuple[str, str]]:
    """Each thing once: a reply's title names its recipient, and its subject is that of the mail."""
    call, (title, facts, *_) = action.call, action.preview
    said = {("To", title.removeprefix("Reply to ")), ("Subject", subject), ("Subject", f"Re: {subject}")}
    told = [fact for fact in facts.items() if fact not in said and fact[0] not in _ROUTINE]
    short = [fact for fact in told if "\n" not in fact[1] and fact[0] != SIGNATURE]
    arguments = _arguments(with_diff(call.args) if call.is_own else call.args)
    details = list(dict.fromkeys([*short, *arguments.items(), *told]))
    shown = set(re.split(r"[\s,():/<>\"]+", " ".join([title, *facts.values()])))
    unnamed = [name for name in call.destination if name not in shown and name not in call.args.values()]
    return [("Goes to", listed(unnamed)), *details] if unnamed else details


def _arguments(args: dict[str, Any]) -> dict[str, str]:
    """By label, unless two names would then be one."""
    labelled = {label_of(name): spelled(value) for name, value in args.items()}
    return labelled if len(labelled) == len(args) else {name: spelled(one) for name, one in args.items()}


def _revision(action: Action, earlier: Sequence[Action]) -> Revision | None:
    proposals = [step for step in earlier if step.route and not step.is_question]
    if action.edited_by and action.earlier_args:
        mark, heading, before = f"Edited by {action.edited_by}", "What changed", action.earlier_args[-1]
    elif proposals and (last := proposals[-1]).state is State.RESPONDED and not action.is_question:
        mark = "Redraft"
        heading = f"What changed after {last.decided_by} said “{excerpt(last.outcome or '', 200)}”"
        if last.call.tool != action.call.tool:
            return Revision(mark, heading, [f"In place of: {excerpt(last.preview.title, 150)}"])
        before = last.call.args
    else:
        return None
    return Revision(mark, heading, changes(_arguments(before), _arguments(action.call.args)))


def _whose(action: Action) -> str:
    if action.votes:
        waiting_for = listed(awaited(action.quorums, action.votes), "or")
        return f"Approved by {listed(action.votes)}; waits for {waiting_for}."
    if missing(action.quorums, ()) > 1:
        return f"This needs {describe(action.quorums)}."
    is_reserved = "approval_rule" in action.rules or action.call.bound.get(NEEDS_ADMIN)
    return f"This is for {describe(action.quorums)} to decide." if is_reserved else ""


def _progress(action: Action, zone: tzinfo) -> list[str]:
    lines = (
        f"Needs {describe(action.quorums)}",
        action.votes and _whose(action).removesuffix("."),
        action.edited_by and f"Edited by {action.edited_by}",
        *_delays(action, zone),
        action.expires_at and f"Expires {moment(action.expires_at, zone)}",
    )
    return [line for line in lines if isinstance(line, str)]


def _delays(action: Action, zone: tzinfo) -> list[str]:
    snoozed = [f"Snoozed until {moment(action.snoozed_until, zone)}"] if action.snoozed_until else []
    return ["Escalated", *snoozed] if action.escalated else snoozed


def _about(action: Action, zone: tzinfo) -> list[tuple[str, str]]:
    call = action.call
    about = {
        "Worker": f"{action.worker}, woken by {action.trigger}",
        "Approval": ". ".join(_progress(action, zone)) if action.state is State.PENDING else "",
        "Id": action.id,
    }
    if not action.is_question:
        about |= {
            "Tool": call.tool,
            "Risk": f"{RISKS[call.risk]}. {'Can' if call.reversible else 'Cannot'} be undone",
            "Affects": listed(call.affected) if call.affected else "",
            "Rules": explain(action.rules),
            "Key": action.key,
        }
    return [(label, value) for label, value in about.items() if value]


def _decision(action: Action, headline: str, zone: tzinfo) -> str:
    if not action.decided_by or action.decided_at is None:
        return ""
    where = f"{SURFACES.get(action.decided_on or '', '')}, {moment(action.decided_at, zone)}"
    if action.state in _DECIDED_AGAINST:
        return f"{headline} by {action.decided_by} {where}"
    if [action.edited_by] == list(action.votes):
        return f"Edited by {action.edited_by} and accepted {where}"
    edited = f"Edited by {action.edited_by}. " if action.edited_by else ""
    return f"{edited}Accepted by {listed(action.votes)} {where}"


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
