"""App Home: what waits for one person, and below it, how their workspaces stand and are controlled."""

from collections.abc import Iterator, Mapping
from datetime import tzinfo
from typing import NamedTuple

from bot.reports.cards import Card
from bot.reports.status import Presence, Status, WorkspaceStatus
from bot.slack.views import lists, queue
from bot.slack.views.blocks import (
    DIVIDER,
    Block,
    View,
    button,
    buttons,
    header,
    heading,
    joined,
    menu,
    note,
    option,
    paged,
    prose,
    row,
)
from bot.slack.views.limits import VIEW_BLOCKS, VIEW_SIZE
from bot.slack.views.lists import command
from policy.budgets import Budget, dollars
from policy.clock import moment
from policy.scopes import EVERYTHING, ScopeKind, split_scope, workspace_scope
from policy.text import counted, excerpt, listed

_STATES = {
    "enabled": "🟢 Signoff is enabled.",
    "paused": "⏸️ Signoff is enabled, but all of its work is paused.",
    "killed": "🛑 Signoff was killed. Nothing runs until an admin resumes it.",
    "disabled": "⚪ Signoff is disabled. It watches nothing until an admin enables it.",
    "admin-blocked": "⛔ The admin policy blocks everything.",
}
_PARTLY_STOPPED = "⏸️ Signoff is enabled, but some of its work is stopped."
_KILL = "This cancels every open proposal, and all work that has begun. Only an admin can resume it."
_CLEARABLE = ("receipts", "proposals", "cache", "memory", "tasks", "all")


class Viewer(NamedTuple):
    """The person who looks at App Home.

    This only decides which controls are drawn: each command checks permission for itself.
    """

    is_admin: bool
    approves_in: frozenset[str]
    zone: tzinfo
    now: float


def home(status: Status, cards: Mapping[str, Card], viewer: Viewer) -> View:
    if not (status.spaces or viewer.is_admin):
        text = "You are in none of Signoff's workspaces. An admin can add you in its configuration."
        return {"type": "home", "blocks": prose(text)}
    blocks = [
        *_trouble(status, viewer),
        *_presence(status.presence, viewer),
        *queue.own_queue(status.pending, cards, viewer.now, viewer.zone),
        *_backlog(status),
        *_suggestions(status, viewer),
        *lists.muted(status.mutes, status.pending.muted, viewer.zone),
        DIVIDER,
        *_controls(status, viewer),
        *(block for space in status.spaces for block in _space(space, viewer, len(status.spaces) > 1)),
        *_accounts(status),
        *_receipts(status, viewer),
    ]
    shown, *more = paged(blocks, VIEW_BLOCKS - 1, VIEW_SIZE)
    cut = [note("There is more than fits here. The command `status` has the rest.")] if more else []
    return {"type": "home", "blocks": [*shown, *cut]}


def _trouble(status: Status, viewer: Viewer) -> Iterator[Block]:
    """What holds work up comes before the work. When all is well, there is nothing here."""
    if status.state != "enabled" or status.stops:
        yield heading(_PARTLY_STOPPED if status.state == "enabled" else _STATES[status.state])
    if status.state == "disabled" and viewer.is_admin:
        yield from buttons(command("Enable…", "enable", "primary"))
    for stop in status.stops[: lists.MOST]:
        until = f", until {moment(stop.until, viewer.zone)}" if stop.until else ""
        yield row(f"⏸️ {stop.describe_stop()}{until}", command("Resume", f"resume {stop.scope}"))
    yield from lists.rest(len(status.stops) - lists.MOST, "status")
    yield from lists.incidents(status.incidents)


def _presence(presence: Presence, viewer: Viewer) -> Iterator[Block]:
    if absence := presence.absence:
        until = f" until {moment(absence.until, viewer.zone)}" if absence.until else ""
        yield row(
            f"🌴 You are away{until}. Your cover is {presence.cover or 'nobody'}.",
            command("I am back", "back"),
        )
    if presence.covering:
        yield note(f"You also decide in place of {listed(presence.covering)}, while they are away.")


