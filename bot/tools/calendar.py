"""Reading the events of the configured calendars."""

import asyncio
from dataclasses import asdict
from datetime import UTC, datetime, timedelta
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from bot.config.errors import unknown
from bot.config.schema import Config
from bot.tools.parameters import Arguments, BadArguments, Typed
from bot.tools.tool import Job, Resolution, ResolveContext, Result, Tool
from connectors import bulk, sources
from connectors.errors import ConnectorError, Rejected
from policy.calls import Risk
from policy.clock import DAY, Duration
from policy.text import counted, excerpt

LONGEST_DAYS = 366
MOST_EVENTS = 5_000
MOST_BYTES = 5 * 1024 * 1024
"""A parsed calendar takes some thirty times the size of its file."""


def _span(text: str) -> str:
    span = Duration.parse(text)
    if span.working or span.seconds > LONGEST_DAYS * DAY:
        raise ValueError(f"Give minutes, hours or days, up to {LONGEST_DAYS}d.")
    return text


TimeSpan = Annotated[str, AfterValidator(_span)]


class EventsArguments(Arguments):
    calendar: str | None = Field(default=None, description="Needed only when there are several.")
    within: TimeSpan = Field(default="1d", description="How far to look ahead, as in 10m, 2h or 7d.")
    since: TimeSpan | None = Field(default=None, description="How far to look back too, as in 12h or 7d.")


def _resolve(args: dict[str, Any], context: ResolveContext) -> Resolution:
    calendars = context.config.calendars
    name = args.get("calendar", next(iter(calendars)) if len(calendars) == 1 else "")
    if name not in calendars:
        raise BadArguments({"calendar": unknown("calendar", name, calendars)})
    return Resolution(f"Read the calendar {name}", account=name)


async def _events(job: Job) -> Result:
    name = job.call.account
    calendar = job.config.calendars[name]
    now = datetime.fromtimestamp(job.store.now(), UTC)
    start = now - timedelta(seconds=Duration.parse(job.call.args.get("since", "0s")).seconds)
    end = now + timedelta(seconds=Duration.parse(job.call.args["within"]).seconds)
    try:
        data = await sources.read(calendar.file or str(calendar.url), MOST_BYTES, sources.AS_A_BROWSER)
        async with bulk.turn(len(data)):
            events, left_out = await asyncio.to_thread(
                _listed, data, start, end, job.config, calendar.owner or ""
            )
    except ConnectorError as error:
        raise type(error)(f"The calendar {name} cannot be read: {error}.") from error
    if len(events) > MOST_EVENTS:
        raise Rejected(f"More than {MOST_EVENTS:,} events fall within that span. Ask for a shorter one.")
    outcome = f"Found {counted(len(events), 'event')}."
    if titles := excerpt(", ".join(left_out), 300):
        outcome += f" Left out, for a rule that is invalid or more than hourly: {titles}."
    return Result(events, outcome)


def _listed(
    data: bytes, start: datetime, end: datetime, config: Config, owner: str
) -> tuple[list[dict[str, Any]], list[str]]:
    from connectors.calendar import agenda_between  # Slow to import.

    meetings, left_out = agenda_between(data, start, end, config.zone, owner)
    return [
        asdict(meeting) | {"start": meeting.start.isoformat(), "end": meeting.end.isoformat()}
        for meeting in meetings[: MOST_EVENTS + 1]
    ], left_out


def tools(config: Config) -> list[Tool]:
    if not config.calendars:
        return []
    description = (
        "List the events that are under way or coming up, and with `since` past ones, earliest first."
        f" The calendars are: {', '.join(config.calendars)}."
    )
    return [
        Tool("calendar.events", description, Typed(EventsArguments), Risk.READ, _resolve, _events, "calendar")
    ]
