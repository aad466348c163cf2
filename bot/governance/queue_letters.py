"""The queue for those who decide by mail. A letter cannot be redrawn, so each person's is spaced out.

One goes when something of theirs joins the queue. The next waits until they have decided all that the last
one stood for, or until another day. Each person's first of the day shares the queue message's place under
the workspace's cap, and a further one needs a place of its own.
"""

from typing import TypedDict

from bot.config.schema import Config
from bot.governance import attention
from policy.attention import Interruption, Route
from storage import notices, queue
from storage.marks import Mark
from storage.notices import Notice, NoticeKind
from storage.queue import PageCursor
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


def take_back(tx: Tx, letter: Notice) -> None:
    """Forget a letter that was never sent, so that the next stands for all that waits."""
    _written(letter.address).remove(tx, letter.workspace)


def _write_to_all(tx: Tx, config: Config, workspace: str) -> bool:
    """Returns whether everyone has now been told of all that is theirs."""
    reached = attention.addresses(config, workspace, attention.present(tx, config, workspace))
    readers = [name for surface, name in reached if surface == "email"]
    if not readers:
        return True
    queued = queue.pending(tx).within([workspace]).on([Route.QUEUE])
    lasts = {name: _written(name).get(tx, workspace) for name in readers}
    untold = {
        name: last for name, last in lasts.items() if queued.of_person(name).places(tx, 1, _since(last))
    }
    if attention.quiet_until(tx, config, workspace):
        return not untold
    first = [name for name, last in untold.items() if not last or last["day"] != tx.today]
    again = [
        name
        for name, last in untold.items()
        if name not in first and queued.of_person(name).places(tx, 1)[0] > _since(last)
    ]
    told: dict[str, Interruption] = {}
    if first and attention.post_queue(tx, config, workspace):
        told |= dict.fromkeys(first, Interruption(tx.today, 0, urgent=False))  # The queue message's place.
    if again and (place := attention.interrupt(tx, config, workspace)):
        told |= dict.fromkeys(again, place)
    for name, its_place in told.items():
        notices.add(tx, Notice("email", name, workspace, NoticeKind.QUEUE, interruption=its_place))
        _written(name).put(tx, workspace, {"day": tx.today, "at": tx.now})
    return len(told) == len(untold)


def _since(last: _Written | None) -> PageCursor:
    """The place in the queue up to which a letter stood."""
    return (last["at"], "~") if last else queue.START


def _written(person: str) -> Mark[_Written]:
    """By workspace."""
    return Mark(f"queue letters:{person}")
