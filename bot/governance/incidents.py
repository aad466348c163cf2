"""Incidents: each has a line in the status and a receipt. Those with one cause share a notice."""

from bot.governance import receipts
from policy.actions import Actor
from policy.clock import HOUR
from policy.receipts import ReceiptKind
from policy.secrets import redact
from storage import incidents, notices
from storage.incidents import Incident
from storage.notice_payloads import IncidentPayload
from storage.transaction import Tx

# The keys, or starts of keys, of the incidents that one module opens and another looks for.
ADMIN_POLICY = "admin_policy"
BREAKER = "breaker:"
FAILING = "failing:"
FAULT = "fault:"
POLL = "poll:"
UNKNOWN = "unknown:"

STEADY_SECONDS = HOUR
"""Trouble that is back sooner than this had not passed."""


def report(tx: Tx, incident: Incident, grace: float = 0) -> Incident:
    """Open an incident, or count it again. One that ends within `grace` seconds troubles nobody."""
    text, advice = redact([incident.text, incident.advice], tx.secrets)
    incident = incident._replace(text=text, advice=advice)
    if known := incidents.get(tx, incident.key):
        soonest = known.announce_at and min(known.announce_at, tx.now + grace)
        again = incidents.change(
            tx, known, text=text, advice=advice, times=known.times + 1, announce_at=soonest
        )
        if (text, advice) != (known.text, known.advice):
            refresh(tx, known.topic)
        return again
    incident = incident._replace(opened_at=tx.now, announce_at=tx.now + grace)
    incidents.add(tx, incident)
    receipts.leave(
        tx,
        ReceiptKind.INCIDENT,
        f"{text} {advice}",
        workspace=incident.workspace,
        worker=incident.worker,
        proposal=incident.proposal,
    )
    tx.wake("timers")
    return incident


def clear(tx: Tx, key: str, text: str, actor: Actor | None = None) -> None:
    """End an incident, if it is open. Those who were told of it see how it ended."""
    if incident := incidents.get(tx, key):
        incidents.remove(tx, key)
        if not refresh(tx, incident.topic):
            _conclude(tx, incident.topic, text, actor)
        receipts.leave(
            tx, ReceiptKind.RECOVERED, text, actor=actor, workspace=incident.workspace, worker=incident.worker
        )


def refresh(tx: Tx, topic: str) -> bool:
    """Bring a cause's notice up to date with its oldest open incident. Returns whether it has any."""
    found = incidents.of_topic(tx, topic, most=1)
    for first in found:
        words = IncidentPayload(text=first.text, advice=first.advice, proposal=first.proposal, topic=topic)
        notices.reword(tx, notices.incident_subject(topic), words | {"ended": None, "ended_at": None})
    return bool(found)


def _conclude(tx: Tx, topic: str, text: str, actor: Actor | None) -> None:
    """What a person has ended is over. What has ended by itself may be back in a moment."""
    ended = None if actor else notices.ended_subject(topic)
    answered = actor.name if actor and actor.surface == "email" else None
    ending = IncidentPayload(ended=text, ended_at=tx.now, answered=answered)
    notices.conclude(tx, notices.incident_subject(topic), ending, then=ended)
    for notice in notices.about(tx, ended) if ended else ():
        if notice.surface == "email" and notice.due_at:  # A letter cannot be taken back.
            notices.change(tx, notice, due_at=tx.now + STEADY_SECONDS)
