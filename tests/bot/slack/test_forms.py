import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.slack.views.blocks import modal
from bot.slack.views.forms import INPUT, Form
from bot.tools.tool import CODE
from tests.bot.slack.validation import assert_valid_view

SCHEMA = {
    "$defs": {"Speed": {"enum": ["slow", "fast"]}},
    "properties": {
        "body": {"type": "string"},
        "amount": {"type": "number"},
        "urgent": {"type": "boolean"},
        "speed": {"$ref": "#/$defs/Speed"},
        "cc": {"anyOf": [{"type": "array", "items": {"type": "string"}}, {"type": "null"}]},
        "extra": {"type": "object"},
        "script": CODE,
    },
    "required": ["body"],
}
json_values = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**53), 2**53) | st.text(max_size=20),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=5,
)


def submit(form, typed=None):
    """Submit as a client that trims each input would, after typing into the inputs with these labels."""
    view = modal("Edit", form.blocks(), submit="Accept")
    assert_valid_view(view)
    values = {}
    for block in view["blocks"]:
        element, change = block["element"], (typed or {}).get(block["label"]["text"])
        if element["type"] == "static_select":
            chosen = [one for one in element["options"] if one["text"]["text"] == change]
            state = {"selected_option": chosen[0] if chosen else element.get("initial_option")}
        else:
            state = {
                "value": (element.get("initial_value", "") if change is None else change).strip() or None
            }
        values[block["block_id"]] = {INPUT: state}
    return form.read(values)


@settings(max_examples=80, derandomize=True, deadline=None)
@given(st.dictionaries(st.sampled_from([*SCHEMA["properties"], "unlisted"]), json_values))
def test_an_untouched_form_changes_nothing(args):
    assert submit(Form(SCHEMA, args)) == ({}, {})


def test_each_kind_of_field_is_read_back_with_its_type():
    typed = {
        "Body": "Hi",
        "Amount": " 12.50",
        "Urgent": "No",
        "Speed": "fast",
        "Cc": "a@x.test\n\n b@x.test ",
        "Extra": '{"a": [1]}',
    }
    args, problems = submit(Form(SCHEMA, {"body": "Hello", "urgent": True}), typed)
    assert not problems
    assert args == {
        "body": "Hi",
        "amount": 12.5,
        "urgent": False,
        "speed": "fast",
        "cc": ["a@x.test", "b@x.test"],
        "extra": {"a": [1]},
    }


def test_emptying_a_field_removes_its_argument():
    assert submit(Form(SCHEMA, {"body": "Hi", "amount": 3}), {"Amount": ""}) == ({"amount": None}, {})


@pytest.mark.parametrize("typed", ["1,250", "12 €", "NaN", "true", '"3"', "1e999"])
def test_a_doubtful_number_is_refused_beside_its_field(typed):
    form = Form(SCHEMA, {"body": "Hi"})
    _, problems = submit(form, {"Amount": typed})
    [(block_id, message)] = form.errors(problems).items()
    assert [b["label"]["text"] for b in form.blocks() if b["block_id"] == block_id] == ["Amount"]
    assert "1250.50" in message


def test_broken_json_is_refused_with_its_line():
    _, problems = submit(Form(SCHEMA, {"body": "Hi"}), {"Extra": '{\n"a": }'})
    assert "line 2" in problems["extra"]


def test_editing_one_part_of_a_long_text_keeps_the_rest_and_the_breaks_between():
    first, second, third = "a" * 2_000, "b" * 2_000, "c" * 2_000
    form = Form(SCHEMA, {"body": f"{first}\n\n{second}\n\n{third}"})
    args, _ = submit(form, {"Body, part 2 of 3": "shorter"})
    assert args == {"body": f"{first}\n\nshorter\n\n{third}"}


def test_a_hidden_character_is_shown_and_survives_an_edit_only_if_left_in():
    form = Form(SCHEMA, {"body": "a\u200cb\u202e"})
    assert form.blocks()[0]["element"]["initial_value"] == "a⟨U+200C⟩b⟨U+202E⟩"
    assert submit(form, {"Body": "a⟨U+200C⟩b!"})[0] == {"body": "a\u200cb!"}


def test_inputs_that_a_submission_leaves_out_are_unchanged():
    form = Form(SCHEMA, {"body": "Hi", "amount": 3, "speed": "fast"})
    assert form.read({form.blocks()[0]["block_id"]: {INPUT: {"value": "Bye"}}}) == ({"body": "Bye"}, {})


@pytest.mark.parametrize(
    ("typed", "read"), [("⟦b\n⟧", "b\n"), ("⟦\ta⟧", "\ta"), ("⟦  b", "  b"), ("a", "a"), ("⟦⟧", ""), ("", "")]
)
def test_code_is_read_back_with_the_spaces_at_its_ends(typed, read):
    form = Form({"properties": {"script": CODE}}, {"script": "  a\n"})
    assert form.blocks()[0]["element"]["initial_value"] == "⟦  a\n⟧"
    assert submit(form, {"Script": typed}) == ({"script": read}, {})


@pytest.mark.parametrize("typed", ["⟦  a\n⟧\nb", "# c\n⟦  a\n⟧"])
def test_code_outside_the_marks_is_refused(typed):
    changes, problems = submit(Form({"properties": {"script": CODE}}, {"script": "  a\n"}), {"Script": typed})
    assert not changes and "between" in problems["script"]


@pytest.mark.parametrize(
    ("code", "typed", "read"),
    [
        ("a", "⟦  a\n⟧", "  a\n"),
        ("⟦a⟧", "⟦b⟧", "⟦b⟧"),
        ("a\r\nb", "a\nc", "a\r\nc"),
        ("a\nb", "a\r\nc", "a\nc"),
    ],
)
def test_code_keeps_its_own_marks_and_line_ends(code, typed, read):
    form = Form({"properties": {"script": CODE}}, {"script": code})
    assert submit(form, {"Script": typed}) == ({"script": read}, {})
