"""What a tool is: a declaration for the gate, a way to resolve a call, and a way to run it."""

import re
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from bot.config.schema import Config
from bot.tools.parameters import Parameters
from bot.tools.side_effects import SideEffect
from connectors.errors import Unavailable
from policy.calls import Call, Risk
from policy.signals import Signal
from policy.workers import WorkerPolicy
from storage.errors import StorageDown
from storage.transaction import Tx

if TYPE_CHECKING:
    from bot.tools.connections import Connections
    from storage.store import Store

NEEDS_ADMIN = "needs_admin"
"""Where a call binds this as true, only those approvers who are admins can decide on it."""


class Stale(Exception):
    """The call has been overtaken, as a reply is by a colleague's. It is withdrawn and its run ends."""


@contextmanager
def before_the_effect() -> Iterator[None]:
    """Turn a database outage within the block into Unavailable.

    Nothing has happened yet, so the call can be tried again.
    """
    try:
        yield
    except StorageDown as error:
        raise Unavailable(str(error)) from error


class ResolveContext(NamedTuple):
    """What a call is resolved against."""

    tx: Tx
    config: Config
    worker: str
    signal: Signal
    is_withheld: Callable[[str], bool]
    """For a call that needs a second capability: whether that is revoked or blocked."""
    policy: WorkerPolicy
    earlier: Call | None = None
    """The call as a person was shown it, when it is resolved again or edited."""


@dataclass(frozen=True)
class Resolution:
    """Where a call goes. The first four fields are for people; the rest are frozen into the `Call`."""

    title: str
    """What will be done, as an order: `Reply to ann@client.test`."""
    facts: Mapping[str, str] = field(default_factory=dict)
    """What a person must see besides the arguments, by label: From, Subject, URL."""
    warnings: Sequence[str] = ()
    """Only what is unusual about this very call. What holds for every call of the tool is a fact."""
    preformatted: Sequence[str] = ()
    """The labels of the facts, and the names of the arguments, to show in a fixed-width font."""
    destination: Sequence[str] = ()
    allowlist: str = ""
    affected: Sequence[str] = ()
    bound: Mapping[str, Any] = field(default_factory=dict)
    account: str = ""
    on_trigger: bool = False
    channel: str = ""
    risk: Risk | None = None
    """Where these arguments make the call riskier than the tool usually is."""
    stays_inside: bool = False
    """These arguments reach only the team's own system, though the tool is outbound."""


class Job(NamedTuple):
    """A call that has been claimed, and what it may use to run."""

    call: Call
    key: str
    worker: str
    signal: Signal
    config: Config
    connections: "Connections"
    store: "Store"
    tainted: bool = True
    approved_by: str | None = None
    undo: dict[str, Any] | None = None
    """When undoing: what the call's `Result.undo` held."""
    is_asking_again: bool = False
    """An earlier attempt under this key gave no answer."""
    as_of: float | None = None
    """In a replay: the moment after which no message may be seen."""


class Result(NamedTuple):
    value: Any
    """JSON for the worker."""
    outcome: str = "Done."
    """What really happened, for the card and the receipt."""
    external_ids: Mapping[str, str] | None = None
    undo: dict[str, Any] | None = None
    side_effects: Sequence[SideEffect] = ()


class ApproverArguments(NamedTuple):
    """Text arguments that an approver may add in an edit. No worker is told of them, or may give them."""

    parameters: Parameters
    """These and the tool's own. One that is emptied is given as an empty text."""
    in_effect: Callable[[Call], dict[str, str]]
    """What each of them comes to in a call."""


CODE = {"type": "string", "format": "code"}
"""The schema of a text in which every space counts, and which is still an argument when it is empty."""


class Editable(NamedTuple):
    """What an approver can change in a call."""

    schema: dict[str, Any]
    values: dict[str, Any]


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    parameters: Parameters
    risk: Risk
    resolve: Callable[[dict[str, Any], ResolveContext], Resolution]
    """Runs inside a transaction, again at the claim, and must then agree. May raise BadArguments or Stale."""
    run: Callable[[Job], Awaitable[Result]]
    """May raise Stale or a ConnectorError. Any other exception leaves an effect's outcome unknown."""
    capability: str = ""
    connector: str = ""
    outbound: bool = False
    undo: Callable[[Job], Awaitable[Result]] | None = None
    device: str = ""
    definition: str = ""
    """For a tool that configuration or a server defines, a fingerprint of that definition."""
    trusted: bool = False
    """Its results do not taint a run."""
    internal: bool = False
    """Its whole effect is its side effects, so a crash can hide nothing."""
    idempotent: bool = False
    """The other side takes a second call under one key for the first, and gives the first's answer."""
    needs_asker: bool = False
    """It acts for the person who wrote in Slack, so an agent is offered it only when one has."""
    alias_suffix: str = ""
    """Sets its alias apart from another tool's."""
    describe_for: Callable[[str], str] | None = None
    """Its description for one worker, where that differs between workers."""
    for_approvers: ApproverArguments | None = None

    def editable(self, call: Call) -> Editable:
        if self.for_approvers is None:
            return Editable(self.parameters.schema, call.args)
        return Editable(self.for_approvers.parameters.schema, call.args | self.for_approvers.in_effect(call))

    @cached_property
    def alias(self) -> str:
        """Its name as model providers accept it."""
        return re.sub(r"[^A-Za-z0-9_-]", "_", self.name)[: 64 - len(self.alias_suffix)] + self.alias_suffix

    @property
    def repeatable(self) -> bool:
        return self.internal or self.risk is Risk.READ
