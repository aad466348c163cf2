"""Running the peers' scripts, in the environment that `make bench` gives them."""

import json
import subprocess
from pathlib import Path

from tests.benchmarks.figures import Skipped

ROOT = Path(__file__).parents[2]
SCRIPTS = Path(__file__).parent
PYTHON = ROOT / "build" / "peers" / "bin" / "python"
PEERS = {
    "LangGraph graph": [PYTHON, SCRIPTS / "peer_langgraph.py", "--variant", "graph"],
    "LangGraph agent": [PYTHON, SCRIPTS / "peer_langgraph.py", "--variant", "agent"],
    "DBOS": [PYTHON, SCRIPTS / "peer_dbos.py", "--variant", "tuned"],
}


def python_of(package):
    """The interpreter for a package that needs an environment to itself."""
    return ROOT / "build" / package / "bin" / "python"


def require(*pythons):
    """Skips the rest of a benchmark unless these interpreters are there."""
    for python in pythons:
        if not python.exists():
            raise Skipped(f"It needs build/{python.parents[1].name}, which `make bench` installs.")


def run(command, cycles, concurrency):
    options = ["--cycles", str(cycles), "--concurrency", str(concurrency)]
    # A process inherits its parent's peak memory, so a small shell stands between.
    done = subprocess.run(
        ["sh", "-c", '"$@"; exit $?', "sh", *command, *options],
        cwd=ROOT,
        check=True,
        capture_output=True,
        text=True,
    )
    return json.loads(done.stdout)
