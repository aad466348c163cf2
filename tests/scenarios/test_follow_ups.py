"""People write again: the worker reads the whole conversation, and nothing waits or is paid twice."""

import asyncio
import random
import re
from datetime import UTC, datetime
from email.utils import make_msgid
from functools import partial

import pytest
from aiohttp import web

from bot.governance import conversations, decide
from bot.sandbox.waiting import until
from bot.tools.inbox import earlier_mail
from bot.workers import planning
from connectors.email.mailbox import Mailbox
from policy.actions import Actor, State
from tests.bot.governance.test_takeover import check
from tests.bot.slack.scene import posted, shows
from tests.connectors.email.raw import raw_mail
from tests.harness import CUSTOMER, HELP, SUPPORT
from tests.letters import BY_EMAIL, Reader
from tests.scripted_model import Answer, call, finish, in_turns, together

ON_MAIL = [{"email": "support"}]
REPLIER = {"triggers": ON_MAIL, "instructions": "Help.", "tools": ["email.reply"]}
CLERK = REPLIER | {"tools": ["email.reply", "refund"]}
ASSISTANT = {"triggers": [{"slack": "dm"}, {"slack": "mention"}], "instructions": "Help."}
REFUND = call("refund", order="A-1042")
FIRST = {"Message_ID": "<q@client.test>"}
IN_THREAD = {"In_Reply_To": "<q@client.test>", "References": "<q@client.test>"}
MAYA = Actor("maya", "cli")


def deliver(sandbox, subject, text, folder="INBOX", arrived=None, **headers):
    raw = raw_mail(subject, text, **{"Message_ID": make_msgid(domain="client.test")} | headers)
    return sandbox.mail.accounts.store(SUPPORT, raw, folder, arrived=arrived)


async def told(sandbox, words):
    """Wait for a prompt with these words and for what follows from it, and return the prompt."""
    request, *_ = await until(lambda: [each for each in sandbox.model.requests if words in each.text], words)
    await sandbox.settle()
    return request.text


async def asks_for_a_refund(sandbox, endpoint, worker=CLERK, workspace=None):
    refund = {"risk": "spend", "request": {"url": f"{endpoint.url}/refunds"}, "params": {"order": "string"}}
    sandbox.model.script = in_turns(REFUND, finish())
    await sandbox.run({"clerk": worker}, workspace, actions={"refund": refund})
    await deliver(sandbox, "Refund", "Please refund my kettle.", **FIRST)
    return await sandbox.card("A-1042")


async def writes_again(sandbox, text="Still waiting."):
    await deliver(sandbox, "Re: Refund", text, Message_ID="<again@client.test>", **IN_THREAD)
    return await told(sandbox, text)


@pytest.mark.on_both_databases
async def test_a_refund_that_is_proposed_again_keeps_its_card_and_votes_and_is_paid_once(sandbox, endpoint):
    two = {"approvals": [{"tool": "refund", "approvers": ["maya", "omar"], "required": 2}]}
    card = await asks_for_a_refund(sandbox, endpoint, workspace=two)
    await sandbox.maya.click(card, "Accept")
    sandbox.model.script = in_turns(together(call("email.reply", body="It is on its way."), REFUND))
    prompt = await writes_again(sandbox)
    assert "refund my kettle" in prompt and "waits for approval" in prompt and prompt.count("A-1042") == 1
    [action] = await sandbox.actions()
    assert (action.state, action.votes) == (State.PENDING, ["maya"])
    await shows(card, "has written since")

    await sandbox.omar.click(card, "Accept")
    await sandbox.card("on its way")
    assert len(endpoint.received) == 1


async def test_what_is_not_proposed_again_is_withdrawn(sandbox, endpoint):
    card = await asks_for_a_refund(sandbox, endpoint)
    sandbox.model.script = in_turns(finish("nothing_to_do", "She keeps it."))
    await writes_again(sandbox, "Never mind, it works.")
    await shows(card, "did not propose this again")
    assert "Accept" not in card.buttons


async def test_a_reply_that_still_holds_keeps_its_card_and_follows_the_newest_mail(sandbox):
    sandbox.model.script = in_turns(call("email.reply", body="It ships on Monday."))
    await sandbox.run({"support": REPLIER})
    await deliver(sandbox, "Refund", "When does it ship?", **FIRST)
    card = await sandbox.card("Monday")
    await writes_again(sandbox)
    await sandbox.maya.click(card, "Accept")
    [reply] = await until(lambda: sandbox.mail.sent_to(CUSTOMER))
    assert (reply.message["In-Reply-To"], len(await sandbox.actions())) == ("<again@client.test>", 1)


