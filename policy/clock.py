"""Lengths of time, times of day and working hours, reckoned in a time zone."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo
from itertools import count
from typing import Self
from zoneinfo import ZoneInfo

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
_UNITS = {"week": WEEK, "day": DAY, "hour": HOUR, "minute": MINUTE, "second": 1}
LONGEST_YEARS = 100
DRIFT_SECONDS = MINUTE
"""Clocks differ, and are nudged, by less than this."""

_SPELLINGS = {
    spelling: seconds for unit, seconds in _UNITS.items() for spelling in (unit[0], unit, f"{unit}s")
} | {"min": MINUTE, "sec": 1}
_AMOUNT = r"(\d+(?:\.\d+)?) *"
_WORKING = re.compile(_AMOUNT + r"(?:wh|working hours?)")
_PART = re.compile(_AMOUNT + rf"({'|'.join(_SPELLINGS)})(?![a-z]) *")


@dataclass(frozen=True)
class Duration:
    """A length of time. A working one passes only during working hours."""

    seconds: float
    working: bool = False

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read `90s`, `1h30m`, `7d` or `4wh`, or what `str` gives."""
        spelled = text.strip().lower()
        if working := _WORKING.fullmatch(spelled):
            duration = cls(float(working[1]) * HOUR, working=True)
        elif spelled and not _PART.sub("", spelled):
            duration = cls(sum(float(amount) * _SPELLINGS[unit] for amount, unit in _PART.findall(spelled)))
        else:
            raise ValueError(f"{text!r} is not a duration. Write 90s, 5m, 2h, 7d, or 4wh for working hours.")
        if duration.seconds > LONGEST_YEARS * 365 * DAY:
            raise ValueError(f"{text!r} is too long. The longest duration is {LONGEST_YEARS} years.")
        return duration

    def __str__(self) -> str:
        if self.working:
            return _counted(self.seconds / HOUR, "working hour")
        whole = (unit for unit in ("day", "hour", "minute") if self.seconds % _UNITS[unit] == 0)
        unit = next(whole, "second")
        return _counted(self.seconds / _UNITS[unit], unit)


def _counted(amount: float, unit: str) -> str:
    return f"{amount:.12g} {unit}{'' if amount == 1 else 's'}"


def parse_time(text: str) -> time:
    """Read a time of day such as `9:00` or `17:30`. `24:00` is midnight."""
    match = re.fullmatch(r"([01]?\d|2[0-3]|24(?=:00)):([0-5]\d)", text.strip())
    if not match:
        raise ValueError(f'{text!r} is not a time of day. Write it on the 24-hour clock, like "17:30".')
    return time(int(match[1]) % 24, int(match[2]))


@dataclass(frozen=True)
class Window:
    """The same hours of every day, by the wall clock. They may run past midnight."""

    start: time
    end: time

    @classmethod
    def parse(cls, text: str) -> Self:
        ends = re.split("[-\N{EN DASH}]", text)
        if len(ends) != 2:
            raise ValueError(f'{text!r} is not a range of hours. Write it like "19:00-08:00".')
        start, end = map(parse_time, ends)
        if start == end:
            raise ValueError(f"{text!r} starts when it ends. Give two different times, or leave it out.")
        return cls(start, end)

    def __str__(self) -> str:
        return f"{self.start:%H:%M}-{self.end:%H:%M}"

    def contains(self, at: float, zone: ZoneInfo) -> bool:
        return next(start <= at for _, start, end in self.spans(at, zone) if end > at)

    def next_start(self, at: float, zone: ZoneInfo) -> float:
        """When the window first opens after `at`."""
        return next(start for _, start, _ in self.spans(at, zone) if start > at)

    def next_end(self, at: float, zone: ZoneInfo) -> float:
        """When the window first closes after `at`."""
        return next(end for _, _, end in self.spans(at, zone) if end > at)

    def spans(self, at: float, zone: ZoneInfo) -> Iterator[tuple[date, float, float]]:
        """Each day from the one before `at` on, with the moments when its window opens and closes."""
        today = datetime.fromtimestamp(at, zone).date()
        overnight = timedelta(days=self.end <= self.start)
        for offset in count(-1):
            day = today + timedelta(days=offset)
            opens = datetime.combine(day, self.start, zone)
            closes = datetime.combine(day + overnight, self.end, zone)
            yield day, opens.timestamp(), closes.timestamp()


@dataclass(frozen=True)
class WorkingHours:
    """When people are at work. Monday is day 0."""

    days: frozenset[int]
    window: Window
    holidays: frozenset[date] = frozenset()

    def spans(self, since: float, zone: ZoneInfo) -> Iterator[tuple[float, float]]:
        """The stretches of working time from `since` on."""
        for day, opens, closes in self.window.spans(since, zone):
            if closes > since and day.weekday() in self.days and day not in self.holidays:
                yield max(opens, since), closes


def after(start: float, duration: Duration, hours: WorkingHours | None, zone: ZoneInfo) -> float:
    """The moment when `duration` has passed since `start`."""
    if not duration.working:
        return start + duration.seconds
    if hours is None or not hours.days:
        raise ValueError(f"{duration} cannot be counted without working_hours.")
    left = duration.seconds
    spans = hours.spans(start, zone)
    opens, closes = next(spans)
    while left > closes - opens:
        left -= closes - opens
        opens, closes = next(spans)
    return opens + left


def is_ahead(moment: float, now: float) -> bool:
    """Whether a moment that should be past is still to come, because the clock has been set back since."""
    return moment > now + DRIFT_SECONDS


def has_elapsed(seconds: float, since: float, now: float) -> bool:
    """Whether a wait is over. One that began on a clock that has since been set back is."""
    return now >= since + seconds or is_ahead(since, now)


def moment(at: float, zone: tzinfo) -> str:
    """A time as people are shown it: Sat 2 Jan 13:05."""
    local = datetime.fromtimestamp(at, zone)
    return f"{local:%a} {local.day} {local:%b %H:%M}"
