"""App Home: how things stand in one person's workspaces, with the controls that they may use."""

from collections.abc import Iterator, Mapping
from datetime import tzinfo
from functools import partial
from itertools import groupby
from typing import NamedTuple

from bot.reports.cards import Card
from bot.reports.digest import headline
from bot.reports.status import Group, Pending, Status, WorkspaceStatus
from bot.slack.views import lists
from bot.slack.views.blocks import (
    DIVIDER,
    Block,
    Element,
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
from policy.text import counted, excerpt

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


class HomeLayout(NamedTuple):
    """How a person has asked to see what waits."""

    page: int = 0
    by_workspace: bool = False

    def packed(self) -> str:
        return f"{self.page}:{self.by_workspace:d}"

    @classmethod
    def unpacked(cls, text: str) -> "HomeLayout":
        page, by_workspace = map(int, text.split(":"))
        return cls(page, bool(by_workspace))


class Viewer(NamedTuple):
    """The person who looks at App Home.

    This only decides which controls are drawn: each command checks permission for itself.
    """

    is_admin: bool
    approves_in: frozenset[str]
    zone: tzinfo
    layout: HomeLayout


def home(status: Status, cards: Mapping[str, Card], viewer: Viewer) -> View:
    if not (status.spaces or viewer.is_admin):
        text = "You are in none of Signoff's workspaces. An admin can add you in its configuration."
        return {"type": "home", "blocks": prose(text)}
    blocks = [
        *_state(status, viewer),
        *_pending(status.pending, cards, viewer, several=len(status.spaces) > 1),
        *_backlog(status),
        *_suggestions(status, viewer),
        *lists.muted(status.mutes, viewer.zone),
        *(block for space in status.spaces for block in _space(space, viewer, len(status.spaces) > 1)),
        *_accounts(status),
        *_receipts(status, viewer),
    ]
    shown, *more = paged(blocks, VIEW_BLOCKS - 1, VIEW_SIZE)
    cut = [note("There is more than fits here. The command `status` has the rest.")] if more else []
    return {"type": "home", "blocks": [*shown, *cut]}


def _state(status: Status, viewer: Viewer) -> Iterator[Block]:
    partly = status.state == "enabled" and status.stops
    yield heading(_PARTLY_STOPPED if partly else _STATES[status.state])
    for stop in status.stops[: lists.MOST]:
        until = f", until {moment(stop.until, viewer.zone)}" if stop.until else ""
        yield row(f"⏸️ {stop.describe_stop()}{until}", command("Resume", f"resume {stop.scope}"))
    yield from lists.rest(len(status.stops) - lists.MOST, "status")
    yield from lists.incidents(status.incidents)
    yield from buttons(*_switches(status, viewer))


def _switches(status: Status, viewer: Viewer) -> Iterator[Element]:
    if status.state == "disabled":
        if viewer.is_admin:
            yield command("Enable…", "enable", "primary")
    elif viewer.is_admin or viewer.approves_in:
        if not any(stop.scope == EVERYTHING for stop in status.stops):
            yield command("Pause everything", "pause")
        yield command("Kill everything", "kill", "danger", _KILL)


def _pending(
    pending: Pending, cards: Mapping[str, Card], viewer: Viewer, *, several: bool
) -> Iterator[Block]:
    yield header(headline(pending.total))
    busy = dict.fromkeys(group.workspace for group in pending.groups if group.workspace in viewer.approves_in)
    labels = {name: f"Review next in {name}" if several else "Review next" for name in list(busy)[:10]}
    yield from buttons(
        *(button(label, f"review_all:{name}", name, "primary") for name, label in labels.items())
    )
    layout = viewer.layout._replace(page=pending.page)
    for title, groups in groupby(pending.groups, partial(_group_title, layout, several)):
        yield from _group(title, list(groups), cards, viewer)
    if pending.pages > 1:
        yield note(f"Page {pending.page + 1} of {pending.pages:,}")
    regroup = "Group by worker" if layout.by_workspace else "Group by workspace"
    layouts = {
        "Previous": layout._replace(page=layout.page - 1),
        "Next": layout._replace(page=layout.page + 1),
        **({regroup: layout._replace(by_workspace=not layout.by_workspace)} if pending.total else {}),
    }
    yield from buttons(
        *(
            button(label, f"home_layout:{to.packed()}", to.packed())
            for label, to in layouts.items()
            if 0 <= to.page < pending.pages
        )
    )


def _group_title(layout: HomeLayout, several: bool, group: Group) -> str:
    if layout.by_workspace:
        return group.workspace
    return f"{group.worker} in {group.workspace}" if several else group.worker


def _group(title: str, groups: list[Group], cards: Mapping[str, Card], viewer: Viewer) -> Iterator[Block]:
    shown = [action for group in groups for action in group.shown]
    if shown:
        yield heading(f"{title} ({sum(group.total for group in groups):,})")
    for action in shown:
        worker = action.worker if viewer.layout.by_workspace else ""
        snooze = action.snoozed_until and f"snoozed until {moment(action.snoozed_until, viewer.zone)}"
        yield lists.proposal(cards[action.id], worker, snooze or moment(action.created_at, viewer.zone))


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
    yield header(f"Workspace {space.name}")
    spend = [_spend(budget, spent) for budget, spent in space.budgets]
    yield from prose("\n".join(spend)) if spend else ()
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
    yield header("Recent receipts")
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
