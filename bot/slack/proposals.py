"""The buttons and modals of a proposal. Each calls governance, which has the card redrawn."""

import secrets
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from bot.governance import decide, undo_retry
from bot.governance.decide import Decision
from bot.reports import cards
from bot.reports.cards import Card
from bot.setup import Setup
from bot.slack.interactions import Acknowledgement, Handler, Interaction
from bot.slack.views import modals
from bot.slack.views.blocks import View, heading
from bot.slack.views.forms import Form, entered, typed_into
from bot.slack.views.modals import ReviewPosition
from bot.slack.views.queue import EVERY_WORKSPACE, looking
from policy.actions import Action, Actor, State, may_see
from policy.attention import Route
from policy.clock import Duration
from policy.text import counted
from storage import actions, queue, readers
from storage.queue import Queue
from storage.transaction import Tx

Decide = Callable[[Tx, Setup, Actor, str], Decision]

TOO_LARGE = "This is too long to edit in Slack. Respond for another draft, or in a terminal: signoff edit {}"
NO_SUCH = "There is no such proposal in your workspaces."


def page_of(
    tx: Tx, setup: Setup, actor: Actor, place: ReviewPosition, page: int, last_answer: str = ""
) -> View | None:
    """One page of a proposal as a modal, or None if there is no such proposal in the person's workspaces."""
    # A later page of another revision would let it be accepted half read.
    action = actions.get(tx, place.proposal) if page else actions.latest(tx, place.proposal)
    if action is None or not _may_read(setup, actor, action):
        return None
    waiting = _theirs(tx, actor, place).total if place.workspace else 0
    return _reading(tx, actor, action, place._replace(page=page), last_answer, waiting)


def following(tx: Tx, setup: Setup, actor: Actor, place: ReviewPosition, last_answer: str = "") -> View:
    """The next proposal that this person can decide, longest waiting first, or word that there is none."""
    if not place.workspace:
        return modals.message(last_answer)
    last, theirs = actions.get(tx, place.proposal), _theirs(tx, actor, place)
    for action in theirs.oldest(tx, 1, queue.place(last) if last else queue.START):
        return _reading(tx, actor, action, place._replace(page=0), last_answer, theirs.total)
    skipped = (
        f"Still waiting for you: {counted(theirs.total, 'proposal')} that you skipped."
        if theirs.total
        else ""
    )
    return modals.message(
        last_answer, "That was the last one." if last else "Nothing here waits for you.", skipped
    )


def _reading(
    tx: Tx, actor: Actor, action: Action, place: ReviewPosition, last_answer: str, waiting: int
) -> View:
    card = cards.card_of(tx, action).seen_by(actor.name)
    view = modals.reading(card, place, place.page, last_answer=last_answer, waiting=waiting)
    others = readers.others(tx, actor.name).get(action.id) if action.state is State.PENDING else None
    return view | {"blocks": [heading(looking(others)), *view["blocks"]]} if others else view


def _theirs(tx: Tx, actor: Actor, place: ReviewPosition) -> Queue:
    theirs = queue.pending(tx).of_person(actor.name).on(place.routes).of_worker(place.worker)
    return theirs if place.workspace == EVERY_WORKSPACE else theirs.within([place.workspace])


async def _show(click: Interaction, view: View) -> None:
    await click.show(view)
    await _note_reader(click, view)


async def _note_reader(interaction: Interaction, view: View) -> None:
    """Let colleagues see which proposal this person now has open, if any."""
    proposal = ReviewPosition.unpacked(view.get("private_metadata", "")).proposal
    await interaction.node.store.write(readers.note, interaction.actor.name, proposal)


async def closed(modal: Interaction) -> None:
    """Stop showing colleagues that this person has the modal's proposal open."""
    await modal.node.store.write(readers.leave, modal.actor.name, modal.place.proposal)


def action_with_form(
    tx: Tx, setup: Setup, actor: Actor, proposal: str, mark: str
) -> tuple[Action, Form] | Decision:
    """A proposal that this person may edit or answer now, with the form for its arguments; or why not."""
    case = decide.decidable(tx, setup, actor, proposal)
    if isinstance(case, Decision):
        return case
    call = case.action.call
    return case.action, Form(*setup.catalog.editable(tx, call), mark)


def _readable(tx: Tx, setup: Setup, actor: Actor, proposal: str) -> Card | None:
    action = actions.get(tx, proposal)
    return cards.card_of(tx, action) if action and _may_read(setup, actor, action) else None


def _may_read(setup: Setup, actor: Actor, action: Action) -> bool:
    config = setup.config
    return may_see(action, actor.name, None if actor.name in config.admins else config.belongs_to(actor.name))


async def _decide(verb: Decide, click: Interaction) -> None:
    await _report(click, await click.write(verb, click.value))


async def _accept(click: Interaction, *, again: bool = False) -> None:
    await _report(click, await click.write(decide.accept, click.value, shown=click.shown, again=again))


async def _ignore(click: Interaction) -> None:
    await _report(click, await click.write(decide.ignore, click.value, shown=click.shown))


async def _snooze(click: Interaction) -> None:
    proposal, _, seconds = click.value.partition(":")
    await _report(click, await click.write(decide.snooze, proposal, Duration(int(seconds))))


async def _report(click: Interaction, answer: Decision) -> None:
    if click.in_modal or (answer.to_read and not _is_own_card(click)):
        await _show(click, await _next_view(click, answer))
    elif not _card_says_it(answer) or not _is_own_card(click):
        await click.tell(answer.text)


