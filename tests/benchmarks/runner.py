"""Runs the benchmarks, each in a process of its own, and fails if one misses its target or crashes."""

import argparse
import json
import time
import traceback
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from datetime import UTC, datetime
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path

from tests.benchmarks.figures import Skipped, log_only_trouble

HERE = Path(__file__).parent
REPORT = HERE.parents[1] / "build" / "bench.json"
NAMES = sorted(file.stem.removeprefix("bench_") for file in HERE.glob("bench_*.py"))


def measure(name):
    """Prints a benchmark's figures as they come, and returns them with what stopped it, if anything did."""
    result = {"figures": []}
    try:
        for figure in import_module(f"tests.benchmarks.bench_{name}").measure():
            print(f"  {figure}", flush=True)
            result["figures"].append(figure.as_json())
    except Skipped as reason:
        result["skipped"] = str(reason)
    except Exception as error:  # noqa: BLE001 - the other benchmarks must still run
        traceback.print_exc()
        result["crashed"] = repr(error)
    return result


def run(name):
    print(name, flush=True)
    at, began = datetime.now(UTC).isoformat(timespec="seconds"), time.perf_counter()
    try:
        with ProcessPoolExecutor(1, get_context("spawn"), log_only_trouble) as process:
            result = process.submit(measure, name).result()
    except BrokenProcessPool:
        result = {"figures": [], "crashed": "Its process died."}
    seconds = round(time.perf_counter() - began, 1)
    print(f"  took {seconds:.0f} s", flush=True)
    return {"benchmark": name, "at": at, "seconds": seconds, **result}


def save(result):
    """Replaces only this benchmark's entry, so that running one again keeps the others."""
    earlier = json.loads(REPORT.read_text()) if REPORT.exists() else []
    others = [each for each in earlier if each.get("benchmark") in set(NAMES) - {result["benchmark"]}]
    REPORT.parent.mkdir(exist_ok=True)
    REPORT.write_text(json.dumps([*others, result], indent=2))


def conclude(results):
    """Prints what was skipped, crashed or missed, and returns whether the run passes."""
    figures = [figure for result in results for figure in result["figures"]]
    missed = [figure for figure in figures if not figure["met"]]
    seconds = sum(result["seconds"] for result in results)
    print(f"\n{len(figures) - len(missed)} of {len(figures)} figures met their targets, in {seconds:.0f} s.")
    for result in results:
        for ending in result.keys() & {"skipped", "crashed"}:
            print(f"{ending.capitalize()}: {result['benchmark']}. {result[ending]}")
    for figure in missed:
        print(f"Missed: {figure['name']}: {figure['median']:.2f}, with a target of {figure['target']:g}.")
    return not missed and not any("crashed" in result for result in results)


def main(arguments=None):
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"only these, of: {', '.join(NAMES)}")
    names = parser.parse_args(arguments).names or NAMES
    if unknown := [name for name in names if name not in NAMES]:
        parser.error(f"no benchmark is named {unknown[0]}. There are: {', '.join(NAMES)}")
    results = []
    for name in names:
        results.append(run(name))
        save(results[-1])
    return conclude(results)
