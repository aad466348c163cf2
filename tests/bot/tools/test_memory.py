from storage import memories
from tests.engine import configuration, script

NOTE = "Sign as Acme Care."
SCRIBE = {"instructions": "Write.", "tools": ["memory.remember"]}


async def test_the_same_note_is_put_to_a_person_once(world):
    world.model = script([("memory_remember", {"text": NOTE})])
    async with world.engine(configuration({"scribe": SCRIBE})) as engine:
        await engine.signal()
        await engine.signal()
        [candidate] = await engine.rows(memories.memories)
        await engine.write(memories.decide, candidate.id, "rejected", "maya")
        await engine.signal()
        assert [row.state for row in await engine.rows(memories.memories)] == ["rejected"]


async def test_a_worker_that_moves_leaves_its_memories_with_the_workspace_that_accepted_them(world):
    world.model = script([("memory_remember", {"text": NOTE})])
    async with world.engine(configuration({"scribe": SCRIBE})) as engine:
        await engine.signal()
        [candidate] = await engine.rows(memories.memories)
        await engine.write(memories.decide, candidate.id, "accepted", "maya")
    world.model = script()
    for workspace, remembered in (("ops", True), ("sales", False)):
        settings = configuration({"scribe": SCRIBE}, workspaces={workspace: {"approvers": ["maya"]}})
        async with world.engine(settings) as engine:
            await engine.signal()
            await engine.settle()
        assert (NOTE in world.instructions[-1]) is remembered
