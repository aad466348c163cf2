import pkgutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import UTC
from importlib import import_module

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

import storage
from bot.governance import controls, decide
from policy.actions import State
from storage import actions, engines, migrations, receipts, verification
from storage.copy import Copy
from storage.database import Database
from storage.drivers import CursorDriver
from storage.errors import StorageError
from storage.schema import metadata
from storage.transaction import Tx
from tests.engine import MAYA
from tests.storage.schemas import FOLDER, SETTINGS, world_of_the_fixtures

pytestmark = pytest.mark.on_both_databases


def differences(tx):
    for module in pkgutil.iter_modules(storage.__path__):
        import_module(f"storage.{module.name}")
    return compare_metadata(MigrationContext.configure(tx.connection), metadata)


def install_fixture(revision, url, folder):
    """The stored SQL is SQLite's, so PostgreSQL is migrated as far as that revision and given its rows."""
    stored = folder / ("signoff.db" if url.startswith("sqlite") else "stored.db")
    with closing(sqlite3.connect(stored)) as connection:
        connection.executescript((FOLDER / f"{revision}.sql").read_text(encoding="utf-8"))
    if not url.startswith("sqlite"):
        source, target = engines.connect(f"sqlite:///{stored}").engine, engines.connect(url).engine
        with source.begin() as reading, target.begin() as writing:
            migrations.upgrade(writing, revision)
            ends = (Tx(each, CursorDriver(each), 0, UTC, ()) for each in (reading, writing))
            list(Copy.between(*ends).batches())
        source.dispose()
        target.dispose()


def test_the_migrations_build_exactly_the_tables_that_the_code_uses(database_url):
    with closing(Database(database_url)) as database, database.reading() as tx:
        assert differences(tx) == []


def test_processes_that_start_together_on_an_empty_database_migrate_it_once(database_url):
    command = [sys.executable, "-c", f"from storage.database import Database; Database({database_url!r})"]
    processes = [subprocess.Popen(command) for _ in range(3)]
    assert [process.wait() for process in processes] == [0, 0, 0]


@pytest.mark.parametrize("revision", migrations.revisions())
async def test_a_database_of_each_version_opens_and_its_work_goes_on(revision, database_url, tmp_path):
    install_fixture(revision, database_url, tmp_path)
    world = world_of_the_fixtures(tmp_path, database_url)
    async with world.engine(SETTINGS, enabled=False) as engine:
        assert await engine.node.store.read(differences) == []
        assert len(await engine.actions(State.UNKNOWN)) == 1
        [pending] = await engine.actions(State.PENDING)
        assert (await engine.do(decide.accept, MAYA, pending.id)).ok
        await engine.settle()
        assert world.effects == []

        await engine.write(controls.resume, MAYA, "worker:support")
        assert len(await engine.receipts("finished")) == 2
        assert world.effects == [("send", "zoë@client.test")]
        await engine.node.store.read(lambda tx: verification.verify(tx, verification.chain_rows(tx), None))


async def test_what_the_first_version_ran_is_known_when_it_is_proposed_again(database_url, tmp_path):
    install_fixture("0001", database_url, tmp_path)
    async with world_of_the_fixtures(tmp_path, database_url).engine(SETTINGS, enabled=False) as engine:
        alike = {action.state for action in await engine.actions() if action.likeness}
        assert alike == {State.EXECUTED, State.UNKNOWN, State.PENDING}
        [pending] = await engine.actions(State.PENDING)
        answer = await engine.do(decide.edit, MAYA, pending.id, {"amount": 12.5})
        assert "may already have been done: accepted by omar" in answer.text


def test_a_stored_refund_is_known_again_under_another_reason(tmp_path):
    file = tmp_path / "signoff.db"
    install_fixture("0002", f"sqlite:///{file}", tmp_path)
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute(
            "UPDATE actions SET call = json_set(call, '$.risk', 'spend', '$.args.why', 'It broke')"
        )
    with closing(Database(f"sqlite:///{file}")) as database, database.reading() as tx:
        [done] = actions.in_states(tx, [State.UNKNOWN])
    assert done.likeness == done.call._replace(args=done.call.args | {"why": "Damaged"}).likeness()


def test_the_first_versions_tallies_learn_which_decisions_were_on_the_bots_own_calls(database_url, tmp_path):
    install_fixture("0001", database_url, tmp_path)
    stored = engines.connect(database_url).engine
    with stored.begin() as connection:
        connection.execute(text("UPDATE receipts SET rules = 'asks_first' WHERE kind = 'accepted'"))
    stored.dispose()
    with closing(Database(database_url)) as database, database.reading() as tx:
        tally = receipts.tally(tx, "support", "2026-01-01")
    assert tally["accepted"] == tally["own:accepted"] == 2


def test_a_database_from_a_newer_version_is_refused_untouched(database_url, tmp_path):
    def files():
        return {file: file.read_bytes() for file in tmp_path.iterdir()}

    with closing(Database(database_url)) as database, database.writing() as tx:
        tx.run(text("UPDATE alembic_version SET version_num = '9999'"))
    before = files()
    with pytest.raises(StorageError, match="schema 9999, from a newer Signoff"):
        Database(database_url)
    assert files() == before
    with database.reading() as tx:
        assert tx.value(text("SELECT version_num FROM alembic_version")) == "9999"
    database.close()
