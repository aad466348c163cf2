import json
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from tests.benchmarks import runner
from tests.benchmarks.figures import Skipped, compared


def meets():
    yield compared("speed", [30, 2, 8], [10, 2, 2], "a second", 2.5, at_least=True)


def misses():
    yield compared("time", [1, 3, 4], [1, 1, 1], "ms", 2)


def skips():
    raise Skipped("It needs a server.")


def crashes():
    yield from meets()
    raise OSError("No room.")


@pytest.fixture
def bench(monkeypatch, tmp_path):
    """Runs these benchmarks, and gives whether that passed and the saved report by benchmark."""
    known = {measure.__name__: measure for measure in (meets, misses, skips, crashes)}
    for name, measure in known.items():
        monkeypatch.setitem(sys.modules, f"tests.benchmarks.bench_{name}", SimpleNamespace(measure=measure))
    monkeypatch.setattr(runner, "NAMES", list(known))
    monkeypatch.setattr(runner, "REPORT", tmp_path / "bench.json")
    monkeypatch.setattr(runner, "ProcessPoolExecutor", lambda *_: ThreadPoolExecutor(1))

    def run(*names):
        passed = runner.main(names)
        return passed, {each["benchmark"]: each for each in json.loads(runner.REPORT.read_text())}

    return run


def test_a_figure_is_the_median_of_its_rounds_and_a_skip_is_named_at_the_end(bench, capsys):
    passed, report = bench("skips", "meets")
    [figure] = report["meets"]["figures"]
    assert (passed, figure["lowest"], figure["median"], figure["highest"]) == (True, 1, 3, 4)
    printed = capsys.readouterr().out
    assert "speed: 3.00 (1.00 to 4.00) in 3 rounds; at least 2.5, met." in printed
    assert printed.endswith("Skipped: skips. It needs a server.\n")


@pytest.mark.parametrize("trouble", ["misses", "crashes"])
def test_a_miss_or_a_crash_fails_the_run_and_loses_no_figure(bench, trouble):
    passed, report = bench(trouble, "meets")
    assert (passed, [len(each["figures"]) for each in report.values()]) == (False, [1, 1])
    passed, report = bench("meets")
    assert (passed, list(report)) == (True, [trouble, "meets"])
