"""Which modal a person sees next, as they read one proposal or step through many."""

from bot.governance import cards, review
from bot.governance.cards import Card
from bot.governance.review import Answer
from bot.governance.setup import Setup
from bot.slack.views import modals
from bot.slack.views.blocks import View
from bot.slack.views.forms import Form
from bot.slack.views.modals import Place
from policy.approvals import awaited, eligible
from policy.proposals import Action, Actor
from storage import actions, queue
from storage.transaction import Tx


def page_of(
    tx: Tx, setup: Setup, actor: Actor, place: Place, page: int, last_answer: str = ""
) -> View | None:
    """None if there is no such proposal in the person's workspaces."""
    # A later page of another revision would let it be accepted half read.
    action = actions.get(tx, place.proposal) if page else actions.latest(tx, place.proposal)
    if action is None or not _may_read(setup, actor, action):
        return None
    return modals.reading(
        cards.card_of(tx, action), place, page, last_answer=last_answer, waiting=_waiting(tx, place)
    )


def following(tx: Tx, setup: Setup, actor: Actor, place: Place, last_answer: str = "") -> View:
    """The next proposal that this person can decide, or word that there is none."""
    if not place.workspace:
        return modals.message(last_answer)
    last = actions.get(tx, place.proposal) if place.proposal else None
    for action in queue.after(tx, place.workspace, place.routes, last):
        if actor.name in awaited(action.quorums, action.votes) and _may_read(setup, actor, action):
            card = cards.card_of(tx, action)
            return modals.reading(card, place, last_answer=last_answer, waiting=_waiting(tx, place))
    return modals.message(last_answer, "That was the last one." if last else "Nothing here waits for you.")


def taken_up(tx: Tx, setup: Setup, actor: Actor, proposal: str, mark: str) -> tuple[Card, Form] | Answer:
    """A proposal that this person may edit or answer now, with the form for its arguments; or why not."""
    case = review.take_up(tx, setup, actor, proposal)
    if isinstance(case, Answer):
        return case
    call = case.action.call
    return cards.card_of(tx, case.action), Form(setup.catalog.schema_of(tx, call.tool), call.args, mark)


def _waiting(tx: Tx, place: Place) -> int:
    return sum(queue.counts(tx, place.workspace, place.routes).values()) if place.workspace else 0


def _may_read(setup: Setup, actor: Actor, action: Action) -> bool:
    space = setup.config.workspaces.get(action.workspace)
    members = (*setup.config.admins, *(space.people if space else ()))
    return actor.name in members or actor.name in eligible(action.quorums)
