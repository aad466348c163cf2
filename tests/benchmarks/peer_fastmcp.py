"""FastMCP's proxy in front of one program, which stays connected: `peer_fastmcp.py PORT PROGRAM`."""

import asyncio
import sys

from fastmcp import Client
from fastmcp.client.transports import StdioTransport
from fastmcp.server import create_proxy


async def serve(port, program):
    async with Client(StdioTransport(program, [])) as client:
        proxy = create_proxy(client)
        await proxy.run_http_async(host="127.0.0.1", port=int(port), show_banner=False, log_level="error")


if __name__ == "__main__":
    asyncio.run(serve(*sys.argv[1:]))
