"""The third schema."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    """The scores start empty, and are filled from the receipts in the background."""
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
