"""`signoff demo`, started as a newcomer starts it."""

import asyncio
import json
import re
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import expect

from tests.browser import DESKTOP, PHONE, browsing, needs_chromium
from tests.harness import SIGNOFF, environment, signoff
from tests.scripted_model import ScriptedModel, call, in_turns


@asynccontextmanager
async def demo(folder):
    """Yields the page's URL, and a function that waits for the terminal to show a pattern."""
    scratch = folder / "scratch"
    scratch.mkdir()
    options = {
        "cwd": folder,
        "env": environment() | {"TMPDIR": str(scratch)},
        "stdout": asyncio.subprocess.PIPE,
    }
    process = await asyncio.create_subprocess_exec(SIGNOFF, "demo", "--port", "0", **options)

    async def printed(pattern):
        async for line in process.stdout:
            if found := re.search(pattern, line.decode()):
                return found[0]
        raise EOFError(f"The demo ended without printing {pattern}")

    try:
        yield await printed(r"http://\S+"), printed
    finally:
        process.terminate()
        await process.communicate()
    assert process.returncode == 0
    assert list(folder.rglob("*")) == [scratch]


def press(within, label):
    return within.get_by_role("button", name=label, exact=True).click()


def card_for(page, customer):
    return page.get_by_role("article").filter(has_text=f"{customer}@customer.test").last


def sent_to(page, address):
    return page.get_by_role("region", name="Mail").get_by_role("button").filter(has_text=f"to {address}")


@needs_chromium
async def test_all_four_verbs_work_on_the_page_and_only_accepted_words_are_sent(tmp_path):
    async with demo(tmp_path) as (url, printed), browsing(url) as page:
        modal = page.get_by_role("dialog", name="Modal")
        assert await printed("only playbook workers")

        await expect(page.get_by_role("article")).to_have_count(5)
        await expect(page.get_by_role("article").last).to_contain_text("Refund")
        await press(card_for(page, "ana"), "Accept")
        await expect(sent_to(page, "ana@customer.test")).to_contain_text("Orders leave our roastery")
        await expect(card_for(page, "ana")).to_contain_text("maya")
        assert await printed("accepted +maya")
        await press(page.get_by_role("article").filter(has_text="git push"), "Accept")
        assert await printed("coder reports that it worked")

        await page.get_by_label("You are").select_option(label="Omar")
        await press(card_for(page, "ben"), "Edit")
        await expect(modal.get_by_label("Body")).to_have_value(re.compile("^Hello Ben,"))
        await modal.get_by_label("Body").fill("")
        await press(modal, "Accept")
        await expect(modal.get_by_role("alert")).to_be_visible()
        await modal.get_by_label("Body").fill("A new grinder ships today.")
        await press(modal, "Accept")
        await expect(sent_to(page, "ben@customer.test")).to_contain_text("A new grinder ships today.")

        await press(card_for(page, "chloe"), "Respond to worker")
        await modal.get_by_role("textbox").fill("Mention the holiday address.")
        await press(modal, "Send")
        revised = card_for(page, "chloe").filter(has=page.get_by_role("button", name="Ignore"))
        await expect(revised).to_contain_text("send your beans to a holiday address")
        await expect(revised.locator("blockquote", has_text="Hello Chloe")).not_to_contain_text("Mention")
        await press(revised, "Ignore")
        await expect(card_for(page, "chloe")).to_contain_text("Ignored")

        await press(page, "Write a mail")
        await page.get_by_label("Subject").fill("Delivery abroad")
        await page.get_by_label("Message", exact=True).fill("Do you deliver to Norway?")
        await press(page, "Send")
        await expect(card_for(page, "sam")).to_contain_text("Norway, Switzerland and the UK")
        await expect(sent_to(page, "chloe@customer.test")).to_have_count(0)


