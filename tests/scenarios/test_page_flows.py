"""What a visitor does on the sandbox's page, with the whole bot behind it."""

from contextlib import asynccontextmanager

from playwright.async_api import expect

from bot.sandbox.page.server import Page
from bot.sandbox.waiting import until
from policy.actions import State
from tests.browser import DESKTOP, PHONE, browsing, needs_chromium
from tests.harness import CUSTOMER, REPLIER, SUPPORT

pytestmark = needs_chromium
SHORT = DESKTOP | {"height": 520}


@asynccontextmanager
async def visiting(sandbox, viewport=DESKTOP):
    async with Page(sandbox.slack, sandbox.mail, SUPPORT).serving() as url, browsing(url, viewport) as page:
        yield page


def button(within, label):
    return within.get_by_role("button", name=label, exact=True)


def card(page, words):
    return page.get_by_role("article").filter(has_text=words).first


async def with_cards(sandbox, *subjects):
    for subject in subjects:
        await sandbox.customer_writes(subject, sender=f"{subject.lower()}@client.test")
        await sandbox.card(subject)


async def test_nothing_moves_under_the_pointer_and_a_late_click_is_told_who_decided(sandbox):
    await sandbox.run({"support": REPLIER})
    await with_cards(sandbox, "Kettle", "Toaster")
    async with visiting(sandbox, SHORT) as page:
        accept = button(card(page, "Toaster"), "Accept")
        await accept.hover()
        aimed_at = await accept.bounding_box()
        await with_cards(sandbox, "Grinder", "Scales")
        await sandbox.omar.click(await sandbox.card("Kettle"), "Ignore")
        await expect(card(page, "Kettle")).to_contain_text("Ignored")
        await expect(page.get_by_role("article")).to_have_count(4)
        await expect(button(page, "New message ↓")).to_be_visible()
        assert await accept.bounding_box() == aimed_at

        # The page goes on showing the open card until after the click.
        stale = await (await page.request.get(f"{page.url}state")).text()
        await page.route("**/state?*", lambda route: route.fulfill(body=stale))
        toaster = await sandbox.card("Toaster")
        await sandbox.omar.click(toaster, "Accept")
        await until(lambda: "Accept" not in toaster.buttons)
        await accept.click()
        await page.unroute_all()
        await expect(page.get_by_role("alert")).to_contain_text("omar")
    assert len(await sandbox.receipts("accepted")) == 1


async def test_a_visitor_stays_who_they_are_sees_refusals_and_writes_again_as_the_customer(sandbox):
    await sandbox.run({"support": REPLIER})
    first = await sandbox.customer_writes("Broken kettle")
    await sandbox.card("Broken kettle")
    await with_cards(sandbox, "Toaster", "Grinder", "Scales")
    async with visiting(sandbox, SHORT) as page:
        await page.get_by_label("You are").select_option(label="Fay")
        await page.reload()
        await expect(page.get_by_label("You are")).to_have_value("U0FAY")
        await button(card(page, "Broken kettle"), "Accept").click()
        await expect(page.get_by_role("alert")).to_contain_text("maya")
        await expect(card(page, "Broken kettle").locator("option").first).to_be_disabled()

        await page.get_by_label("Message or command").fill("/shrug kill")
        await button(page, "Post").click()
        await expect(page.get_by_role("alert")).to_have_text(
            "/shrug is not a command here. Try /signoff help."
        )
        await expect(page.get_by_label("Message or command")).to_have_value("/shrug kill")

        await page.get_by_role("button").filter(has_text=f"from {CUSTOMER}").click()
        await button(page, "Write again as this customer").click()
        await page.get_by_label("Message", exact=True).fill("It also leaks.")
        await button(page, "Send").click()
        await expect(card(page, "It also leaks.")).to_be_in_viewport()
    again = sandbox.mail.written[-1]
    assert (again.sender, again.message["In-Reply-To"]) == (CUSTOMER, first.message["Message-ID"])
    assert len(sandbox.fay.ephemerals) == 1


async def test_on_a_phone_a_card_is_looked_into_sent_back_redrafted_and_shrinks_once_decided(sandbox):
    body = "Thanks for writing.{{ ' It ships today.' if feedback else '' }}"
    await sandbox.run({"support": REPLIER | {"steps": [{"tool": "email.reply", "args": {"body": body}}]}})
    first = await sandbox.customer_writes("Kettle", "It is broken.")
    await sandbox.card("It is broken.")
    await sandbox.mail.follow_up(first, "It also leaks.")
    await sandbox.card("It also leaks.")
    [proposal] = await sandbox.actions(State.PENDING)
    async with visiting(sandbox, PHONE) as page:
        draft, modal = card(page, "It also leaks."), page.get_by_role("dialog", name="Modal")
        for label, hidden in (("Details", proposal.key), ("Conversation", "It is broken.")):
            await expect(draft).not_to_contain_text(hidden)
            await button(draft, label).click()
            await expect(modal).to_contain_text(hidden)
            await button(modal, "Close").click()

        await button(draft, "Respond to worker").click()
        await modal.get_by_role("textbox").fill("Say when it ships.")
        await modal.locator("button.primary").click()
        await expect(card(page, "Redraft")).to_contain_text("after maya said “Say when it ships.”")
        redraft = page.get_by_role("article").last
        open_height = (await redraft.bounding_box())["height"]
        assert await page.locator("#reading").evaluate("pane => pane.scrollWidth <= pane.clientWidth")

        await button(redraft, "Accept").click()
        await expect(redraft).to_contain_text("Done")
        await expect(redraft.get_by_role("button")).to_have_text(["Reply in thread", "Details"])
        assert (await redraft.bounding_box())["height"] < open_height / 2
    [sent] = sandbox.mail.sent_to(CUSTOMER)
    assert sent.text.startswith("Thanks for writing. It ships today.")
