"""The reminders that members have asked for, until each is sent or removed."""

from typing import NamedTuple

from sqlalchemy import Column, Double, Table, Text, bindparam, delete, insert, select

from storage.schema import Words, metadata, required
from storage.transaction import Tx


class PersonalReminder(NamedTuple):
    id: str
    person: str
    workspace: str
    worker: str
    text: str
    due_at: float


personal_reminders = Table(
    "personal_reminders",
    metadata,
    Column("id", Text, primary_key=True),
    required("person", Text),
    required("workspace", Text),
    required("worker", Text),
    required("text", Words),
    required("due_at", Double, index=True),
)

_ADD = insert(personal_reminders)
_REMOVE = delete(personal_reminders).where(personal_reminders.c.id == bindparam("id"))
_soonest = select(personal_reminders).order_by(personal_reminders.c.due_at, personal_reminders.c.id)
_OF_PERSON = _soonest.where(personal_reminders.c.person == bindparam("person"))
_DUE = _soonest.where(personal_reminders.c.due_at <= bindparam("now"))


def put(tx: Tx, reminder: PersonalReminder) -> None:
    remove(tx, reminder.id)
    tx.run(_ADD, **reminder._asdict())


def remove(tx: Tx, reminder_id: str) -> None:
    tx.run(_REMOVE, id=reminder_id)


def of_person(tx: Tx, person: str) -> list[PersonalReminder]:
    """A person's reminders, soonest first."""
    return [PersonalReminder._make(row) for row in tx.all(_OF_PERSON, person=person)]


def find(tx: Tx, person: str, reminder_id: str) -> PersonalReminder | None:
    return next((one for one in of_person(tx, person) if one.id == reminder_id.lower()), None)


def due(tx: Tx) -> list[PersonalReminder]:
    return [PersonalReminder._make(row) for row in tx.all(_DUE, now=tx.now)]
