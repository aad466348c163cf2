"""When an agent's model is asked, and how its runs end."""

import itertools

import pytest
from aiohttp import web

from bot.governance import decide
from bot.sandbox.waiting import until
from policy.actions import QUESTION, State
from tests.engine import MAYA, configuration, says, script
from tests.harness import CUSTOMER, OPS
from tests.scripted_model import call, finish, in_turns, together

AGENT = {"w": {"instructions": "Help.", "tools": ["send", "search"]}}
SUPPORT = {
    "triggers": [{"email": "support"}],
    "instructions": "Draft a short reply from the help pages.",
    "tools": ["docs.search", "email.reply"],
}
DONE = ("finish", {"outcome": "done", "note": "Sent."})


@pytest.fixture
async def support(sandbox):
    (sandbox.folder / "help").mkdir()
    (sandbox.folder / "help" / "orders.md").write_text("# Delivery\n\nAn order takes two days.")
    await sandbox.run({"support": SUPPORT}, docs="help")
    return sandbox


async def pending(sandbox):
    [proposal] = await until(lambda: sandbox.actions(State.PENDING))
    return proposal


async def accept(engine):
    [proposal] = await engine.actions(State.PENDING)
    await engine.do(decide.accept, MAYA, proposal.id)


@pytest.mark.parametrize("also", [[], [finish()]], ids=["reply alone", "reply and finish"])
async def test_a_mail_that_the_pages_answer_costs_one_model_call(support, also):
    support.model.script = in_turns(together(call("email.reply", body="Two days."), *also))
    await support.customer_writes()
    await support.maya.click(await support.card("Two days."), "Accept")
    await until(lambda: support.receipts("finished"))

    [request] = support.model.requests
    assert "An order takes two days." in request.text
    assert request.body["tool_choice"] == "required"
    assert [each.tool for each in await support.receipts("executed")] == ["docs.search", "email.reply"]
    assert len(support.mail.sent_to(CUSTOMER)) == 1


@pytest.mark.parametrize("second", ["Two days.", "How long does my order take to come?"])
async def test_a_reply_that_only_repeats_the_mail_goes_back_to_the_model_once(support, second):
    question = "How long does my order take to come?"
    echo = together(call("email.reply", body=f"Hi. {question}"), finish())
    support.model.script = in_turns(echo, call("email.reply", body=second))
    await support.customer_writes(text=question)

    assert (await pending(support)).call.args == {"body": second}
    assert "only repeats what the sender wrote" in support.model.requests[1].results[0]


async def test_a_copy_and_then_a_ramble_is_not_put_down_to_the_limit_on_length(support):
    question = "How long does my order take to come?"
    ramble = {"choices": [{"finish_reason": "length", "message": {"content": question * 50}}]}
    support.model.script = in_turns(call("email.reply", body=question), web.json_response(ramble))
    await support.customer_writes(text=question)

    told = str((await pending(support)).preview.facts)
    assert "only copied their mail" in told and "max_tokens" not in told


async def test_plain_words_meant_for_the_sender_become_the_draft_and_can_be_sent_back(support):
    def answer(request):
        words = "2 days." if "Use digits." in request.text else "It takes two days."
        return '{"choice": "reply"}' if request.choices else words

    support.model.script = answer
    await support.customer_writes()
    first = await pending(support)
    assert (first.call.tool, first.call.args) == ("email.reply", {"body": "It takes two days."})
    assert len(support.model.requests) == 2

    await support.write(decide.respond, support.setup, MAYA, first.id, "Use digits.")
    assert (await pending(support)).call.args == {"body": "2 days."}


@pytest.mark.parametrize("choice", ["needs_person", "I cannot choose."])
async def test_plain_words_that_are_no_reply_reach_a_person(support, choice):
    support.model.script = lambda request: choice if request.choices else "They threaten to sue."
    await support.customer_writes()
    assert (await pending(support)).call.tool == QUESTION
    await until(lambda: [post for post in support.slack.posts(OPS) if "They threaten to sue." in post.words])
    assert len(support.model.requests) == 2


@pytest.mark.parametrize(
    "first", [finish("nothing_to_do", "It is spam."), finish("done", "It is spam."), "It is spam."]
)
async def test_nothing_to_do_leaves_its_reason(support, first):
    support.model.script = lambda request: "nothing_to_do" if request.choices else first
    await support.customer_writes()
    [receipt] = await until(lambda: support.receipts("nothing_to_do"))
    assert "It is spam." in str(receipt.detail)


async def test_a_worker_that_cannot_reply_is_reminded_once_of_its_tools(sandbox):
    sandbox.model.script = lambda request: "I would archive this."
    await sandbox.run({"support": SUPPORT | {"tools": ["email.archive"]}})
    await sandbox.customer_writes()
    assert (await pending(sandbox)).call.tool == QUESTION
    _, second = sandbox.model.requests
    assert "Nothing has been done" in second.text and "email_archive" in second.tools


async def test_an_agent_that_finishes_as_it_proposes_is_not_asked_again(world):
    world.model = script([DONE, ("send", {"to": "ann"}), ("send", {"to": "bob"})])
    async with world.engine(configuration(AGENT)) as engine:
        await engine.signal()
        await accept(engine)
        await accept(engine)
        [run] = await engine.runs()
    assert (run.state, run.answer, len(world.prompts)) == ("done", "Sent.", 1)
    assert world.effects == [("send", "ann"), ("send", "bob")]


