"""An assistant in Slack: long messages to it, and long answers from it."""

from tests.benchmarks.wide.driving import GENEROUS, agent, prose, reach

ASSISTANT = {"assistant": agent({"slack": "dm"}, "notify")}
LONGEST_MESSAGE = 40_000


async def direct_messages(sandbox, size):
    """So many messages in one conversation, each as long as Slack allows."""
    await sandbox.run(ASSISTANT, GENEROUS)
    await sandbox.slash(sandbox.maya, "pause")
    for number in range(size):
        await sandbox.maya.dm(prose(LONGEST_MESSAGE - 2_000, number))
    await reach(sandbox, "received", size)
    async with sandbox.timing("an answer after many long Slack messages"):
        await sandbox.slash(sandbox.maya, "resume")
        await reach(sandbox, "finished", 1)
        await sandbox.delivered()


async def long_answer(sandbox, size):
    item = "- **Parcel 7** is *late*: see [its page](https://acme.test/7) and `track 7`.\n"
    sandbox.model.script = lambda asked: item * (size // len(item))
    await sandbox.run(ASSISTANT, GENEROUS)
    async with sandbox.timing("a model's long answer in Slack"):
        await sandbox.maya.dm("Which parcels are late?")
        await reach(sandbox, "finished", 1)
        await sandbox.delivered()
