"""Carrying out the commands of a trusted reply, through the same verbs as the Slack buttons."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from bot.governance import decide, mutes, receipts, undo_retry
from bot.governance.decide import Decision
from bot.governance.shown import Shown
from bot.reports.cards import spelled
from bot.setup import Setup
from bot.tools.parameters import from_text
from connectors.email.commands import ReplyCommand
from connectors.email.courtesies import Replier
from connectors.email.edits import edited_values, without_signoff
from connectors.email.replies import Unclear
from policy.actions import Action, Actor, State
from policy.clock import Duration
from policy.receipts import ReceiptKind
from storage import actions
from storage import mutes as stored_mutes
from storage.tokens import DigestItem, Offer, Ticket
from storage.transaction import Tx

_PLAIN_VERBS: dict[str, Callable[[Tx, Setup, Actor, str], Decision]] = {
    "ignore": decide.ignore,
    "undo": undo_retry.undo,
    "arrived": undo_retry.arrived,
    "send_again": undo_retry.send_again,
    "drop": undo_retry.drop,
}


class CommandResult(NamedTuple):
    kind: Literal["decided", "told", "show", "more"]
    """`show` asks for the action's own letter, and `more` for the next page of a digest."""
    text: str = ""
    action_id: str | None = None
    number: int | None = None
    awaits_outcome: bool = False
    is_bare: bool = False
    """As on a `Decision`."""


def carry_out(
    tx: Tx, setup: Setup, ticket: Ticket, writer: Replier, reading: tuple[ReplyCommand, ...] | Unclear
) -> list[CommandResult]:
    actor, offer = Actor(ticket.person, "email"), ticket.offer
    if isinstance(reading, Unclear):
        return [_ask_again(tx, ticket, reading.reason)]
    if offer.numbered and reading == (ReplyCommand("more"),):
        return [
            CommandResult("more")
            if offer.rest_before
            else CommandResult("told", "Nothing older was waiting.")
        ]
    if problem := _misnumbered(offer, reading):
        return [_ask_again(tx, ticket, problem)]
    entries = [offer.entries[(command.item or 1) - 1] for command in reading]
    return [
        _carry_out(tx, setup, actor, writer, command, entry)._replace(number=command.item)
        for command, entry in zip(reading, entries, strict=True)
    ]


def _misnumbered(offer: Offer, commands: tuple[ReplyCommand, ...]) -> str | None:
    """One wrong number puts the others in doubt, so none of them is acted on."""
    numbers = [command.item for command in commands]
    if not offer.numbered:
        return "the letter has no numbered items" if any(number is not None for number in numbers) else None
    if None in numbers:
        return 'it must name items by number, as in "accept 1 3, ignore 2" or "respond 2: shorter, please"'
    missing = [number for number in numbers if number not in range(1, len(offer.entries) + 1)]
    return f"the letter has no item {missing[0]}" if missing else None


def leave_refusal(tx: Tx, ticket: Ticket, reason: str) -> Action | None:
    """Leaves the receipt of a reply that changed nothing. Returns the one action that it was about."""
    action = None if ticket.offer.numbered else actions.get(tx, ticket.offer.entries[0].id)
    actor = Actor(ticket.person, "email")
    receipts.leave(
        tx,
        ReceiptKind.REFUSED,
        f"A reply was unclear: {reason}.",
        action,
        actor=actor,
        workspace=ticket.workspace,
    )
    return action


def _ask_again(tx: Tx, ticket: Ticket, reason: str) -> CommandResult:
    text, action = f"Your reply changed nothing, because {reason}.", leave_refusal(tx, ticket, reason)
    return CommandResult("show", text, action.id) if action else CommandResult("told", text)


