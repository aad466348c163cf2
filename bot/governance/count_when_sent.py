"""Counting an interruption on the day that it is sent, where that is not the day on which it was owed."""

from bot.config.schema import Config
from bot.governance import attention, queue_letters, reminders
from policy.actions import Action, State
from policy.attention import Route
from storage import actions, notices
from storage.notice_payloads import ReminderPayload
from storage.notices import Notice, NoticeKind
from storage.transaction import Tx


def may_go(tx: Tx, config: Config, notice: Notice) -> bool:
    """Whether a notice that is due may be sent now. If not, it has been dropped, queued or put off."""
    counted = notice.interruption
    if not counted or counted.day == tx.today or notice.ref or notice.workspace not in config.workspaces:
        return True
    tx.wake("notices")  # Another may be next in line at its address.
    if notice.kind == NoticeKind.QUEUE:  # Today's takes its place.
        notices.remove(tx, notice)
        if notice.surface == "email":
            queue_letters.take_back(tx, notice)
        attention.join_queue(tx, notice.workspace)
        return False
    action = actions.latest(tx, notice.proposal) if notice.proposal else None
    if notice.proposal and not (action and action.state is State.PENDING):
        notices.remove(tx, notice)
        return False
    if place := attention.interrupt(tx, config, notice.workspace, urgent=counted.urgent):
        notices.recount(tx, notice, place)
        return True
    if action:
        _hold_back(tx, notice, action)
    else:
        notices.change(tx, notice, due_at=tx.now + attention.RETRY_SECONDS)
    return False


def _hold_back(tx: Tx, notice: Notice, action: Action) -> None:
    notices.remove(tx, notice)
    if notice.surface == "email":
        reminders.hold(tx, action, [notice.address])
    elif notice.payload:
        reminders.hold(tx, action, notice.payload_as(ReminderPayload)["people"])
    else:
        actions.change(tx, action, route=Route.QUEUE)
        attention.join_queue(tx, action.workspace)
