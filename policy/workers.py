"""A worker's effective policy: all that the configuration lets it touch, and who answers for it."""

from dataclasses import dataclass
from fnmatch import fnmatchcase

from policy.approvals import ApprovalRule
from policy.budgets import Budgets
from policy.calls import OWN_TOOL, Call
from policy.ladder import Rung


@dataclass(frozen=True)
class WorkerPolicy:
    worker: str
    workspace: str
    definition: str
    """A fingerprint of the worker's configuration. Trust ends when it changes."""
    rung: Rung
    tools: frozenset[str]
    """Names, or `server.*` for all of an MCP server's tools."""
    capabilities: frozenset[str]
    allowlists: dict[str, tuple[str, ...]]
    """Patterns for connectors, accounts, recipients, channels and hosts. An absent list allows any."""
    approvers: tuple[str, ...]
    backups: tuple[str, ...]
    approval_rules: tuple[ApprovalRule, ...]
    budgets: Budgets
    identical_calls: int
    delegation_depth: int

    def has_tool(self, name: str, definition: str) -> bool:
        """`files.*` names the tools of a server called files, and not the built-in `files.write`.

        An own tool is only ever made from the declaration of the worker that calls it.
        """
        if definition == OWN_TOOL:
            return True
        server, dot, _ = name.partition(".")
        return name in self.tools or bool(dot and definition and f"{server}.*" in self.tools)

    def allows(self, allowlist: str, name: str) -> bool:
        patterns = self.allowlists.get(allowlist)
        if patterns is None or not name:
            return True
        return any(fnmatchcase(name.lower(), pattern.lower()) for pattern in patterns)

    def allows_destination(self, call: Call) -> bool:
        return all(self.allows(call.allowlist, destination) for destination in call.destination)
