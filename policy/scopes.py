"""Scopes: what a stop, a budget or a revocation applies to, written as a kind and a name."""

from enum import StrEnum

EVERYTHING = "everything"


class ScopeKind(StrEnum):
    WORKSPACE = "workspace"
    WORKER = "worker"
    CAPABILITY = "capability"
    CONNECTOR = "connector"
    CHANNEL = "channel"
    DEVICE = "device"

    def of(self, name: str) -> str:
        """The scope of this kind with that name, such as `worker:support`."""
        return f"{self}:{name}"


workspace_scope = ScopeKind.WORKSPACE.of
worker_scope = ScopeKind.WORKER.of
capability_scope = ScopeKind.CAPABILITY.of
connector_scope = ScopeKind.CONNECTOR.of
channel_scope = ScopeKind.CHANNEL.of
device_scope = ScopeKind.DEVICE.of


def split_scope(scope: str) -> tuple[str, str]:
    """A scope's kind and name, as written. Neither is checked."""
    kind, _, name = scope.partition(":")
    return kind, name


def name_in(scope: str, kind: ScopeKind) -> str | None:
    """The name in a scope of this kind, or None in any other."""
    prefix = kind.of("")
    return scope.removeprefix(prefix) if scope.startswith(prefix) else None


def is_in_one_workspace(scope: str) -> bool:
    """Whether it is a workspace or a worker. Other scopes cut across workspaces."""
    return split_scope(scope)[0] in (ScopeKind.WORKSPACE, ScopeKind.WORKER)
