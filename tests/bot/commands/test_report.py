import asyncio
import random
from collections import Counter
from statistics import mean, median_low

import pytest

from bot.commands import attention, slash
from bot.governance import decide, erase, versions
from bot.reports import digest, scoring
from bot.runtime import jobs
from policy.actions import Actor, State
from policy.clock import DAY, HOUR
from storage import notices
from tests.bot.commands.conftest import WORKERS, playbook, words
from tests.bot.governance.test_takeover import write
from tests.engine import MAYA, OMAR, SLACK, configuration, says

SEND = ("send", {"to": "ann@client.test", "amount": 5})
CALL_COST = (100 * 3 + 20 * 15) / 1e6
PAGES = "# Returns\n\nUnopened coffee is refunded within thirty days.\n"
LOOKS_UP = {
    "workspace": "ops",
    "steps": [
        {"tool": "docs.search", "args": {"query": "{{ event.text }}"}},
        {"tool": "send", "args": {"to": "ann@client.test"}},
    ],
}


def agent(instructions="Help.", **more):
    return {"workspace": "ops", "instructions": instructions, "tools": ["send"], **more}


def ending(outcome):
    return "finish", {"outcome": outcome, "note": "That is all."}


@pytest.fixture
def started(open_office, world):
    """Opens the office as a starting bot does, with its workers' versions noted."""
    world.clock.set("2027-03-01T09:00")
    world.model = lambda messages: says(SEND, ending("done"))

    async def started(workers, **sections):
        office = await open_office(workers, **sections)
        await office.engine.do(versions.record)
        return office

    return started


@pytest.fixture
def help_pages(world):
    (world.folder / "help").mkdir()
    (world.folder / "help" / "returns.md").write_text(PAGES)
    return "help"


async def item(office, worker="support", command="report"):
    [found] = [one for one in await office.data("maya", command) if one["worker"] == worker]
    return found


async def decided(office, accepted=0, ignored=0):
    for verb in [decide.accept] * accepted + [decide.ignore] * ignored:
        number = next(office.world.keys)
        office.world.model = lambda _, to=f"c{number}@client.test": says(("send", {"to": to}), ending("done"))
        proposal = await office.engine.proposal(worker="support", subject=str(number))
        assert (await office.engine.do(verb, MAYA, proposal.id)).ok
    await office.engine.settle()


@pytest.mark.on_both_databases
async def test_the_figures_match_a_count_of_what_people_did(started, world, monkeypatch):
    monkeypatch.setattr(scoring, "BATCH", 7)  # So that every run is cut in several places.
    office = await started({"support": agent()})
    engine, chance, did, waits, sizes = office.engine, random.Random(3), Counter(), [], []
    fates = ["accepted"] * 3 + ["edited", "responded", "ignored", "lapsed", "nothing_to_do", "needs_person"]
    for number, fate in enumerate(chance.sample(fates * 2, len(fates) * 2)):
        to = f"customer{number}"
        turn = [ending(fate)] if fate in fates[-2:] else [("send", {"to": to, "amount": 5}), ending("done")]
        world.model = lambda _, turn=turn: says(*turn)
        await engine.signal(subject=to)
        pending = await engine.actions(State.PENDING)
        did.update(["signals", fate, *(["interruptions"] if pending else [])])
        if fate == "needs_person":
            await engine.do(decide.ignore, OMAR, pending[0].id)
        if fate in fates[-2:]:
            continue
        did["proposed"] += 1
        wait = 8 * DAY if fate == "lapsed" else chance.randrange(600, HOUR)
        await engine.later(wait)
        waits += [wait] * (fate != "lapsed")
        world.model = lambda _: says(ending("done"))
        match fate:
            case "accepted":
                await engine.do(decide.accept, MAYA, pending[0].id)
            case "edited":
                first = await engine.do(decide.edit, MAYA, pending[0].id, {"amount": 6}, vote=False)
                await engine.do(decide.edit, MAYA, first.action.id, {"amount": 7})
                sizes.append(1 / 4)  # Of "5", ".", "0" and the customer.
            case "responded":
                world.model = lambda _, to=to: says(("send", {"to": to, "amount": 9}), ending("done"))
                await engine.do(decide.respond, MAYA, pending[0].id, "More.")
                [redraft] = await engine.actions(State.PENDING)
                await engine.later(600)
                await engine.do(decide.accept, MAYA, redraft.id)
                did.update(["proposed", "accepted"])
                waits.append(600)
            case "ignored":
                await engine.do(decide.ignore, MAYA, pending[0].id)
        did["stopped" if fate in ("ignored", "lapsed") else "done"] += 1
        await engine.settle()
        if number % 3 == 0:
            await scoring.catch_up(engine.node.store)
    did["interruptions"] += len([one for one in await engine.notices("reminder") if one.interruption])

    found = await item(office, command="report --since 30d")
    assert {name: found[name] for name in did} == did
    assert found["share_unedited"] == pytest.approx(8 / 14, abs=1e-4)
    assert found["edit_size"] == mean(sizes)
    assert found["seconds_to_decision"] == pytest.approx(median_low(waits), rel=0.06)
    assert found["cost"] == pytest.approx(len(world.prompts) * CALL_COST)
    assert found["cost_per_signal"] == pytest.approx(found["cost"] / 18, abs=1e-6)
    assert sum(bar["signals"] for bar in found["trend"]) == 18


