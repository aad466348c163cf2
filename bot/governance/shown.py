"""Nothing is accepted unseen: a surface says what the person had before them, and this rule judges it."""

from typing import NamedTuple

from policy.actions import Action, Actor
from storage import actions
from storage.transaction import Tx

INSTANT_SECONDS = 1
"""Longer than a double click, and shorter than anyone takes to read."""
THE_CHANNEL = "#"
"""Stands in `shown_to` for all who can see the review channel."""

TOO_SOON = "Your last click did not count, as this had only just appeared. Read it, then choose."
NOT_SHOWN = "Nothing was changed, as you have not been shown all of this yet. Here it is."


class Shown(NamedTuple):
    """What a person had before them as they decided."""

    whole: bool | None = None
    """Whether the card, form or letter that they used held the whole revision. None if they typed its id."""
    swapped_at: float | None = None
    """When the button that they pressed took the place of another."""

    def is_too_soon(self, now: float) -> bool:
        # Another node, with a clock a little ahead, may have drawn it.
        return self.swapped_at is not None and abs(now - self.swapped_at) < INSTANT_SECONDS


TYPED = Shown()


def why_unseen(tx: Tx, actor: Actor, action: Action, shown: Shown) -> str | None:
    """Why a person cannot be taken to have read this revision. Nobody can tell what a terminal showed."""
    if actor.surface == "cli":
        return None
    if shown.is_too_soon(tx.now):
        return TOO_SOON
    on_record = THE_CHANNEL in action.shown_to or actor.name in action.shown_to
    return None if (on_record if shown.whole is None else shown.whole) else NOT_SHOWN


def note_shown(tx: Tx, action_id: str, audience: str) -> None:
    """Record that a person, or `THE_CHANNEL`, was shown a revision whole, and so may accept it by its id."""
    if (action := actions.get(tx, action_id)) and audience not in action.shown_to:
        actions.change(tx, action, shown_to=[*action.shown_to, audience])
