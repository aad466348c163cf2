import pytest

from bot.tools import json_schema
from bot.tools.json_schema import Declared
from bot.tools.parameters import BadArguments

BACKTRACKS = "^(a|a)+$"
NEARLY = "a" * 60 + "!"
DRAFT_7 = {"$schema": "http://json-schema.org/draft-07/schema#"}


def nested(depth):
    return {"a": nested(depth - 1)} if depth else 1


@pytest.mark.parametrize(
    ("schema", "args"),
    [
        ({"properties": {"a": {"pattern": BACKTRACKS}}}, {"a": NEARLY}),
        ({"patternProperties": {BACKTRACKS: {}}}, {NEARLY: 1}),
        ({"additionalProperties": False, "patternProperties": {BACKTRACKS: {}}}, {NEARLY: 1}),
        ({"unevaluatedProperties": False, "patternProperties": {BACKTRACKS: {}}}, {NEARLY: 1}),
        ({"allOf": [DRAFT_7 | {"properties": {"a": {"pattern": BACKTRACKS}}}]}, {"a": NEARLY}),
        ({"properties": {"a": {"items": {"type": "integer"}}}}, {"a": [1] * 400_000}),
        (DRAFT_7 | {"type": "object", "anyOf": [{"properties": {"a": {"$ref": "#"}}}] * 2}, nested(40)),
    ],
)
def test_a_check_that_would_hold_up_every_write_is_given_up(schema, args, monkeypatch):
    monkeypatch.setattr(json_schema, "MOST_SECONDS", 0.02)
    with pytest.raises(BadArguments, match="too long to check"):
        Declared(schema).check(args)


def test_patterns_and_uniqueness_are_still_checked():
    parameters = Declared(
        {
            "properties": {"id": {"pattern": r"^(?!0)\d+$"}, "lines": {"uniqueItems": True}},
            "patternProperties": {"^x-": {"type": "string"}},
            "additionalProperties": False,
        }
    )
    good = {"id": "17", "lines": [{"n": n} for n in range(20_000)], "x-note": "a"}
    assert parameters.check(good) == good
    with pytest.raises(BadArguments) as bad:
        parameters.check({"id": "017", "lines": [{"n": 1}] * 2, "x-note": 1, "other": 1})
    assert bad.value.errors.keys() == {"id", "lines", "x-note", ""}


def test_a_slow_check_is_remembered_for_exactly_its_arguments(monkeypatch):
    monkeypatch.setattr(json_schema, "SLOW_SECONDS", 0)
    declared = Declared({"properties": {"n": {"type": "integer"}}})
    assert declared.check({"n": 1}) == {"n": 1}
    with pytest.raises(BadArguments, match="not of type"):
        declared.check({"n": True})
    monkeypatch.setattr(json_schema, "MOST_SECONDS", 0)
    assert declared.check({"n": 1}) == {"n": 1}
    with pytest.raises(BadArguments, match="too long"):
        declared.check({"n": 2})
