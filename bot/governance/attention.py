"""Spending a workspace's attention: who is told, where, and whether the day's cap allows it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from bot.config.schema import Config
from bot.governance import judge
from policy.attention import Interruption, Route, has_room, preferred_route
from policy.runs import Run
from storage import counters, notices
from storage.marks import Mark
from storage.notice_payloads import PrivatePayload, QueuePayload
from storage.notices import Notice, NoticeKind
from storage.transaction import Tx

MOST_HELD_NOTES = 5
RETRY_SECONDS = 600
"""How soon a notice that found no room looks again."""

_QUEUE_OWED = Mark[bool]("queue")
LETTERS_DUE = Mark[float]("queue letters")
"""When to look at who in a workspace needs a letter about its queue."""


class HeldNotes(NamedTuple):
    """What workers have had to say since the last digest, at times when they could not interrupt."""

    total: int = 0
    latest: Sequence[str] = ()
    """The ids of the actions, so that no text outlives a clearing here."""


_HELD = Mark[HeldNotes]("held notes", HeldNotes._make, list)


def addresses(config: Config, workspace: str, people: Iterable[str] | None = None) -> list[tuple[str, str]]:
    """The surfaces and addresses that reach these people, or the workspace's approvers."""
    space = config.workspaces[workspace]
    found = [("slack", space.review.slack)] if space.review.slack else []
    if space.review.email:
        names = space.approvers if people is None else people
        found += [("email", name) for name in names if "email" in config.people[name].via]
    return found


def tell(
    tx: Tx,
    config: Config,
    workspace: str,
    kind: NoticeKind,
    *,
    people: Iterable[str] | None = None,
    about: str | None = None,
    payload: Mapping[str, Any] | None = None,
    interruption: Interruption | None = None,
) -> None:
    """Owe a notice at each address. Whether that may interrupt is the caller's to settle first."""
    if people is None:
        people = with_covers(tx, config, config.workspaces[workspace].approvers)
    for surface, address in addresses(config, workspace, people):
        notices.add(tx, Notice(surface, address, workspace, kind, about, payload, interruption=interruption))


def with_covers(tx: Tx, config: Config, people: Sequence[str]) -> list[str]:
    """These people, and the cover of each who is away."""
    covers = judge.covers(tx, config)
    return list(dict.fromkeys([*people, *(covers[name] for name in people if name in covers)]))


def present(tx: Tx, config: Config, workspace: str) -> list[str]:
    """A workspace's deciders, with the cover in the place of each who is away."""
    covers = judge.covers(tx, config)
    return list(dict.fromkeys(covers.get(name, name) for name in config.workspaces[workspace].deciders))


def own_address(config: Config, workspace: str, person: str) -> list[tuple[str, str]]:
    """The surface and address that reach only this person, if there is one."""
    if config.slack and (slack_id := config.people[person].slack):
        return [("slack", slack_id)]
    by_mail = config.workspaces[workspace].review.email and config.people[person].email
    return [("email", person)] if by_mail else []


def tell_privately(tx: Tx, config: Config, workspace: str, person: str, text: str) -> None:
    for surface, address in own_address(config, workspace, person):
        notices.add(
            tx, Notice(surface, address, workspace, NoticeKind.PRIVATE, payload=PrivatePayload(text=text))
        )


def deliver_of(config: Config, run: Run) -> str:
    deliver: str = config.workers[run.worker].deliver
    return Route.QUEUE if run.cause.queued and deliver == Route.NOW else deliver


def route(
    tx: Tx,
    config: Config,
    workspace: str,
    *,
    deliver: str = Route.NOW,
    urgent: bool = False,
    muted: bool = False,
) -> tuple[Route, Interruption | None]:
    """Decide how something reaches people, and if that is at once, count the interruption."""
    quiet = bool(quiet_until(tx, config, workspace))
    preferred = preferred_route(deliver, urgent=urgent, muted=muted, quiet=quiet)
    if preferred is not Route.NOW:
        return preferred, None
    place = interrupt(tx, config, workspace, urgent=urgent)
    return Route.NOW if place else Route.QUEUE, place


