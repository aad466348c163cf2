import pytest

from bot.governance import decide
from policy.actions import State
from tests.engine import MAYA, configuration

COPY = [
    {"tool": "files.read", "args": {"path": "in.txt"}, "as": "text"},
    {"tool": "files.write", "args": {"path": "{{ event.to }}", "text": "{{ text }}"}},
]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "files").mkdir()
    (tmp_path / "files/in.txt").write_text("name,total\nAna,-5\n")
    return tmp_path / "files"


@pytest.fixture
async def engine(world, folder):
    async with world.engine(configuration({"copier": {"steps": COPY}}, files="files")) as engine:
        yield engine


async def test_a_read_runs_and_a_write_waits_for_a_person(engine, folder):
    proposal = await engine.proposal({"to": "may//out.csv"})
    assert (proposal.preview.title, proposal.preview.warnings) == ("Create the file may/out.csv", [])
    assert not (folder / "may").exists()
    await engine.do(decide.accept, MAYA, proposal.id)
    await engine.settle()
    assert (folder / "may/out.csv").read_text() == "name,total\nAna,-5\n"


async def test_the_card_warns_of_an_overwrite_and_of_a_formula(engine, folder):
    (folder / "out.csv").touch()
    (folder / "in.txt").write_text('Ana,"=1+1"')
    lost, formula = (await engine.proposal({"to": "out.csv"})).preview.warnings
    assert "will be lost" in lost
    assert "formula" in formula


async def test_a_file_that_appeared_after_the_proposal_is_not_overwritten(engine, folder):
    proposal = await engine.proposal({"to": "out.txt"})
    (folder / "out.txt").write_text("Omar's work")
    await engine.do(decide.accept, MAYA, proposal.id)
    assert ((await engine.actions())[-1].state, (folder / "out.txt").read_text()) == (
        State.VOID,
        "Omar's work",
    )


async def test_a_path_outside_the_folder_is_not_even_proposed(engine):
    await engine.signal({"to": "../signoff.yml"})
    assert (len(await engine.receipts("blocked")), await engine.actions(State.PENDING)) == (1, [])


async def test_a_file_is_not_written_back_with_its_credential_masked(world, folder):
    (folder / "in.txt").write_text("Sign in with Tr0ub4dor.")
    settings = configuration({"copier": {"steps": COPY}}, files="files")
    settings["model"]["api_key"] = "Tr0ub4dor"
    async with world.engine(settings) as engine:
        await engine.do(decide.accept, MAYA, (await engine.proposal({"to": "in.txt"})).id)
        await engine.settle()
        assert "holds a credential" in (await engine.actions())[-1].outcome
    assert (folder / "in.txt").read_text() == "Sign in with Tr0ub4dor."
