"""Carrying out the commands of a trusted reply, through the same verbs as the Slack buttons."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from bot.email import incidents
from bot.governance import attention, cover, decide, mutes, receipts, undo_retry
from bot.governance.cover import NoCover
from bot.governance.decide import Decision
from bot.governance.shown import Shown
from bot.reports.cards import spelled
from bot.setup import Setup
from bot.tools.parameters import from_text
from bot.tools.tool import CODE
from connectors.email.commands import ReplyCommand
from connectors.email.courtesies import Replier
from connectors.email.edits import edited_values, without_signoff
from connectors.email.replies import Unclear
from policy.actions import Action, Actor, State
from policy.clock import Duration
from policy.receipts import ReceiptKind
from policy.text import with_edges_of
from storage import actions, runs
from storage import mutes as stored_mutes
from storage.mutes import Mute
from storage.queue import START, PageCursor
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
    """`show` asks for the action's own letter, and `more` for a page of the person's queue."""
    text: str = ""
    action_id: str | None = None
    number: int | None = None
    awaits_outcome: bool = False
    is_bare: bool = False
    """As on a `Decision`."""
    after: PageCursor = START
    """For `more`, the place that the page follows."""


def carry_out(
    tx: Tx, setup: Setup, ticket: Ticket, writer: Replier, reading: tuple[ReplyCommand, ...] | Unclear
) -> list[CommandResult]:
    actor, offer = Actor(ticket.person, "email"), ticket.offer
    if isinstance(reading, Unclear):
        return [_ask_again(tx, ticket, reading.reason)]
    if len(reading) == 1 and (result := _without_item(tx, setup, actor, offer, reading[0])):
        return [result]
    if problem := _misnumbered(offer, reading):
        return [_ask_again(tx, ticket, problem)]
    entries = [offer.entries[(command.item or 1) - 1] for command in reading]
    return [
        _carry_out(tx, setup, actor, writer, command, entry)._replace(number=command.item)
        for command, entry in zip(reading, entries, strict=True)
    ]


def _without_item(
    tx: Tx, setup: Setup, actor: Actor, offer: Offer, command: ReplyCommand
) -> CommandResult | None:
    """Carry out a command that is about none of the letter's items. None for any other."""
    match command:
        case ReplyCommand("queue"):
            return CommandResult("more")
        case ReplyCommand("more", None) if offer.numbered:
            if offer.rest_after or offer.rest_before:
                return CommandResult("more", after=offer.rest_after or START)
            return CommandResult("told", 'That letter listed them all. For what waits now, reply "queue".')
        case ReplyCommand("unmute") if command.target:
            return _lift(tx, setup, actor, stored_mutes.get(tx, command.target))
        case ReplyCommand("retry" | "dismiss" | "resume"):
            return CommandResult("told", incidents.carry_out(tx, setup, actor, offer, command))
        case ReplyCommand("away", None):
            try:
                text = cover.away(tx, setup, actor, Duration(command.seconds) if command.seconds else None)
            except NoCover as error:
                return CommandResult("told", str(error))
            return CommandResult("told", f'{text} To take your decisions back, reply "back".')
        case ReplyCommand("back", None):
            return CommandResult("told", cover.back(tx, setup, actor))
    return None


def _misnumbered(offer: Offer, commands: tuple[ReplyCommand, ...]) -> str | None:
    """One wrong number puts the others in doubt, so none of them is acted on."""
    numbers = [command.item for command in commands]
    if not offer.entries:
        return 'that letter has no proposal to decide. To list what waits for you, reply "queue"'
    if any(command.verb in ("queue", "away", "back") for command in commands):
        return '"queue", "away" and "back" each take a reply of their own, with no number'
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
    if action and action.is_question and action.redirectable and command.answer and entry.kind == "whole":
        command = ReplyCommand("respond", words=command.answer)
    if command.verb == "edit":
        return _edit(tx, setup, actor, writer, entry.id, command.words)
    answer = _call(tx, setup, actor, command, entry)
    if answer.to_read:
        return CommandResult("show", answer.text, entry.id)
    if state is State.SUPERSEDED and answer.action:
        return CommandResult("show", f"{answer.text} Your reply changed nothing.", entry.id)
    starts = answer.ok and command.verb in ("accept", "again", "send_again")
    settles = answer.ok and (command.verb not in ("snooze", "respond") or _closed(answer))
    return CommandResult(
        "decided" if settles else "told",
        answer.text,
        answer.action and entry.id,
        None,
        starts,
        answer.is_bare,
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
    """Lift a mute that the letter lists, or the one that its proposal falls under."""
    if command.verb != "unmute":
        return CommandResult("told", 'Nothing was changed: a muted item takes only "unmute".')
    action = actions.get(tx, entry.id)
    run = runs.get(tx, action.run_id) if action else None
    return _lift(
        tx,
        setup,
        actor,
        mutes.of_action(tx, run, action) if action and run else stored_mutes.get(tx, entry.id),
    )


def _lift(tx: Tx, setup: Setup, actor: Actor, mute: Mute | None) -> CommandResult:
    space = setup.config.workspaces.get(mute.workspace) if mute else None
    deciders = attention.with_covers(tx, setup.config, space.deciders) if space else ()
    if mute is None or mute.until is None or actor.name not in deciders:
        return CommandResult(
            "told", "Nothing was changed: that is not muted in a workspace where you decide."
        )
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
        name: _typed(text, fields.get(name, {}), args.get(name, ""))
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


def _typed(text: str, field: dict[str, Any], before: Any) -> object:
    """A number or a list ends with its paragraph. Code keeps its first indent and its last line break."""
    if field == CODE:
        return with_edges_of(before, text)
    value = from_text(text.partition("\n\n")[0], field)
    return text if isinstance(value, str) else value
