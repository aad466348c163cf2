"""`signoff replay` through the real program: what it compares, what the worker reads, and what it spends."""

import asyncio
import io
import json
import os
import pty
import re
import signal
from contextlib import asynccontextmanager, closing
from dataclasses import replace

import pytest
from aiohttp import web
from PIL import Image

from bot.cli import trial
from bot.cli.terminal import Terminal
from bot.commands import consent
from bot.governance import decide, trial_budgets
from bot.sandbox.waiting import until
from bot.triggers.trials import comparison
from policy.actions import Actor, State
from policy.budgets import dollars, microdollars
from storage import memories, spend
from tests.harness import CUSTOMER, HELP, HOOK, SIGNOFF, SUPPORT, environment, open_sandbox
from tests.scenarios import released
from tests.scripted_model import call, failure, finish, in_turns, together

AGENT = {"triggers": [{"email": "support"}], "instructions": "Answer.", "tools": ["email.reply"]}
MAYA = Actor("maya", "cli")
OLD, GOOD = "We will look into it soon.", "Your parcel left our warehouse on Monday."


def replies(body):
    return lambda request: call("email.reply", body=body)


async def drafted(sandbox, subject, **more):
    """A customer's mail, and the proposal that comes of it."""
    before = {action.id for action in await sandbox.actions()}
    mail = await sandbox.customer_writes(subject, **more)

    async def look():
        return next((each for each in await sandbox.actions(State.PENDING) if each.id not in before), None)

    return mail, await until(look, f"a draft for {subject}")


async def decides(sandbox, verb, proposal, *words):
    assert (await sandbox.write(verb, sandbox.setup, MAYA, proposal.id, *words)).ok
    await sandbox.settle()


async def answers_by_hand(sandbox, mail, text):
    before = len(await sandbox.actions(State.WITHDRAWN))
    answer = await sandbox.mail.reply(mail, text)
    await sandbox.mail.accounts.store(SUPPORT, answer.raw, "Sent")
    await sandbox.restart()  # The sent mail is read at the start, and else only now and then.

    async def is_withdrawn():
        return len(await sandbox.actions(State.WITHDRAWN)) > before

    await until(is_withdrawn, "the draft to be withdrawn")


async def drafts_for(sandbox, count):
    for number in range(count):
        await sandbox.customer_writes(f"Order {number}", sender=f"c{number}@client.test")

    async def are_all_there():
        return len(await sandbox.actions(State.PENDING)) == count

    await until(are_all_there, "the drafts", timeout=60)


@asynccontextmanager
async def started(sandbox, *words, stdin=asyncio.subprocess.DEVNULL):
    pipes = dict.fromkeys(("stdout", "stderr"), asyncio.subprocess.PIPE)
    # Tests that a shell runs in the background ignore Ctrl-C, and a program would inherit that.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    command = await asyncio.create_subprocess_exec(
        SIGNOFF, *words, cwd=sandbox.folder, env=environment(), stdin=stdin, **pipes
    )
    signal.signal(signal.SIGINT, before)
    try:
        yield command
    finally:
        if command.returncode is None:
            command.kill()


async def test_every_draft_whose_text_changes_is_flagged(sandbox):
    sandbox.model.script = replies(OLD)
    await sandbox.run({"support": AGENT})
    await drafts_for(sandbox, 33)
    assert "0 of 33 drafts changed." in (await sandbox.cli("replay")).out

    sandbox.model.script = replies(OLD.replace("soon", "today"))
    replayed = await sandbox.cli("replay")
    assert "33 of 33 drafts changed." in replayed.out
    assert replayed.out.count("We will look into it today.") == 33


async def test_replays_never_get_the_next_customer_deferred(sandbox):
    sandbox.model.script = replies(OLD)
    model = sandbox.model.settings | {"max_tokens": 100}
    await sandbox.run({"support": AGENT}, {"budget": {"daily": 0.16}}, model=model)
    await drafts_for(sandbox, 8)
    live = (await sandbox.read(spend.totals))["workspace:ops", "daily"]

    runs = [await sandbox.cli("replay", "--yes", "--json") for _ in range(2)]
    while runs[-1].code == 0:
        runs.append(await sandbox.cli("replay", "--yes", "--json"))
    assert len(runs[0].json) == 8 > len(runs[-1].json)
    assert f"It may cost about ${live / 1e6:.2f}" in runs[0].err and "cannot be paid for" in runs[-1].err
    assert not any(item["changed"] for run in runs for item in run.json)

    spent = {item["scope"]: item["spent"] for item in (await sandbox.cli("budget", "--json")).json}
    assert spent["workspace:ops"] == live / 1e6 < spent["workspace:ops (trials)"] <= 0.04
    in_all = dollars(microdollars(spent["workspace:ops"] + spent["workspace:ops (trials)"]))
    on_trials = dollars(microdollars(spent["workspace:ops (trials)"]))
    digest = " ".join((await sandbox.cli("digest")).out.split())
    assert f"{in_all} model cost ({on_trials} of it on trials)" in digest
    await drafted(sandbox, "A real customer")
    assert await sandbox.receipts("deferred", "incident", "tripped") == []


