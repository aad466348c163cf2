"""Whom the answer to a received message is for: its writer, and the others whom they wrote to."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from bot.config.schema import Config
from connectors.email.authentication import authentication_problem
from connectors.email.automation import keyword, takes_no_replies
from connectors.email.decoding import addresses
from connectors.email.message import Message


class Relay(StrEnum):
    """What passed a message on for the person who wrote it."""

    FORM = "form"
    COLLEAGUE = "colleague"


class Addressees(NamedTuple):
    writer: str
    to: Sequence[str] = ()
    cc: Sequence[str] = ()
    relay: Relay | None = None
    doubt: str = ""
    """Why a form's or a forwarder's address may be forged, as a clause."""


def addressees(config: Config, mailbox: str, message: Message) -> Addressees:
    sender, writer, doubt = message.sender, _asked_for(message), ""
    if writer != sender.address and _is_form(config, mailbox, message):
        return Addressees(writer, relay=Relay.FORM, doubt=_doubt(message))
    if _is_handed_over(config, mailbox, message) and (original := message.passes_on):
        doubt = _doubt(message)
        if not doubt:
            ours = _own_addresses(config, mailbox, message) | {sender.address}
            others = _others(original.to, original.cc, ours | {original.reply_address})
            return Addressees(original.reply_address, *others, Relay.COLLEAGUE)
    to, cc = ([each.address for each in some] for some in (message.to, message.cc))
    left_out = _own_addresses(config, mailbox, message) | {writer, sender.address}
    return Addressees(writer, *_others(to, cc, left_out), doubt=doubt)


def may_be_from_a_form(message: Message) -> bool:
    """Whether a message looks like a contact form's: sent by a program, with a stranger in Reply-To."""
    writer = _asked_for(message)
    is_stranger = _organisation(writer) != _organisation(message.sender.address)
    is_listed = "list-id" in message.headers
    return message.automated and is_stranger and not is_listed and _names_a_person(message)


def _asked_for(message: Message) -> str:
    """Only the first address in Reply-To counts, so that a sender cannot make a reply fan out unseen."""
    return (message.reply_to[0] if message.reply_to else message.sender).address


def _is_form(config: Config, mailbox: str, message: Message) -> bool:
    forms = [each.lower() for each in config.mailboxes[mailbox].forms]
    return message.sender.address in forms and _names_a_person(message)


def _names_a_person(message: Message) -> bool:
    is_an_answer = message.bounce or keyword(message.headers, "auto-submitted") == "auto-replied"
    return not is_an_answer and not takes_no_replies(_asked_for(message))


def _is_handed_over(config: Config, mailbox: str, message: Message) -> bool:
    """Whether one of `people` forwarded an outsider's mail, and did so to nobody outside."""
    if not message.passes_on or message.automated or len(message.senders) != 1:
        return False
    people = {person.email for person in config.people.values()}
    inside = people | _own_addresses(config, mailbox, message)
    writer, domain = message.passes_on.reply_address, f"@{message.sender.domain}"
    return (
        message.sender.address in people
        and all(each in inside or each.endswith(domain) for each in message.recipients)
        and writer not in inside
        and not takes_no_replies(writer)
    )


def _doubt(message: Message) -> str:
    """Mail within a company often has no DMARC result, so only a failure counts."""
    return authentication_problem(message.authentication_results, message.sender.domain) or ""


def _own_addresses(config: Config, mailbox: str, message: Message) -> set[str]:
    """The addresses at which a reply would come back to Signoff, as through an alias or a group."""
    settings, headers = config.mailboxes[mailbox], message.headers
    own = {each.lower() for one in config.mailboxes.values() for each in (one.address, *one.forms)}
    delivered = addresses([*headers.get("delivered-to", ()), *headers.get("x-original-to", ())])
    own |= {each.address for each in delivered}
    own |= {each for each in message.recipients if _without_tag(each) in own}
    if own.isdisjoint(message.recipients) or "mailing-list" in headers:
        people, domain = {each.email for each in config.people.values()}, _domain(settings.address.lower())
        own |= {each.address for each in message.to if each.domain == domain and each.address not in people}
    return own


def _others(to: Sequence[str], cc: Sequence[str], left_out: set[str]) -> tuple[list[str], list[str]]:
    def kept(some: Sequence[str], but: set[str]) -> list[str]:
        return [each for each in dict.fromkeys(some) if each not in but and not takes_no_replies(each)]

    return kept(to, left_out), kept(cc, left_out | set(to))


def _without_tag(address: str) -> str:
    return f"{address.rpartition('@')[0].partition('+')[0]}@{_domain(address)}"


def _domain(address: str) -> str:
    return address.rpartition("@")[2]


def _organisation(address: str) -> list[str]:
    return _domain(address).split(".")[-2:]
