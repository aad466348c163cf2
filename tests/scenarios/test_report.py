"""The report as people get it: in a terminal, in Slack, and in the weekly digest by Slack and by mail."""

import time

import pytest

from bot.governance import decide
from bot.governance.shown import Shown
from bot.sandbox.waiting import until
from policy.actions import Actor, State
from policy.clock import DAY, HOUR, WEEK
from tests.harness import CUSTOMER, OPS, REPLIER
from tests.letters import BOTH, GREETER
from tests.outside import CODER, Agent
from tests.scenarios.test_replay import decides, drafted, replies
from tests.scripted_model import call, finish, in_turns

QUESTION = "Do you ship to <!channel> Norway?"


def go_to_sunday(sandbox):
    """An hour into the next one. Time began on a Thursday."""
    sandbox.ahead = WEEK - (time.time() + 4 * DAY) % WEEK + HOUR


def support(instructions):
    worker = {"triggers": [{"email": "support"}], "tools": ["docs.search", "email.reply"]}
    return {"support": worker | {"instructions": instructions}}


@pytest.mark.on_both_databases
async def test_two_prompts_and_an_open_question_are_reported_everywhere(sandbox):
    (sandbox.folder / "help").mkdir()
    (sandbox.folder / "help" / "returns.md").write_text("# Returns\n\nCoffee is refunded for thirty days.\n")
    go_to_sunday(sandbox)
    await sandbox.run(support("Answer."), BOTH, docs="help")
    sandbox.model.script = in_turns(call("email.reply", body="Within thirty days."))
    await sandbox.customer_writes("Returns", "How long is coffee refunded?")
    card = await sandbox.card("thirty")
    sandbox.ahead += 600
    await sandbox.maya.click(card, "Accept")
    await until(lambda: sandbox.receipts("finished"))

    sandbox.configure(support("Answer, or ask for a person."), BOTH, docs="help")
    await sandbox.restart()
    sandbox.model.script = in_turns(finish("needs_person", "The pages do not say."))
    await sandbox.customer_writes("Abroad", f"Hello,\n\n{QUESTION}\n\nBen", sender="ben@client.test")
    await until(lambda: sandbox.receipts("asked"))
    await sandbox.delivered()

    in_slack = (await sandbox.slash(sandbox.omar, "report")).words
    assert "Too early to tell. Version 2 (new instructions" in in_slack and QUESTION in in_slack

    sandbox.ahead += DAY
    await sandbox.slash(sandbox.maya, "digest")
    post = await until(lambda: next((p for p in sandbox.slack.posts(OPS) if "Last week" in p.words), None))
    letters = await until(
        lambda: [m for m in sandbox.mail.sent_to("maya@acme.test") if "Digest" in m.subject]
    )
    for words in (post.words, letters[0].text):
        assert "It handled 2 signals" in words and QUESTION in words and "10 minutes" in words
    assert len(sandbox.mail.sent_to(CUSTOMER)) == 1


async def test_the_time_to_an_answer_includes_what_the_mail_spent_unread(sandbox):
    await sandbox.run({"support": REPLIER})
    await sandbox.stop()
    await sandbox.customer_writes()
    sandbox.ahead = 5 * HOUR
    await sandbox.start()
    await sandbox.maya.click(await sandbox.card(), "Accept")
    await until(lambda: sandbox.receipts("finished"))
    assert "To the answer  5 hours" in (await sandbox.slash(sandbox.maya, "report")).words


async def test_the_help_pages_failed_a_reply_that_people_rewrote(sandbox, monkeypatch):
    monkeypatch.setattr("bot.reports.scoring.BATCH", 3)
    (sandbox.folder / "help").mkdir()
    (sandbox.folder / "help" / "returns.md").write_text("# Returns\n\nCoffee is refunded for thirty days.\n")
    draft = "Coffee is refunded for thirty days."
    sandbox.model.script = replies(draft)
    await sandbox.run(support("Answer."), docs="help")
    for text, verb, words in [
        ("How long is coffee refunded?", decide.edit, {"body": f"Hi! {draft}"}),
        ("Is your coffee organic?", decide.edit, {"body": "Yes, all our beans are certified."}),
        ("Do you roast coffee daily?", decide.respond, "Say that we do."),
    ]:
        _, proposal = await drafted(sandbox, "Hello", text=text, sender=f"c{len(text)}@client.test")
        await decides(sandbox, verb, proposal, words)
    [redraft] = await sandbox.actions(State.PENDING)
    await decides(sandbox, decide.edit, redraft, {"body": "Yes, we roast each morning."})
    told = (await sandbox.slash(sandbox.maya, "report")).words
    assert "Once  Do you roast coffee daily?\nOnce  Is your coffee organic?\n\n" in told


