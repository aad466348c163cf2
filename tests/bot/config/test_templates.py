import tracemalloc
from datetime import datetime

import pytest

from bot.config import template_limits
from bot.config.simple_expressions import objection
from bot.config.templates import (
    TemplateError,
    evaluate,
    fields_read,
    has_template,
    is_true,
    names_in,
    render,
    surroundings,
)

EVENT = {"amount": 12.5, "items": ["a"], "name": "{{ 7 * 7 }}", "note": None}


def test_a_whole_template_keeps_its_type():
    args = {
        "amount": "{{ event.amount }}",
        "lines": ["{{ event.items }}", "${{ event.amount }}{{ event.note }}"],
    }
    assert render(args, {"event": EVENT}) == {"amount": 12.5, "lines": [["a"], "$12.5"]}


def test_a_filter_that_selects_nothing_is_false_and_a_missing_field_is_an_error():
    tests = ("event.items", "event.items | select('eq', 'b')", "event.note")
    assert [is_true(test, {"event": EVENT}) for test in tests] == [True, False, False]
    with pytest.raises(TemplateError, match="no field 'nme'"):
        is_true("event.nme", {"event": EVENT})


def test_data_is_never_a_template():
    assert render(["{{ event.name }}", "Hi {{ event.name }}"], {"event": EVENT}) == [
        "{{ 7 * 7 }}",
        "Hi {{ 7 * 7 }}",
    ]


def test_a_field_is_never_mistaken_for_a_method():
    assert evaluate("event.values is defined", {"event": EVENT}) is False
    assert render("{% for k, v in event.items() %}{{ k }}={{ v }}{% endfor %}", {"event": {"a": 1}}) == "a=1"


@pytest.mark.parametrize(
    ("template", "message"),
    [
        ("{{ evnt }}", "'evnt' is undefined"),
        ("Hi {{ event.nme }}", "no field 'nme' .the fields are: amount, items"),
        ("{{ [{'a': event.nme}] }}", "no field 'nme'"),
        ("Hi {{ [event.nme] }}", "no field 'nme'"),
        ("{{ event.name.upper }}", "names a function"),
        ("{{ event.name.__class__ }}", "unsafe"),
        ("{{ event.items.append(1) }}", "unsafe"),
        ("{{ 1 / 0 }}", "division by zero"),
        ("{{ 'a' * 10 ** 9 }}", "too large"),
        ("{{ 9 ** (9 ** 9) }}", "too large"),
        ("{% for a in 'a' * 9000 %}{{ 'b' * 9000 }}{% endfor %}", "longer than 1,000,000"),
    ],
)
def test_what_cannot_be_worked_out_fails_clearly(template, message):
    with pytest.raises(TemplateError, match=message):
        render(template, {"event": EVENT})


def test_templates_are_found_at_any_depth():
    args = {"a": ["plain", {"b": "{% for x in events %}{{ x }}{{ vars.y }}{% endfor %}"}]}
    assert names_in(args) == {"events", "vars"}
    assert has_template(args)
    assert not has_template({"a": ["plain {", 3]})


@pytest.fixture
def names(loaded):
    half_past_midnight = datetime.fromisoformat("2027-03-28T00:30+01:00").timestamp()
    return surroundings(loaded("timezone: Europe/Berlin"), half_past_midnight)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("'2027-03-27' < today", True),
        ("'2027-03-28' < today", False),
        ("'2027-03-27T23:15:00Z' == today", True),
        ("'2027-03-28 00:15' < now", True),
        ("'' < today or '' >= today or none < today", False),
        ("'soon' == today", False),
        ("(today - '2027-03-01').days", 27),
        ("today - days(1)", "2027-03-27"),
        ("now + hours(3)", "2027-03-28T04:30:00+02:00"),
        ("today.strftime('%A')", "Sunday"),
    ],
)
def test_today_and_now_work_with_iso_text_in_the_configured_zone(names, expression, expected):
    assert evaluate(expression, names) == expected


def test_an_ambiguous_date_is_not_guessed(names):
    with pytest.raises(TemplateError, match="'01/02/2027' is not a date"):
        evaluate("'01/02/2027' < today", names)


