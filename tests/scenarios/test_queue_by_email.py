"""The queue of someone who has only a mail app."""

import re

import pytest

from bot.governance import attention, controls, cover, queue_letters
from bot.reports import digest
from bot.sandbox.waiting import until
from policy.actions import Actor, State
from tests.harness import CUSTOMER, HOOK, PEOPLE, REPLIER
from tests.letters import BY_EMAIL, GREETER, Reader
from tests.scripted_model import failure, finish, in_turns

MAYA_ALONE = BY_EMAIL | {"approvers": ["maya"]}
REFUNDS_ARE_FAYS = MAYA_ALONE | {
    "approvals": [{"tool": "email.send", "when": "'refund' in args.body", "approvers": ["fay"]}],
    "interruptions_per_day": 4,
}


@pytest.fixture(autouse=True)
def quick_letters(monkeypatch):
    monkeypatch.setattr("bot.email.answers.OUTCOME_SECONDS", 0)
    monkeypatch.setattr("bot.governance.queue_letters.RETRY_SECONDS", 0)


async def greet(sandbox, *names):
    for name in names:
        await sandbox.hook({"name": name})
        await sandbox.settle()


async def next_with(reader, words):
    while words not in (letter := await reader.next()).subject:
        pass
    return letter


async def send_digest(sandbox):
    await sandbox.write(digest.send, sandbox.setup, "ops")
    sandbox.node.store.wake("notices")


async def test_past_the_cap_each_person_gets_their_own_and_together_they_keep_to_the_cap(sandbox):
    await sandbox.run({"greeter": GREETER}, REFUNDS_ARE_FAYS)
    maya, fay = Reader(sandbox, "maya"), Reader(sandbox, "fay")
    await greet(sandbox, *(f"draft {number}" for number in range(6)), "refund one")
    first = await next_with(fay, "Waiting for you")
    assert "refund one" in first.text
    assert "draft 5" not in first.text

    await greet(sandbox, "refund two")
    answer = await fay.reply(first, "ignore 1")
    assert '1 proposal still waiting for you. For the list, reply "queue".' in answer.text
    await sandbox.write(queue_letters.post, sandbox.setup.config)
    await sandbox.delivered()
    assert (len(maya.letters), len(fay.letters)) == (3, 2)
    assert await sandbox.read(attention.interruptions_today, "ops") == (3, 0)
    assert "refund two" in (await fay.reply(answer, "queue")).text

    await send_digest(sandbox)
    told = await next_with(fay, "Digest")
    assert "1 proposal waiting for you" in told.subject
    assert "Hello draft 5" not in told.text
    await sandbox.mail.reply(told, "accept 1")
    [sent] = await until(lambda: sandbox.mail.sent_to(CUSTOMER))
    assert sent.text.strip() == "Hello refund two"


async def test_a_further_letter_about_the_queue_takes_a_place_under_the_cap(sandbox):
    await sandbox.run({"greeter": GREETER | {"deliver": "queue"}}, MAYA_ALONE)
    maya = Reader(sandbox, "maya")
    await greet(sandbox, "Ana")
    await maya.reply(await maya.next(), "ignore 1")
    await greet(sandbox, "Bo")
    assert "Hello Bo" in (await next_with(maya, "Waiting for you")).text
    assert await sandbox.read(attention.interruptions_today, "ops") == (2, 0)


async def test_a_cover_is_told_of_trouble_and_can_mend_it(sandbox):
    sandbox.model.script = lambda request: failure(400)
    people = PEOPLE | {"maya": PEOPLE["maya"] | {"cover": "fay"}}
    await sandbox.run({"asker": {"triggers": [HOOK], "instructions": "Help."}}, MAYA_ALONE, people=people)
    await sandbox.write(cover.away, sandbox.setup, Actor("maya", "cli"))
    await greet(sandbox, "Ana")
    fay = Reader(sandbox, "fay")
    failed = await next_with(fay, "Incident")
    [retry] = re.findall(r"retry \d+", failed.text)
    sandbox.model.script = in_turns(finish())
    assert "goes on from where it failed" in (await fay.reply(failed, retry)).text