def may_interrupt(tx: Tx, config: Config, workspace: str, *, urgent: bool = False) -> bool:
    """Whether quiet hours and the cap allow it, with room left for the day's queue message."""
    spare = 1 if _has_queue(config, workspace) and not _queue_posted(tx, workspace) else 0
    return _has_room(tx, config, workspace, urgent, spare)


def interrupt(tx: Tx, config: Config, workspace: str, *, urgent: bool = False) -> Interruption | None:
    """Take a place under today's cap, if one may be had now."""
    return _count(tx, workspace, urgent) if may_interrupt(tx, config, workspace, urgent=urgent) else None


def quiet_until(tx: Tx, config: Config, workspace: str) -> float | None:
    """When the quiet hours end, if they have begun."""
    hours = config.workspaces[workspace].quiet_hours
    return hours.next_end(tx.now, config.zone) if hours and hours.contains(tx.now, config.zone) else None


def interruptions_today(tx: Tx, workspace: str) -> tuple[int, int]:
    """The ordinary ones and the urgent ones."""
    return (
        counters.get(tx, f"interruptions:{workspace}", tx.today),
        counters.get(tx, f"urgent:{workspace}", tx.today),
    )


def join_queue(tx: Tx, workspace: str) -> None:
    notices.redraw(tx, notices.queue_subject(workspace))
    _QUEUE_OWED.put(tx, workspace, True)
    LETTERS_DUE.put(tx, workspace, tx.now)
    tx.wake("timers")


def held_notes(tx: Tx, workspace: str) -> HeldNotes:
    return _HELD.get(tx, workspace) or HeldNotes()


def hold_note(tx: Tx, workspace: str, action_id: str) -> None:
    total, latest = held_notes(tx, workspace)
    _HELD.put(tx, workspace, HeldNotes(total + 1, [*latest, action_id][-MOST_HELD_NOTES:]))
    join_queue(tx, workspace)


def caught_up(tx: Tx, workspace: str) -> None:
    """Forget what was held back, once a digest is owed.

    A digest tells all that was held back, so no queue message needs to be posted for it.
    """
    _HELD.remove(tx, workspace)
    _QUEUE_OWED.remove(tx, workspace)
    LETTERS_DUE.remove(tx, workspace)
    notices.redraw(tx, notices.queue_subject(workspace))


def post_queues(tx: Tx, config: Config) -> None:
    """Post the queue message of each workspace that needs one."""
    for workspace in _QUEUE_OWED.all(tx):
        is_wanted = workspace in config.workspaces and _has_queue(config, workspace)
        if not is_wanted or post_queue(tx, config, workspace):
            _QUEUE_OWED.remove(tx, workspace)


def post_queue(tx: Tx, config: Config, workspace: str) -> bool:
    """Post the queue message once a day, as one interruption. Returns whether today's has its place.

    Each person's first letter of the day about the queue shares that place.
    """
    if _queue_posted(tx, workspace):
        return True
    if not _has_room(tx, config, workspace, urgent=False, spare=0):
        return False
    subject = notices.queue_subject(workspace)
    counters.bump(tx, subject, tx.today)
    notices.conclude(tx, subject, QueuePayload(retired=True))
    place = _count(tx, workspace, urgent=False)
    if channel := config.workspaces[workspace].review.slack:
        notices.add(tx, Notice("slack", channel, workspace, NoticeKind.QUEUE, subject, interruption=place))
    return True


def _has_queue(config: Config, workspace: str) -> bool:
    review = config.workspaces[workspace].review
    return bool(review.slack or review.email)


def _queue_posted(tx: Tx, workspace: str) -> bool:
    return counters.get(tx, notices.queue_subject(workspace), tx.today) > 0


def _has_room(tx: Tx, config: Config, workspace: str, urgent: bool, spare: int) -> bool:
    if not urgent and quiet_until(tx, config, workspace):
        return False
    cap = config.workspaces[workspace].interruptions_per_day
    return has_room(cap, *interruptions_today(tx, workspace), is_urgent=urgent, spare=spare)


def _count(tx: Tx, workspace: str, urgent: bool) -> Interruption:
    name = f"urgent:{workspace}" if urgent else f"interruptions:{workspace}"
    return Interruption(tx.today, counters.bump(tx, name, tx.today), urgent)
