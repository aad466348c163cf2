from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from policy.schedules import MOST_COUNTED, Cron, Due, Interval, check_cron, due, upcoming

BERLIN = ZoneInfo("Europe/Berlin")


def at(text):
    return datetime.fromisoformat(text).timestamp()


def shown(slots):
    return [datetime.fromtimestamp(slot, BERLIN).strftime("%a %d %H:%M%z") for slot in slots]


def test_weekdays_are_numbered_as_cron_numbers_them():
    slots = upcoming(Cron("0 9 * * 1-5", BERLIN), at("2027-01-01T10:00+01:00"), 2)
    assert shown(slots) == ["Mon 04 09:00+0100", "Tue 05 09:00+0100"]


def test_a_time_that_the_clocks_skip_fires_when_they_land():
    slots = upcoming(Cron("30 2 * * *", BERLIN), at("2027-03-27T12:00+01:00"), 2)
    assert shown(slots) == ["Sun 28 03:00+0200", "Mon 29 02:30+0200"]


def test_a_time_that_the_clocks_repeat_fires_once():
    daily = Cron("30 2 * * *", BERLIN)
    first = at("2027-10-31T02:30+02:00")
    assert due(daily, first - 60, at("2027-10-31T02:15+01:00"), 3600) == Due(first, True, 0)
    assert due(daily, at("2027-10-31T02:15+01:00"), at("2027-10-31T02:45+01:00"), 3600) is None


def test_after_an_outage_only_the_newest_slot_fires():
    owed = due(Cron("0 9 * * *", UTC), at("2027-01-01T09:00Z"), at("2027-01-04T09:20Z"), 3600)
    assert owed == Due(at("2027-01-04T09:00Z"), True, 2)


def test_a_slot_later_than_catch_up_is_skipped():
    owed = due(Cron("0 9 * * *", UTC), at("2027-01-01T09:00Z"), at("2027-01-02T11:00Z"), 3600)
    assert owed == Due(at("2027-01-02T09:00Z"), False, 1)


def test_years_of_missed_slots_are_not_all_counted():
    now = at("2027-01-01T00:00Z")
    assert due(Cron("* * * * *", BERLIN), 0, now + 5, 60) == Due(now, True, MOST_COUNTED)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(
    st.sampled_from(
        [
            Cron("30 2 * * *", BERLIN),
            Cron("0,30 1-3 * * *", BERLIN),
            Cron("*/20 * * * *", BERLIN),
            Interval(700),
        ]
    ),
    st.sampled_from([at("2027-03-27T23:00Z"), at("2027-10-30T23:00Z")]),
    st.lists(st.integers(1, 3600), min_size=5, max_size=20),
)
def test_each_slot_is_fired_or_skipped_exactly_once_whenever_the_bot_looks(schedule, start, gaps):
    handled, now, accounted = start, start, 0
    for gap in gaps:
        now += gap
        if owed := due(schedule, handled, now, 600):
            handled, accounted = owed.slot, accounted + owed.fires + owed.skipped
    assert accounted == sum(slot <= now for slot in upcoming(schedule, start, 150))


@pytest.mark.parametrize(
    ("line", "cause"),
    [("0 25 * * *", "bad hour"), ("daily", "number of fields"), ("0 0 */20 2 1#5", "never fires")],
)
def test_a_bad_cron_line_is_refused_with_its_cause(line, cause):
    with pytest.raises(ValueError, match=cause):
        check_cron(line)


def test_schedules_are_described_in_english():
    assert Cron("0 9 * * fri", BERLIN).describe() == "At 09:00 on Friday (Europe/Berlin)"
    assert [Interval(seconds).describe() for seconds in (90, 300, 3600)] == [
        "Every 90 seconds",
        "Every 5 minutes",
        "Every hour",
    ]
