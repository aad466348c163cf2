"""The second schema."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("counters", sa.Column("earlier_period", sa.Text(), nullable=True))
    op.add_column("counters", sa.Column("earlier_count", sa.Integer(), nullable=True))
    op.add_column("incidents", sa.Column("cause", sa.Text(), nullable=True))
    op.add_column("notices", sa.Column("interruption", sa.Text(), nullable=True))
