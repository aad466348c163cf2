from bot.workers import advance
from policy.actions import State
from tests.engine import configuration, script

AGENT = configuration({"w": {"instructions": "Help.", "tools": ["search"], "limits": {"retries": 0}}})


async def test_an_answer_past_the_limit_is_neither_kept_nor_acted_on(world):
    world.model = script([("search", {"to": "a" * 600_000})] * 2)
    async with world.engine(AGENT) as engine:
        await engine.signal()
        [run] = await engine.runs()
        assert "over the limit of 1,000,000 bytes" in run.reason
        assert len(str(run.progress)) < 10_000
        assert await engine.actions() == []


async def test_a_turn_of_slow_calls_is_spread_over_transactions_and_loses_none(world, monkeypatch):
    monkeypatch.setattr(advance, "LONGEST_SECONDS", 0)
    world.model = script([*(("send", {"to": name}) for name in "abc"), ("search", {"to": "d"})])
    async with world.engine(AGENT) as engine:
        await engine.signal()
        blocked = await engine.actions(State.BLOCKED)
    assert len(blocked) == 3 and blocked[0].created_at < blocked[-1].created_at
    assert world.effects == [("search", "d")]