async def test_a_new_prompt_is_compared_with_the_old_once_there_is_enough_to_go_by(started, world):
    await decided(await started({"support": agent()}), accepted=3, ignored=7)
    world.clock.ahead += 9 * DAY
    office = await started({"support": agent("Help, and be brief.")})
    await decided(office, accepted=2)
    early = await office.done("maya", "report")
    assert "Too early to tell. Version 2 (new instructions, from Wed 10 Mar) had 2 of 2 accepted" in early
    assert "That is too few to judge by." in early and "100%" not in early

    await decided(office, accepted=8)
    told = await office.done("maya", "report")
    assert "Yes. Version 2" in told and "10 of 10 (100%) accepted" in told and "1 had 3 of 10 (30%)" in told
    both = (await item(office, command="report --since 2w"))["versions"]
    assert [(one["version"], one["accepted"], one["ignored"]) for one in both] == [(2, 10, 0), (1, 3, 7)]

    world.clock.ahead += 31 * DAY
    assert (await item(office))["change"] is None


async def test_a_signal_that_waited_counts_for_the_version_that_worked_on_it(started):
    office = await started({"support": agent()})
    await office.done("maya", "pause")
    await office.engine.signal()
    assert (await item(office))["versions"][0]["version"] == 1
    office = await started({"support": agent("Help more.")})
    await office.done("maya", "resume")
    [version] = (await item(office))["versions"]
    assert (version["version"], version["signals"], version["proposed"]) == (2, 1, 1)


async def test_only_a_change_to_its_work_makes_a_version_and_an_old_one_keeps_its_number(started):
    for worker in (agent(), agent(budget={"daily": 5}), agent("Other."), agent()):
        office = await started({"support": worker})
        await decided(office, accepted=1)
    found = await item(office)
    assert [(one["version"], one["accepted"]) for one in found["versions"]] == [(1, 3), (2, 1)]


async def test_a_request_to_start_and_an_undo_are_not_the_workers_proposals(started):
    trigger = {"webhook": {"name": "hook", "secret": "hook-secret", "scheme": "bearer"}, "start": "propose"}
    office = await started({"support": playbook("file") | {"triggers": [trigger]}})
    await office.done("maya", f"accept {await office.propose('support')}")
    [filing] = await office.engine.actions(State.PENDING)
    await office.engine.do(decide.accept, MAYA, filing.id)
    await office.engine.settle()
    await office.done("maya", f"undo {filing.id}")
    found = await item(office)
    assert [found[name] for name in ("signals", "done", "proposed", "accepted", "unasked")] == [1, 1, 1, 1, 0]


async def test_a_run_that_is_retried_counts_by_how_it_then_ends(started):
    office = await started({"support": playbook("send")})
    proposal = await office.propose("support")
    await office.done("maya", "kill")
    assert (await item(office))["stopped"] == 1
    await office.done("maya", "resume")
    await office.done("maya", f"retry {proposal}")
    [again] = await office.engine.actions(State.PENDING)
    await office.engine.do(decide.accept, MAYA, again.id)
    await office.engine.settle()
    found = await item(office)
    assert [found[name] for name in ("signals", "stopped", "done", "lapsed", "accepted")] == [1, 0, 1, 1, 1]


async def test_a_proposal_that_a_later_message_takes_over_keeps_its_edit_and_its_age(started, world):
    office = await started({"support": agent(triggers=[{"slack": "dm"}])}, slack=SLACK)
    engine = office.engine
    await write(engine)
    [first] = await engine.actions(State.PENDING)
    await engine.do(decide.edit, MAYA, first.id, {"amount": 6}, vote=False)
    await engine.later(HOUR)
    await write(engine)
    [kept] = await engine.actions(State.PENDING)
    await engine.do(decide.accept, MAYA, kept.id)
    found = await item(office)
    assert kept.run_id != first.run_id
    assert [found[name] for name in ("signals", "proposed", "accepted", "edited", "lapsed")] == [
        2,
        1,
        0,
        1,
        0,
    ]
    assert found["seconds_to_decision"] == pytest.approx(HOUR, rel=0.06)


