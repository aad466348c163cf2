import pytest

from bot.runtime import jobs
from bot.sandbox.waiting import until
from storage import incidents
from tests.engine import HOOK, SLACK, configuration, says
from tests.harness import OPS

DAY = 86_400
FRAGILE = {"steps": [{"tool": "search", "args": {"to": "{{ event.to }}"}}]}
BROKEN = {"tool": "notify", "args": {"text": "{{ event.absent }}"}}
PICKY = FRAGILE | {"triggers": [HOOK | {"when": "event.amount > 5"}]}


async def arrive(office, event=None, **fields):
    await office.engine.signal(event, **fields)
    await office.engine.settle()


async def on_show(office, person="omar"):
    status = await office.data(person, "status")
    return [run["run"] for run in status["failed_runs"]], [problem["text"] for problem in status["problems"]]


async def test_each_failed_run_stays_in_the_status_until_it_is_dismissed(open_office):
    office = await open_office({"w": FRAGILE | {"workspace": "ops"}})
    for event in (None, None, {"to": "ann"}):
        await arrive(office, event)
    failed, [problem] = await on_show(office)
    assert (failed, problem[:18]) == ([2, 1], "2 runs of w failed")
    assert "retry RUN, or dismiss RUN" in await office.done("omar", "status")

    await office.done("omar", "dismiss 2")
    failed, [problem] = await on_show(office)
    assert (failed, problem[:17]) == ([1], "A run of w failed")
    assert "dismissed already" in await office.refused("omar", "dismiss 2")
    assert "only a failed run" in await office.refused("omar", "dismiss 3")
    await office.done("omar", "dismiss 1")
    assert await on_show(office) == ([], [])

    await office.done("omar", "retry 1")
    assert (await on_show(office))[0] == [1]


async def test_only_those_who_decide_in_its_workspace_see_and_dismiss_a_failure(open_office):
    office = await open_office({"w": FRAGILE | {"workspace": "ops"}})
    for _ in range(3):
        await arrive(office)
    assert await on_show(office, "fay") == ([], [])
    for person in ("fay", "lee"):
        await office.refused(person, "dismiss 1")
        await office.refused(person, "dismiss worker:w")
    assert "Dismissed 3 failed runs" in await office.done("omar", "dismiss worker:w")
    assert await on_show(office) == ([], [])


async def test_a_signal_that_its_trigger_cannot_judge_stays_until_a_retry_starts_the_worker(open_office):
    office = await open_office({"w": PICKY | {"workspace": "ops"}})
    for _ in range(6):
        await arrive(office, {"to": "ann"})
    await arrive(office, {"to": "bob", "amount": 9})
    failed, [problem] = await on_show(office)
    assert (len(failed), office.world.effects) == (6, [("search", "bob")])
    assert "could not be evaluated" in problem

    await office.done("omar", "retry 1")
    assert (len((await on_show(office))[0]), office.world.effects[1:]) == (5, [("search", "ann")])


async def test_one_conversations_failures_never_stop_the_worker_for_the_others(open_office):
    office = await open_office({"w": FRAGILE | {"workspace": "ops"}})
    for _ in range(15):
        await arrive(office, thread="one")
    await arrive(office, {"to": "ann"}, thread="two")
    assert (await office.engine.receipts("tripped"), office.world.effects) == ([], [("search", "ann")])

    for number in range(5):
        await arrive(office, thread=f"other {number}")
    await office.done("maya", "resume worker:w")
    await arrive(office, thread="one")
    assert (len(await office.engine.receipts("tripped")), len((await on_show(office))[0])) == (1, 21)


