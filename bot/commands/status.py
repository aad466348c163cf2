"""The status: whether the bot is working, what is in its way, and what to do next."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from bot.commands import workers
from bot.commands.caller import Caller, sees, visible_workers, visible_workspaces
from bot.commands.reply import Listing, ReplySection, TextRow, iso, table, when
from bot.governance import attention, incidents, trust
from bot.reports import status as report
from bot.workers.outside import calls
from policy.admin import AdminPolicy
from policy.budgets import MICRODOLLARS, dollars, microdollars
from policy.clock import Duration
from policy.controls import Switch
from policy.scopes import split_scope, worker_scope, workspace_scope
from policy.text import counted, excerpt, listed
from storage import connectivity, controls, leases, marks, queue, reports, signals, spend
from storage.transaction import Tx

Data = dict[str, Any]

MOST_FAILED = 100
_FAILED_COLUMNS = ("Run", "Worker", "About", "Why", "When")
_FAILED_NOTE = "Each stays here until someone says: retry RUN, or dismiss RUN."


def status(caller: Caller) -> Listing:
    """Show how things stand, and what to do next."""
    with caller.database.reading() as tx:
        data = _gather(tx, caller)
    most = caller.most_rows
    sections = [
        *table("Needs attention", ("What", "What to do"), map(_values, data["problems"]), most),
        *table("Failed runs", _FAILED_COLUMNS, map(_failed_row, data["failed_runs"]), most, _FAILED_NOTE),
        *table("Waiting", ("Runs", "Because"), ((str(n), why) for why, n in data["waiting"].items()), most),
        *table("Admin policy", (), _admin_rows(caller.setup.admin), most),
        *table("Connectors", (), data["connectors"].items(), most),
        *(section for space in data["workspaces"] for section in _workspace(space, data["workers"])),
        *table("Suggestions", ("Because", "An admin can say"), map(_values, data["suggestions"]), most),
    ]
    return Listing(_headline(data), sections=sections, data=data)


def _gather(tx: Tx, caller: Caller) -> Data:
    setup, running = caller.setup, bool(leases.live_nodes(tx))
    connectors = connectivity.problems(tx) if running else {}
    return {
        "state": report.state(tx, setup),
        "running": running,
        "started_at": iso(marks.STARTED_AT.get(tx), tx.zone),
        "problems": [{"text": text, "advice": advice} for text, advice in _problems(tx, caller)],
        "stops": [
            {
                "scope": stop.scope,
                "kind": stop.switch,
                "person": stop.person,
                "until": iso(stop.until, tx.zone),
            }
            for stop in report.stops(tx, setup, caller.workspaces)
        ],
        "failed_runs": list(_failed_runs(tx, caller)),
        "waiting": reports.waiting_runs(tx, caller.workspaces),
        "connectors": {name: problem or "ok" for name, problem in sorted(connectors.items())},
        "workspaces": list(_workspaces(tx, caller)),
        "workers": [workers.compiled(tx, setup, name) for name in visible_workers(caller)],
        "suggestions": [
            {"text": suggestion.text, "command": suggestion.command}
            for suggestion in trust.suggestions(tx, setup)
            if sees(caller, suggestion.workspace)
        ],
    }


def _problems(tx: Tx, caller: Caller) -> Iterator[tuple[str, str]]:
    """Each thing in the way, with what to do about it. Kills and breakers are among the incidents."""
    setup, admin = caller.setup, caller.setup.admin
    if admin.blocked:
        yield f"The admin policy blocks everything. {admin.problem or ''}", "Change the admin policy file."
    if not controls.current(tx).enabled:
        yield "Signoff is not enabled, so it watches nothing.", "An admin can say: enable"
    if leases.live_nodes(tx) and marks.STARTED_WITH.get(tx) not in (None, setup.config.fingerprint):
        yield (
            f"The bot runs on an earlier {setup.config.path.name}.",
            "To use the new one, restart the bot.",
        )
    for control in controls.stored(tx):
        if control.switch is Switch.REVOKED:
            _, name = split_scope(control.scope)
            yield f"{name} was revoked by {control.person}.", f"An admin can say: reinstate {name}"
    for stop in report.stops(tx, setup, caller.workspaces):
        if stop.switch is Switch.PAUSE:
            until = f" until {when(stop.until, tx.zone)}" if stop.until else ""
            yield f"{stop.describe_stop()}{until}.", f"To go on: resume {stop.scope}"
    for incident in report.open_incidents(tx, setup, caller.workspaces):
        if incident.key != incidents.ADMIN_POLICY:
            yield excerpt(incident.text, 400), incident.advice
    yield from _full_agents(tx, caller)


def _full_agents(tx: Tx, caller: Caller) -> Iterator[tuple[str, str]]:
    setup = caller.setup
    for name in visible_workers(caller):
        if setup.config.workers[name].is_outside and (why := calls.why_full(tx, setup, name)):
            scope = worker_scope(name)
            advice = (
                f"To drop those that have not started: kill {scope}, then resume {scope}."
                " One that has started counts until its outcome is known."
            )
            yield f"{why} Its new calls are refused.", advice


def _failed_runs(tx: Tx, caller: Caller) -> Iterator[Data]:
    for run in reports.failed_runs(tx, caller.workspaces, MOST_FAILED):
        yield {
            "run": run.id,
            "worker": run.worker,
            "about": excerpt(signals.outline(tx, run.signal_id).public_headline, 100),
            "reason": run.reason or "",
            "failed_at": iso(run.failed_at, tx.zone),
        }


def _failed_row(item: Data) -> TextRow:
    at = f"{datetime.fromisoformat(item['failed_at']):%Y-%m-%d %H:%M}"
    return str(item["run"]), item["worker"], item["about"], excerpt(item["reason"], 200), at


def _workspaces(tx: Tx, caller: Caller) -> Iterator[Data]:
    spent = spend.totals(tx)
    limits = {one[:2]: one.limit for one in report.limits(tx, caller.setup, caller.workspaces)}
    for name in visible_workspaces(caller):
        workspace, scope = caller.setup.config.workspaces[name], workspace_scope(name)
        daily = limits.get((scope, "daily"), microdollars(workspace.budget.daily))
        yield {
            "name": name,
            "review": workspace.review.model_dump(exclude_none=True),
            "pending": queue.waiting(tx, name).total,
            "interruptions": sum(attention.interruptions_today(tx, name)),
            "interruptions_per_day": workspace.interruptions_per_day,
            "spent_today": spent.get((scope, "daily"), 0) / MICRODOLLARS,
            "daily_budget": daily / MICRODOLLARS,
        }


def _headline(data: Data) -> str:
    pending = sum(workspace["pending"] for workspace in data["workspaces"])
    waits = f"{counted(pending, 'proposal')} {'waits' if pending == 1 else 'wait'}"
    lines = [f"Signoff is {data['state']}. {waits if pending else 'Nothing waits'} for a decision."]
    if not data["running"]:
        lines.append("Its process is not running. To start it: signoff run")
    elif data["started_at"]:
        started = f"{datetime.fromisoformat(data['started_at']):%Y-%m-%d %H:%M}"
        lines.append(f"It last started at {started}, and took up whatever was waiting.")
    return "\n".join(lines)


def _values(item: Data) -> TextRow:
    return tuple(item.values())


def _admin_rows(admin: AdminPolicy) -> Iterator[TextRow]:
    settings = {
        "Blocked capabilities": ", ".join(sorted(admin.blocked_capabilities)),
        "Review only": admin.review_only and "Everything above a draft waits for a person",
        "Shortest polling interval": admin.min_poll_interval and Duration(admin.min_poll_interval),
        "Most runs at once": admin.max_concurrent_runs,
        "Active hours": admin.active_hours,
    }
    return ((label, str(value)) for label, value in settings.items() if value)


def _workspace(space: Data, everyone: list[Data]) -> Iterator[ReplySection]:
    """What its workers have in common is said once."""
    own = [worker for worker in everyone if worker["workspace"] == space["name"]]
    spent, budget = (dollars(microdollars(space[key])) for key in ("spent_today", "daily_budget"))
    places = ", ".join(f"{surface}: {place}" for surface, place in space["review"].items())
    rows = [
        ("Proposals", f"{space['pending']:,} waiting"),
        ("Sent to", places or "nowhere, as it has no `review`. To list them: proposals"),
        ("Interruptions", f"{space['interruptions']} of {space['interruptions_per_day']} today"),
        ("Model cost", f"{spent} of {budget} today"),
    ]
    for worker in own[:1]:
        rows += [
            ("Approvers", listed(worker["approvers"], "or")),
            ("Capabilities", ", ".join(worker["capabilities"]) or "none"),
            *((f"Allowed {kind}", ", ".join(names)) for kind, names in worker["allow"].items() if names),
        ]
    yield ReplySection(f"Workspace {space['name']}", (), rows)
    yield from map(_worker, own)


def _worker(worker: Data) -> ReplySection:
    triggers = [workers.worded(one["trigger"], one["off"]) for one in worker["triggers"]]
    rows = [
        (
            "Wakes on",
            "\n".join(triggers)
            or ("its own calls, as an outside agent" if worker["outside"] else "delegation only"),
        ),
        *((reach, ", ".join(tools)) for reach, tools in worker["tools"].items()),
    ]
    return ReplySection(f"Worker {worker['name']}, on the {worker['rung']} rung", (), rows)
