"""What a card gives a person to judge by, in Slack, in a letter and in a terminal."""

from aiohttp import web

from bot.sandbox.waiting import until
from tests.bot.slack.scene import POSTER, proposed, run, shows
from tests.harness import CUSTOMER, HELP, HOOK, REPLIER
from tests.letters import BOTH, Reader
from tests.scripted_model import Answer, call, finish, in_turns, together

ANA = f"Ana Silva <{CUSTOMER}>"
WORDS = "My grinder from order 1042 came broken. " * 9 + "Please refund to a different account."


async def run_shop(sandbox, endpoint, *answers, workspace=None):
    sandbox.model.script = in_turns(*answers)
    request, params = {"url": f"{endpoint.url}/shop"}, {"order": "string"}
    actions = {
        "order": {
            "description": "Look up an order",
            "risk": "read",
            "outbound": False,
            "request": request,
            "params": params,
        },
        "refund": {"risk": "spend", "request": request, "params": params | {"amount": "number"}},
    }
    worker = {"triggers": [{"email": "support"}], "instructions": "Help.", "tools": [*actions, "email.reply"]}
    await sandbox.run({"support": worker}, workspace, actions=actions)
    await sandbox.customer_writes("Broken grinder", WORDS, ANA, headers={"Message-ID": "<q@client.test>"})
    return await sandbox.card()


def is_in_order(text, *parts):
    places = [text.index(part) for part in parts]
    return places == sorted(places)


async def test_every_surface_shows_their_words_the_call_and_what_it_rests_on(sandbox, endpoint):
    endpoint.answers.append(web.json_response({"item": "Grinder", "total": 49}))
    refund = Answer("It came broken.", call("refund", order="1042", amount=59).calls)
    card = await run_shop(sandbox, endpoint, call("order", order="1042"), refund, workspace=BOTH)
    letter, action = await Reader(sandbox, "maya").next(), (await sandbox.actions())[-1]
    shown = (await sandbox.slash(sandbox.maya, f"show {action.id}")).words
    for text in (card.words, letter.text, shown):
        assert "Spends money" in text
        assert is_in_order(
            text,
            "Ana Silva",
            WORDS,
            "Amount",
            "Check 59: it appears in nothing that the worker read.",
            "Ran “Look up an order” (order 1042) → item Grinder, total 49",
            "In the worker's own words: “It came broken.”",
        )
    assert action.key not in card.words
    assert all(action.key in text.partition("Details")[2] for text in (letter.text, shown))
    assert len(sandbox.model.requests) == 2


async def test_an_ordinary_reply_has_no_warning_and_names_the_customer_once(sandbox, endpoint):
    reply = together(
        call("email.reply", body="We will replace order 1042."), finish(note="Offered a new one.")
    )
    card = await run_shop(sandbox, endpoint, reply)
    assert ("⚠️" in card.words, card.words.count(CUSTOMER)) == (False, 1)
    assert "own words: “Offered a new one.”" in card.words


async def test_a_sent_reply_and_its_story_name_the_customer_once(sandbox, endpoint):
    card = await run_shop(sandbox, endpoint, call("email.reply", body="Sorry."))
    [proposal] = await sandbox.actions()
    await sandbox.maya.click(card, "Accept")
    await shows(card, "Done: Reply to Ana Silva")
    assert (card.words.count(CUSTOMER), card.words.count("Ana Silva")) == (1, 1)
    await sandbox.settle()
    assert "support said: Done." in (await sandbox.slash(sandbox.maya, f"why {proposal.id}")).words


async def test_a_draft_after_a_step_that_failed_says_so(sandbox, endpoint):
    endpoint.answers.append(web.json_response({"error": "No order 7777"}, status=404))
    card = await run_shop(
        sandbox, endpoint, call("order", order="7777"), call("email.reply", body="Order 7777 is fine.")
    )
    assert "An earlier step failed: Look up an order." in card.words
    assert "Check 7777" in card.words


