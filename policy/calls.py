"""What a worker wants done, in the terms that the gate judges."""

import re
from collections.abc import Sequence
from enum import StrEnum
from itertools import islice
from typing import Any, NamedTuple
from urllib.parse import quote

from policy.hashing import fingerprint
from policy.scopes import capability_scope, channel_scope, connector_scope, device_scope
from policy.values import by_value

CAPABILITIES = (
    "inbox",
    "calendar",
    "browser",
    "files",
    "docs",
    "messages",
    "github_work",
    "memory",
    "screen_context",
    "remote_devices",
    "automations",
)


class Risk(StrEnum):
    READ = "read"
    DRAFT = "draft"
    STAGE = "stage"
    EXECUTE_LOW_RISK = "execute_low_risk"
    EXECUTE_SENSITIVE = "execute_sensitive"
    DESTRUCTIVE = "destructive"
    DATA_EXPORT = "data_export"
    SPEND = "spend"
    CREDENTIAL_SENSITIVE = "credential_sensitive"


HARMLESS = frozenset({Risk.READ, Risk.DRAFT})
GRANTABLE = frozenset({Risk.STAGE, Risk.EXECUTE_LOW_RISK})


LONGEST_CODE = 200
_MONEY = re.compile(r"refund|reimburs|amount|payout|payment|(?<![a-z])(?:pay|cents)(?![a-z])", re.IGNORECASE)
_REMARK = re.compile(r"(?:reason|comment|explanation|justification|^why|^notes?)$", re.IGNORECASE)

OWN_TOOL = "own"
"""The definition of a tool that an outside agent runs itself."""


class Call(NamedTuple):
    """A tool call with everything resolved. A proposal freezes one, and any difference voids it.

    Its fields are hashed in order. Adding or moving one changes every fingerprint and idempotency key.
    """

    tool: str
    args: dict[str, Any]
    risk: Risk
    capability: str
    connector: str
    definition: str
    outbound: bool
    reversible: bool
    account: str
    destination: list[str]
    allowlist: str
    """Which of the workspace's allowlists the destination must be on: recipients, channels, hosts or none."""
    affected: list[str]
    bound: dict[str, Any]
    """What code, not the model, fixed: a reply's recipient, a request's URL."""
    on_trigger: bool
    """Whether it touches only the message or row that started the run."""
    channel: str
    device: str

    def fingerprint(self) -> str:
        return fingerprint(self)

    def likeness(self) -> str | None:
        """What two calls share when one would do again what the other did. None if twice does no harm."""
        if self.risk in HARMLESS or not self.has_effect:
            return None
        # What a defined tool binds follows from its arguments, and is spelled differently after a change.
        bound = {} if self.definition else self.bound
        args = _without_prose(self) if _is_payment(self) else self.args
        return fingerprint([self.tool, by_value(args), self.account, self.destination, bound])

    @property
    def is_own(self) -> bool:
        """Whether an outside agent runs it, once it has the go-ahead."""
        return self.definition == OWN_TOOL

    @property
    def has_effect(self) -> bool:
        """Whether running the call changes anything. Handing work on does not: the delegate's calls do."""
        return self.risk is not Risk.READ and self.tool != "delegate"

    @property
    def capabilities(self) -> list[str]:
        """Every capability that it uses. A tool that takes files from the folder binds them as `files`."""
        own = [self.capability] if self.capability else []
        return [*own, "files"] if self.bound.get("files") else own

    def scopes(self) -> list[str]:
        """The scopes whose pause holds this call."""
        named = [(capability_scope, name) for name in self.capabilities]
        named += [
            (connector_scope, self.connector),
            (channel_scope, self.channel),
            (device_scope, self.device),
        ]
        return [scope(name) for scope, name in named if name]


class Preview(NamedTuple):
    """What a person is told about a call, besides its arguments."""

    title: str
    facts: dict[str, str]
    warnings: list[str]
    preformatted: Sequence[str] = ()
    """The facts and arguments that are code, by label or name: a request, a command, a diff."""
    reason: str = ""
    """Why the worker says that it makes the call. Untrusted."""


def _is_payment(call: Call) -> bool:
    """Whether a call is declared to spend money, or looks so. A wrong yes costs only a warning."""
    if call.risk is Risk.SPEND and not call.is_own:  # An agent's shell may be declared so.
        return True
    return bool(call.definition and _MONEY.search(" ".join([call.tool, *call.args])))


def _without_prose(call: Call) -> dict[str, Any]:
    """The arguments that say who gets how much. A model words the others anew each time.

    An order and a reason are both declared as strings, so only their values tell them apart. Words stay if
    they are part of the address, or come first in a call that has no code, since they are then a name.
    """
    path = str(call.bound.get("request", "")).partition("?")[0].split("/")
    has_code = False

    def kept(value: Any) -> Any:
        nonlocal has_code
        if isinstance(value, dict):
            return {name: rest for name, one in value.items() if (rest := kept(one)) not in (None, {})}
        if isinstance(value, str):
            if not _is_code(value) and quote(value, safe="") not in path:
                return None
            has_code = True
        return value

    given = {name: one for name, one in call.args.items() if not _REMARK.search(name)} or call.args
    args: dict[str, Any] = kept(given)
    return args if has_code else dict(islice(given.items(), 1)) | args


def _is_code(text: str) -> bool:
    """Whether text is like `A-1042`, `ch_kPq`, `ann@client.test` or `INV 17`, and not like words."""
    if len(text) > LONGEST_CODE:
        return False
    parts = text.split()
    if len(parts) == 1:
        return text.isascii() and bool(re.search(r"[0-9@/]|.[A-Z]", text))
    return 2 * sum(bool(re.search("[0-9]", part)) for part in parts) >= len(parts) > 0


def idempotency_key(signal_key: str, worker: str, responds: int, call: Call) -> str:
    """One key for a retried action, and another for tomorrow's identical one."""
    return fingerprint((signal_key, worker, responds, call))
