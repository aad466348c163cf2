"""A governed read through /mcp, beside two proxies that check and store nothing, on mcp-server-time."""

import asyncio
import multiprocessing
import subprocess
import sys
import time
from contextlib import AsyncExitStack, ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import aiohttp

from bot.sandbox.waiting import until
from tests.benchmarks import peers
from tests.benchmarks.figures import compared, log_only_trouble, medians
from tests.benchmarks.outside import serving
from tests.outside import mcp_client
from tests.ports import free_port

SERVER = str(Path(sys.executable).with_name("mcp-server-time"))
MCP_PROXY, FASTMCP = peers.python_of("mcp-proxy"), peers.python_of("fastmcp")
QUIET = "--log-level=CRITICAL"
"""mcp-proxy logs a ClosedResourceError whenever a client ends its session. Each answer is checked here."""
WARM_UP, CALLS = 20, 300
ZONES = ("UTC", "Europe/Oslo", "Asia/Tokyo", "America/Lima")
"""No call is the same as the one before it, so nothing that a side remembers of that can help."""
MODES = {"auto": "the newest protocol that each speaks", "legacy": "the 2025 protocol"}


def serve_signoff(folder, port):
    async def serve():
        clock = {"command": SERVER, "risks": {"get_current_time": "read"}, "outbound": False}
        async with serving(folder, port, ["clock.*"], mcp={"clock": clock}):
            await asyncio.Event().wait()

    log_only_trouble()
    asyncio.run(serve())


async def is_up(port):
    try:
        async with aiohttp.request("GET", f"http://127.0.0.1:{port}/healthz") as response:
            return response.status != 503
    except aiohttp.ClientConnectionError:
        return False


async def timed(client, tool, zone="UTC"):
    began = time.perf_counter()
    answer = await client.call_tool(tool, {"timezone": zone})
    took = time.perf_counter() - began
    assert "datetime" in answer.content[0].text, answer
    return took * 1000


async def compare(ports, mode):
    """Each one's milliseconds in each round. They take turns, call by call, and each goes first as often."""
    async with AsyncExitStack() as stack:
        calls = []
        for name, port in ports.items():
            await until(partial(is_up, port), name, timeout=120)
            client = await stack.enter_async_context(mcp_client(port, mode=mode))
            tool = next(each.name for each in (await client.list_tools()).tools if "current" in each.name)
            calls.append((name, partial(timed, client, tool)))
        times = {name: [] for name in ports}
        for turn in range(WARM_UP + CALLS):
            first = turn % len(calls)
            for name, call in calls[first:] + calls[:first]:
                times[name].append(await call(ZONES[turn % len(ZONES)]))
    return {name: medians(each[WARM_UP:]) for name, each in times.items()}


def figures_of(mode, times):
    for peer, target in (("mcp-proxy", 1), ("FastMCP", 0.5)):
        name = f"a read through /mcp / {peer}, with {MODES[mode]}"
        yield compared(name, times["Signoff"], times[peer], "ms", target)


def measure():
    peers.require(MCP_PROXY, FASTMCP)
    ports = {name: free_port() for name in ("Signoff", "mcp-proxy", "FastMCP")}
    commands = (
        [MCP_PROXY.with_name("mcp-proxy"), QUIET, f"--port={ports['mcp-proxy']}", SERVER],
        [FASTMCP, peers.SCRIPTS / "peer_fastmcp.py", str(ports["FastMCP"]), SERVER],
    )
    with TemporaryDirectory() as folder, ExitStack() as stack:
        for command in commands:
            stack.callback(stack.enter_context(subprocess.Popen(command, stdout=subprocess.DEVNULL)).kill)
        spawn = multiprocessing.get_context("spawn")
        signoff = spawn.Process(target=serve_signoff, args=(Path(folder), ports["Signoff"]))
        signoff.start()
        stack.callback(signoff.join)
        stack.callback(signoff.kill)
        return [figure for mode in MODES for figure in figures_of(mode, asyncio.run(compare(ports, mode)))]