@pytest.mark.parametrize(
    "template",
    [
        "{{ '%01000000000d' % 1 }}",
        "So {{ '%01000000000d' | format(1) }}",
        "{{ '%*d' % (width, 1) }}",
        "{{ ('%(a)s' * 9000) % {'a': text} }}",
        "{{ '%01000000000d' is odd }}",
        "{{ '{:{}}'.format(1, width) }}",
        "{{ ('{0}' * 9000).format(text) }}",
        "{{ text | replace('a', text) }}",
        "{{ text.replace('', text) }}",
        "{{ text | join(text) }}",
        "{{ text.join(text) }}",
        "{{ text.translate({97: text}) }}",
        "{{ 'a\nb' | indent(width) }}",
        "{{ [1] | tojson(width) }}",
        "{{ [1] | batch(width, 0) | list }}",
        "{{ [1] | slice(width) | list }}",
        "{{ 5 | round(-width) }}",
        "{{ text | wordwrap(1, wrapstring=text) }}",
        "{{ ('<b>' * 300000) | striptags }}",
        "{{ ([text] * 9000) | string }}",
        "{{ text | map('replace', 'a', text) | list }}",
        "{% set a = text %}" + "{% set a = a ~ a %}" * 20,
        "{% set a = text %}" + "{% set a = a + a %}" * 20,
        "{% set a = text %}" + "{% set a = [a, a] %}" * 20 + "{{ a | string }}",
        "{% set a = 9 %}" + "{% set a = a * a %}" * 40,
        "{% set a %}{% for b in text %}" + "words " * 2000 + "{% endfor %}{% endset %}",
    ],
    ids=lambda template: template[:50],
)
def test_what_would_fill_the_memory_is_refused_before_it_does(template):
    tracemalloc.start()
    try:
        with pytest.raises(TemplateError, match="too large"):
            render(template, {"text": "a" * 100_000, "width": 10**9})
        assert tracemalloc.get_traced_memory()[1] < 64_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    "template",
    [
        "{% for a in 'x' * 40000 %}{% for b in 'x' * 50000 %}{% endfor %}{% endfor %}",
        "{% for a in rows %}{% for b in rows if a == b %}{% endfor %}{% endfor %}",
        "{% macro m(n) %}{% if n %}{{ m(n - 1) }}{{ m(n - 1) }}{% endif %}{% endmacro %}{{ m(60) }}",
        "{{ rows | select('in', rows) | list }}",
        "{{ rows | batch(1) | sum(start=[]) }}",
    ],
)
def test_what_would_take_minutes_is_stopped(template, monkeypatch):
    monkeypatch.setattr(template_limits, "MOST_SECONDS", 0.02)
    with pytest.raises(TemplateError, match="takes longer than"):
        render(template, {"rows": list(range(300_000))})


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("{{ '%05.1f%%' % 2 }} {{ '%s' | format(10 ** 12) }} {{ 7 % 4 }}", "002.0% 1000000000000 3"),
        ("{{ '{:>4}{b}'.format(1, b=2) }} {{ '{a}'.format_map({'a': 3}) }}", "   12 3"),
        ("{{ 1 ~ 'a' ~ none }} {{ '-'.join('ab' | map('upper')) }} {{ [1] + [2] }}", "1aNone A-B [1, 2]"),
        ("{% for a, b in [(1, 2), (3, 4)] %}{{ a + b }}/{{ loop.length }} {% endfor %}", "3/2 7/2 "),
        (
            "{% for a in 'ab' %}{% set c = a %}{{ c.replace('a', 'x').split(sep='b') }}{% endfor %}",
            "['x']['', '']",
        ),
        ("{% set a %}b{% endset %}{{ a | indent(2, true) }} {{ 'a b' | wordwrap(1) }}", "  b a\nb"),
    ],
)
def test_the_limits_change_no_result(template, expected):
    assert render(template, {}) == expected


@pytest.mark.parametrize(
    ("template", "fields"),
    [
        ("{{\nrow.amount }} and row.note", {"amount"}),
        ("{{ '}}' ~ row['due'] }}{{ row.get('a', row.b) }}{{ other.row.c }}", {"due", "a", "b"}),
        ("{{ row.name.upper() }}", {"name"}),
        ("{{ row | tojson }}", {""}),
        ("{{ row.items() }}", {""}),
        ("{{ row[row.which] }}", {"", "which"}),
    ],
)
def test_the_fields_that_a_template_reads_come_from_its_syntax(template, fields):
    assert fields_read(["row"], {"text": [template]}) == fields


@pytest.mark.parametrize(
    "test",
    [
        "event.failed is defined and event['env'] | lower in ['prod', 'live']",
        "result | selectattr('due', 'lt', today - days(1)) | map(attribute='n') | sum > -1",
        "not item.subject.startswith('Re:')",
    ],
)
def test_the_small_language_has_the_everyday_tests(test):
    assert objection(test) is None


@pytest.mark.parametrize(
    "test",
    [
        "'x' * 40000",
        "'%01000000000d' % 1",
        "9 ** 9",
        "event.a | replace('a', 'b')",
        "event.a.format(1)",
        "event.a['format'](1)",
        "result | map('indent', 99)",
        "result | map(*['indent'])",
        "result | select('in', result)",
        "vars.key == 'a'",
        "{{ 1 }}",
        "(" * 200 + "1" + ")" * 200,
        "1 + " * 200 + "1",
    ],
    ids=lambda test: test[:40],
)
def test_the_small_language_has_nothing_that_multiplies_or_hides(test):
    assert objection(test)
