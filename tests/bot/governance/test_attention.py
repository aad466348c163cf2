import asyncio
from collections import Counter

from bot.governance import attention, controls, decide, erase, incidents
from bot.runtime import outbox
from policy.actions import State
from storage.incidents import Incident
from storage.notices import change, notices
from tests.engine import FAY, HOOK, MAYA, SLACK, configuration, script

SENDER = {"steps": [{"tool": "send", "args": {"to": "ann"}}, {"tool": "search", "args": {"to": "next"}}]}
WORKERS = {"calm": SENDER, "alarm": SENDER | {"triggers": [HOOK | {"urgent": True}]}}
HOUR = 3600


def settings(workers=WORKERS, **workspace):
    return configuration(workers, {"review": {"slack": "C0OPS"}, **workspace}, slack=SLACK)


async def messages(engine):
    await engine.later(0)
    return Counter(notice.kind for notice in await engine.rows(notices))


async def test_the_cap_counts_the_queue_message_and_keeps_a_quarter_for_what_is_urgent(world):
    world.clock.set("2030-01-07T09:00")
    async with world.engine(settings()) as engine:
        await asyncio.gather(*(engine.signal(worker="calm") for _ in range(30)))
        await engine.settle()
        assert await messages(engine) == {"proposal": 14, "queue": 1}
        await asyncio.gather(*(engine.signal(worker="alarm") for _ in range(10)))
        await engine.settle()
        assert await messages(engine) == {"proposal": 19, "queue": 1}
        await engine.later(16 * HOUR)
        assert (await engine.proposal(worker="calm")).route == "now"


async def test_only_what_is_urgent_passes_quiet_hours_and_the_queue_follows_in_the_morning(world):
    world.clock.set("2030-01-07T23:00")
    async with world.engine(settings(quiet_hours="19:00-08:00")) as engine:
        routes = [(await engine.proposal(worker=worker)).route for worker in WORKERS]
        assert (routes, await messages(engine)) == (["queue", "now"], {"proposal": 1})
        await engine.later(9 * HOUR)
        assert await messages(engine) == {"proposal": 1, "queue": 1}


async def test_a_proposal_is_reminded_once_escalates_and_expires_without_its_later_steps(world):
    world.clock.set("2030-01-11T16:00")  # A Friday.
    hours = {"working_hours": {}, "remind_after": "2wh", "escalate": {"after": "4wh", "to": ["fay"]}}
    async with world.engine(settings(**hours)) as engine:
        proposal = await engine.proposal(worker="calm")
        await engine.later(65 * HOUR)  # Monday, 09:00.
        assert await engine.notices("reminder") == []
        await engine.later(HOUR + 1)
        assert not (await engine.do(decide.snooze, FAY, proposal.id)).ok
        for _ in range(3):
            await engine.later(2 * HOUR)
        assert [notice.payload["people"] for notice in await engine.notices("reminder")] == [
            ["maya", "omar"],
            ["fay"],
        ]
        assert (await engine.do(decide.snooze, FAY, proposal.id)).ok
        await engine.later(7 * 24 * HOUR)
        assert ([action.state for action in await engine.actions()], world.effects) == (["expired"], [])


async def test_a_late_accept_is_refused_even_before_the_expiry_was_noticed(world):
    async with world.engine(settings()) as engine:
        proposal = await engine.proposal(worker="calm")
        world.clock.ahead += 8 * 24 * HOUR
        answer = await engine.do(decide.accept, MAYA, proposal.id)
        assert (answer.ok, answer.action.state) == (False, State.EXPIRED)


async def test_a_snoozed_proposal_comes_back(world):
    async with world.engine(settings()) as engine:
        await engine.do(decide.snooze, MAYA, (await engine.proposal(worker="calm")).id)
        await engine.later(4 * HOUR + 1)
        assert len(await engine.notices("reminder")) == 1


