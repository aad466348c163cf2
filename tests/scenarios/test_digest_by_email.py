"""The daily digest in a mail app: arriving once, and deciding from it."""

import asyncio

import pytest

from bot.reports import digest
from bot.sandbox.waiting import until
from policy.actions import State
from storage import mutes
from storage.marks import Mark
from tests.harness import CUSTOMER, SUPPORT
from tests.letters import BY_EMAIL, GREETER, Reader, buttons
from tests.scripted_model import failure

MAYA_ALONE = BY_EMAIL | {"approvers": ["maya"]}
QUIET_GREETER = GREETER | {"deliver": "digest"}


@pytest.fixture(autouse=True)
def quick_acknowledgements(monkeypatch):
    monkeypatch.setattr("bot.email.answers.OUTCOME_SECONDS", 0)


async def greet(sandbox, *names):
    for name in names:
        await sandbox.hook({"name": name})
        await sandbox.settle()


async def sent_digest(sandbox):
    await sandbox.delivered()
    await sandbox.write(digest.send, sandbox.setup, "ops")
    sandbox.node.store.wake("notices")
    await sandbox.delivered()
    maya = Reader(sandbox, "maya")
    while not (letter := await maya.next()).subject.startswith("Digest"):
        pass
    return maya, letter


async def test_a_digest_is_sent_again_under_its_id_after_a_restart_in_mid_send_with_the_model_down(sandbox):
    asker = {"triggers": GREETER["triggers"], "steps": [{"ask": "Anything?"}], "deliver": "digest"}
    sandbox.model.script = lambda request: failure(503)
    await sandbox.run({"greeter": QUIET_GREETER, "asker": asker}, MAYA_ALONE | {"digest": "30 8 * * *"})
    await sandbox.hook({"name": "Ana"})
    await until(lambda: sandbox.actions(State.PENDING))
    await until(lambda: sandbox.read(Mark("digest slot").get, "ops"))

    def digests():
        return [letter for letter in sandbox.mail.sent if letter.subject.startswith("Digest")]

    async def never_confirm_a_digest():
        if sandbox.mail.sent[-1] in digests():
            await restarted.wait()

    restarted = asyncio.Event()
    sandbox.mail.faults.after_data = never_confirm_a_digest
    await sandbox.stop()
    sandbox.ahead += 86_400
    await sandbox.start()
    await until(digests)
    await sandbox.restart()
    restarted.set()
    await sandbox.delivered()

    first, letter = digests()
    assert first.message["Message-ID"] == letter.message["Message-ID"]
    assert "1 proposal waiting" in letter.subject


async def test_a_digest_that_the_server_would_not_take_is_sent_later(sandbox):
    await sandbox.run({"greeter": QUIET_GREETER}, MAYA_ALONE)
    await greet(sandbox, "Ana")
    sandbox.mail.faults.fail_before_data = 1
    maya, letter = await sent_digest(sandbox)
    assert maya.letters == [letter]


async def test_a_digest_whose_hand_over_was_cut_off_is_sent_again_under_the_same_id(sandbox):
    await sandbox.run({"greeter": QUIET_GREETER}, MAYA_ALONE)
    await greet(sandbox, "Ana")
    sandbox.mail.faults.drop_after_data = 1
    maya, _ = await sent_digest(sandbox)
    first, second = maya.letters
    assert first.message["Message-ID"] == second.message["Message-ID"]
    await maya.reply(first, "accept 1")
    await until(lambda: sandbox.mail.sent_to(CUSTOMER))


async def test_items_are_decided_by_the_numbers_that_the_digest_froze(sandbox):
    await sandbox.run({"greeter": QUIET_GREETER}, MAYA_ALONE)
    await greet(sandbox, "Ana", "Bo", "Cy")
    maya, letter = await sent_digest(sandbox)
    await greet(sandbox, "Di")

    assert "by number" in (await maya.reply(letter, "ok")).text
    assert "no item 9" in (await maya.reply(letter, "accept 1 9")).text
    assert len(await sandbox.actions(State.PENDING)) == 4
    await maya.reply(letter, "accept 1 3, ignore 2")
    await sandbox.settle()
    assert sorted(sent.text.strip() for sent in sandbox.mail.sent_to(CUSTOMER)) == ["Hello Ana", "Hello Cy"]
    assert [action.call.args["body"] for action in await sandbox.actions(State.PENDING)] == ["Hello Di"]


async def test_an_item_that_is_not_shown_whole_opens_its_own_letter(sandbox):
    await sandbox.run({"greeter": QUIET_GREETER}, MAYA_ALONE)
    await greet(sandbox, "word " * 3000 + "the end")
    maya, letter = await sent_digest(sandbox)
    assert [label for label, _ in buttons(letter)] == ["Open", "Ignore"]

    whole = await maya.reply(letter, "accept 1")
    assert whole.text.count("word ") >= 3000
    assert "word" not in dict(buttons(whole))["Edit"][2]
    assert await sandbox.actions(State.PENDING)


async def test_proposals_that_the_digest_has_no_room_for_are_on_its_next_page(sandbox):
    await sandbox.run({"greeter": QUIET_GREETER}, MAYA_ALONE)
    await greet(sandbox, *map(str, range(15)), "Ana")
    maya, letter = await sent_digest(sandbox)
    await maya.press(await maya.press(letter, "More"), "Accept")
    [sent] = await until(lambda: sandbox.mail.sent_to(CUSTOMER))
    assert sent.text.strip() == "Hello Ana"


async def test_what_was_done_is_undone_from_the_digest(sandbox):
    filer = {"triggers": [{"email": "support"}], "steps": [{"tool": "email.archive"}]}
    await sandbox.run({"filer": filer}, MAYA_ALONE)
    await sandbox.customer_writes()
    await sandbox.mail.reply(await Reader(sandbox, "maya").next(), "accept")
    await until(lambda: sandbox.actions(State.EXECUTED))
    assert await sandbox.mail.accounts.stored(SUPPORT, "INBOX") == []

    maya, letter = await sent_digest(sandbox)
    await maya.press(letter, "Undo")
    await until(lambda: sandbox.mail.accounts.stored(SUPPORT, "INBOX"))


async def test_a_mute_is_listed_and_lifted_from_the_digest(sandbox):
    await sandbox.run({"greeter": QUIET_GREETER}, MAYA_ALONE)
    await greet(sandbox, "Ana")
    await sandbox.write(
        lambda tx: mutes.put(tx, mutes.Mute("m1", "ops", "greeter", "x", "bo", 3, tx.now + 999))
    )
    maya, letter = await sent_digest(sandbox)
    assert "Unmuted x about bo" in (await maya.press(letter, "Unmute")).text
    assert await sandbox.read(mutes.active) == []


async def test_numbered_commands_with_an_unknown_line_wait_for_one_confirmation(sandbox):
    await sandbox.run({"greeter": QUIET_GREETER}, MAYA_ALONE)
    await greet(sandbox, "Ana", "Bo")
    maya, letter = await sent_digest(sandbox)
    question = await maya.reply(letter, "accept 1, ignore 2\n\nHead of Operations")
    assert '"accept 1, ignore 2" has changed nothing yet' in question.text
    assert len(await sandbox.actions(State.PENDING)) == 2

    await maya.reply(question, "signature\n\nHead of Operations")
    await until(lambda: sandbox.actions(State.EXECUTED))
    assert len(await sandbox.actions(State.IGNORED)) == len(sandbox.mail.sent_to(CUSTOMER)) == 1
