"""Listing proposals, and showing one in full."""

from collections.abc import Iterable, Iterator
from datetime import tzinfo
from itertools import islice
from typing import Annotated, Any

import typer

from bot.commands.caller import Caller
from bot.commands.reply import Listing, Refused, Reply, ReplySection, TextRow, iso, table, when
from bot.reports import cards
from policy.actions import AWAITS_PERSON, NOT_STARTED, Action, State, may_see
from policy.approvals import awaited
from policy.text import excerpt
from storage import reports

COLUMNS = ("ID", "State", "Worker", "Action", "Risk", "Since")


def proposals(
    caller: Caller,
    everything: Annotated[bool, typer.Option("--all", help="Decided and muted ones too.")] = False,
    mine: Annotated[bool, typer.Option("--mine", help="Only those that wait for you.")] = False,
    worker: Annotated[str, typer.Option("--worker", metavar="NAME", help="Only this worker's.")] = "",
) -> Listing:
    """List what waits for a decision."""

    def is_wanted(action: Action) -> bool:
        is_theirs = not mine or (
            action.state in AWAITS_PERSON and caller.actor.name in awaited(action.quorums, action.votes)
        )
        return is_theirs and worker in ("", action.worker)

    zone = caller.database.zone
    first = list(islice(filter(is_wanted, _read(caller, everything)), caller.most_rows + 1))
    note = "Read one in full: show ID. Then: accept, edit, respond or ignore ID."
    return Listing(
        "" if first else "Nothing waits for a decision.",
        sections=table("", COLUMNS, (_row(action, zone) for action in first), caller.most_rows, note),
        data=(as_data(action, zone) for action in _read(caller, everything) if is_wanted(action)),
        proposals=[action.id for action in first[: caller.most_rows]],
    )


def show(
    caller: Caller,
    proposal: Annotated[str, typer.Argument(metavar="ID")],
    conversation: Annotated[bool, typer.Option("--conversation", help="With the earlier messages.")] = False,
) -> Reply:
    """Show the whole of one proposal."""
    with caller.database.reading() as tx:
        card = cards.card(tx, proposal.lower())
    if card is None or not may_see(card.action, caller.actor.name, caller.workspaces):
        raise no_such_proposal(proposal)
    card, action = card.seen_by(caller.actor.name), card.action
    state = "" if action.state is State.PENDING else card.headline
    source = {
        "State": ". ".join(filter(None, [state, card.decision, card.outcome])),
        "Repeat": card.repeat,
        "Whose": card.whose,
        "From": card.sender,
        "About": card.subject,
        "They wrote" if card.words else "Event": card.words or card.excerpt,
    }
    more = f"Conversation: show {action.id} --conversation" if card.conversation and not conversation else ""
    revision = card.revision
    sections = [
        ReplySection("", (), [(label, value) for label, value in source.items() if value], more),
        ReplySection("Conversation", (), card.conversation if conversation else ()),
        _details(card),
        ReplySection("Warnings", (), [("!", warning) for warning in card.warnings]),
        ReplySection(
            revision.heading if revision else "", (), _bullets(revision.changes if revision else ())
        ),
        ReplySection("What it rests on", (), _bullets([*card.grounds, card.reason])),
        ReplySection("Remarks", (), _bullets(action.remarks)),
        ReplySection("Details", (), card.about),
    ]
    sections = [section for section in sections if section.rows]
    title = ". ".join(filter(None, [revision.mark if revision else "", action.preview.title, card.stake]))
    return Reply(title, sections=sections, proposals=[action.id], shows=action.id)


def _bullets(lines: Iterable[str]) -> list[TextRow]:
    return [("-", line) for line in lines if line]


def _details(card: cards.Card) -> ReplySection:
    action = card.action
    if not action.is_question:
        return ReplySection(
            "What will run" if action.state in NOT_STARTED else "The call",
            (),
            card.details,
            ". ".join(card.routine),
        )
    answer = f"To answer: respond {action.id} TEXT. " if action.redirectable else ""
    how = f"{answer}Once it is dealt with: dismiss {action.id}" if action.state is State.PENDING else ""
    return ReplySection("The question", (), card.details, how)


def no_such_proposal(proposal: str) -> Refused:
    return Refused(
        f"There is no proposal {excerpt(proposal, 40)} in your workspaces. To list them: proposals"
    )


def _read(caller: Caller, everything: bool) -> Iterator[Action]:
    with caller.database.reading() as tx:
        yield from reports.proposals(tx, caller.workspaces, decided_too=everything)


def _row(action: Action, zone: tzinfo) -> TextRow:
    title = excerpt(action.preview.title, 80)
    risk = "question" if action.is_question else action.call.risk
    return action.id, action.state, action.worker, title, risk, when(action.created_at, zone)


def as_data(action: Action, zone: tzinfo) -> dict[str, Any]:
    call = action.call
    return {
        "id": action.id,
        "state": action.state,
        "workspace": action.workspace,
        "worker": action.worker,
        "run": action.run_id,
        "title": action.preview.title,
        "tool": call.tool,
        "args": call.args,
        "risk": call.risk,
        "destination": ", ".join(call.destination),
        "affected": call.affected,
        "reversible": call.reversible,
        "idempotency_key": action.key,
        "trigger": action.trigger,
        "rules": action.rules,
        "votes": action.votes,
        "waiting_for": awaited(action.quorums, action.votes) if action.state is State.PENDING else [],
        "decided_by": action.decided_by,
        "outcome": action.outcome,
        "created_at": iso(action.created_at, zone),
        "expires_at": iso(action.expires_at, zone),
    }
