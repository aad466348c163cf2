import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from storage.database import Database
from storage.traces import scrub


def test_another_checkpoint_is_waited_for_and_not_taken_for_a_reader(tmp_path):
    file = tmp_path / "signoff.db"

    def connect():
        return closing(sqlite3.connect(file, isolation_level=None, check_same_thread=False))

    with (
        closing(Database(f"sqlite:///{file}")) as database,
        connect() as writer,
        connect() as other,
        connect() as onlooker,
        ThreadPoolExecutor() as threads,
    ):
        writer.execute("BEGIN IMMEDIATE")  # It holds the other checkpoint up.
        while onlooker.execute("PRAGMA wal_checkpoint").fetchone()[1] >= 0:
            threads.submit(lambda: other.execute("PRAGMA wal_checkpoint(FULL)").fetchall())
            time.sleep(0.05)
        problem = threads.submit(scrub, database, rewrite=False)
        time.sleep(0.1)
        writer.execute("COMMIT")
        assert problem.result() is None
