from bot.governance import controls, decide, transitions
from bot.reports import digest, digest_schedule
from bot.reports.gists import gist
from policy.actions import State
from storage import queue, receipts, signals
from tests.engine import MAYA, configuration, script

DAY = 86_400
SLACK = {"slack": {"bot_token": "xoxb-test", "app_token": "xapp-test"}}
SEND = {"steps": [{"tool": "send", "args": {"to": "dana"}}]}


def company(workers, **workspace):
    return configuration(workers, {"review": {"slack": "C0OPS"}, **workspace}, **SLACK)


async def test_a_slot_gives_one_digest_however_often_the_bot_restarts(world):
    for ahead, expected in [(0, 0), (DAY, 1), (DAY, 1), (4 * DAY, 2)]:
        world.clock.ahead = ahead
        async with world.engine(company({"mailer": SEND})) as engine:
            await engine.proposal()
            await engine.do(digest_schedule.send_due)
            await engine.do(digest_schedule.send_due)
            assert len(await engine.notices("digest")) == expected


async def test_a_day_with_nothing_to_say_sends_nothing(world):
    async with world.engine(company({"mailer": SEND})) as engine:
        await engine.do(digest_schedule.send_due)
        await engine.later(DAY)
        await engine.do(digest_schedule.send_due)
        assert await engine.notices("digest") == []


async def test_the_digest_tells_each_workers_day_once(world):
    calls = [("search", {"to": "x"}), ("notify", {"text": "Queue is long"}), ("file", {"to": "here"})]
    world.model = script(*([call] for call in calls), [("send", {"to": "stranger"})])
    agent = {"instructions": "Help.", "tools": ["search", "notify", "file", "send"]}
    async with world.engine(company({"agent": agent}, allow={"recipients": ["here", "x"]})) as engine:
        await engine.do(decide.accept, MAYA, (await engine.proposal()).id)
        await engine.settle()
        number, head = await engine.node.store.read(receipts.head)
        told = await engine.do(digest.send, "ops")

        [day] = told.activity
        assert [line.text for line in day.noticed.shown] == ["Queue is long"]
        assert (day.drafted, day.done.total, day.blocked.total) == (1, 1, 1)
        assert told.can_undo(day.done.shown[0])
        assert day.spent == told.trend[-1].spent == 5 * (100 * 3 + 20 * 15)
        assert [one.proposed for one in told.trend] == [0, 0, 0, 0, 0, 0, 1]
        assert (told.period.last, told.period.head) == (number, head.hex())
        assert await engine.do(digest.send, "ops") is None


async def test_pages_of_what_waits_reach_every_proposal_once(world):
    async with world.engine(company({"one": SEND, "two": SEND})) as engine:
        for _ in range(17):
            await engine.signal()
        pending = await engine.actions(State.PENDING)
        pages = [(await engine.do(digest.send, "ops")).waiting]
        while pages[-1].rest_after:
            waiting = await engine.node.store.read(queue.waiting, "ops")
            pages.append(await engine.node.store.read(digest.page_of, waiting, pages[-1].rest_after))

    assert [len(page.shown) for page in pages] == [15, 15, 4]
    assert sorted(a.id for page in pages for a in page.shown) == sorted(a.id for a in pending)


async def test_each_line_says_which_action_it_was_and_how_it_ended(world):
    pay = {"steps": [{"tool": "send", "args": {"to": "bank", "amount": "{{ event.amount }}"}}]}
    async with world.engine(company({"payer": pay})) as engine:
        ids = [
            (await engine.proposal({"amount": n + 0.5}, title=f"Order {n}", sender="ann", thread=f"t{n}")).id
            for n in range(6)
        ]
        for verb, proposal in zip([decide.accept, decide.accept, decide.ignore], ids, strict=False):
            await engine.do(verb, MAYA, proposal)
        await engine.write(transitions.withdraw, "t3", "They wrote again.")
        await engine.settle()
        waits = (await engine.do(digest.so_far, "ops")).longest_wait
        await engine.write(controls.kill, MAYA, "worker:payer")
        told = await engine.do(digest.send, "ops")

    assert "ann: Order 4 · since " in waits and waits.endswith(", for maya or omar")
    [day] = told.activity
    said = {kind: [line.text for line in lines.shown] for kind, lines in day.listed().items() if lines.total}
    line = "send bank (amount: {0}.5) · ann: Order {0} · {1}".format
    assert said == {
        "Done": [line(0, "accepted by maya"), line(1, "accepted by maya")],
        "Ignored": [line(2, "by maya")],
        "Withdrawn": [line(3, "They wrote again.")],
        "Cancelled": [line(number, "maya killed worker:payer.") for number in (4, 5)],
    }
    assert day.figures() == ["6 drafted", "2 done", "1 ignored", "1 withdrawn", "2 cancelled"]
    assert told.longest_wait == ""


async def test_no_line_quotes_a_direct_message(world):
    said = {
        "channel": "D0MAYA",
        "ts": "1.0",
        "thread_ts": "1.0",
        "user": "U0MAYA",
        "dm": True,
        "external": False,
    }
    steps = [{"tool": "notify", "args": {"text": "Seen."}}, *SEND["steps"]]
    async with world.engine(company({"aide": {"steps": steps}})) as engine:
        await engine.proposal(title="My salary", sender="maya", origin=said)
        told = await engine.do(digest.send, "ops")
        unheld, _ = await engine.actions()
        signal = await engine.node.store.read(signals.outline, unheld.signal_id)
    assert gist(unheld, signal) == "notify · A direct message from maya"
    assert "A direct message from maya" in told.longest_wait and "salary" not in told.longest_wait
