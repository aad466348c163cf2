from itertools import permutations

from policy.approvals import ApprovalRule, Quorum, awaited, missing, requirement

TEAM, FINANCE, BOSSES = Quorum(("maya", "omar")), Quorum(("fay",)), Quorum(("maya",))


def test_one_person_never_fills_two_seats():
    assert missing([TEAM, BOSSES], ["maya", "maya"]) == 1


def test_the_order_of_votes_does_not_matter():
    for votes in permutations(["maya", "omar", "fay"]):
        assert missing([TEAM, BOSSES, FINANCE], votes) == 0


def test_an_empty_list_of_approvers_means_nobody():
    assert missing([Quorum(())], ["maya"]) == 1


def test_only_those_whose_vote_would_help_are_awaited():
    assert awaited([FINANCE, TEAM], ["omar"]) == ["fay"]


def test_matching_rules_replace_the_workspaces_approvers():
    rules = [ApprovalRule("refund", FINANCE), ApprovalRule("other", BOSSES)]
    assert requirement(rules, TEAM, "refund", [{}], 0) == [FINANCE]
    assert requirement(rules, TEAM, "send", [{}], 0) == [TEAM]


def test_editing_below_a_limit_keeps_the_rule_that_the_original_matched():
    rules = [
        ApprovalRule("refund", FINANCE),
        ApprovalRule("refund", BOSSES, lambda args, now: args["amount"] > 100),
    ]
    assert requirement(rules, TEAM, "refund", [{"amount": 500}, {"amount": 5}], 0) == [FINANCE, BOSSES]


def test_an_approver_of_small_amounts_cannot_edit_their_way_to_a_large_one():
    rules = [ApprovalRule("refund", FINANCE, lambda args, now: args["amount"] < 10)]
    assert requirement(rules, TEAM, "refund", [{"amount": 5}, {"amount": 500}], 0) == [FINANCE, TEAM]
