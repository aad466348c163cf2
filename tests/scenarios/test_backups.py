"""A backup is made while the bot runs, the bot goes on working, and then the backup is put back."""

import asyncio
import shutil
import sqlite3
import stat
import time
from contextlib import closing
from functools import partial

import pytest
from sqlalchemy import MetaData, delete

from bot.cli import backup as backing_up
from bot.cli.terminal import Terminal
from bot.commands.reply import Refused
from bot.governance import controls, decide
from bot.governance.repeats import READ_AGAIN, RESENT, RESENT_SECONDS, RESTORED
from bot.sandbox.waiting import until
from policy.actions import State
from storage import controls as switches
from storage import runs, spend
from storage.copy import Copy
from storage.database import Database
from tests.bot.triggers.running import NOTIFY
from tests.engine import configuration
from tests.harness import CUSTOMER, HOOK, OPS, REPLIER, SUPPORT, open_sandbox
from tests.workload import MAYA

pytestmark = pytest.mark.on_both_databases

BY_MAIL_TOO = {"review": {"slack": OPS, "email": "approvals"}}


def replies(sandbox):
    return [mail for mail in sandbox.mail.sent if mail.sender == SUPPORT]


async def back_up_and_carry_on(sandbox):
    """The backup holds one approved reply and one pending. Both go out after it is made."""
    await sandbox.run({"replier": REPLIER}, BY_MAIL_TOO)
    for name in ("approved", "pending"):
        await sandbox.customer_writes(name, sender=f"{name}@client.test")
        await sandbox.card(f"{name}@client.test")
    await sandbox.delivered()
    await sandbox.write(controls.pause, MAYA, "worker:replier")
    await sandbox.write(decide.accept, sandbox.setup, MAYA, (await sandbox.actions())[0].id)
    assert (await sandbox.cli("backup", "copy.db")).code == 0

    await sandbox.write(controls.resume, MAYA, "worker:replier")
    await sandbox.mail.reply(sandbox.mail.sent_to("maya@acme.test")[1], "accept", sender="maya@acme.test")
    await until(lambda: len(replies(sandbox)) == 2)
    await sandbox.stop()
    sandbox.database.close()
    sandbox.database = None
    return sandbox.folder / "copy.db"


async def check_that_nothing_runs_twice(sandbox):
    assert (await sandbox.cli("status", "--json")).json["state"] == "paused"
    approved, pending = await sandbox.actions()
    assert (approved.state, pending.state) == (State.UNKNOWN, State.PENDING)
    assert pending.preview.warnings.count(RESTORED) == 1

    await sandbox.start()
    started = time.time()
    card = await sandbox.card(button="Run it again")
    assert card.words.startswith(f"🔁 {RESTORED}")
    await until(lambda: any("not known whether" in post.words for post in sandbox.slack.posts()))
    for scope in ("everything", "worker:replier"):
        await sandbox.write(controls.resume, MAYA, scope)
    await until(lambda: int(time.time()) > started)  # IMAP dates are whole seconds.
    await sandbox.customer_writes("new", sender="new@client.test")
    await sandbox.card("new@client.test")
    await sandbox.settle()
    assert len(replies(sandbox)) == 2
    assert len(await sandbox.receipts("accepted")) == 1  # The old reply by mail was read again, in vain.
    assert (await sandbox.cli("verify")).code == 0


async def test_a_restored_database_opens_paused_and_repeats_nothing(sandbox, request):
    backup = await back_up_and_carry_on(sandbox)
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    on_sqlite = sandbox.database_url.startswith("sqlite")
    sandbox.database_url = (
        "sqlite:///new.db" if on_sqlite else request.getfixturevalue("postgres").new_database()
    )
    sandbox.configure({"replier": REPLIER}, BY_MAIL_TOO)
    before = backup.read_bytes()
    assert (await sandbox.cli("restore", backup)).code == 0
    assert backup.read_bytes() == before
    await check_that_nothing_runs_twice(sandbox)


