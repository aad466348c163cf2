import pytest

from bot.governance import decide
from bot.reports import digest
from connectors.errors import Rejected
from policy.actions import State
from storage import memories, mutes
from tests.engine import HOOK, MAYA, OMAR, SLACK, configuration, says, script

DAY = 86_400
AGENT = {"instructions": "Help.", "tools": ["send", "notify"]}
LEGAL = "The customer threatens legal action."
PEOPLE = {"maya": {"admin": True, "slack": "U0MAYA"}, "omar": {"slack": "U0OMAR"}}


def finishing(outcome, note):
    return [("finish", {"outcome": outcome, "note": note})]


def company(worker=AGENT, **workspace):
    return configuration(
        {"w": worker}, {"review": {"slack": "C0OPS"}, **workspace}, slack=SLACK, people=PEOPLE
    )


async def listed(engine):
    await engine.settle()
    [day] = (await engine.do(digest.send, "ops")).activity
    return {
        label: [line.text for line in lines.shown] for label, lines in day.listed().items() if lines.total
    }


async def test_the_reason_for_doing_nothing_is_stored_and_listed_in_the_digest(world):
    world.model = script(finishing("nothing_to_do", "It is a newsletter."))
    async with world.engine(company()) as engine:
        await engine.signal(sender="news@shop.test", title="Offers")
        [run] = await engine.runs()
        assert (run.state, run.outcome, run.answer) == ("done", "nothing_to_do", "It is a newsletter.")
        assert await listed(engine) == {"Nothing to do": ["news@shop.test: Offers · It is a newsletter."]}


async def test_a_playbook_whose_steps_do_not_apply_has_nothing_to_do(world):
    async with world.engine(
        company({"steps": [{"tool": "send", "args": {"to": "x"}, "when": "false"}]})
    ) as engine:
        await engine.signal()
        assert await listed(engine) == {"Nothing to do": ["A test · No step applied to it."]}


async def test_what_a_scheduled_run_ends_up_saying_is_in_the_digest(world):
    world.model = script(["Three invoices are overdue."])
    async with world.engine(company(AGENT | {"triggers": [{"schedule": "0 9 * * *"}]})) as engine:
        await engine.signal(kind="schedule")
        assert await listed(engine) == {"Said": ["Three invoices are overdue."]}
        assert [run.outcome for run in await engine.runs()] == ["done"]


async def test_last_words_about_work_that_people_saw_are_not_repeated_in_the_digest(world):
    world.model = script([("send", {"to": "ann"})], finishing("done", "Sent."))
    async with world.engine(company()) as engine:
        await engine.do(decide.accept, MAYA, (await engine.proposal()).id)
        assert list(await listed(engine)) == ["Done"]


async def test_plain_words_after_an_action_are_in_the_digest(world):
    world.model = script([("send", {"to": "ann"})], [LEGAL])
    async with world.engine(company()) as engine:
        await engine.do(decide.accept, MAYA, (await engine.proposal()).id)
        assert (await listed(engine))["Said"] == [f"A test · {LEGAL}"]


async def test_a_send_that_fails_its_playbook_is_one_failure_in_the_digest(world):
    async def refuse(job):
        raise Rejected("No such address.")

    world.before_effect = refuse
    async with world.engine(company({"steps": [{"tool": "send", "args": {"to": "ann"}}]})) as engine:
        await engine.do(decide.accept, MAYA, (await engine.proposal()).id)
        assert await listed(engine) == {"Failed": ["Step 1, send, ended as failed. No such address."]}


async def test_a_failed_send_that_an_agent_gets_over_is_still_in_the_digest(world):
    async def refuse(job):
        raise Rejected("No such address.")

    world.model = script([("send", {"to": "ann"})], finishing("nothing_to_do", "She has left."))
    world.before_effect = refuse
    async with world.engine(company()) as engine:
        await engine.do(decide.accept, MAYA, (await engine.proposal()).id)
        [failed] = (await listed(engine))["Failed"]
        assert failed.startswith("send ann") and failed.endswith("No such address.")


