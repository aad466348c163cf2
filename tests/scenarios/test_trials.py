"""`signoff try` and `signoff replay` through the real program."""

from bot.sandbox.waiting import until
from storage import spend
from storage.marks import Mark
from tests.harness import HELP, HOOK, REPLIER
from tests.scripted_model import call, in_turns

AGENT = {"triggers": [{"email": "support"}], "instructions": "Answer.", "tools": ["notify", "email.reply"]}
NOTIFY = {"tool": "notify", "args": {"text": "{{ event.title }}"}}


def verdicts(output):
    assert output.code == 0, output
    return [[(step["verdict"], step["tool"]) for step in item["steps"]] for item in output.json]


async def test_a_worker_is_tried_on_real_mail_before_consent_and_only_its_cost_is_real(sandbox):
    sandbox.model.script = in_turns(call("notify", text="A mail!"), call("email.reply", body="On its way."))
    sandbox.configure({"support": AGENT})
    for subject in ("Old", "Newer", "Newest"):
        await sandbox.customer_writes(subject)
    tried = await sandbox.cli("try", "support", "--last", 2, "--json")

    assert verdicts(tried) == [[("do", "notify"), ("propose", "email.reply"), ("answer", None)]] * 2
    assert [item["title"] for item in tried.json] == ["Newer", "Newest"]
    assert [receipt.kind for receipt in await sandbox.receipts()] == ["metered"] * 6
    totals = await sandbox.read(spend.totals)
    assert ("worker:support", "daily") not in totals
    spent = totals["worker:support (trials)", "daily"]
    assert spent == round(sum(item["cost"] for item in tried.json) * 1e6) > 0
    assert (await sandbox.actions(), sandbox.slack.posts(), len(sandbox.mail.sent_to("ana@client.test"))) == (
        [],
        [],
        0,
    )
    assert await sandbox.read(Mark("tried").get, "support")


async def test_a_trial_goes_on_past_proposals_and_none_of_them_reaches_the_world(sandbox):
    url = f"{sandbox.model.settings['base_url']}/chat/completions"
    request = {"request": {"method": "POST", "url": url}, "params": {"text": "string"}}
    actions = {"pay": request, "look": request | {"risk": "read"}}
    pay, look = ({"tool": name, "args": {"text": "{{ event.title }}"}} for name in actions)
    workers = {
        "whole": {"triggers": [HOOK | {"start": "propose"}], "steps": [pay, NOTIFY]},
        "needs_result": {"triggers": [HOOK], "steps": [pay | {"as": "paid"}, NOTIFY]},
        "held_read": {"triggers": [HOOK], "steps": [look, NOTIFY]},
    }
    sandbox.configure(workers, actions=actions)
    (sandbox.folder / "event.json").write_text('{"title": "Refund"}')
    assert [verdicts(await sandbox.cli("try", name, "event.json", "--json")) for name in workers] == [
        [[("propose", "run.start"), ("propose", "pay"), ("do", "notify")]],
        [[("propose", "pay")]],
        [[("propose", "look")]],
    ]
    assert (sandbox.model.requests, await sandbox.receipts()) == ([], [])


async def test_a_trial_plays_more_groups_than_one_claim_takes(sandbox):
    (sandbox.folder / "t.csv").write_text("id,status\n" + "".join(f"{n},open\n" for n in range(40)))
    trigger = {"row": {"table": "t", "status": "open"}, "group_by": "row.id"}
    send = {
        "tool": "email.send",
        "args": {"mailbox": "support", "to": "a@b.test", "subject": "A", "body": "B"},
    }
    worker = {"triggers": [trigger], "steps": [send | {"as": "sent"}]}
    sandbox.configure({"chaser": worker}, tables={"t": {"file": "t.csv", "key": "id"}})
    tried = await sandbox.cli("try", "chaser", "--last", 40, "--json")
    assert verdicts(tried) == [[("propose", "email.send")]] * 40


async def test_a_trial_puts_a_conditions_question_and_pays_for_it(sandbox):
    sandbox.model.script = lambda request: "Yes" if "furious" in request.text else "No"
    (sandbox.folder / "t.csv").write_text("id,title\n1,calm\n2,furious\n")
    asks = {"tool": "table.rows", "args": {"table": "t"}, "key": "id", "ask": "Is it angry?"}
    worker = {"triggers": [{"condition": asks}], "steps": [NOTIFY]}
    sandbox.configure({"watcher": worker}, tables={"t": {"file": "t.csv", "key": "id"}})
    [tried] = (await sandbox.cli("try", "watcher", "--json")).json
    assert (tried["steps"][0]["args"], len(await sandbox.receipts("metered"))) == ({"text": "furious"}, 2)