async def test_a_proposal_outlives_a_follow_up_whose_run_fails(sandbox, endpoint):
    card = await asks_for_a_refund(sandbox, endpoint)
    sandbox.model.script = lambda request: web.json_response({"error": {"message": "No."}}, status=400)
    await writes_again(sandbox)
    await sandbox.maya.click(card, "Accept")
    await until(lambda: endpoint.received)


async def test_a_waiting_question_keeps_its_card_and_its_answer_reaches_the_new_run(sandbox):
    sandbox.model.script = in_turns(finish("needs_person", "She threatens to sue."))
    await sandbox.run({"support": REPLIER})
    await deliver(sandbox, "Refund", "I will sue.", **FIRST)
    await until(lambda: sandbox.actions(State.PENDING))
    sandbox.model.script = in_turns(finish("nothing_to_do", "A person has it."))
    assert "threatens to sue" in await writes_again(sandbox)
    [question] = await sandbox.actions()
    assert (await sandbox.write(decide.respond, sandbox.setup, MAYA, question.id, "Apologise.")).ok
    assert "Still waiting." in await told(sandbox, "Apologise.")


async def test_a_playbooks_refund_stays_and_says_that_she_has_written_since(sandbox, endpoint):
    steps = [{"tool": "refund", "args": {"order": "A-1042"}, "when": "'kettle' in event.text"}]
    card = await asks_for_a_refund(sandbox, endpoint, {"triggers": ON_MAIL, "steps": steps})
    await deliver(sandbox, "Re: Refund", "Still waiting.", **IN_THREAD)
    await shows(card, "has written since")
    assert "Accept" in card.buttons


@pytest.mark.parametrize(("button", "fate"), [("Accept", "and failed"), ("Ignore", "maya refused that")])
async def test_the_worker_reads_what_became_of_a_refund_and_what_a_colleague_promised(
    sandbox, endpoint, button, fate
):
    endpoint.answers.append(web.json_response({"error": "card expired"}, status=402))
    card = await asks_for_a_refund(sandbox, endpoint)
    sandbox.model.script = in_turns(*[finish("nothing_to_do", "No need.")] * 2)
    await sandbox.maya.click(card, button)
    await sandbox.settle()
    promise = "We will send you a voucher for twenty euros."
    await deliver(sandbox, "Re: Refund", promise, "Sent", From=SUPPORT, To=CUSTOMER, **IN_THREAD)
    quote = f"On Fri, 1 Jan 2027 at 10:00, Acme <{SUPPORT}> wrote:\n> {promise}\n>> Please refund my kettle."
    await deliver(sandbox, "Re: Refund", f"Still waiting.\n\n{quote}", **IN_THREAD)
    prompt = await told(sandbox, "Still waiting.")
    assert (fate in prompt, prompt.count(promise), prompt.count("refund my kettle")) == (True, 1, 1)


async def test_mail_from_before_signoff_is_read_but_not_another_customers(sandbox):
    sandbox.model.script = in_turns(finish("nothing_to_do", "No need."))
    await deliver(sandbox, "Refund", "My kettle leaks.", "Archive", **FIRST)
    await deliver(
        sandbox, "Re: Refund", "A voucher is coming.", "Sent", From=SUPPORT, To=CUSTOMER, **IN_THREAD
    )
    await deliver(
        sandbox, "Refund", "My secret.", "Archive", From="bo@client.test", Message_ID="<bo@client.test>"
    )
    sandbox.ahead = 5
    await sandbox.run({"support": REPLIER})
    await deliver(sandbox, "Re: Refund", "Still waiting.", References="<q@client.test> <bo@client.test>")
    prompt = await told(sandbox, "Still waiting.")
    assert [words in prompt for words in ("kettle leaks", "voucher", "secret")] == [True, True, False]


