"""Runs the benchmarks, each in a process of its own: `python -m tests.benchmarks [NAME...]`."""

import json
import sys
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path

from tests.benchmarks.figures import log_only_trouble

HERE = Path(__file__).parent
REPORT = HERE.parents[1] / "build" / "bench.json"


def main(names):
    figures = []
    for name in names or sorted(file.stem.removeprefix("bench_") for file in HERE.glob("bench_*.py")):
        with ProcessPoolExecutor(1, get_context("spawn"), log_only_trouble) as process:
            for figure in process.submit(import_module(f"tests.benchmarks.bench_{name}").measure).result():
                bound = f"{'at least' if figure.at_least else 'at most'} {figure.target:g}"
                verdict = "met" if figure.met else "MISSED"
                print(f"{figure.name}: {figure.ratio:.2f} ({bound}, {verdict}) {figure.detail}", flush=True)
                figures.append(figure)
    if not names:
        REPORT.parent.mkdir(exist_ok=True)
        REPORT.write_text(
            json.dumps([figure._asdict() | {"met": figure.met} for figure in figures], indent=2)
        )
    return all(figure.met for figure in figures)


if __name__ == "__main__":
    sys.exit(not main(sys.argv[1:]))
