"""Each worker's compiled policy, in words."""

from collections import defaultdict
from fnmatch import fnmatchcase
from typing import Any

from bot.governance import judge
from bot.setup import Setup
from bot.tools.own import own_tool
from bot.tools.tool import Tool
from bot.triggers import watches
from policy.calls import HARMLESS, Risk
from policy.ladder import Reach, reach
from policy.workers import WorkerPolicy
from storage.transaction import Tx

ALONE, ASKS, BLOCKED = "On its own", "Asks first", "Blocked"
_REACHES = {
    Reach.ALLOW: ALONE,
    Reach.GRANT: "Asks first, unless granted",
    Reach.GRANT_OR_PREAPPROVED: "Asks first, unless granted, scheduled or preapproved",
    Reach.HOLD: ASKS,
    Reach.BLOCK: BLOCKED,
}


def worded(trigger: str, why_off: str | None) -> str:
    return f"{trigger} (off: {why_off.rstrip('.')})" if why_off else trigger


def abilities(tx: Tx, setup: Setup, worker: str) -> dict[str, list[str]]:
    """The worker's tools, by how far it may go with each as things stand."""
    policy = setup.policies[worker]
    found = defaultdict(list)
    for name in sorted(policy.tools):
        tools = setup.catalog.matching(tx, [name])
        for tool in tools:
            found[_how_far(tx, setup, policy, tool)].append(tool.name)
        if not tools:
            found["Not yet offered by its server"].append(name)
    for name, risk in setup.config.workers[worker].own_tools.items():
        what = "any other tool" if name == "*" else name
        found[_how_far(tx, setup, policy, own_tool(name, risk))].append(f"{what} (its own)")
    return dict(found)


def _how_far(tx: Tx, setup: Setup, policy: WorkerPolicy, tool: Tool) -> str:
    far = reach(tool.risk, judge.rung_of(tx, policy))
    usable = judge.is_usable(tx, setup, policy, tool.capability)
    allowed = policy.allows("connectors", tool.connector)
    if far is Reach.BLOCK or not (usable and allowed) or setup.admin.blocked:
        return BLOCKED
    if setup.admin.review_only and tool.risk not in HARMLESS:
        return ASKS
    if far is not Reach.HOLD and any(fnmatchcase(tool.name, rule.tool) for rule in policy.approval_rules):
        return "Asks first where an approvals rule says so"
    if setup.config.workers[policy.worker].is_outside and (
        tool.outbound or tool.risk is Risk.EXECUTE_LOW_RISK
    ):
        return ASKS  # It is always tainted.
    if far is Reach.ALLOW and tool.outbound:
        return "Asks first once it has read untrusted content"
    return _REACHES[far]


def compiled(tx: Tx, setup: Setup, worker: str) -> dict[str, Any]:
    policy = setup.policies[worker]
    return {
        "name": worker,
        "workspace": policy.workspace,
        "outside": setup.config.workers[worker].is_outside,
        "rung": judge.rung_of(tx, policy),
        "capabilities": sorted(
            name for name in policy.capabilities if judge.is_usable(tx, setup, policy, name)
        ),
        "triggers": [
            {"trigger": watch.badge, "off": watches.why_not_eligible(tx, setup, watch)}
            for watch in watches.of_worker(tx, setup, worker)
        ],
        "tools": abilities(tx, setup, worker),
        "allow": policy.allowlists,
        "approvers": policy.approvers,
    }