@pytest.mark.parametrize("approver", ["maya", "omar"])
async def test_subjects_name_the_customer_and_unmute_works_as_offered_for_a_cover_too(sandbox, approver):
    people = PEOPLE | {"omar": PEOPLE["omar"] | {"cover": "maya"}}
    await sandbox.run({"support": REPLIER}, BY_EMAIL | {"approvers": [approver]}, people=people)
    await sandbox.write(cover.away, sandbox.setup, Actor("omar", "cli"))
    maya = Reader(sandbox, "maya")
    for number in range(3):
        await sandbox.customer_writes(f"Broken grinder {number}", sender=f"Ana Ruiz <{CUSTOMER}>")
        letter = await maya.next()
        assert "Ana Ruiz" in letter.subject
        assert f"Broken grinder {number}" in letter.subject
        answer = await maya.reply(letter, "ignore")
        assert answer.text.count("Ignored") == 1
    [offered] = re.findall(r"unmute m\w+", answer.text)
    await sandbox.customer_writes("Still broken", sender=f"Ana Ruiz <{CUSTOMER}>")
    await until(lambda: sandbox.actions(State.PENDING))

    await sandbox.mail.reply(answer, offered)
    await until(lambda: any("1 proposal came back" in one.text for one in maya.letters))
    assert "Still broken" in (await next_with(maya, "Waiting for you")).subject


@pytest.mark.parametrize(
    ("reply", "state", "words"),
    [
        ("yes 1", State.RESPONDED, "yes"),
        ("no 1", State.RESPONDED, "no"),
        ("dealt with 1", State.DISMISSED, None),
    ],
)
async def test_a_yes_or_a_no_answers_a_question_in_a_digest(sandbox, reply, state, words):
    sandbox.model.script = in_turns(finish("needs_person", "May I waive the fee?"))
    asker = {"triggers": [HOOK], "instructions": "Help.", "deliver": "digest"}
    await sandbox.run({"asker": asker}, MAYA_ALONE)
    await greet(sandbox, "Ana")
    await send_digest(sandbox)
    await sandbox.mail.reply(await next_with(Reader(sandbox, "maya"), "Digest"), reply)
    [question] = await until(lambda: sandbox.actions(state))
    assert words in (None, question.outcome)


async def test_away_back_and_queue_work_by_mail_and_the_cover_gets_the_letters(sandbox):
    people = PEOPLE | {"maya": PEOPLE["maya"] | {"cover": "fay"}}
    await sandbox.run({"greeter": GREETER}, MAYA_ALONE, people=people)
    maya, fay = Reader(sandbox, "maya"), Reader(sandbox, "fay")
    await greet(sandbox, "Ana")
    away = await maya.reply(await maya.next(), "away for 2 weeks")
    assert "fay decides in place of maya until" in away.text
    assert "Hello Ana" in (await fay.next()).text

    await greet(sandbox, "Bo")
    await fay.reply(await fay.next(), "accept")
    await until(lambda: sandbox.mail.sent_to(CUSTOMER))
    assert len(maya.letters) == 2
    await sandbox.mail.reply(away, "back")
    await until(lambda: any("maya is back" in one.text for one in maya.letters))
    await sandbox.mail.reply(away, "queue")
    await until(lambda: any("Re:" in one.subject and "Hello Ana" in one.text for one in maya.letters))


async def test_the_commands_that_an_incident_offers_work_as_replies(sandbox):
    sandbox.model.script = lambda request: failure(400)
    await sandbox.run({"asker": {"triggers": [HOOK], "instructions": "Help."}}, BY_EMAIL)
    maya, omar = Reader(sandbox, "maya"), Reader(sandbox, "omar")
    await greet(sandbox, "Ana")
    failed = await next_with(maya, "Incident")
    [retry] = re.findall(r"retry \d+", failed.text)
    assert "no proposal to decide" in (await maya.reply(failed, "accept")).text
    sandbox.model.script = in_turns(finish())
    await sandbox.mail.reply(failed, retry)
    await until(lambda: sandbox.receipts("finished"))

    await sandbox.write(controls.kill, Actor("maya", "cli"), "worker:asker")
    for reader, answer in ((omar, "only an admin can resume"), (maya, "Resumed worker:asker.")):
        while "resume worker:asker" not in (killed := await reader.next()).text:
            pass
        await sandbox.mail.reply(killed, "Resume worker:asker")
        while answer not in (await reader.next()).text:
            pass
    assert [receipt.person for receipt in await sandbox.receipts("resumed")] == ["maya"]
    await sandbox.delivered()
    told = [sum("maya resumed" in letter.text for letter in reader.letters) for reader in (maya, omar)]
    assert told == [0, 1]
