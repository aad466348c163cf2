"""Commands and buttons, with so many proposals waiting."""

from functools import partial

from bot.runtime import jobs
from bot.sandbox.waiting import until
from bot.slack.views.card import SNOOZES
from bot.slack.views.modals import WORDS
from bot.triggers import intake, watches
from policy.actions import State
from policy.clock import DAY
from policy.signals import Signal
from tests.benchmarks.wide.driving import GENEROUS, SEND, reach, worker
from tests.bot.slack.scene import read_first
from tests.harness import HOOK

LISTINGS = (
    "status,proposals,proposals --all,receipts,why note,verify,budget,trust,tasks,memory,mutes,triggers"
)
CONTROLS = ("budget set worker:w0 --daily 1", "trust promote w0", "revoke inbox", "reinstate inbox")


async def receive(number, node):
    """So many deliveries, dealt out among the workers."""
    watching = await node.store.read(watches.of_kind, node.setup, "webhook")

    def admit(tx, part):
        for n in part:
            signal = Signal(f"stored:{n}", "webhook", f"Note {n}", {"n": n}, origin={"webhook": "hook"})
            intake.admit(tx, node.setup, signal, [watching[n % len(watching)]])

    await node.store.write_in_portions(range(number), admit)


async def backlog(sandbox, size):
    """Runs that a pause held become proposals, each owed a card, of one worker for each 200."""
    await sandbox.run({f"w{n}": worker(HOOK, "email.send", **SEND) for n in range(size // 200)}, GENEROUS)
    maya = sandbox.maya

    async def command(words):
        async with sandbox.timing(words):
            await sandbox.slash(maya, words)

    await sandbox.slash(maya, "pause")
    await sandbox.stopwatch.with_node(partial(receive, size))
    await reach(sandbox, "deferred", size)
    async with sandbox.timing("resume"):
        await sandbox.slash(maya, "resume")
        await reach(sandbox, "proposed", size)
    for words in (*LISTINGS.split(","), "digest"):
        await command(words)
    await press_buttons(sandbox)
    last = (await sandbox.actions(State.PENDING))[-1]
    async with sandbox.timing("snooze"):
        await sandbox.slash(maya, f"snooze {last.id}")
    for words in CONTROLS:
        await command(words)
    async with sandbox.timing("backup"):
        assert (await sandbox.cli("backup", "copy.db")).code == 0
    await command("kill")
    async with sandbox.timing("retention"):
        await sandbox.stopwatch.move_clock(400 * DAY)
        await sandbox.stopwatch.with_node(jobs.tidy)
    await command("clear all --yes")


async def press_buttons(sandbox):
    maya = sandbox.maya
    await until(lambda: len(sandbox.slack.posts()) > 5)
    cards = [post for post in sandbox.slack.posts() if "Accept" in post.buttons]
    buttons = ("Edit", "Respond to worker", "Ignore", "Accept", next(iter(SNOOZES)))
    for button, card in zip(buttons, cards[:5], strict=True):
        async with sandbox.timing(button):
            await maya.click(card, button)
        if maya.modal:
            field = "Body" if button == "Edit" else WORDS
            async with sandbox.timing(f"{button}'s form"):
                assert not await maya.submit({field: "Shorter."})
        maya.close_modal()
    await reach(sandbox, "executed", 2)
    async with sandbox.timing("Home"):
        await maya.open_home()
        await until(lambda: maya.home)
    async with sandbox.timing("Home's next page"):
        await maya.click(maya.home, "Next")
        await until(lambda: "Previous" in maya.home.buttons)
    async with sandbox.timing("Review next, Skip and Ignore"):
        await maya.click(maya.home, "Review next")
        for button in ("Skip", "Ignore"):
            read_first(sandbox)
            await maya.click(maya.modal, button)
    maya.close_modal()
