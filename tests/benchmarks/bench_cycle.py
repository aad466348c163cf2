"""The approval cycle beside its peers. Each is started once, and in each round they take turns."""

import json
import sys
from contextlib import ExitStack
from statistics import median
from subprocess import PIPE, Popen

from tests.benchmarks import peers
from tests.benchmarks.figures import compared, spread

ROUNDS, TURN_SECONDS = 5, 0.7
PEERS = {
    "LangGraph graph": [peers.PYTHON, "-m", "tests.benchmarks.peer_langgraph", "--variant=graph"],
    "LangGraph agent": [peers.PYTHON, "-m", "tests.benchmarks.peer_langgraph", "--variant=agent"],
    "DBOS": [peers.PYTHON, "-m", "tests.benchmarks.peer_dbos"],
}
COMMANDS = {"Signoff": [sys.executable, "-m", "tests.benchmarks.cycle"], **PEERS}


def rate(process, seconds, concurrency):
    print(seconds, concurrency, file=process.stdin, flush=True)
    line = process.stdout.readline()
    assert line, f"{process.args} has stopped."
    return json.loads(line)["cycles_per_s"]


def race(database, targets, options=tuple):
    """A figure for each concurrency in `targets`. `options` is asked for each contender's own."""
    peers.require(peers.PYTHON)
    with ExitStack() as stack:
        pipes = {"stdin": PIPE, "stdout": PIPE, "text": True, "cwd": peers.ROOT}
        processes = {
            who: stack.enter_context(Popen([*command, "--turns", *options()], **pipes))
            for who, command in COMMANDS.items()
        }
        for concurrency, target in targets.items():
            for process in processes.values():  # So that each has opened its connections and threads.
                rate(process, TURN_SECONDS / 4, concurrency)
            rounds = [
                [rate(each, TURN_SECONDS, concurrency) for each in processes.values()] for _ in range(ROUNDS)
            ]
            name = f"approval cycle on {database}, {concurrency} at a time"
            yield figure(name, dict(zip(processes, zip(*rounds, strict=True), strict=True)), target)


def figure(name, rates, target):
    fastest = max(PEERS, key=lambda peer: median(rates[peer]))
    found = compared(f"{name}, against the fastest peer", rates["Signoff"], rates[fastest], "", target, True)
    return found._replace(detail="A second: " + ", ".join(f"{who} {spread(rates[who])}" for who in rates))


def measure():
    return race("SQLite", {1: 2.5, 32: 6})
