"""The accounts and their folders, served over IMAP by pymap."""

import asyncio
from argparse import Namespace
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from email import message_from_bytes, policy
from email.message import EmailMessage

from proxyprotocol.sock import SocketInfoLocal
from pymap.backend.dict import Config, Login
from pymap.backend.dict.filter import FilterSet
from pymap.backend.dict.mailbox import MailboxData
from pymap.concurrent import Subsystem
from pymap.imap import IMAPServer
from pymap.parsing.message import AppendMessage
from pymap.parsing.specials import FetchRequirement
from pymap.parsing.specials.flag import Flag
from pymap.user import UserMetadata
from pysasl import SASLAuth
from pysasl.hashing import Cleartext
from pysasl.mechanism.login import LoginMechanism
from pysasl.mechanism.plain import PlainMechanism

from bot.sandbox.mail.folders import FolderSet

PASSWORD = "sandbox-password"
FOLDERS = ("Sent", "Drafts", "Archive", "Trash")


@dataclass(frozen=True)
class StoredMail:
    """A message as it lies in a folder."""

    uid: int
    flags: frozenset[str]
    raw: bytes
    arrived: datetime

    @property
    def message(self) -> EmailMessage:
        return message_from_bytes(self.raw, policy=policy.default)


class _Config(Config):
    @property
    def greeting(self) -> bytes:
        # pymap's own greeting looks up the machine's name in DNS, on the event loop.
        return b"Sandbox ready"

    @property
    def tls_auth(self) -> SASLAuth:
        # pymap's own searches every installed package for mechanisms, at each connection.
        return SASLAuth([PlainMechanism(), LoginMechanism()])


class Accounts:
    """Each account logs in with its address and its password."""

    def __init__(self) -> None:
        self._config = _Config(
            Namespace(proxy_protocol=None),
            host=None,
            port=0,
            tls_enabled=False,
            hash_context=Cleartext(),
            cpu_subsystem=Subsystem.for_asyncio(),
            invalid_user_sleep=0,
            demo_data=False,
            demo_user="",
            demo_password="",
        )
        self._folders: dict[str, FolderSet] = {}
        self._login = Login(self._config)
        self._imap = IMAPServer(self._login, self._config)

    def __contains__(self, address: str) -> bool:
        return address in self._login.users_dict

    async def add(self, address: str) -> None:
        folders = self._folders[address] = FolderSet()
        for name in FOLDERS:
            await folders.add_mailbox(name)
        self._config.set_cache[address] = (folders, FilterSet())
        self.set_password(address, PASSWORD)

    def set_password(self, address: str, password: str) -> None:
        self._login.users_dict[address] = UserMetadata(self._config, address, password=password)

    def admits(self, address: str, password: str) -> bool:
        return address in self and self._login.users_dict[address].password == password

    async def serve_imap(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        await self._imap(reader, writer, SocketInfoLocal(writer))

    async def store(
        self,
        address: str,
        raw: bytes,
        folder: str = "INBOX",
        flags: Iterable[str] = (),
        arrived: datetime | None = None,
    ) -> int:
        """Put a message into a folder and return its UID."""
        mailbox = await self._folder(address, folder)
        appended = AppendMessage(raw, arrived or datetime.now(UTC), frozenset(map(Flag, flags)))
        return (await mailbox.append(appended, recent=True)).uid

    async def stored(self, address: str, folder: str = "INBOX") -> list[StoredMail]:
        mailbox = await self._folder(address, folder)
        return [
            StoredMail(
                message.uid,
                frozenset(bytes(flag).decode() for flag in message.permanent_flags),
                bytes((await message.load_content(FetchRequirement.CONTENT)).get_body()),
                message.internal_date,
            )
            async for message in mailbox.messages()
        ]

    async def renumber(self, address: str) -> None:
        """Give the inbox a new UIDVALIDITY and new UIDs, as a migration to another server does."""
        messages = await self.stored(address)
        self._folders[address].renew_inbox()
        for message in messages:
            await self.store(address, message.raw, flags=message.flags, arrived=message.arrived)

    async def _folder(self, address: str, name: str) -> MailboxData:
        return await self._folders[address].get_mailbox(name)
