"""Sheets and deliveries whose values are not what an expression expects, through the real program."""

import json

import pytest

from bot.sandbox.waiting import until
from bot.slack.views import fields
from bot.tools.parameters import from_text
from connectors.mcp_answers import folded
from connectors.web import Response
from storage.incidents import incidents
from tests.engine import configuration, says
from tests.harness import HOOK

NOTE = {"tool": "notify", "args": {"text": "{{ event.invoice }} for {{ event.amount }}"}}


async def tried(sandbox, lines):
    (sandbox.folder / "invoices.csv").write_text(f"Invoice,Amount,Due\n{lines}\n")
    worker = {"triggers": [{"row": {"table": "invoices", "where": "row.amount > 100"}}], "steps": [NOTE]}
    sandbox.configure({"chaser": worker}, tables={"invoices": {"file": "invoices.csv", "key": "invoice"}})
    output = await sandbox.cli("try", "chaser")
    return output.code, " ".join(f"{output.out} {output.err}".split())


@pytest.mark.parametrize(
    ("lines", "refusal"),
    [
        ("INV-101,1250.50,01/02/2026", "row 2, column due: '01/02/2026' could be 2026-02-01 or 2026-01-02"),
        (",$,\nINV-101,1250.50,2026-02-01", "row 2 has no invoice"),
    ],
)
async def test_a_trial_gives_the_refusal_of_a_sheet(sandbox, lines, refusal):
    code, said = await tried(sandbox, lines)
    assert code == 1 and refusal in said


async def test_a_trial_names_a_row_that_cannot_be_tested_and_tries_the_others(sandbox):
    code, said = await tried(sandbox, "INV-101,n/a,2026-02-01\nINV-102,480.00,2026-04-03")
    assert code == 0 and "INV-102 for 480" in said
    assert "In the row INV-101, `row.amount > 100` cannot be worked out: 'n/a' is not a number." in said


async def test_an_amount_that_is_delivered_as_text_is_compared_as_a_number(sandbox):
    await sandbox.run({"orders": {"triggers": [HOOK | {"when": "event.amount > 500"}], "steps": [NOTE]}})
    await sandbox.hook({"invoice": "A-1", "amount": "80.50"})
    await sandbox.hook({"invoice": "A-2", "amount": "800.50"})
    [noticed] = await until(lambda: sandbox.receipts("noticed"))
    assert "A-2 for 800.50" in str(noticed.detail)


LONG = 2**70 + 1


async def test_a_delivered_id_over_64_bits_stays_whole(sandbox):
    await sandbox.run(
        {"orders": {"triggers": [HOOK | {"when": f"event.invoice == {LONG}"}], "steps": [NOTE]}}
    )
    await sandbox.hook({"invoice": LONG + 1, "amount": 1})
    await sandbox.hook({"invoice": LONG, "amount": 2**64 - 1})
    [noticed] = await until(lambda: sandbox.receipts("noticed"))
    assert f"{LONG} for {2**64 - 1}" in str(noticed.detail)


@pytest.mark.parametrize("number", [LONG, -(2**63) - 1])
def test_a_number_over_64_bits_stays_whole_in_results_and_edits(number):
    text = json.dumps({"id": number})
    assert Response("", 200, "application/json", text, False, None).data() == {"id": str(number)}
    assert from_text(text, {"type": "object"}) == fields.JSON.read(text) == {"id": str(number)}
    answer = json.dumps({"result": {"content": [], "structuredContent": {"id": number}}}).encode()
    assert json.loads(json.loads(folded(answer))["result"]["content"][0]["text"]) == {"id": number}


async def test_a_models_argument_over_64_bits_stays_whole(world):
    world.model = lambda _: says(("send", f'{{"to": {LONG}}}'))
    async with world.engine(configuration({"w": {"instructions": "Help.", "tools": ["send"]}})) as engine:
        assert (await engine.proposal()).call.args["to"] == str(LONG)


async def test_a_template_that_makes_a_number_over_64_bits_fails_with_the_cause(world):
    step = {"tool": "send", "args": {"to": "ann", "amount": "{{ event.id | int }}"}}
    async with world.engine(configuration({"w": {"steps": [step]}})) as engine:
        await engine.signal({"id": str(LONG)})
        await until(lambda: engine.rows(incidents))
        [run] = await engine.runs()
        assert "64 bits" in run.reason and "fault of its own" not in run.reason
