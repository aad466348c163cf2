from dataclasses import replace

import pytest

from policy import rules
from policy.admin import AdminPolicy
from policy.approvals import ApprovalRule, Quorum
from policy.calls import Call, Risk
from policy.controls import EVERYTHING, Control, Controls, Switch
from policy.gate import judge
from policy.ladder import Rung
from policy.rules import Facts, Rule
from policy.workers import WorkerPolicy

CONSENT = Control(Switch.CONSENT, EVERYTHING, "maya", 0)
POLICY = WorkerPolicy(
    "w", "ops", "d", Rung.PROPOSE, frozenset({"t"}), frozenset({"inbox"}), {}, (), (), (), (), 3, 2
)
CALL = Call(
    "t",
    {},
    Risk.READ,
    "inbox",
    "email",
    "",
    False,
    False,
    "box",
    ["a@x.test"],
    "recipients",
    [],
    {},
    False,
    "",
    "",
)
FACTS = Facts(POLICY, AdminPolicy(), Controls([CONSENT], 0), Rung.PROPOSE, now=0, tainted=False)
ALWAYS_HELD = (
    Risk.EXECUTE_SENSITIVE,
    Risk.DESTRUCTIVE,
    Risk.DATA_EXPORT,
    Risk.SPEND,
    Risk.CREDENTIAL_SENSITIVE,
)


def verdict(risk=Risk.READ, call=(), policy=(), **facts):
    facts["policy"] = replace(POLICY, **dict(policy))
    return judge(CALL._replace(risk=risk, **dict(call)), FACTS._replace(**facts))


@pytest.mark.parametrize(
    ("risk", "bare", "granted"),
    [
        (Risk.READ, "allow allow allow allow", "allow allow allow allow"),
        (Risk.DRAFT, "allow allow allow allow", "allow allow allow allow"),
        (Risk.STAGE, "block hold allow allow", "block allow allow allow"),
        (Risk.EXECUTE_LOW_RISK, "block hold hold hold", "block allow allow allow"),
        *((risk, "block hold hold hold", "block hold hold hold") for risk in ALWAYS_HELD),
    ],
)
def test_each_rung_lets_each_risk_go_as_far_as_the_ladder_says(risk, bare, granted):
    assert [verdict(risk, rung=rung).effect for rung in Rung] == bare.split()
    assert [verdict(risk, rung=rung, granted=True).effect for rung in Rung] == granted.split()


def test_preapproval_lifts_only_low_risk_and_only_on_the_top_rung():
    lifted = [
        (risk, rung)
        for risk in Risk
        for rung in Rung
        if verdict(risk, rung=rung, preapproved=True).effect != verdict(risk, rung=rung).effect
    ]
    assert lifted == [(Risk.EXECUTE_LOW_RISK, Rung.ACT)]


@pytest.mark.parametrize(
    ("rule", "given"),
    [
        ("not_enabled", {"controls": Controls([], 0)}),
        ("admin_blocked", {"admin": AdminPolicy(blocked=True)}),
        ("admin_blocked_capability", {"admin": AdminPolicy(blocked_capabilities=frozenset({"inbox"}))}),
        (
            "capability_revoked",
            {"controls": Controls([CONSENT, Control(Switch.REVOKED, "capability:inbox", "", 0)], 0)},
        ),
        ("capability_not_given", {"policy": {"capabilities": frozenset()}}),
        ("tool_not_given", {"policy": {"tools": frozenset({"other", "other.*"})}}),
        ("account_not_allowed", {"policy": {"allowlists": {"accounts": ("other",)}}}),
        ("account_not_allowed", {"policy": {"allowlists": {"connectors": ()}}}),
        ("destination_not_allowed", {"policy": {"allowlists": {"recipients": ("*@y.test",)}}}),
        ("replaced_by_edit", {"replaced": True}),
        ("repeated_call", {"repeats": 3}),
    ],
)
def test_a_block_beats_every_hold_and_allow_and_names_its_rule(rule, given):
    for risk in Risk:
        assert verdict(risk, rung=Rung.ACT, granted=True, **given) == ("block", [rule])


def test_every_recipient_must_be_on_the_allowlist_in_any_letter_case():
    policy = {"allowlists": {"recipients": ("*@X.test",)}}
    assert verdict(call={"destination": ["A@x.test"]}, policy=policy).effect == "allow"
    assert verdict(call={"destination": ["a@x.test", "a@x.test.evil"]}, policy=policy).effect == "block"


def test_a_tainted_run_holds_outbound_reads_unless_a_playbook_fixed_their_arguments():
    outbound = {"outbound": True}
    assert verdict(call=outbound).effect == "allow"
    assert verdict(call=outbound, tainted=True) == ("hold", ["tainted_outbound"])
    assert verdict(call=outbound, tainted=True, fixed=True).effect == "allow"
    assert verdict(Risk.STAGE, outbound, tainted=True, fixed=True, granted=True).effect == "hold"


def test_a_tainted_run_files_only_the_message_that_woke_it():
    facts = {"tainted": True, "granted": True}
    assert verdict(Risk.EXECUTE_LOW_RISK, {"on_trigger": True}, **facts).effect == "allow"
    assert verdict(Risk.EXECUTE_LOW_RISK, **facts) == ("hold", ["tainted_elsewhere"])


def test_review_only_beats_a_grant_and_the_top_rung():
    facts = {"admin": AdminPolicy(review_only=True), "rung": Rung.ACT, "granted": True}
    assert [risk for risk in Risk if verdict(risk, **facts).effect == "allow"] == [Risk.READ, Risk.DRAFT]


def test_an_approvals_rule_holds_even_a_read_and_so_does_one_that_cannot_be_evaluated():
    for when in (None, lambda args, now: args["absent"]):
        rule = ApprovalRule("t", Quorum(("fay",)), when)
        assert verdict(policy={"approval_rules": (rule,)}) == ("hold", ["approval_rule"])


def test_a_delegate_needs_a_person_for_what_its_delegator_could_not_do():
    assert verdict(delegators=(POLICY,)).effect == "allow"
    assert verdict(delegators=(replace(POLICY, tools=frozenset()),)) == ("hold", ["beyond_delegator"])


def test_a_rule_that_raises_blocks(monkeypatch):
    broken = Rule("broken", rules.ALLOW, "", lambda call, facts: 1 / 0)
    monkeypatch.setattr(rules, "RULES", (*rules.RULES, broken))
    assert verdict() == ("block", ["broken:error"])


def test_what_no_rule_allows_is_blocked(monkeypatch):
    monkeypatch.setattr(rules, "RULES", ())
    assert verdict() == ("block", ["no_rule"])
