"""Rows become named tuples by position, so the two must stay in step."""

import json

import pytest

from policy.runs import SystemCall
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


@pytest.mark.parametrize(
    ("call", "stored"),
    [
        (None, None),
        (SystemCall(only=True), {"only": True}),
        (SystemCall("run.start", {}), {"tool": "run.start", "args": {}}),
        (SystemCall("retry", {"run": 1}, only=True), {"tool": "retry", "args": {"run": 1}, "only": True}),
    ],
)
def test_a_system_call_is_stored_as_it_always_was(call, stored):
    column, cause = runs.runs.c.cause.type, runs.Cause("email", "email: support", [], system_call=call)
    text = column.bind_processor(None)(cause)
    assert json.loads(text)["errand"] == stored
    assert column.result_processor(None, None)(text).system_call == call