async def test_a_respond_counts_against_the_help_pages_only_if_it_gave_the_answer(sandbox):
    (sandbox.folder / "help").mkdir()
    (sandbox.folder / "help" / "returns.md").write_text(
        "# Returns\n\nCoffee is refunded for thirty days, by bank transfer.\n"
    )
    draft = "Coffee is refunded for thirty days."
    cases = [
        ("How long is coffee refunded?", "Make it friendlier", "We gladly refund lovely coffee for a month!"),
        ("Is stale coffee refunded?", "Say sorry, and sign it Maya", f"So sorry! {draft}\n\nMaya"),
        ("How is coffee paid back?", "Mention the bank transfer", "Coffee is paid back by bank transfer."),
        ("Can my coffee be refunded?", "Say we are happy to help", f"We are happy to help: {draft}"),
        ("Do you roast coffee daily?", "We roast each morning", "Yes, we roast each morning."),
        ("Do you ship coffee to Norway?", "Yes, by airmail", "We do. It goes by airmail."),
        ("Is there a fee on coffee returns?", "Postage is 4 EUR", f"{draft} Postage is 4 EUR."),
    ]
    sandbox.model.script = lambda request: call(
        "email.reply", body=next((redraft for _, words, redraft in cases if words in request.text), draft)
    )
    await sandbox.run(support("Answer."), docs="help")
    for number, (question, words, _) in enumerate(cases):
        _, proposal = await drafted(sandbox, "Hello", text=question, sender=f"c{number}@client.test")
        await decides(sandbox, decide.respond, proposal, words)
        [redraft] = await sandbox.actions(State.PENDING)
        await decides(sandbox, decide.accept, redraft)
    [found] = (await sandbox.cli("report", "--json")).json
    assert (found["responded"], found["help_gaps"]) == (7, 3)
    assert {each["question"] for each in found["unanswered"]} == {question for question, *_ in cases[-3:]}


@pytest.mark.on_both_databases
async def test_an_outside_agent_is_reported_and_a_restored_backup_reports_the_same(sandbox):
    await sandbox.run({"coder": CODER})
    agent = Agent(sandbox)
    push = await agent.call("Bash", {"command": "git push"})
    await sandbox.card("git push")
    await sandbox.node.store.write(
        decide.accept, sandbox.setup, Actor("maya", "cli"), push["id"], shown=Shown(whole=True)
    )
    await agent.claim(push)
    await agent.report(push, ok=True)
    await until(lambda: sandbox.receipts("finished"))
    await sandbox.stop()

    [coder] = (await sandbox.cli("report", "--json")).json
    names = ("worker", "signals", "done", "proposed", "accepted", "interruptions", "cost")
    assert [coder[name] for name in names] == ["coder", 1, 1, 1, 1, 1, 0]

    assert (await sandbox.cli("backup", "copy.db")).code == 0
    for cleared in ("cache", "receipts"):
        assert (await sandbox.cli("clear", cleared, "--yes")).code == 0
        assert (await sandbox.cli("restore", "copy.db")).code == 0
        assert (await sandbox.cli("report", "--json")).json == [coder]
    sandbox.configure({"coder": CODER}, database="sqlite:///restored.db")
    assert (await sandbox.cli("restore", "copy.db")).code == 0
    assert (await sandbox.cli("report", "--json")).json == [coder]


async def test_a_report_too_long_for_the_digest_gives_way_to_what_waits_and_can_be_read_whole(sandbox):
    go_to_sunday(sandbox)
    await sandbox.run({f"greeter{number:02}": GREETER | {"deliver": "digest"} for number in range(14)})
    await sandbox.hook({"name": "Ana"})
    await sandbox.settle()
    sandbox.ahead += DAY
    await sandbox.slash(sandbox.maya, "digest")
    post = await sandbox.card("Last week", button="Read the whole digest")
    assert "Review next" in post.buttons and "more, which the command `report` lists" in post.words
    assert "greeter00, version 1" not in post.words and "waiting" in post.words

    await sandbox.maya.click(post, "Read the whole digest")
    pages = [(await until(lambda: sandbox.maya.modal)).words]
    while "Next page" in sandbox.maya.modal.buttons:
        await sandbox.maya.click(sandbox.maya.modal, "Next page")
        pages.append(await until(lambda: sandbox.maya.modal.words not in pages and sandbox.maya.modal.words))
    assert "greeter13, version 1" in "".join(pages)
