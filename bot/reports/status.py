"""How things stand in some workspaces: the values behind `status` and App Home."""

from collections.abc import Collection, Iterator
from math import ceil
from typing import NamedTuple

from bot.governance import budgets, judge, trust
from bot.governance.trust import Suggestion
from bot.setup import Setup
from policy.actions import Action
from policy.attention import Route
from policy.budgets import Budget
from policy.controls import Control, Switch
from policy.scopes import EVERYTHING, ScopeKind, split_scope
from storage import (
    absences,
    connectivity,
    controls,
    incidents,
    mutes,
    queue,
    readers,
    receipts,
    reports,
    spend,
    tasks,
)
from storage.absences import Absence
from storage.incidents import Incident
from storage.mutes import Mute
from storage.reports import ReceiptLine
from storage.tasks import Task
from storage.transaction import Tx

Workspaces = Collection[str] | None

PAGE_SIZE = 10
MOST_RECEIPTS = 8
MOST_TASKS = 10


class Selection(NamedTuple):
    """Which part of the queue a person has asked to see."""

    page: int = 0
    """From 0. A page past the end is taken as the last."""
    everyones: bool = False
    """All that waits in their workspaces, and not only what they can decide."""
    worker: str = ""


class Pending(NamedTuple):
    selection: Selection
    """As it was applied. A worker with nothing waiting filters nothing."""
    shown: list[Action]
    """This page, longest waiting first."""
    pages: int
    by_worker: dict[str, int]
    """Before the filter by worker."""
    own: int
    for_others: int
    snoozed: int
    muted: int
    readers: dict[str, list[str]]
    """The colleagues who have each proposal open."""


class Presence(NamedTuple):
    """Whether a person is away, and whose place they take."""

    absence: Absence | None
    cover: str | None
    covering: list[str]


class MailboxStatus(NamedTuple):
    name: str
    """As health knows it: `slack`, `mailbox support`."""
    address: str
    problem: str | None


class WorkspaceStatus(NamedTuple):
    name: str
    capabilities: dict[str, bool]
    """Whether each can be used now, or is revoked or blocked."""
    budgets: list[tuple[Budget, int]]
    """Each with what has been spent of it."""
    memory_candidates: int


class Status(NamedTuple):
    state: str
    stops: list[Control]
    incidents: list[Incident]
    pending: Pending
    presence: Presence
    tasks: list[Task]
    """The oldest of the backlog."""
    spaces: list[WorkspaceStatus]
    """Empty for someone who belongs nowhere, as is everything else."""
    accounts: list[MailboxStatus]
    suggestions: list[Suggestion]
    mutes: list[Mute]
    receipts: list[ReceiptLine]
    """Newest first."""


def state(tx: Tx, setup: Setup) -> str:
    """The state of the whole bot: admin-blocked, disabled, killed, paused or enabled."""
    switches = controls.current(tx)
    if setup.admin.blocked:
        return "admin-blocked"
    if not switches.enabled:
        return "disabled"
    if switches.get(Switch.KILL, EVERYTHING):
        return "killed"
    return "paused" if switches.get(Switch.PAUSE, EVERYTHING) else "enabled"


def workspace_of(setup: Setup, scope: str) -> str | None:
    """The workspace that a scope lies in, or None for one that cuts across workspaces."""
    kind, name = split_scope(scope)
    if kind == ScopeKind.WORKER and name in setup.policies:
        return setup.policies[name].workspace
    return name if kind == ScopeKind.WORKSPACE else None


def stops(tx: Tx, setup: Setup, workspaces: Workspaces) -> list[Control]:
    found = controls.current(tx).stops
    return [stop for stop in found if _concerns(workspace_of(setup, stop.scope), workspaces)]


def workers(setup: Setup, workspaces: Workspaces) -> list[str]:
    return [name for name, policy in setup.policies.items() if _concerns(policy.workspace, workspaces)]


def open_incidents(tx: Tx, setup: Setup, workspaces: Workspaces) -> list[Incident]:
    own = workers(setup, workspaces)
    return [one for one in incidents.all_open(tx) if workspaces is None or one.concerns(workspaces, own)]