@pytest.mark.parametrize(("most_shared", "searches"), [(200, 3), (2, 7)])
async def test_replies_that_come_together_share_a_search_and_each_gets_only_its_own_past(
    sandbox, monkeypatch, most_shared, searches
):
    made, search = [], Mailbox.threads_of
    monkeypatch.setattr(Mailbox, "threads_of", lambda *given: made.append(given) or search(*given))
    monkeypatch.setattr(earlier_mail, "MOST_SHARED", most_shared)
    sandbox.model.script = in_turns(finish("nothing_to_do", "No need."))
    things = {"kettle": "INBOX", "toaster": "INBOX", "blender": "Archive", "mixer": "INBOX"}
    for thing, folder in things.items():
        long_ago = datetime(2020, 1, 1, tzinfo=UTC)
        await deliver(
            sandbox, "Order", f"My {thing} leaks.", folder, long_ago, Message_ID=f"<{thing}@a.test>"
        )
    await sandbox.run({"support": REPLIER})
    await sandbox.stop()
    for number, thing in enumerate(things):
        await deliver(sandbox, "Re: Order", f"Reminder {number}.", In_Reply_To=f"<{thing}@a.test>")
    await sandbox.start()
    for number, thing in enumerate(things):
        assert re.findall(r"My (\w+) leaks", await told(sandbox, f"Reminder {number}.")) == [thing]
    assert len(made) == searches


async def test_a_long_thread_is_read_beside_the_writer_and_its_letter_can_be_answered(sandbox, monkeypatch):
    monkeypatch.setattr(planning, "MOMENT_SECONDS", 0)
    sandbox.model.script = in_turns(call("email.reply", body="Sorry."))
    await sandbox.run({"support": REPLIER}, BY_EMAIL)
    await sandbox.stop()
    for number in range(14):
        text = f"Mail {number}.\n" + "It has still not come to my house.\n" * 500
        await deliver(sandbox, "Kettle", text, **(IN_THREAD if number else FIRST))
    await sandbox.start()
    assert "Mail 0." in await told(sandbox, "Mail 13.")
    letter = await Reader(sandbox, "maya").next()
    assert "Left out for length: 12 earlier messages." in letter.text and "Mail 12." in letter.text
    await sandbox.mail.reply(letter, "accept")
    await until(lambda: sandbox.mail.sent_to(CUSTOMER))


async def test_a_new_subject_is_a_new_conversation_and_the_worker_hears_of_the_other(sandbox):
    sandbox.model.script = lambda request: call("email.reply", body=f"Answer {len(sandbox.model.requests)}.")
    await sandbox.run({"support": REPLIER})
    await deliver(sandbox, "Broken hinge", "It snapped.", Message_ID="<m18@client.test>", **IN_THREAD)
    first = await sandbox.card("Answer 1.")
    references = "<q@client.test> <m18@client.test>"
    await deliver(sandbox, "November invoice", "Different matter.", References=references)
    assert re.search(
        "another conversation open.*\n> “Broken hinge”", await told(sandbox, "Different matter.")
    )
    await sandbox.maya.click(first, "Accept")
    await sandbox.maya.click(await sandbox.card("Answer 2."), "Accept")
    await until(lambda: len(sandbox.mail.sent_to(CUSTOMER)) == 2)


async def test_an_out_of_office_takes_nothing_over(sandbox, endpoint):
    await asks_for_a_refund(sandbox, endpoint)
    await deliver(sandbox, "Re: Refund", "I am away.", Auto_Submitted="auto-replied", **IN_THREAD)
    await until(lambda: sandbox.receipts("skipped"))
    assert (len(sandbox.model.requests), len(await sandbox.actions(State.PENDING))) == (1, 1)


DRAFTER = {
    "triggers": ON_MAIL,
    "steps": [
        {"ask": "{{ thread }} Answer {{ event.text[:20] }}", "as": "draft"},
        {"tool": "email.reply", "args": {"body": "{{ draft }}"}},
    ],
}


