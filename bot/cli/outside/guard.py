"""`signoff guard`: running a command once, after asking."""

import os
import shlex
import shutil
import signal
import subprocess
import time
from math import inf
from pathlib import Path

from bot.cli import output
from bot.cli.outside.client import Client, NoGoAhead
from bot.cli.outside.stopping import interrupt_on_stop, stop_signals
from policy.clock import DAY

TOOL = "shell"
NOT_RUN = 125
"""The exit status with which `env` and `timeout`, too, say that the command never started."""
REPORT_SECONDS = 60


def run(command: list[str], reason: str | None, wait: int | None) -> int:
    """Ask, run the command if it may, and report. Returns the status to exit with."""
    deadline = inf if wait is None else time.monotonic() + wait
    interrupt_on_stop()
    try:
        if not shutil.which(command[0]):
            raise NoGoAhead(f"There is no program named {command[0]}.")
        asked = {"command": shlex.join(command), "folder": _folder()}
        client = Client()
        request = client.submit(TOOL, asked, reason, report_within=DAY)
        if request.is_open:
            output.say(f"Waiting for a decision on {request.id}.", err=True)
        given = request.go_ahead(deadline)
    except (NoGoAhead, KeyboardInterrupt) as why:
        output.say(f"The command did not run. {str(why) or 'The wait was interrupted.'}", err=True)
        return NOT_RUN
    if given.args["command"] != asked["command"]:
        # The approver read and wrote a line for a shell.
        command = ["sh", "-c", given.args["command"]]
        output.say(f"{given.decided_by} edited the command to: {command[-1]}", err=True)
    status, ending = _ending_of(command, given.args["folder"] or ".")
    try:
        client.report(given.id, REPORT_SECONDS, ok=not status, result={"status": status}, message=ending)
    except (NoGoAhead, KeyboardInterrupt) as why:
        output.say(f"{ending} That could not be reported. {why}", err=True)
    return status


def _folder() -> str:
    try:
        return str(Path.cwd())
    except FileNotFoundError:
        raise NoGoAhead("The current folder no longer exists.") from None


def _ending_of(command: list[str], folder: str) -> tuple[int, str]:
    """Run a command to its end. Returns its status as a shell gives it, and a sentence."""
    early: list[int] = []
    handlers = {
        each: signal.signal(each, lambda received, _: early.append(received)) for each in stop_signals()
    }
    # The terminal sends its Ctrl-C to the command too, and a second one would cut its tidying short.
    handlers[signal.SIGINT] = signal.signal(signal.SIGINT, lambda *_: None)
    try:
        process = subprocess.Popen(
            command, cwd=folder, env=os.environ | {"PWD": str(Path(folder).absolute())}
        )
        for number in stop_signals():
            signal.signal(number, lambda received, _: process.send_signal(received))
        for received in early:
            process.send_signal(received)
        status = process.wait()
    except (OSError, ValueError) as error:
        ending = f"The command could not start: {error}."
        output.say(ending, err=True)
        return NOT_RUN, ending
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
    if status < 0:
        return 128 - status, f"The command was ended by signal {-status}."
    return status, f"The command exited with status {status}."
