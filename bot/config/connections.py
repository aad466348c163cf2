"""The model, Slack and the mailboxes: where they are and how to sign in."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from bot.config.section import Section
from bot.config.values import (
    Count,
    Dollars,
    EmailAddress,
    LocalPath,
    Many,
    PositiveDelay,
    Secret,
    SecureUrl,
    Text,
    WebUrl,
    matching,
    require_tls,
    url_of,
)
from policy.clock import Duration

PROVIDERS = {
    "gmail": {"imap": "imaps://imap.gmail.com:993", "smtp": "smtp://smtp.gmail.com:587"},
    "microsoft": {"imap": "imaps://outlook.office365.com:993", "smtp": "smtp://smtp.office365.com:587"},
}


class PriceSettings(Section):
    """Dollars per million tokens."""

    input: Dollars
    output: Dollars


class ModelSettings(Section):
    shorthand = "name"

    name: Annotated[str, matching(r"[\w/-]+:\S+", "Write provider:model, like openai-chat:my-model.")]
    base_url: WebUrl | None = None
    api_key: Secret | None = None
    price: PriceSettings | None = None
    effort: Literal["none", "low", "medium", "high"] | None = None
    max_tokens: Count | None = None
    timeout: PositiveDelay = Duration(600)
    pictures: bool | None = None


class SlackSettings(Section):
    bot_token: Secret
    app_token: Secret | None = None
    signing_secret: Secret | None = None
    api_url: Annotated[SecureUrl, AfterValidator(lambda url: url.rstrip("/") + "/")] = (
        "https://slack.com/api/"
    )
    command: Annotated[str, matching(r"/[a-z0-9_-]{1,31}", "Write it like /signoff.")] = "/signoff"
    poll: PositiveDelay = Duration(300)

    @model_validator(mode="after")
    def _has_one_mode(self) -> Self:
        self.exactly_one("app_token", "signing_secret")
        return self


class OAuthSettings(Section):
    client_id: Text
    client_secret: Secret | None = None
    refresh_token: Secret | None = None
    tenant: Text | None = None
    token_url: SecureUrl | None = None
    authorize_url: SecureUrl | None = None
    scope: Text | None = None


class FolderNames(Section):
    """The names of a mailbox's special folders.

    A folder that is not named here is the one that the server marks for that use.
    """

    sent: Text | None = None
    drafts: Text | None = None
    archive: Text | None = None
    trash: Text | None = None


class MailboxSettings(Section):
    address: EmailAddress
    name: Annotated[str, Field(max_length=100)] = ""
    signature: Annotated[str, Field(max_length=2_000), AfterValidator(str.strip)] = ""
    forms: Many[EmailAddress] = ()
    provider: Literal["gmail", "microsoft"] | None = None
    imap: Annotated[str, url_of("imaps", "imap"), AfterValidator(require_tls)]
    smtp: Annotated[str, url_of("smtps", "smtp")]
    username: Text = Field(default_factory=lambda data: data.get("address"))
    password: Secret | None = None
    oauth: OAuthSettings | None = None
    graph: bool = False
    graph_url: SecureUrl = "https://graph.microsoft.com/v1.0"
    ca_file: LocalPath | None = None
    folders: FolderNames = Field(default_factory=FolderNames)
    file_sent: bool | None = None
    authserv_id: Text | None = None
    plus_addresses: bool = True
    replies_per_day: Count = 10
    poll: PositiveDelay = Duration(60)

    @model_validator(mode="before")
    @classmethod
    def _with_the_providers_servers(cls, data: Any) -> Any:
        return PROVIDERS.get(str(data.get("provider")), {}) | data if isinstance(data, dict) else data

    @model_validator(mode="after")
    def _can_sign_in(self) -> Self:
        self.exactly_one("password", "oauth")
        if self.graph and not (self.oauth and self.provider == "microsoft"):
            raise ValueError("Sending through Graph needs `provider: microsoft` and `oauth`.")
        if (oauth := self.oauth) and not self.provider:
            if not oauth.token_url:
                raise ValueError(
                    "OAuth needs to know where tokens come from. Add provider, or oauth.token_url."
                )
            if not (oauth.authorize_url or oauth.refresh_token or oauth.client_secret):
                raise ValueError(
                    "Add oauth.authorize_url for `signoff login`, or a refresh_token or client_secret."
                )
        return self
