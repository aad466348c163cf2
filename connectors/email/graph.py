"""Handing one message to Microsoft Graph, for a tenant that has SMTP AUTH off."""

from base64 import b64encode

from yarl import URL

from connectors import web
from connectors.email.account import Graph
from connectors.email.smtp import MAY_HAVE_GONE, LastStep
from connectors.errors import ConnectorError, Rejected, Unauthorized, Unavailable, Uncertain
from connectors.oauth import AccessTokens, Keeper

MOST_BYTES = 4_000_000
"""Of a request, in which the message is encoded once more."""
TIMEOUT = 120.0
"""Giving up early would leave a person to find out whether the message went."""


class GraphSender:
    def __init__(self, graph: Graph, username: str, keeper: Keeper | None) -> None:
        self._url = URL(graph.url) / "users" / username / "sendMail"
        self._tokens = AccessTokens(graph.oauth, keeper)

    async def submit(self, raw: bytes, last_step: LastStep | None = None) -> None:
        """Send a message to the recipients in its headers."""
        body = b64encode(raw)
        if len(body) > MOST_BYTES:
            raise Rejected(f"Encoded, the message is over Microsoft Graph's {MOST_BYTES // 10**6} MB.")
        token = await self._tokens.current()
        if last_step:
            await last_step()
        try:
            answer = await self._post(token, body, TIMEOUT)
        except Uncertain as error:
            raise Uncertain(f"Microsoft Graph {MAY_HAVE_GONE}") from error
        if answer.status != 202:
            raise _failure(answer, self._tokens)

    async def check(self) -> None:
        """Offer what is no message. Graph answers 400 to that, unless it objects to who is asking."""
        try:
            answer = await self._post(await self._tokens.current(), b"!", web.TIMEOUT)
            if answer.status != 400:
                raise _failure(answer, self._tokens)
        except Uncertain as error:
            raise Unavailable("Microsoft Graph is not answering as it should. Try again later.") from error

    async def _post(self, token: str, body: bytes, timeout: float) -> web.Response:
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "text/plain"}
        return await web.request("POST", self._url, headers=headers, body=body, timeout=timeout)


def _failure(answer: web.Response, tokens: AccessTokens) -> ConnectorError:
    match answer.data():
        case {"error": {"code": str(code), "message": str(message)}}:
            said = f"{answer.status} {code}: {message[:300]}"
        case _:
            said = str(answer.status)
    refused = f"Microsoft Graph refused to send ({said})."
    match answer.status:
        case 401 | 403:
            tokens.forget()  # A permission that is granted later is only in a newer token.
            return Unauthorized(f"{refused} Check that Signoff has Mail.Send, and may send as this mailbox.")
        case 404:
            return Unauthorized(f"{refused} Check that the username is a mailbox in Exchange Online.")
        case 429:
            return Unavailable(refused, answer.retry_after)
        case status if 400 <= status < 500 and status != 408:
            return Rejected(refused)
    return Uncertain(f"Microsoft Graph answered {said}. It {MAY_HAVE_GONE}")
