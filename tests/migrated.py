"""New SQLite databases that open quickly: the first is migrated, and later ones are given its dump."""

import pytest

from storage import migrations

_upgrade = migrations.upgrade
_dump = []


def _upgrade_from_dump(connection, revision="head"):
    sqlite = connection.connection.driver_connection
    is_new = (
        connection.dialect.name == "sqlite" and not sqlite.execute("SELECT 1 FROM sqlite_master").fetchall()
    )
    if not is_new or revision != "head":
        _upgrade(connection, revision)
    elif _dump:
        for statement in _dump:
            sqlite.execute(statement)
    else:
        _upgrade(connection)
        _dump[:] = [line for line in sqlite.iterdump() if line not in ("BEGIN TRANSACTION;", "COMMIT;")]


@pytest.fixture(autouse=True)
def migrated_once(request):
    """The tests of storage run every migration themselves."""
    with pytest.MonkeyPatch.context() as patch:
        if request.path.parent.name != "storage":
            patch.setattr(migrations, "upgrade", _upgrade_from_dump)
        yield