@pytest.mark.parametrize("worker", [REPLIER, DRAFTER], ids=["agent", "playbook"])
async def test_catching_up_on_200_mails_takes_few_calls_and_none_of_their_quotes(sandbox, worker):
    sandbox.model.script = lambda request: call("email.reply", body="Sorry.") if request.tools else "Sorry."
    await sandbox.run({"support": worker})
    await sandbox.stop()
    at_once = partial(deliver, sandbox, arrived=datetime.now(UTC))  # Only their order tells them apart.
    await at_once("Refund", "This is reminder number 0 about my kettle.", **FIRST)
    for number in range(1, 200):
        quote = "".join(f"> This is reminder number {n} about my kettle.\n" for n in reversed(range(number)))
        text = f"This is reminder number {number} about my kettle.\n\n{quote.replace('> ', '>> ')[1:]}"
        await at_once("Re: Refund", text, Message_ID=f"<{number}@client.test>", **IN_THREAD)
    await sandbox.start()
    await until(lambda: len(sandbox.model.requests) and sandbox.actions(State.PENDING), timeout=60)
    await told(sandbox, "number 198")
    assert len(sandbox.model.requests) <= 3
    assert len(await sandbox.actions(State.PENDING)) == 1
    assert sandbox.model.requests[-1].text.count("number 150 ") == 1
    assert len(sandbox.model.requests[-1].text) < 30_000
    assert "Older messages are left out" in sandbox.model.requests[-1].text


@pytest.mark.parametrize("seed", range(3))
async def test_no_order_of_mails_answers_and_clicks_doubles_a_run_or_a_call(sandbox, endpoint, seed):
    chance, awake = random.Random(seed), asyncio.Event()

    async def model(request):
        await awake.wait()
        calls = chance.sample([REFUND, call("email.reply", body="Sorry.")], chance.randint(1, 2))
        return together(*calls, finish(chance.choice(["done", "needs_person"])))

    await asks_for_a_refund(sandbox, endpoint)
    sandbox.model.script = model
    clicks = [(decide.accept,), (decide.accept,), (decide.ignore,), (decide.respond, "Shorter.")]
    for step in range(25):
        waiting = await sandbox.actions(State.PENDING)
        subject, cc = (
            chance.choice(["Re: Refund", "AW: Refund", "Lid"]),
            chance.choice([None, "bo@client.test"]),
        )
        match chance.choice(["write", "write", "click", "click", "answer", "stall", "go", "go"]):
            case "click" if waiting:
                verb, *words = chance.choice(clicks)
                await sandbox.write(verb, sandbox.setup, MAYA, chance.choice(waiting).id, *words)
            case "answer":
                await deliver(sandbox, subject, "On it.", "Sent", From=SUPPORT, To=CUSTOMER, **IN_THREAD)
            case "stall":
                awake.clear()
            case "go":
                awake.set()
                await sandbox.settle()
            case _:
                before = await sandbox.receipts("received")
                await deliver(sandbox, subject, f"Mail {step}.", Cc=cc, **IN_THREAD)
                await until(partial(has_received_more, sandbox, before))
        await sandbox.read(check)
    awake.set()
    await sandbox.settle()
    await sandbox.read(check)
    paid = [action for action in await sandbox.actions(State.EXECUTED) if action.call.tool == "refund"]
    assert (len(endpoint.received), await sandbox.receipts("failed")) == (len(paid), [])


async def has_received_more(sandbox, before):
    return await sandbox.receipts("received") != before


async def test_actually_wednesday_leaves_one_mail_open(sandbox):
    def script(request):
        day = "Wednesday" if "Wednesday" in request.text else "Tuesday"
        return call(
            "email.send", to="bo@client.test", subject="Lunch", body=f"See you on {day}.", mailbox="support"
        )

    sandbox.model.script = script
    await sandbox.run({"assistant": ASSISTANT | {"tools": ["email.send"]}})
    await sandbox.maya.dm("Ask Bo to lunch on Tuesday")
    await until(lambda: sandbox.actions(State.PENDING))
    await sandbox.maya.dm("Actually Wednesday")
    assert "lunch on Tuesday" in await told(sandbox, "Actually Wednesday")
    states = {action.call.args["body"]: action.state for action in await sandbox.actions()}
    assert states == {"See you on Tuesday.": State.WITHDRAWN, "See you on Wednesday.": State.PENDING}


@pytest.mark.parametrize("answer", [Answer("It is in Oslo."), finish(note="It is in Oslo.")])
async def test_a_question_in_a_dm_is_answered_while_a_proposal_goes_on_waiting(sandbox, answer):
    await asks_bo_to_lunch(sandbox)
    sandbox.model.script = in_turns(Answer(answer.text, lunch_with("bo").calls + answer.calls))
    await sandbox.maya.dm("Where is the fair?")
    await posted(sandbox, "in Oslo", sandbox.maya.direct_channel)
    assert [action.state for action in await sandbox.actions()] == [State.PENDING]
    await sandbox.maya.dm("How far is that?")
    assert "in Oslo" in await told(sandbox, "How far is that?")


