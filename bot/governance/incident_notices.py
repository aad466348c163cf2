"""Telling people of incidents: one notice for each cause, which is then kept up to date."""

from collections.abc import Mapping, Sequence

from bot.config.schema import Config
from bot.governance import attention, incidents
from policy.attention import Interruption
from policy.clock import DAY
from storage import actions, notices
from storage import incidents as stored_incidents
from storage.incidents import Incident
from storage.notice_payloads import IncidentPayload
from storage.notices import Notice, NoticeKind
from storage.transaction import Tx

Places = Mapping[str, Interruption | None]
"""The workspaces to tell, each with its place under the cap if the notice takes one."""


def announce(tx: Tx, config: Config, incident: Incident) -> None:
    """Post a notice of an incident's cause, or update the one that it got within the last day.

    Trouble that had passed and is back is worth one more notice, if the cap has room for it.
    """
    subject, ended = notices.incident_subject(incident.topic), notices.ended_subject(incident.topic)
    earlier = [*notices.about(tx, subject), *notices.about(tx, ended)]
    recent = [notice for notice in earlier if notice.created_at > tx.now - DAY]
    is_back = bool(recent) and all(_has_passed(tx, notice) for notice in recent)
    workspaces = _workspaces(config, incident)
    places: Places = {} if recent else dict.fromkeys(workspaces)
    if is_back or (incident.capped and not recent):
        places = _with_room(tx, config, workspaces)
    if places:
        for old in (subject, ended):
            notices.conclude(tx, old, IncidentPayload(retired=True))
    elif recent:
        notices.move(tx, ended, subject)
        told = {notice.workspace: notice.interruption for notice in recent}
        places = {name: told.get(name) for name in workspaces if name in told or not incident.capped}
    else:
        stored_incidents.change(tx, incident, announce_at=tx.now + attention.RETRY_SECONDS)
        return
    _reach(tx, config, incident, places, again=is_back)
    stored_incidents.change(tx, incident, announce_at=None)
    incidents.refresh(tx, incident.topic)


def _workspaces(config: Config, incident: Incident) -> list[str]:
    worker = config.workers.get(incident.worker or "")
    own = incident.workspace or (worker.workspace if worker else None)
    return [own] if own in config.workspaces else list(config.workspaces)


def _has_passed(tx: Tx, notice: Notice) -> bool:
    """Whether its trouble has stayed away for long enough, and for the first time."""
    payload = notice.payload_as(IncidentPayload)
    away = tx.now - (payload.get("ended_at") or tx.now)
    return away >= incidents.STEADY_SECONDS and not payload.get("again")


def _with_room(tx: Tx, config: Config, workspaces: Sequence[str]) -> Places:
    return {name: place for name in workspaces if (place := attention.interrupt(tx, config, name))}


def _reach(tx: Tx, config: Config, incident: Incident, places: Places, again: bool) -> None:
    """Owe the notice at each address that lacks it."""
    action = actions.get(tx, incident.proposal) if incident.proposal else None
    voters = [name for name in action.votes if name in config.people] if action else []
    subject = notices.incident_subject(incident.topic)
    reached = {(notice.surface, notice.address) for notice in notices.about(tx, subject)}
    for workspace, place in places.items():
        people = [*attention.with_covers(tx, config, config.workspaces[workspace].approvers), *voters]
        for surface, address in attention.addresses(config, workspace, people):
            if (surface, address) not in reached:
                reached.add((surface, address))
                notice = Notice(
                    surface, address, workspace, NoticeKind.INCIDENT, subject, IncidentPayload(again=again)
                )
                notices.add(tx, notice._replace(interruption=place))
