"""The real process, with 512 MB for it and its children, gets the largest inputs, and larger ones."""

import asyncio
import base64
import gzip
import re
import resource
import sys
import threading
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import psutil
import pytest

from bot.sandbox.waiting import until
from connectors import deliveries
from connectors.sheets import grids
from storage import rows, signals
from tests import files
from tests.connectors.email.raw import raw_mail
from tests.harness import CUSTOMER, HOOK, HOOK_SECRET, REPLIER, SUPPORT
from tests.scripted_model import finish

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can cap another process.")

at_full_scale = pytest.mark.skipif("not config.getoption('full_scale')", reason="It needs --full-scale.")

MEMORY = 512 * 2**20
SECONDS = 180
SIGNED = {"Authorization": f"Bearer {HOOK_SECRET}"}
NOTIFIER = {"triggers": [HOOK], "steps": [{"tool": "notify", "args": {"text": "{{ event | length }} came."}}]}


def children_of(bot):
    """Until a child has started its own program, it only shares the bot's memory."""
    return [child for child in bot.children(recursive=True) if child.cmdline() != bot.cmdline()]


@pytest.fixture
async def capped(sandbox):
    """Runs the bot with Slack, two mailboxes and a model loaded. It must be healthy at the end."""
    totals, is_over = [], threading.Event()

    def watch(bot):
        while not is_over.wait(0.02):
            with suppress(psutil.Error):
                totals.append(sum(each.memory_info().rss for each in (bot, *children_of(bot))))

    async def run(workers, **sections):
        idler = {"triggers": [{"slack": "dm"}], "instructions": "Help.", "tools": ["notify"]}
        await sandbox.run(workers | {"idler": idler}, process=True, **sections)
        resource.prlimit(sandbox.process.pid, resource.RLIMIT_DATA, (MEMORY, MEMORY))
        threading.Thread(target=watch, args=[psutil.Process(sandbox.process.pid)], daemon=True).start()

    yield run
    is_over.set()
    assert max(totals) < MEMORY
    assert (await sandbox.http("GET", "/healthz"))[0] == 200
    status = await asyncio.to_thread(Path(f"/proc/{sandbox.process.pid}/status").read_text)
    assert int(re.search(r"VmHWM:\s*(\d+) kB", status)[1]) * 1024 < MEMORY
    assert "MemoryError" not in sandbox.log.read_text()


async def post(sandbox, body, headers=SIGNED, path="/hooks/hook"):
    async with asyncio.timeout(SECONDS):
        data = BytesIO(body) if isinstance(body, bytes) else body
        return await sandbox.http("POST", path, data=data, headers=headers)


async def finished(sandbox, count):
    async def look():
        return len(await sandbox.receipts("finished")) == count

    await until(look, f"{count} finished runs", timeout=SECONDS)


