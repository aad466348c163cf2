"""A trigger: what wakes a worker."""

from abc import abstractmethod
from base64 import b64decode
from functools import cached_property
from typing import Annotated, Any, Literal, Self, get_args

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

LOOSE_ENDS = ("unanswered", "awaiting", "unfinished_tasks", "failed_runs", "stale_docs", "deadlines")


class TriggerSettings(Section):
    """The settings of one kind of trigger, and what follows from them."""

    @property
    @abstractmethod
    def subject(self) -> str:
        """What its badge says after the kind."""

    @property
    def capability(self) -> str:
        """The capability that it needs, unless it polls a tool and so needs the tool's."""
        return "automations"

    @property
    def connector(self) -> str:
        """The connector that it listens through, if any."""
        return ""


class ScheduleTrigger(TriggerSettings):
    shorthand = "cron"

    cron: CronLine | None = None
    every: PositiveDelay | None = None
    catch_up: ClockDelay = Duration.parse("1h")

    @model_validator(mode="after")
    def _has_one_rhythm(self) -> Self:
        self.exactly_one("cron", "every")
        return self

    @property
    def subject(self) -> str:
        return self.cron or f"every {self.every}"


class EmailTrigger(TriggerSettings):
    shorthand = "mailbox"

    mailbox: Name

    @property
    def subject(self) -> str:
        return self.mailbox

    @property
    def capability(self) -> str:
        return "inbox"

    @property
    def connector(self) -> str:
        return "email"


class SlackTrigger(TriggerSettings):
    shorthand = "on"

    on: Literal["mention", "dm", "message"] = "mention"
    channel: ChannelId | None = None
    bots: bool = False

    @property
    def subject(self) -> str:
        return self.on

    @property
    def capability(self) -> str:
        return "messages"

    @property
    def connector(self) -> str:
        return "slack"


class WebhookTrigger(TriggerSettings):
    name: Annotated[str, matching(r"[A-Za-z0-9_-]{1,64}", "Use up to 64 letters, digits, '_' and '-'.")]
    secret: Secret
    scheme: Literal[
        "standard", "svix", "github", "stripe", "shopify", "linear", "pagerduty", "hmac", "bearer"
    ] = "standard"
    header: Text = "X-Signature"

    @model_validator(mode="after")
    def _has_a_usable_secret(self) -> Self:
        if self.scheme in ("standard", "svix"):
            try:
                b64decode(self.secret.get_secret_value().removeprefix("whsec_") + "==")
            except ValueError:
                raise ValueError(
                    f"A {self.scheme} webhook's secret is base64. Copy it whole, or set `scheme`."
                ) from None
        return self

    @property
    def subject(self) -> str:
        return self.name

    @property
    def connector(self) -> str:
        return "webhook"


class ChangeTrigger(TriggerSettings):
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

    @property
    def subject(self) -> str:
        return self.folder.name if self.folder else str(self.tool)

    @property
    def capability(self) -> str:
        return "files"


class ConditionTrigger(TriggerSettings):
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

    @property
    def subject(self) -> str:
        return self.tool


class RowTrigger(TriggerSettings):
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

    @property
    def subject(self) -> str:
        return self.table

    @property
    def capability(self) -> str:
        return "files"


class ObserveTrigger(TriggerSettings):
    """A scan for loose ends.

    `unanswered` and `awaiting` name a mailbox. `deadlines` is true for tasks, or names a table.
    """

    unanswered: Name | None = None
    awaiting: Name | None = None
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

    @property
    def mailbox(self) -> str | None:
        return self.unanswered or self.awaiting

    @property
    def subject(self) -> str:
        return self.kind.replace("_", " ")

    @property
    def capability(self) -> str:
        return "inbox" if self.mailbox else super().capability

    @property
    def connector(self) -> str:
        return "email" if self.mailbox else ""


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
    def settings(self) -> TriggerSettings:
        found: TriggerSettings = getattr(self, self.kind)
        return found

    @property
    def polled_tool(self) -> str | None:
        poll = self.change or self.condition
        return poll.tool if poll else None


KINDS = tuple(
    name
    for name, field in Trigger.model_fields.items()
    if any(model in TriggerSettings.__subclasses__() for model in get_args(field.annotation))
)
