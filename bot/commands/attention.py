"""Commands about what reaches people: the digest, what is muted, and who is away."""

from collections.abc import Iterator
from typing import Annotated

import typer

from bot.commands.caller import Caller, manages, sees
from bot.commands.parsing import duration
from bot.commands.reply import Listing, Refused, Reply, ReplySection, iso, table, when
from bot.commands.report import count_receipts, sections_of
from bot.governance import cover, mutes
from bot.governance.cover import NoCover
from bot.reports import digest as digests
from bot.reports.digest import Digest
from bot.reports.scorecard_words import span
from policy.text import counted, excerpt
from storage import leases
from storage import mutes as stored_mutes
from storage.transaction import Tx


def digest(caller: Caller) -> Reply:
    """Send the digest now. A terminal also prints it."""
    own = [name for name in caller.setup.config.workspaces if manages(caller, name)]
    count_receipts(caller)
    sent = [caller.write(_send, caller, name) for name in own]
    with caller.database.reading() as tx:
        printed = [
            digests.with_last_week(tx, told) for _, told in sent if told and caller.actor.surface == "cli"
        ]
    sections = [section for told in printed for section in _sections(told)]
    return Reply("\n".join(text for text, _ in sent), sections=sections)


def _send(tx: Tx, caller: Caller, workspace: str) -> tuple[str, Digest | None]:
    review = caller.setup.config.workspaces[workspace].review
    if not (review.slack or review.email):
        text = f"{workspace} has no review channel or mailbox to send a digest to."
        return text, digests.so_far(tx, caller.setup, workspace)
    sent = digests.send(tx, caller.setup, workspace, caller.actor)
    if sent is None:
        return f"{workspace} has nothing to report since its last digest.", None
    timing = "is on its way" if leases.live_nodes(tx) else "will go out once `signoff run` is started"
    waiting = counted(sent.waiting.total, "proposal")
    return f"The digest of {workspace} {timing}, with {waiting} waiting.", sent


def _sections(told: Digest) -> Iterator[ReplySection]:
    needs = [("Problem", f"{incident.text} {incident.advice}") for incident in told.incidents]
    needs += [("", told.longest_wait)] if told.longest_wait else []
    if needs:
        yield ReplySection(
            told.subject, (), needs, "To list what waits: proposals" if told.waiting.total else ""
        )
    for activity in told.activity:
        rows = [(kind, line.text) for kind, lines in activity.listed().items() for line in lines.shown]
        yield ReplySection(
            f"What {activity.worker} did", (), [("In all", " · ".join(activity.figures())), *rows]
        )
    if week := told.last_week:
        yield ReplySection(f"Last week in {told.workspace}: {span(week.days)}", (), [])
        yield from sections_of(week)


def muted(caller: Caller) -> Listing:
    """List what repeated Ignores have muted."""
    with caller.database.reading() as tx:
        found = [mute for mute in stored_mutes.active(tx) if sees(caller, mute.workspace)]
    columns = ("ID", "Worker", "Tool", "About", "Until")
    rows = ((m.id, m.worker, m.tool, excerpt(m.subject, 80), when(m.until or 0, tx.zone)) for m in found)
    return Listing(
        "" if found else "Nothing is muted.",
        sections=table("", columns, rows, caller.most_rows, "To hear of one again: unmute ID"),
        data=[mute._asdict() | {"until": iso(mute.until, tx.zone)} for mute in found],
    )


def unmute(caller: Caller, mute_id: Annotated[str, typer.Argument(metavar="ID")]) -> Reply:
    """Hear again about something that was muted."""

    def lift(tx: Tx) -> str:
        mute = stored_mutes.get(tx, mute_id.lower()) if mute_id.isalnum() else None
        if mute is None or not manages(caller, mute.workspace):
            raise Refused(f"There is no mute {excerpt(mute_id, 40)} in your workspaces. To list them: mutes")
        return mutes.unmute(tx, caller.setup.config, caller.actor, mute)

    return Reply(caller.write(lift))


def away(
    caller: Caller,
    length: Annotated[str | None, typer.Option("--for", metavar="TIME", help="Such as 3d or 2w.")] = None,
) -> Reply:
    """Hand your decisions to your cover."""
    try:
        text = caller.write(cover.away, caller.setup, caller.actor, duration(length) if length else None)
    except NoCover as error:
        raise Refused(str(error)) from error
    return Reply(f"{text} To take your decisions back: back")


def back(caller: Caller) -> Reply:
    """Take your decisions back from your cover."""
    return Reply(caller.write(cover.back, caller.setup, caller.actor))
