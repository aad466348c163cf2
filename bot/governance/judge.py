"""Putting a call and the facts about it to the gate, and finding whether work must wait."""

from collections.abc import Collection
from functools import partial
from typing import Any, NamedTuple

import orjson

from bot.config.schema import Config
from bot.governance.repeats import doubt
from bot.setup import Setup
from bot.tools import mcp
from bot.tools.parameters import BadArguments
from bot.tools.tool import NEEDS_ADMIN, Resolution, ResolveContext, Tool
from policy import gate
from policy.actions import Action
from policy.approvals import Quorum, requirement
from policy.calls import GRANTABLE, HARMLESS, Call, Preview
from policy.gate import Verdict
from policy.ladder import Reach, Rung, reach
from policy.rules import Facts
from policy.runs import OUTSIDE, Run
from policy.signals import Signal
from policy.trust import grant_for
from policy.workers import WorkerPolicy
from storage import absences, controls, grants
from storage.transaction import Tx

CHANGED = "What it would do has changed since it was proposed."
MOST_ARGUMENT_BYTES = 1_000_000


class Wait(NamedTuple):
    reason: str
    until: float | None = None
    """None when only a person can end it."""
    brief: bool = False
    """It will pass by itself in moments, and is not worth a receipt."""


def resolve_call(
    tx: Tx,
    setup: Setup,
    worker: str,
    signal: Signal,
    name: str,
    args: dict[str, Any],
    earlier: Call | None = None,
) -> tuple[Tool, Call, Preview]:
    """Check a tool's arguments and bind them into a call. Raises BadArguments, or Stale.

    `earlier` is the stored call that this repeats or edits. Only then may the arguments be an approver's.
    """
    tool = _tool_for(tx, setup, worker, name, args)
    return tool, *_resolved(tx, setup, worker, signal, tool, args, earlier)


def requested_call(
    tx: Tx,
    setup: Setup,
    run: Run,
    signal: Signal,
    name: str,
    args: dict[str, Any],
    earlier: Call | None = None,
) -> tuple[Call, Preview]:
    """Bind the call that a run asks for.

    A tool that the worker was not given never reads the arguments: its call is left unresolved, for the gate
    to block.
    """
    tool = _tool_for(tx, setup, run.worker, name, args)
    if _is_system_call(run) or setup.policies[run.worker].has_tool(tool.name, tool.definition):
        return _resolved(tx, setup, run.worker, signal, tool, args, earlier)
    return _bound(tool, args, Resolution(f"Use the tool {tool.name}"))


def judge(
    tx: Tx, setup: Setup, run: Run, call: Call, *, fixed: bool, replaced: bool = False, repeats: int = 0
) -> Verdict:
    lineage = _lineage(setup, run)
    rung = min((rung_of(tx, policy) for policy in lineage), key=lambda rung: rung.height)
    facts = Facts(
        policy=lineage[0],
        admin=setup.admin,
        controls=controls.current(tx),
        rung=rung,
        now=tx.now,
        tainted=run.tainted,
        delegators=lineage[1:],
        granted=call.risk in GRANTABLE and all(_is_granted(tx, policy, call) for policy in lineage),
        preapproved=run.cause.preapproved,
        fixed=fixed,
        system_call=_is_system_call(run),
        replaced=replaced,
        repeats=repeats,
        doubted=reach(call.risk, rung) is not Reach.HOLD and _is_doubted(tx, run, call),
    )
    return gate.judge(call, facts)


def quorums_of(tx: Tx, setup: Setup, run: Run, action: Action) -> list[Quorum]:
    """Who must approve, by the configuration and the absences as they are now.

    A vote that a cover has given still counts when the person is back.
    """
    config = setup.config
    voted = {
        away: cover
        for quorum in action.quorums
        for away, cover in quorum.stand_ins
        if cover in action.votes and away in config.people and config.people[away].cover == cover
    }
    stand_ins = covers(tx, config) | voted
    if action.call.bound.get(NEEDS_ADMIN):
        stand_ins = {away: cover for away, cover in stand_ins.items() if cover in config.admins}
    return [quorum.covered_by(stand_ins) for quorum in _required(setup, run, action, tx.now)]


def covers(tx: Tx, config: Config) -> dict[str, str]:
    """Who decides in the place of each person who is away. A cover who is away too passes nothing on."""
    named = {name: person.cover for name, person in config.people.items() if person.cover}
    away = absences.current(tx) if named else {}
    return {name: cover for name, cover in named.items() if name in away and cover not in away}


def _required(setup: Setup, run: Run, action: Action, now: float) -> list[Quorum]:
    lineage = _lineage(setup, run)
    own = lineage[0]
    rules = [rule for policy in {p.workspace: p for p in lineage}.values() for rule in policy.approval_rules]
    approvers = dict.fromkeys([*own.approvers, *(own.backups if action.escalated else ())])
    if action.is_question:
        return [Quorum(tuple(approvers))]
    if action.call.bound.get(NEEDS_ADMIN):
        approvers = {name: None for name in approvers if name in setup.config.admins}
    return requirement(
        rules,
        Quorum(tuple(approvers)),
        action.call.tool,
        [*action.earlier_args, action.call.args],
        now,
    )


