"""Having files read by another process, so that one which hangs, balloons or crashes costs only itself."""

import json
import os
import signal
import sys
import threading
from contextlib import suppress
from subprocess import DEVNULL, PIPE, Popen

from connectors.documents.formats import FileContent, FileFormat, FileLimits, too_large

_ONE_AT_A_TIME = threading.Lock()
"""The bot has memory to spare for one file."""


class FileReader:
    """Reads files in a process that it starts when needed and keeps until it is closed.

    However small a file, that process may take all its memory, so hold a `bulk.turn` until it is closed.
    """

    def __init__(self, limits: FileLimits) -> None:
        self._limits = limits
        self._process: Popen[bytes] | None = None
        self._is_closed = False

    def read(self, data: bytes, kind: FileFormat) -> FileContent:
        """Read a file, or say why not. This blocks, so call it in a thread."""
        if len(data) > self._limits.size:
            return too_large(self._limits)
        with _ONE_AT_A_TIME:
            process = self._process = self._process or self._start()
            if self._is_closed:  # While this waited for its turn.
                self._stop()
            assert process.stdin and process.stdout
            with suppress(OSError, ValueError):  # It has ended, and its status says why.
                process.stdin.writelines([json.dumps([kind, len(data)]).encode(), b"\n", data])
                process.stdin.flush()
                return FileContent(*json.loads(process.stdout.readline()))
            self._stop()
        if process.returncode == -signal.SIGALRM:
            return FileContent(problem=f"it takes over {self._limits.seconds:g} seconds to read")
        return FileContent(problem="it is damaged, or takes too much memory to read")

    def close(self) -> None:
        """End the process, and with it any `read` under way."""
        self._is_closed = True
        self._stop()

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()

    def _start(self) -> Popen[bytes]:
        # None of the bot's variables are passed on, since they hold its secrets.
        variables = {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
        variables |= {name: os.environ[name] for name in ("LD_LIBRARY_PATH",) if name in os.environ}
        command = [sys.executable, "-P", "-m", "connectors.documents.extraction", json.dumps(self._limits)]
        # In a session of its own, it is spared the Ctrl-C that is meant for the bot.
        return Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=variables, start_new_session=True)
