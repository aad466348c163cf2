"""An action and its life. A proposal is an action that the gate held for a person."""

from collections.abc import Collection, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from policy.approvals import Quorum, eligible
from policy.calls import Call, Preview
from policy.text import listed


class State(StrEnum):
    PENDING = "pending"
    APPROVED = "approved"
    RUNNING = "running"
    UNKNOWN = "unknown"
    EXECUTED = "executed"
    FAILED = "failed"
    BLOCKED = "blocked"
    VOID = "void"
    SUPERSEDED = "superseded"
    RESPONDED = "responded"
    IGNORED = "ignored"
    DISMISSED = "dismissed"
    """A question that a person has dealt with themselves."""
    EXPIRED = "expired"
    WITHDRAWN = "withdrawn"
    KILLED = "killed"
    UNDONE = "undone"


_WITH_ITS_RUN = (State.VOID, State.IGNORED, State.WITHDRAWN, State.KILLED)
_AS_REPORTED = (State.EXECUTED, State.FAILED, State.WITHDRAWN, State.APPROVED)
MOVES: dict[State, tuple[State, ...]] = {
    State.PENDING: (
        State.APPROVED,
        State.SUPERSEDED,
        State.RESPONDED,
        State.DISMISSED,
        State.EXPIRED,
        *_WITH_ITS_RUN,
    ),
    # A restore makes it unknown, and a stalled node may yet report that an earlier attempt worked.
    State.APPROVED: (
        State.RUNNING,
        State.PENDING,
        State.BLOCKED,
        State.UNKNOWN,
        State.EXECUTED,
        *_WITH_ITS_RUN,
    ),
    State.RUNNING: (State.UNKNOWN, *_AS_REPORTED),
    State.UNKNOWN: (State.IGNORED, *_AS_REPORTED),
    # Work that was handed on fails when its delegate does.
    State.EXECUTED: (State.UNDONE, State.FAILED),
    State.FAILED: (),
    State.BLOCKED: (),
    State.VOID: (),
    State.SUPERSEDED: (),
    State.RESPONDED: (),
    State.IGNORED: (),
    State.DISMISSED: (),
    # A clock that was ahead has been corrected.
    State.EXPIRED: (State.PENDING,),
    State.WITHDRAWN: (),
    State.KILLED: (),
    State.UNDONE: (),
}
"""The other states that an action may go to from each."""

# Every state is in exactly one of these five groups.
OPEN = (State.PENDING, State.APPROVED, State.RUNNING, State.UNKNOWN)
DONE = (State.EXECUTED, State.UNDONE)
THWARTED = (State.FAILED, State.BLOCKED, State.VOID)
"""It had no effect, though nobody decided against it."""
CALLED_OFF = (State.WITHDRAWN, State.KILLED)
NOT_ACCEPTED = (State.SUPERSEDED, State.RESPONDED, State.IGNORED, State.DISMISSED, State.EXPIRED)

# These cut across them.
NOT_STARTED = (State.PENDING, State.APPROVED)
IN_FLIGHT = (State.APPROVED, State.RUNNING, State.UNKNOWN)
STARTED = (State.RUNNING, State.UNKNOWN)
"""Its effect may be happening, or have happened, and nothing says so yet."""
AWAITS_PERSON = (State.PENDING, State.UNKNOWN)
CLEARED_TO_RUN = (State.APPROVED, State.RUNNING)
ATTEMPTED = (State.EXECUTED, State.FAILED)

QUESTION = "person.ask"
"""Stands in place of a tool's name in a question. There is no such tool, so no worker can call it."""


class IllegalMove(Exception):
    """Signoff tried a move that is not in `MOVES`, which is a fault of its own."""


def check_move(before: State, after: State) -> None:
    """Raise IllegalMove unless an action may go from one state to the other. It may always stay."""
    if after not in (before, *MOVES[before]):
        raise IllegalMove(f"An action that is {before} cannot become {after}.")


class Actor(NamedTuple):
    """A configured person, and where they acted: slack, email or cli."""

    name: str
    surface: str


class Action(NamedTuple):
    id: str
    run_id: int
    signal_id: int
    worker: str
    workspace: str
    trigger: str
    """The badge of what woke the run."""
    key: str
    call: Call
    preview: Preview
    state: State
    rules: list[str]
    created_at: float
    urgent: bool = False
    fixed: bool = False
    redirectable: bool = True
    """Whether a Respond can change what the worker proposes."""
    route: str | None = None
    """How people were told of it; None if it was never held."""
    quorums: Sequence[Quorum] = ()
    votes: Sequence[str] = ()
    earlier_args: Sequence[dict[str, Any]] = ()
    """The arguments of the revisions that it replaces, oldest first."""
    edited_by: str | None = None
    replaced_by: str | None = None
    undoes: str | None = None
    remarks: Sequence[str] = ()
    """What else its card says: people's notes, a retry, a bounce."""
    decided_by: str | None = None
    decided_on: str | None = None
    decided_at: float | None = None
    outcome: str | None = None
    """What really happened, in a sentence; for a Respond, the person's words."""
    result: Any = None
    undo: dict[str, Any] | None = None
    attempts: int = 0
    snoozed_until: float | None = None
    remind_at: float | None = None
    escalate_at: float | None = None
    escalated: bool = False
    expires_at: float | None = None
    wake_at: float | None = None
    """The earliest of its timers while it is pending."""
    likeness: str | None = None
    """Its call's, for as long as it may yet run or may have run."""
    again: bool = False
    """It was accepted as a repeat, by someone who was told so."""
    shown_to: Sequence[str] = ()
    """The Slack channels and the people that have been shown this revision whole."""
    started_at: float | None = None
    """When it was last claimed. Asking again for a lost answer does not count."""

    @property
    def is_question(self) -> bool:
        """Whether it brings a message to a person, and has nothing to run."""
        return self.call.tool == QUESTION

    @property
    def can_be_undone(self) -> bool:
        return self.state is State.EXECUTED and self.undo is not None and not self.undoes


def may_see(action: Action, person: str, workspaces: Collection[str] | None) -> bool:
    """Whether a person who sees these workspaces, or all with None, may see a proposal.

    A delegate's proposal may need an approver from the workspace that delegated.
    """
    return workspaces is None or action.workspace in workspaces or person in eligible(action.quorums)


def describe_state(action: Action) -> str:
    """Where an action stands and who put it there, to finish the sentence "It was already ..."."""
    by = f" by {action.decided_by}" if action.decided_by else ""
    accepted = (
        f"accepted by {listed(action.votes or [action.decided_by])}" if action.decided_by else "allowed"
    )
    return {
        State.PENDING: "proposed",
        State.APPROVED: f"{accepted}, and waits to run",
        State.RUNNING: f"{accepted}, and is running",
        State.UNKNOWN: f"{accepted}, and its outcome is unknown",
        State.EXECUTED: f"{accepted}, and done",
        State.FAILED: f"{accepted}, and failed",
        State.UNDONE: f"{accepted}, and later undone",
        State.SUPERSEDED: f"edited{by}, and is now {action.replaced_by}",
        State.RESPONDED: f"answered{by}",
        State.IGNORED: f"ignored{by}",
        State.DISMISSED: f"dealt with{by}",
        State.KILLED: "cancelled by a kill",
        State.VOID: "made void",
        State.EXPIRED: "left to expire",
        State.BLOCKED: "blocked",
        State.WITHDRAWN: "withdrawn",
    }[action.state]