async def test_three_ignores_in_a_row_mute_that_subject_for_two_weeks(world):
    async with world.engine(settings()) as engine:
        for verb in (
            decide.ignore,
            decide.ignore,
            decide.accept,
            decide.ignore,
            decide.ignore,
            decide.ignore,
        ):
            proposal = await engine.proposal(worker="calm", subject="eve")
            assert proposal.route == "now"
            await engine.do(verb, MAYA, proposal.id)
        assert (await engine.proposal(worker="calm", subject="eve")).route == "muted"
        assert (await engine.proposal(worker="calm", subject="ann")).route == "now"
        await engine.later(14 * 24 * HOUR + 1)
        assert (await engine.proposal(worker="calm", subject="eve")).route == "now"


async def test_what_waits_in_the_queue_is_reminded_of_once_by_one_new_queue_message(world):
    world.clock.set("2030-01-07T09:00")
    async with world.engine(settings({"calm": SENDER | {"deliver": "queue"}})) as engine:
        for _ in range(3):
            await engine.proposal()
        assert await messages(engine) == {"queue": 1}
        await engine.write(lambda tx: tx.connection.execute(notices.update().values(ref={"ts": "1"})))
        for _ in range(3):
            await engine.later(25 * HOUR)
        assert (await messages(engine), len(await engine.receipts("reminded"))) == ({"queue": 2}, 3)


async def test_an_escalation_calls_on_nobody_who_could_not_decide(world):
    named = {"approvals": [{"tool": "send", "approvers": ["omar"]}], "escalate": {"after": "1h", "to": "fay"}}
    async with world.engine(settings(**named)) as engine:
        await engine.proposal(worker="calm")
        await engine.later(HOUR + 1)
        assert [notice.payload["people"] for notice in await engine.notices("reminder")] == [["omar"]]


async def test_a_failure_is_told_even_if_the_next_run_succeeds_first(world):
    world.clock.set("2030-01-07T23:00")
    picky = {"steps": [{"tool": "search", "args": {"to": "{{ event.to }}"}}]}
    async with world.engine(settings({"w": picky}, quiet_hours="19:00-08:00")) as engine:
        for event in [{}, {"to": "x"}] * 6:
            await engine.signal(event)
            await engine.later(1)
        await engine.later(10 * HOUR)
        assert (await messages(engine), await engine.receipts("tripped")) == ({"incident": 1}, [])


async def test_a_snooze_reminds_and_a_redraft_is_shown_when_the_cap_is_used_up(world):
    world.clock.set("2030-01-07T09:00")
    world.model = script(*([("send", {"to": name})] for name in ("ann", "bob", "cy")))
    agent = {"instructions": "Send it.", "tools": ["send"]}
    async with world.engine(settings({"agent": agent}, interruptions_per_day=0)) as engine:
        proposal = await engine.proposal()
        await engine.do(decide.snooze, MAYA, proposal.id)
        await engine.later(4 * HOUR + 1)
        await engine.do(decide.respond, MAYA, proposal.id, "To Bob.")
        [redraft] = await engine.actions(State.PENDING)
        await engine.do(decide.accept, MAYA, redraft.id)
        [unasked] = await engine.actions(State.PENDING)
        assert [action.route for action in (proposal, redraft, unasked)] == ["queue", "now", "queue"]
        assert await messages(engine) == {"reminder": 1, "proposal": 1}
        assert await engine.write(attention.interruptions_today, "ops") == (0, 0)


async def test_a_snooze_that_outlasts_the_escalation_reminds_the_approvers_and_then_the_backup(world):
    async with world.engine(settings(escalate={"after": "1h", "to": "fay"})) as engine:
        await engine.do(decide.snooze, MAYA, (await engine.proposal(worker="calm")).id)
        await engine.later(4 * HOUR + 1)
        await engine.later(0)
        reminders = await engine.notices("reminder")
        assert [notice.payload["people"] for notice in reminders] == [["maya", "omar"], ["fay"]]


async def pretend_to_send(engine):
    """Deliver all that the outbox lets out, and return the kinds of the new messages."""
    kinds = []
    for _ in range(60):
        for notice in await engine.write(outbox.claim, engine.node.config, "slack", "node", ()):
            kinds += [] if notice.ref else [notice.kind]
            await engine.write(change, notice, ref={"ts": "1"}, due_at=None, node=None)
    return Counter(kinds)


