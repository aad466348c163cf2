"""The second schema."""

from collections import Counter
from datetime import UTC, datetime

import orjson
import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _add_likenesses()
    _mark_recurring_rows()
    _tally_own_calls()
    _add_outcomes()
    _index_the_queue()
    _add_cancellations()
    _add_pictures()
    _add_conversations()
    _add_personal_reminders()
    op.add_column("actions", sa.Column("started_at", sa.Double(), nullable=True))
    op.add_column("runs", sa.Column("bottleneck", sa.Text(), nullable=True))
    op.add_column("counters", sa.Column("earlier_period", sa.Text(), nullable=True))
    op.add_column("counters", sa.Column("earlier_count", sa.Integer(), nullable=True))
    op.add_column("incidents", sa.Column("cause", sa.Text(), nullable=True))
    op.add_column("notices", sa.Column("interruption", sa.Text(), nullable=True))


def _add_likenesses() -> None:
    """Every action that may yet run, or may have run, can be found by the call that would repeat it."""
    op.add_column("actions", sa.Column("likeness", sa.Text(), nullable=True))
    op.add_column("actions", sa.Column("again", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("actions", sa.Column("shown_to", sa.Text(), nullable=False, server_default="[]"))
    op.execute(  # Any value will do, since `likenesses.renew` replaces it.
        "UPDATE actions SET likeness = '' WHERE undoes IS NULL"
        " AND (state IN ('pending', 'approved', 'running', 'unknown', 'executed')"
        " OR (state = 'ignored' AND outcome LIKE '% chose to leave it.'))"
    )
    has_one = sa.text("likeness IS NOT NULL")
    columns = ["likeness", "state", "created_at", "run_id"]
    op.create_index("ix_actions_likeness", "actions", columns, sqlite_where=has_one, postgresql_where=has_one)


def _add_conversations() -> None:
    """The threads of a DM become one conversation."""
    op.add_column("runs", sa.Column("superseded", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("mails", sa.Column("topic", sa.Text(), nullable=False, server_default=""))
    has_one, columns = sa.text("thread IS NOT NULL"), ["subject", "id"]
    op.create_index("ix_signals_subject", "signals", columns, sqlite_where=has_one, postgresql_where=has_one)
    # This takes off the thread's timestamp, and then the colon before it.
    channel = "rtrim(rtrim(thread, '0123456789.'), ':')"
    op.execute(f"UPDATE signals SET thread = {channel} WHERE source = 'slack' AND thread LIKE 'slack_D%'")


def _index_the_queue() -> None:
    pending = sa.text("state = 'pending'")
    columns = [
        "state",
        "workspace",
        "worker",
        "route",
        "quorums",
        "votes",
        "created_at",
        "id",
        "snoozed_until",
    ]
    op.create_index("ix_actions_queue", "actions", columns, sqlite_where=pending, postgresql_where=pending)


def _add_outcomes() -> None:
    """A run that has failed is on show from now on, until someone retries or dismisses it."""
    op.add_column("runs", sa.Column("outcome", sa.Text(), nullable=True))
    op.add_column("runs", sa.Column("failed_at", sa.Double(), nullable=True))
    op.execute("UPDATE runs SET outcome = 'done' WHERE state = 'done'")
    op.execute("UPDATE runs SET failed_at = created_at WHERE state = 'failed'")
    op.execute("DELETE FROM incidents WHERE key LIKE 'trigger:%'")  # Nothing would end these any more.
    is_open, columns = sa.text("failed_at IS NOT NULL"), ["worker", "failed_at", "id"]
    op.create_index("ix_runs_failures", "runs", columns, sqlite_where=is_open, postgresql_where=is_open)


def _add_personal_reminders() -> None:
    op.create_table(
        "personal_reminders",
        sa.Column("id", sa.Text(), primary_key=True),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("person", "workspace", "worker", "text")),
        sa.Column("due_at", sa.Double(), nullable=False),
    )
    op.create_index("ix_personal_reminders_due_at", "personal_reminders", ["due_at"])


def _add_pictures() -> None:
    serial = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
    op.create_table(
        "pictures",
        sa.Column("signal_id", serial, primary_key=True, autoincrement=False),
        sa.Column("position", sa.Integer(), primary_key=True, autoincrement=False),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("name", "jpeg")),
    )


def _add_cancellations() -> None:
    op.add_column("runs", sa.Column("cancelled_at", sa.Double(), nullable=True))
    has_one, columns = sa.text("cancelled_at IS NOT NULL"), ["cancelled_at", "id"]
    op.create_index("ix_runs_cancelled", "runs", columns, sqlite_where=has_one, postgresql_where=has_one)


def _mark_recurring_rows() -> None:
    """Only its title tells that an open run is a row's second time, or a later one."""
    repeated = sa.text(
        "SELECT runs.id, runs.cause FROM runs JOIN signals ON signals.id = runs.signal_id"
        " WHERE runs.state IN ('ready', 'working', 'waiting')"
        " AND signals.source = 'row' AND signals.title LIKE '%, time %'"
    )
    mark = sa.text("UPDATE runs SET cause = :cause WHERE id = :id")
    for run_id, cause in op.get_bind().execute(repeated).all():
        marked = orjson.dumps(orjson.loads(cause) | {"recurs": True}).decode()
        op.get_bind().execute(mark, {"id": run_id, "cause": marked})


def _tally_own_calls() -> None:
    """The time zone is not known here, so these go by the day in UTC."""
    own = sa.text(
        "SELECT at, workspace, worker, kind FROM receipts"
        " WHERE person IS NOT NULL AND rules LIKE '%asks_first%'"
    )
    counts = Counter(
        (datetime.fromtimestamp(at, UTC).date().isoformat(), workspace, worker, f"own:{kind}")
        for at, workspace, worker, kind in op.get_bind().execute(own)
    )
    names = ("day", "workspace", "worker", "kind", "count")
    rows = [dict(zip(names, (*key, count), strict=True)) for key, count in counts.items()]
    op.bulk_insert(sa.table("tallies", *map(sa.column, names)), rows)