async def test_the_chart_has_a_bar_for_each_day(started, world):
    office = await started({"support": agent()})
    for accepted, ignored in [(1, 3), (0, 0), (2, 2), (2, 0)]:
        world.clock.ahead += DAY
        await decided(office, accepted, ignored)
    told = await office.done("maya", "report --since 3d")
    assert "▃·▄▇ | accepted unedited (25% to 100%)\n▇▁▇▄ | signals (up to 4)" in told


async def test_people_see_only_their_own_workspaces(started, help_pages):
    office = await started(WORKERS | {"support": LOOKS_UP}, docs=help_pages)
    await office.engine.proposal({"text": "Do you ship to Norway?"}, worker="support")
    await office.propose("payer")
    assert "Norway" in await office.done("lee", "report")
    assert "payer" not in await office.done("lee", "report")
    assert [one["worker"] for one in await office.data("fay", "report")] == ["payer"]
    assert "Norway" not in await office.done("fay", "report")


@pytest.mark.on_both_databases
async def test_like_questions_are_grouped_and_the_most_frequent_comes_first(started, help_pages, world):
    office = await started({"support": LOOKS_UP}, docs=help_pages)
    for text in [
        "Do you ship to Japan?",
        "Hello Acme, do you ship to Norway? Thanks, Ana",
        "I love the beans. Would shipping to Norway be possible? Order 10422",
        "Can unopened coffee be refunded?",
        "Haben Sie Gutscheine zum Verschenken?",
        "Kann ich einen Gutschein verschenken?",
        "Hi Tom, can you please ship to Norway?",
    ]:
        await office.engine.proposal({"text": text})
        await scoring.catch_up(office.engine.node.store)
        world.clock.ahead += 9 * HOUR
    found = await item(office)
    assert found["help_gaps"] == 6
    assert [tuple(one.values()) for one in found["unanswered"]] == [
        ("Can you please ship to Norway?", 3),
        ("Kann ich einen Gutschein verschenken?", 2),
        ("Do you ship to Japan?", 1),
    ]


async def test_passages_did_not_answer_if_a_person_was_needed_and_spam_needs_none(started, help_pages, world):
    office = await started({"support": agent(tools=["docs.search"])}, docs=help_pages)
    for text, outcome in [("Is opened coffee refunded?", "needs_person"), ("Buy followers", "nothing_to_do")]:
        world.model = lambda _, outcome=outcome: says(ending(outcome))
        await office.engine.signal(excerpt=text)
        await office.engine.settle()
    assert (await item(office))["unanswered"] == [{"question": "Is opened coffee refunded?", "times": 1}]


async def test_a_short_question_is_grouped_whatever_follows_it(started, help_pages):
    office = await started({"support": LOOKS_UP}, docs=help_pages)
    for text in ("Do you have vouchers? Ana Silva", "Hi, do you have vouchers? Ben Okafor, Lisbon"):
        await office.engine.proposal({"text": text})
    assert (await item(office))["unanswered"] == [{"question": "Do you have vouchers?", "times": 2}]


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("Gilt bis zum 24. Dezember ein Gutschein? Danke.", "Gilt bis zum 24. Dezember ein Gutschein?"),
        ("Hallo, kann ich z. B. Gutscheine kaufen?", "Kann ich z. B. Gutscheine kaufen?"),
        ("Hi! Hope you had a good weekend? I want wholesale prices.", "I want wholesale prices."),
    ],
)
async def test_a_question_is_listed_whole_and_without_small_talk(started, help_pages, text, question):
    office = await started({"support": LOOKS_UP}, docs=help_pages)
    await office.engine.proposal({"text": text})
    assert (await item(office))["unanswered"] == [{"question": question, "times": 1}]


async def test_slack_is_answered_while_a_long_history_is_counted(started, monkeypatch):
    monkeypatch.setattr(scoring, "BATCH", 2)
    monkeypatch.setattr("bot.commands.caller.PATIENCE_SECONDS", 0)
    office = await started({"support": agent()})
    await decided(office, accepted=2)
    assert "Ask again in about 1 minute." in await office.refused("maya", "report")
    await scoring.catch_up(office.engine.node.store)
    assert (await item(office))["accepted"] == 2


async def test_a_time_within_a_day_is_said_to_be_widened(started):
    office = await started({"support": agent()})
    await decided(office, accepted=1)
    for since, is_widened in {"1h": True, "2027-03-01T08:00": True, "2d": False, "2027-03-01": False}.items():
        assert ("counts whole days" in await office.done("maya", f"report --since {since}")) == is_widened


