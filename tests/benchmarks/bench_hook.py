"""The whole `signoff hook` process for a read, against a bare Python script that posts the same request."""

import asyncio
import json
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.figures import compared, medians
from tests.harness import SIGNOFF, environment, open_sandbox
from tests.outside import CODER, TOKEN

CALLS = 25
CALL = json.dumps({"tool_name": "Read", "tool_input": {"file_path": "README.md"}, "cwd": "/srv/shop"})
BARE = """
import http.client, json, os, sys
call = json.load(sys.stdin)
body = {"tool": call["tool_name"], "args": call["tool_input"], "reason": "Working in " + call["cwd"],
        "key": os.urandom(16).hex(), "claim": True, "report_within": 0}
connection = http.client.HTTPConnection(os.environ["SIGNOFF_URL"].removeprefix("http://"))
headers = {"Authorization": "Bearer " + os.environ["SIGNOFF_TOKEN"]}
connection.request("POST", "/v1/actions", json.dumps(body).encode(), headers)
assert json.load(connection.getresponse())["go_ahead"]
print("{}")
"""


def milliseconds(command, env):
    start = time.perf_counter()
    done = subprocess.run(command, input=CALL, env=env, check=True, capture_output=True, text=True)
    assert done.stdout == "{}\n", done.stdout
    return (time.perf_counter() - start) * 1000


async def timings(folder):
    async with open_sandbox(folder) as sandbox:
        await sandbox.run({"coder": CODER})
        env = environment() | {"SIGNOFF_URL": f"http://127.0.0.1:{sandbox.port}", "SIGNOFF_TOKEN": TOKEN}
        commands = ([SIGNOFF, "hook", "claude-code"], [sys.executable, "-c", BARE])
        return await asyncio.to_thread(
            lambda: [[milliseconds(command, env) for command in commands] for _ in range(CALLS)]
        )


def measure():
    with TemporaryDirectory() as folder:
        hook, bare = zip(*asyncio.run(timings(Path(folder))), strict=True)
    yield compared("signoff hook, whole process", medians(hook), medians(bare), "ms", 1.5)
