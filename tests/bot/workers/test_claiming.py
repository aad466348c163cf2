import pytest
from sqlalchemy import text

from bot.governance import controls
from policy.runs import RunState
from storage import runs
from tests.engine import MAYA, configuration

SETTINGS = configuration({name: {"steps": [{"tool": "search", "args": {"to": name}}]} for name in "abc"})


@pytest.mark.on_both_databases
async def test_a_run_that_the_database_refuses_fails_alone(world, monkeypatch):
    def save_and_break(tx, before, after):
        save(tx, before, after)
        if after.worker == "b" and after.state is RunState.WORKING:
            tx.run(text("UPDATE runs SET worker = NULL"))

    save = runs.save
    monkeypatch.setattr(runs, "save", save_and_break)
    async with world.engine(SETTINGS) as engine:
        await engine.write(controls.pause, MAYA, "everything")
        await engine.signal()
        await engine.write(controls.resume, MAYA, "everything")
        ended = await engine.runs()

    assert [run.state for run in ended] == [RunState.DONE, RunState.FAILED, RunState.DONE]
    assert "IntegrityError" in ended[1].reason
    assert sorted(world.effects) == [("search", "a"), ("search", "c")]