@pytest.mark.parametrize(
    ("budget", "live", "trials"), [({}, 10, 2.5), ({"daily": 4, "trials": 3}, 4, 3), ({"trials": 0}, 10, 0)]
)
async def test_the_cost_that_an_admin_agrees_to_includes_trials(sandbox, budget, live, trials):
    sandbox.configure({"support": AGENT}, {"budget": budget})
    with closing(Terminal(sandbox.file)) as terminal:
        agreed = dict(consent.enable(terminal).sections[-1].rows)["Models"]
    assert f"${live + trials:.2f} a day: ${live:.2f} for live work, and ${trials:.2f} for try" in agreed
    left = await sandbox.read(trial_budgets.left, sandbox.setup, ["support"])
    assert left == microdollars(trials)


@pytest.mark.parametrize(("tools", "cost"), [([], "$0.16"), (["task.add"], "$0.32")])
async def test_the_estimate_has_todays_price_and_the_turn_after_a_waiting_draft(sandbox, tools, cost):
    script = in_turns(call("email.reply", body=OLD), finish())
    sandbox.model.script = lambda request: replace(script(request), usage=(2000, 100))
    workers = {"support": AGENT | {"tools": ["email.reply", *tools]}}
    await sandbox.run(workers)
    await drafts_for(sandbox, 2)
    dearer = sandbox.model.settings | {"price": {"input": 30, "output": 200}}
    sandbox.configure(workers, model=dearer)
    replayed = await sandbox.cli("replay")
    assert f"It may cost about {cost}" in replayed.err and f"The model cost {cost}" in replayed.out
    assert "It will spend at most $2.50" in replayed.err
    told = (await sandbox.slash(sandbox.maya, "report")).words
    assert "2 signals for $0.01 in model cost" in told and f"conditions cost {cost} more" in told


async def test_a_replay_keeps_to_the_most_that_it_stated_though_a_delegate_has_more_to_spend(sandbox):
    sandbox.model.script = replies(OLD)
    await sandbox.run({"support": AGENT})
    await drafts_for(sandbox, 6)
    workers = {
        "support": AGENT | {"tools": ["delegate", "email.reply"], "budget": {"daily": 0.4}},
        "expert": {"instructions": "Know it all. " * 1500},
    }
    sandbox.configure(workers, model=sandbox.model.settings | {"max_tokens": 100})
    hands_on = in_turns(call("delegate", worker="expert", task="Look."), replies(GOOD)(None), finish())
    sandbox.model.script = lambda request: finish() if "Know it all" in request.text else hands_on(request)
    replayed = await sandbox.cli("replay")
    assert "It will spend at most $0.10" in replayed.err and "might take it past $0.10" in replayed.err
    assert 0 < (await sandbox.read(spend.totals))["workspace:ops (trials)", "daily"] <= microdollars(0.10)


async def test_a_replay_keeps_to_the_most_that_it_stated_though_its_budget_starts_afresh(sandbox):
    async def as_if_each_call_began_a_day(request):
        await sandbox.write(lambda tx: tx.connection.execute(spend.spend.update().values(amount=0)))
        return replace(replies(GOOD)(request), usage=(2000, 100))

    sandbox.model.script = replies(OLD)
    model = sandbox.model.settings | {"max_tokens": 100}
    await sandbox.run({"support": AGENT}, {"budget": {"trials": 0.04}}, model=model)
    await drafts_for(sandbox, 8)
    sandbox.model.script = as_if_each_call_began_a_day
    replayed = await sandbox.cli("replay")
    spent = sum(receipt.cost for receipt in await sandbox.receipts("metered") if not receipt.run)
    assert "It will spend at most $0.04" in replayed.err and 0 < spent <= microdollars(0.04)
    assert f"The model cost {dollars(spent)}" in replayed.out


