"""What outside agents send and get over HTTP. These both check a request and describe it."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from bot.workers.outside.gateway import LONGEST_REASON
from policy.actions import State
from policy.clock import DAY, HOUR

LONGEST_WAIT = 600

WaitSeconds = Annotated[
    float,
    Field(
        ge=0,
        description=f"Seconds to wait for it to be settled. It waits {LONGEST_WAIT} at most.",
    ),
]


class ApiMessage(BaseModel):
    model_config = ConfigDict(
        extra="forbid", strict=True, allow_inf_nan=False, defer_build=True, use_attribute_docstrings=True
    )


class WaitQuery(ApiMessage):
    model_config = ConfigDict(strict=False)

    wait: WaitSeconds = 0


class ClaimBody(ApiMessage):
    report_within: float = Field(default=HOUR, ge=0, le=7 * DAY)
    """Seconds. With no result by then, the outcome is unknown and a person is asked. 0 promises no result."""


class CallBody(ClaimBody):
    tool: str
    """One of the worker's `tools` or `own_tools`."""
    args: dict[str, Any] = Field(default_factory=dict)
    reason: str | None = Field(default=None, max_length=LONGEST_REASON)
    """Why the agent wants this, for the approver."""
    key: str | None = Field(default=None, min_length=1, max_length=200)
    """The caller's name for this call. The same key is the same action, so a retry is safe."""
    wait: WaitSeconds = 0
    claim: bool = False
    """For an own tool: take the go-ahead too, if it is approved within `wait`."""


class ResultBody(ApiMessage):
    ok: bool = True
    """Whether the tool worked."""
    result: Any = None
    """What it gave, if it worked."""
    message: str | None = None
    """A sentence for the card and the receipt."""


class ActionBody(ApiMessage):
    id: str
    """After an edit, the revision's. An earlier id still leads here."""
    state: State
    tool: str
    args: dict[str, Any]
    """As they run. A person may have edited them."""
    result: Any
    message: str | None
    """A Respond's words, why it did not run, or what it waits for."""
    decided_by: str | None
    go_ahead: bool
    """True in the one answer that lets the agent run its own tool, with these `args`."""


class ErrorBody(ApiMessage):
    error: str
    field: str | None = None
    """The part of the request that is wrong, such as `args.amount`."""
    action: ActionBody | None = None
    """For a conflict with an action's state, the action."""
