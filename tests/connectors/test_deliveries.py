from urllib.parse import urlencode

import pytest

from connectors.deliveries import DEEPEST, FORM, MOST_VALUES, Malformed, delivery_id, parse

JSON = "application/json"


@pytest.mark.parametrize(
    ("body", "content_type", "event"),
    [
        (b'\xef\xbb\xbf{"a": 1}\r\n', JSON, {"a": 1}),
        (b'{"a": "x=y"}', FORM, {"a": "x=y"}),
        (b"name=Zo%C3%AB+B&tag=a&tag=b&note=", FORM, {"name": "Zoë B", "tag": ["a", "b"], "note": ""}),
        (urlencode({"payload": '{"action": "opened"}'}).encode(), FORM, {"action": "opened"}),
        (b"", JSON, {}),
    ],
)
def test_json_and_forms_become_events(body, content_type, event):
    assert parse(body, content_type) == event


@pytest.mark.parametrize(
    ("body", "content_type", "cause"),
    [
        (b'{"a":\n oops}', JSON, "line 2"),
        (b"[" * 100_000, JSON, "not JSON"),
        (b"[" * (DEEPEST + 1) + b"]" * (DEEPEST + 1), JSON, "nested"),
        (b"payload=%7Bbroken", FORM, "not JSON"),
        (b"a=%ff", FORM, "UTF-8"),
        (b"a=1&" * 20_000, FORM, "fields"),
    ],
    ids=range(6),
)
def test_an_unreadable_body_is_refused_with_its_cause(body, content_type, cause):
    with pytest.raises(Malformed, match=cause):
        parse(body, content_type)


def test_a_wide_body_is_not_mistaken_for_a_deep_one():
    assert len(parse(b"[" + b"[{}]," * 500 + b"[]]", JSON)) == 501


def test_only_stripe_is_identified_by_the_id_in_its_body():
    assert delivery_id("stripe", {}, {"id": "evt_1"}) != delivery_id("stripe", {}, {"id": "evt_2"})
    assert delivery_id("bearer", {}, {"id": "order-1"}) is None


def test_values_are_counted_but_not_the_commas_in_texts():
    text = '\\", [{' * MOST_VALUES
    assert parse(f'["{text}"]'.encode(), JSON) == ['", [{' * MOST_VALUES]
    for value in (b"1,", b'"a",', b"[],"):
        with pytest.raises(Malformed, match="more than 100,000 values"):
            parse(b"[" + value * MOST_VALUES + b"1]", JSON)


def test_a_large_form_is_refused():
    with pytest.raises(Malformed, match="at most 1 MB"):
        parse(b"a=" + b"%41" * 400_000, FORM)
