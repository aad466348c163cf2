"""What a visitor can do on the page, each done as the chosen person."""

import re
from collections.abc import Awaitable, Callable

from bot.sandbox.mail.server import MailServer
from bot.sandbox.page.state import all_mail
from bot.sandbox.slack.checks import JsonObject
from bot.sandbox.slack.person import SlackPerson
from bot.sandbox.slack.surfaces import BOT_USER, OpenView, PostedMessage
from connectors.slack.messages import escaped


async def say(person: SlackPerson, mail: MailServer, given: JsonObject) -> None:
    if given["text"].startswith("/"):
        await person.command(given["text"], given["channel"])
    else:
        markup = re.sub(r"(?i)\B@signoff\b", f"<@{BOT_USER}>", escaped(given["text"]))
        await person.say(given["channel"], markup, given["thread"])


async def click(person: SlackPerson, mail: MailServer, given: JsonObject) -> None:
    surface = _surface(person, given)
    controls = {(block["block_id"], each["action_id"]): (block, each) for block, each in surface.controls}
    if surface is person.modal:
        person.fill(given["values"])
    await person.operate(surface, *controls[given["block"], given["action"]], given.get("value"))


async def submit(person: SlackPerson, mail: MailServer, given: JsonObject) -> None:
    await person.submit(given["values"])


async def close(person: SlackPerson, mail: MailServer, given: JsonObject) -> None:
    person.close_modal()


async def home(person: SlackPerson, mail: MailServer, given: JsonObject) -> None:
    await person.open_home()


async def write(person: SlackPerson, mail: MailServer, given: JsonObject) -> None:
    await mail.write(given["from"], given["to"], given["subject"], given["text"])


async def reply(person: SlackPerson, mail: MailServer, given: JsonObject) -> None:
    await mail.reply(all_mail(mail)[given["number"]], given["text"])


ACTS: dict[str, Callable[[SlackPerson, MailServer, JsonObject], Awaitable[None]]] = {
    act.__name__: act for act in (say, click, submit, close, home, write, reply)
}


def _surface(person: SlackPerson, given: JsonObject) -> PostedMessage | OpenView:
    if "ts" in given:
        return person.workspace.channels[given["channel"]].messages[given["ts"]]
    return {view.id: view for view in (person.modal, person.home) if view}[given["view"]]
