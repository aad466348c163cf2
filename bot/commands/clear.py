"""Deleting stored activity."""

import shutil
from pathlib import Path
from typing import Annotated

import typer

from bot.commands.caller import Caller, write_step
from bot.commands.reply import Confirmation, Misused, Refused, Reply, ReplySection
from bot.config.errors import unknown
from bot.governance import erase
from bot.governance.erase import Busy, Erasable
from policy.text import counted, excerpt, listed
from storage.traces import scrub

WHAT_GOES = {
    Erasable.PROPOSALS: "Every proposal and finished run. Those that still wait are withdrawn.",
    Erasable.CACHE: "What finished runs read from mail, Slack and other systems, and copies of tables.",
    Erasable.MEMORY: "All that workers remember, every candidate, and approvers' mail signatures.",
    Erasable.TASKS: "Every open task, and everyone's reminders.",
    Erasable.BROWSER: "The browser's profile, with its sign-ins.",
    Erasable.RECEIPTS: "Every receipt, and the counts made from them. Their hashes stay.",
}
KEPT = "Cursors, duplicate keys, model cost and pauses are kept, and a receipt says who cleared what."


def clear(
    caller: Caller,
    what: Annotated[list[str], typer.Argument(metavar="WHAT", help=f"{', '.join(Erasable)} or all.")],
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> Reply:
    """Delete stored activity, in every workspace."""
    profiles = [server.profile for server in caller.setup.config.mcp.values() if server.profile]
    chosen = _chosen([word.lower() for word in what], has_browser=bool(profiles))
    if not yes:
        asking = Confirmation("Delete this for good?", "Clear", f"clear {' '.join(chosen)} --yes")
        rows = [(kind.value, WHAT_GOES[kind]) for kind in chosen]
        return Reply(
            "This cannot be undone.", sections=[ReplySection("", (), rows, KEPT)], confirmation=asking
        )
    _clear(caller, chosen)
    if Erasable.BROWSER in chosen:
        _delete_profiles(profiles)
    if problem := scrub(caller.database, rewrite=True):
        traces = f"traces are still in the database's files, since {problem}"
        raise Refused(f"Cleared {listed(chosen)}, but {traces}. Clear it again to remove them.")
    return Reply(f"Cleared {listed(chosen)}. {KEPT}")


def _chosen(words: list[str], has_browser: bool) -> list[Erasable]:
    for word in words:
        if word not in (*Erasable, "all"):
            raise Misused(unknown("such thing to clear as", excerpt(word, 40), [*map(str, Erasable), "all"]))
    if Erasable.BROWSER in words and not has_browser:
        raise Refused("No MCP server has a `profile`, so there is no browser profile to clear.")
    everything = [kind for kind in WHAT_GOES if has_browser or kind is not Erasable.BROWSER]
    return [kind for kind in everything if kind in words or "all" in words]


def _clear(caller: Caller, what: list[Erasable]) -> None:
    withdrawn = 0
    try:
        while Erasable.PROPOSALS in what and (more := write_step(caller, erase.shorten_queue, caller.actor)):
            withdrawn += more
        steps = caller.write(erase.begin_clearing, caller.actor, what)
    except Busy as busy:
        partly = f"Clearing withdrew {counted(withdrawn, 'proposal')} and then stopped, with nothing deleted"
        outcome = partly if withdrawn else "Nothing was cleared"
        advice = "Let them finish, or settle them, and try again."
        raise Refused(f"{outcome}, because of {busy}. {advice}") from busy
    for step in caller.track(steps, "Clearing", len(steps)):
        write_step(caller, step)


def _delete_profiles(profiles: list[Path]) -> None:
    for profile in filter(Path.exists, profiles):
        try:
            shutil.rmtree(profile)
        except OSError as error:
            raise Refused(
                f"{profile} was not deleted: {error.strerror}. Close the browser, and try again."
            ) from error
