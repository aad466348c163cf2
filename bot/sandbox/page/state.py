"""What the page shows to one person, as JSON."""

from bot.sandbox.mail.server import Carried, MailServer
from bot.sandbox.slack.checks import JsonObject
from bot.sandbox.slack.person import SlackPerson
from bot.sandbox.slack.surfaces import OpenView
from bot.sandbox.slack.workspace import SlackChannel

NEWEST = 200
"""How many messages of a channel, and how many mails, are shown."""


def slack_state(person: SlackPerson) -> JsonObject:
    workspace = person.workspace
    shared = [channel for channel in workspace.channels.values() if not channel.direct_with]
    return {
        "me": person.user.id,
        "names": {user.id: user.name for user in workspace.users.values()},
        "people": [user.id for user in workspace.users.values() if not user.bot_id],
        "channels": [_channel(each, person) for each in [*shared, workspace.direct(person.user.id)]],
        "home": _view(person.home),
        "modal": _view(person.modal),
    }


def all_mail(server: MailServer) -> list[Carried]:
    """Every mail that the server carried.

    They are oldest first, so that a mail's position is a number that does not change.
    """
    return sorted([*server.sent, *server.written], key=lambda mail: mail.at)


def mail_state(server: MailServer) -> list[JsonObject]:
    by_bot = {id(mail) for mail in server.sent}
    return [
        {"number": number, "by_bot": id(mail) in by_bot, "preview": mail.text[:160], **_envelope(mail)}
        for number, mail in list(enumerate(all_mail(server)))[-NEWEST:]
    ]


def whole_mail(server: MailServer, number: int) -> JsonObject:
    """One mail in full. A customer's comes from no mailbox, and goes to no letter's tagged address."""
    mail = all_mail(server)[number]
    by_customer = mail.sender not in server.accounts and not any("+" in one for one in mail.recipients)
    content = {"text": mail.text, "html": mail.html}
    return {**_envelope(mail), "recipient": mail.recipients[0], "by_customer": by_customer, **content}


def _envelope(mail: Carried) -> JsonObject:
    headers = mail.message
    return {"from": str(headers["From"]), "to": str(headers["To"]), "subject": mail.subject, "at": mail.at}


def _channel(channel: SlackChannel, person: SlackPerson) -> JsonObject:
    visible = [each for each in channel.messages.values() if each.only_for in (None, person.user.id)]
    return {
        "id": channel.id,
        "label": "Direct messages" if channel.direct_with else f"#{channel.name}",
        "messages": [{**each.wire(), "ephemeral": bool(each.only_for)} for each in visible[-NEWEST:]],
    }


def _view(view: OpenView | None) -> JsonObject | None:
    return {**view.wire(), "errors": view.errors} if view else None