async def test_workers_that_share_a_budget_have_it_counted_once(sandbox):
    sandbox.configure({"support": AGENT, "sales": AGENT, "small": AGENT | {"budget": {"daily": 1}}})
    for workers, left in [(["small"], 0.25), (["support", "sales", "small"], 2.5)]:
        assert await sandbox.read(trial_budgets.left, sandbox.setup, workers) == microdollars(left)


async def test_a_worker_that_no_longer_asks_comes_before_a_worse_draft(sandbox, endpoint):
    def refund(risk):
        request = {"url": endpoint.url}
        return {
            "refund": {"risk": risk, "outbound": False, "request": request, "params": {"order": "string"}}
        }

    def script(reply):
        refunds, answers = in_turns(call("refund", order="7")), in_turns(call("email.reply", body=reply))
        return lambda request: (refunds if "Broken" in request.text else answers)(request)

    worker = {"support": AGENT | {"tools": ["refund", "email.reply"]}}
    sandbox.model.script = script(OLD)
    await sandbox.run(worker, actions=refund("spend"))
    await drafted(sandbox, "Broken cup", sender="ben@client.test")
    await decides(sandbox, decide.accept, (await drafted(sandbox, "My order"))[1])
    sandbox.model.script = script(GOOD)
    sandbox.configure(worker, actions=refund("draft"))
    said = (await sandbox.cli("replay")).out
    assert "2 of 2 drafts changed (1 no longer asks, 1 further)" in said and not endpoint.received
    assert said.index("No longer asks · support") < said.index("Without asking: ") < said.index("Further (")


async def test_a_fault_in_one_signal_loses_no_other(sandbox, monkeypatch, capsys):
    def compare(signal, *more):
        if signal.title == "Order 1":
            raise KeyError("body")
        return comparison.compare(signal, *more)

    sandbox.model.script = replies(OLD)
    await sandbox.run({"support": AGENT})
    await drafts_for(sandbox, 3)
    monkeypatch.setattr("bot.triggers.trials.replay.compare", compare)
    with closing(Terminal(sandbox.file)) as terminal:
        listing = await asyncio.to_thread(trial.replay, terminal, at_once=1, yes=True)
    assert (listing.ok, [item["title"] for item in listing.data]) == (False, ["Order 0", "Order 2"])
    assert (
        "Only 2 of 3 were replayed. Signal 2 ran into a fault: KeyError('body')." in capsys.readouterr().err
    )


@pytest.mark.on_both_databases
async def test_drafts_are_measured_against_what_people_sent_with_the_worst_first(sandbox):
    sandbox.model.script = lambda request: replies(GOOD if "Say when" in request.text else OLD)(request)
    await sandbox.run({"support": AGENT})
    names = "edited", "accepted", "ignored", "responded", "by_hand", "undecided"
    cases = {name: await drafted(sandbox, name, sender=f"{name}@client.test") for name in names}
    await decides(sandbox, decide.edit, cases["edited"][1], {"body": GOOD})
    await decides(sandbox, decide.accept, cases["accepted"][1])
    await decides(sandbox, decide.ignore, cases["ignored"][1])
    await decides(sandbox, decide.respond, cases["responded"][1], "Say when it left.")
    [redraft] = [each for each in await sandbox.actions(State.PENDING) if each.call.args["body"] == GOOD]
    await decides(sandbox, decide.accept, redraft)
    await answers_by_hand(sandbox, cases["by_hand"][0], "Your parcel left on Monday.")

    sandbox.model.script = replies(GOOD)
    sandbox.model.requests.clear()
    items = (await sandbox.cli("replay", "--json")).json
    assert [(item["title"], item["change"]) for item in items] == [
        ("accepted", "further"),
        ("ignored", "changed"),
        ("undecided", "changed"),
        ("by_hand", "closer"),
        ("edited", "closer"),
        ("responded", "closer"),
    ]
    assert all(item["decision"] == item["title"] for item in items)
    sent = [[each["args"]["body"] for each in item["sent"]] for item in items]
    assert sent == [[OLD], [], [], ["Your parcel left on Monday."], [GOOD], [GOOD]]
    assert {(item["old"][0]["args"]["body"], item["new"][0]["args"]["body"]) for item in items} == {
        (OLD, GOOD)
    }
    assert (items[4]["old_distance"], items[4]["new_distance"]) == (7 / 8, 0)
    assert not any("parcel" in each.text or "Say when" in each.text for each in sandbox.model.requests)

    said = (await sandbox.cli("replay")).out
    assert "The new configuration is closer to what people sent: over 5 decided drafts" in said
    assert "maya responded: Say when it left." in said and "answered by hand:" in said


