"""A run: one worker's handling of one signal."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any, NamedTuple


class RunState(StrEnum):
    READY = "ready"
    """Goes on at `due_at`; `reason` says what it waits for, if anything."""
    WORKING = "working"
    WAITING = "waiting"
    """Parked on a proposal, an unknown outcome or a delegate."""
    DONE = "done"
    FAILED = "failed"
    ENDED = "ended"
    """Stopped by an Ignore, expiry, withdrawal or kill."""


class Outcome(StrEnum):
    """How a worker says that its run ends."""

    DONE = "done"
    NOTHING_TO_DO = "nothing_to_do"
    NEEDS_PERSON = "needs_person"


OPEN_RUNS = (RunState.READY, RunState.WORKING, RunState.WAITING)
REPLACED = -1
OUTSIDE = "outside"
"""The kind of a cause, and the source of a signal, that is an outside agent's call."""


class SystemCall(NamedTuple):
    """A call that the bot makes for itself at the start of a run, such as asking whether to start."""

    tool: str | None = None
    """None for an undo, whose action is made with its run."""
    args: dict[str, Any] | None = None
    only: bool = False
    """The run ends with this call, and the worker does not start."""


class Bottleneck(NamedTuple):
    """A mailbox or a tool, through which only so many effects may be in flight at once."""

    name: str
    places: int


class Cause(NamedTuple):
    """What woke a run, fixed when it starts."""

    kind: str
    badge: str
    """The trigger in a few words: `email: support`."""
    scopes: Sequence[str]
    """The scopes whose pause holds the run."""
    subject: str = ""
    urgent: bool = False
    preapproved: bool = False
    answers: bool = False
    """A member wrote to the worker where it may answer unasked: in a DM, or in the review channel."""
    task: str = ""
    """What a delegator or a created trigger asks for. Untrusted."""
    delegators: Sequence[str] = ()
    system_call: SystemCall | None = None
    queued: bool = False
    """What it would say at once joins the queue, as a message could only prompt another bot to answer."""
    recurs: bool = False
    """Its trigger is a row's with `repeat`, and so is meant to do the same thing again."""
    owner: str = ""
    """The person who set up its trigger by conversation, and is told what the run ends up saying."""
    untested: bool = False
    """Its trigger's `when`, `group_by` or `until` could not be worked out for the signal."""
    doubt: str = ""
    """Why its signal may have been dealt with already, if it may."""


class Run(NamedTuple):
    id: int
    worker: str
    workspace: str
    signal_id: int
    cause: Cause
    state: RunState
    created_at: float
    due_at: float | None
    tainted: bool
    reason: str | None = None
    """What it waits for, or why it failed or ended."""
    node: str | None = None
    turn: int = 0
    """Goes up with each step and takeover, so that a late or repeated report is told from the awaited one."""
    progress: dict[str, Any] | None = None
    """The worker's own place: a playbook's step and names, or an agent's conversation."""
    calls: dict[str, int] | None = None
    """How often each call was made, by fingerprint; `REPLACED` for one that a person edited."""
    action_id: str | None = None
    """The action that the run waits on, or whose outcome it has yet to learn."""
    responds: int = 0
    steps: int = 0
    attempts: int = 0
    spent: int = 0
    reserved: int = 0
    parent_id: int | None = None
    group_key: str | None = None
    group_until: float | None = None
    group_size: int = 1
    answer: str | None = None
    """The worker's last words: what it did, why there was nothing to do, or what it needs a person for."""
    outcome: Outcome | None = None
    """None while it goes on, and if it failed or was ended first."""
    failed_at: float | None = None
    """When it failed, until someone retries or dismisses it."""
    bottleneck: Bottleneck | None = None
    """Where it has a place while it is working, or waits for one while it is ready."""
    cancelled_at: float | None = None
    """When a kill ended it, for as long as it can be started again."""
    superseded: bool = False
    """A later message has taken its conversation over. It sees its action through, and does nothing more."""

    @property
    def has_begun(self) -> bool:
        return self.progress is not None or self.action_id is not None

    @property
    def is_outside_call(self) -> bool:
        """Whether it holds one call of an outside agent. The undo of such a call is Signoff's own."""
        return self.cause.kind == OUTSIDE and self.cause.system_call is None

    def calls_forgiven(self) -> dict[str, int]:
        """The calls with their counts reset, for when a person has asked the run to try again."""
        return {fingerprint: min(count, 0) for fingerprint, count in (self.calls or {}).items()}
