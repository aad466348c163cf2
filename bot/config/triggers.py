"""A trigger: what wakes a worker."""

from base64 import b64decode
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import Field, StrictBool, model_validator

from bot.config.section import Section
from bot.config.values import (
    ChannelId,
    ClockDelay,
    Count,
    CronLine,
    Deadline,
    Delay,
    Expression,
    LocalPath,
    Name,
    PositiveDelay,
    Secret,
    Template,
    TemplatedArguments,
    Text,
    matching,
)
from policy.clock import Duration

KINDS = ("schedule", "email", "slack", "webhook", "change", "condition", "row", "observe")
LOOSE_ENDS = ("unanswered", "unfinished_tasks", "failed_runs", "stale_docs", "deadlines")


class ScheduleTrigger(Section):
    shorthand = "cron"

    cron: CronLine | None = None
    every: PositiveDelay | None = None
    catch_up: ClockDelay = Duration.parse("1h")

    @model_validator(mode="after")
    def _has_one_rhythm(self) -> Self:
        self.exactly_one("cron", "every")
        return self


class EmailTrigger(Section):
    shorthand = "mailbox"

    mailbox: Name


class SlackTrigger(Section):
    shorthand = "on"

    on: Literal["mention", "dm", "message"] = "mention"
    channel: ChannelId | None = None
    bots: bool = False


class WebhookTrigger(Section):
    name: Annotated[str, matching(r"[A-Za-z0-9_-]{1,64}", "Use up to 64 letters, digits, '_' and '-'.")]
    secret: Secret
    scheme: Literal["standard", "github", "stripe", "hmac", "bearer"] = "standard"
    header: Text = "X-Signature"

    @model_validator(mode="after")
    def _has_a_usable_secret(self) -> Self:
        if self.scheme == "standard":
            try:
                b64decode(self.secret.get_secret_value().removeprefix("whsec_") + "==")
            except ValueError:
                raise ValueError(
                    "A standard webhook's secret is base64. Copy it whole, or set `scheme`."
                ) from None
        return self


class ChangeTrigger(Section):
    tool: Text | None = None
    args: TemplatedArguments = Field(default_factory=dict)
    key: Text | None = None
    folder: LocalPath | None = None
    every: PositiveDelay = Duration.parse("5m")

    @model_validator(mode="after")
    def _can_tell_items_apart(self) -> Self:
        if self.exactly_one("tool", "folder") == "tool" and self.key is None:
            raise ValueError("Add `key`: the field that tells one item of the result from another.")
        return self


class ConditionTrigger(Section):
    tool: Text
    args: TemplatedArguments = Field(default_factory=dict)
    every: PositiveDelay = Duration.parse("5m")
    if_: Expression | None = None
    ask: Template | None = None
    recheck: PositiveDelay = Duration.parse("1d")
    key: Text | None = None

    @model_validator(mode="after")
    def _has_one_test(self) -> Self:
        self.exactly_one("if_", "ask")
        return self


class RowTrigger(Section):
    table: Name
    column: Text = "status"
    status: Text | None = None
    where: Expression | None = None
    repeat: Deadline | None = None
    max: Count | None = None

    @model_validator(mode="after")
    def _picks_rows(self) -> Self:
        if self.status is None and self.where is None:
            raise ValueError("Say which rows fire: add `status`, `where`, or both.")
        return self


class ObserveTrigger(Section):
    """A scan for loose ends.

    `unanswered` names a mailbox. `deadlines` is true for tasks, or names a table.
    """

    unanswered: Name | None = None
    unfinished_tasks: bool = False
    failed_runs: bool = False
    stale_docs: bool = False
    deadlines: StrictBool | str = False
    column: Text = "due"
    after: Delay | None = None
    within: Deadline = Duration.parse("1d")
    every: PositiveDelay = Duration.parse("5m")
    limit: Count = 20

    @model_validator(mode="before")
    @classmethod
    def _from_a_bare_name(cls, data: Any) -> Any:
        return {data: True} if isinstance(data, str) else data

    @model_validator(mode="after")
    def _looks_for_one_thing(self) -> Self:
        self.exactly_one(*LOOSE_ENDS)
        return self

    @property
    def kind(self) -> str:
        return self.exactly_one(*LOOSE_ENDS)


class Trigger(Section):
    schedule: ScheduleTrigger | None = None
    email: EmailTrigger | None = None
    slack: SlackTrigger | None = None
    webhook: WebhookTrigger | None = None
    change: ChangeTrigger | None = None
    condition: ConditionTrigger | None = None
    row: RowTrigger | None = None
    observe: ObserveTrigger | None = None

    when: Expression | None = None
    group_by: Expression | None = None
    group_wait: ClockDelay = Duration.parse("30s")
    group_for: PositiveDelay = Duration.parse("4h")
    until: Expression | None = None
    urgent: bool = False
    preapproved: bool = False
    start: Literal["now", "propose"] = "now"

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        self.exactly_one(*KINDS)
        if self.until and not self.group_by:
            raise ValueError("`until` closes a group. Add `group_by`.")
        return self

    @cached_property
    def kind(self) -> str:
        return next(kind for kind in KINDS if getattr(self, kind) is not None)

    @property
    def polled_tool(self) -> str | None:
        poll = self.change or self.condition
        return poll.tool if poll else None
