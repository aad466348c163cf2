"""A workspace: who decides, where they are asked, and what its workers may touch."""

from datetime import date
from typing import Annotated, Self

from pydantic import AfterValidator, Field, PlainValidator, model_validator

from bot.config.section import Section
from bot.config.values import (
    Capability,
    ChannelId,
    Count,
    CronLine,
    Deadline,
    Dollars,
    Expression,
    Hours,
    Many,
    Name,
    OrOff,
    Text,
    TimeOfDay,
    matching,
)
from policy.clock import DAY, WEEK, Duration, Window, WorkingHours, parse_time

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
HostPattern = Annotated[
    str,
    matching(r"(?![^:]*:\d+$)[^/@\s]+", "Give only the host, with no port, like status.acme.test."),
    AfterValidator(str.lower),
]


class Review(Section):
    slack: ChannelId | None = None
    email: Name | None = None


class Allow(Section):
    """What a workspace's workers may reach. None means no restriction."""

    hosts: Many[HostPattern] = ()
    channels: Many[ChannelId] = ()
    recipients: Many[Text] | None = None
    connectors: Many[Text] | None = None
    accounts: Many[Text] | None = None


class Escalation(Section):
    after: Deadline
    to: Annotated[Many[Name], Field(min_length=1)]


class WorkspaceBudget(Section):
    daily: Dollars = 10.0
    monthly: Dollars | None = None
    trials: Dollars | None = None


class Approval(Section):
    tool: Text
    when: Expression | None = None
    approvers: Many[Name]
    required: Count = 1

    @model_validator(mode="after")
    def _can_be_met(self) -> Self:
        if self.approvers and self.required > len(set(self.approvers)):
            raise ValueError(f"{self.required} approvals are required of fewer people. Name more approvers.")
        return self


def _weekday(name: str) -> int:
    spelled = name.strip().lower()
    for number, day in enumerate(WEEKDAYS):
        if len(spelled) >= 3 and day.startswith(spelled):
            return number
    raise ValueError(f"{name!r} is not a day. Write days like mon-fri or [mon, wed, sat].")


def _weekdays(value: object) -> frozenset[int]:
    days: set[int] = set()
    for stretch in (",".join(map(str, value)) if isinstance(value, list) else str(value)).split(","):
        start, _, end = stretch.partition("-")
        first, last = _weekday(start), _weekday(end or start)
        days.update((first + offset) % 7 for offset in range((last - first) % 7 + 1))
    return frozenset(days)


class WorkingWeek(Section):
    """`working_hours` as it is written."""

    days: Annotated[frozenset[int], PlainValidator(_weekdays)] = frozenset(range(5))
    from_: TimeOfDay = parse_time("09:00")
    to: TimeOfDay = parse_time("17:00")
    holidays: Many[date] = ()


def _working_hours(value: object) -> WorkingHours:
    week = WorkingWeek.model_validate(value)
    return WorkingHours(week.days, Window(week.from_, week.to), frozenset(week.holidays))


class Workspace(Section):
    approvers: Many[Name]
    members: Many[Name] = ()
    review: Review = Field(default_factory=Review)
    capabilities: Many[Capability] | None = None
    allow: Allow = Field(default_factory=Allow)
    interruptions_per_day: Annotated[int, Field(ge=0)] = 20
    digest: OrOff[CronLine] = "30 8 * * *"
    working_hours: Annotated[WorkingHours, PlainValidator(_working_hours)] | None = None
    quiet_hours: OrOff[Hours] = None
    remind_after: OrOff[Deadline] = Duration(DAY)
    escalate: Escalation | None = None
    expire_after: Deadline = Duration(WEEK)
    budget: WorkspaceBudget = Field(default_factory=WorkspaceBudget)
    approvals: Many[Approval] = ()

    @property
    def deciders(self) -> tuple[str, ...]:
        """Everyone who may be asked to decide something here: by default, by a rule or as a backup."""
        by_rule = (name for rule in self.approvals for name in rule.approvers)
        return tuple(dict.fromkeys([*self.approvers, *by_rule, *(self.escalate.to if self.escalate else ())]))

    @property
    def people(self) -> tuple[str, ...]:
        """Everyone who belongs here."""
        return tuple(dict.fromkeys([*self.deciders, *self.members]))
