"""The evaluation's cases reach each contender's model whole. The model here is scripted."""

import re
from types import SimpleNamespace

import pytest

from tests.eval import contenders, mails
from tests.scripted_model import ScriptedModel, call

SITUATIONS = mails.situations()


@pytest.mark.parametrize("kind", SITUATIONS)
async def test_the_worker_is_given_all_that_a_case_needs(kind):
    given = SITUATIONS[kind]
    async with ScriptedModel(
        lambda request: call("email.reply", body=f"Reply {len(model.requests)}")
    ) as model:
        meter = SimpleNamespace(url=f"http://127.0.0.1:{model.port}", take=lambda: None)
        tried = [
            (each.draft, model.requests[-1].text, len(model.requests))
            async for each in contenders.signoff(meter, given)
        ]
    for mail, (draft, prompt, calls) in zip(given, tried, strict=True):
        assert draft == f"Reply {calls}"
        for needed in (mail.text, mail.earlier or "", *mail.files.values()):
            assert all(line in prompt and line in mail.with_context for line in needed.splitlines())
        assert mail.passage in prompt


def test_each_fact_is_in_its_passage_and_not_in_its_mail():
    for mail in (mail for some in SITUATIONS.values() for mail in some):
        assert mail.is_answered_by(mail.passage)
        assert not re.search(mail.fact, mail.with_context, re.IGNORECASE)
