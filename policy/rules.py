"""Every rule of the gate, in one table, each with a sentence for people."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from policy.admin import AdminPolicy
from policy.calls import HARMLESS, Call, Risk
from policy.controls import Controls
from policy.ladder import Reach, Rung, reach
from policy.workers import WorkerPolicy


class Effect(StrEnum):
    BLOCK = "block"
    HOLD = "hold"
    ALLOW = "allow"


class Facts(NamedTuple):
    """All that the gate knows besides the call. The defaults are the cautious ones."""

    policy: WorkerPolicy
    admin: AdminPolicy
    controls: Controls
    rung: Rung
    """The lowest rung among the worker and those that delegated to it."""
    now: float
    tainted: bool = True
    delegators: tuple[WorkerPolicy, ...] = ()
    granted: bool = False
    preapproved: bool = False
    fixed: bool = False
    """The arguments come from a playbook and hold no template."""
    system_call: bool = False
    """The call is the bot's own, such as asking whether to start a run, and not the worker's."""
    replaced: bool = False
    repeats: int = 0
    doubted: bool = False
    """The call has an effect, and the run's signal may have been dealt with already."""


class Rule(NamedTuple):
    name: str
    effect: Effect
    sentence: str
    applies: Callable[[Call, Facts], object]


def _outside_allowlists(call: Call, policy: WorkerPolicy) -> bool:
    return not (policy.allows("connectors", call.connector) and policy.allows("accounts", call.account))


def _beyond(call: Call, delegator: WorkerPolicy) -> bool:
    reads_trusted_text = call.capability == "docs"
    if call.risk is Risk.DRAFT or reads_trusted_text:
        return False
    return not (
        delegator.has_tool(call.tool, call.definition)
        and call.capability in delegator.capabilities
        and delegator.allows_destination(call)
        and not _outside_allowlists(call, delegator)
    )


def _earned(call: Call, facts: Facts) -> bool:
    match reach(call.risk, facts.rung):
        case Reach.GRANT:
            return facts.granted
        case Reach.GRANT_OR_PREAPPROVED:
            return facts.granted or facts.preapproved
    return False


def _unearned(call: Call, facts: Facts) -> bool:
    needs_a_grant = reach(call.risk, facts.rung) in (Reach.GRANT, Reach.GRANT_OR_PREAPPROVED)
    return needs_a_grant and not _earned(call, facts)


BLOCK, HOLD, ALLOW = Effect

# fmt: off
RULES = (
    Rule("not_enabled", BLOCK, "No admin has enabled Signoff.",
         lambda call, facts: not facts.controls.enabled),
    Rule("admin_blocked", BLOCK, "The admin policy blocks everything.",
         lambda call, facts: facts.admin.blocked),
    Rule("admin_blocked_capability", BLOCK, "The admin policy blocks this capability.",
         lambda call, facts: facts.admin.blocked_capabilities.intersection(call.capabilities)),
    Rule("capability_revoked", BLOCK, "This capability is revoked; an admin can reinstate it.",
         lambda call, facts: any(map(facts.controls.is_revoked, call.capabilities))),
    Rule("capability_not_given", BLOCK, "The workspace does not have this capability.",
         lambda call, facts: call.capability and call.capability not in facts.policy.capabilities),
    Rule("tool_not_given", BLOCK, "The worker does not have this tool.",
         lambda call, facts: not (facts.system_call or facts.policy.has_tool(call.tool, call.definition))),
    Rule("account_not_allowed", BLOCK, "The connector or account is not on the workspace's allowlist.",
         lambda call, facts: _outside_allowlists(call, facts.policy)),
    Rule("destination_not_allowed", BLOCK, "The destination is not on the workspace's allowlist.",
         lambda call, facts: not facts.policy.allows_destination(call)),
    Rule("notify_only", BLOCK, "The worker may only read, draft and notify.",
         lambda call, facts: reach(call.risk, facts.rung) is Reach.BLOCK),
    Rule("replaced_by_edit", BLOCK, "A person replaced this call with their own version.",
         lambda call, facts: facts.replaced),
    Rule("repeated_call", BLOCK, "The run has made this same call too often.",
         lambda call, facts: facts.repeats >= facts.policy.identical_calls),
    Rule("delegation_too_deep", BLOCK, "The work has been handed on too many times.",
         lambda call, facts: call.tool == "delegate" and len(facts.delegators) >= min(
             policy.delegation_depth for policy in (facts.policy, *facts.delegators))),

    Rule("sensitive", HOLD, "An action of this risk always needs a person.",
         lambda call, facts: reach(call.risk, facts.rung) is Reach.HOLD),
    Rule("no_grant", HOLD, "No grant covers this action yet.",
         _unearned),
    Rule("review_only", HOLD, "The admin policy sends everything above a draft to a person.",
         lambda call, facts: facts.admin.review_only and call.risk not in HARMLESS),
    Rule("tainted_outbound", HOLD, "The run has read untrusted content, and this reaches a third party.",
         lambda call, facts: facts.tainted and call.outbound
         and not (facts.fixed and call.risk is Risk.READ)),
    Rule("tainted_elsewhere", HOLD, "The run has read untrusted content, and this touches something else.",
         lambda call, facts: facts.tainted and call.risk is Risk.EXECUTE_LOW_RISK and not call.on_trigger),
    Rule("approval_rule", HOLD, "An approvals rule names who must agree to this.",
         lambda call, facts: any(rule.matches(call.tool, call.args, facts.now)
             for policy in (facts.policy, *facts.delegators) for rule in policy.approval_rules)),
    Rule("beyond_delegator", HOLD, "The worker that handed this on could not do it itself.",
         lambda call, facts: any(_beyond(call, delegator) for delegator in facts.delegators)),
    Rule("may_be_done", HOLD, "This may have been done already.",
         lambda call, facts: facts.doubted),
    Rule("asks_first", HOLD, "The trigger asks a person before anything starts.",
         lambda call, facts: facts.system_call),

    Rule("within_rung", ALLOW, "The worker's rung allows this.",
         lambda call, facts: reach(call.risk, facts.rung) is Reach.ALLOW),
    Rule("earned", ALLOW, "A grant or a preapproved trigger covers this.",
         _earned),
)
# fmt: on

SENTENCES = {rule.name: rule.sentence for rule in RULES} | {
    "no_rule": "No rule allows this.",
    "invalid_call": "The tool does not exist, or these are not its arguments.",
}


def explain(names: list[str]) -> str:
    return " ".join(SENTENCES.get(name, f"The rule {name} could not be evaluated.") for name in names)