def _controls(status: Status, viewer: Viewer) -> Iterator[Block]:
    yield header("Controls")
    if status.state == "enabled" and not status.stops:
        yield row(_STATES["enabled"])
    if status.presence.cover and not status.presence.absence:
        yield row(
            f"While you are away, {status.presence.cover} decides in your place.",
            command("I am away", "away"),
        )
    if status.state != "disabled" and (viewer.is_admin or viewer.approves_in):
        is_paused = any(stop.scope == EVERYTHING for stop in status.stops)
        pause = [] if is_paused else [command("Pause everything", "pause")]
        yield from buttons(*pause, command("Kill everything", "kill", "danger", _KILL))


def _backlog(status: Status) -> Iterator[Block]:
    if status.tasks:
        yield header("Backlog")
    for task in status.tasks[: lists.MOST]:
        facts = [excerpt(task.title, 150), task.worker, task.due and f"due {task.due}"]
        is_open = task.state == "open"
        text = joined(facts if is_open else [*facts, task.state])
        yield row(text, command("Done", f"tasks done {task.id}") if is_open else None)
    if len(status.tasks) > lists.MOST:
        yield note("The command `tasks` lists the rest.")


def _suggestions(status: Status, viewer: Viewer) -> Iterator[Block]:
    candidates = sum(space.memory_candidates for space in status.spaces)
    if status.suggestions or candidates:
        yield header("Suggestions")
    for suggestion in status.suggestions[: lists.MOST]:
        yield lists.suggestion(suggestion.text, suggestion.command, can_follow=viewer.is_admin)
    yield from lists.rest(len(status.suggestions) - lists.MOST, "trust")
    if candidates:
        text = f"{counted(candidates, 'memory candidate')}. None shapes a draft until it is accepted."
        yield row(text, button("Review memory", "memories", "0") if viewer.approves_in else None)


def _space(space: WorkspaceStatus, viewer: Viewer, several: bool) -> Iterator[Block]:
    yield heading(f"Workspace {space.name}")
    spend = [_spend(budget, spent) for budget, spent in space.budgets]
    yield from prose("\n".join(["Model cost", *spend])) if spend else ()
    approves = space.name in viewer.approves_in
    changes = [
        option(f"Revoke {name}", f"revoke {name}")
        if usable
        else option(f"Reinstate {name}", f"reinstate {name}")
        for name, usable in space.capabilities.items()
        if (approves if usable else viewer.is_admin)
    ]
    names = [name if usable else f"{name} (off)" for name, usable in space.capabilities.items()]
    yield row(
        f"Capabilities: {', '.join(names) or 'none'}", menu("Change", "command", changes) if changes else None
    )
    if approves and several:
        scope = workspace_scope(space.name)
        yield from buttons(
            command(f"Pause {space.name}", f"pause {scope}"),
            command(f"Kill {space.name}", f"kill {scope}", None, _KILL),
        )


def _spend(budget: Budget, spent: int) -> str:
    filled = min(10, round(10 * spent / budget.limit)) if budget.limit else 10
    kind, name = split_scope(budget.scope)
    whose = f", for {name}" if kind == ScopeKind.WORKER else ""
    return f"{'▰' * filled:▱<10}  {dollars(spent)} of {dollars(budget.limit)} {budget.period}{whose}"


def _accounts(status: Status) -> Iterator[Block]:
    lines = [
        joined((f"{'🔴' if one.problem else '🟢'} {one.name}", one.address, one.problem))
        for one in status.accounts
    ]
    if lines:
        yield heading("Connected accounts")
        yield from prose("\n".join(lines))


def _receipts(status: Status, viewer: Viewer) -> Iterator[Block]:
    yield heading("Recent receipts")
    for line in status.receipts:
        by = f"{line.kind} by {line.person}" if line.person else line.kind
        text = excerpt(line.text, 120)
        yield note(moment(line.at, viewer.zone), line.worker or "", "" if by in text.lower() else by, text)
    if not status.receipts:
        yield note("None yet.")
    if viewer.is_admin:
        choices = [option(f"Clear {what}", f"clear {what}") for what in _CLEARABLE]
        yield DIVIDER
        yield row("Delete stored activity. You are asked to confirm.", menu("Clear…", "command", choices))
