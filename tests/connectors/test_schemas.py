import pytest

from connectors.schemas import portable

TEXT, NUMBER = {"type": "string"}, {"type": "number"}
PLAIN = {"type": "object", "properties": {"pattern": TEXT | {"pattern": "^a+$"}}, "required": ["pattern"]}


def test_a_plain_schema_is_sent_as_it_is():
    assert portable(PLAIN) == PLAIN


def test_branches_become_one_object_that_requires_only_what_all_calls_need():
    schema = {
        "allOf": [{"$ref": "#/$defs/base"}],
        "oneOf": [{"properties": {"id": TEXT}, "required": ["id"]}, {"properties": {"id": NUMBER}}],
        "$defs": {"base": PLAIN},
    }
    properties = {"id": {"anyOf": [TEXT, NUMBER]}} | PLAIN["properties"]
    assert portable(schema) == PLAIN | {"properties": properties, "$defs": {"base": PLAIN}}


@pytest.mark.parametrize("pattern", [r"^\p{L}+$", "^(?!x)", "(?<=a)b"])
def test_a_pattern_that_openai_refuses_is_left_out_at_any_depth(pattern):
    listed = {"type": "array", "items": TEXT | {"pattern": pattern}}
    sent = portable({"properties": {"default": listed, "any": {"type": "array"}}})["properties"]
    assert sent == {"default": {"type": "array", "items": TEXT}, "any": {"type": "array", "items": {}}}


@pytest.mark.parametrize(
    "schema",
    [{}, {"anyOf": 3, "properties": []}, {"$ref": "#/$defs/a", "$defs": {"a": {"$ref": "#/$defs/a"}}}],
)
def test_an_empty_wrong_or_circular_schema_is_still_an_object(schema):
    assert portable(schema).items() >= {"type": "object", "properties": {}}.items()


def test_a_length_that_is_too_large_for_a_grammar_is_left_out():
    lengths = {"body": TEXT | {"maxLength": 100_000}, "subject": TEXT | {"maxLength": 500}}
    assert portable({"properties": lengths})["properties"] == lengths | {"body": TEXT}
