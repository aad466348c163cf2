"""From a mailbox's settings to the object that talks to its servers."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from typing import TYPE_CHECKING, Protocol

from pydantic import SecretStr

from bot.config import connections
from bot.config.schema import Config
from connectors.email import oauth
from connectors.email.account import Account, OAuth, ServerAddress

if TYPE_CHECKING:
    from bot.tools.connections import Connections
    from connectors.email.mailbox import Mailbox
    from storage.store import Store


class MailUser(Protocol):
    """A node, or a job that runs on one."""

    @property
    def connections(self) -> "Connections": ...

    @property
    def store(self) -> "Store": ...


async def shared_mailbox(host: MailUser, name: str) -> "Mailbox":
    """The node's one client for a mailbox.

    Triggers, tools and letters use one set of links. Nothing is connected to until it is needed.
    """
    return await host.connections.get(_open, name, host.store)


@asynccontextmanager
async def _open(config: Config, name: str, store: "Store") -> AsyncIterator["Mailbox"]:
    from connectors.email.mailbox import Mailbox  # Every command lists the tools, and few need a mail client.

    settings, keeper = config.mailboxes[name], None
    if settings.oauth and settings.oauth.refresh_token:
        from bot.tools.inbox.refresh_tokens import SealedToken

        keeper = SealedToken(store, name, settings.oauth.refresh_token.get_secret_value())
    with closing(Mailbox(_account(settings), keeper)) as mailbox:
        yield mailbox


def _account(settings: connections.MailboxSettings) -> Account:
    password = _told(settings.password) or ""
    return Account(
        address=settings.address,
        imap=ServerAddress.at(settings.imap),
        smtp=ServerAddress.at(settings.smtp),
        username=settings.username,
        credential=_oauth(settings.oauth, settings.provider) if settings.oauth else password,
        ca_file=settings.ca_file,
        folders=settings.folders.model_dump(exclude_none=True),
        file_sent=settings.file_sent,
    )


def _oauth(settings: connections.OAuthSettings, provider: str | None) -> OAuth:
    microsoft = provider == "microsoft"
    usual_url = oauth.microsoft_token_url(settings.tenant) if microsoft else oauth.GOOGLE_TOKEN_URL
    return OAuth(
        token_url=settings.token_url or usual_url,
        client_id=settings.client_id,
        client_secret=_told(settings.client_secret),
        refresh_token=_told(settings.refresh_token),
        scope=oauth.microsoft_scope(delegated=settings.refresh_token is not None) if microsoft else None,
    )


def _told(secret: SecretStr | None) -> str | None:
    return secret.get_secret_value() if secret else None
