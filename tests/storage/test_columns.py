"""Rows become named tuples by position, so the two must stay in step."""

import pytest

from storage import (
    actions,
    controls,
    grants,
    incidents,
    memories,
    mutes,
    notices,
    receipts,
    runs,
    signals,
    tasks,
    triggers,
)

ROWS = [
    (actions.Action, actions.actions.c),
    (controls.Control, controls.controls.c),
    (grants.Grant, grants.grants.c),
    (incidents.Incident, incidents.incidents.c),
    (memories.Memory, memories.memories.c),
    (mutes.Mute, mutes.mutes.c),
    (notices.Notice, notices.notices.c),
    (receipts.Receipt, list(receipts.receipts.c)[1:-1]),
    (runs.Run, runs.runs.c),
    (signals.Signal, signals.signals.c),
    (tasks.Task, tasks.tasks.c),
    (triggers.CreatedTrigger, triggers.triggers.c),
]


@pytest.mark.parametrize(("row", "columns"), ROWS, ids=[row.__name__ for row, _ in ROWS])
def test_fields_are_in_the_order_of_their_columns(row, columns):
    assert row._fields == tuple(column.name for column in columns)
