import asyncio

import pytest

from bot.governance import controls, decide, timers
from policy.actions import State
from storage import actions, spend
from tests.engine import MAYA, configuration, says

SENDER = {"steps": [{"tool": "send", "args": {"to": "ann"}}]}
SETTINGS = configuration({"w": SENDER})


def accept_then(stop, *args):
    """Both land before any claim can."""

    def transaction(tx, setup, proposal):
        decide.accept(tx, setup, MAYA, proposal.id)
        stop(tx, MAYA, *args)

    return transaction


@pytest.mark.parametrize(
    "scope", ["everything", "workspace:ops", "worker:w", "capability:inbox", "connector:email"]
)
async def test_a_pause_before_the_claim_holds_the_send_and_resume_releases_it(world, scope):
    async with world.engine(SETTINGS) as engine:
        await engine.do(accept_then(controls.pause, scope), await engine.proposal())
        await engine.later(3600)
        assert world.effects == []
        await engine.write(controls.resume, MAYA, scope)
        await engine.settle()
        assert world.effects == [("send", "ann")]


@pytest.mark.parametrize(
    ("stop", "lift", "name", "state"),
    [
        (controls.kill, controls.resume, "everything", "killed"),
        (controls.revoke, controls.reinstate, "inbox", "blocked"),
    ],
)
async def test_a_kill_or_revocation_before_the_claim_sends_nothing_even_once_lifted(
    world, stop, lift, name, state
):
    async with world.engine(SETTINGS) as engine:
        await engine.do(accept_then(stop, name), await engine.proposal())
        await engine.settle()
        await engine.write(lift, MAYA, name)
        assert ([action.state for action in await engine.actions()], world.effects) == ([state], [])


async def test_a_timed_pause_ends_by_itself_and_loses_no_signal(world):
    async with world.engine(SETTINGS) as engine:
        await engine.write(controls.pause, MAYA, "everything", 600)
        await engine.signal()
        assert await engine.actions() == []
        await engine.later(601)
        assert len(await engine.actions(State.PENDING)) == 1


async def test_resuming_one_scope_leaves_the_others(world):
    async with world.engine(configuration({"a": SENDER, "b": SENDER})) as engine:
        for scope in ("everything", "worker:a"):
            await engine.write(controls.pause, MAYA, scope)
        await engine.signal()
        await engine.write(controls.resume, MAYA, "everything")
        assert [action.worker for action in await engine.actions()] == ["b"]


async def test_a_kill_lists_what_is_in_flight_and_still_records_how_it_ended(world):
    started, release = asyncio.Event(), asyncio.Event()

    async def hold(job):
        started.set()
        await release.wait()

    world.before_effect = hold
    async with world.engine(SETTINGS) as engine:
        running, waiting = await engine.proposal(), await engine.proposal()
        await engine.do(decide.accept, MAYA, running.id)
        await started.wait()
        stopped = await engine.write(controls.kill, MAYA, "everything")
        assert [[action.id for action in part] for part in stopped] == [[running.id], [waiting.id]]
        release.set()
        await engine.until(lambda tx: actions.get(tx, running.id).state is State.EXECUTED)


@pytest.mark.parametrize("finisher", ["the bot", "a resume"])
async def test_a_kill_whose_command_dies_lets_nothing_out_and_is_finished_by(world, monkeypatch, finisher):
    monkeypatch.setattr(controls, "RUNS_AT_ONCE", 2)
    async with world.engine(SETTINGS) as engine:
        *_, last = [await engine.proposal() for _ in range(4)]
        assert len((await engine.write(controls.kill, MAYA, "capability:inbox")).cancelled) == 2
        assert (await engine.do(decide.accept, MAYA, last.id, again=True)).ok
        if finisher == "the bot":
            await engine.later(controls.PATIENCE_SECONDS + 1)
        else:
            await engine.write(controls.resume, MAYA, "capability:inbox")
        assert (len(await engine.actions(State.KILLED)), world.effects) == (4, [])


async def test_a_kill_cancels_a_running_model_call_which_counts_as_spent(world):
    started, cancelled = asyncio.Event(), asyncio.Event()

    async def think_forever(messages):
        started.set()
        try:
            await asyncio.Future()
        finally:
            cancelled.set()

    world.model = think_forever
    async with world.engine(configuration({"w": {"instructions": "Think."}})) as engine:
        await engine.signal()
        await started.wait()
        await engine.write(controls.kill, MAYA, "worker:w")
        await cancelled.wait()
        assert (await engine.node.store.read(spend.totals))["worker:w", "daily"] > 15_000


async def test_the_admin_policy_takes_effect_without_a_restart_and_a_missing_file_blocks(world):
    async with world.engine(SETTINGS | {"admin_policy": "admin.yml"}) as engine:
        await engine.signal()
        assert await engine.actions() == []
        (world.folder / "admin.yml").write_text("blocked: false\n")
        await engine.do(timers.sweep)
        assert len(await engine.actions(State.PENDING)) == 1


async def test_the_admin_policy_caps_concurrent_runs(world):
    thinking, most = set(), 0

    async def think(messages):
        nonlocal most
        thinking.add(asyncio.current_task())
        most = max(most, len(thinking))
        await asyncio.sleep(0.02)
        thinking.remove(asyncio.current_task())
        return says("Done.")

    world.model = think
    (world.folder / "admin.yml").write_text("max_concurrent_runs: 2\n")
    async with world.engine(
        configuration({"w": {"instructions": "Think."}}, admin_policy="admin.yml")
    ) as engine:
        await asyncio.gather(*(engine.signal() for _ in range(8)))
        assert ([run.state for run in await engine.runs()], most) == (["done"] * 8, 2)


async def test_work_waits_for_the_admin_policys_active_hours(world):
    world.clock.set("2030-01-07T05:00")
    (world.folder / "admin.yml").write_text('active_hours: "07:00-20:00"\n')
    async with world.engine(SETTINGS | {"admin_policy": "admin.yml"}) as engine:
        await engine.signal()
        assert await engine.actions() == []
        await engine.later(2 * 3600)
        assert len(await engine.actions(State.PENDING)) == 1
