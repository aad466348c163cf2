from bot.runtime import jobs
from policy.actions import State
from tests.bot.commands.conftest import WORKERS, playbook


async def accept_filing(office, times):
    for _ in range(times):
        await office.done("omar", f"accept {await office.propose('filer', 'here')} --again")


async def files_unasked(office):
    before = len(office.world.effects)
    await office.engine.signal({"to": "here"}, worker="filer")
    await office.engine.settle()
    return len(office.world.effects) > before


async def granted(office):
    await accept_filing(office, 5)
    [suggestion] = (await office.data("maya", "status"))["suggestions"]
    await office.done("maya", suggestion["command"])
    return suggestion["command"].split()[-1]


async def test_a_grant_is_suggested_after_five_accepts_and_can_be_revoked(office):
    await accept_filing(office, 4)
    assert "trust grant" not in await office.done("omar", "trust")
    await accept_filing(office, 1)
    [suggestion] = (await office.data("omar", "trust"))[1]["suggestions"]
    assert "accepted 5 times in a row" in await office.done("omar", "trust")
    assert not await files_unasked(office)
    await office.done("maya", f"trust grant {suggestion['id']}")
    assert await files_unasked(office)
    await office.done("maya", f"trust revoke {suggestion['id']}")
    assert not await files_unasked(office)


async def test_an_undo_ends_the_grant_and_it_must_be_earned_again(office):
    grant = await granted(office)
    await files_unasked(office)
    await office.done("omar", f"undo {(await office.engine.actions(State.EXECUTED))[-1].id}")
    assert office.world.effects[-1] == ("undo", "here")
    await accept_filing(office, 1)
    assert "1 of the 5" in await office.refused("maya", f"trust grant {grant}")


async def test_a_grant_runs_out_after_90_days_with_a_receipt(office):
    await granted(office)
    await office.engine.later(90 * 86_400 + 1)
    assert not await files_unasked(office)
    await jobs.tidy(office.engine.node)
    assert "Its time ran out" in await office.done("maya", "receipts --kind grant_ended")


async def test_changing_a_worker_back_does_not_revive_its_grant(open_office):
    await granted(await open_office())
    changed = await open_office(WORKERS | {"filer": playbook("stage")})
    await jobs.tidy(changed.engine.node)
    assert not await files_unasked(await open_office())


async def test_each_rung_is_suggested_from_a_record_of_its_own(office):
    await accept_filing(office, 19)
    assert "trust promote" not in await office.done("maya", "trust")
    await accept_filing(office, 1)
    assert "ready for the assist rung: 20 accepted as proposed" in await office.done("maya", "trust")
    assert "did not suggest" not in await office.done("maya", "trust promote filer")
    assert "trust promote" not in await office.done("maya", "trust")
    assert "did not suggest" in await office.done("maya", "trust promote filer")
    assert "none beyond it" in await office.refused("maya", "trust promote filer")


async def test_a_demoted_worker_is_blocked(office):
    assert "from propose to notify" in await office.done("maya", "trust demote filer")
    assert not await files_unasked(office)
    assert [action.rules for action in await office.engine.actions()] == [["notify_only"]]
