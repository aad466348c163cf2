"""The events of an iCalendar file that fall within a span of time, with recurrences spelled out."""

import re
from collections.abc import Container
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo
from typing import NamedTuple

import recurring_ical_events
from icalendar import Calendar, Component, Event

from connectors.errors import Rejected

_AT_MOST_HOURLY = re.compile(rb"(?i)(?!.*BY(SECOND|MINUTE)=\d+,).*FREQ=(HOUR|DAI|WEEK|MONTH|YEAR)LY")
_CALLED_OFF = re.compile(
    r"(?i)(cancell?ed|declined|abgesagt|abgelehnt|annulé|refusé|cancelad[oa]|rechazad[oa]|recusad[oa]"
    r"|annullat[oa]|rifiutat[oa]|geannuleerd|geweigerd)\s?: "
)
"""Outlook keeps such a meeting as confirmed, and puts a word of its user's language before the title."""


@dataclass(frozen=True)
class Meeting:
    uid: str
    """Differs between the occurrences of a series, and stays the same when one is moved."""
    summary: str
    start: datetime
    end: datetime
    all_day: bool
    location: str
    description: str
    organizer: str
    attendees: list[str]


class Agenda(NamedTuple):
    meetings: list[Meeting]
    left_out: list[str]
    """The titles of the series whose rule is invalid, or repeats more often than hourly."""


def agenda_between(data: bytes, start: datetime, end: datetime, zone: tzinfo, owner: str = "") -> Agenda:
    """The meetings that overlap a span, earliest first, without those that are cancelled or declined.

    Days, and times that name no zone, are taken in `zone`. Without the address of an `owner`, the calendar's
    name is taken for it, as Google names a person's calendar by their address.
    """
    try:
        calendar = Calendar.from_ical(data)
        if calendar.name != "VCALENDAR":
            raise ValueError("it has no VCALENDAR")
        series = {str(event.get("UID")): event for event in calendar.events if _recurs(event)}
        calendar.subcomponents = list(filter(_has_sane_rules, calendar.subcomponents))
        query = recurring_ical_events.of(calendar, skip_bad_series=True)
        usable = {str(each.uid) for each in query.series}
        # A day's margin, since the library takes days and zoneless times in the zone of the span.
        events = query.between(
            start.astimezone(zone) - timedelta(days=1), end.astimezone(zone) + timedelta(days=1)
        )
        owner = (owner or str(calendar.get("X-WR-CALNAME", ""))).lower()
        meetings = [_meeting(event, series, zone) for event in events if not _is_off(event, owner)]
    except (ValueError, KeyError) as error:
        raise Rejected(
            "this is no iCalendar file, or it is cut off or damaged; export it again, or use its ICS address"
        ) from error
    due = [meeting for meeting in meetings if _overlaps(meeting, start.timestamp(), end.timestamp())]
    return Agenda(
        sorted(due, key=lambda meeting: (meeting.start.timestamp(), meeting.uid)),
        [
            str(event.get("SUMMARY", uid))
            for uid, event in series.items()
            if "UID" in event and uid not in usable
        ],
    )


def _has_sane_rules(part: Component) -> bool:
    """Anyone can send an invitation, and one that repeats each second would fill memory."""
    rules = part.get("RRULE", [])
    return all(
        _AT_MOST_HOURLY.match(rule.to_ical()) for rule in (rules if isinstance(rules, list) else [rules])
    )


def _recurs(event: Event) -> bool:
    return any(name in event for name in ("RRULE", "RDATE", "RECURRENCE-ID"))


def _overlaps(meeting: Meeting, start: float, end: float) -> bool:
    begins = meeting.start.timestamp()
    return begins <= end and (start <= begins or start < meeting.end.timestamp())


def _is_off(event: Event, owner: str) -> bool:
    title = str(event.get("SUMMARY", ""))
    if str(event.get("STATUS", "")).upper() == "CANCELLED" or _CALLED_OFF.match(title):
        return True
    answers = (each.params.get("PARTSTAT", "") for each in event.attendees if each.email.lower() == owner)
    return any(str(answer).upper() == "DECLINED" for answer in answers)


def _meeting(event: Event, series: Container[str], zone: tzinfo) -> Meeting:
    uid = str(event.get("UID") or f"{event.get('SUMMARY')} {event.start}")
    if uid in series:
        uid += f"/{_moment(event.decoded('RECURRENCE-ID', event.start), zone).isoformat()}"
    return Meeting(
        uid=uid,
        summary=str(event.get("SUMMARY", "")),
        start=_moment(event.start, zone),
        end=_moment(event.end, zone),
        all_day=not isinstance(event.start, datetime),
        location=str(event.get("LOCATION", "")),
        description=str(event.get("DESCRIPTION", "")),
        organizer=event.organizer.email if event.organizer else "",
        attendees=[attendee.email for attendee in event.attendees],
    )


def _moment(value: date, zone: tzinfo) -> datetime:
    if not isinstance(value, datetime):
        return datetime.combine(value, time(), zone)
    return value.astimezone(zone) if value.tzinfo else value.replace(tzinfo=zone)
