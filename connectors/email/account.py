"""Where a mailbox is, and how to sign in to it."""

import ssl
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from connectors import hosts
from connectors.errors import Unauthorized
from connectors.oauth import OAuth

_PORTS = {"imap": 143, "imaps": 993, "smtp": 587, "smtps": 465}


class ServerAddress(NamedTuple):
    host: str
    port: int
    tls: bool
    """From the first byte, as opposed to after STARTTLS or not at all."""

    @classmethod
    def at(cls, url: str) -> "ServerAddress":
        parts = urlsplit(url)
        return cls(parts.hostname or "", parts.port or _PORTS[parts.scheme], parts.scheme.endswith("s"))

    @property
    def is_loopback(self) -> bool:
        return hosts.is_loopback(self.host)

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"


class Graph(NamedTuple):
    """Microsoft's HTTP API, which sends in SMTP's place. It takes tokens of its own."""

    url: str
    oauth: OAuth


@dataclass(frozen=True, kw_only=True)
class Account:
    address: str
    imap: ServerAddress
    smtp: ServerAddress
    username: str
    credential: str | OAuth = field(repr=False)
    """A password, which may be an app password, or the means to get access tokens."""
    graph: Graph | None = None
    ca_file: Path | None = None
    folders: Mapping[str, str] = field(default_factory=dict)
    """Names for sent, drafts, archive or trash, where the server's own marks are not to be followed."""
    file_sent: bool | None = None
    """Whether to put a copy of what is sent in Sent. None: only if the server does not."""

    @property
    def sign_in_advice(self) -> str:
        """What to do when a server refuses the credential."""
        if isinstance(self.credential, str):
            if self.imap.host.endswith((".office365.com", ".outlook.com")):
                return "Microsoft 365 takes no passwords over IMAP. Use `oauth`."
            return f"Check the username {self.username} and the password (Gmail needs an app password)."
        if login := self.credential.login:
            return f"Sign in as someone who may use {self.username}. Run: signoff login {login}"
        return f"Check the username {self.username} and the oauth settings."


@cache
def tls_context(ca_file: Path | None) -> ssl.SSLContext:
    """The TLS settings that trust `ca_file`, or else the system's certificates.

    It reads the disk, so call it in a thread.
    """
    try:
        return ssl.create_default_context(cafile=ca_file)
    except OSError as error:
        raise Unauthorized(f"The ca_file {ca_file} cannot be used ({error}). Name a PEM file.") from error
