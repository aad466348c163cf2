"""Calls on people that the cap held back. They are gathered, and go out as one notice when there is room."""

from collections.abc import Iterable

from bot.config.schema import Config
from bot.governance import attention
from policy.actions import Action, State
from storage import actions
from storage.marks import Mark
from storage.notice_payloads import RemindersPayload
from storage.notices import Notice, NoticeKind
from storage.transaction import Tx

_OWED = Mark[bool]("reminders owed")


def hold(tx: Tx, action: Action, people: Iterable[str]) -> None:
    """Keep a reminder, an escalation or a call-in for later."""
    held = _held(action.workspace)
    held.put(tx, action.id, sorted({*people, *(held.get(tx, action.id) or ())}))
    _OWED.put(tx, action.workspace, True)


def post_held(tx: Tx, config: Config) -> None:
    """Owe each workspace that has room one notice of all that was held back and still waits."""
    for workspace in _OWED.all(tx):
        if workspace in config.workspaces:
            if not attention.may_interrupt(tx, config, workspace):
                continue
            if calls := still_held(tx, workspace):
                _post(tx, config, workspace, calls)
        _OWED.remove(tx, workspace)


def still_held(tx: Tx, workspace: str) -> dict[str, list[str]]:
    """Whom each proposal is yet to call on. Those that no longer wait are forgotten."""
    held = _held(workspace).all(tx)
    for proposal in [proposal for proposal in held if not _pending(tx, proposal)]:
        _held(workspace).remove(tx, proposal)
        del held[proposal]
    return held


def of_notice(tx: Tx, notice: Notice) -> list[tuple[Action, list[str]]]:
    """The proposals of a gathered notice that still wait, newest first, each with whom it calls on."""
    waiting: dict[str, tuple[Action, list[str]]] = {}
    for proposal, people in notice.payload_as(RemindersPayload).items():
        if action := _pending(tx, proposal):
            _, called = waiting.setdefault(action.id, (action, []))
            called += [name for name in people if name not in (*called, *action.votes)]
    return sorted(waiting.values(), key=lambda each: (each[0].created_at, each[0].id), reverse=True)


def _post(tx: Tx, config: Config, workspace: str, calls: RemindersPayload) -> None:
    people = sorted({name for names in calls.values() for name in names if name in config.people})
    place = attention.interrupt(tx, config, workspace)
    attention.tell(
        tx, config, workspace, NoticeKind.REMINDERS, people=people, payload=calls, interruption=place
    )
    for proposal in calls:
        _held(workspace).remove(tx, proposal)


def _pending(tx: Tx, proposal: str) -> Action | None:
    action = actions.latest(tx, proposal)
    return action if action and action.state is State.PENDING else None


def _held(workspace: str) -> Mark[list[str]]:
    return Mark(f"held reminders:{workspace}")