async def test_a_database_that_can_be_read_gets_back_what_was_erased_and_forgets_nothing(sandbox):
    await sandbox.run({"replier": REPLIER, "teller": {"triggers": [HOOK], "steps": [NOTIFY]}})
    await sandbox.customer_writes("Broken kettle")
    await sandbox.card("Broken kettle")
    assert (await sandbox.cli("backup", "copy.db")).code == 0
    await sandbox.hook({"order": 1})
    await until(lambda: sandbox.receipts("noticed"))
    await sandbox.write(controls.revoke, MAYA, "files")
    await sandbox.write(lambda tx: spend.add(tx, tx.today, "ops", "replier", 5))
    assert "Stop every node" in (await sandbox.cli("restore", "copy.db")).err
    await sandbox.stop()
    spent = await sandbox.read(spend.totals)
    assert (await sandbox.cli("clear", "all")).code == 0

    assert "May already have run: 1 proposal" in (await sandbox.cli("restore", "copy.db")).out
    assert (await sandbox.cli("verify")).code == 0
    assert "Broken kettle" in (await sandbox.cli("why", CUSTOMER)).out
    assert (await sandbox.read(switches.current)).is_revoked("files")
    assert await sandbox.read(spend.totals) == spent
    [pending] = await sandbox.actions()
    assert RESTORED in (await sandbox.write(decide.accept, sandbox.setup, MAYA, pending.id)).text

    await sandbox.start()
    await sandbox.write(controls.resume, MAYA, "everything")
    await sandbox.write(partial(decide.accept, again=True), sandbox.setup, MAYA, pending.id)
    await sandbox.hook({"order": 2})
    await until(lambda: replies(sandbox))
    await sandbox.settle()
    assert len(await sandbox.receipts("noticed")) == 1


async def test_a_backup_of_another_database_is_refused_and_the_latest_one_moves_without_doubt(tmp_path):
    async with open_sandbox(tmp_path) as sandbox:
        await sandbox.run({"replier": REPLIER})
        await sandbox.customer_writes()
        await sandbox.card()
        await sandbox.stop()
        assert (await sandbox.cli("backup", "copy.db")).code == 0
        for name, outcome in (("other", "overwrites nothing"), ("new", "May already have run: 0")):
            sandbox.database.close()
            sandbox.database, sandbox.database_url = None, f"sqlite:///{name}.db"
            sandbox.configure({"replier": REPLIER})
            if name == "other":
                await sandbox.write(controls.enable, MAYA, "everything")
            answer = await sandbox.cli("restore", "copy.db", "--latest")
            assert outcome in answer.out + answer.err
        [pending] = await sandbox.actions()
        assert (await sandbox.write(decide.accept, sandbox.setup, MAYA, pending.id)).ok


async def test_a_backup_that_is_just_copied_into_place_is_as_safe(tmp_path):
    async with open_sandbox(tmp_path) as sandbox:
        shutil.copy(await back_up_and_carry_on(sandbox), tmp_path / "signoff.db")
        await check_that_nothing_runs_twice(sandbox)


async def test_only_mail_from_before_the_restore_warns_that_it_may_have_been_answered(tmp_path):
    async with open_sandbox(tmp_path) as sandbox:
        await sandbox.run({"replier": REPLIER})
        assert (await sandbox.cli("backup", "copy.db")).code == 0
        await sandbox.stop()
        await sandbox.customer_writes("earlier", sender="earlier@client.test")
        sandbox.database.close()
        sandbox.database = None
        shutil.copy(tmp_path / "copy.db", tmp_path / "signoff.db")

        await sandbox.start()
        started = time.time()
        await sandbox.write(controls.resume, MAYA, "everything")
        assert READ_AGAIN in (await sandbox.card("earlier@client.test", button="Run it again")).words
        await until(lambda: int(time.time()) > started)  # IMAP dates are whole seconds.
        await sandbox.customer_writes("later", sender="later@client.test")
        assert READ_AGAIN not in (await sandbox.card("later@client.test")).words


