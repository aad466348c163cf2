import asyncio

from bot.commands import slash
from connectors.errors import Rejected, Uncertain
from policy.actions import State
from tests.bot.commands.conftest import words


async def test_consent_is_given_only_after_the_terms_are_shown(open_office):
    office = await open_office(enabled=False)
    asked = await office.reply("maya", "enable")
    for term in ("sender | webhook: hook", "Asks first: send", "for 90 days", "openai-chat:scripted"):
        assert term in words(asked)
    assert (await office.data("maya", "status"))["state"] == "disabled"
    await office.done("maya", asked.confirmation.command)
    assert (await office.data("maya", "status"))["state"] == "enabled"
    [receipt] = await office.data("maya", "receipts --kind enabled")
    assert "Asks first: send" in receipt["detail"]["consented_to"]


async def test_resuming_one_scope_leaves_the_others_and_says_so(office):
    proposal = await office.propose()
    await office.done("omar", "pause worker:sender")
    await office.done("omar", "pause connector:email")
    await office.done("omar", f"accept {proposal}")
    assert "Still stopped: connector:email (paused)" in await office.done("omar", "resume worker:sender")
    assert "as in: resume connector:email" in await office.refused("omar", "resume")
    assert "resume connector:email" in await office.done("omar", "status")
    assert office.world.effects == []
    await office.done("omar", "resume connector:email")
    assert office.world.effects == [("send", "ann@client.test")]


async def test_a_timed_pause_ends_by_itself(office):
    proposal = await office.propose()
    await office.done("omar", "pause \N{EM DASH}for 2h")  # As a phone types `--for`.
    await office.done("omar", f"accept {proposal}")
    await office.engine.later(7100)
    assert office.world.effects == []
    await office.engine.later(200)
    assert len(office.world.effects) == 1


async def test_any_approver_kills_and_only_an_admin_resumes(office):
    await office.propose()
    assert "Cancelled 1 action." in await office.done("fay", "kill")
    assert "only an admin" in await office.refused("fay", "resume")
    await office.done("maya", "resume")


async def test_a_pause_of_other_workspaces_cannot_be_lifted_or_shortened_by_a_bystander(office):
    await office.done("fay", "pause")
    await office.refused("omar", "resume")
    await office.refused("omar", "pause --for 1s")
    await office.done("fay", "resume")


async def test_a_stop_lists_what_is_already_in_flight(office):
    started, finish = asyncio.Event(), asyncio.Event()

    async def hold(job):
        started.set()
        await finish.wait()

    office.world.before_effect = hold
    proposal = await office.propose()
    await slash.answer(office.engine.node, "omar", f"accept {proposal}")
    await started.wait()
    assert proposal in words(await slash.answer(office.engine.node, "omar", "kill"))
    finish.set()


async def test_the_status_shows_the_policy_as_it_is_now(open_office, tmp_path):
    (tmp_path / "admin.yml").write_text("blocked: false")
    office = await open_office(admin_policy="admin.yml")

    async def filer():
        return (await office.data("omar", "status"))["workers"][1]["tools"]

    assert await filer() == {"Asks first, unless granted": ["file"]}
    await office.done("omar", "revoke inbox")
    assert await filer() == {"Blocked": ["file"]}
    assert "reinstate inbox" in await office.done("omar", "status")
    await office.done("maya", "reinstate inbox")
    (tmp_path / "admin.yml").write_text("review_only: true")
    assert await filer() == {"Asks first": ["file"]}
    (tmp_path / "admin.yml").unlink()
    assert "admin.yml: The file cannot be read" in await office.done("omar", "status")


def failing_once(world, error):
    async def fail(job):
        world.before_effect = None
        raise error

    world.before_effect = fail


async def test_the_status_says_how_to_retry_a_failed_run_and_that_works(office):
    failing_once(office.world, Rejected("The server said no."))
    await office.done("omar", f"accept {await office.propose()}")
    [problem] = (await office.data("omar", "status"))["problems"]
    await office.done("omar", problem["advice"].rpartition(": ")[2])
    assert len(await office.engine.actions(State.PENDING)) == 1


async def test_an_unknown_outcome_is_listed_until_a_person_settles_it(office):
    for verb, state in (("arrived", "executed"), ("ignore", "ignored"), ("retry", "executed")):
        failing_once(office.world, Uncertain("The link dropped."))
        proposal = await office.propose(to=verb)
        await office.done("omar", f"accept {proposal}")
        assert [one["state"] for one in await office.data("omar", "proposals")] == ["unknown"]
        await office.done("omar", f"{verb} {proposal}")
        assert (await office.data("omar", "proposals --all"))[0]["state"] == state
    assert len(office.world.effects) == 1


async def test_a_lowered_budget_holds_at_once_and_only_an_admin_lifts_it(open_office):
    office = await open_office({"agent": {"workspace": "ops", "instructions": "Go.", "tools": ["send"]}})
    await office.done("omar", "budget set workspace:ops --daily 0")
    await office.engine.signal()
    await office.engine.settle()
    assert office.world.prompts == []
    assert "$0.00 | lowered" in await office.done("lee", "budget")
    assert "only an admin" in await office.refused("omar", "budget set workspace:ops --daily 5")
    assert "only the configuration" in await office.refused("maya", "budget set workspace:ops --daily 50")
    await office.done("maya", "budget reset workspace:ops")
    await office.engine.signal()
    await office.engine.settle()
    assert (await office.data("lee", "budget"))[-1]["spent"] == 0.0006


async def test_a_mute_is_listed_and_can_be_lifted_in_its_own_workspace(office):
    for _ in range(3):
        await office.done("omar", f"ignore {await office.propose(subject='ann@client.test')}")
    [mute] = await office.data("omar", "mutes")
    await office.refused("fay", f"unmute {mute['id']}")
    await office.done("omar", f"unmute {mute['id']}")
    assert await office.data("omar", "mutes") == []


async def test_memory_and_tasks_are_managed_only_by_their_workspaces_approvers(open_office):
    steps = [
        {"tool": "memory.remember", "args": {"text": "Ann likes tea."}},
        {"tool": "task.add", "args": {"title": "Buy tea"}},
    ]
    office = await open_office({"noter": {"workspace": "ops", "steps": steps}})
    await office.done("omar", f"accept {await office.propose('noter')}")
    [candidate], [task, _] = await office.data("lee", "memory"), await office.data("lee", "tasks")
    for text in (f"memory accept {candidate['id']}", f"tasks done {task['id']}"):
        await office.refused("fay", text)
        await office.done("omar", text)
    assert "accepted | noter | worker | Ann likes tea." in await office.done("lee", "memory")
    assert "open" not in [one["state"] for one in await office.data("lee", "tasks")]
    await office.done("maya", "clear memory --yes")
    assert await office.data("lee", "memory") == []