async def test_trouble_that_had_passed_for_an_hour_is_told_once_more_under_the_cap_and_then_daily(world):
    world.clock.set("2030-01-07T01:00")
    async with world.engine(settings()) as engine:
        sent = []
        for pause in (0, 60, 2 * HOUR, 2 * HOUR, 2 * HOUR, 24 * HOUR):
            await engine.later(pause)
            await engine.write(incidents.report, Incident("poll", "It is down.", ""))
            await engine.later(0)
            posts = await pretend_to_send(engine)
            sent.append((posts["incident"], sum(await engine.write(attention.interruptions_today, "ops"))))
            await engine.write(incidents.clear, "poll", "It is back.")
        assert sent == [(1, 0), (0, 0), (1, 1), (0, 1), (0, 1), (1, 0)]


async def test_a_kill_after_a_resume_is_told_anew(world):
    async with world.engine(settings()) as engine:
        for _ in range(2):
            await engine.write(controls.kill, MAYA, "worker:calm")
            await engine.later(0)
            assert await pretend_to_send(engine) == {"incident": 1}
            await engine.write(controls.resume, MAYA, "worker:calm")


async def test_late_notes_wait_for_room_and_a_late_card_that_is_decided_is_never_posted(world):
    world.clock.set("2030-01-07T23:00")
    teller = {"steps": [{"tool": "notify", "args": {"text": "Stock is low."}}]}
    async with world.engine(settings({"calm": SENDER, "teller": teller}, interruptions_per_day=4)) as engine:
        await engine.do(decide.ignore, MAYA, (await engine.proposal(worker="calm")).id)
        for pause in (0, 2 * HOUR, 0):
            await engine.later(pause)
            await engine.signal(worker="teller")
            await engine.settle()
        assert await pretend_to_send(engine) == {"note": 2}
        await engine.later(24 * HOUR)
        assert await pretend_to_send(engine) == {"note": 1}


async def test_the_notice_of_trouble_that_has_passed_does_not_outlive_retention(world):
    async with world.engine(settings()) as engine:
        for key in ("passed", "open"):
            await engine.write(incidents.report, Incident(key, "It is down.", ""))
        await engine.later(0)
        await pretend_to_send(engine)
        await engine.write(incidents.clear, "passed", "It is back.")
        await pretend_to_send(engine)
        world.clock.ahead += 2 * engine.node.config.retention.seconds
        for step in await engine.write(erase.outlived, engine.node.config.retention):
            await engine.write(step)
        assert [notice.about for notice in await engine.notices("incident")] == ["incident:open"]


async def test_trouble_that_spreads_to_another_workspace_is_told_there_too(world):
    config = settings({"calm": SENDER | {"workspace": "ops"}})
    config["workspaces"]["shop"] = {"approvers": ["fay"], "review": {"slack": "C0SHOP"}}
    async with world.engine(config) as engine:
        for incident in (Incident("first", "", "", "ops", cause="down"), Incident("down", "", "")):
            await engine.write(incidents.report, incident)
            await engine.later(0)
        assert [notice.address for notice in await engine.notices("incident")] == ["C0OPS", "C0SHOP"]


async def test_a_queue_letter_that_an_outage_kept_overnight_counts_on_the_day_that_it_is_sent(world):
    mailbox = {
        "address": "ok@acme.test",
        "password": "unused-secret",
        "imap": "imap://127.0.0.1:9",
        "smtp": "smtp://127.0.0.1:9",
    }
    by_mail = configuration(
        {"calm": SENDER | {"deliver": "queue"}},
        {"approvers": ["maya"], "review": {"email": "approvals"}, "remind_after": "2d"},
        people={"maya": {"admin": True, "email": "maya@acme.test"}},
        mailboxes={"approvals": mailbox},
    )
    world.clock.set("2030-01-07T23:00")
    async with world.engine(by_mail) as engine:
        await engine.proposal()
        assert await messages(engine) == {"queue": 1}
        await engine.later(2 * HOUR)
        assert await engine.write(outbox.claim, engine.node.config, "email", "here", ()) == []
        assert await messages(engine) == {"queue": 1}
        assert len(await engine.write(outbox.claim, engine.node.config, "email", "here", ())) == 1
        assert await engine.write(attention.interruptions_today, "ops") == (1, 0)