def _is_own_card(click: Interaction) -> bool:
    """Whether the message that was clicked will itself be redrawn."""
    return click.on_card and not click.body["actions"][0]["action_id"].endswith(":item")


def _card_says_it(answer: Decision) -> bool:
    return answer.ok and answer.action is not None and answer.action.route == Route.NOW


def _summary(answer: Decision) -> str:
    return f"{answer.action.preview.title}: {answer.text}" if answer.action else answer.text


async def _next_view(interaction: Interaction, answer: Decision) -> View:
    """The same proposal if it has yet to be read, and otherwise whatever follows it."""
    if answer.to_read and answer.action:
        place = interaction.place._replace(proposal=answer.action.id)
        page = place.page if answer.action.id == interaction.place.proposal else 0
        if view := await interaction.read(page_of, place, page, answer.text):
            return view
    return await interaction.read(following, interaction.place, _summary(answer))


async def _open(click: Interaction) -> None:
    proposal, _, page = click.value.partition(":")
    view = await click.read(page_of, click.place._replace(proposal=proposal), int(page or 0))
    await (_show(click, view) if view else click.tell(NO_SUCH))


async def _look(draw: Callable[[Card, ReviewPosition, int], View], click: Interaction) -> None:
    proposal, _, page = click.value.partition(":")
    card = await click.read(_readable, proposal)
    await (click.show(draw(card, click.place, int(page or 0))) if card else click.tell(NO_SUCH))


async def _review(routes: Sequence[Route], click: Interaction) -> None:
    workspace, _, worker = click.value.partition(":")
    await _show(click, await click.read(following, ReviewPosition("", workspace, routes, worker=worker)))


async def _skip(click: Interaction) -> None:
    await _show(click, await click.read(following, click.place))


async def _begin_edit(click: Interaction) -> None:
    place = _place_of_form(click)
    found = await click.write(action_with_form, click.value, place.form)
    if isinstance(found, Decision):
        return await _report(click, found)
    action, form = found
    view = modals.editing(await click.node.store.read(cards.card_of, action), form, place)
    return await (_show(click, view) if view else click.tell(TOO_LARGE.format(click.value)))


async def _begin_response(click: Interaction) -> None:
    place = _place_of_form(click)
    found = await click.write(action_with_form, click.value, place.form)
    if isinstance(found, Decision):
        return await _report(click, found)
    return await _show(click, modals.responding(await click.node.store.read(cards.card_of, found[0]), place))


def _place_of_form(click: Interaction) -> ReviewPosition:
    return click.place._replace(form=secrets.token_hex(4) if click.in_modal else "")


async def _submit_edit(submission: Interaction) -> Acknowledgement:
    proposal = submission.place.proposal
    found = await submission.write(action_with_form, proposal, submission.place.form)
    if isinstance(found, Decision):
        return await _conclude(submission, found)
    form = found[1]
    changes, problems = form.read(submission.values)
    if problems:
        return {"response_action": "errors", "errors": form.errors(problems)}
    answer = await submission.write(decide.edit, proposal, changes, shown=submission.shown)
    if answer.errors:
        return {"response_action": "errors", "errors": form.errors(answer.errors)}
    return await _conclude(submission, answer)


async def _submit_response(submission: Interaction) -> Acknowledgement:
    block_id = modals.WORDS + submission.place.form
    words = entered(submission.values, block_id)
    if not words.strip():
        return {"response_action": "errors", "errors": {block_id: "Say what should change."}}
    return await _conclude(
        submission, await submission.write(decide.respond, submission.place.proposal, words)
    )


async def _conclude(submission: Interaction, answer: Decision) -> Acknowledgement:
    if _card_says_it(answer) and not submission.place.workspace:
        await closed(submission)
        return {}
    view = None
    if not (answer.ok or answer.to_read) and (typed := typed_into(submission.view)):
        newer = await submission.node.store.read(_newer, submission.place.proposal)
        view = modals.not_taken(answer.text, typed, submission.place, newer)
        if view is None:  # The form then stays open, as it was typed.
            return {"response_action": "errors", "errors": {next(iter(submission.values)): answer.text}}
    view = view or await _next_view(submission, answer)
    await _note_reader(submission, view)
    return {"response_action": "update", "view": submission.replacing(view)}


def _newer(tx: Tx, proposal: str) -> str | None:
    """The revision or redraft that now waits in a proposal's place."""
    action = actions.get(tx, proposal)
    steps = actions.of_run(tx, action.run_id) if action else ()
    return next((step.id for step in steps if step.state is State.PENDING and step.id != proposal), None)


CLICKS: dict[str, Handler] = {
    "accept": _accept,
    "accept_again": partial(_accept, again=True),
    "edit": _begin_edit,
    "respond": _begin_response,
    "ignore": _ignore,
    "snooze": _snooze,
    "undo": partial(_decide, undo_retry.undo),
    "arrived": partial(_decide, undo_retry.arrived),
    "send_again": partial(_decide, undo_retry.send_again),
    "drop": partial(_decide, undo_retry.drop),
    "open": _open,
    "details": partial(_look, modals.details),
    "conversation": partial(_look, modals.conversation),
    "review_queue": partial(_review, [Route.QUEUE]),
    "review_all": partial(_review, queue.WAITING),
    "skip": _skip,
}
SUBMISSIONS: dict[str, Callable[[Interaction], Awaitable[Acknowledgement]]] = {
    "edit": _submit_edit,
    "respond": _submit_response,
}
