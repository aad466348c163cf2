"""Watches: each trigger, configured or created, with the worker that it wakes."""

from functools import lru_cache
from typing import NamedTuple

from bot.config import simple_expressions
from bot.config.templates import TemplateError
from bot.config.triggers import KINDS, Trigger
from bot.governance import judge
from bot.setup import Setup, trigger_capability
from policy.hashing import fingerprint
from policy.scopes import capability_scope, connector_scope, worker_scope, workspace_scope
from storage import controls, triggers
from storage.transaction import Tx


class TriggerMatch(NamedTuple):
    """What a trigger's `when`, `group_by` and `until` make of a signal."""

    is_wanted: bool = True
    group: str | None = None
    closes: bool = False


class Watch(NamedTuple):
    worker: str
    trigger: Trigger
    id: str
    """Stable across restarts, and new when the trigger's own settings change."""
    task: str = ""
    tainted: bool = False
    owner: str = ""
    """Who set it up, if that was by conversation."""
    doubt: str = ""
    """Why its worker may have dealt already with the signal that is on offer."""
    matched: TriggerMatch | TemplateError | None = None
    """What its trigger made of that signal, if that was tested before the write."""

    @property
    def badge(self) -> str:
        return f"{self.trigger.kind}: {self.trigger.settings.subject}"

    @property
    def flaw(self) -> str | None:
        """Why a created trigger is not safe to work out. One from Signoff 0.1.0 may hold any Jinja."""
        if not self.task:
            return None
        poll = self.trigger.condition
        test = poll.if_ if poll else self.trigger.when
        why = simple_expressions.objection(test) if test else None
        if poll and not why:
            why = simple_expressions.objection_to_templates([poll.args, poll.ask])
        return why and f"A model wrote Jinja in it that is no longer accepted. {why}"


@lru_cache(maxsize=len(KINDS))
def configured(setup: Setup, kind: str) -> tuple[Watch, ...]:
    return tuple(
        Watch(
            name,
            trigger,
            f"{name}:{fingerprint(trigger.model_dump(mode='json', exclude_defaults=True))[:12]}",
        )
        for name, worker in setup.config.workers.items()
        for trigger in worker.triggers
        if getattr(trigger, kind)
    )


def of_kind(tx: Tx, setup: Setup, kind: str) -> list[Watch]:
    return [*configured(setup, kind), *_created(setup, triggers.of_kind(tx, kind))]


def of_worker(tx: Tx, setup: Setup, worker: str | None) -> list[Watch]:
    """A worker's watches, configured and created. With no worker named, it is every worker's."""
    rows = triggers.all_created(tx) if worker is None else triggers.of_worker(tx, worker)
    own = (watch for kind in KINDS for watch in configured(setup, kind) if worker in (None, watch.worker))
    return [*own, *_created(setup, rows)]


def _created(setup: Setup, rows: list[triggers.CreatedTrigger]) -> list[Watch]:
    return [
        Watch(
            row.worker, Trigger.model_validate(row.definition), row.id, row.task, row.tainted, row.created_by
        )
        for row in rows
        if row.worker in setup.policies
    ]


def why_not_eligible(tx: Tx, setup: Setup, watch: Watch) -> str | None:
    """Why this trigger may not even look now. A pause is no reason: signals keep being stored."""
    policy, trigger = setup.policies[watch.worker], watch.trigger
    if flaw := watch.flaw:
        return flaw
    if watch.task and trigger.polled_tool and not _has_tool(tx, setup, watch.worker, trigger.polled_tool):
        return f"The worker no longer has the tool {trigger.polled_tool}, and a created trigger adds none."
    capability = trigger_capability(trigger, setup.catalog)
    if not controls.current(tx).enabled:
        return "Signoff is not enabled."
    if not judge.is_usable(tx, setup, policy, capability):
        return f"The capability {capability} is revoked, blocked or not given to the workspace."
    if (source := _source_capability(trigger)) and judge.is_withheld(tx, setup, source):
        return f"The capability {source} is revoked or blocked."
    if not policy.allows("connectors", trigger.settings.connector):
        return f"The connector {trigger.settings.connector} is not on the workspace's allowlist."
    if not policy.allows("accounts", _mailbox(trigger)):
        return f"The account {_mailbox(trigger)} is not on the workspace's allowlist."
    return None


def scopes(setup: Setup, watch: Watch) -> list[str]:
    """The scopes whose pause holds this trigger's runs."""
    found = [
        worker_scope(watch.worker),
        workspace_scope(setup.policies[watch.worker].workspace),
        capability_scope(trigger_capability(watch.trigger, setup.catalog)),
    ]
    if source := _source_capability(watch.trigger):
        found.append(capability_scope(source))
    connector = watch.trigger.settings.connector
    return [*found, connector_scope(connector)] if connector else found


def _has_tool(tx: Tx, setup: Setup, worker: str, name: str) -> bool:
    return any(tool.name == name for tool in setup.catalog.matching(tx, setup.policies[worker].tools))


def _source_capability(trigger: Trigger) -> str:
    """That of what a trigger reads, where the trigger itself belongs to another."""
    if trigger.observe and trigger.observe.stale_docs:
        return "docs"
    return "files" if trigger.observe and isinstance(trigger.observe.deadlines, str) else ""


def _mailbox(trigger: Trigger) -> str:
    return trigger.email.mailbox if trigger.email else (trigger.observe and trigger.observe.mailbox) or ""