async def test_the_worker_is_told_exactly_what_it_was_told_then(sandbox, endpoint):
    def script(request):
        if request.turn == 0:
            return call("order", number="7")
        return replies(f"Reply to {request.text.count('in the mailbox support')} mails.")(request)

    photo = io.BytesIO()
    Image.new("RGB", (400, 400), "red").save(photo, "PNG")
    (sandbox.folder / "help").mkdir()
    (sandbox.folder / "help" / "orders.md").write_text("# Orders\n\nAn order takes two days.\n")
    order = {
        "risk": "read",
        "request": {"method": "GET", "url": endpoint.url},
        "outbound": False,
        "params": {"number": "string"},
    }
    endpoint.answers += [web.json_response({"state": state}) for state in ("packed", "lost", "found")]
    worker = AGENT | {"tools": ["docs.search", "order", "email.reply"]}
    sandbox.model.script, sandbox.ahead = script, -3 * 86400
    model = sandbox.model.settings | {"pictures": True}
    await sandbox.run({"support": worker}, docs="help", actions={"order": order}, model=model)
    files = {"invoice.txt": b"Total: 12 EUR", "photo.png": photo.getvalue()}
    mail, first = await drafted(sandbox, "My order", files=files)
    await decides(sandbox, decide.edit, first, {"body": GOOD})
    thread = {"headers": {"References": mail.message["Message-ID"]}}
    await drafted(sandbox, "Re: My order", text="It has not come.", **thread)
    _, last = await drafted(sandbox, "Re: My order", text="Hello? My order?", **thread)
    await decides(sandbox, decide.edit, last, {"body": "We have sent you another one."})
    *_, lesson = await sandbox.read(memories.unrejected, ["ops"])
    assert "another one" in lesson.text
    await sandbox.write(memories.decide, lesson.id, memories.MemoryState.ACCEPTED, "maya")
    await sandbox.stop()
    (sandbox.folder / "help" / "orders.md").write_text("# Orders\n\nAn order takes five days.\n")
    then = [request for request in sandbox.model.requests if request.turn < 2]
    assert "waits for approval" in then[-1].text and "12 EUR" in then[-1].text

    sandbox.model.requests.clear()
    replayed = await sandbox.cli("replay")
    now = [request for request in sandbox.model.requests if request.turn < 2]
    assert sorted(map(_told, now)) == sorted(map(_told, then))
    assert len(endpoint.received) == 3
    assert "0 of 3 drafts changed." in replayed.out
    assert "For 3 signals, the help pages now give other passages" in replayed.out

    sandbox.model.requests.clear()
    await sandbox.cli("replay", "--todays-docs")
    assert all("five days" in request.text for request in sandbox.model.requests)


def _told(request):
    """All of a request but the minute, which may have turned between a mail's arrival and its run."""
    return re.sub(r"(It is \w+, [\d-]+), [\d:]+", r"\1", json.dumps(request.body, sort_keys=True))


async def test_a_new_read_is_named_and_never_shows_the_reply_that_was_sent(sandbox, endpoint):
    sandbox.model.script = replies(GOOD)
    await sandbox.run({"support": AGENT})
    await sandbox.omar.say(HELP, "Deliveries are slow.")
    mail, proposal = await drafted(sandbox, "My order")
    await decides(sandbox, decide.accept, proposal)
    await sandbox.mail.accounts.store(SUPPORT, (await sandbox.mail.reply(mail, "Later words.")).raw, "Sent")
    await sandbox.omar.say(HELP, "Later words.")
    await sandbox.stop()

    ticket = {"risk": "read", "outbound": False, "request": {"method": "GET", "url": endpoint.url}}
    endpoint.answers.append(web.json_response({"comments": [f"<p>{GOOD}</p>"]}))
    allowed = {"allow": {"channels": [HELP]}}
    tools = ["email.search", "slack.history", "ticket", "email.reply"]
    sandbox.configure({"support": AGENT | {"tools": tools}}, allowed, actions={"ticket": ticket})
    searches = (call("email.search", folder=folder) for folder in ("INBOX", "Sent"))
    reads = together(*searches, call("slack.history", channel=HELP), call("ticket"))
    sandbox.model.script = in_turns(reads, replies(OLD)(None))
    [item] = (await sandbox.cli("replay", "--json")).json

    inbox, sent, channel, withheld = sandbox.model.requests[-1].results
    assert "My order" in inbox and sent == "[]" and "cannot be read" in withheld
    assert "Deliveries are slow." in channel and "Later words." not in channel
    assert item["doubts"] == {"new_read": tools[:3], "withheld": ["ticket"]}

    sandbox.configure(
        {"support": AGENT | {"tools": tools}}, allowed, actions={"ticket": ticket | {"outbound": True}}
    )
    [item] = (await sandbox.cli("replay", "--json")).json
    assert (item["doubts"]["cut_short"], item["new_distance"], len(endpoint.received)) == (
        ["ticket"],
        None,
        1,
    )


