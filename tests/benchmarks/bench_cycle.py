"""The approval cycle beside its peers. Each round runs them all in turn, and the median round counts."""

import sys
from statistics import median

from tests.benchmarks import peers
from tests.benchmarks.figures import compared, spread

ROUNDS, CYCLES = 5, 300
COMMANDS = {"Signoff": [sys.executable, "-m", "tests.benchmarks.cycle"], **peers.PEERS}


def rounds(concurrency):
    return [
        {name: peers.run(command, CYCLES, concurrency) for name, command in COMMANDS.items()}
        for _ in range(ROUNDS)
    ]


def speed(name, results, target):
    rates = {who: [result[who]["cycles_per_s"] for result in results] for who in COMMANDS}
    fastest = max(peers.PEERS, key=lambda peer: median(rates[peer]))
    figure = compared(name, rates["Signoff"], rates[fastest], "a second", target, at_least=True)
    return figure._replace(
        detail="Cycles a second: " + ", ".join(f"{who} {spread(rates[who])}" for who in rates)
    )


def measure():
    peers.require(peers.PYTHON)
    yield speed("approval cycle, one at a time, against the fastest peer", rounds(1), 2.5)
    yield speed("approval cycle, 32 at a time, against the fastest peer", rounds(32), 6)
