"""A throwaway PostgreSQL on loopback, and the fixtures that run a test on each database."""

import os
import pwd
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager
from importlib.util import find_spec
from itertools import count
from pathlib import Path

import pytest

from tests.ports import free_port

PASSWORD = "database-password"
_FOLDERS = [*map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)), *os.get_exec_path()]
INITDB = shutil.which("initdb", path=os.pathsep.join(_FOLDERS))


class Postgres:
    def __init__(self, root, options):
        self._root, self._options, self._numbers = root, options, count()
        # PostgreSQL refuses to run as root.
        owner = pwd.getpwnam("nobody") if os.getuid() == 0 else pwd.getpwuid(os.getuid())
        self._as_owner = {"user": owner.pw_uid, "group": owner.pw_gid, "cwd": root}
        self.port = free_port()
        (root / "password").write_text(PASSWORD)
        for path in (root, root / "password"):
            os.chown(path, owner.pw_uid, owner.pw_gid)
        options = "--username=signoff --pwfile=password --auth=scram-sha-256 --encoding=UTF8 --no-locale"
        subprocess.run(
            [INITDB, *options.split(), "--no-sync", "data"],
            check=True,
            stdout=subprocess.DEVNULL,
            **self._as_owner,
        )

    def url(self, name):
        return f"postgresql://signoff:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        name = f"test_{next(self._numbers)}"
        self.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def execute(self, statement):
        import psycopg

        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def start(self):
        import psycopg

        command = [Path(INITDB).with_name("postgres"), "-D", "data", "-h", "127.0.0.1", "-k", ""]
        command += ["-p", str(self.port), *self._options]
        with (self._root / "log").open("ab") as log:
            self._process = subprocess.Popen(command, stderr=log, **self._as_owner)
        while self._process.poll() is None:
            try:
                return self.execute("SELECT 1")
            except psycopg.OperationalError:
                time.sleep(0.05)
        raise RuntimeError((self._root / "log").read_text())

    def stop(self):
        """At once, as in a power cut: the next start recovers from the log."""
        self._process.send_signal(signal.SIGQUIT)
        self._process.wait()


@contextmanager
def running_postgres(*options):
    if not (INITDB and find_spec("psycopg")):
        pytest.skip("PostgreSQL is not installed")
    with tempfile.TemporaryDirectory(prefix="postgres") as root:
        server = Postgres(Path(root), options)
        server.start()
        try:
            yield server
        finally:
            server.stop()


@pytest.fixture(scope="session")
def postgres():
    # What a server has written outlasts its crash without fsync, which only guards against the machine's.
    with running_postgres("--fsync=off") as server:
        yield server


@pytest.fixture
def postgres_url(postgres):
    url = postgres.new_database()
    yield url
    postgres.execute(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")


@pytest.fixture
def database_url(request, tmp_path):
    """An empty database of each kind that `--database` names."""
    if request.param == "postgresql":
        return request.getfixturevalue("postgres_url")
    return f"sqlite:///{tmp_path / 'signoff.db'}"


def pytest_addoption(parser):
    parser.addoption(
        "--database",
        action="append",
        choices=("sqlite", "postgresql"),
        help="a database for the tests that can use either; may be given twice (default: sqlite)",
    )


def pytest_generate_tests(metafunc):
    if "database_url" in metafunc.fixturenames:
        always_both = metafunc.definition.get_closest_marker("on_both_databases")
        default = ["sqlite", "postgresql"] if always_both else ["sqlite"]
        metafunc.parametrize("database_url", metafunc.config.getoption("database") or default, indirect=True)


def pytest_configure(config):
    config.addinivalue_line("markers", "on_both_databases: use PostgreSQL too, unless --database is given")
