"""The whole `signoff kill` process, against a Python that only imports SQLAlchemy and pydantic."""

import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.figures import compared
from tests.harness import SIGNOFF, environment

ROUNDS = 7
HEAD = "people: {maya: {admin: true}}\nworkspaces: {ops: {approvers: [maya]}}\nworkers:\n"
WORKER = """\
  worker{number}:
    triggers:
      - schedule: "0 9 * * mon-fri"
    steps:
      - tool: notify
        args:
          text: It is nine o'clock.
"""


def milliseconds(command, folder):
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, env=environment(), check=True, capture_output=True)
    return (time.perf_counter() - start) * 1000


def measure():
    with TemporaryDirectory() as folder:
        workers = "".join(WORKER.format(number=number) for number in range(10))
        Path(folder, "signoff.yml").write_text(HEAD + workers)
        milliseconds([SIGNOFF, "enable", "--yes"], folder)
        commands = ([SIGNOFF, "kill"], [sys.executable, "-c", "import sqlalchemy, pydantic"])
        rounds = [[milliseconds(command, folder) for command in commands] for _ in range(ROUNDS)]
    yield compared("signoff kill, whole process", *zip(*rounds, strict=True), "ms", 2)
