"""Ports for the servers that tests start."""

import secrets
import socket
from contextlib import suppress


def free_port():
    """A port from below those that the system hands out, so that no connection takes it before it is used."""
    while True:
        with (
            suppress(OSError),
            socket.create_server(("127.0.0.1", 10_000 + secrets.randbelow(22_000))) as probe,
        ):
            return probe.getsockname()[1]