async def test_a_webhook_soon_after_a_restore_warns_that_it_may_have_been_sent_before(sandbox):
    args = {"to": CUSTOMER, "subject": "Refund {{ event.order }}", "body": "It is on its way."}
    sandbox.configure(
        {"clerk": {"triggers": [HOOK], "steps": [{"tool": "email.send", "args": args}]}},
        mailboxes={"support": sandbox.mailbox(SUPPORT)},
    )
    await sandbox.write(controls.enable, MAYA, "everything")
    assert (await sandbox.cli("restore", "--in-place")).code == 0
    await sandbox.start()
    await sandbox.write(controls.resume, MAYA, "everything")
    await sandbox.hook({"order": "A1"})
    assert RESENT in (await sandbox.card("Refund A1", button="Run it again")).words
    sandbox.ahead += RESENT_SECONDS
    await sandbox.hook({"order": "A2"})
    assert RESENT not in (await sandbox.card("Refund A2")).words


async def test_a_database_put_back_by_other_means_can_be_treated_alike(sandbox):
    await sandbox.run({"replier": REPLIER})
    assert "Stop every node" in (await sandbox.cli("restore", "--in-place")).err
    await sandbox.stop()
    assert (await sandbox.cli("restore", "--in-place")).code == 0
    assert (await sandbox.read(switches.current)).stop_for([])


async def test_backup_and_restore_refuse_to_destroy_or_to_load_anything_else(tmp_path):
    async with open_sandbox(tmp_path) as sandbox:
        sandbox.configure({"replier": REPLIER})
        await sandbox.write(controls.enable, MAYA, "everything")
        (tmp_path / "empty.db").touch()
        refusals = {
            ("backup", "signoff.db", "--replace"): "part of the database",
            ("backup", "empty.db"): "already exists",
            ("backup", "missing/copy.db"): "No such file",
            ("restore", "signoff.yml"): "not a database",
            ("restore", "empty.db"): "holds nothing",
        }
        outputs = await asyncio.gather(*(sandbox.cli(*words) for words in refusals))
    for output, why in zip(outputs, refusals.values(), strict=True):
        assert output.code == 1 and why in output.err
    assert not list(tmp_path.glob(".signoff-*"))


async def test_a_backup_is_whole_in_its_one_file_or_is_not_made(world, monkeypatch):
    async with world.engine(configuration({"teller": {"steps": [NOTIFY]}})):
        pass
    file, kept_open = world.folder / "copy.db", []
    monkeypatch.setattr(Database, "close", lambda database: kept_open.append(database))  # So no checkpoint.
    terminal = Terminal(world.folder / "signoff.yml")
    backing_up.backup(terminal, file)
    with closing(sqlite3.connect(file)) as connection:
        assert ("restored",) in connection.execute("SELECT kind FROM receipts").fetchall()

    earlier = file.read_bytes()
    monkeypatch.setattr(backing_up, "scrub", lambda *_, **__: "database or disk is full")
    with pytest.raises(Refused, match="disk is full"):
        backing_up.backup(terminal, file, replace=True)
    assert file.read_bytes() == earlier
    for database in [*kept_open, terminal.database]:
        database.backend.engine.dispose()


def everything_in(tx):
    schema = MetaData()
    schema.reflect(tx.connection)
    return {name: set(tx.connection.execute(table.select())) for name, table in schema.tables.items()}


def copy(source_url, target_url):
    source, target = Database(source_url), Database(target_url)
    with closing(source), closing(target), source.reading() as reading, target.writing() as writing:
        list(Copy.between(reading, writing).batches())
        assert everything_in(writing) == everything_in(reading)


async def test_a_copy_either_way_has_every_row_and_reuses_no_number(world, tmp_path, postgres):
    settings = configuration({"worker": {"steps": [{"tool": "send", "args": {"to": "zoë"}}]}})
    async with world.engine(settings) as engine:
        for _ in range(3):
            await engine.proposal()
        await engine.write(lambda tx: tx.connection.execute(delete(runs.runs).where(runs.runs.c.id == 3)))
    targets = [f"sqlite:///{tmp_path / 'copy.db'}", postgres.new_database()]
    for target in targets:
        copy(world.database, target)
    for world.database in targets:
        async with world.engine(settings) as engine:
            assert (await engine.proposal()).run_id == 4
