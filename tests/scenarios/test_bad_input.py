"""What goes wrong on the way from a message to a send is said clearly, and stops nothing else."""

import pytest

from bot.sandbox.waiting import until
from policy.actions import State
from tests.harness import OPS, REPLIER, signoff
from tests.scripted_model import Answer, failure, nonsense

MISSPELT = """\
people:
  maya: {admin: true}
workspaces:
  ops:
    approvers: [maya]
    aprovals: []
"""
SORTER = {
    "triggers": [{"email": "support"}],
    "steps": [{"ask": "Classify: {{ event.text }}", "choices": ["outage", "other"]}],
    "limits": {"retries": 1},
}


@pytest.mark.parametrize("command", [["run"], ["demo", "--config", "signoff.yml"]], ids=" ".join)
async def test_an_invalid_configuration_is_told_by_file_line_key_and_fix(tmp_path, command):
    (tmp_path / "signoff.yml").write_text(MISSPELT)
    result = await signoff(*command, cwd=tmp_path)
    assert result.code == 2
    for part in ("signoff.yml, line 6", "workspaces.ops.aprovals", "approvals"):
        assert part in result.err
    assert "Traceback" not in result.out + result.err


async def test_a_click_by_someone_who_may_not_decide_changes_nothing_and_is_answered_privately(sandbox):
    await sandbox.run({"support": REPLIER})
    await sandbox.customer_writes()
    card = await sandbox.card()
    before = card.words

    verbs = ("Accept", "Edit", "Respond to worker", "Ignore")
    for person in (sandbox.fay, sandbox.eve):
        for verb in verbs:
            await person.click(card, verb)
        await until(lambda person=person: len(person.ephemerals) == len(verbs))
        assert person.modal is None

    assert [action.state for action in await sandbox.actions()] == [State.PENDING]
    assert (sandbox.slack.posts(), card.words, sandbox.mail.sent) == ([card], before, [])


@pytest.mark.parametrize(
    "answer",
    [lambda: failure(503), nonsense, lambda: "Bananas", lambda: Answer("")],
    ids=["unavailable", "not JSON", "no choice", "empty"],
)
async def test_a_model_that_fails_is_retried_within_the_limit_and_then_people_are_told(sandbox, answer):
    sandbox.model.script = lambda request: answer()
    await sandbox.run({"sorter": SORTER})
    await sandbox.customer_writes()

    [notice] = await until(lambda: sandbox.slack.posts(OPS))
    assert "sorter" in notice.words
    assert len(await sandbox.receipts("failed")) == 1
    assert len(sandbox.model.requests) == 2


async def test_a_sheet_given_as_a_sample_is_told_how_to_try_it(sandbox):
    (sandbox.folder / "invoices.csv").write_text("Invoice,Amount\nINV-1,480\n")
    trigger = {"row": {"table": "invoices", "where": "row.amount > 100"}}
    chaser = {"triggers": [trigger], "steps": [{"tool": "notify", "args": {"text": "Due"}}]}
    sandbox.configure({"chaser": chaser}, tables={"invoices": {"file": "invoices.csv", "key": "invoice"}})
    refused = await sandbox.cli("try", "chaser", "invoices.csv")
    assert refused.code == 2 and "give no file: signoff try chaser" in refused.err
