"""`signoff` commands that start quickly: each is forked from a server that has imported the libraries.

A command still imports Signoff's own modules, and has its own process, streams, folder and environment.
Of the signals sent to it only those that end it have any effect, so tests of signals start the real program.
"""

import atexit
import gc
import marshal
import os
import select
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path

LIBRARIES = """
    aiohttp.web aioimaplib aiosmtplib alembic.command alembic.config apscheduler.schedulers.asyncio cronsim
    cryptography.fernet dotenv filelock genai_prices.data httpx2 imapclient inscriptis jinja2.sandbox jmespath
    jsonschema markdown_it mcp oauthlib.oauth2 openai.resources.chat prometheus_client pydantic quotequail
    pydantic_ai.models.openai rapidfuzz.distance regex rich.progress rich.table ruamel.yaml
    slack_bolt.async_app sqlalchemy.dialects.postgresql sqlalchemy.dialects.sqlite sqlalchemy.ext.asyncio
    structlog typer
"""

# The process that a test starts. It hands over all that it was given, and ends as the fork does.
_LAUNCHER = """
import marshal, os, socket, sys
server = socket.socket(socket.AF_UNIX)
server.connect(sys.argv[1])
socket.send_fds(server, [b"."], [0, 1, 2])
server.sendall(marshal.dumps((sys.argv[2:], os.getcwd(), dict(os.environ))))
os._exit(server.recv(1)[0])
"""


@cache
def forked_signoff():
    """The words that stand for `signoff` in a command line. The first call starts the server."""
    folder = tempfile.TemporaryDirectory(prefix="forks")
    address = str(Path(folder.name, "socket"))
    with socket.create_server(address, family=socket.AF_UNIX) as listener:
        command = [sys.executable, "-P", __file__, str(listener.fileno())]
        # Python sets its streams up for the kind of file that it first finds there.
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        server = subprocess.Popen(command, pass_fds=[listener.fileno()], **pipes)

    @atexit.register
    def stop():
        sys.stderr.buffer.write(server.communicate()[1])
        folder.cleanup()

    return sys.executable, "-I", "-S", "-c", _LAUNCHER, address


def _serve(listener):
    """Returns only in a fork, with the connection of its launcher. It ends when its standard input does."""
    gc.disable()
    for library in LIBRARIES.split():
        import_module(library)
    gc.freeze()
    gc.enable()
    while listener in select.select([listener, sys.stdin], [], [])[0]:
        launcher, _ = listener.accept()
        if not os.fork():
            listener.close()
            return launcher
        launcher.close()
        _reap()
    _reap()
    os._exit(0)


def _reap():
    """Ignoring SIGCHLD would do, but `time make test` would then leave the commands out."""
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass


def _watch(command, launcher):
    """Kill the command if its launcher ends, and otherwise pass on its exit status as a shell would."""

    def kill():
        with suppress(OSError):  # Both may have ended.
            launcher.recv(1)
            os.kill(command, signal.SIGKILL)

    threading.Thread(target=kill).start()
    status = os.waitstatus_to_exitcode(os.waitpid(command, 0)[1])
    with suppress(OSError):
        launcher.send(bytes([status if status >= 0 else 128 - status]))
    os._exit(0)


def _take_the_place_of(launcher):
    for number, stream in enumerate(socket.recv_fds(launcher, 1, 3)[1]):
        os.dup2(stream, number)
        os.close(stream)
    with launcher, launcher.makefile("rb") as request:
        words, folder, variables = marshal.load(request)
        if command := os.fork():
            _watch(command, launcher)
    sys.argv = ["signoff", *words]
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(variables)


def _leave(statuses):
    """Python takes longer to unload the libraries than most commands take to run."""
    if statuses and isinstance(statuses[0], int):
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(statuses[0])


if __name__ == "__main__":
    statuses = []
    atexit.register(_leave, statuses)  # The first to be registered is the last to run.
    _take_the_place_of(_serve(socket.socket(fileno=int(sys.argv[1]))))
    try:
        import_module("bot.cli").main()
    except SystemExit as ending:
        statuses.append(ending.code)
        raise