async def test_one_senders_threads_and_one_threads_senders_count_once(sandbox):
    await sandbox.run({"w": {"triggers": [{"slack": "mention"}], "steps": [BROKEN]}})
    for _ in range(6):
        first = await sandbox.eve.mention(OPS, "Help")
    for person in (sandbox.maya, sandbox.omar, sandbox.fay, sandbox.slack.add_person("U0LEE", "Lee")):
        await person.mention(OPS, "Me too", first.ts)

    async def all_have_ended():
        return len(await sandbox.receipts("failed")) == 10 or await sandbox.receipts("tripped")

    await until(all_have_ended)
    assert await sandbox.receipts("tripped") == []


@pytest.mark.parametrize(
    "good", [("send", {"to": "ann"}), ("finish", {"outcome": "needs_person", "note": "Who?"})], ids=str
)
async def test_failures_between_drafts_or_questions_that_still_wait_are_not_in_a_row(world, good):
    worker = {"instructions": "Help.", "tools": ["send"], "limits": {"retries": 0}}
    world.model = lambda messages: says(" " if "zebra" in str(messages) else good)
    async with world.engine(configuration({"w": worker})) as engine:
        for word in ["zebra", "fine"] * 5:
            await engine.signal({"word": word})
            await engine.settle()
        assert [run.state for run in await engine.runs()] == ["failed", "waiting"] * 5


async def test_a_new_failure_is_told_though_an_old_one_was_never_dismissed(world):
    told = []
    async with world.engine(
        configuration({"w": FRAGILE}, {"review": {"slack": "C0OPS"}}, slack=SLACK)
    ) as engine:
        for wait in (60, 2 * DAY, 60):
            await engine.signal()
            await engine.settle()
            await engine.later(0)
            told.append((await engine.notices("incident"))[-1].created_at)
            await engine.later(wait)
    assert told[0] == told[1] < told[2]


async def test_retention_spares_a_failure_until_it_is_dealt_with(open_office):
    office = await open_office({"w": FRAGILE | {"workspace": "ops"}})
    await arrive(office)
    for command in ("retry 1", "dismiss 1"):
        await office.engine.later(1000 * DAY)
        await jobs.tidy(office.engine.node)
        assert (await on_show(office))[0] == [1]
        await office.done("omar", command)
    await office.engine.later(DAY)
    await jobs.tidy(office.engine.node)
    assert await office.engine.runs() == await office.engine.rows(incidents.incidents) == []


async def test_a_question_is_listed_shown_and_dismissed_by_command(open_office):
    office = await open_office({"w": {"workspace": "ops", "instructions": "Help.", "tools": ["send"]}})
    office.world.model = lambda _: says(("finish", {"outcome": "needs_person", "note": "She wants a call."}))
    question = await office.engine.proposal(title="Call me")
    assert "Look into “Call me” | question" in await office.done("omar", "proposals")
    assert "She wants a call." in await office.done("omar", f"show {question.id}")
    assert "nothing to accept" in await office.refused("omar", f"accept {question.id}")
    assert "dealt with" in await office.done("omar", f"dismiss {question.id}")
    assert "Nothing waits" in await office.done("omar", "proposals")


async def test_clearing_what_runs_read_takes_their_failures_out_of_the_status(open_office):
    office = await open_office({"w": FRAGILE | {"workspace": "ops"}})
    await arrive(office)
    await office.done("maya", "clear cache --yes")
    assert await on_show(office) == ([], [])


async def test_a_retry_tests_the_signal_against_the_trigger_as_it_has_been_corrected(open_office):
    office = await open_office({"w": PICKY | {"workspace": "ops"}})
    for event in ({"to": "ann", "total": 1}, {"to": "bob", "total": 9}):
        await arrive(office, event)
    office = await open_office(
        {"w": FRAGILE | {"workspace": "ops", "triggers": [HOOK | {"when": "event.total > 5"}]}}
    )
    assert "`when` is false" in await office.done("omar", "retry 1")
    assert "takes the signal" in await office.done("omar", "retry 2")
    await office.refused("omar", "retry 2")
    assert (await on_show(office), office.world.effects) == (([], []), [("search", "bob")])