async def test_a_trial_of_an_observer_shows_the_retry_that_it_would_propose(sandbox):
    observer = {"triggers": [{"observe": "failed_runs"}], "steps": [NOTIFY]}
    await sandbox.run({"alerts": {"triggers": [HOOK], "steps": [NOTIFY]}, "observer": observer})
    await sandbox.hook({"no": "title"})
    await until(lambda: sandbox.receipts("failed"))
    assert verdicts(await sandbox.cli("try", "observer", "--json")) == [[("propose", "retry")]]


async def test_a_trial_that_the_budget_cannot_pay_for_asks_no_model(sandbox):
    sandbox.configure({"support": AGENT}, {"budget": {"trials": 0.01}})
    (sandbox.folder / "sample.txt").write_text("Where is my order?")
    tried = await sandbox.cli("try", "support", "sample.txt")
    assert (tried.code, sandbox.model.requests) == (1, [])
    assert "cannot be paid for" in tried.out


async def test_a_worker_is_tried_on_a_saved_mail_and_on_the_newest_slack_message(sandbox):
    echo = {
        "triggers": [{"slack": {"on": "message", "channel": HELP}}],
        "steps": [{"tool": "slack.reply", "args": {"text": "Re {{ event.text }}"}}],
    }
    sandbox.configure({"support": REPLIER, "echo": echo})
    (sandbox.folder / "mail.eml").write_text("From: bo@client.test\nSubject: Refund\n\nPlease.\n")
    await sandbox.omar.say(HELP, "the printer")
    assert "Thanks for writing about Refund." in (await sandbox.cli("try", "support", "mail.eml")).out
    assert "text: Re the printer" in (await sandbox.cli("try", "echo")).out
    assert sandbox.slack.posts() == []


async def test_a_changed_configuration_is_replayed_on_stored_signals(sandbox):
    await sandbox.run({"alerts": {"triggers": [HOOK], "steps": [NOTIFY]}})
    for title, level in (("Disk", 1), ("Fire", 9), ("More fire", 9)):
        await sandbox.hook({"title": title, "level": level})
    await until(lambda: len(sandbox.slack.posts()) == 3)
    await sandbox.stop()
    before = await sandbox.receipts()

    picky = HOOK | {"when": "event.level > 5", "group_by": "event.level"}
    sandbox.configure({"alerts": {"triggers": [picky], "steps": [NOTIFY]}})
    replayed = await sandbox.cli("replay", "--since", "7d", "--json")
    assert verdicts(replayed) == [[("skip", None)], [("do", "notify")], [("group", None)]]
    assert [step["tool"] for step in replayed.json[0]["before"]] == ["notify"]
    assert (await sandbox.receipts(), len(sandbox.slack.posts())) == (before, 3)


async def test_a_trial_says_where_a_worker_would_ask_a_person_or_leave_a_mail(sandbox):
    sandbox.model.script = lambda request: call(
        "finish", outcome="needs_person" if "Lawsuit" in request.text else "nothing_to_do", note="Not mine."
    )
    sandbox.configure({"support": AGENT})
    for subject in ("Lawsuit", "Newsletter"):
        await sandbox.customer_writes(subject, sender=f"{subject.lower()}@client.test")
    assert verdicts(await sandbox.cli("try", "support", "--json")) == [[("ask", None)], [("leave", None)]]


async def test_a_trial_names_a_refused_help_page_and_takes_a_webhooks_headers_from_its_sample(sandbox):
    (sandbox.folder / "pages").mkdir()
    (sandbox.folder / "pages" / "prices.docx").write_bytes(b"PK\x03\x04cut off")
    (sandbox.folder / "event.json").write_text('{"headers": {"X-Topic": "paid"}, "body": {"title": "A-1"}}')
    trigger = HOOK | {"when": "headers['x-topic'] == 'paid'"}
    search = {"tool": "docs.search", "args": {"query": "{{ event.title }}"}}
    sandbox.configure({"finder": {"triggers": [trigger], "steps": [search]}}, docs="pages")
    said = " ".join((await sandbox.cli("try", "finder", "event.json")).out.split())
    assert "1 help page could not be searched. prices.docx: it " in said
    assert "paid: A-1" in said
