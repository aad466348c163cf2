"""The short lists that App Home and the digest both show."""

from collections.abc import Iterator, Sequence
from datetime import tzinfo
from typing import Literal

from bot.governance.trust import is_promotion
from bot.reports.cards import Card
from bot.reports.matters import matter
from bot.slack.views.blocks import Block, Element, button, heading, joined, note, row
from policy.clock import moment
from policy.hashing import fingerprint
from policy.text import counted, excerpt
from storage.incidents import Incident
from storage.mutes import Mute

MOST = 5


def command(
    label: str, text: str, style: Literal["primary", "danger"] | None = None, confirm: str = ""
) -> Element:
    """A button that runs a line of the command table. Ids must differ within a block."""
    return button(label, f"command:{fingerprint(text)[:8]}", text, style, confirm)


def suggestion(reason: str, line: str, *, can_follow: bool = True) -> Block:
    label = "Promote" if is_promotion(line) else "Grant"
    follow = command(label, line, confirm="Some of its actions will then run unasked.")
    return row(reason, follow if can_follow else None)


def proposal(card: Card, *facts: str) -> Block:
    """A proposal's line in a list.

    It is only named, so it opens its card and cannot be accepted from here.
    """
    action = card.action
    line = joined(("🔴 Urgent" if action.urgent else "", matter(card), *facts))
    return row(line, button("Review", "open", action.id))


def incidents(found: Sequence[Incident], most: int = MOST) -> Iterator[Block]:
    for incident in found[:most]:
        text = f"🚨 {excerpt(incident.text, 300)}"
        if incident.proposal:
            yield row(text, button("Settle", "open", incident.proposal))
        else:
            yield row(f"{text} {excerpt(incident.advice, 200)}")
    yield from rest(len(found) - most, "status")


def muted(mutes: Sequence[Mute], held: int, zone: tzinfo, most: int = MOST) -> Iterator[Block]:
    if mutes:
        yield heading("🔕 Muted, after three Ignores in a row")
    if mutes and held:
        yield note(
            f"Held back, and not counted as waiting: {counted(held, 'proposal')}. Unmute brings them back."
        )
    for mute in mutes[:most]:
        what = f"{mute.tool} from {mute.worker} about {excerpt(mute.subject, 80)}"
        yield row(f"{what}, until {moment(mute.until or 0, zone)}", command("Unmute", f"unmute {mute.id}"))
    yield from rest(len(mutes) - most, "mutes")


def rest(count: int, listing: str) -> list[Block]:
    return [note(f"And {count:,} more, which the command `{listing}` lists.")] if count > 0 else []
