"""What the bot of commit 9e20087 left behind in the sandbox. These files are never made again, nor edited.

`signoff.db.gz` is its database and `backup.db.gz` what `signoff backup` made of it. `outside.json` is what
Slack and the mail server held. It ran with the configuration below, and was stopped with:

- the agent `assistant` parked on a reply to a customer, which waits as a card in Slack;
- a mail of `greeter` waiting as a letter to Fay;
- a grant that lets `filer` add tasks;
- a trigger that `assistant` created, which polls `orders` with `since: "{{ today - days(1) }}"`.
"""

import gzip
import json
import time
from datetime import UTC, datetime
from pathlib import Path

from bot.sandbox.mail.server import Carried
from bot.sandbox.slack.surfaces import PostedMessage
from tests.harness import HOOK_SECRET, OPS

FOLDER = Path(__file__).parent
FAY = "fay@acme.test"


def _on(hook, workspace, tool, args):
    trigger = {"webhook": {"name": hook, "secret": HOOK_SECRET, "scheme": "bearer"}}
    return {"workspace": workspace, "triggers": [trigger], "steps": [{"tool": tool, "args": args}]}


WELCOME = {"mailbox": "support", "to": "zoe@client.test", "subject": "Welcome", "body": "Hi {{ event.name }}"}
WORKERS = {
    "assistant": {
        "workspace": "ops",
        "triggers": [{"email": "support"}, {"slack": "dm"}],
        "instructions": "Help the customers and the team.",
        "tools": ["docs.search", "orders", "email.reply", "trigger.create", "notify"],
    },
    "filer": _on("file", "ops", "task.add", {"title": "{{ event.title }}"}),
    "greeter": _on("greet", "sales", "email.send", WELCOME),
}
WORKSPACES = {
    "ops": {"approvers": ["maya", "omar"], "review": {"slack": OPS}, "digest": False},
    "sales": {"approvers": ["fay"], "review": {"email": "approvals"}, "digest": False},
}


def configure(sandbox, endpoint):
    request = {"method": "GET", "url": f"{endpoint.url}/orders"}
    orders = {"risk": "read", "request": request, "params": {"since": "string"}}
    (sandbox.folder / "help").mkdir()
    (sandbox.folder / "help" / "shipping.md").write_text("# Shipping\n\nWe ship within a day.\n")
    sandbox.configure(WORKERS, workspaces=WORKSPACES, docs="help", actions={"orders": orders})


async def fire(sandbox, hook, event):
    headers = {"Authorization": f"Bearer {HOOK_SECRET}"}
    status, text = await sandbox.http("POST", f"/hooks/{hook}", json=event, headers=headers)
    assert status == 202, text


def unpack(name, folder):
    (folder / name).write_bytes(gzip.decompress((FOLDER / f"{name}.gz").read_bytes()))


async def put_back_the_outside(sandbox):
    """Fill Slack and the mailboxes as they were, set the clock to an hour later, and return Fay's letter."""
    outside = json.loads((FOLDER / "outside.json").read_text(encoding="utf-8"))
    sandbox.ahead = outside["stopped"] + 3600 - time.time()
    sandbox.slack.workspace.direct(sandbox.maya.user.id)
    for post in outside["slack"]:
        sandbox.slack.workspace.channels[post["channel"]].messages[post["ts"]] = PostedMessage(**post)
    for address, inbox in outside["inboxes"].items():
        (await sandbox.mail.accounts._folder(address, "INBOX"))._uid_validity = inbox["validity"]
        for mail in inbox["mails"]:
            arrived = datetime.fromtimestamp(mail["arrived"], UTC)
            await sandbox.mail.accounts.store(address, mail["raw"].encode(), arrived=arrived)
    [letter] = outside["inboxes"][FAY]["mails"]
    return Carried("signoff@acme.test", (FAY,), letter["raw"].encode(), letter["arrived"])
