import pytest

from bot.reports.edit_size import MOST_ORDERED_WORDS, share_changed


@pytest.mark.parametrize(
    ("before", "after", "share"),
    [
        ("", "", 0),
        ("It ships today", "It  ships\ntoday", 0),
        ("It ships on Monday", "It ships on Friday", 0.25),
        ("It ships", "It ships on Friday", 0.5),
        ("Yes", "", 1),
        ("one two", "two one", 0.5),
        ("明日発送", "今日発送", 0.25),
        ({"amount": 49, "order": "A7"}, {"order": "A7", "amount": 20, "note": None}, 0.5),
    ],
)
def test_the_share_changed_counts_words_in_their_order(before, after, share):
    assert share_changed(before, after) == share_changed(after, before) == pytest.approx(share)


def test_a_change_at_the_end_of_a_very_long_text_counts():
    start = "word " * MOST_ORDERED_WORDS * 3
    assert share_changed(start, start + "more " * MOST_ORDERED_WORDS) == 0.25
