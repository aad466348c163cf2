"""From a mailbox's settings to the object that talks to its servers."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from dataclasses import replace
from typing import TYPE_CHECKING, Protocol

from pydantic import SecretStr

from bot.config import connections
from bot.config.schema import Config
from connectors import oauth
from connectors.email import providers
from connectors.email.account import Account, Graph, ServerAddress

if TYPE_CHECKING:
    from bot.tools.connections import Connections
    from connectors.email.mailbox import Mailbox
    from storage.store import Store


class MailUser(Protocol):
    """A node, or a job that runs on one."""

    @property
    def connections(self) -> "Connections": ...


async def shared_mailbox(host: MailUser, name: str) -> "Mailbox":
    """The node's one client for a mailbox.

    Triggers, tools and letters use one set of links. Nothing is connected to until it is needed.
    """
    return await host.connections.get(_open, name, host.connections.store)


@asynccontextmanager
async def _open(config: Config, name: str, store: "Store") -> AsyncIterator["Mailbox"]:
    from connectors.email.mailbox import Mailbox  # Every command lists the tools, and few need a mail client.

    with closing(Mailbox(_account(name, config.mailboxes[name]), _keeper(config, name, store))) as mailbox:
        yield mailbox


def takes_login(settings: connections.MailboxSettings) -> bool:
    """Whether a person signs the mailbox in, with `signoff login`."""
    return bool(settings.oauth and _sign_in(settings, settings.oauth).page)


async def log_in(config: Config, name: str, store: "Store", browser: oauth.Browser) -> None:
    """Have a person sign in a mailbox that takes a login."""
    settings, keeper = config.mailboxes[name], _keeper(config, name, store)
    assert settings.oauth and keeper
    way = _sign_in(settings, settings.oauth)
    await oauth.log_in(_oauth(name, settings.oauth, way), str(way.page), way.asking, keeper, browser)


def _keeper(config: Config, name: str, store: "Store") -> oauth.Keeper | None:
    settings = config.mailboxes[name]
    if not settings.oauth:
        return None
    from bot.tools import logins

    if configured := _told(settings.oauth.refresh_token):
        return logins.SealedTokens(store, name, lambda: configured)
    way = _sign_in(settings, settings.oauth)
    account = (way.token_url, settings.oauth.client_id, settings.username)
    if not way.page:  # An application has tokens to conceal, but no login to keep.
        return logins.SealedTokens(store, name, lambda: None)
    return logins.sealed_for(config, store, name, *account)


def _account(name: str, settings: connections.MailboxSettings) -> Account:
    credential: str | oauth.OAuth = _told(settings.password) or ""
    graph = None
    if settings.oauth:
        way = _sign_in(settings, settings.oauth)
        credential = _oauth(name, settings.oauth, way)
        if settings.graph:
            graph = Graph(settings.graph_url, replace(credential, scope=way.graph_scope))
    return Account(
        address=settings.address,
        imap=ServerAddress.at(settings.imap),
        smtp=ServerAddress.at(settings.smtp),
        username=settings.username,
        credential=credential,
        graph=graph,
        ca_file=settings.ca_file,
        folders=settings.folders.model_dump(exclude_none=True),
        file_sent=settings.file_sent,
    )


def _sign_in(mailbox: connections.MailboxSettings, settings: connections.OAuthSettings) -> providers.SignIn:
    """The provider's way to sign in, with whatever the configuration says in its place."""
    match mailbox.provider:
        case "gmail":
            usual = providers.google(mailbox.username)
        case "microsoft":
            as_person = bool(settings.refresh_token or settings.authorize_url or not settings.client_secret)
            usual = providers.microsoft(settings.tenant, as_person=as_person, graph=mailbox.graph)
        case None:
            usual = providers.SignIn("", None, {})
    way = usual._replace(
        token_url=settings.token_url or usual.token_url, page=settings.authorize_url or usual.page
    )
    if scope := settings.scope:
        return way._replace(scope=scope, asking={**way.asking, "scope": scope})
    return way


def _oauth(name: str, settings: connections.OAuthSettings, way: providers.SignIn) -> oauth.OAuth:
    return oauth.OAuth(
        token_url=way.token_url,
        client_id=settings.client_id,
        client_secret=_told(settings.client_secret),
        refresh_token=_told(settings.refresh_token),
        scope=way.scope,
        login=name if way.page else "",
    )


def _told(secret: SecretStr | None) -> str | None:
    return secret.get_secret_value() if secret else None