async def test_a_terminal_prints_the_weekly_report_with_the_digest(started, world):
    await decided(office := await started({"support": agent()}), accepted=1)
    world.clock.ahead += 7 * DAY
    caller = slash.SlackUser(office.engine.node, "maya")
    caller.actor = Actor("maya", "cli")
    printed = words(await asyncio.to_thread(attention.digest, caller))
    assert "Last week in ops: Mon 1 Mar to Sun 7 Mar" in printed and "It handled 1 signal" in printed


async def test_a_flood_of_different_questions_is_counted_and_not_all_listed(started, help_pages, monkeypatch):
    monkeypatch.setattr("bot.reports.help_questions.MOST_NEW_A_DAY", 2)
    office = await started({"support": LOOKS_UP}, docs=help_pages)
    for text in ("vouchers", "mugs", "filters", "vouchers"):
        await office.engine.proposal({"text": text})
    told = await office.done("maya", "report")
    assert "Twice | Vouchers\nOnce | Mugs\nAnd 1 more." in told


async def test_a_direct_message_is_counted_and_never_quoted(started, help_pages, monkeypatch):
    monkeypatch.setattr("bot.governance.submit._is_personal", lambda *_: False)  # As older receipts have it.
    office = await started({"support": LOOKS_UP}, docs=help_pages)
    origin = {"channel": "D1", "ts": "1.0", "thread_ts": "1.0", "user": "U1", "dm": True, "external": False}
    await office.engine.proposal({"text": "How much severance do I get?"}, origin=origin)
    found = await item(office)
    assert (found["help_gaps"], found["unanswered"]) == (1, [])


@pytest.mark.parametrize(("how", "signals"), [("retention", 1), ("cache", 1), ("receipts", 0)])
async def test_a_question_goes_with_the_content_and_figures_with_the_receipts(
    started, help_pages, world, how, signals
):
    office = await started({"support": LOOKS_UP}, docs=help_pages, retention="1d")
    proposal = await office.engine.proposal({"text": "Do you ship to Norway?"})
    await office.done("maya", f"ignore {proposal.id}")
    if how == "retention":
        world.clock.ahead += 2 * DAY
        await jobs.tidy(office.engine.node)
    else:
        assert "Norway" in await office.done("maya", "report")
        await office.done("maya", f"clear {how} --yes")
    found = await item(office)
    assert (found["signals"], found["ignored"], found["unanswered"]) == (signals, signals, [])


async def test_a_batch_counts_once_and_not_at_all_if_it_was_cleared_meanwhile(started):
    office = await started({"support": agent()})
    engine = office.engine
    await decided(office, accepted=1)
    batch = await engine.node.store.read(scoring.next_batch)
    await engine.write(scoring.add, batch)
    await engine.write(scoring.add, batch)
    assert (await item(office))["accepted"] == 1

    await decided(office, accepted=1)
    batch = await engine.node.store.read(scoring.next_batch)
    await engine.write(erase.begin_clearing, MAYA, [erase.Erasable.RECEIPTS])
    await engine.write(scoring.add, batch)
    assert (await item(office))["accepted"] == 0


async def test_since_takes_any_time_in_the_past(started, world):
    office = await started({"support": agent()})
    await decided(office, accepted=1)
    world.clock.ahead += 200 * DAY
    assert words(await office.reply("maya", "report")).startswith("No worker had any work")
    await decided(office, ignored=1)
    for since in ("5000w", "0001-01-02", "2027-03-01"):
        found = await item(office, command=f"report --since {since}")
        assert found["signals"] == sum(bar["signals"] for bar in found["trend"]) == 2
        assert len(found["trend"]) <= 16
    assert "still to come" in await office.refused("maya", "report --since 2030-01-01")
    assert "Write 7d, 2027-01-31" in await office.refused("maya", "report --since lately")


async def test_only_a_weeks_first_digest_reports_on_the_week_before(world):
    settings = configuration({"sender": playbook("send")}, {"review": {"slack": "C0OPS"}}, slack=SLACK)
    world.clock.set("2027-03-05T09:00")
    async with world.engine(settings) as engine:
        weeks = []
        for day in (5, 7, 9, 10):
            world.clock.set(f"2027-03-{day:02}T10:00")
            await engine.proposal({"to": f"day{day}"})
            await scoring.catch_up(engine.node.store)
            await engine.do(digest.send, "ops")
            notice = notices.Notice._make((await engine.notices("digest"))[-1])
            weeks.append((await engine.node.store.read(digest.of_notice, notice)).last_week)
    assert [bool(week) for week in weeks] == [False, False, True, False]
    [sender] = weeks[2].workers
    assert (str(weeks[2].days.first), sender.score.counts["signals"]) == ("2027-03-01", 2)
