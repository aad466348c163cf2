"""A trigger's `when` is worked out inside a write, so many slow ones must not share one."""

import pytest

from bot.sandbox.waiting import until
from bot.triggers import intake
from storage import writer

STEPS = [{"tool": "notify", "args": {"text": "Seen."}}]


@pytest.fixture
def writes(monkeypatch):
    """The write that admitted each signal, when any work at all counts as slow."""
    admit, seen = intake.admit, []

    def watched(tx, *args):
        seen.append(tx)
        return admit(tx, *args)

    monkeypatch.setattr(writer, "SLOW_SECONDS", 0)
    monkeypatch.setattr(intake, "admit", watched)
    return seen


async def check_three_came_apart(sandbox, writes):
    async def all_received():
        return len(await sandbox.receipts("received")) == 3

    await until(all_received)
    assert len(set(map(id, writes))) == len(writes) == 3


async def test_a_stop_can_come_between_the_rows_of_a_sheet(sandbox, writes):
    (sandbox.folder / "t.csv").write_text("id,status\na,open\nb,open\nc,open\n")
    worker = {"triggers": [{"row": {"table": "t", "status": "open"}}], "steps": STEPS}
    await sandbox.run({"w": worker}, tables={"t": {"file": "t.csv", "key": "id"}})
    await check_three_came_apart(sandbox, writes)


async def test_a_stop_can_come_between_the_mails_of_a_backlog(sandbox, writes):
    await sandbox.run({"w": {"triggers": [{"email": "support"}], "steps": STEPS}})
    await sandbox.stop()
    for subject in "abc":
        await sandbox.customer_writes(subject)
    await sandbox.start()
    await check_three_came_apart(sandbox, writes)