async def test_an_edit_takes_back_the_rest_of_the_turn_and_its_finish(world):
    world.model = script([("send", {"to": "ann"}), ("send", {"to": "bob"}), DONE])
    async with world.engine(configuration(AGENT)) as engine:
        await engine.do(decide.edit, MAYA, (await engine.proposal()).id, {"to": "cy"})
        [run] = await engine.runs()
    assert (run.answer, len(world.prompts), world.effects) == ("Done.", 2, [("send", "cy")])


@pytest.mark.parametrize("first", [("search", {"to": "x"}), ("stage", {"to": "x"}), ("send", {})], ids=str)
async def test_a_finish_does_not_hold_beside_a_result_or_an_error_that_the_model_has_not_seen(world, first):
    world.model = script([first, DONE])
    async with world.engine(configuration(AGENT)) as engine:
        await engine.signal()
        [run] = await engine.runs()
    outcomes = [part.outcome for part in world.prompts[1][-1].parts]
    assert outcomes == ["success" if first[0] == "search" else "failed", "failed"]
    assert run.answer == "Done."


async def test_an_agent_goes_on_after_a_held_call(world):
    world.model = script(
        [("search", {"to": "order"})], [("send", {"to": "bank"})], [("send", {"to": "ann"}), DONE]
    )
    async with world.engine(configuration(AGENT)) as engine:
        await engine.signal()
        await accept(engine)
        await accept(engine)
        [run] = await engine.runs()
    assert ([to for _, to in world.effects], run.state, len(world.prompts)) == (
        ["order", "bank", "ann"],
        "done",
        3,
    )


@pytest.mark.parametrize(
    ("repeated", "asked"),
    [(("stage", {"to": "x"}), 4), (("search", {"to": "x"}), 7), (("finish", {}), 4)],
    ids=str,
)
async def test_a_run_that_makes_no_progress_ends_early_with_a_person(world, repeated, asked):
    world.model = lambda messages: says(repeated)
    async with world.engine(configuration(AGENT)) as engine:
        question = await engine.proposal()
    assert (question.call.tool, len(world.prompts)) == (QUESTION, asked)
    assert "getting nowhere" in str(question.preview)


async def test_a_run_that_is_out_of_steps_asks_a_person(world):
    numbers = itertools.count()
    world.model = lambda messages: says(("search", {"to": str(next(numbers))}))
    async with world.engine(configuration(AGENT)) as engine:
        assert ((await engine.proposal()).call.tool, len(world.prompts)) == (QUESTION, 20)


async def test_a_persons_answer_comes_back_in_the_teams_own_turn(world):
    world.model = script(
        [("finish", {"outcome": "needs_person", "note": "To whom?"})], [("send", {"to": "bob"})]
    )
    async with world.engine(configuration(AGENT)) as engine:
        await engine.do(decide.respond, MAYA, (await engine.proposal()).id, "To Bob.")
        [proposal] = await engine.actions(State.PENDING)
    result, answer = world.prompts[1][-1].parts
    assert (result.part_kind, answer.part_kind, proposal.call.tool) == ("tool-return", "user-prompt", "send")
    assert answer.content.endswith("maya, of your team, has answered you. Do as they say:\nTo Bob.")


@pytest.mark.parametrize("reason", ["length", "content_filter"])
async def test_an_answer_that_was_cut_off_or_refused_is_no_draft_and_is_not_asked_for_again(world, reason):
    answer = says(("send", {"to": "ann"}))
    answer.finish_reason = reason
    world.model = lambda messages: answer
    async with world.engine(configuration(AGENT)) as engine:
        assert ((await engine.proposal()).call.tool, len(world.prompts)) == (QUESTION, 1)


async def with_tasks(sandbox, script):
    sandbox.model.script = script
    await sandbox.run({"support": SUPPORT | {"tools": ["task.add", "email.reply"]}})
    await sandbox.customer_writes()


async def test_words_after_an_action_do_not_leave_the_sender_without_a_reply(sandbox):
    reply = together(call("email.reply", body="We are on it."), finish())
    await with_tasks(sandbox, in_turns(call("task.add", title="Trace it"), "We are on it.", reply))
    await sandbox.maya.click(await sandbox.card("Trace it"), "Accept")
    await sandbox.card("We are on it.")
    first, second, third = sandbox.model.requests
    assert "First do whatever it calls for." in first.text
    assert second.body["tool_choice"] == "required"
    assert "The sender has had no reply" in third.text


async def test_a_reply_made_of_last_words_ends_the_run_whatever_its_tools(sandbox):
    await with_tasks(sandbox, lambda request: "reply" if request.choices else "It takes two days.")
    await sandbox.maya.click(await sandbox.card("It takes two days."), "Accept")
    await until(lambda: sandbox.receipts("finished"))
    assert len(sandbox.model.requests) == 2


@pytest.mark.parametrize(
    "turns", [[finish(note="")], [call("email.search", text="x"), " "]], ids=["no note", "no words"]
)
async def test_a_member_is_never_met_with_silence(sandbox, turns):
    sandbox.model.script = in_turns(*turns)
    await sandbox.run(
        {"aide": {"triggers": [{"slack": "dm"}], "instructions": "Help.", "tools": ["email.search"]}}
    )
    await sandbox.maya.dm("Any news?")
    await until(lambda: [post for post in sandbox.slack.posts() if "have no answer" in post.words])


async def test_done_needs_no_note(world):
    world.model = script([("send", {"to": "ann"}), ("finish", {"outcome": "done"})])
    async with world.engine(configuration(AGENT)) as engine:
        await engine.signal()
        await accept(engine)
        assert ([run.state for run in await engine.runs()], len(world.prompts)) == (["done"], 1)
