"""An operator explains a mail, and then has it forgotten, from the terminal."""

from sqlalchemy import select

from bot.runtime import jobs
from bot.sandbox.waiting import until
from storage.schema import metadata
from tests.harness import CUSTOMER, REPLIER


async def test_a_sent_reply_is_explained_and_then_cleared_without_old_mail_running_again(sandbox):
    await sandbox.run({"support": REPLIER})
    await sandbox.customer_writes("Broken kettle")
    await sandbox.omar.click(await sandbox.card("Broken kettle"), "Accept")
    await until(lambda: sandbox.receipts("finished"))

    story = (await sandbox.cli("why", CUSTOMER, "--full")).out
    for part in ("email: support", "Broken kettle", "always needs a person", "omar in Slack", "executed"):
        assert part in story
    head = (await sandbox.cli("verify")).out.split()[-1]

    assert (await sandbox.cli("clear", "all")).code == 0
    stored = await sandbox.read(lambda tx: [list(tx.stream(select(one))) for one in metadata.tables.values()])
    assert "kettle" not in str(stored).lower()
    assert CUSTOMER not in str(stored)
    assert (await sandbox.cli("verify", "--head", head)).code == 0

    await sandbox.restart()
    assert "It last started at" in (await sandbox.slash(sandbox.omar, "status")).words
    await sandbox.customer_writes("New toaster")
    await sandbox.card("New toaster")
    assert len(await sandbox.receipts("received")) == 1


async def test_why_is_a_short_story_with_the_sent_text_whole_and_no_machinery(sandbox):
    await sandbox.run({"support": REPLIER})
    await sandbox.customer_writes("Broken kettle")
    await sandbox.card("Broken kettle")
    [proposal] = (await sandbox.cli("proposals", "--json")).json
    assert "It is waiting for maya or omar." in (await sandbox.cli("why", CUSTOMER)).out
    sent = " ".join(f"word{number}" for number in range(300))
    await sandbox.cli("edit", proposal["id"], f"body={sent}")
    await until(lambda: sandbox.receipts("finished"))

    story = " ".join((await sandbox.cli("why", CUSTOMER)).out.split())
    steps = [
        "wrote: Broken kettle",
        "support drafted: Reply to",
        " ".join(proposal["args"]["body"].split()),
        "maya changed the body in the terminal.",
        "maya accepted it in the terminal.",
        f"Sent to {CUSTOMER}.",
        sent,
    ]
    places = [story.index(step) for step in steps]
    assert places == sorted(places) and story.count(sent) == 1
    assert not any(
        word in story for word in (proposal["id"], "email.reply", "superseded", *proposal["rules"])
    )
    kinds = [entry["kind"] for entry in (await sandbox.cli("why", CUSTOMER, "--json")).json]
    assert {"received", "proposed", "superseded", "edited", "executed", "finished"} <= set(kinds)


async def test_clearing_takes_the_buttons_off_a_waiting_card_even_while_the_bot_is_down(sandbox):
    await sandbox.run({"support": REPLIER})
    await sandbox.customer_writes("Broken kettle")
    await sandbox.card("Broken kettle")
    await sandbox.delivered()
    await sandbox.stop()
    assert (await sandbox.cli("clear", "proposals")).code == 0
    await sandbox.start()
    await sandbox.delivered()
    [card] = sandbox.slack.posts()
    assert (list(card.buttons), "kettle" in card.words) == ([], False)


async def test_the_running_bot_erases_what_has_outlived_its_retention(sandbox):
    await sandbox.run({"support": REPLIER}, retention="1d")
    await sandbox.customer_writes("Broken kettle")
    await sandbox.card("Broken kettle")
    await sandbox.stop()
    sandbox.ahead += 2 * 86_400
    await sandbox.start()
    await jobs.tidy(sandbox.node)
    await sandbox.stop()
    sandbox.ahead += 86_400  # Only now is the leap believed.
    await sandbox.start()

    async def is_erased():
        return [receipt.detail for receipt in await sandbox.receipts("received")] == [None]

    await until(is_erased)
    assert "erased by retention" in (await sandbox.cli("verify")).out
