"""The caller's own reminders. Nobody is shown another's."""

from typing import Annotated

import typer

from bot.commands.caller import Caller
from bot.commands.reply import Listing, Refused, Reply, iso, table
from bot.governance import receipts
from policy.clock import moment
from policy.receipts import ReceiptKind
from policy.text import excerpt
from storage import personal_reminders as stored
from storage.transaction import Tx


def reminders(caller: Caller) -> Listing:
    """List the reminders that you have asked for."""
    with caller.database.reading() as tx:
        found = stored.of_person(tx, caller.actor.name)
    rows = ((one.id, moment(one.due_at, tx.zone), excerpt(one.text, 160)) for one in found)
    return Listing(
        "" if found else f"{caller.actor.name} has no reminders.",
        sections=table("", ("ID", "When", "Note"), rows, caller.most_rows, "To end one: reminders remove ID"),
        data=[one._asdict() | {"due_at": iso(one.due_at, tx.zone)} for one in found],
    )


def remove(caller: Caller, reminder_id: Annotated[str, typer.Argument(metavar="ID")]) -> Reply:
    """Remove one of your reminders."""

    def end(tx: Tx) -> str:
        reminder = stored.find(tx, caller.actor.name, reminder_id)
        if reminder is None:
            raise Refused(f"You have no reminder {excerpt(reminder_id, 40)}. To list yours: reminders")
        stored.remove(tx, reminder.id)
        text = f"Removed the reminder {reminder.id}."
        receipts.leave(
            tx, ReceiptKind.REMINDER_REMOVED, text, actor=caller.actor, workspace=reminder.workspace
        )
        return text

    return Reply(caller.write(end))
