"""An outside agent for the sandbox: its settings, and a client of the HTTP API."""

import json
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
