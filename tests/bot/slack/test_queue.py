"""Each person's own queue in Slack: whose it is, its order, who is looking, mutes, and cover."""

from playwright.async_api import expect

from bot.sandbox.page.server import Page
from bot.sandbox.waiting import until
from policy.actions import State
from tests.bot.slack.scene import POSTER, home_of, posted, read_first, run, shows
from tests.browser import PHONE, browsing, needs_chromium
from tests.harness import HELP, HOOK, PEOPLE, SUPPORT

QUEUED = POSTER | {"deliver": "queue"}
FAYS = {"approvals": [{"tool": "slack.post", "when": "'refund' in args.text", "approvers": ["fay"]}]}
WORKERS = {
    name: QUEUED | {"triggers": [HOOK | {"when": f"event.to == '{name}'"}]} for name in ("crier", "herald")
}


async def propose(sandbox, *posts):
    for worker, text in posts:
        await sandbox.hook({"to": worker, "text": text})
        await sandbox.settle()


async def test_each_person_steps_through_their_own_longest_waiting_first(sandbox):
    await run(sandbox, WORKERS, FAYS)
    await propose(
        sandbox, ("herald", "first"), ("crier", "a refund"), ("crier", "second"), ("herald", "third")
    )
    queue, omar, fay = await posted(sandbox, "4 proposals in the queue"), sandbox.omar, sandbox.fay
    assert "1 for fay  ·  3 for maya" in queue.words
    await fay.click(queue, "Review next")
    assert "a refund" in fay.modal.words
    assert "1 waiting" in fay.modal.wire()["title"]["text"]

    home = await home_of(omar, "3 proposals waiting for you")
    assert "1 for others" in home.words
    assert home.words.index("waiting for you") < home.words.index("Signoff is enabled")
    await omar.click(home, "Review next")
    for text in ("first", "second", "third"):
        assert text in omar.modal.words
        await omar.click(omar.modal, "Skip")
    assert "3 proposals that you skipped" in omar.modal.words


async def test_home_filters_by_worker_and_shows_everyones_on_request(sandbox):
    await run(sandbox, WORKERS, FAYS)
    await propose(sandbox, ("herald", "first"), ("crier", "a refund"), ("crier", "second"))
    omar = sandbox.omar
    await omar.click(await home_of(omar, "2 proposals waiting for you"), "crier (1)")
    await until(lambda: "Showing the 1 from crier" in omar.home.words)
    assert omar.home.buttons.count("Review") == 1
    await omar.click(omar.home, "Review next")
    assert "second" in omar.modal.words
    await omar.click(omar.home, "Show all")
    await until(lambda: omar.home.buttons.count("Review") == 3)


async def test_colleagues_see_who_has_a_proposal_open_until_they_close_it_or_that_is_long_ago(sandbox):
    await run(sandbox, WORKERS)
    await propose(sandbox, ("herald", "first"))
    queue, maya, omar = await posted(sandbox, "in the queue"), sandbox.maya, sandbox.omar
    await omar.click(queue, "Review next")
    assert "looking" not in omar.modal.words
    await maya.click(await home_of(maya, "omar is looking at this"), "Review")
    assert "omar is looking at this" in maya.modal.words
    await home_of(omar, "maya is looking at this")
    maya.close_modal()
    await until(lambda: "looking" not in omar.home.words)
    sandbox.ahead += 301
    assert "looking" not in (await home_of(maya, "waiting 5 minutes")).words


async def test_muted_proposals_are_not_counted_and_come_back_on_unmute(sandbox):
    step = {"tool": "slack.reply", "args": {"text": "Re: {{ event.text }}"}}
    await run(sandbox, {"helper": {"triggers": [{"slack": "dm"}], "steps": [step]}})
    omar = sandbox.omar
    for text in ("one", "two", "three"):
        await sandbox.eve.dm(text)
        await omar.click(await sandbox.card(f"Re: {text}"), "Ignore")
    await sandbox.eve.dm("four")
    await until(lambda: sandbox.actions(State.PENDING))
    home = await home_of(omar, "not counted as waiting: 1 proposal")
    assert "Nothing is waiting for you" in home.words
    assert "Nothing waits" in (await sandbox.slash(omar, "status")).words
    assert "Nothing waits" in (await sandbox.slash(omar, "proposals")).words

    await omar.click(home, "Unmute")
    await posted(sandbox, "1 proposal in the queue")
    [back] = await sandbox.actions(State.PENDING)
    assert back.wake_at == back.remind_at < back.expires_at


async def test_a_cover_takes_over_what_waits_and_hands_it_back(sandbox):
    people = PEOPLE | {"omar": PEOPLE["omar"] | {"cover": "fay"}}
    await run(sandbox, WORKERS, {"approvers": ["maya", "omar"]}, people=people)
    await propose(sandbox, ("herald", "first"), ("herald", "second"))
    omar, fay = sandbox.omar, sandbox.fay
    assert "Nobody covers for maya" in (await sandbox.slash(sandbox.maya, "away")).words
    assert "fay decides in place of omar until" in (await sandbox.slash(omar, "away --for 2w")).words

    home = await home_of(fay, "2 proposals waiting for you")
    assert "in place of omar" in home.words
    await fay.click(home, "Review next")
    await fay.click(fay.modal, "Accept")
    await posted(sandbox, "first", HELP)
    await omar.click(await home_of(omar, "You are away until"), "I am back")
    read_first(sandbox)
    await fay.click(fay.modal, "Accept")
    await shows(fay.modal, "Nothing was changed")
    assert "1 proposal" in (await sandbox.slash(omar, "status")).words
    assert "Nothing waits" in (await sandbox.slash(fay, "proposals --mine")).words


@needs_chromium
async def test_on_a_phone_home_opens_on_the_work_and_filters_it(sandbox):
    await run(sandbox, WORKERS)
    await propose(sandbox, ("herald", "first"), ("crier", "second"))
    async with Page(sandbox.slack, sandbox.mail, SUPPORT).serving() as url, browsing(url, PHONE) as page:
        await page.get_by_role("tab", name="Home").click()
        await expect(page.get_by_text("2 proposals waiting for you")).to_be_in_viewport()
        await page.locator("#stream select").first.select_option(label="crier (1)")
        await expect(page.get_by_text("Showing the 1 from crier")).to_be_visible()
        await page.get_by_role("button", name="Review next").click()
        await expect(page.get_by_role("dialog", name="Modal")).to_contain_text("second")
