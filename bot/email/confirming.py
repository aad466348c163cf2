"""Whether a reply's commands stand, or wait for a word of confirmation because some line is not known.

The word is never a plain yes: someone who sends "Yes, excluding VAT" a second time has confirmed nothing.
"""

from dataclasses import replace
from typing import NamedTuple

from connectors.email.commands import Command
from connectors.email.replies import Said, Unclear
from storage import signatures
from storage.tokens import Doubt, Held, Ticket
from storage.transaction import Tx

_YES, _CONFIRM, _REGARDLESS = ((Command(verb),) for verb in ("accept", "confirm", "regardless"))


class Cleared(NamedTuple):
    commands: tuple[Command, ...]
    remembered: tuple[str, ...] = ()
    """The lines that have just become part of the person's signature."""


def weigh(tx: Tx, ticket: Ticket, said: Said) -> Cleared | Doubt | Unclear:
    """Returns the commands to carry out, or what to ask first. Keeps the person's signature up to date."""
    if asked := ticket.offer.doubt:
        held = tuple(Command(**each._asdict()) for each in asked.held)
        if said.commands in (_CONFIRM, _REGARDLESS):
            return _confirm(tx, ticket, said, asked, held)
        if said.commands == _YES:
            if any(command.verb != "accept" for command in held):
                return Unclear("a yes could mean either to confirm your last reply or to accept")
            said = replace(said, commands=held)
    if any(command.verb == "regardless" for command in said.commands):
        return Unclear('"regardless" only answers a letter that asks you to confirm')
    commands = tuple(replace(one, verb="accept") if one.verb == "confirm" else one for one in said.commands)
    if said.unknown and any(command.verb not in ("show", "more") for command in commands):
        return Doubt([Held(one.verb, one.item, one.seconds) for one in commands], list(said.unknown))
    signatures.note_use(tx, ticket.address, said.signed)
    return Cleared(commands)


def _confirm(tx: Tx, ticket: Ticket, said: Said, asked: Doubt, held: tuple[Command, ...]) -> Cleared | Doubt:
    """A new line may be a new condition or a banner that has changed. Only its writer can say which."""
    again = {key: line for key, line in said.unknown.items() if key in asked.lines}
    changing = any(key not in again and key not in said.signed for key in asked.lines)
    if again != said.unknown and not (changing and said.commands == _REGARDLESS):
        return Doubt(asked.held, list(said.unknown), changing)
    if again:
        signatures.remember(tx, ticket.address, said.signed.union(again))
    return Cleared(held, tuple(again.values()))
