from bot.governance import controls
from bot.reports.status import Selection, status_for
from policy.actions import State
from policy.budgets import Budget
from tests.engine import MAYA, configuration

SEND = {"steps": [{"tool": "send", "args": {"to": "dana"}}]}
COMPANY = configuration(
    {name: {"workspace": space, **SEND} for name, space in [("a", "ops"), ("b", "ops"), ("pay", "finance")]},
    workspaces={"ops": {"approvers": ["maya"]}, "finance": {"approvers": ["fay"]}},
)


async def test_pages_run_across_workers_and_hold_each_proposal_once(world):
    async with world.engine(COMPANY) as engine:
        for _ in range(12):
            await engine.signal()
        ours = [action.id for action in await engine.actions(State.PENDING) if action.workspace == "ops"]
        pages = [(await engine.do(status_for, "maya", Selection(page))).pending for page in (0, 1, 99)]

    shown = [action for page in pages for action in page.shown]
    assert [len(page.shown) for page in pages] == [10, 10, 4]
    assert sorted(action.id for action in shown) == sorted(ours)
    assert shown == sorted(shown, key=lambda action: action.created_at)


async def test_a_viewer_sees_only_their_own_workspaces(world):
    async with world.engine(COMPANY) as engine:
        await engine.proposal()
        await engine.write(controls.kill, MAYA, "worker:a")
        maya, fay, omar = [await engine.do(status_for, name) for name in ("maya", "fay", "omar")]

    assert [(len(one.stops), len(one.incidents)) for one in (maya, fay)] == [(1, 1), (0, 0)]
    assert {line.worker for line in fay.receipts} - {None} == {"pay"}
    assert fay.pending.by_worker == {"pay": 1}
    assert (omar.spaces, omar.pending.own, omar.receipts, omar.stops) == ([], 0, [], [])


async def test_revocations_and_lowered_caps_show_as_they_apply(world):
    async with world.engine(COMPANY) as engine:
        await engine.write(controls.revoke, MAYA, "inbox")
        await engine.write(controls.cap, MAYA, Budget("workspace:ops", "daily", 5))
        [ops] = (await engine.do(status_for, "maya")).spaces

    assert ops.capabilities == {"automations": True, "inbox": False}
    assert ops.budgets == [(Budget("workspace:ops", "daily", 5), 0)]
