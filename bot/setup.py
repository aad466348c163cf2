"""A configuration made ready for use: its tools, and each worker's compiled policy."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

from bot.config.admin import AdminPolicyFile
from bot.config.schema import Config
from bot.config.templates import evaluate, surroundings
from bot.config.triggers import Trigger
from bot.config.workers import Worker
from bot.config.workspaces import Workspace
from bot.tools.catalog import Catalog
from bot.tools.checks import check_tools
from bot.tools.tool import Tool
from connectors import aside
from policy.admin import AdminPolicy
from policy.approvals import ApprovalRule, Quorum
from policy.budgets import Budget, Budgets, Period, microdollars
from policy.hashing import fingerprint
from policy.ladder import Rung
from policy.scopes import worker_scope, workspace_scope
from policy.workers import WorkerPolicy
from storage.database import Database


@dataclass(frozen=True, eq=False)
class Setup:
    config: Config
    catalog: Catalog
    policies: dict[str, WorkerPolicy]
    admin_file: AdminPolicyFile

    @property
    def admin(self) -> AdminPolicy:
        """The admin policy as its file stands now."""
        return self.admin_file.current()

    def open_database(self) -> Database:
        return Database(self.config.database, self.config.zone, self.config.secrets)


def set_up(config: Config, extra_tools: Iterable[Tool] = ()) -> Setup:
    """Make a configuration ready for use.

    Raises ConfigError for a tool that does not exist or is wrongly used.
    """
    catalog = Catalog(config, extra_tools)
    check_tools(config, catalog)
    return Setup(config, catalog, policies(config, catalog), AdminPolicyFile(config.admin_policy))


def policies(config: Config, catalog: Catalog) -> dict[str, WorkerPolicy]:
    compiled = {}
    for workspace_name, workspace in config.workspaces.items():
        workers = {name: w for name, w in config.workers.items() if w.workspace == workspace_name}
        needed = frozenset().union(*(capabilities_needed(worker, catalog) for worker in workers.values()))
        rules = _approval_rules(config, workspace)
        for name, worker in workers.items():
            compiled[name] = WorkerPolicy(
                worker=name,
                workspace=workspace_name,
                definition=_definition(worker),
                rung=Rung(worker.autonomy),
                tools=frozenset(worker.tool_names),
                capabilities=needed if workspace.capabilities is None else frozenset(workspace.capabilities),
                allowlists={kind: patterns for kind, patterns in workspace.allow if patterns is not None},
                approvers=workspace.approvers,
                backups=workspace.escalate.to if workspace.escalate else (),
                approval_rules=rules,
                budgets=_budgets(name, worker, workspace),
                identical_calls=worker.limits.identical_calls,
                delegation_depth=worker.limits.delegation_depth,
            )
    return compiled


def capabilities_needed(worker: Worker, catalog: Catalog) -> frozenset[str]:
    of_tools = (catalog.capability_of(name) for name in worker.tool_names)
    of_triggers = (trigger_capability(trigger, catalog) for trigger in worker.triggers)
    return frozenset((*of_tools, *of_triggers)) - {""}


def trigger_capability(trigger: Trigger, catalog: Catalog) -> str:
    return catalog.capability_of(tool) if (tool := trigger.polled_tool) else trigger.settings.capability


def defining_settings(worker: Worker) -> dict[str, Any]:
    """What the worker does and what wakes it, but not what it may spend or how its notices arrive."""
    kept = {"workspace", "autonomy", "triggers", "instructions", "tools", "steps", "own_tools"}
    written = worker.model_dump(mode="json", include=kept, exclude_defaults=True)
    return written | {"model": worker.model.name if worker.model else None}


def _definition(worker: Worker) -> str:
    settings = defining_settings(worker)
    model = settings.pop("model")
    return fingerprint([settings, model])


def _approval_rules(config: Config, workspace: Workspace) -> tuple[ApprovalRule, ...]:
    def holds(expression: str, args: dict[str, Any], now: float) -> object:
        names = surroundings(config, now) | {"args": args}
        return aside.worked_out(["rule", expression, args], partial(evaluate, expression, names))

    return tuple(
        ApprovalRule(
            rule.tool, Quorum(rule.approvers, rule.required), partial(holds, rule.when) if rule.when else None
        )
        for rule in workspace.approvals
    )


def _budgets(name: str, worker: Worker, workspace: Workspace) -> Budgets:
    limits: list[tuple[str, Period, float | None]] = [
        (worker_scope(name), "run", worker.budget.run),
        (worker_scope(name), "daily", worker.budget.daily),
        (worker_scope(name), "monthly", worker.budget.monthly),
        (workspace_scope(worker.workspace), "daily", workspace.budget.daily),
        (workspace_scope(worker.workspace), "monthly", workspace.budget.monthly),
    ]
    return tuple(
        Budget(scope, period, microdollars(limit)) for scope, period, limit in limits if limit is not None
    )
