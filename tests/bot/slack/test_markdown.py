import random

import pytest

from bot.sandbox.slack.blockkit import RichText
from bot.slack.views.markdown import formatted
from bot.slack.views.notices import answer_post
from tests.bot.slack.validation import assert_valid_post, nodes, words


def answer(text):
    post = answer_post({"worker": "helper", "text": text, "thread_ts": None}, 1)
    assert_valid_post(post)
    for block in post.blocks:
        if block["type"] == "rich_text":
            RichText.model_validate(block)
    return post


def test_emphasis_and_code_become_styles():
    post = answer("# Today\n**Two** _calls_, ~~three~~ and `ls *`")
    styled = [(node["text"], *node["style"]) for node in nodes(post.blocks) if "style" in node]
    assert styled == [
        ("Today", "bold"),
        ("Two", "bold"),
        ("calls", "italic"),
        ("three", "strike"),
        ("ls *", "code"),
    ]
    assert "Two calls" in post.text


def test_a_list_goes_on_counting_after_an_inner_one():
    [block] = formatted("3. Call Ana\n   - about the kettle\n4. Pay")
    layout = [(each["style"], each["indent"], each["offset"], words(each)) for each in block["elements"]]
    assert layout == [
        ("ordered", 0, 2, "Call Ana"),
        ("bullet", 1, 0, "about the kettle"),
        ("ordered", 0, 3, "Pay"),
    ]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("[your bank](https://other.test/x)", "your bank (https://other.test/x)"),
        ("![logo](https://other.test/x.png)", "logo (https://other.test/x.png)"),
        ("<https://acme.test>", "https://acme.test"),
        ("<!channel> <@U0MAYA> @here", "<!channel> <@U0MAYA> @here"),
        ("a&#x202E;b", "a⟨U+202E⟩b"),
        ("[a]: https://acme.test", "[a]: https://acme.test"),
        ("one\ntwo in order_id_2", "one\ntwo in order_id_2"),
        ("> - one\n> - two", "one\ntwo"),
        ("```\n**kept**\n```", "**kept**"),
        ("| a | b |\n|---|---|\n| 1 | 2 |", "| a | b |\n|---|---|\n| 1 | 2 |"),
    ],
)
def test_nothing_is_hidden_and_nothing_is_live(text, shown):
    assert words(answer(text).blocks[:-1]) == shown


def test_a_long_paragraph_is_split_and_loses_nothing():
    assert words(formatted("word " * 5_000)) == "word " * 5_000


def test_any_markup_makes_a_valid_message():
    dice = random.Random(1)
    pieces = [
        "*",
        "**",
        "`",
        "```",
        "\n",
        "\n\n",
        "- ",
        "  ",
        "1. ",
        "> ",
        "# ",
        "[",
        "](",
        ")",
        "![",
        "|",
        "a",
    ]
    for _ in range(300):
        answer("".join(dice.choices(pieces, k=dice.randint(1, 30))))
    for text in ("> " * 500 + "a", "*a " * 3_000 + "b* " * 3_000, "[" * 5_000):
        answer(text)
