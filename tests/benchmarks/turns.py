"""Timing the approval cycle, in the same way for Signoff and each peer. The peers' Python imports it too."""

import argparse
import asyncio
import itertools
import json
import resource
import sys
import time

WARM_UP = 5


def command_line(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--cycles", type=int, default=300)
    parser.add_argument("--concurrency", type=int, default=1)
    parser.add_argument("--postgresql", metavar="URL", help="an empty database, to use in place of SQLite")
    parser.add_argument("--turns", action="store_true", help="take a turn for each line SECONDS CONCURRENCY")
    return parser


async def report(cycle, options):
    """Prints a JSON line for each turn. `cycle` takes a number, and gives seconds from accept to effect."""
    numbers = itertools.count()
    await _turn(cycle, itertools.islice(numbers, WARM_UP), 1)
    if not options.turns:
        print(json.dumps(await _turn(cycle, itertools.islice(numbers, options.cycles), options.concurrency)))
    while options.turns and (line := await asyncio.to_thread(sys.stdin.readline)):
        seconds, concurrency = line.split()
        print(json.dumps(await _turn(cycle, _lasting(float(seconds), numbers), int(concurrency))), flush=True)


def _lasting(seconds, numbers):
    end = time.perf_counter() + seconds
    return itertools.takewhile(lambda _: time.perf_counter() < end, numbers)


async def _turn(cycle, numbers, concurrency):
    latencies = []

    async def work():
        for number in numbers:
            latencies.append(await cycle(number) * 1e3)

    wall, cpu = time.perf_counter(), time.process_time()
    await asyncio.gather(*(work() for _ in range(concurrency)))
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    latencies.sort()
    return {
        "cycles_per_s": round(len(latencies) / wall, 1),
        "cpu_ms_per_cycle": round(cpu / len(latencies) * 1e3, 2),
        "p50_ms": round(latencies[len(latencies) // 2], 2),
        "p99_ms": round(latencies[int(len(latencies) * 0.99)], 2),
        "rss_mb": round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024),
    }
