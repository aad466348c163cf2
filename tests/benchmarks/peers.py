"""Where the peers' scripts are, and the environments that `make bench` gives them."""

from pathlib import Path

from tests.benchmarks.figures import Skipped

ROOT = Path(__file__).parents[2]
SCRIPTS = Path(__file__).parent
PYTHON = ROOT / "build" / "peers" / "bin" / "python"


def python_of(package):
    """The interpreter for a package that needs an environment to itself."""
    return ROOT / "build" / package / "bin" / "python"


def require(*pythons):
    """Skips the rest of a benchmark unless these interpreters are there."""
    for python in pythons:
        if not python.exists():
            raise Skipped(f"It needs build/{python.parents[1].name}, which `make bench` installs.")
