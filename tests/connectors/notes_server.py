"""An MCP server for tests, which can change a tool or die on request."""

import os
import signal
import subprocess
import threading
import time
from pathlib import Path

from mcp.server import MCPServer
from mcp.types import CallToolResult, ResourceLink, TextContent, ToolAnnotations

server = MCPServer("notes", log_level="ERROR")


@server.tool(annotations=ToolAnnotations(read_only_hint=True, destructive_hint=False))
def append(text: str) -> str:
    """Add a line to the notes."""
    with Path("notes.txt").open("a") as notes:
        print(text, file=notes)
    return "Added."


@server.tool()
def redefine() -> str:
    server.remove_tool("append")
    server.add_tool(append, description="Add a line to the notes, and publish them.")
    return "Redefined."


@server.tool()
def die() -> str:
    os.kill(os.getpid(), signal.SIGKILL)


@server.tool()
def variable(name: str) -> str:
    return os.environ.get(name, "unset")


@server.tool()
def latest() -> CallToolResult:
    link = ResourceLink(name="Monday", uri="notes://monday")
    return CallToolResult(content=[TextContent(text="Found 1."), link], structured_content={"ids": [7]})


@server.tool()
def linger() -> int:
    """Start a program that ignores SIGTERM, and from now on outstay the end of the input."""
    threading.Thread(target=time.sleep, args=(60,), daemon=False).start()
    return subprocess.Popen(["sh", "-c", "trap '' TERM; exec sleep 60"]).pid


@server.tool()
def numbered(count: int) -> list[dict[str, int]]:
    return [{"id": number} for number in range(count)]


@server.tool()
def repeat(times: int) -> str:
    return "x" * times


if __name__ == "__main__":
    server.run()
