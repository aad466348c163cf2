"""The ways that storage fails."""

from sqlalchemy.exc import DBAPIError, OperationalError

_READ_ONLY = "25006"
"""PostgreSQL's code for a write that it refuses as a standby, or when it is set to take none."""


class StorageError(Exception):
    """The database cannot be used as it is; the message says what to do."""


class StorageDown(StorageError):
    """The database is out of reach, locked, full or read-only. The same transaction may succeed later."""


def is_outage(error: BaseException) -> bool:
    """Whether an error inside a transaction is the database's trouble, and no fault of the transaction."""
    if not isinstance(error, DBAPIError):
        return False
    is_read_only = getattr(error.orig, "sqlstate", None) == _READ_ONLY
    return isinstance(error, OperationalError) or error.connection_invalidated or is_read_only
