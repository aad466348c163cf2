import random
from collections import Counter
from statistics import median_low

import pytest

from policy.scores import Score, VersionFinding, Waits, finding, summed


def deciding(accepted, edited):
    return Score(Counter(accepted=accepted, edited=edited))


@pytest.mark.parametrize(
    ("old", "new", "found"),
    [
        ((0, 100), (9, 0), VersionFinding.TOO_EARLY),
        ((5, 5), (9, 1), VersionFinding.UNCLEAR),
        ((20, 0), (20, 0), VersionFinding.UNCLEAR),
        ((30, 20), (41, 9), VersionFinding.BETTER),
        ((41, 9), (30, 20), VersionFinding.WORSE),
    ],
)
def test_only_a_gap_that_chance_cannot_explain_is_a_finding(old, new, found):
    assert finding(deciding(*old), deciding(*new)) is found


@pytest.mark.parametrize("decisions", [10, 25, 200])
def test_two_versions_that_are_as_good_are_told_apart_less_than_one_time_in_twenty(decisions):
    chance = random.Random(decisions)

    def week():
        accepted = sum(chance.random() < 0.7 for _ in range(decisions))
        return deciding(accepted, decisions - accepted)

    assert sum(finding(week(), week()) is not VersionFinding.UNCLEAR for _ in range(1000)) < 50


def test_the_median_of_added_days_is_within_a_twentieth_of_the_true_one():
    chance = random.Random(1)
    days = [[chance.lognormvariate(5 + day, 1) for _ in range(50 * day)] for day in range(1, 4)]
    scores = [Score() for _ in days]
    for score, waits in zip(scores, days, strict=True):
        for seconds in waits:
            score.to_decision.note(seconds)
    true = median_low(seconds for waits in days for seconds in waits)
    assert summed(scores).to_decision.median() == pytest.approx(true, rel=0.05)
    assert Waits().median() is None
