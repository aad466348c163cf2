"""Where Google and Microsoft sign a mailbox in, and what each must be asked for."""

from collections.abc import Mapping
from typing import NamedTuple

_OUTLOOK = "https://outlook.office.com"
_GRAPH = "https://graph.microsoft.com"


class SignIn(NamedTuple):
    token_url: str
    page: str | None
    """Where a person signs in. None if the application signs in as itself."""
    asking: Mapping[str, str]
    """What that page is asked for."""
    scope: str | None = None
    """Of the tokens for IMAP and SMTP."""
    graph_scope: str | None = None


def google(username: str) -> SignIn:
    # Without the last two, a second sign-in brings no refresh token.
    asking = {
        "scope": "https://mail.google.com/",
        "login_hint": username,
        "access_type": "offline",
        "prompt": "consent",
    }
    return SignIn(
        "https://oauth2.googleapis.com/token", "https://accounts.google.com/o/oauth2/v2/auth", asking
    )


def microsoft(tenant: str | None, *, as_person: bool, graph: bool) -> SignIn:
    """One consent covers both Outlook and Graph, but a token is for only one of them."""
    base = f"https://login.microsoftonline.com/{tenant or 'common'}/oauth2/v2.0"
    if not as_person:
        return SignIn(
            f"{base}/token", None, {}, "https://outlook.office365.com/.default", f"{_GRAPH}/.default"
        )
    reading = f"{_OUTLOOK}/IMAP.AccessAsUser.All"
    sending = f"{_GRAPH}/Mail.Send {_GRAPH}/Mail.Send.Shared" if graph else f"{_OUTLOOK}/SMTP.Send"
    both = f"{reading} {sending} offline_access"
    scopes = (f"{reading} offline_access", f"{sending} offline_access") if graph else (both, None)
    return SignIn(f"{base}/token", f"{base}/authorize", {"scope": both, "prompt": "select_account"}, *scopes)
