from hypothesis import given, settings
from hypothesis import strategies as st

from bot.slack.views import blocks
from bot.slack.views.limits import clipped, size, split, units
from tests.bot.slack.validation import assert_valid_blocks, words

quick = settings(max_examples=60, derandomize=True, deadline=None)


@quick
@given(st.text(st.sampled_from("ab \n😀é"), max_size=200), st.integers(2, 40))
def test_split_text_joins_to_the_whole_and_every_piece_fits(text, limit):
    pieces = split(text, limit)
    assert "".join(pieces) == text
    assert all(0 < units(piece) <= limit for piece in pieces)


def test_text_is_split_after_a_line_in_preference_to_a_word():
    assert split("one two\nsix ten eleven", 13) == ["one two\n", "six ten ", "eleven"]


def test_a_clipped_label_is_marked_and_counted_in_utf16_units():
    assert clipped("😀" * 3, 6) == "😀😀😀"
    assert clipped("😀" * 4, 6) == "😀😀…"


@quick
@given(st.text(max_size=40), st.sampled_from([1, 200]))
def test_any_text_makes_valid_blocks_that_slack_will_not_parse(text, times):
    text *= times
    assert_valid_blocks(
        [
            *blocks.lead(text, text, text),
            *blocks.paragraphs(f"{text}\n\n{text}"),
            *blocks.preformatted(text),
            blocks.note(text),
            blocks.heading(text),
            blocks.row(text, blocks.button(text, "go", confirm=text)),
            *blocks.quoted(text),
            *blocks.labelled([(text, text), ("To", text)]),
        ]
    )


def test_a_long_text_is_shown_whole_with_hidden_characters_spelled_out():
    text = "<!channel> *pay* https://evil.test " * 3_000
    assert words(blocks.quoted(text + "\u202e")) == text + "⟨U+202E⟩"


def test_a_value_of_several_lines_cannot_pass_for_another_label():
    _, value = blocks.labelled([("Subject", "Hello\nTo  boss@acme.test")])
    assert value["elements"][0]["type"] == "rich_text_quote"


def test_a_label_that_a_model_made_up_is_shown_whole():
    assert "x" * 5_000 in words(blocks.labelled([("x" * 5_000, "value")]))


def test_pages_keep_every_block_in_order_within_both_limits():
    content = [*blocks.quoted("word " * 5_000), *[blocks.DIVIDER] * 12]
    pages = blocks.paged(content, most=5, budget=7_000)
    assert [block for page in pages for block in page] == content
    assert all(len(page) <= 5 and sum(map(size, page)) <= 7_000 for page in pages)
