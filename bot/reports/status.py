"""How things stand in some workspaces: the values behind `status` and App Home."""

from collections.abc import Collection, Iterator
from math import ceil
from typing import NamedTuple

from bot.governance import budgets, judge, trust
from bot.governance.trust import Suggestion
from bot.setup import Setup
from policy.actions import Action
from policy.budgets import Budget
from policy.controls import Control, Switch
from policy.scopes import EVERYTHING, ScopeKind, split_scope
from storage import connectivity, controls, incidents, mutes, receipts, reports, spend, tasks
from storage.incidents import Incident
from storage.mutes import Mute
from storage.reports import ReceiptLine
from storage.tasks import Task
from storage.transaction import Tx

Workspaces = Collection[str] | None

PAGE_SIZE = 10
MOST_RECEIPTS = 8
MOST_TASKS = 10


class Group(NamedTuple):
    workspace: str
    worker: str
    total: int
    shown: list[Action]
    """Those on this page, oldest first; perhaps none."""


class Pending(NamedTuple):
    groups: list[Group]
    total: int
    page: int
    """From 0. A page past the end is taken as the last."""
    pages: int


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


def status_for(tx: Tx, setup: Setup, person: str, page: int = 0) -> Status:
    names = setup.config.belongs_to(person)
    head, _ = receipts.head(tx)
    latest = [line for name in names for line in reports.recent(tx, name, head, MOST_RECEIPTS)]
    return Status(
        state=state(tx, setup),
        stops=stops(tx, setup, names),
        incidents=open_incidents(tx, setup, names),
        pending=pending(tx, names, page),
        tasks=tasks.backlog(tx, names, MOST_TASKS),
        spaces=[_space(tx, setup, name) for name in names],
        accounts=list(_accounts(tx, setup, names)),
        suggestions=[one for one in trust.suggestions(tx, setup) if one.workspace in names],
        mutes=[mute for mute in mutes.active(tx) if mute.workspace in names],
        receipts=sorted(set(latest), reverse=True)[:MOST_RECEIPTS],
    )


def pending(tx: Tx, workspaces: list[str], page: int = 0) -> Pending:
    counts = [(name, *count) for name in workspaces for count in reports.waiting(tx, name).items()]
    total = sum(count for *_, count in counts)
    pages = max(1, ceil(total / PAGE_SIZE))
    page = min(max(page, 0), pages - 1)
    groups, skip, room = [], page * PAGE_SIZE, PAGE_SIZE
    for workspace, worker, count in counts:
        shown = reports.oldest(tx, workspace, worker, skip, room) if room and skip < count else []
        groups.append(Group(workspace, worker, count, shown))
        skip, room = max(0, skip - count), room - len(shown)
    return Pending(groups, total, page, pages)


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
