"""Bringing a database's schema up to date, with Alembic. Revisions are numbered files in `versions/`."""

from pathlib import Path

from sqlalchemy import Connection, inspect

from storage.errors import StorageError

_HERE = Path(__file__).parent


def revisions() -> list[str]:
    return sorted(file.name.partition("_")[0] for file in _HERE.glob("versions/[0-9]*.py"))


def is_current(connection: Connection) -> bool:
    """Whether the database has the newest schema.

    It answers without Alembic, which takes longer to import than most commands take to run.
    """
    if not inspect(connection).has_table("alembic_version"):
        return False
    stored = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    known = revisions()
    if stored not in known:
        raise StorageError(
            f"The database has schema {stored}, from a newer Signoff than this one, which knows up to"
            f" {known[-1]}. It was left untouched: upgrade Signoff, or restore a backup."
        )
    return bool(stored == known[-1])


def upgrade(connection: Connection, revision: str = "head") -> None:
    from alembic import command
    from alembic.config import Config

    from storage.migrations import likenesses

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_HERE).replace("%", "%%"))
    command.upgrade(config, revision)
    if revision == "head":
        likenesses.renew(connection)
