import pytest

from bot.config.templates import TemplateError, is_true, render

EVENT = {"amount": "800.50", "count": "900", "code": "00417", "paid": "false", "note": "n/a", "none": None}
NAMES = {"event": EVENT, "vars": {"limit": "1000"}, "lines": [{"total": "20"}, {"total": "3"}]}


@pytest.mark.parametrize(
    "expression",
    [
        *("event.amount > 500", "500 < event.count <= 900", "event.count == 900", "event.count != 90"),
        *("event.count < vars.limit", "event.count in [900]", "event.code != '417'", "'/' in event.note"),
        *("event.amount * 2 == 1601", "event.count - 1 + 2 == 901", "event.count / 2 == 450"),
        *("not event.paid", "event.paid == false", "event.paid == 'false'", "event.note > 'a'"),
        "lines | selectattr('total', '>', 10) | list | length == 1",
        *("event.amount + event.count == 1700.5", "event.note + event.count == 'n/a900'"),
        *("lines | sum(attribute='total') == 23", "lines | map(attribute='total') | max == '20'"),
        *("(lines | min(attribute='total')).total == '3'", "['b', 'A', '1'] | sort == ['1', 'A', 'b']"),
        "(lines | sort(attribute='total', reverse=true) | first).total == '20'",
        *("event.amount | round(0, 'ceil') == 801", "event.note | int(7) == 7", "'' | float == 0"),
        "not {'paid': 'FALSCH'}.paid",
        *("not event.get('paid')", "not {'sent': 'No'}.sent", "event.amount | int == 800"),
    ],
)
def test_a_number_or_truth_value_that_came_as_text_counts_as_one(expression):
    assert is_true(expression, NAMES)
    assert not is_true(f"not ({expression})", NAMES)


def test_the_text_itself_stays_as_it_came():
    assert not is_true("event.paid", NAMES)
    assert render("{{ event }}", NAMES) == EVENT
    assert type(render("{{ event.paid }}", NAMES)) is str
    assert (
        render("{{ event.code + event.count }} {{ '0' * 3 }} {{ event.paid }}", NAMES) == "00417900 000 false"
    )


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("'1,200.00' | float > 500", "'1,200.00'"),
        ("event.note | int", "'n/a'"),
        ("event.note > 5", "'n/a'"),
        ("5 - event.note", "'n/a'"),
        ("event.none <= 5", "an empty value"),
    ],
)
def test_what_is_no_number_is_named(expression, cause):
    with pytest.raises(TemplateError, match=f"{cause} is not a number"):
        is_true(expression, NAMES)
