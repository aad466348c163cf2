import re

from bot.sandbox.mail.accounts import PASSWORD
from storage.marks import Mark
from tests.harness import HELP, HOOK, OPS, REPLIER, SUPPORT
from tests.scripted_model import failure

WATCHER = {
    "triggers": [{"condition": {"tool": "email.search", "every": "10m", "ask": "Is anyone angry?"}}],
    "instructions": "Tell the team.",
    "tools": ["notify", "email.search", "email.send"],
    "budget": {"daily": 2},
}


def problems(output):
    return dict(re.findall(r"(?m)^PROBLEM +(.+?)  +(.+?) *$", output.out))


async def test_a_sound_installation_passes_and_each_worker_is_described(sandbox):
    sandbox.configure({"replier": REPLIER, "watcher": WATCHER})
    trial = {"at": 0, "definition": sandbox.setup.policies["replier"].definition}
    await sandbox.write(Mark("tried").put, "replier", trial)
    checked = await sandbox.cli("doctor")
    connections, replier, watcher = checked.out.split("\nWorker ")

    assert (checked.code, checked.err) == (0, "")
    for said in ("The bot is in #ops", f"IMAP and SMTP for {SUPPORT}", "$3.00 to read and $15.00"):
        assert said in connections
    for said in ("Yes, at 1970-01-01", "Nothing: all that it does waits", "None: it waits to be woken"):
        assert said in replier
    for said in ("signoff try watcher", "On its own: email.search and notify", "144 looks", "At most $2.00"):
        assert said in watcher
    assert "email.send" not in watcher
    assert len(await sandbox.receipts("metered")) == len(sandbox.model.requests) == 1
    assert not sandbox.slack.posts() and not sandbox.mail.sent


async def test_each_fault_is_named_in_one_pass_and_no_secret_is_shown(sandbox):
    unpriced = {name: value for name, value in sandbox.model.settings.items() if name != "price"}
    agent = {"triggers": [HOOK], "instructions": "Answer."}
    sandbox.configure(
        {"agent": agent, "unpriced": agent | {"model": unpriced | {"name": "openai-chat:new"}}},
        {"allow": {"channels": [HELP]}},
    )
    sandbox.slack.workspace.scopes.remove("im:history")
    sandbox.slack.workspace.channels[OPS].shared = True
    sandbox.slack.workspace.channels[HELP].joined = False
    sandbox.mail.accounts.set_password(SUPPORT, "changed")
    sandbox.model.script = lambda request: failure(401)
    (sandbox.folder / ".env").touch()
    (sandbox.folder / ".env").chmod(0o644)
    checked = await sandbox.cli("doctor")

    expected = {
        "Privacy of .env": "chmod 600",
        "Slack scopes": "im:history",
        f"Slack channel {OPS}": "shared with another organisation",
        f"Slack channel {HELP}": "not in #support",
        "Mailbox support": "password",
        "Model openai-chat:scripted": "key",
        "Model openai-chat:new": "price",
    }
    found = problems(checked)
    assert checked.code == 1
    assert found.keys() == expected.keys()
    assert [subject for subject, words in expected.items() if words not in found[subject]] == []
    assert PASSWORD not in checked.out


async def test_a_mistyped_member_id_and_an_empty_help_folder_are_problems(sandbox):
    (sandbox.folder / "help").mkdir()
    people = {"maya": {"slack": "U0MAYA"}, "omar": {"slack": "U0TYPO"}}
    sandbox.configure({"replier": REPLIER}, people=people, docs="help")
    checked = await sandbox.cli("doctor")
    assert list(problems(checked)) == ["Slack member omar", "Docs"]
    assert "U0MAYA is Maya." in checked.out and "Put your help pages in" in checked.out


async def test_wrong_slack_tokens_are_told_apart(sandbox):
    wrong = {
        "api_url": sandbox.slack.api_url,
        "bot_token": sandbox.slack.bot_token,
        "app_token": "xapp-wrong",
    }
    sandbox.configure({"replier": REPLIER}, slack=wrong)
    assert list(problems(await sandbox.cli("doctor"))) == ["Slack app token"]


async def test_a_server_that_cannot_be_reached_is_named_once_with_the_fix(sandbox):
    sandbox.configure({"replier": REPLIER})
    await sandbox.slack.stop()
    await sandbox.mail.stop()
    found = problems(await sandbox.cli("doctor"))
    assert [subject for subject in found if "Slack" in subject] == ["Slack bot token"]
    assert "slack.api_url" in found["Slack bot token"]
    assert "the mailbox's `imap`" in found["Mailbox support"]


async def test_a_page_that_cannot_be_searched_is_named_with_the_fix(sandbox):
    (sandbox.folder / "help").mkdir()
    for name in ("menu.md", "terms.pdf", "old.doc", *(f"{number}.png" for number in range(9))):
        (sandbox.folder / "help" / name).write_text("Coffee")
    sandbox.configure({"replier": REPLIER}, docs="help")
    checked = await sandbox.cli("doctor")
    assert problems(checked) == {"Docs": "1 page can be searched."}
    assert [line.strip() for line in checked.out.partition("be searched.")[2].splitlines()[1:5]] == [
        "terms.pdf is left out: it is damaged, or is no PDF.",
        "Not a kind of page, so not searched: 0.png, 1.png, 2.png and 6 more of that kind.",
        "Not a kind of page, so not searched: old.doc.",
        "Replace or remove what is left out. docs/tools.md has the limits.",
    ]


async def test_a_tool_that_the_provider_refuses_is_found_and_its_worker_named(sandbox):
    filer = {"triggers": [HOOK], "instructions": "File.", "tools": ["task.add"]}
    sandbox.configure({"watcher": WATCHER, "filer": filer})
    sandbox.model.script = lambda request: failure(400, "Bad schema") if "task_add" in request.tools else "OK"
    [said] = problems(await sandbox.cli("doctor")).values()
    assert "as filer uses it" in said


async def test_a_retired_model_fails_and_its_replacement_is_named(sandbox):
    model = sandbox.model.settings | {"name": "anthropic:claude-sonnet-4-5"}
    sandbox.configure({"watcher": WATCHER}, model=model)
    checked = await sandbox.cli("doctor")
    assert (checked.code, checked.err, list(problems(checked))) == (1, "", [f"Model {model['name']}"])
    assert "claude-sonnet-5-5" in checked.out
