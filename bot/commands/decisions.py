"""Commands that decide on one proposal. Governance checks who may."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

import typer

from bot.commands.caller import Caller
from bot.commands.parsing import duration
from bot.commands.proposals import no_such_proposal
from bot.commands.reply import Misused, Reply
from bot.governance import decide, undo_retry
from bot.governance.decide import Decision
from bot.setup import Setup
from bot.tools.parameters import from_text
from bot.triggers import intake
from policy.actions import Actor, State, may_see
from policy.scopes import ScopeKind, name_in
from policy.text import excerpt
from storage import actions
from storage.transaction import Tx

ProposalId = Annotated[str, typer.Argument(metavar="ID", help="As `proposals` lists it.")]


def accept(
    caller: Caller,
    proposal: ProposalId,
    again: Annotated[
        bool, typer.Option("--again", help="Even though the same call has run, or waits.")
    ] = False,
) -> Reply:
    """Run a proposal as it is shown."""
    return _decide(caller, partial(decide.accept, again=again), proposal)


def edit(
    caller: Caller, proposal: ProposalId, changes: Annotated[list[str], typer.Argument(metavar="NAME=VALUE")]
) -> Reply:
    """Change a proposal's arguments, and accept the result."""
    if malformed := next((change for change in changes if "=" not in change), None):
        raise Misused(f'{excerpt(malformed, 40)!r} is not NAME=VALUE. Quote several words: body="Hi there".')
    return _decide(caller, _edit, proposal, dict(change.split("=", 1) for change in changes))


def respond(
    caller: Caller, proposal: ProposalId, text: Annotated[list[str], typer.Argument(metavar="TEXT")]
) -> Reply:
    """Tell the worker what to do differently."""
    return _decide(caller, decide.respond, proposal, " ".join(text))


def ignore(caller: Caller, proposal: ProposalId) -> Reply:
    """Close a proposal and end its run."""
    return _decide(caller, _ignore, proposal)


def snooze(
    caller: Caller,
    proposal: ProposalId,
    length: Annotated[str, typer.Option("--for", metavar="TIME")] = str(decide.DEFAULT_SNOOZE),
) -> Reply:
    """Put a proposal off, to be reminded later."""
    return _decide(caller, decide.snooze, proposal, duration(length, working=True))


def undo(caller: Caller, proposal: ProposalId) -> Reply:
    """Reverse an action that can be reversed."""
    return _decide(caller, undo_retry.undo, proposal)


def retry(caller: Caller, what: Annotated[str, typer.Argument(metavar="ID")]) -> Reply:
    """Resume a failed or cancelled run without repeating its effects.

    Given an action whose outcome is unknown, run that action again.
    """
    return _decide(caller, undo_retry.retry, what, intake.offer_again)


def dismiss(caller: Caller, what: Annotated[str, typer.Argument(metavar="ID")]) -> Reply:
    """Mark a failed run or a question as dealt with.

    Given worker:NAME, dismiss all of that worker's failed runs.
    """
    if (worker := name_in(what, ScopeKind.WORKER)) is not None:
        answer = caller.write(undo_retry.dismiss_all, caller.setup, caller.actor, worker)
        return Reply(answer.text, answer.ok)
    return _decide(caller, _dismiss, what)


def arrived(caller: Caller, proposal: ProposalId) -> Reply:
    """Say that an action whose outcome is unknown did happen."""
    return _decide(caller, undo_retry.arrived, proposal)


def _decide(caller: Caller, verb: Callable[..., Decision], proposal: str, *details: object) -> Reply:
    proposal, setup = proposal.lower(), caller.setup

    def decide(tx: Tx) -> Decision:
        action = actions.get(tx, proposal)
        names_a_run = verb in (undo_retry.retry, _dismiss) and proposal.isdecimal()
        if not (may_see(action, caller.actor.name, caller.workspaces) if action else names_a_run):
            raise no_such_proposal(proposal)
        return verb(tx, setup, caller.actor, proposal, *details)

    answer = caller.write(decide)
    if answer.to_read and answer.action:
        return Reply(answer.text, ok=False, to_read=answer.action.id)
    if answer.ok and answer.action and answer.action.id != proposal:
        return Reply(f"{answer.text} It is now {answer.action.id}.")
    return Reply(answer.text, answer.ok)


def _ignore(tx: Tx, setup: Setup, actor: Actor, proposal: str) -> Decision:
    action = actions.get(tx, proposal)
    verb = undo_retry.drop if action and action.state is State.UNKNOWN else decide.ignore
    return verb(tx, setup, actor, proposal)


def _dismiss(tx: Tx, setup: Setup, actor: Actor, what: str) -> Decision:
    action = actions.get(tx, what)
    verb = decide.ignore if action and action.is_question else undo_retry.dismiss
    return verb(tx, setup, actor, what)


def _edit(tx: Tx, setup: Setup, actor: Actor, proposal: str, typed: dict[str, str]) -> Decision:
    action = actions.get(tx, proposal)
    schemas = setup.catalog.editable(tx, action.call).schema.get("properties", {}) if action else {}
    changes = {name: from_text(text, schemas.get(name, {})) for name, text in typed.items()}
    return decide.edit(tx, setup, actor, proposal, changes)
