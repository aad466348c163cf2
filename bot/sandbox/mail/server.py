"""Listens for IMAP and SMTP on loopback, and carries mail between the local accounts."""

import asyncio
import re
import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import formatdate, getaddresses, make_msgid, parseaddr
from functools import cached_property
from typing import Self
from weakref import WeakSet

from aiosmtpd.smtp import SMTP

from bot.sandbox.mail.accounts import Accounts
from bot.sandbox.mail.submission import MailFaults, Submission

HOST = "127.0.0.1"
NAME = "sandbox.test"


@dataclass(frozen=True)
class Carried:
    """A message that the server took, with its envelope."""

    sender: str
    recipients: tuple[str, ...]
    raw: bytes
    at: float

    @cached_property
    def message(self) -> EmailMessage:
        return message_from_bytes(self.raw, policy=policy.default)

    @property
    def subject(self) -> str:
        return str(self.message.get("Subject", ""))

    @property
    def text(self) -> str:
        return self._body("plain")

    @property
    def html(self) -> str:
        return self._body("html")

    def _body(self, subtype: str) -> str:
        part = self.message.get_body((subtype,))
        return str(part.get_content()).replace("\r\n", "\n") if part else ""


class MailServer:
    """A local IMAP and SMTP server.

    `sent` is all that SMTP took; `written` is all that people wrote through `write` and `reply`.
    """

    def __init__(self, addresses: Iterable[str]) -> None:
        self.accounts = Accounts()
        self.faults = MailFaults()
        self.sent: list[Carried] = []
        self.written: list[Carried] = []
        self.imap_port = self.smtp_port = 0
        self._addresses = tuple(addresses)
        self._listeners: list[asyncio.Server] = []
        self._imap_links: dict[asyncio.Task[None], asyncio.StreamWriter] = {}
        self._smtp_links: WeakSet[SMTP] = WeakSet()

    async def __aenter__(self) -> Self:
        for address in self._addresses:
            await self.accounts.add(address)
        await self.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.stop()

    @property
    def imap_url(self) -> str:
        return f"imap://{HOST}:{self.imap_port}"

    @property
    def smtp_url(self) -> str:
        return f"smtp://{HOST}:{self.smtp_port}"

    async def start(self) -> None:
        """Listen, on the same ports as before if there was a before."""
        imap = await asyncio.start_server(self._open_imap, HOST, self.imap_port)
        smtp = await asyncio.get_running_loop().create_server(self._open_smtp, HOST, self.smtp_port)
        self._listeners = [imap, smtp]
        self.imap_port, self.smtp_port = (each.sockets[0].getsockname()[1] for each in self._listeners)

    async def stop(self) -> None:
        """Stop listening and cut every link. The mail is kept."""
        for listener in self._listeners:
            listener.close()
        await self.drop_links()

    async def drop_links(self) -> None:
        for link in self._smtp_links:
            if link.transport:
                link.transport.close()
        for writer in self._imap_links.values():
            writer.transport.abort()
        await asyncio.gather(*self._imap_links)

    async def write(
        self,
        sender: str,
        to: str,
        subject: str,
        text: str,
        headers: Mapping[str, str] | None = None,
        files: Mapping[str, bytes] | None = None,
    ) -> Carried:
        """Send a mail as a person outside would, for whom the server vouches."""
        message, domain = EmailMessage(policy.SMTP), parseaddr(sender)[1].rpartition("@")[2]
        identity = {"Date": formatdate(localtime=True), "Message-ID": make_msgid(domain=NAME)}
        for name, value in {
            "Authentication-Results": f"{NAME}; dmarc=pass header.from={domain}",
            "From": sender,
            "To": to,
            "Subject": subject,
            **identity,
            **(headers or {}),
        }.items():
            message[name] = value
        message.set_content(text)
        for name, data in (files or {}).items():
            message.add_attachment(data, "application", "octet-stream", filename=name)
        recipients = tuple(address for _, address in getaddresses([to, *message.get_all("Cc", [])]))
        mail = Carried(parseaddr(sender)[1], recipients, bytes(message), time.time())
        self.written.append(mail)
        await self._deliver(mail)
        return mail

    async def reply(self, original: Carried, text: str, sender: str | None = None) -> Carried:
        """Answer as a mail client does: threaded, to the Reply-To, and above a quotation."""
        headers = original.message
        quoted = "".join(f"> {line}\n" for line in original.text.splitlines())
        return await self._in_thread(
            original,
            sender or original.recipients[0],
            headers.get("Reply-To", headers["From"]),
            f"{text}\n\nOn {headers['Date']}, {headers['From']} wrote:\n{quoted}",
        )

    async def follow_up(self, original: Carried, text: str) -> Carried:
        """Write again as a mail's sender, in its thread."""
        return await self._in_thread(original, original.message["From"], original.message["To"], text)

    async def _in_thread(self, original: Carried, sender: str, to: str, text: str) -> Carried:
        headers = original.message
        return await self.write(
            sender,
            to,
            f"Re: {original.subject.removeprefix('Re: ')}",
            text,
            {
                "In-Reply-To": headers["Message-ID"],
                "References": f"{headers.get('References', '')} {headers['Message-ID']}".strip(),
            },
        )

    def sent_to(self, address: str) -> list[Carried]:
        return [mail for mail in self.sent if address in mail.recipients]

    async def _take(self, sender: str, recipients: Sequence[str], raw: bytes) -> None:
        mail = Carried(sender, tuple(recipients), raw, time.time())
        self.sent.append(mail)
        await self._deliver(mail)

    async def _deliver(self, mail: Carried) -> None:
        # As most servers do, file name+anything@domain under name@domain (RFC 5233).
        for address in {re.sub(r"\+[^@]*", "", recipient.lower()) for recipient in mail.recipients}:
            if address in self.accounts:
                await self.accounts.store(address, mail.raw)

    def _open_imap(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        task = asyncio.create_task(self._serve_imap(reader, writer))
        self._imap_links[task] = writer
        task.add_done_callback(self._imap_links.pop)

    async def _serve_imap(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(ConnectionError):
            await self.accounts.serve_imap(reader, writer)

    def _open_smtp(self) -> SMTP:
        handler = Submission(self.accounts, self.faults, self._take)
        link = SMTP(
            handler,
            hostname=NAME,
            authenticator=handler.authenticate,
            auth_require_tls=False,
            enable_SMTPUTF8=True,
        )
        self._smtp_links.add(link)
        return link
