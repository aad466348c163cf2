"""An outside agent's calls, through each way in."""

import asyncio
import json
from functools import partial

from bot.sandbox.waiting import until
from policy.actions import State
from tests.benchmarks.outside import LIMITS
from tests.benchmarks.wide.calls import accept
from tests.benchmarks.wide.driving import GENEROUS, prose
from tests.harness import SIGNOFF, environment
from tests.outside import CODER, TOKEN, Agent, mcp_client


async def calls(sandbox, size):
    """Each call has so many bytes, or a tenth where no more are taken. It gets a card, and is accepted."""
    (sandbox.folder / "files").mkdir()
    await sandbox.run(
        {"coder": CODER | {"tools": ["files.write"], "limits": LIMITS}}, GENEROUS, files="files"
    )
    agent, text = Agent(sandbox), prose(size)

    async def accepted(job, asking):
        async with sandbox.timing(job):
            answer = asyncio.ensure_future(asking)
            await until(lambda: answer.done() or sandbox.actions(State.PENDING), job)
            assert not answer.done(), answer.result()
            await sandbox.delivered()
            [proposal] = await sandbox.actions(State.PENDING)
            await sandbox.stopwatch.with_node(partial(accept, proposal.id))
            return await answer

    async def through_the_api(args):
        action = await agent.call("Write", args, wait=60, claim=True)
        assert (await agent.report(action, result=args)).body["state"] == State.EXECUTED

    async def command(*words, stdin=""):
        env = environment() | {"SIGNOFF_URL": f"http://127.0.0.1:{sandbox.port}", "SIGNOFF_TOKEN": TOKEN}
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), asyncio.subprocess.PIPE)
        process = await asyncio.create_subprocess_exec(SIGNOFF, *words, env=env, **pipes)
        out, said = await process.communicate(stdin.encode())
        assert process.returncode == 0, said
        return out

    await accepted("the HTTP API, with a text", through_the_api({"content": text}))
    rows = [{"n": n, "tags": ["a"]} for n in range(size // 25)]
    await accepted("the HTTP API, with many values", through_the_api({"rows": rows}))
    async with mcp_client(sandbox.port, "?wait=60") as client:
        result = await accepted(
            "/mcp", client.call_tool("files_write", {"path": "a.txt", "text": text[: size // 10]})
        )
        assert not result.is_error, result
    asked = json.dumps({"tool_name": "Write", "tool_input": {"content": prose(size, 1)}, "cwd": "/srv/shop"})
    assert b'"allow"' in await accepted(
        "signoff hook", command("hook", "claude-code", "--wait", "60", stdin=asked)
    )
    await accepted(
        "signoff guard", command("guard", "--wait", "60", "--", "true", *text[: size // 10].split())
    )
