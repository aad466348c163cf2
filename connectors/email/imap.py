"""One IMAP connection. Only this file knows aioimaplib, and it supplies what that library leaves out."""

import asyncio
import logging
import re
import ssl
from base64 import b64encode
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Self

from aioimaplib import aioimaplib
from imapclient.exceptions import ProtocolError
from imapclient.response_parser import parse_response

from connectors.email.account import Account, ServerAddress, tls_context
from connectors.errors import ConnectorError, Rejected, Unauthorized, Unavailable
from connectors.oauth import AccessTokens

TIMEOUT = 30.0
"""Seconds of silence after which a link counts as dead."""
SLOWEST_UPLOAD = 50_000
"""Bytes a second. A server says nothing while it receives a message."""

_SLICE = 4096
_TEMPORARY = ("[UNAVAILABLE]", "[INUSE]", "[LIMIT]", "[SERVERBUG]", "[THROTTLED]", "Server Unavailable")
# Exchange says these with BAD or NO, as if the command were at fault.
_THROTTLED = re.compile(r"Request is throttled(?:\. Suggested Backoff Time: (\d{1,7}) milliseconds)?")
_NOT_CONNECTED = "authenticated but not connected"

# Below this level the library logs whole messages and access tokens.
logging.getLogger("aioimaplib").setLevel(logging.WARNING)

ResponseLines = list[bytes | bytearray]
"""A response without its status line. A bytearray is a literal that the line before it announced."""


class LinkLost(Unavailable):
    """The link ended or fell silent. A command that was under way may have taken effect."""


class _Protocol(aioimaplib.IMAP4ClientProtocol):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(asyncio.get_running_loop())
        self.greetings: asyncio.Queue[bytes] = asyncio.Queue()
        self.continuations: deque[bytes] = deque()
        self.lost = False

    async def welcome(self, line: bytes) -> None:
        self.greetings.put_nowait(line)

    def data_received(self, data: bytes) -> None:
        # The library recurses once for each line that it is given, and overflows at about a thousand.
        for start in range(0, len(data), _SLICE):
            super().data_received(data[start : start + _SLICE])

    def connection_lost(self, exc: Exception | None) -> None:
        # The library would leave every waiter waiting.
        self.lost = True
        self.greetings.put_nowait(b"the link was closed")
        self.idle_queue.put_nowait([])
        for command in (self.pending_sync_command, *self.pending_async_commands.values()):
            if command is not None:
                command.close(b"", "LOST")

    def _continuation(self, line: bytes) -> None:
        # The library sends a literal only for APPEND, and never answers a refused token's challenge.
        if self.continuations:
            self.transport.write(self.continuations.popleft() + b"\r\n")
        else:
            super()._continuation(line)


class _Fetch(aioimaplib.FetchCommand):  # type: ignore[misc]
    """Keeps count of its open parentheses, where the library reads the whole response again at each line."""

    unclosed = 0
    heard_at = 0.0

    def append_to_resp(self, line: bytes | bytearray, result: str = "Pending") -> None:
        super().append_to_resp(line, result)
        if isinstance(line, bytes):
            self.unclosed += line.count(b"(") - line.count(b")")

    def wait_data(self) -> bool:
        return self.unclosed > 0

    def _reset_timer(self) -> None:
        # The library sets a new timer several times for each message.
        if (now := self._loop.time()) > self.heard_at + TIMEOUT / 100:
            self.heard_at = now
            super()._reset_timer()