async def test_only_ones_own_direct_messages_are_replayed_on_the_answers_that_were_given(sandbox):
    sandbox.model.script = lambda request: "It is 12." if "And now" in request.text else "It is 11."
    await sandbox.run({"helper": {"triggers": [{"slack": "dm"}], "instructions": "Help."}})
    channel = sandbox.slack.workspace.direct(sandbox.maya.user.id).id
    for count, words in enumerate(("What time is it?", "And now?"), 1):
        await sandbox.maya.say(channel, words)
        await until(lambda count=count: len(sandbox.slack.posts(channel)) == count)
    await sandbox.omar.dm("How much severance would I get?")
    await until(lambda: sandbox.slack.posts(sandbox.omar.direct_channel))

    sandbox.model.script = lambda request: "Noon." if "It is 11." in request.text else "Eleven."
    items = (await sandbox.cli("replay", "--json")).json
    assert [(item["old"][0]["text"], item["new"][0]["text"], item["change"]) for item in items] == [
        ("It is 11.", "Eleven.", "changed"),
        ("It is 12.", "Noon.", "changed"),
    ]
    tried = (await sandbox.cli("try", "helper")).out
    assert "And now?" in tried and "severance" not in tried


async def test_a_terminal_is_asked_first_and_a_no_costs_nothing(sandbox):
    sandbox.model.script = replies(OLD)
    await sandbox.run({"support": AGENT})
    await drafted(sandbox, "My order")
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"n\n")
    async with started(sandbox, "replay", stdin=terminal) as command:
        _, err = await command.communicate()
    assert (command.returncode, len(sandbox.model.requests)) == (1, 1)
    assert b"It may cost about $" in err and b"Replay them?" in err
    async with started(sandbox, "replay", "--yes", stdin=terminal) as command:
        await command.communicate()
    assert (command.returncode, len(sandbox.model.requests)) == (0, 2)
    os.close(keyboard)
    os.close(terminal)


async def test_ctrl_c_keeps_what_is_done_and_accounts_for_the_calls_under_way(sandbox):
    async def only_the_newest(request):
        if "Order 5" not in request.text:
            await asyncio.Event().wait()
        return replies(GOOD)(request)

    sandbox.model.script = replies(OLD)
    await sandbox.run({"support": AGENT})
    await drafts_for(sandbox, 6)
    sandbox.model.script = only_the_newest
    async with started(sandbox, "replay", "--json") as command:
        await until(lambda: len(sandbox.model.requests) == 6 + 5, "four calls at once", timeout=60)
        command.send_signal(signal.SIGINT)
        out, err = await command.communicate()
    assert (command.returncode, [item["title"] for item in json.loads(out)]) == (1, ["Order 5"])
    assert b"Only 1 of 6 were replayed. It was interrupted." in err
    metered = sum(receipt.cost for receipt in await sandbox.receipts("metered") if not receipt.run)
    assert metered == (await sandbox.read(spend.totals))["workspace:ops (trials)", "daily"]


async def test_a_run_that_now_fails_comes_first_and_is_not_measured(sandbox):
    sandbox.model.script = replies(OLD)
    await sandbox.run({"support": AGENT})
    for subject in ("Fine", "Broken"):
        _, proposal = await drafted(sandbox, subject, sender=f"{subject}@client.test")
        await decides(sandbox, decide.ignore, proposal)
    sandbox.model.script = lambda request: (
        failure(400) if "Broken" in request.text else finish("nothing_to_do")
    )
    replayed = await sandbox.cli("replay", "--json")
    assert replayed.code == 1
    assert [(item["change"], item["new_distance"]) for item in replayed.json] == [
        ("failed", None),
        ("closer", 0),
    ]


