from bot.reports.changes import MOST_LINES, changes

KEPT = "Hello Ana,\n\nYour order left our roastery on Monday, and is with the carrier."


def test_short_values_are_shown_before_and_after():
    assert changes({"Amount": "49", "Order": "7"}, {"Amount": "20", "Order": "7", "Note": "Half"}) == [
        "Amount: “49” → “20”",
        "Note: nothing → “Half”",
    ]


def test_of_a_text_only_the_sentences_that_changed_are_shown():
    before, after = {"Body": f"{KEPT} Have a voucher."}, {"Body": f"{KEPT} Sorry!"}
    assert changes(before, after) == ["Removed “Have a voucher.”", "Added “Sorry!”"]


def test_a_redraft_that_is_the_same_says_so():
    assert changes({"Body": KEPT}, {"Body": KEPT}) == ["Nothing changed."]


def test_changes_that_are_left_out_are_counted():
    lines = changes({}, {str(number): "x" for number in range(MOST_LINES + 2)})
    assert lines[MOST_LINES:] == ["And 2 more changes."]