def limits(tx: Tx, setup: Setup, workspaces: Workspaces) -> list[Budget]:
    """The lowest budget in force for each scope and period."""
    in_force = [one for worker in workers(setup, workspaces) for one in budgets.in_force(tx, setup, worker)]
    return sorted({budget[:2]: budget for budget in sorted(in_force, reverse=True)}.values())


def status_for(tx: Tx, setup: Setup, person: str, selection: Selection | None = None) -> Status:
    names = setup.config.belongs_to(person)
    head, _ = receipts.head(tx)
    latest = [line for name in names for line in reports.recent(tx, name, head, MOST_RECEIPTS)]
    return Status(
        state=state(tx, setup),
        stops=stops(tx, setup, names),
        incidents=open_incidents(tx, setup, names),
        pending=pending(tx, setup, person, selection or Selection()),
        presence=_presence(tx, setup, person),
        tasks=tasks.backlog(tx, names, MOST_TASKS),
        spaces=[_space(tx, setup, name) for name in names],
        accounts=list(_accounts(tx, setup, names)),
        suggestions=[one for one in trust.suggestions(tx, setup) if one.workspace in names],
        mutes=[mute for mute in mutes.active(tx) if mute.workspace in names],
        receipts=sorted(set(latest), reverse=True)[:MOST_RECEIPTS],
    )


def pending(tx: Tx, setup: Setup, person: str, selection: Selection) -> Pending:
    """A page of the queue as one person sees it. Someone who decides nothing sees everyone's."""
    everything, workspaces = queue.pending(tx), setup.config.belongs_to(person)
    own, around = everything.of_person(person), everything.within(workspaces).on(queue.WAITING)
    everyones = selection.everyones or not (own.total or setup.config.decides_in(person))
    chosen = around if everyones else own
    by_worker = chosen.by_worker()
    worker = selection.worker if selection.worker in by_worker else ""
    pages = max(1, ceil(chosen.of_worker(worker).total / PAGE_SIZE))
    page = min(max(selection.page, 0), pages - 1)
    return Pending(
        selection=Selection(page, everyones, worker),
        shown=chosen.of_worker(worker).oldest(tx, PAGE_SIZE, skip=page * PAGE_SIZE),
        pages=pages,
        by_worker=by_worker,
        own=own.total,
        for_others=around.awake().total - own.within(workspaces).total,
        snoozed=around.snoozed,
        muted=everything.within(workspaces).on([Route.MUTED]).total,
        readers=readers.others(tx, person),
    )


def _presence(tx: Tx, setup: Setup, person: str) -> Presence:
    config = setup.config
    return Presence(
        absence=absences.current(tx).get(person),
        cover=config.people[person].cover if config.decides_in(person) else None,
        covering=[away for away, cover in judge.covers(tx, config).items() if cover == person],
    )


def _concerns(workspace: str | None, workspaces: Workspaces) -> bool:
    """What belongs to no workspace concerns them all."""
    return workspaces is None or (workspace in workspaces if workspace else bool(workspaces))


def _space(tx: Tx, setup: Setup, name: str) -> WorkspaceStatus:
    policies = [policy for policy in setup.policies.values() if policy.workspace == name]
    capabilities = {
        capability: judge.is_usable(tx, setup, policy, capability)
        for policy in policies
        for capability in sorted(policy.capabilities)
    }
    periodic = [budget for budget in limits(tx, setup, [name]) if budget.period != "run"]
    spent = spend.totals(tx)
    budgets = [(budget, spent.get((budget.scope, budget.period), 0)) for budget in reversed(periodic)]
    return WorkspaceStatus(name, capabilities, budgets, reports.memory_candidates(tx, name))


def _accounts(tx: Tx, setup: Setup, workspaces: list[str]) -> Iterator[MailboxStatus]:
    config, problems = setup.config, connectivity.problems(tx)
    triggers = [t for w in config.workers.values() if w.workspace in workspaces for t in w.triggers]
    mailboxes = {trigger.email.mailbox for trigger in triggers if trigger.email}
    mailboxes |= {review for name in workspaces if (review := config.workspaces[name].review.email)}
    addresses = {"slack": ""} if config.slack and workspaces else {}
    addresses |= {connectivity.of_mailbox(name): config.mailboxes[name].address for name in sorted(mailboxes)}
    for name, address in addresses.items():
        yield MailboxStatus(name, address, problems.get(name))