async def test_a_proposal_that_a_later_run_stands_by_keeps_its_look_ups_and_its_warning(sandbox, endpoint):
    endpoint.answers.append(web.json_response({"twin": 2077}))
    refund = call("refund", order="2077", amount=59)
    card = await run_shop(sandbox, endpoint, call("order", order="1042"), refund)
    sandbox.model.script = in_turns(refund)
    await sandbox.customer_writes(
        "Re: Broken grinder", "Still waiting.", ANA, headers={"In-Reply-To": "<q@client.test>"}
    )
    await shows(card, "Still waiting.")
    assert is_in_order(card.words, "Check 59: it appears", "→ twin 2077")
    await sandbox.maya.click(card, "Conversation")
    assert is_in_order(sandbox.maya.modal.words, WORDS, "Still waiting.")


async def test_a_playbook_is_doubted_only_for_what_its_model_made_up(sandbox):
    sandbox.model.script = lambda request: "Pay 9 EUR by 3 March."
    steps = [
        {"ask": "Delivery is 9 EUR. Answer them.", "as": "answer"},
        {"tool": "slack.post", "args": {"channel": HELP, "text": "{{ answer }} See https://acme.test/help"}},
    ]
    await run(sandbox, {"writer": {"triggers": [HOOK], "steps": steps}})
    await sandbox.hook({})
    assert "Check 3 March: it appears" in (await sandbox.card()).words


async def test_a_redraft_is_marked_and_shows_what_changed(sandbox, endpoint):
    drafts = (call("refund", order="1042", amount=amount) for amount in (49, 20))
    first = await run_shop(sandbox, endpoint, *drafts)
    await sandbox.omar.click(first, "Respond to worker")
    await sandbox.omar.submit({"words": "Only 20"})
    second = await sandbox.card("What changed after omar said “Only 20”:\nAmount: “49” → “20”")
    assert ("Redraft" in second.words, "⚠️" in second.words) == (True, False)
    await shows(first, "Sent back by omar")


async def test_a_card_says_when_a_newer_mail_has_come_from_the_same_person(sandbox):
    await sandbox.run({"support": REPLIER})
    await sandbox.customer_writes()
    first = await sandbox.card()
    await sandbox.customer_writes("Never mind", "It came.")
    await until(lambda: "newer mail" in first.words and "“Never mind”" in first.words)
    assert "⚠️" not in (await sandbox.card("It came.")).words


async def test_only_a_recipient_who_did_not_write_to_us_is_called_new(sandbox):
    send = {"to": f"{CUSTOMER}, eve@else.test", "subject": "Hi", "body": "Hello", "mailbox": "support"}
    steps = [{"tool": "email.send", "args": send}]
    await sandbox.run({"support": {"triggers": [{"email": "support"}], "steps": steps}})
    await sandbox.customer_writes()
    assert "New recipient: eve@else.test did not write to us" in (await sandbox.card()).words


async def test_the_rest_of_a_long_mail_is_one_click_away_for_the_workspace_only(sandbox):
    await sandbox.run({"support": REPLIER})
    await sandbox.customer_writes(text="So much to say. " * 300 + "The end.")
    card = await sandbox.card("(the rest is in Conversation)")
    await sandbox.maya.click(card, "Conversation")
    assert "The end." in sandbox.maya.modal.words
    await sandbox.eve.click(card, "Conversation")
    assert sandbox.eve.modal is None


async def test_a_card_says_when_it_is_for_someone_else(sandbox):
    await run(sandbox, {"herald": POSTER}, {"approvals": [{"tool": "slack.post", "approvers": ["fay"]}]})
    assert "This is for fay to decide." in (await proposed(sandbox)).words
    [action] = await sandbox.actions()
    assert "for fay to decide, not you" in (await sandbox.slash(sandbox.maya, f"show {action.id}")).words


async def test_typed_words_survive_a_colleagues_edit_and_lead_to_the_new_version(sandbox):
    rule = {"tool": "slack.post", "approvers": ["maya", "omar"], "required": 2}
    await run(sandbox, {"herald": POSTER}, {"approvals": [rule]})
    card, maya, omar = await proposed(sandbox), sandbox.maya, sandbox.omar
    for person in (maya, omar):
        await person.click(card, "Edit")
    await omar.submit({"Text": "Omar's words."})
    await maya.submit({"Text": "Maya's careful words."})
    assert is_in_order(maya.modal.words, "by omar, who edited it", "Maya's careful words.")
    await maya.click(maya.modal, "Open the new version")
    assert "What changed:\nText: “We are back up.” → “Omar's words.”" in maya.modal.words
