"""Effects inside Signoff. A tool returns them, and governance commits them with its result."""

from collections.abc import Callable
from typing import NamedTuple

from storage.transaction import Tx


class Notify(NamedTuple):
    text: str


class PrivateNote(NamedTuple):
    """Tell one person something, such as a secret, that is then forgotten."""

    person: str
    text: str


class Delegate(NamedTuple):
    worker: str
    task: str


class Retry(NamedTuple):
    run_id: int


class StoredChange(NamedTuple):
    """Change stored data: a task, a row, a memory."""

    change: Callable[[Tx], object]


SideEffect = Notify | PrivateNote | Delegate | Retry | StoredChange