def _carry_out(
    tx: Tx, setup: Setup, actor: Actor, writer: Replier, command: ReplyCommand, entry: DigestItem
) -> CommandResult:
    if entry.kind == "mute" or command.verb == "unmute":
        return _unmute(tx, setup, actor, command, entry)
    action = actions.get(tx, entry.id)
    state = action.state if action else None
    if command.verb in ("show", "more"):
        return (
            CommandResult("show", "", entry.id) if action else CommandResult("told", "It has been cleared.")
        )
    if state is State.UNKNOWN and command.verb not in ("arrived", "send_again", "drop"):
        return CommandResult(
            "show", "Your reply changed nothing. Please choose one of the three answers.", entry.id
        )
    if command.verb == "edit":
        return _edit(tx, setup, actor, writer, entry.id, command.words)
    answer = _call(tx, setup, actor, command, entry)
    if answer.to_read:
        return CommandResult("show", answer.text, entry.id)
    if state is State.SUPERSEDED and answer.action:
        return CommandResult("show", f"{answer.text} Your reply changed nothing.", entry.id)
    runs = answer.ok and command.verb in ("accept", "again", "send_again")
    settles = answer.ok and (command.verb not in ("snooze", "respond") or _closed(answer))
    return CommandResult(
        "decided" if settles else "told", answer.text, answer.action and entry.id, None, runs, answer.is_bare
    )


def _closed(answer: Decision) -> bool:
    return answer.action is not None and answer.action.state is not State.PENDING


def _call(tx: Tx, setup: Setup, actor: Actor, command: ReplyCommand, entry: DigestItem) -> Decision:
    action_id = entry.id
    if command.verb in ("accept", "again"):
        shown = Shown(whole=entry.kind == "whole")
        return decide.accept(tx, setup, actor, action_id, shown=shown, again=command.verb == "again")
    if command.verb == "respond":
        return decide.respond(tx, setup, actor, action_id, command.words)
    if command.verb == "snooze":
        duration = Duration(command.seconds) if command.seconds else decide.DEFAULT_SNOOZE
        return decide.snooze(tx, setup, actor, action_id, duration)
    return _PLAIN_VERBS[command.verb](tx, setup, actor, action_id)


def _unmute(tx: Tx, setup: Setup, actor: Actor, command: ReplyCommand, entry: DigestItem) -> CommandResult:
    if entry.kind != "mute" or command.verb != "unmute":
        return CommandResult(
            "told", 'Nothing was changed: "unmute" is for muted items, and they take nothing else.'
        )
    if not (mute := stored_mutes.get(tx, entry.id)):
        return CommandResult("told", "It is no longer muted.")
    return CommandResult("decided", mutes.unmute(tx, setup.config, actor, mute))


def _edit(tx: Tx, setup: Setup, actor: Actor, writer: Replier, action_id: str, words: str) -> CommandResult:
    """No reading of a reply gets every text exact, so an edit is no vote: it comes back to be confirmed."""
    case = decide.decidable(tx, setup, actor, action_id)
    if isinstance(case, Decision):
        return CommandResult("told", case.text, case.action and action_id)
    schema, args = setup.catalog.editable(tx, case.action.call)
    fields = schema.get("properties", {})
    names = list(dict.fromkeys([*args, *fields]))
    if not (typed := edited_values(words, names)):
        how = f"an edit starts each new value with its name and a colon: {', '.join(names)}"
        return CommandResult("show", f"Nothing was changed: {how}.", action_id)
    values = {
        name: text if _is_prose(name, args.get(name)) else without_signoff(text, writer)
        for name, text in typed.items()
    }
    changes = {
        name: _typed(text, fields.get(name, {}))
        for name, text in values.items()
        if text and text != spelled(args.get(name, ""))
    }
    if not changes:
        return CommandResult("show", "Nothing was changed: the edit has no new value.", action_id)
    answer = decide.edit(tx, setup, actor, action_id, changes, vote=False)
    return CommandResult("show", answer.text, action_id)


def _is_prose(name: str, value: object) -> bool:
    """Whether "Thanks, Fay" may belong to the value itself, as it does in a mail to a customer."""
    return name in ("body", "text") or (isinstance(value, str) and "\n" in value)


def _typed(text: str, field: dict[str, Any]) -> object:
    """A number or a list ends with its paragraph."""
    value = from_text(text.partition("\n\n")[0], field)
    return text if isinstance(value, str) else value
