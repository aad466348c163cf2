"""A reply's To and Cc, as the mail or an approver gives them, and what the card must say of them."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from bot.tools.inbox import send
from bot.tools.inbox.addressees import Relay
from bot.tools.inbox.envelope import MOST_RECIPIENTS, Envelope
from bot.tools.parameters import BadArguments
from bot.tools.tool import ResolveContext, Stale
from connectors.email.composing import wire_address
from connectors.errors import Rejected
from policy.origins import AwaitingOrigin
from policy.text import excerpt, listed

NOBODY = "nobody"
"""An approver's Cc that has been emptied."""


class ReplyRecipients(NamedTuple):
    to: list[str]
    cc: list[str]
    warnings: list[str]


def of_reply(context: ResolveContext, envelope: Envelope, edits: Mapping[str, Any]) -> ReplyRecipients:
    """Everyone whom a reply reaches. Raises Stale if the mail is not to be answered."""
    writer, kept = _writer(context, envelope), _kept(context, envelope)
    to = _split(edits["to"]) if "to" in edits else [writer, *(kept[n] for n in envelope.to if n in kept)]
    cc = _split(edits["cc"]) if "cc" in edits else [kept[n] for n in envelope.cc if n in kept]
    cc = [each for each in cc if each not in to]
    if len(to) + len(cc) > MOST_RECIPIENTS:
        raise BadArguments({"cc": f"A mail may have at most {MOST_RECIPIENTS} recipients."})
    others = [each for each in (*to, *cc) if each != writer]
    is_follow_up = context.signal.origin_as(AwaitingOrigin)
    warnings = [
        *(_detour(envelope, writer) if writer in (*to, *cc) and not is_follow_up else []),
        *send.strangers(context.tx, envelope.mailbox, others),
        *_left_out(envelope, kept),
    ]
    return ReplyRecipients(to, cc, warnings)


def _writer(context: ResolveContext, envelope: Envelope) -> str:
    # These end the run quietly. As errors they would fail a playbook on every out-of-office.
    if envelope.automation:
        raise Stale(f"Automated mail is never answered, and {envelope.automation}.")
    if envelope.reply_address == context.config.mailboxes[envelope.mailbox].address.lower():
        raise Stale("A mailbox never answers its own address.")
    try:
        return wire_address(envelope.reply_address)
    except Rejected:
        raise Stale("The mail gives no address that a reply could be sent to.") from None


def _kept(context: ResolveContext, envelope: Envelope) -> dict[str, str]:
    """The others who can be written to, each with their address as it is sent.

    One who is not allowed is left out, or anyone could block their own answer with a Cc.
    """
    others, kept = [*envelope.to, *envelope.cc], {}
    for each in others if len(others) < MOST_RECIPIENTS else ():
        with suppress(Rejected):
            if context.policy.allows("recipients", written := wire_address(each)):
                kept[each] = written
    return kept


def _left_out(envelope: Envelope, kept: Mapping[str, str]) -> list[str]:
    others = [*envelope.to, *envelope.cc]
    if len(others) >= MOST_RECIPIENTS:
        return [f"The mail went to {MOST_RECIPIENTS} or more others. They are left out of the reply."]
    names = [excerpt(each, 100) for each in others if each not in kept]
    return [f"Left out of the reply, as this workspace cannot write there: {listed(names)}."] if names else []


def _detour(envelope: Envelope, writer: str) -> list[str]:
    """The warning for a reply that does not simply go back to the sender, whose address anyone can forge."""
    sender = envelope.sender or "no address"
    if envelope.relay == Relay.COLLEAGUE:
        return [f"{sender} forwarded this. The reply goes to {writer}, whom the forwarded text names."]
    if envelope.relay == Relay.FORM:
        doubt = f" It may be forged: {envelope.doubt}." if envelope.doubt else ""
        return [f"This came from the form {sender}. The reply goes to {writer}, which nobody checked.{doubt}"]
    if envelope.doubt:
        return [f"This forward from {sender} may be forged: {envelope.doubt}. The reply goes to {writer}."]
    is_diverted = envelope.reply_address != envelope.sender
    return [f"The mail came from {sender}, but its Reply-To is {writer}."] if is_diverted else []


def _split(addresses: str) -> list[str]:
    return [] if addresses == NOBODY else addresses.split(", ")