def fullest_delivery(number):
    """It is at the limits of both size and values."""
    return b"[%d%s]" % (number, b',{"note": "%s"}' % (b"x" * 90) * (deliveries.MOST_VALUES // 2 - 2))


async def test_webhooks_past_the_limits_are_refused_and_the_fullest_are_taken(sandbox, capped):
    await capped({"notifier": NOTIFIER})
    for megabytes in (18, 25):
        body = b"[" + b"{}," * (megabytes * 10**6 // 3) + b"{}]"
        assert await post(sandbox, body) == (413, "The body is over 5 MB; send less.\n")
    packed = gzip.compress(bytes(100 * 2**20), compresslevel=1)
    assert (await post(sandbox, packed, SIGNED | {"Content-Encoding": "gzip"}))[0] == 413
    status, text = await post(sandbox, b"[" + b"{}," * 1_500_000 + b"{}]")
    assert status == 400 and "more than 100,000 values" in text
    assert (await post(sandbox, b"[" * 100_000 + b"]" * 100_000))[0] == 400

    answers = await asyncio.gather(*(post(sandbox, fullest_delivery(number)) for number in range(5)))
    assert [status for status, _ in answers] == [202] * 5
    await finished(sandbox, 5)


async def test_runs_that_wait_for_the_model_do_not_each_hold_their_event(sandbox, capped):
    count, all_asked = 12, asyncio.Event()

    async def answer(request):
        if len(sandbox.model.requests) == count:
            all_asked.set()
        await all_asked.wait()
        return "Done."

    sandbox.model.script = answer
    await capped({"reader": {"triggers": [HOOK], "instructions": "Read it.", "tools": ["notify"]}})
    for number in range(count):
        assert (await post(sandbox, fullest_delivery(number)))[0] == 202
    await finished(sandbox, count)


async def test_unsigned_uploads_that_stall_hold_little_and_keep_no_small_delivery_waiting(sandbox, capped):
    await capped({"notifier": NOTIFIER})
    megabyte, go_on = bytes(2**20), asyncio.Event()

    async def slowly():
        for _ in range(4):
            yield megabyte
        await go_on.wait()

    async def in_chunks():
        yield b'{"order": 2}'

    uploads = [asyncio.create_task(post(sandbox, slowly(), {})) for _ in range(100)]
    refused, _ = await asyncio.wait(uploads, return_when=asyncio.FIRST_COMPLETED)
    assert {upload.result()[0] for upload in refused} == {503}
    await sandbox.hook({"order": 1})
    assert (await post(sandbox, in_chunks()))[0] == 202
    await finished(sandbox, 2)
    go_on.set()
    assert {status for status, _ in await asyncio.gather(*uploads)} == {401, 503}


def mail_with_a_scan(subject, size):
    scan = base64.encodebytes(bytes(size)).replace(b"\n", b"\r\n")
    attached = b"Content-Type: application/pdf; name=scan.pdf\r\nContent-Transfer-Encoding: base64\r\n\r\n"
    body = b"--b\r\n" + attached + scan + b"--b\r\n\r\nPlease see the scan.\r\n--b--\r\n"
    return raw_mail(subject, body=body, Content_Type="multipart/mixed; boundary=b")


@at_full_scale
async def test_the_largest_attachments_of_a_49_mb_mail_are_read(sandbox, capped):
    await capped(
        {"support": {"triggers": [{"email": "support"}], "instructions": "Read.", "tools": ["notify"]}}
    )
    sizes = (9_900_000, 9_900_000, 9_900_000, 6_000_000)
    attached = {f"{n}.pdf": files.pdf(f"Invoice {n}").ljust(size) for n, size in enumerate(sizes)}
    await sandbox.mail.write(CUSTOMER, SUPPORT, "Invoices", "Attached.", files=attached)
    [request, *_] = await until(lambda: sandbox.model.requests, "the prompt", timeout=SECONDS)
    assert all(f"> Invoice {n}" in request.text for n in range(len(sizes)))


async def test_mails_of_49_mb_are_read_and_a_larger_one_is_brought_to_a_person(sandbox, capped):
    await capped({"support": REPLIER})
    scan = mail_with_a_scan("A scan", 36_000_000)
    log = raw_mail("A log", body="Zeile 😀 of the log that is pasted in.\r\n".encode() * 1_170_000)
    for raw in (scan, log):
        assert 49_000_000 < len(raw) < 50_000_000
        await sandbox.mail.accounts.store(SUPPORT, raw)
    await sandbox.mail.accounts.store(SUPPORT, raw_mail("A film", body=bytes(51_000_000)))
    await until(lambda: len(sandbox.slack.posts()) == 3, "three cards", timeout=SECONDS)

    [card] = [post for post in sandbox.slack.posts() if "Dealt with" in post.buttons]
    assert all(part in card.words for part in (CUSTOMER, "A film", "it is 51.0 MB, and the limit is 50 MB"))
    first, second = [
        await sandbox.read(signals.get, action.signal_id) for action in (await sandbox.actions())[:2]
    ]
    assert first.event["text"] == "Please see the scan."
    assert [(each["name"], each["size"]) for each in first.event["attachments"]] == [("scan.pdf", 36_000_000)]
    assert "20,000 of over 1,000," in second.caveats[0]


def sheet(count):
    lines = (f"INV-{n},Customer {n},{n}.50,Street {n},Ordered by phone {n}\n" for n in range(count))
    return "invoice,customer,amount,street,note\n" + "".join(lines)


@pytest.mark.timeout(SECONDS)
@pytest.mark.parametrize(
    ("count", "size"), [(1, 0), pytest.param(grids.MOST_ROWS, 9_000_000, marks=at_full_scale)]
)
async def test_files_that_balloon_fit_beside_the_largest_inputs(sandbox, capped, count, size):
    (sandbox.folder / "invoices.csv").write_text(sheet(count))
    lookup = {"tool": "table.rows", "args": {"table": "invoices", "limit": 1}}
    workers = {
        "support": {"triggers": [{"email": "support"}], "instructions": "Read.", "tools": ["notify"]},
        "clerk": {"triggers": [HOOK], "steps": [lookup]},
    }
    sandbox.model.script = lambda request: finish("nothing_to_do", "No need.")
    await capped(workers, tables={"invoices": {"file": "invoices.csv", "key": "invoice"}})
    await sandbox.hook({})
    await finished(sandbox, 1)

    picture = await asyncio.to_thread(files.picture, (6_500, 6_500), "PNG")
    photos = {f"{n}.png": picture.ljust(size) for n in range(4)}
    log = raw_mail("A log", body="Zeile 😀 of the log that is pasted in.\r\n".encode() * 1_170_000)
    await sandbox.mail.write(CUSTOMER, SUPPORT, "Photos", "Attached.", files=photos)
    await until(lambda: children_of(psutil.Process(sandbox.process.pid)), "the reader", timeout=SECONDS)
    await sandbox.mail.accounts.store(SUPPORT, log)
    await asyncio.gather(*(post(sandbox, fullest_delivery(number)) for number in range(4)))
    await until(lambda: len(sandbox.model.requests) == 2, "both prompts", timeout=SECONDS)


@at_full_scale
async def test_the_largest_sheet_is_loaded_and_a_larger_one_refused(sandbox, capped):
    for name, count in (("largest", grids.MOST_ROWS), ("larger", grids.MOST_ROWS + 1)):
        (sandbox.folder / f"{name}.part").write_text(sheet(count))
    tables = {name: {"file": f"{name}.csv", "key": "invoice"} for name in ("largest", "larger")}
    reader = {
        "triggers": [HOOK],
        "steps": [{"tool": "table.rows", "args": {"table": "{{ event }}", "limit": 1}}],
    }
    await capped({"reader": reader}, tables=tables)

    async def read(name):
        (sandbox.folder / f"{name}.part").rename(sandbox.folder / f"{name}.csv")
        await sandbox.hook(name)

    await read("largest")
    await finished(sandbox, 1)
    assert await sandbox.read(rows.count, "largest") == grids.MOST_ROWS
    await read("larger")
    failure, *_ = await until(lambda: sandbox.receipts("failed"), timeout=SECONDS)
    assert "over 200,000 rows" in failure.detail


@at_full_scale
async def test_the_largest_attachments_are_sent_though_accepted_together(sandbox, capped):
    (sandbox.folder / "files").mkdir()
    (sandbox.folder / "files" / "scan.pdf").write_bytes(bytes(15_000_000))
    mail = {"mailbox": "support", "to": CUSTOMER, "subject": "Scan {{ event.n }}", "body": "Here it is."}
    step = {"tool": "email.send", "args": mail | {"attachments": ["scan.pdf"]}}
    await capped({"sender": {"triggers": [HOOK], "steps": [step]}}, files="files")
    for number in range(3):
        await sandbox.hook({"n": number})
    for card in [await sandbox.card(f"Scan {number}") for number in range(3)]:
        await sandbox.maya.click(card, "Accept")
    await finished(sandbox, 3)
    assert [len(mail.raw) // 10**6 for mail in sandbox.mail.sent_to(CUSTOMER)] == [20] * 3