@needs_chromium
@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
async def test_the_page_shows_app_home_and_both_digests_and_a_letters_button_decides(tmp_path, viewport):
    async with demo(tmp_path) as (url, printed), browsing(url, viewport) as page:
        await expect(card_for(page, "ana")).to_be_visible()
        await page.get_by_label("Message or command").fill("/signoff digest")
        await press(page, "Post")
        digest = page.get_by_role("article").filter(has_text="ops digest")
        await expect(digest).to_contain_text("Reply to ana@customer.test")

        await page.get_by_role("tab", name="Home").click()
        await expect(page.locator(".home")).to_contain_text("Reply to ben@customer.test")
        assert await page.locator("#reading").evaluate("pane => pane.scrollWidth <= pane.clientWidth")

        if viewport == PHONE:
            await page.get_by_role("radio", name="Mail").check()
        await sent_to(page, "fay@acme.test").filter(has_text="Digest").click()
        letter = page.frame_locator("iframe")
        await expect(letter.locator("body")).to_contain_text("Refund an order")
        await letter.get_by_role("link", name="Accept").first.click()
        await press(page, "Send")
        assert await printed("accepted +fay")


async def test_the_tour_tells_the_whole_story_and_leaves_nothing_behind(tmp_path):
    result = await signoff("demo", "--tour", cwd=tmp_path)
    assert (result.code, result.err) == (0, "")
    kinds = re.findall(r"^  [\d:]{8}  (\w+) +(\w+):", result.out, re.MULTILINE)
    decisions = [
        ("accepted", "maya"),
        ("edited", "omar"),
        ("responded", "maya"),
        ("ignored", "omar"),
        ("accepted", "fay"),
        ("executed", "coder"),
    ]
    assert set(decisions) <= set(kinds)
    assert "3 mails went to customers" in result.out
    assert "5: 2 accepted unedited, 1 edited, 1 sent back, 1 ignored" in result.out
    assert list(tmp_path.iterdir()) == []


async def test_a_model_adds_an_agent_that_drafts_the_replies(tmp_path):
    async with ScriptedModel(in_turns(call("email.reply", body="Written by the model."))) as model:
        options = ("--model", model.settings["name"], "--base-url", model.settings["base_url"])
        result = await signoff("demo", "--tour", *options, cwd=tmp_path)
    assert result.code == 0, result.err
    assert re.search(r"The mail server receives, for ana.*\n.*Written by the model", result.out)


async def test_the_tour_goes_on_when_the_model_asks_for_a_person(tmp_path):
    async with ScriptedModel(lambda _: call("finish", outcome="needs_person", note="Beyond me.")) as model:
        options = ("--model", model.settings["name"], "--base-url", model.settings["base_url"])
        result = await signoff("demo", "--tour", *options, cwd=tmp_path)
    assert result.code == 0, result.err
    assert result.out.count("presses Dealt with") == 4 and "0 mails went to customers" in result.out


async def test_a_tour_of_ones_own_workers_names_a_missing_key_and_counts_every_mail(tmp_path):
    script = in_turns(call("email.send", to="bo@other.test", subject="Hello", body="Hello"))
    async with ScriptedModel(script) as model:
        settings = {
            "model": model.settings | {"api_key": "${A_KEY_THAT_IS_NOT_SET}"},
            "people": {"maya": {"admin": True}},
            "mailboxes": {"help": {"address": "help@acme.test", "provider": "gmail", "password": "${P}"}},
            "workspaces": {"ops": {"approvers": ["maya"]}},
            "workers": {"a": {"triggers": [{"email": "help"}], "instructions": "Go", "tools": "email.send"}},
        }
        (tmp_path / "own.yml").write_text(json.dumps(settings))
        result = await signoff("demo", "--tour", "--config", "own.yml", cwd=tmp_path)
    assert "the model's key is not set" in result.out and "1 mail went to customers" in result.out


async def test_a_model_that_cannot_be_used_and_a_port_that_is_taken_are_explained(tmp_path, endpoint):
    unusable = await signoff("demo", "--model", "llama", cwd=tmp_path)
    assert unusable.code == 2
    assert re.fullmatch(r"--model: .*Write provider:model.*\n", unusable.err)
    taken = await signoff("demo", "--port", endpoint.url.rpartition(":")[2], cwd=tmp_path)
    assert taken.code == 1
    assert "Choose another --port" in taken.err
