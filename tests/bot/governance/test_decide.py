import asyncio

import orjson

from bot.governance import decide
from policy.actions import State
from tests.engine import FAY, MAYA, OMAR, configuration, says, script

SEND = {"tool": "send", "args": {"to": "ann", "amount": "{{ event.amount | default(0) }}"}}
PLAYBOOK = {"w": {"steps": [SEND, {"tool": "notify", "args": {"text": "Sent."}}]}}
AGENT = {"w": {"instructions": "Help.", "tools": ["send", "search"]}}
TWO_PEOPLE = {
    "approvals": [
        {"tool": "send", "approvers": ["fay"]},
        {"tool": "send", "when": "args.amount > 100", "approvers": ["maya", "omar"]},
    ]
}


async def test_nothing_is_sent_until_an_approver_accepts_and_then_once(world):
    async with world.engine(configuration(PLAYBOOK)) as engine:
        proposal = await engine.proposal()
        assert not (await engine.do(decide.accept, FAY, proposal.id)).ok
        await engine.settle()
        assert world.effects == []

        first, second = await asyncio.gather(
            *(engine.do(decide.accept, who, proposal.id) for who in (MAYA, OMAR))
        )
        await engine.settle()
        assert (first.ok, second.ok, world.effects) == (True, False, [("send", "ann")])
        assert "Already decided by maya" in second.text


async def test_with_no_approvers_not_even_an_admin_can_accept(world):
    async with world.engine(configuration(PLAYBOOK, {"approvers": []})) as engine:
        answer = await engine.do(decide.accept, MAYA, (await engine.proposal()).id)
        assert (answer.ok, answer.text) == (
            False,
            "Nobody is configured to decide this. Nothing was changed.",
        )


async def test_ignore_ends_the_run_so_later_steps_never_happen(world):
    async with world.engine(configuration(PLAYBOOK)) as engine:
        await engine.do(decide.ignore, MAYA, (await engine.proposal()).id)
        assert [run.state for run in await engine.runs()] == ["ended"]
        assert (world.effects, await engine.receipts("noticed")) == ([], [])


async def test_after_an_edit_the_run_learns_what_ran_and_cannot_send_its_original(world):
    world.model = script([("send", {"to": "ann"})], [("send", {"to": "ann"})], [("send", {"to": "bob"})])
    async with world.engine(configuration(AGENT)) as engine:
        original = await engine.proposal()
        await engine.do(decide.edit, MAYA, original.id, {"to": "bob"})
        [blocked] = await engine.actions(State.BLOCKED, State.PENDING)

        assert (world.effects, blocked.rules) == ([("send", "bob")], ["replaced_by_edit"])
        assert orjson.loads(world.prompts[1][-1].parts[0].content)["ran_with"]["to"] == "bob"
        assert not (await engine.do(decide.accept, OMAR, original.id)).ok


async def test_an_edit_is_validated_and_judged_again(world):
    async with world.engine(configuration(PLAYBOOK, {"allow": {"recipients": ["ann"]}})) as engine:
        proposal = await engine.proposal()
        for changes, field in [
            ({"amount": "lots"}, "amount"),
            ({"tool": "fetch"}, "tool"),
            ({"to": "eve"}, ""),
        ]:
            answer = await engine.do(decide.edit, MAYA, proposal.id, changes)
            assert (answer.ok, list(answer.errors)) == (False, [field])
        assert await engine.actions() == [proposal]


async def test_two_rules_need_two_people(world):
    async with world.engine(configuration(PLAYBOOK, TWO_PEOPLE)) as engine:
        proposal = await engine.proposal({"amount": 500})
        answers = [await engine.do(decide.accept, who, proposal.id) for who in (MAYA, MAYA, OMAR)]
        await engine.settle()
        assert ([answer.ok for answer in answers], world.effects) == ([True, False, False], [])
        await engine.do(decide.accept, FAY, proposal.id)
        await engine.settle()
        assert world.effects == [("send", "ann")]


async def test_an_edit_clears_earlier_votes_and_never_lowers_the_requirement(world):
    async with world.engine(configuration(PLAYBOOK, TWO_PEOPLE)) as engine:
        proposal = await engine.proposal({"amount": 500})
        await engine.do(decide.accept, MAYA, proposal.id)
        await engine.do(decide.edit, FAY, proposal.id, {"amount": 5})
        [revision] = await engine.actions(State.PENDING)
        assert (revision.votes, len(revision.quorums), world.effects) == (["fay"], 2, [])


async def test_respond_gives_an_agent_the_words_and_skips_the_rest_of_its_turn(world):
    world.model = script([("send", {"to": "ann"}), ("search", {"to": "x"})], [("send", {"to": "bob"})])
    async with world.engine(configuration(AGENT)) as engine:
        first = await engine.proposal()
        await engine.do(decide.respond, OMAR, first.id, "Bob handles this.")
        [second] = await engine.actions(State.PENDING)
        _, skipped, heard = (part.content for part in world.prompts[1][-1].parts)
        assert "Bob handles this." in heard and skipped.startswith("Not run")
        assert (second.call.args["to"], world.effects) == ("bob", [])


async def test_respond_resumes_a_playbook_after_its_last_effect_with_feedback(world):
    world.model = lambda messages: says("bob" if "to Bob" in world.instructions[-1] else "ann")
    steps = [
        {"tool": "notify", "args": {"text": "Hi."}},
        {"ask": "Who?", "as": "who"},
        {"tool": "send", "args": {"to": "{{ who }}"}},
    ]
    async with world.engine(configuration({"w": {"steps": steps}})) as engine:
        await engine.do(decide.respond, MAYA, (await engine.proposal()).id, "Send it to Bob.")
        [second] = await engine.actions(State.PENDING)
        assert (second.call.args["to"], len(await engine.receipts("noticed"))) == ("bob", 1)


async def test_with_nothing_to_redirect_a_response_is_a_note_and_the_proposal_stays_open(world):
    async with world.engine(configuration(PLAYBOOK)) as engine:
        await engine.do(decide.respond, MAYA, (await engine.proposal()).id, "Later.")
        [proposal] = await engine.actions(State.PENDING)
        assert proposal.remarks == ["maya: Later."]


async def test_an_approval_by_someone_since_removed_does_not_run(world):
    async with world.engine(configuration(PLAYBOOK)) as engine:
        proposal = await engine.proposal()
    async with world.engine(configuration(PLAYBOOK), serving=False) as engine:
        await engine.do(decide.accept, OMAR, proposal.id)
    async with world.engine(configuration(PLAYBOOK, {"approvers": ["fay"]})) as engine:
        assert ([again.id for again in await engine.actions(State.PENDING)], world.effects) == (
            [proposal.id],
            [],
        )
        await engine.do(decide.accept, FAY, proposal.id)
        await engine.settle()
        assert world.effects == [("send", "ann")]


async def test_the_same_call_tomorrow_has_another_key(world):
    async with world.engine(configuration(PLAYBOOK)) as engine:
        assert (await engine.proposal()).key != (await engine.proposal()).key


async def test_arguments_past_the_limit_are_refused_unread(world):
    steps = [{"tool": "send", "args": {"to": "{{ event.text }}"}}]
    async with world.engine(configuration({"w": {"steps": steps}})) as engine:
        await engine.signal({"text": "a" * 1_000_000})
        [receipt] = await engine.receipts("blocked")
        assert "over the limit of 1,000,000 bytes" in receipt.detail
        assert await engine.actions() == []
