from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from connectors.calendar import agenda_between
from connectors.errors import Rejected

BERLIN = ZoneInfo("Europe/Berlin")
WEEKLY = (
    "UID:sync\nSUMMARY:Sync\nDTSTART;TZID=America/New_York:20270301T090000\nDURATION:PT30M\nRRULE:FREQ=WEEKLY"
)


def calendar(*events):
    body = "".join(f"BEGIN:VEVENT\n{event}\nEND:VEVENT\n" for event in events)
    return f"BEGIN:VCALENDAR\nVERSION:2.0\n{body}END:VCALENDAR\n".encode()


def between(*args):
    return agenda(*args).meetings


def agenda(data, start="2027-03-02T00:00Z", end="2027-03-30T00:00Z", owner=""):
    return agenda_between(data, datetime.fromisoformat(start), datetime.fromisoformat(end), BERLIN, owner)


def starts(meetings):
    return [meeting.start.strftime("%d %H:%M") for meeting in meetings]


def test_a_series_follows_the_clock_changes_of_its_own_zone():
    meetings = between(calendar(WEEKLY))
    assert starts(meetings) == ["08 15:00", "15 14:00", "22 14:00", "29 15:00"]
    assert len({meeting.uid for meeting in meetings}) == 4


def test_cancelled_occurrences_are_left_out_and_a_moved_one_keeps_its_uid():
    changed = calendar(
        WEEKLY + "\nEXDATE;TZID=America/New_York:20270308T090000",
        "UID:sync\nRECURRENCE-ID:20270315T130000Z\nDTSTART:20270315T130000Z\nSTATUS:CANCELLED",
        "UID:sync\nRECURRENCE-ID:20270322T130000Z\nDTSTART:20270323T100000Z",
    )
    assert starts(between(changed)) == ["23 11:00", "29 15:00"]
    assert between(changed)[0].uid == between(calendar(WEEKLY))[2].uid


def test_days_and_times_without_a_zone_are_local():
    day, floating, outlook = between(
        calendar(
            "UID:a\nDTSTART;VALUE=DATE:20270305",
            "UID:b\nDTSTART:20270306T090000\nATTENDEE;CN=Maya:mailto:maya@acme.test",
            "UID:c\nDTSTART;TZID=Pacific Standard Time:20270307T090000",
        )
    )
    assert (day.all_day, day.start.isoformat()) == (True, "2027-03-05T00:00:00+01:00")
    assert (floating.start.hour, floating.attendees, outlook.start.hour) == (9, ["maya@acme.test"], 18)


def test_what_is_under_way_is_listed_until_it_ends():
    data = calendar(WEEKLY, "UID:trip\nDTSTART;VALUE=DATE:20270301\nDTEND;VALUE=DATE:20270309")
    assert starts(between(data, "2027-03-08T14:05Z", "2027-03-08T14:15Z")) == ["01 00:00", "08 15:00"]
    assert starts(between(data, "2027-03-08T14:30Z", "2027-03-08T15:00Z")) == ["01 00:00"]
    assert between(data, "2027-03-08T23:00Z", "2027-03-09T01:00Z") == []


@pytest.mark.parametrize(
    ("title", "listed"),
    [("Canceled: Sync", 0), ("Declined: Sync", 0), ("Abgesagt: Sync", 0), ("Cancelled orders: review", 1)],
)
def test_outlook_calls_a_meeting_off_in_its_title(title, listed):
    data = calendar(f"UID:a\nSUMMARY:{title}\nSTATUS:CONFIRMED\nDTSTART:20270305T090000Z")
    assert len(between(data)) == listed


def test_only_what_the_owner_declined_is_left_out():
    data = calendar(
        "UID:a\nDTSTART:20270305T090000Z\nATTENDEE;PARTSTAT=DECLINED:mailto:Maya@acme.test",
        "UID:b\nDTSTART:20270306T090000Z\nATTENDEE;PARTSTAT=DECLINED:mailto:omar@acme.test\n"
        "ATTENDEE;PARTSTAT=ACCEPTED:mailto:maya@acme.test",
    )
    named = data.replace(b"VERSION:2.0", b"VERSION:2.0\nX-WR-CALNAME:maya@acme.test")
    assert [each.uid for each in between(data)] == ["a", "b"]
    assert [each.uid for each in between(named)] == ["b"]
    assert [each.uid for each in agenda(named, owner="omar@acme.test").meetings] == ["a"]


@pytest.mark.parametrize("data", [b"<html>Sign in</html>", b"", calendar(WEEKLY)[:-30]])
def test_what_is_no_whole_calendar_is_refused(data):
    with pytest.raises(Rejected, match="ICS"):
        between(data)


@pytest.mark.parametrize("rule", ["FREQ=SECONDLY", "FREQ=DAILY;BYMINUTE=1,2,3", "FREQ=NOW", "COUNT=3"])
def test_a_series_that_is_invalid_or_would_fill_memory_is_named_and_spoils_no_other(rule):
    meetings, left_out = agenda(
        calendar(WEEKLY, f"UID:x\nSUMMARY:Odd\nDTSTART:20270303T090000Z\nRRULE:{rule}")
    )
    assert (len(meetings), left_out) == (4, ["Odd"])
