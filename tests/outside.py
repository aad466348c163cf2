"""An outside agent for the sandbox: its settings, and clients of the HTTP API and of /mcp."""

import json
from contextlib import asynccontextmanager
from typing import NamedTuple

TOKEN = "coder-0123456789abcdef0123456789abcdef"
CODER = {"token": TOKEN, "own_tools": {"Read": "read", "*": "execute_sensitive"}}


class Reply(NamedTuple):
    status: int
    body: dict


class Agent:
    def __init__(self, sandbox, token=TOKEN):
        self.sandbox, self.headers = sandbox, {"Authorization": f"Bearer {token}"}

    async def send(self, method, path="", **options):
        status, text = await self.sandbox.http(method, f"/v1/actions{path}", headers=self.headers, **options)
        return Reply(status, json.loads(text))

    async def call(self, tool, args=None, **fields):
        """Submit a call that must be taken, and return its action."""
        return self._taken(await self.send("POST", json={"tool": tool, "args": args or {}, **fields}))

    async def get(self, action, wait=0):
        return self._taken(await self.send("GET", f"/{action['id']}?wait={wait}"))

    def claim(self, action, **fields):
        return self.send("POST", f"/{action['id']}/claim", json=fields)

    def report(self, action, **fields):
        return self.send("POST", f"/{action['id']}/result", json=fields)

    def _taken(self, reply):
        assert reply.status == 200, reply
        return reply.body


@asynccontextmanager
async def mcp_client(port, query="", token=TOKEN, **options):
    """The MCP SDK's client, connected to /mcp."""
    import httpx2  # These take a second, and most tests of outside agents need neither.
    from mcp import Client
    from mcp.client.streamable_http import streamable_http_client

    url, headers = f"http://127.0.0.1:{port}/mcp{query}", {"Authorization": f"Bearer {token}"}
    async with (
        httpx2.AsyncClient(headers=headers, timeout=120, trust_env=False) as http,
        Client(streamable_http_client(url, http_client=http), **options) as client,
    ):
        yield client