async def test_a_created_trigger_answers_the_member_who_asked_for_it_under_the_cap(world):
    world.clock.set("2030-01-07T12:00")
    world.model = script([("trigger_create", {"task": "List what is unpaid.", "schedule": "0 9 * * fri"})])
    worker = {"instructions": "Help.", "tools": ["trigger.create"]}
    async with world.engine(company(worker, interruptions_per_day=4)) as engine:
        asked = await engine.proposal(answer_to={"person": "omar", "channel": "C0OPS", "thread_ts": "1.0"})
        await engine.do(decide.accept, MAYA, asked.id)
        await engine.settle()
        world.model = script(["Two are unpaid."])
        for _ in range(3):
            await engine.signal(kind="schedule")
        [note] = await engine.notices("note")
        assert (note.address, note.payload["text"]) == ("U0OMAR", "Two are unpaid.")
        assert (await listed(engine))["Said"] == ["Two are unpaid."] * 3


@pytest.mark.parametrize("rung", ["notify", "propose"])
async def test_a_persons_answer_goes_back_to_the_worker_that_asked(world, rung):
    world.model = script(finishing("needs_person", LEGAL), finishing("done", "Noted."))
    async with world.engine(company(AGENT | {"autonomy": rung})) as engine:
        question = await engine.proposal()
        assert question.preview.facts == {"Why w needs a person": LEGAL}
        assert [(run.state, run.outcome) for run in await engine.runs()] == [("waiting", "needs_person")]

        assert (await engine.do(decide.respond, OMAR, question.id, "Our lawyer has it.")).ok
        assert [(run.state, run.outcome) for run in await engine.runs()] == [("done", "done")]
        assert "Our lawyer has it." in str(world.prompts[-1][-1])


async def test_a_question_cannot_be_accepted_or_edited_and_never_expires(world):
    world.model = script(finishing("needs_person", LEGAL))
    async with world.engine(company()) as engine:
        question = await engine.proposal()
        assert not (await engine.do(decide.accept, MAYA, question.id)).ok
        assert not (await engine.do(decide.edit, MAYA, question.id, {"to": "x"})).ok
        for _ in range(3):
            await engine.later(100 * DAY)
        assert [action.state for action in await engine.actions()] == [State.PENDING]
        assert len(await engine.notices("reminder")) == 1
        assert (await engine.do(digest.send, "ops")).waiting.total == 1


async def test_questions_mute_nobody_and_count_for_neither_trust_nor_memory(world):
    world.model = script(finishing("needs_person", LEGAL), finishing("needs_person", LEGAL))
    async with world.engine(company()) as engine:
        for _ in range(4):
            first = await engine.proposal(subject="ann@client.test")
            await engine.do(decide.respond, MAYA, first.id, "Try again.")
            [second] = await engine.actions(State.PENDING)
            closed = (await engine.do(decide.ignore, MAYA, second.id)).action
            assert (first.route, closed.state) == ("now", State.DISMISSED)
        assert {(run.state, run.outcome) for run in await engine.runs()} == {("ended", "needs_person")}
        assert await engine.rows(mutes.mutes) == await engine.rows(memories.memories) == []
        kinds = {receipt.kind for receipt in await engine.receipts()}
        assert kinds.isdisjoint({"proposed", "accepted", "responded", "ignored"})


async def test_questions_past_the_cap_join_the_queue(world):
    world.clock.set("2030-01-07T12:00")
    world.model = script(finishing("needs_person", LEGAL))
    async with world.engine(company(interruptions_per_day=4)) as engine:
        routes = [(await engine.proposal()).route for _ in range(4)]
        assert routes == ["now", "now", "queue", "queue"]


async def test_any_approver_can_answer_whatever_the_approval_rules_say(world):
    world.model = script(finishing("needs_person", LEGAL))
    async with world.engine(company(approvals=[{"tool": "*", "approvers": ["maya"]}])) as engine:
        assert (await engine.do(decide.ignore, OMAR, (await engine.proposal()).id)).ok


async def test_a_delegate_that_needs_a_person_asks_one_itself(world):
    world.model = lambda messages: says(*finishing("needs_person", LEGAL))
    boss = {
        "triggers": [HOOK],
        "steps": [{"tool": "delegate", "args": {"worker": "w", "task": "See to it."}}],
    }
    async with world.engine(configuration({"boss": boss, "w": AGENT})) as engine:
        question = await engine.proposal(worker="boss")
        assert (question.worker, question.is_question) == ("w", True)
        await engine.do(decide.ignore, MAYA, question.id)
        assert [run.state for run in await engine.runs()] == ["ended", "ended"]
