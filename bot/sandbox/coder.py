"""The sample company's coding agent. It asks over HTTP, as any outside agent does, and runs nothing."""

import asyncio
from typing import Any

import aiohttp

from bot.config.schema import Config

NAME = "coder"
COMMAND = "git push origin main"
_CALL = {
    "tool": "Bash",
    "args": {"command": COMMAND},
    "reason": "I fixed the rounding of VAT at checkout, and the tests pass.",
    "key": "push",
    "claim": True,
    "wait": 60,
}


def token_in(config: Config) -> str:
    token = config.workers[NAME].token
    assert token
    return token.get_secret_value()


async def ask_to_push(config: Config) -> None:
    """Ask, wait for the decision, and report if there was a go-ahead."""
    headers = {"Authorization": f"Bearer {token_in(config)}"}
    async with aiohttp.ClientSession(f"http://{config.listen}", headers=headers) as session:

        async def post(path: str, body: dict[str, Any]) -> Any:
            async with session.post(f"/v1/actions{path}", json=body, raise_for_status=True) as response:
                return await response.json()

        action = await post("", _CALL)
        while action["state"] in ("pending", "approved"):
            await asyncio.sleep(1)  # It is answered at once while it is approved but paused.
            action = await post("", _CALL)
        if action["go_ahead"]:
            await post(f"/{action['id']}/result", {"message": "This is the sandbox, so nothing was pushed."})