class Connection:
    """One IMAP connection, which runs one command at a time. After LinkLost it is closed for good."""

    def __init__(self, server: ServerAddress, protocol: _Protocol) -> None:
        self._server = server
        self._protocol = protocol
        self.capabilities: frozenset[str] = frozenset()

    @classmethod
    async def open(cls, account: Account, tokens: AccessTokens | None) -> Self:
        connection = cls(account.imap, await _connect(account))
        with connection._closed_on_failure():
            await connection._sign_in(account, tokens)
            offered = b" ".join(await connection.run("CAPABILITY"))
        connection.capabilities = frozenset(offered.decode(errors="replace").upper().split())
        return connection

    @property
    def is_open(self) -> bool:
        return not self._protocol.lost

    def close(self) -> None:
        self._protocol.lost = True
        self._protocol.transport.abort()

    async def run(self, command: str, *arguments: str | bytes) -> ResponseLines:
        """Run a command such as "UID FETCH". Strings are sent as they are, and bytes as literals."""
        first, *rest = _pieces(arguments)
        self._protocol.continuations = deque(rest)
        return await self._execute(command, first.decode(), TIMEOUT + sum(map(len, rest)) / SLOWEST_UPLOAD)

    async def idle(self, seconds: float, on_news: Callable[[], None]) -> None:
        """Listen to the selected folder for a while. Ending the wait also proves the link alive."""
        with self._closed_on_failure():
            idling = asyncio.create_task(self._idles_to_the_end())
            listening = asyncio.create_task(self._listen(on_news))
            try:
                await asyncio.wait([idling, listening], timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
                if self.is_open and not idling.done():
                    self._protocol.idle_done()
                    await asyncio.wait([idling], timeout=TIMEOUT)
                if not (idling.done() and idling.result()):
                    raise self._lost()
            finally:
                idling.cancel()
                listening.cancel()

    async def _idles_to_the_end(self) -> bool:
        """The library would wait for an answer even on a link that has already ended."""
        protocol = self._protocol
        request = aioimaplib.IdleCommand(protocol.new_tag(), protocol.idle_queue)
        return self.is_open and (await protocol.execute(request)).result == "OK"

    async def _listen(self, on_news: Callable[[], None]) -> None:
        await self._protocol.wait_for_idle_response()
        on_news()  # Mail that came just before the server began to listen is not announced.
        while self.is_open:
            if any(line.endswith(b"EXISTS") for line in await self._protocol.idle_queue.get()):
                on_news()

    async def _sign_in(self, account: Account, tokens: AccessTokens | None) -> None:
        try:
            if tokens is None:
                await self.run("LOGIN", string(account.username), string(str(account.credential)))
            else:
                answer = f"user={account.username}\1auth=Bearer {await tokens.current()}\1\1"
                self._protocol.continuations = deque([b64encode(answer.encode()), b""])
                await self._execute("AUTHENTICATE", "XOAUTH2", TIMEOUT)
        except Rejected as error:
            if tokens:
                tokens.forget()
            raise Unauthorized(f"{error} {account.sign_in_advice}") from error
        # From here on the server judges what is allowed. The library does not count EXAMINE as selecting.
        self._protocol.state = aioimaplib.SELECTED

    async def _execute(self, command: str, arguments: str, timeout: float) -> ResponseLines:
        if not self.is_open:
            raise self._lost()
        prefix, _, name = command.rpartition(" ")
        parts = (self._protocol.new_tag(), *filter(None, [arguments]))
        if name == "FETCH":
            request = _Fetch(*parts, prefix=prefix, timeout=timeout)
        else:
            request = aioimaplib.Command(name, *parts, prefix=prefix, timeout=timeout)
        with self._closed_on_failure():
            try:
                result, (*lines, status) = await self._protocol.execute(request)
            except aioimaplib.CommandTimeout:
                raise self._lost() from None  # Its text is the command, which may hold the password.
            if result == "LOST":
                raise self._lost()
        if result == "OK":
            return list(lines)
        raise self._refusal(name, status.decode(errors="replace").rstrip("."))

    def _refusal(self, command: str, said: str) -> ConnectorError:
        refused = f"The IMAP server {self._server} refused {command}: {said}."
        if throttled := _THROTTLED.search(said):
            self.close()  # Exchange is about to, and a command that met its hanging up would be in doubt.
            return Unavailable(refused, retry_after=int(throttled[1] or 0) / 1000)
        if _NOT_CONNECTED in said:
            self.close()  # This link stays useless.
            return Unavailable(
                f"{refused} That usually passes. If it lasts, check that IMAP is on for the mailbox, "
                "and that whoever signed in has full access to it."
            )
        return Unavailable(refused) if said.startswith(_TEMPORARY) else Rejected(refused)

    def _lost(self) -> LinkLost:
        return LinkLost(f"The IMAP server {self._server} stopped answering.")

    @contextmanager
    def _closed_on_failure(self) -> Iterator[None]:
        """An interrupted command, a cancelled one included, leaves the link in an unknown state."""
        try:
            yield
        except BaseException:
            self.close()
            raise


async def _connect(account: Account) -> _Protocol:
    server = account.imap
    if not (server.tls or server.is_loopback):
        raise Unauthorized(f"Signing in to {server} without TLS would expose the password. Use imaps://.")
    context = await asyncio.to_thread(tls_context, account.ca_file) if server.tls else None
    loop = asyncio.get_running_loop()
    try:
        async with asyncio.timeout(TIMEOUT):
            transport, protocol = await loop.create_connection(
                _Protocol, server.host, server.port, ssl=context
            )
            try:
                greeting = await protocol.greetings.get()
                if not greeting.startswith(b"* OK"):
                    raise ConnectionError(greeting.decode(errors="replace"))
            except BaseException:
                transport.abort()
                raise
    except ssl.SSLCertVerificationError as error:
        raise Unauthorized(
            f"The certificate of {server} is not trusted ({error.verify_message}). "
            "Check the host name, or name its authority in ca_file."
        ) from error
    except OSError as error:
        raise Unavailable(
            f"The IMAP server {server} cannot be reached ({str(error) or 'no answer'}). "
            "Check the network, and the host and port in the mailbox's `imap`."
        ) from error
    protocol.state = aioimaplib.NONAUTH
    return protocol


def string(text: str) -> str | bytes:
    """Any text as one argument: quoted where IMAP allows that, and a literal otherwise."""
    return aioimaplib.quoted(text) if text.isascii() and text.isprintable() else text.encode()


def _pieces(arguments: tuple[str | bytes, ...]) -> list[bytes]:
    """A command's arguments, cut at each point where the client must wait to be asked for a literal."""
    pieces = [b""]
    for argument in arguments:
        if isinstance(argument, str):
            pieces[-1] += b" " + argument.encode()
        else:
            pieces[-1] += b" {%d}" % len(argument)
            pieces.append(argument)
    return [pieces[0].lstrip(), *pieces[1:]]


def values(lines: ResponseLines) -> tuple[Any, ...]:
    """A response as nested tuples of bytes and numbers."""
    records: list[Any] = []
    for line in lines:
        if isinstance(line, bytearray):
            records[-1] = (records[-1][0], bytes(line))
        else:
            records.append((line, b"") if line.endswith(b"}") else line)
    try:
        return tuple(parse_response(records))
    except ProtocolError as error:
        raise Unavailable("The IMAP server's answer could not be understood.") from error
