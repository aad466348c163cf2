"""Slots: the moments at which a schedule fires, the same on every node and after every restart."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from itertools import count, islice, takewhile
from typing import NamedTuple

from cronsim import CronSim, CronSimError

from policy.clock import Duration

MOST_COUNTED = 1000
"""Missed slots are counted up to here, so that a long outage costs no more than a short one."""


@dataclass(frozen=True)
class Cron:
    line: str
    zone: tzinfo

    def after(self, moment: float) -> Iterator[float]:
        for time in CronSim(self.line, datetime.fromtimestamp(moment, self.zone)):
            # While clocks repeat an hour, cronsim also names times from its first pass.
            if time.timestamp() > moment:
                moment = time.timestamp()
                yield moment

    def describe(self) -> str:
        return f"{CronSim(self.line, datetime.fromtimestamp(0, UTC)).explain()} ({self.zone})"


@dataclass(frozen=True)
class Interval:
    seconds: float

    def after(self, moment: float) -> Iterator[float]:
        # Counted from the epoch, so a restart does not move the slots.
        slots = (number * self.seconds for number in count(int(moment // self.seconds)))
        return (slot for slot in slots if slot > moment)

    def describe(self) -> str:
        return f"Every {str(Duration(self.seconds)).removeprefix('1 ')}"


Schedule = Cron | Interval


class Due(NamedTuple):
    """What a schedule owes. Only the newest slot can fire: three missed reports are still one report."""

    slot: float
    fires: bool
    skipped: int
    """How many slots will never fire, counted up to `MOST_COUNTED`."""


def check_cron(line: str) -> str:
    """The line, if it is one that ever fires."""
    try:
        next(CronSim(line, datetime.fromtimestamp(0, UTC)))
    except CronSimError as error:
        raise ValueError(
            f"{line!r} is not a cron line ({str(error).lower()}); "
            'write minute, hour, day, month and weekday, as in "0 9 * * mon-fri"'
        ) from None
    except StopIteration:
        raise ValueError(f"the cron line {line!r} never fires; check its day, month and weekday") from None
    return line


def upcoming(schedule: Schedule, now: float, limit: int) -> list[float]:
    return list(islice(schedule.after(now), limit))


def due(schedule: Schedule, handled: float, now: float, catch_up: float) -> Due | None:
    """What is owed for the time after `handled`, where a slot more than `catch_up` late is of no use."""
    passed = sum(1 for _ in islice(_between(schedule, handled, now), MOST_COUNTED + 1))
    if not passed:
        return None
    slot = _newest(schedule, now)
    fires = now - slot <= catch_up
    return Due(slot, fires, min(passed - fires, MOST_COUNTED))


def _between(schedule: Schedule, start: float, end: float) -> Iterator[float]:
    return takewhile(lambda slot: slot <= end, schedule.after(start))


def _newest(schedule: Schedule, now: float) -> float:
    # Ever wider looks forward, since cronsim's reverse order misses a slot while clocks repeat an hour.
    span = 60
    while not (newest := deque(_between(schedule, now - span, now), maxlen=1)):
        span *= 4
    return newest[0]
