import pytest

from bot.reports.figures import figures_in, unread


def flagged(args, read):
    return unread(figures_in(args if isinstance(args, dict) else {"body": args}), [read])


@pytest.mark.parametrize(
    ("wrote", "read"),
    [
        ("We refund €49.", '{"total":49.0}'),
        ("Wir erstatten 1.250,50 EUR.", "Total: $1,250.50"),
        ("That is 49,90 €.", '{"amount":4990}'),
        ("It costs 9 euros.", '{"text":"Abroad:\\n9EUR"}'),
        ("It is 20 EUR.", '{"prices":[10,20,30]}'),
        ({"amount": 4900}, "I paid 49.00 EUR"),
        ("It ships on 3 March.", '{"ships":"2027-03-03T10:00:00Z"}'),
        ("Es kommt am 4. März 2027.", "due 04.03.2027"),
        ("It left on March 4th.", "sent on 3/4/2027"),
        ("Es kommt am 24.12. an.", "by December 24"),
        ("Order #1042 is on its way.", "about ORD-1042"),
        ({"charge": "ch_3N1"}, '{"id":"ch_3N1"}'),
        ("See https://www.acme.test/returns/.", "at acme.test/returns you can"),
        ("Visit https://acme.test!", "From: support@acme.test"),
        ("Two bags take 2 to 4 days, or 30 at most, since 2019. You may 100 times. Version 1.2.3.", ""),
        ({"limit": 5, "urgent": True, "channel": "C0OPS", "note": None}, ""),
    ],
)
def test_a_figure_that_was_read_in_any_spelling_is_not_flagged(wrote, read):
    assert flagged(wrote, read) == []


@pytest.mark.parametrize(
    ("wrote", "read", "figures"),
    [
        ("We refund €59.", '{"total":49.0}', ["€59"]),
        ("Take 30 EUR or 15% off.", "Return it within 30 days. It is 2027-01-15, 15:30.", ["30 EUR", "15%"]),
        ("It costs 104 USD.", "order 1042", ["104 USD"]),
        ("It ships on 5 March 2027.", "2027-03-03", ["5 March 2027"]),
        ("Es kommt am 3.4.2027.", "2027-03-04", ["3.4.2027"]),
        ("Your order 1043, or #77.", "order 1042 and 10430", ["1043", "#77"]),
        ("Go to https://acme.test/ret.", "https://acme.test/returns", ["https://acme.test/ret"]),
        ("Go to (me.test/pay).", "https://acme.test/pay", ["me.test/pay"]),
        ("Go to https://acme.test", "https://acme.test.evil.test", ["https://acme.test"]),
        ({"charge": "ch_9Z9", "lines": [{"amount": 59.0}]}, '{"id":"ch_3N1","amount":49}', ["ch_9Z9", "59"]),
    ],
)
def test_a_figure_that_was_not_read_is_flagged_as_it_was_written(wrote, read, figures):
    assert flagged(wrote, read) == figures
