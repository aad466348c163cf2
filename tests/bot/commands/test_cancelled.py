from bot.governance import decide, transitions
from policy.actions import State
from tests.engine import OMAR, script

TWO_STEPS = {
    "workspace": "ops",
    "steps": [{"tool": "send", "args": {"to": "bank"}}, {"tool": "send", "args": {"to": "ann"}}],
}


async def pending(office):
    return await office.engine.actions(State.PENDING)


async def test_what_a_kill_cancelled_is_listed_and_any_of_it_starts_again(office):
    first = await office.propose(to="ann", title="Kettle")
    await office.propose(to="bob", title="Toaster")
    await office.propose("payer", "bank", title="Invoice")
    assert "or start any of it again: cancelled" in await office.done("maya", "kill")
    listed = await office.done("lee", "cancelled")
    assert "send ann" in listed and "Toaster" in listed and "Invoice" not in listed
    assert "no such run" in await office.refused("lee", "retry 1")
    assert "approver" in await office.refused("lee", "cancelled --retry")

    assert "For now it waits" in await office.done("omar", f"retry {first}")
    assert await pending(office) == []
    await office.done("maya", "resume")
    assert [one.call.args["to"] for one in await pending(office)] == ["ann"]
    await office.refused("omar", "retry 1")

    assert "Started 1 run again." in await office.done("omar", "cancelled --retry")
    assert [one.call.args["to"] for one in await pending(office)] == ["ann", "bob"]
    assert [one["worker"] for one in await office.data("maya", "cancelled")] == ["payer"]
    assert office.world.effects == []


async def test_a_restart_repeats_no_effect_keeps_an_edit_and_needs_a_new_approval(open_office):
    office = await open_office({"w": TWO_STEPS})
    await office.done("omar", f"accept {await office.propose('w')}")
    await office.done("omar", "pause")
    [second] = await pending(office)
    await office.engine.do(decide.edit, OMAR, second.id, {"to": "anna"})
    for command in ("kill", "resume", "retry 1"):
        await office.done("maya", command)
    [again] = await pending(office)
    assert (again.call.args["to"], again.votes) == ("anna", [])
    assert office.world.effects == [("send", "bank")]


async def test_a_delegate_starts_again_with_its_delegator_and_no_model_is_asked_twice(open_office, world):
    world.model = script([("delegate", {"worker": "w", "task": "Pay."})])
    boss = {"workspace": "ops", "instructions": "Hand on.", "tools": ["delegate", "send"]}
    office = await open_office({"boss": boss, "w": TWO_STEPS})
    await office.propose("boss")
    await office.done("maya", "kill")
    [one] = await office.data("maya", "cancelled")
    assert (one["worker"], one["what"][:9]) == ("boss", "send bank")
    for command in ("resume", "retry 2"):
        await office.done("maya", command)
    assert len(world.prompts) == 1
    for _ in TWO_STEPS["steps"]:
        await office.engine.do(decide.accept, OMAR, (await pending(office))[0].id)
    assert [run.state for run in await office.engine.runs()] == ["done", "done"]


async def test_what_was_cleared_or_overtaken_since_is_not_offered(office):
    await office.propose(thread="row:1")
    await office.propose(to="bob")
    await office.done("maya", "kill")
    await office.engine.write(transitions.withdraw, "row:1", "The row has changed.")
    assert [one["run"] for one in await office.data("maya", "cancelled")] == [2]
    await office.done("maya", "clear cache --yes")
    assert "Nothing that a kill cancelled" in await office.done("maya", "cancelled")
    await office.refused("maya", "retry 2")
