"""What a visitor can do on the page, each done as the chosen person."""

import re
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from bot.sandbox.mail.server import MailServer
from bot.sandbox.page.state import all_mail
from bot.sandbox.slack.checks import JsonObject
from bot.sandbox.slack.person import SlackPerson
from bot.sandbox.slack.surfaces import BOT_USER, OpenView, PostedMessage
from connectors.slack.messages import escaped
from policy.text import excerpt


class Visitor(NamedTuple):
    person: SlackPerson
    mail: MailServer
    command: str
    """The one slash command that this Slack has."""


async def say(visitor: Visitor, given: JsonObject) -> None:
    text, first = given["text"], given["text"].partition(" ")[0]
    if first.lower() == visitor.command:
        await visitor.person.command(visitor.command + text[len(first) :], given["channel"])
    elif first.startswith("/"):
        raise ValueError(f"{excerpt(first, 40)} is not a command here. Try {visitor.command} help.")
    else:
        markup = re.sub(r"(?i)\B@signoff\b", f"<@{BOT_USER}>", escaped(text))
        await visitor.person.say(given["channel"], markup, given["thread"])


async def click(visitor: Visitor, given: JsonObject) -> None:
    """Use a control as the page drew it. As in Slack, the app hears of it even if it has since gone."""
    person = visitor.person
    surface = _surface(person, given)
    if surface is person.modal:
        person.fill(given["values"])
    await person.operate(surface, {"block_id": given["block"]}, given["control"], given.get("value"))


async def submit(visitor: Visitor, given: JsonObject) -> None:
    await visitor.person.submit(given["values"])


async def close(visitor: Visitor, given: JsonObject) -> None:
    visitor.person.close_modal()


async def home(visitor: Visitor, given: JsonObject) -> None:
    await visitor.person.open_home()


async def write(visitor: Visitor, given: JsonObject) -> None:
    await visitor.mail.write(given["from"], given["to"], given["subject"], given["text"])


async def reply(visitor: Visitor, given: JsonObject) -> None:
    await visitor.mail.reply(all_mail(visitor.mail)[given["number"]], given["text"])


async def again(visitor: Visitor, given: JsonObject) -> None:
    await visitor.mail.follow_up(all_mail(visitor.mail)[given["number"]], given["text"])


ACTS: dict[str, Callable[[Visitor, JsonObject], Awaitable[None]]] = {
    act.__name__: act for act in (say, click, submit, close, home, write, reply, again)
}


def _surface(person: SlackPerson, given: JsonObject) -> PostedMessage | OpenView:
    if "ts" in given:
        return person.workspace.channels[given["channel"]].messages[given["ts"]]
    return {view.id: view for view in (person.modal, person.home) if view}[given["view"]]
