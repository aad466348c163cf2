"""Being away: a cover decides in a person's place, and nobody comes to count twice."""

import pytest

from bot.governance import cover, decide
from policy.actions import State
from policy.approvals import Quorum, asked, missing
from policy.clock import DAY, Duration
from storage import queue
from tests.engine import FAY, MAYA, OMAR, configuration

SEND = {"sender": {"steps": [{"tool": "send", "args": {"to": "dana"}}]}}
PEOPLE = {"maya": {"admin": True}, "omar": {"cover": "fay"}, "fay": {}}
BOTH = {"approvals": [{"tool": "send", "approvers": ["maya", "omar"], "required": 2}]}


@pytest.mark.parametrize(
    ("approvers", "covers", "votes", "short"),
    [
        ("lena omar", {"lena": "hanna"}, "hanna omar", 0),
        ("lena omar", {"lena": "hanna"}, "hanna lena", 1),
        ("lena hanna", {"lena": "hanna"}, "hanna hanna", 1),
        ("lena hanna", {"lena": "hanna"}, "hanna lena", 0),
        ("lena omar", {"lena": "hanna", "omar": "hanna"}, "hanna", 1),
        ("lena omar", {"lena": "hanna", "omar": "hanna"}, "hanna lena", 0),
    ],
)
def test_neither_a_cover_nor_the_one_they_cover_counts_twice(approvers, covers, votes, short):
    assert missing([Quorum(tuple(approvers.split()), 2).covered_by(covers)], votes.split()) == short


def test_a_person_and_their_cover_do_not_fill_two_quorums():
    quorums = [Quorum(("lena", other)).covered_by({"lena": "hanna"}) for other in ("omar", "fay")]
    assert missing(quorums, ["lena", "hanna"]) == 1


def test_someone_who_is_away_is_asked_only_if_it_cannot_go_on_without_them():
    assert asked([Quorum(("lena",)).covered_by({"lena": "hanna"})], []) == ["hanna"]
    assert asked([Quorum(("lena", "hanna"), 2).covered_by({"lena": "hanna"})], []) == ["lena", "hanna"]


async def test_a_covers_vote_stands_after_the_return_and_leaves_the_person_no_second(world):
    async with world.engine(configuration(SEND, BOTH, people=PEOPLE)) as engine:
        proposal = await engine.proposal()
        assert not (await engine.do(decide.accept, FAY, proposal.id)).ok
        await engine.do(cover.away, OMAR)
        assert (await engine.do(decide.accept, FAY, proposal.id)).ok
        await engine.do(cover.back, OMAR)
        assert not (await engine.do(decide.accept, OMAR, proposal.id)).ok
        await engine.do(decide.accept, MAYA, proposal.id)
        await engine.actions(State.EXECUTED)
    assert world.effects == [("send", "dana")]


async def test_all_that_waits_goes_to_the_cover_and_returns_when_the_time_is_over(world, monkeypatch):
    monkeypatch.setattr(cover, "AT_ONCE", 2)
    async with world.engine(configuration(SEND, people=PEOPLE)) as engine:

        async def fays_after(seconds):
            await engine.later(seconds)
            await engine.later(0)
            return (await engine.node.store.read(queue.pending)).of_person("fay").total

        proposals = [await engine.proposal() for _ in range(3)]
        await engine.do(cover.away, OMAR, Duration(2 * DAY))
        assert await fays_after(0) == 3
        assert await fays_after(2 * DAY) == 0
        assert not (await engine.do(decide.accept, FAY, proposals[0].id)).ok


async def test_an_approver_added_to_the_configuration_finds_what_already_waits(world):
    async with world.engine(configuration(SEND)) as engine:
        await engine.proposal()
        await engine.later(0)
    async with world.engine(configuration(SEND, {"approvers": ["fay"]})) as engine:
        await engine.later(0)
        assert (await engine.node.store.read(queue.pending)).by_person() == {"fay": 1}
