"""The kinds of a signal's origin: what code, and never a model, says that the signal came from.

One origin may be of several kinds. A loose end's is a `WorkerOrigin`, and that of what it is about.
"""

from collections.abc import Mapping
from typing import NotRequired, TypedDict

Origin = Mapping[str, object]
"""Of any kind, or empty once erased. `Signal.origin_as` tells which."""


class MailOrigin(TypedDict):
    """The rest of the mail's `Envelope` is stored beside these."""

    mailbox: str
    id: str


class AwaitingOrigin(MailOrigin):
    """Of a mail of our own that has had no answer. A reply to it is a follow-up to its recipients."""

    awaiting: bool


class SlackOrigin(TypedDict):
    channel: str
    thread_ts: str
    ts: str
    user: str
    dm: bool
    external: bool
    mention: NotRequired[bool]
    chatter: NotRequired[bool]
    """It is part of a long exchange with another bot."""


class WebhookOrigin(TypedDict):
    webhook: str
    headers: NotRequired[dict[str, str]]
    """Those that describe the event. Untrusted."""


class WorkerOrigin(TypedDict):
    """Of a signal that one worker's own trigger made or found."""

    worker: str


class TableOrigin(TypedDict):
    table: str
    row: str


class RowOrigin(TableOrigin, WorkerOrigin):
    """Of a `row` trigger's signal."""

    topic: str
    basis: str
    """The fingerprint of the cells that the work rests on."""


class TaskOrigin(TypedDict):
    task: str


class RunOrigin(TypedDict):
    run: int
