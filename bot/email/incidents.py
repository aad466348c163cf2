"""The commands that a letter about trouble offers: `retry`, `dismiss` and `resume`."""

from bot.governance import controls, undo_retry
from bot.setup import Setup
from bot.triggers import intake
from connectors.email.commands import ReplyCommand
from policy.actions import Actor
from policy.scopes import ScopeKind, name_in
from storage.tokens import Offer
from storage.transaction import Tx

HOW_TO_MEND = (
    'You can reply with a "retry", "dismiss" or "resume" as it is written here.'
    " To look things up, as `status` and `budget` do, use /signoff in Slack or signoff in a terminal."
)


def carry_out(tx: Tx, setup: Setup, actor: Actor, offer: Offer, command: ReplyCommand) -> str:
    """Do what the reply says, and return the answer."""
    target = command.target
    if command.verb == "resume":
        return _resume(tx, setup, actor, target)
    if target.isdecimal() and int(target) <= len(offer.entries):
        return f"Nothing was changed: {target} could be a run or an item. Reply to the letter about that run."
    if command.verb == "retry":
        return undo_retry.retry(tx, setup, actor, target, intake.offer_again).text
    if (worker := name_in(target, ScopeKind.WORKER)) is not None:
        return undo_retry.dismiss_all(tx, setup, actor, worker).text
    return undo_retry.dismiss(tx, setup, actor, target).text


def _resume(tx: Tx, setup: Setup, actor: Actor, scope: str) -> str:
    if actor.name not in setup.config.admins:
        return "Nothing was changed: only an admin can resume by mail."
    if not controls.stops_on(tx, scope):
        return f"There is no stop on {scope}."
    controls.resume(tx, actor, scope)
    return f"Resumed {scope}."
