"""The third schema."""

import orjson
import sqlalchemy as sa
from alembic import op

from policy.calls import Call, Risk

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _add_scores()
    _renew_likenesses()


def _add_scores() -> None:
    """They start empty, and are filled from the receipts in the background."""
    op.create_table(
        "scores",
        sa.Column("day", sa.Text(), primary_key=True),
        sa.Column("workspace", sa.Text(), primary_key=True),
        sa.Column("worker", sa.Text(), primary_key=True),
        sa.Column("version", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("score", sa.Text(), nullable=False),
    )
    op.create_table(
        "help_gaps",
        sa.Column("workspace", sa.Text(), primary_key=True),
        sa.Column("worker", sa.Text(), primary_key=True),
        sa.Column("day", sa.Text(), primary_key=True),
        sa.Column("topic", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("count", sa.BigInteger(), nullable=False),
        sa.Column("example", sa.BigInteger(), nullable=False),
        sqlite_with_rowid=False,
    )


def _renew_likenesses() -> None:
    """That of a call that spends money no longer rests on its free text."""
    defined = sa.text("SELECT id, call FROM actions WHERE likeness IS NOT NULL AND call NOT LIKE :built_in")
    renewed = [
        {"id": row.id, "likeness": Call(**fields | {"risk": Risk(fields["risk"])}).likeness()}
        for row in op.get_bind().execute(defined, {"built_in": '%"definition":""%'})
        if (fields := orjson.loads(row.call))
    ]
    if renewed:
        op.get_bind().execute(sa.text("UPDATE actions SET likeness = :likeness WHERE id = :id"), renewed)
