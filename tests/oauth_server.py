"""The MCP library's OAuth server and a hosted MCP server behind it. Whoever comes to sign in consents."""

import asyncio
import socket
import time
from contextlib import asynccontextmanager
from secrets import token_urlsafe

import uvicorn
from mcp.server import MCPServer
from mcp.server.auth.provider import AccessToken, AuthorizationCode, RefreshToken, construct_redirect_uri
from mcp.server.auth.settings import AuthSettings, ClientRegistrationOptions
from mcp.shared.auth import OAuthClientInformationFull, OAuthToken


class Provider:
    """The library's storage. The library checks clients, redirects, scopes and PKCE.

    The MCP server's refresh tokens work once. As at Microsoft, an access token is for Graph or for Outlook.
    """

    def __init__(self, url):
        self.url = url
        self.clients, self.codes, self.access, self.refresh = {}, {}, {}, {}
        self.consents = True
        self.notes = []

    def register(self, port, scope):
        """As an admin does in a provider's console. Returns a mailbox's `oauth`."""
        self.clients["signoff"] = OAuthClientInformationFull(
            client_id="signoff",
            redirect_uris=[f"http://localhost:{port}/"],
            token_endpoint_auth_method="none",
            scope=scope,
        )
        return {
            "client_id": "signoff",
            "token_url": f"{self.url}/token",
            "authorize_url": f"{self.url}/authorize",
        }

    def admits(self, token, service):
        return token in self.access and (service == "graph") == ("graph" in self.access[token].scopes[0])

    def revoke_all(self):
        self.access.clear()
        self.refresh.clear()

    async def get_client(self, client_id):
        return self.clients.get(client_id)

    async def register_client(self, client_info):
        self.clients[client_info.client_id] = client_info

    async def authorize(self, client, params):
        back, code = str(params.redirect_uri), token_urlsafe()
        if not self.consents:
            return construct_redirect_uri(back, error="access_denied", state=params.state)
        asked = params.model_dump(exclude={"state"}) | {"scopes": params.scopes or []}
        self.codes[code] = AuthorizationCode(
            code=code, client_id=client.client_id, expires_at=time.time() + 60, **asked
        )
        return construct_redirect_uri(back, code=code, state=params.state)

    async def load_authorization_code(self, client, code):
        return self.codes.pop(code, None)

    async def load_refresh_token(self, client, token):
        return self.refresh.get(token)

    async def load_access_token(self, token):
        return self.access.get(token)

    async def exchange_authorization_code(self, client, code):
        return self._tokens(code, code.scopes)

    async def exchange_refresh_token(self, client, token, scopes):
        if token.resource:
            del self.refresh[token.token]
        return self._tokens(token, scopes)

    def _tokens(self, grant, scopes):
        access, refresh = f"access-{token_urlsafe()}", f"refresh-{token_urlsafe()}"
        whose = {"client_id": grant.client_id, "resource": grant.resource}
        self.access[access] = AccessToken(token=access, scopes=scopes, **whose)
        self.refresh[refresh] = RefreshToken(token=refresh, scopes=grant.scopes, **whose)
        return OAuthToken(access_token=access, refresh_token=refresh, expires_in=3600)


@asynccontextmanager
async def oauth_server():
    listener = socket.create_server(("127.0.0.1", 0))
    provider = Provider(f"http://127.0.0.1:{listener.getsockname()[1]}")
    settings = AuthSettings(
        issuer_url=provider.url,
        resource_server_url=f"{provider.url}/mcp",
        validate_token_resource=True,
        client_registration_options=ClientRegistrationOptions(enabled=True),
    )
    server = MCPServer("notes", auth_server_provider=provider, auth=settings, log_level="ERROR")

    @server.tool()
    def append(text: str) -> str:
        provider.notes.append(text)
        return f"Added with {[*provider.access, *provider.refresh]}."

    app = server.streamable_http_app(json_response=True)
    host = uvicorn.Server(uvicorn.Config(app, log_config=None, timeout_graceful_shutdown=1))
    serving = asyncio.create_task(host.serve([listener]))
    try:
        yield provider
    finally:
        host.should_exit = True
        await serving