async def test_the_runs_of_the_released_bot_are_replayed(tmp_path, endpoint):
    async with open_sandbox(tmp_path) as sandbox:
        released.unpack("signoff.db", tmp_path)
        released.configure(sandbox, endpoint)
        sandbox.model.script = lambda request: replies(GOOD)(request) if CUSTOMER in request.text else "Done."
        replayed = await sandbox.cli("replay", "--since", "5000d", "--json")
    items = replayed.json
    assert "It may cost about $" in replayed.err
    [reply] = [item for item in items if item["trigger"] == "email"]
    assert reply["old"][0]["args"] == {"body": "Your order 1042 ships today, Ana."}
    assert (reply["new"][0]["args"], reply["doubts"]) == ({"body": GOOD}, {"new_search": ["docs.search"]})
    assert [item["changed"] for item in items if item["worker"] == "greeter"] == [False]
    assert [item["decision"] for item in items if item["worker"] == "filer"] == ["accepted"] * 5


@pytest.mark.parametrize(
    ("broken", "verdict"),
    [
        ("Order 0", "(1 failed, 2 closer). Apart from 1 failed run, the new configuration is closer"),
        ("Order [01]", "(2 failed, 1 closer). Too many runs failed to tell"),
        ("Order", "(3 failed). Too many runs failed to tell"),
    ],
)
async def test_failed_runs_are_never_hidden_behind_a_good_verdict(sandbox, broken, verdict):
    sandbox.model.script = replies(OLD)
    await sandbox.run({"support": AGENT})
    await drafts_for(sandbox, 3)
    for proposal in await sandbox.actions(State.PENDING):
        await decides(sandbox, decide.edit, proposal, {"body": GOOD})
    sandbox.model.script = lambda asked: (
        failure(400) if re.search(broken, asked.text) else replies(GOOD)(asked)
    )
    assert verdict in (await sandbox.cli("replay")).out


async def test_a_follow_up_that_kept_the_waiting_draft_gets_the_passages_of_its_time(sandbox):
    (sandbox.folder / "help").mkdir()
    (page := sandbox.folder / "help" / "orders.md").write_text("# Orders\n\nAn order takes two days.\n")
    sandbox.model.script = replies(OLD)
    await sandbox.run({"support": AGENT | {"tools": ["docs.search", "email.reply"]}}, docs="help")
    mail, proposal = await drafted(sandbox, "My order")
    thread = {"References": mail.message["Message-ID"]}
    await sandbox.customer_writes("Re: My order", "Is my order coming?", headers=thread)
    await until(lambda: len(sandbox.model.requests) == 2)
    await sandbox.settle()
    await decides(sandbox, decide.accept, proposal)

    page.write_text("# Orders\n\nAn order takes five days.\n")
    sandbox.model.requests.clear()
    items = (await sandbox.cli("replay", "--json")).json
    assert {doubt for item in items for doubt in item["doubts"]} == {"pages_changed"}
    assert all("two days" in request.text for request in sandbox.model.requests)


async def test_what_a_trigger_passes_over_or_groups_as_it_did_then_is_no_change(sandbox):
    def worker(**test):
        trigger = HOOK | {"group_by": "event.host", "group_wait": "1h", **test}
        return {"pager": {"triggers": [trigger], "steps": [{"tool": "notify", "args": {"text": "Down."}}]}}

    await sandbox.run(worker(when="event.host != 'test'"))
    for host in ("web", "web", "test"):
        await sandbox.hook({"host": host})
    sandbox.ahead += 3600
    await until(lambda: sandbox.actions(State.EXECUTED))
    await sandbox.settle()
    assert "0 of 2 drafts changed." in (await sandbox.cli("replay", "--since", "2020-01-31")).out
    sandbox.configure(worker())
    assert "1 of 3 drafts changed." in (await sandbox.cli("replay")).out


async def test_everyone_who_accepted_is_named(sandbox):
    sandbox.model.script = replies(OLD)
    two = {"approvals": [{"tool": "email.reply", "approvers": ["maya", "omar"], "required": 2}]}
    await sandbox.run({"support": AGENT}, two)
    _, proposal = await drafted(sandbox, "My order")
    await sandbox.write(decide.accept, sandbox.setup, Actor("omar", "cli"), proposal.id)
    await decides(sandbox, decide.accept, proposal)
    sandbox.model.script = replies(GOOD)
    assert "accepted by omar and maya" in (await sandbox.cli("replay")).out
