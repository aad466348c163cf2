"""What someone who wrote in Slack hears besides an answer.

That is that nobody reads it, that work waits, that their words have gone to the team, and the reminders
that they asked for. None of it is an interruption, since each follows from what they have asked.
"""

from bot.config.schema import Config
from bot.governance import attention, judge, receipts
from bot.governance.controls import was_disabled
from bot.setup import Setup
from bot.tools.personal_reminders import CAPABILITY
from policy.actions import Action
from policy.attention import Route
from policy.clock import HOUR, moment
from policy.origins import SlackOrigin
from policy.receipts import ReceiptKind
from policy.runs import Run
from policy.scopes import capability_scope, connector_scope, worker_scope, workspace_scope
from policy.signals import Signal
from policy.text import listed
from storage import controls, notices, personal_reminders, signals
from storage.notice_payloads import AnswerPayload, AwaitedPayload, NotePayload
from storage.notices import Notice, NoticeKind
from storage.personal_reminders import PersonalReminder
from storage.transaction import Tx

LATE_SECONDS = 120
REPEAT_SECONDS = HOUR
"""How long someone who keeps writing is not given the same reason again."""
PASSED_ON = "I have told the team about your message. What I wrote may quote it."
ON_HOLD = "Work is on hold, so your message waits until that is resumed."


def tell_if_unread(
    tx: Tx, config: Config, person: str, channel: str, thread_ts: str | None, *, has_reader: bool
) -> None:
    """Answer a person's direct message if no worker takes those, or there is no consent to read it."""
    who = f" ({listed(config.admins, 'or')})" if config.admins else ""
    advice = f"An admin{who} can say: /signoff enable"
    if not has_reader:
        text = "No worker reads direct messages here. To see what you can ask for: /signoff help"
    elif controls.current(tx).enabled:
        return
    elif was_disabled(tx):
        text = f"Signoff is disabled, so your message stays unread until it is enabled again. {advice}"
    else:
        text = f"Signoff is not enabled yet, so it has not read this. Send it again once it is. {advice}"
    workspace = next(iter(config.belongs_to(person) or config.workspaces))
    _explain_silence(tx, workspace, channel, thread_ts, text)


def tell_of_stop(tx: Tx, run: Run) -> None:
    """Tell a person if a pause, a kill or a breaker keeps a worker from reading their direct message."""
    is_unread = run.cause.kind == "slack" and not run.has_begun
    if is_unread and (stop := controls.current(tx).stop_for(run.cause.scopes)):
        signal = signals.get(tx, run.signal_id)
        if signal.is_direct and signal.answer_to:
            text = ON_HOLD + " To see why: /signoff status" * run.cause.answers
            _explain_silence(tx, run.workspace, *_place(signal), text, since=stop.at)


def tell_of_proposal(tx: Tx, run: Run, proposal: Action, route: Route) -> None:
    """Tell an asker that a new proposal waits, unless its card is about to appear where they asked."""
    if run.cause.kind != "slack":
        return
    signal = signals.get(tx, run.signal_id)
    if _is_from_a_person_in_private(signal) or (run.cause.answers and route is not Route.NOW):
        channel, thread_ts = _place(signal)
        payload = AwaitedPayload(thread_ts=thread_ts, is_member=run.cause.answers, is_direct=signal.is_direct)
        notices.add(tx, Notice("slack", channel, run.workspace, NoticeKind.AWAITED, proposal.id, payload))


def tell_aside(tx: Tx, config: Config, run: Run, proposal: Action) -> None:
    """Tell a member privately that a proposal waits, if they asked where nothing is posted unapproved."""
    if run.cause.kind != "slack" or run.cause.answers:
        return
    signal = signals.get(tx, run.signal_id)
    said, person = signal.origin_as(SlackOrigin), (signal.answer_to or {}).get("person", "")
    if said and said.get("mention") and _belongs(config, run.workspace, person):
        payload = AwaitedPayload(thread_ts=None, is_member=True, is_direct=False)
        notices.add(
            tx, Notice("slack", said["user"], run.workspace, NoticeKind.AWAITED, proposal.id, payload)
        )


def tell_of_note(tx: Tx, run: Run) -> None:
    """Tell a direct message's writer, once, that a worker has written to the team about it."""
    if run.cause.kind != "slack":
        return
    signal, subject = signals.get(tx, run.signal_id), notices.passed_on_subject(run.signal_id)
    if _is_from_a_person_in_private(signal) and not notices.about(tx, subject):
        channel, thread_ts = _place(signal)
        payload = AnswerPayload(worker=run.worker, text=PASSED_ON, thread_ts=thread_ts)
        notices.add(tx, Notice("slack", channel, run.workspace, NoticeKind.ANSWER, subject, payload))


def send_reminders(tx: Tx, setup: Setup) -> None:
    """Send each personal reminder that is due. One that a stop covers waits for its end."""
    for reminder in personal_reminders.due(tx):
        scopes = [worker_scope(reminder.worker), workspace_scope(reminder.workspace)]
        scopes += [capability_scope(CAPABILITY), connector_scope("slack")]
        if not (judge.wait_reason(tx, setup, scopes) or judge.is_withheld(tx, setup, CAPABILITY)):
            _send(tx, setup, reminder)


def _explain_silence(
    tx: Tx, workspace: str, channel: str, thread_ts: str | None, text: str, since: float = 0
) -> None:
    """`since` is when the reason began to hold. What they were told before then was about another."""
    subject, since = notices.unanswered_subject(channel), max(since, tx.now - REPEAT_SECONDS)
    recent = (one for one in notices.about(tx, subject) if one.created_at >= since)
    if all(one.payload_as(AnswerPayload).get("text") != text for one in recent):
        payload = AnswerPayload(worker="Signoff", text=text, thread_ts=thread_ts)
        notices.add(tx, Notice("slack", channel, workspace, NoticeKind.ANSWER, subject, payload))


def _send(tx: Tx, setup: Setup, reminder: PersonalReminder) -> None:
    config, person, workspace = setup.config, reminder.person, reminder.workspace
    reach = attention.own_address(config, workspace, person) if _belongs(config, workspace, person) else []
    late = f"It was due {moment(reminder.due_at, tx.zone)}" if tx.now > reminder.due_at + LATE_SECONDS else ""
    note = NotePayload(
        worker=reminder.worker, text=f"⏰ {reminder.text}", trigger="Your reminder", title=late, urgent=False
    )
    for surface, address in reach:
        notices.add(tx, Notice(surface, address, workspace, NoticeKind.NOTE, payload=note))
    personal_reminders.remove(tx, reminder.id)
    kind, text = ReceiptKind.REMINDER_SENT, f"Sent {person} the reminder {reminder.id}."
    if not reach:
        kind, text = ReceiptKind.UNDELIVERED, f"{person} has left, so the reminder {reminder.id} is dropped."
    receipts.leave(tx, kind, text, workspace=workspace, worker=reminder.worker)


def _belongs(config: Config, workspace: str, person: str) -> bool:
    return workspace in config.workspaces and person in (*config.workspaces[workspace].people, *config.admins)


def _is_from_a_person_in_private(signal: Signal) -> bool:
    return signal.is_direct and not signal.event.get("automated")


def _place(signal: Signal) -> tuple[str, str | None]:
    """The channel and thread in which its writer is answered."""
    place = signal.answer_to or signal.origin_as(SlackOrigin)
    assert place
    return place["channel"], place["thread_ts"]
