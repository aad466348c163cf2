"""Setting, listing and removing reminders. Code binds each call to the member who asked."""

import re
from datetime import datetime, tzinfo
from functools import partial
from typing import Any

from pydantic import Field

from bot.config.schema import Config
from bot.tools.parameters import Arguments, BadArguments, Typed
from bot.tools.side_effects import PrivateNote, StoredChange
from bot.tools.tool import Job, Resolution, ResolveContext, Result, Tool
from policy.calls import Risk
from policy.clock import DAY, Duration, moment
from policy.hashing import fingerprint
from policy.text import counted
from storage import personal_reminders as stored
from storage.personal_reminders import PersonalReminder

MOST_EACH = 100
FURTHEST_DAYS = 366
CAPABILITY = "automations"

_HOW_TO_WRITE = "a date and time like 2027-01-31 09:00, or a delay like 20m, 3h or 2d"


class RemindArguments(Arguments):
    text: str = Field(min_length=1, max_length=1000, description="The note, as they will read it then.")
    at: str = Field(max_length=50, description=f"When, in the team's time zone: {_HOW_TO_WRITE}.")


class RemoveArguments(Arguments):
    id: str = Field(max_length=50, description="The reminder's id.")


def _due_at(at: str, now: float, zone: tzinfo) -> float:
    try:
        if re.match(r"\d{4}-\d\d-\d\d[T ]\d", at):
            written = datetime.fromisoformat(at)
            return written.replace(tzinfo=written.tzinfo or zone).timestamp()
        if not (delay := Duration.parse(at)).working:
            return now + delay.seconds
    except (ValueError, OverflowError):
        pass
    raise BadArguments({"at": f"Write {_HOW_TO_WRITE}."})


def _asker(context: ResolveContext) -> str:
    config, person = context.config, (context.signal.answer_to or {}).get("person", "")
    if person not in (*config.workspace_of(context.worker).people, *config.admins):
        raise BadArguments({"": "Reminders are only for a member of the workspace who has asked in Slack."})
    return person


def _resolve_remind(args: dict[str, Any], context: ResolveContext) -> Resolution:
    person, tx = _asker(context), context.tx
    due_at = _due_at(args["at"], tx.now, tx.zone)
    if due_at < context.signal.at:  # One that has passed while the run waited is sent at once.
        raise BadArguments({"at": f"That has passed. It is now {moment(tx.now, tx.zone)}."})
    if due_at > tx.now + FURTHEST_DAYS * DAY:
        raise BadArguments({"at": f"A reminder can be at most {FURTHEST_DAYS} days away."})
    if len(stored.of_person(tx, person)) >= MOST_EACH:
        raise BadArguments({"": f"{person} has {MOST_EACH} reminders, which is the limit. Remove one first."})
    return Resolution(f"Set a reminder for {person}", destination=[person], bound={"person": person})


async def _remind(job: Job) -> Result:
    """The outcome is in the digest, so it has none of the note's words."""
    person, text, zone = job.call.bound["person"], job.call.args["text"], job.config.zone
    due_at = _due_at(job.call.args["at"], job.store.now(), zone)
    name, workspace = f"r{fingerprint([person, text, due_at])[:8]}", job.config.workers[job.worker].workspace
    reminder = PersonalReminder(name, person, workspace, job.worker, text, due_at)
    side_effects = [StoredChange(partial(stored.put, reminder=reminder))]
    return Result(_shown(reminder, zone), f"Set a reminder for {person}.", side_effects=side_effects)


def _resolve_list(args: dict[str, Any], context: ResolveContext) -> Resolution:
    person = _asker(context)
    if not context.signal.is_direct:
        raise BadArguments({"": "Reminders are private, so they are listed only in a direct message."})
    return Resolution(f"List the reminders of {person}", bound={"person": person})


async def _list(job: Job) -> Result:
    found = await job.store.read(stored.of_person, job.call.bound["person"])
    listing = [_shown(reminder, job.config.zone) for reminder in found]
    return Result(listing, f"Listed {counted(len(found), 'reminder')}.")


def _resolve_remove(args: dict[str, Any], context: ResolveContext) -> Resolution:
    person = _asker(context)
    if stored.find(context.tx, person, args["id"]) is None:
        raise BadArguments({"id": f"{person} has no such reminder."})
    return Resolution(f"Remove a reminder of {person}", bound={"person": person})


async def _remove(job: Job) -> Result:
    """Nobody approves this, so its owner gets the note back, whatever the model tells them."""
    person = job.call.bound["person"]
    if not (reminder := await job.store.read(stored.find, person, job.call.args["id"])):
        return Result(None, "The reminder had already gone.")
    note = f"Removed your reminder for {moment(reminder.due_at, job.config.zone)}: {reminder.text}"
    removal = StoredChange(partial(stored.remove, reminder_id=reminder.id))
    return Result(None, f"Removed a reminder of {person}.", side_effects=[removal, PrivateNote(person, note)])


def _shown(reminder: PersonalReminder, zone: tzinfo) -> dict[str, str]:
    at = f"{datetime.fromtimestamp(reminder.due_at, zone):%A, %Y-%m-%d %H:%M}"
    return {"id": reminder.id, "at": at, "text": reminder.text}


def tools(config: Config) -> list[Tool]:
    if not config.slack:
        return []
    personal = partial(Tool, capability=CAPABILITY, internal=True, needs_asker=True)
    return [
        personal(
            "remind",
            "Send the person who asked a private note at a set time. It needs no approval.",
            Typed(RemindArguments),
            Risk.DRAFT,
            _resolve_remind,
            _remind,
        ),
        personal(
            "reminder.list",
            "List the reminders of the person who asked, soonest first.",
            Typed(Arguments),
            Risk.READ,
            _resolve_list,
            _list,
        ),
        personal(
            "reminder.remove",
            "Remove one of their reminders. To move one, remove it and set another.",
            Typed(RemoveArguments),
            Risk.DRAFT,
            _resolve_remove,
            _remove,
        ),
    ]
