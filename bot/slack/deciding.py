"""The buttons and forms of a proposal. Each calls governance, and the card is redrawn from what it stored."""

import secrets
from collections.abc import Awaitable, Callable
from functools import partial

from bot.governance import aftermath, resolve
from bot.governance.review import Answer
from bot.governance.setup import Setup
from bot.slack import reviewing
from bot.slack.interactions import Handler, Interaction, Response
from bot.slack.views import modals
from bot.slack.views.blocks import View
from bot.slack.views.forms import entered
from bot.slack.views.modals import Place
from policy.attention import Route
from policy.clock import Duration
from policy.proposals import Actor
from storage.transaction import Tx

Verb = Callable[[Tx, Setup, Actor, str], Answer]

TOO_LARGE = "This is too long to edit in Slack. Respond for another draft, or in a terminal: signoff edit {}"


async def _decide(verb: Verb, click: Interaction) -> None:
    await _report(click, await click.write(verb, click.value))


async def _accept(click: Interaction, *, again: bool = False) -> None:
    await _report(click, await click.write(resolve.accept, click.value, sight=click.sight, again=again))


async def _ignore(click: Interaction) -> None:
    await _report(click, await click.write(resolve.ignore, click.value, sight=click.sight))


async def _snooze(click: Interaction) -> None:
    proposal, _, seconds = click.value.partition(":")
    await _report(click, await click.write(resolve.snooze, proposal, Duration(int(seconds))))


async def _report(click: Interaction, answer: Answer) -> None:
    if click.in_modal or (answer.to_read and not _is_own_card(click)):
        await click.show(await _next_view(click, answer))
    elif not _card_says_it(answer) or not _is_own_card(click):
        await click.tell(answer.text)


def _is_own_card(click: Interaction) -> bool:
    """Whether the message that was clicked will itself be redrawn."""
    return click.on_card and not click.body["actions"][0]["action_id"].endswith(":item")


def _card_says_it(answer: Answer) -> bool:
    return answer.ok and answer.action is not None and answer.action.route == Route.NOW


def _summary(answer: Answer) -> str:
    return f"{answer.action.preview.title}: {answer.text}" if answer.action else answer.text


async def _next_view(interaction: Interaction, answer: Answer) -> View:
    """The same proposal if it has yet to be read, and otherwise whatever follows it."""
    if answer.to_read and answer.action:
        place = interaction.place._replace(proposal=answer.action.id)
        page = place.page if answer.action.id == interaction.place.proposal else 0
        if view := await interaction.read(reviewing.page_of, place, page, answer.text):
            return view
    return await interaction.read(reviewing.following, interaction.place, _summary(answer))


async def _open(click: Interaction) -> None:
    proposal, _, page = click.value.partition(":")
    view = await click.read(reviewing.page_of, click.place._replace(proposal=proposal), int(page or 0))
    await (click.show(view) if view else click.tell("There is no such proposal in your workspaces."))


async def _review(routes: list[Route], click: Interaction) -> None:
    await click.show(await click.read(reviewing.following, Place("", click.value, routes)))


async def _skip(click: Interaction) -> None:
    await click.show(await click.read(reviewing.following, click.place))


async def _begin_edit(click: Interaction) -> None:
    place = _place_of_form(click)
    found = await click.write(reviewing.taken_up, click.value, place.form)
    if isinstance(found, Answer):
        return await _report(click, found)
    view = modals.editing(*found, place)
    return await (click.show(view) if view else click.tell(TOO_LARGE.format(click.value)))


async def _begin_response(click: Interaction) -> None:
    place = _place_of_form(click)
    found = await click.write(reviewing.taken_up, click.value, place.form)
    if isinstance(found, Answer):
        return await _report(click, found)
    return await click.show(modals.responding(found[0], place))


def _place_of_form(click: Interaction) -> Place:
    return click.place._replace(form=secrets.token_hex(4) if click.in_modal else "")


async def _submit_edit(submission: Interaction) -> Response:
    proposal = submission.place.proposal
    found = await submission.write(reviewing.taken_up, proposal, submission.place.form)
    if isinstance(found, Answer):
        return await _conclude(submission, found)
    form = found[1]
    changes, problems = form.read(submission.values)
    if problems:
        return {"response_action": "errors", "errors": form.errors(problems)}
    answer = await submission.write(resolve.edit, proposal, changes, sight=submission.sight)
    if answer.errors:
        return {"response_action": "errors", "errors": form.errors(answer.errors)}
    return await _conclude(submission, answer)


async def _submit_response(submission: Interaction) -> Response:
    block_id = modals.WORDS + submission.place.form
    words = entered(submission.values, block_id)
    if not words.strip():
        return {"response_action": "errors", "errors": {block_id: "Say what should change."}}
    return await _conclude(
        submission, await submission.write(resolve.respond, submission.place.proposal, words)
    )


async def _conclude(submission: Interaction, answer: Answer) -> Response:
    if _card_says_it(answer) and not submission.place.workspace:
        return {}
    return {"response_action": "update", "view": submission.replacing(await _next_view(submission, answer))}


CLICKS: dict[str, Handler] = {
    "accept": _accept,
    "accept_again": partial(_accept, again=True),
    "edit": _begin_edit,
    "respond": _begin_response,
    "ignore": _ignore,
    "snooze": _snooze,
    "undo": partial(_decide, aftermath.undo),
    "arrived": partial(_decide, aftermath.arrived),
    "send_again": partial(_decide, aftermath.send_again),
    "drop": partial(_decide, aftermath.drop),
    "open": _open,
    "review_queue": partial(_review, [Route.QUEUE]),
    "review_all": partial(_review, [Route.NOW, Route.QUEUE, Route.DIGEST]),
    "skip": _skip,
}
SUBMISSIONS: dict[str, Callable[[Interaction], Awaitable[Response]]] = {
    "edit": _submit_edit,
    "respond": _submit_response,
}