def rung_of(tx: Tx, policy: WorkerPolicy) -> Rung:
    return controls.current(tx).rung(policy.worker, policy.rung, policy.definition)


def may_watch(tx: Tx, setup: Setup, capability: str | None = None) -> bool:
    """Whether Signoff may look outside: it is enabled, and neither it nor the capability is withheld."""
    is_on = controls.current(tx).enabled and not setup.admin.blocked
    return is_on and not (capability and is_withheld(tx, setup, capability))


def is_withheld(tx: Tx, setup: Setup, capability: str) -> bool:
    """Whether a capability is revoked or blocked, for every worker."""
    return capability in setup.admin.blocked_capabilities or controls.current(tx).is_revoked(capability)


def is_usable(tx: Tx, setup: Setup, policy: WorkerPolicy, capability: str) -> bool:
    """Whether a worker has a capability at this moment."""
    return not capability or (capability in policy.capabilities and not is_withheld(tx, setup, capability))


def why_orphaned(setup: Setup, run: Run) -> str | None:
    """Why a run cannot go on, if the configuration has dropped or moved a worker that it rests on."""
    policy = setup.policies.get(run.worker)
    is_as_it_was = policy and policy.workspace == run.workspace
    if not is_as_it_was or setup.config.workers[run.worker].is_outside != (run.cause.kind == OUTSIDE):
        gone: str | None = run.worker
    else:
        gone = next((name for name in run.cause.delegators if name not in setup.policies), None)
    return gone and f"The worker {gone} is no longer configured as it was."


def wait_reason(tx: Tx, setup: Setup, scopes: Collection[str]) -> Wait | None:
    admin, switches = setup.admin, controls.current(tx)
    if admin.blocked:
        return Wait("the admin policy blocks everything")
    if not switches.enabled:
        return Wait("Signoff is not enabled")
    if stop := switches.stop_for(scopes):
        return Wait(stop.describe_stop(), stop.until)
    if admin.active_hours and not admin.active_hours.contains(tx.now, setup.config.zone):
        return Wait(
            "it is outside the admin policy's active hours",
            admin.active_hours.next_start(tx.now, setup.config.zone),
        )
    return None


def _tool_for(tx: Tx, setup: Setup, worker: str, name: str, args: dict[str, Any]) -> Tool:
    if len(orjson.dumps(args)) > MOST_ARGUMENT_BYTES:
        raise BadArguments({"": f"The arguments are over the limit of {MOST_ARGUMENT_BYTES:,} bytes."})
    tool = setup.catalog.find(tx, name, worker)
    if tool is None:
        server = setup.catalog.server_of(name)
        off = server and not mcp.is_heard(tx, server)
        why = f" The MCP server {server} is off: its capability is revoked or blocked." if off else ""
        raise BadArguments({"": f"There is no tool named {name}.{why}"})
    return tool


def _resolved(
    tx: Tx, setup: Setup, worker: str, signal: Signal, tool: Tool, args: dict[str, Any], earlier: Call | None
) -> tuple[Call, Preview]:
    args = (tool.for_approvers if earlier and tool.for_approvers else tool).parameters.check(args)
    context = ResolveContext(
        tx, setup.config, worker, signal, partial(is_withheld, tx, setup), setup.policies[worker], earlier
    )
    return _bound(tool, args, tool.resolve(args, context))


def _bound(tool: Tool, args: dict[str, Any], found: Resolution) -> tuple[Call, Preview]:
    call = Call(
        tool=tool.name,
        args=args,
        risk=found.risk or tool.risk,
        capability=tool.capability,
        connector=tool.connector,
        definition=tool.definition,
        outbound=tool.outbound and not found.stays_inside,
        reversible=tool.undo is not None,
        account=found.account,
        destination=list(found.destination),
        allowlist=found.allowlist,
        affected=list(found.affected),
        bound=dict(found.bound),
        on_trigger=found.on_trigger,
        channel=found.channel,
        device=tool.device,
    )
    return call, Preview(found.title, dict(found.facts), list(found.warnings), list(found.preformatted))


def _is_doubted(tx: Tx, run: Run, call: Call) -> bool:
    """A member who wrote is told what was drafted for them, and a card would show their words to the team."""
    is_private = run.cause.answers and call.risk in HARMLESS
    return call.has_effect and not is_private and bool(doubt(tx, run))


def _is_system_call(run: Run) -> bool:
    return run.cause.system_call is not None and run.progress is None


def _lineage(setup: Setup, run: Run) -> tuple[WorkerPolicy, ...]:
    return tuple(setup.policies[name] for name in (run.worker, *run.cause.delegators))


def _is_granted(tx: Tx, policy: WorkerPolicy, call: Call) -> bool:
    grant = grants.get(tx, grant_for(policy, call).id)
    return grant is not None and grant.is_active(tx.now)
