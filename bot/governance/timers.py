"""What comes due with time: reminders, escalation, expiry, the end of a pause, and notices of incidents."""

from functools import partial

from bot.governance import (
    askers,
    attention,
    budgets,
    controls,
    cover,
    deadlines,
    decide,
    go_ahead,
    incident_notices,
    incidents,
    judge,
    queue_letters,
    receipts,
    reminders,
    transitions,
)
from bot.setup import Setup
from policy.actions import Action, State
from policy.admin import AdminPolicy
from policy.approvals import asked
from policy.attention import Route
from policy.receipts import ReceiptKind
from policy.runs import Run
from policy.text import listed
from storage import actions, runs
from storage import controls as stored_controls
from storage import incidents as stored_incidents
from storage.actions import ActionChanges
from storage.incidents import Incident
from storage.notice_payloads import ReminderPayload
from storage.notices import NoticeKind
from storage.transaction import Tx


def sweep(tx: Tx, setup: Setup, last_admin: AdminPolicy | None = None) -> AdminPolicy:
    """Deal with all that has come due. Returns the admin policy that it saw, to be handed back next time."""
    admin = setup.admin
    if admin != last_admin:
        _admin_policy_changed(tx, admin, first=last_admin is None)
    for scope in controls.abandoned_kills(tx):
        controls.cancel_more(tx, scope)
    for action in actions.timed_out(tx):
        _ring(tx, setup, action)
    for control in stored_controls.stored(tx):
        if control.until and control.until <= tx.now:
            stored_controls.remove(tx, control.switch, control.scope)
            receipts.leave(tx, ReceiptKind.RESUMED, f"The pause of {control.scope} has run out.")
    budgets.end_shortfalls(tx, setup)
    for incident in stored_incidents.unannounced(tx):
        incident_notices.announce(tx, setup.config, incident)
    askers.send_reminders(tx, setup)
    cover.reassign(tx, setup)
    reminders.post_held(tx, setup.config)
    attention.post_queues(tx, setup.config)
    queue_letters.post(tx, setup.config)
    return admin


def _admin_policy_changed(tx: Tx, admin: AdminPolicy, first: bool) -> None:
    if not first:
        receipts.leave(tx, ReceiptKind.POLICY_CHANGED, "The admin policy has changed.")
    if admin.blocked:
        text = f"The admin policy blocks everything. {admin.problem or ''}".strip()
        advice = "Work waits until the policy file is changed."
        incidents.report(tx, Incident(incidents.ADMIN_POLICY, text, advice), grace=5)
    else:
        incidents.clear(tx, incidents.ADMIN_POLICY, "The admin policy no longer blocks everything.")
    runs.release(tx)


def _ring(tx: Tx, setup: Setup, action: Action) -> None:
    tx.wake("timers")  # Only some of those that are due were read.
    run = runs.get(tx, action.run_id)
    if run is None:
        return
    if action.state is not State.PENDING:
        go_ahead.give_up(tx, run, action)
    elif why := judge.why_orphaned(setup, run):
        transitions.end_run(tx, run, State.VOID, why)
    elif action.expires_at and action.expires_at <= tx.now:
        transitions.end_run(tx, run, State.EXPIRED, decide.EXPIRED)
    elif not action.urgent and (end := attention.quiet_until(tx, setup.config, action.workspace)):
        actions.change(tx, action, wake_at=min(end, action.expires_at or end))
    elif action.escalate_at and action.escalate_at <= tx.now and not action.snoozed_until:
        _nudge(tx, setup, run, action._replace(escalate_at=None, escalated=True), ReceiptKind.ESCALATED)
    else:
        _nudge(tx, setup, run, action, ReceiptKind.REMINDED)


def _nudge(tx: Tx, setup: Setup, run: Run, action: Action, kind: ReceiptKind) -> None:
    config = setup.config
    asked_for = action.snoozed_until is not None
    remind_at = action.remind_at if action.remind_at and action.remind_at > tx.now else None
    action = deadlines.with_next_timer(action._replace(snoozed_until=None, remind_at=remind_at))
    quorums = judge.quorums_of(tx, setup, run, action)
    people = asked(quorums, action.votes)
    if (
        kind == ReceiptKind.ESCALATED
    ):  # A backup stands in for the workspace's approvers, and not for a rule's.
        covers, backups = judge.covers(tx, config), setup.policies[run.worker].backups
        people = [name for name in people if name in (*backups, *map(covers.get, backups))] or people
    text = f"It waits for {listed(people, 'or')}."
    payload = ReminderPayload(proposal=action.id, people=people, escalated=kind == ReceiptKind.ESCALATED)
    tell = partial(
        attention.tell, tx, config, action.workspace, NoticeKind.REMINDER, people=people, payload=payload
    )
    detail = None
    if asked_for:
        tell()
    elif kind == ReceiptKind.REMINDED and action.route == Route.QUEUE:
        attention.join_queue(tx, action.workspace)
    elif place := attention.interrupt(tx, config, action.workspace, urgent=action.urgent):
        tell(interruption=place)
        detail = {"route": Route.NOW}
    else:
        reminders.hold(tx, action, people)
        text += " The day's interruptions are used up, so they are told when there is room."
    changes = ActionChanges(
        quorums=quorums,
        snoozed_until=action.snoozed_until,
        remind_at=action.remind_at,
        escalate_at=action.escalate_at,
        escalated=action.escalated,
        wake_at=action.wake_at,
    )
    transitions.move(tx, action, State.PENDING, text, kind=kind, detail=detail, **changes)
