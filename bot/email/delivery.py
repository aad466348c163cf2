"""Sending the letter that a notice calls for, to the address that the configuration gives its person."""

import asyncio
import time
from dataclasses import replace
from functools import partial

from bot.config.connections import MailboxSettings
from bot.email import layout, letters
from bot.email.layout import Letter
from bot.runtime.node import Node
from bot.runtime.outbox import Ref
from bot.tools.inbox.accounts import shared_mailbox
from connectors.email.composing import Outgoing, new_message_id, reply_subject
from connectors.email.tokens import new_token
from policy.hashing import fingerprint
from storage import tokens
from storage.notice_payloads import ReplyPayload
from storage.notices import Notice, NoticeKind
from storage.tokens import Ticket

LONGEST_LOCAL_PART = 64
"""RFC 5321, 4.5.3.1.1."""


async def send(node: Node, notice: Notice) -> Ref | None:
    workspace, person = node.config.workspaces.get(notice.workspace), node.config.people.get(notice.address)
    # The configuration may have changed since the notice was owed.
    if not (workspace and workspace.review.email and person and person.email):
        return None
    if (
        notice.workspace not in node.config.belongs_to(notice.address)
        and notice.kind != NoticeKind.ACKNOWLEDGEMENT
    ):
        return None
    letter, offer, ref = await node.store.read(letters.draft, notice)
    if letter is None:
        return ref
    token, issue = new_token() if offer else None, None
    settings = node.config.mailboxes[workspace.review.email]
    outgoing = await asyncio.to_thread(_outgoing, letter, token, settings, person.email, notice)
    if offer and token:
        sent = await asyncio.to_thread(layout.as_sent, outgoing.subject, outgoing.text, outgoing.html, token)
        [subject] = sent.subjects
        offer = offer._replace(
            wordings=[*sent.wordings], vocabulary=[*sent.vocabulary], subject=subject, sent_at=time.time()
        )
        ticket = Ticket(notice.address, person.email, notice.workspace, offer)
        issue = partial(node.store.write, tokens.issue, token, ticket, notice.id)
    mailbox = await shared_mailbox(node, workspace.review.email)
    # A copy in Sent would be one more place from which to read a token.
    await mailbox.send(outgoing, keep_copy=False, last_step=issue)
    return ref


def _outgoing(
    letter: Letter, token: str | None, settings: MailboxSettings, to: str, notice: Notice
) -> Outgoing:
    thread = notice.payload_as(ReplyPayload).get("thread")
    if thread and thread["subject"]:
        letter = replace(letter, subject=reply_subject(thread["subject"]))
    # After a hand-over that was cut off, the same id lets the reader's server drop a second digest.
    unique = fingerprint([notice.id, to, notice.payload]) if notice.kind == NoticeKind.DIGEST else token
    return Outgoing(
        to=[to],
        sender_name=settings.name,
        subject=layout.subject_line(letter.subject, token),
        text=layout.as_text(letter, token),
        html=layout.as_html(letter, token, settings.address),
        reply_to=_plus_address(settings, token) if token else "",
        message_id=new_message_id(settings.address, unique or ""),
        in_reply_to=thread["message_id"] if thread else "",
        # Where a provider replaces the Message-ID, a reply still repeats this.
        references=[new_message_id(settings.address, f"{token}.thread")] if token else [],
        auto_submitted="auto-replied" if thread else "auto-generated",
    )


def _plus_address(settings: MailboxSettings, token: str) -> str:
    local, _, domain = settings.address.rpartition("@")
    fits = settings.plus_addresses and "+" not in local and len(f"{local}+{token}") <= LONGEST_LOCAL_PART
    return f"{local}+{token}@{domain}" if fits else ""
