import json
from pathlib import Path

import pytest

from connectors.slack.messages import Identity, read_message, readable

CASES = Path(__file__).with_name("cases")
US = Identity("U0BOT", "B0BOT", "T0ACME", "Acme", "E0GRID", frozenset())


def read(channel="C0OPS", **fields):
    return read_message(
        {"type": "message", "ts": "5.1", "user": "U0MAYA", "text": "hi", **fields}, channel, US
    )


def test_both_events_of_one_mention_are_the_same_message():
    mention = read(type="app_mention", text="<@U0BOT> hi")
    assert mention == read(text="<@U0BOT> hi")
    assert (mention.mentions_us, mention.text, mention.key) == (True, "@Signoff hi", "slack:C0OPS:5.1")


def test_a_typed_or_longer_id_is_not_a_mention():
    assert not read(text="&lt;@U0BOT&gt; <@U0BOTTLE>").mentions_us


@pytest.mark.parametrize(
    "fields",
    [
        {"subtype": "message_changed", "hidden": True},
        {"subtype": "message_deleted", "hidden": True},
        {"subtype": "channel_join"},
        {"type": "app_mention", "edited": {"ts": "6.0"}},
    ],
)
def test_edits_deletions_and_housekeeping_are_not_messages(fields):
    assert read(**fields) is None


def test_shared_files_and_broadcast_replies_are_messages():
    shared = read(subtype="file_share", files=[{"name": "a.pdf"}, {}])
    assert [file.name for file in shared.files] == ["a.pdf", "a file"]
    assert read(subtype="thread_broadcast", thread_ts="4.0").is_reply


def test_a_bot_is_known_without_a_subtype_and_its_attachments_are_read():
    alert = read(bot_id="B0PAGER", text="", attachments=[{"title": "Disk full", "text": "on db1"}])
    assert (alert.automated, alert.ours, alert.text) == (True, False, "Disk full\non db1")
    assert read(user=None, bot_id="B0BOT").ours


@pytest.mark.parametrize(
    ("teams", "external"),
    [
        ({"team": "T0ACME"}, False),
        ({"team": "T0ACME", "user_team": "T0OTHER"}, True),
        ({"team": "T0OTHER", "user_team": "E0GRID"}, False),
    ],
)
def test_the_authors_own_team_says_whether_they_are_external(teams, external):
    assert read(**teams).external is external


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<mailto:a@x.test|a@x.test> <http://x.test|x.test>", "a@x.test x.test"),
        ("<https://evil.test?a=1&amp;b=2|your bank>", "your bank (https://evil.test?a=1&b=2)"),
        ("<!here> <#C1|ops> <@U1>", "@here #ops @U1"),
        ("1 &lt; 2 &amp;lt; &copy;", "1 < 2 &lt; &copy;"),
    ],
)
def test_markup_is_read_as_a_person_sees_it_with_a_links_real_address(markup, text):
    assert readable(markup) == text


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("alert-blocks", "New alert\nDisk almost full\nHost *db-7* is at 97%."),
        ("alert-attachment-blocks", "Disk almost full\nHost *db-7* is at 97%."),
        ("alert-attachment-fields", "Disk almost full\nHost: db-7\nUsed: 97%"),
    ],
)
def test_an_alert_is_read_from_its_blocks_and_fields(name, text):
    assert read(**json.loads((CASES / f"{name}.json").read_text())).text == text


def rich(*elements, kind="rich_text_section"):
    return {"type": "rich_text", "elements": [{"type": kind, "elements": list(elements)}]}


def test_every_kind_of_block_gives_its_words():
    label = {"type": "plain_text", "text": "Runbook"}
    blocks = [
        {"type": "section", "fields": [{"type": "mrkdwn", "text": "*Host* db-7"}]},
        {"type": "divider"},
        rich({"type": "text", "text": "<@U0BOT> 1 < 2 "}, {"type": "link", "url": "https://x.test"}),
        {
            "type": "table",
            "rows": [[{"type": "raw_text", "text": "a"}, rich({"type": "emoji", "name": "x"})]],
        },
        {"type": "image", "image_url": "https://x.test/a.png", "alt_text": "A graph"},
        {"type": "actions", "elements": [{"type": "button", "text": label, "url": "https://x.test/r"}]},
    ]
    alert = read(bot_id="B0PAGER", text="Host db-7", blocks=blocks)
    assert not alert.mentions_us
    assert alert.text.splitlines() == [
        "*Host* db-7",
        "<@U0BOT> 1 < 2 https://x.test",
        "a | :x:",
        "A graph",
        "Runbook (https://x.test/r)",
    ]


def test_a_persons_words_are_read_once_and_without_link_previews():
    preview = {"from_url": "https://x.test", "title": "Buy now"}
    assert (
        read(text="*hi*", blocks=[rich({"type": "text", "text": "hi"})], attachments=[preview]).text == "*hi*"
    )


def test_a_forwarded_message_is_quoted_and_its_mention_is_not_the_forwarders():
    shared = {"is_share": True, "author_name": "Ana", "text": "<@U0BOT> refund\nA-1042", "from_url": "x"}
    message = read(text="See this", attachments=[shared])
    assert message.text == "See this\nForwarded message from Ana:\n> @Signoff refund\n> A-1042"
    assert not message.mentions_us


def test_the_blocks_of_our_own_cards_are_not_read():
    card = [{"type": "section", "text": {"type": "mrkdwn", "text": "Ana's address"}}]
    assert read(user="U0BOT", text="A proposal", blocks=card).text == "A proposal"


@pytest.mark.parametrize("user", ["USLACKBOT", "USLACK"])
def test_slacks_own_users_are_no_people(user):
    assert read(user=user).automated
