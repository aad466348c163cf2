"""The queue for those who decide by mail. A letter cannot be redrawn, so each person's is spaced out.

One goes when something of theirs joins the queue. The next waits until they have decided all that the last
one stood for, or until another day. Nobody gets more letters in a day than the workspace's cap.
"""

from typing import TypedDict

from bot.config.schema import Config
from bot.governance import attention
from policy.attention import Route, has_room
from storage import notices, queue
from storage.marks import Mark
from storage.notices import Notice, NoticeKind
from storage.queue import PageCursor, Queue
from storage.transaction import Tx

RETRY_SECONDS = 30


class _Written(TypedDict):
    day: str
    at: float


def post(tx: Tx, config: Config) -> None:
    """Owe the letters that are due, and look again later for those that cannot go yet."""
    for workspace, due_at in attention.LETTERS_DUE.all(tx).items():
        if due_at > tx.now:
            continue
        attention.LETTERS_DUE.remove(tx, workspace)
        if workspace in config.workspaces and not _write_to_all(tx, config, workspace):
            attention.LETTERS_DUE.put(tx, workspace, tx.now + RETRY_SECONDS)


def start_afresh(tx: Tx, person: str) -> None:
    """Forget a person's last letters, as proposals older than those have become theirs."""
    for workspace in _written(person).all(tx):
        _written(person).remove(tx, workspace)


def _write_to_all(tx: Tx, config: Config, workspace: str) -> bool:
    """Returns whether everyone has now been told of all that is theirs."""
    reached = attention.addresses(config, workspace, attention.present(tx, config, workspace))
    readers = [name for surface, name in reached if surface == "email"]
    if not readers:
        return True
    queued = queue.pending(tx).within([workspace]).on([Route.QUEUE])
    told = [_write_to(tx, config, workspace, name, queued.of_person(name)) for name in readers]
    return all(told)


def _write_to(tx: Tx, config: Config, workspace: str, person: str, theirs: Queue) -> bool:
    last = _written(person).get(tx, workspace)
    since: PageCursor = (last["at"], "~") if last else queue.START
    if not theirs.places(tx, 1, since):
        return True
    has_had_one = last is not None and last["day"] == tx.today
    if (has_had_one and theirs.places(tx, 1)[0] < since) or not _has_room(tx, config, workspace, person):
        return False
    if has_had_one:  # The day's first has the queue's own place under the cap.
        attention.interrupt(tx, config, workspace)
    attention.count_letter(tx, workspace, person)
    notices.add(tx, Notice("email", person, workspace, NoticeKind.QUEUE))
    _written(person).put(tx, workspace, {"day": tx.today, "at": tx.now})
    return True


def _has_room(tx: Tx, config: Config, workspace: str, person: str) -> bool:
    cap = config.workspaces[workspace].interruptions_per_day
    _, urgent = attention.interruptions_today(tx, workspace)
    letters = attention.letters_today(tx, workspace, person)
    return not attention.quiet_until(tx, config, workspace) and has_room(
        cap, letters, urgent, is_urgent=False
    )


def _written(person: str) -> Mark[_Written]:
    """By workspace."""
    return Mark(f"queue letters:{person}")