def lunch_with(name):
    return call("email.send", to=f"{name}@client.test", subject="Lunch", body="Tuesday?", mailbox="support")


async def asks_bo_to_lunch(sandbox, *tools):
    sandbox.model.script = in_turns(lunch_with("bo"))
    await sandbox.run({"assistant": ASSISTANT | {"tools": ["email.send", *tools]}})
    await sandbox.maya.dm("Ask Bo to lunch")
    return await sandbox.card("bo@client.test")


@pytest.mark.parametrize("ignored", ["bo", "cy"])
async def test_further_requests_in_a_dm_neither_wait_for_a_proposal_nor_end_with_it(sandbox, ignored):
    cards = {"bo": await asks_bo_to_lunch(sandbox, "remind")}
    note = call("remind", text="Book a table", at="2h")
    sandbox.model.script = in_turns(together(lunch_with("bo"), note, lunch_with("cy")))
    await sandbox.maya.dm("Cy too, and remind me to book")
    cards["cy"] = await sandbox.card("cy@client.test")
    assert [action.call.tool for action in await sandbox.actions(State.EXECUTED)] == ["remind"]
    sandbox.model.script = in_turns(finish())
    await sandbox.omar.click(cards.pop(ignored), "Ignore")
    [(accepted, card)] = cards.items()
    await sandbox.omar.click(card, "Accept")
    await until(lambda: sandbox.mail.sent)
    await sandbox.settle()
    assert [mail.recipients for mail in sandbox.mail.sent] == [(f"{accepted}@client.test",)]
    assert await sandbox.actions(State.PENDING) == []


async def test_what_is_looked_up_for_a_member_is_read_while_a_proposal_waits(sandbox):
    await asks_bo_to_lunch(sandbox, "task.list")
    again = lunch_with("bo")
    sandbox.model.script = in_turns(together(again, call("task.list")), Answer("No tasks.", again.calls))
    await sandbox.maya.dm("Any tasks?")
    await posted(sandbox, "No tasks.", sandbox.maya.direct_channel)
    await sandbox.settle()
    assert len(await sandbox.actions(State.PENDING)) == 1


async def test_last_words_that_reached_nobody_are_no_answer_and_a_cut_thread_says_so(sandbox, monkeypatch):
    monkeypatch.setattr(conversations, "MOST_MESSAGES", 4)
    sandbox.model.script = in_turns(finish("nothing_to_do", "Only chatter."))
    await sandbox.run({"assistant": ASSISTANT})
    question = await sandbox.eve.say(HELP, "Do we ship to Norway?")
    prompts = []
    for words in ("First go", "Second go", "Third go"):
        await sandbox.maya.mention(HELP, words, question.ts)
        prompts.append(await told(sandbox, words))
    assert "Only chatter." not in prompts[1]
    assert ["Older messages are left out" in prompt for prompt in prompts] == [False, False, True]


async def test_a_dm_remembers_its_recent_messages_and_no_one_elses(sandbox):
    sandbox.model.script = lambda request: f"Answer {len(sandbox.model.requests)}."
    await sandbox.run({"assistant": ASSISTANT})
    await sandbox.maya.dm("Who ordered the blue kettle?")
    await posted(sandbox, "Answer 1.", sandbox.maya.direct_channel)
    await sandbox.omar.dm("Is the printer working?")
    await told(sandbox, "printer")
    await sandbox.maya.dm("And when?")
    prompt = await told(sandbox, "And when?")
    assert [words in prompt for words in ("blue kettle", "Answer 1.", "printer")] == [True, True, False]


async def test_a_mention_under_a_question_reads_the_thread_with_strangers_quoted(sandbox):
    sandbox.model.script = in_turns(finish("nothing_to_do", "No need."))
    await sandbox.run({"assistant": ASSISTANT})
    question = await sandbox.eve.say(HELP, "Do we ship to Norway?")
    await sandbox.omar.say(HELP, "We did last year.", question.ts)
    await sandbox.maya.mention(HELP, "can you answer this?", question.ts)
    prompt = await told(sandbox, "can you answer this?")
    assert re.search(r"Eve.*\n> Do we ship to Norway\?.*omar, of your team.*last year", prompt, re.DOTALL)
