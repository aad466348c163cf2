"""`signoff login` as a real process, against the MCP library's OAuth server."""

import asyncio
import re
import stat
from contextlib import asynccontextmanager

import aiohttp
import pytest

from bot import app
from bot.cli.checkup.connections import check_server
from bot.governance import controls, decide
from bot.runtime import mail
from bot.sandbox.waiting import until
from connectors import mcp
from connectors.email import providers
from policy.actions import State
from storage import incidents
from storage.marks import Mark
from tests.bot.mailboxes.driving import told
from tests.engine import MAYA
from tests.exchange import THROTTLED, exchange_before
from tests.forks import forked_signoff
from tests.harness import CUSTOMER, HOOK, REPLIER, SUPPORT, Output, environment
from tests.oauth_server import oauth_server
from tests.ports import free_port

NOTER = {"triggers": [HOOK], "steps": [{"tool": "notes.append", "args": {"text": "{{ event.text }}"}}]}
BARE = {"slack": None, "model": None, "mailboxes": None, "workspace": {"review": {}}}


@pytest.fixture
async def provider(monkeypatch):
    monkeypatch.setattr(mcp, "LONGEST_RETRY", 0.1)
    monkeypatch.setattr(mail, "LONGEST_RETRY", 0.1)
    async with oauth_server() as provider:
        yield provider


@asynccontextmanager
async def mailbox_at(sandbox, provider, service, *, graph=False, **oauth):
    """Yields the mail server, a mailbox's settings, and the words that sign it in."""
    way = providers.microsoft(None, as_person=True, graph=graph)
    scope, port = (providers.google(SUPPORT) if service == "gmail" else way).asking["scope"], free_port()
    settings = {"address": SUPPORT, "provider": service, "oauth": provider.register(port, scope) | oauth}
    async with exchange_before(sandbox.mail, provider.admits) as exchange:
        yield exchange, settings | exchange.servers | {"graph": graph}, ("support", "--port", port)


async def log_in(sandbox, *words, pasting=False):
    """Follow the link with a browser on this machine, or with one elsewhere and paste where it ends."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), asyncio.subprocess.PIPE)
    command = await asyncio.create_subprocess_exec(
        *forked_signoff(), "login", *map(str, words), cwd=sandbox.folder, env=environment(), **pipes
    )
    try:
        shown = (await command.stdout.readuntil(b"press Enter.")).decode()
        link = re.search(r"http://127\S+", shown)[0]
        async with aiohttp.ClientSession() as browser, browser.get(link, allow_redirects=False) as page:
            assert page.status == 302, await page.text()
            back = page.headers["Location"]
            forged = re.sub(r"state=[^&]+", "state=another", back)
            if pasting:
                command.stdin.write(f"{forged}\n {back}\n".encode())
            else:
                assert [(await browser.get(url)).status for url in (forged, back)] == [404, 200]
        out, err = await asyncio.gather(command.stdout.read(), command.stderr.read())
        return Output(await command.wait(), shown + out.decode(), err.decode())
    finally:
        command.stdin.close()
        if command.returncode is None:
            command.kill()


async def trouble(sandbox, connector):
    incident = await sandbox.read(incidents.get, f"down:{connector}")
    return incident.text if incident else ""


async def asks_for_a_login(sandbox, connector):
    async def named():
        return f"Run: signoff login {connector.split()[1]}" in await trouble(sandbox, connector)

    await until(named)


async def recovers(sandbox, connector):
    async def is_over():
        return not await trouble(sandbox, connector)

    await until(is_over)


async def accept(sandbox):
    [proposal] = await until(lambda: sandbox.actions(State.PENDING))
    await sandbox.write(decide.accept, sandbox.setup, MAYA, proposal.id)


async def start(sandbox, workers, **sections):
    sandbox.configure(workers, **BARE | sections)
    await sandbox.write(controls.enable, MAYA, "everything")
    await sandbox.start(healthy=False)


async def test_a_running_bot_takes_up_a_login_and_sends_once_through_graph_though_throttled(
    sandbox, provider
):
    async with mailbox_at(sandbox, provider, "microsoft", graph=True) as (exchange, support, words):
        await start(sandbox, {"replier": REPLIER}, mailboxes={"support": support})
        await asks_for_a_login(sandbox, "mailbox support")
        signed = await log_in(sandbox, *words, pasting=True)
        assert (signed.code, signed.err) == (0, "")
        assert "That is not the address" in signed.out and "Microsoft Graph" in signed.out
        await recovers(sandbox, "mailbox support")

        await sandbox.customer_writes()
        exchange.refusals[b"In-Reply-To"] = THROTTLED % 50
        await accept(sandbox)
        await until(lambda: sandbox.actions(State.EXECUTED))
        assert exchange.sent == [[CUSTOMER]]
        assert await sandbox.receipts("retrying") and not exchange.refusals

        provider.revoke_all()
        await sandbox.mail.drop_links()
        await asks_for_a_login(sandbox, "mailbox support")
        await sandbox.stop()

    assert stat.S_IMODE((sandbox.folder / ".env").stat().st_mode) == 0o600
    assert [each.person for each in await sandbox.receipts("signed_in")] == ["maya"]
    kept = str(await sandbox.read(Mark("refresh tokens").all))
    assert not re.search("access-|refresh-", f"{kept} {signed}")


async def test_a_login_replaces_a_configured_token_that_has_ended_and_names_what_else_is_wrong(
    sandbox, provider
):
    async with mailbox_at(sandbox, provider, "gmail", refresh_token="long-gone") as (_, support, words):
        await start(sandbox, {"replier": REPLIER}, mailboxes={"support": support})
        await asks_for_a_login(sandbox, "mailbox support")
        signed = await log_in(sandbox, *words)
        assert "access_type=offline" in signed.out and "code_challenge_method=S256" in signed.out
        assert signed.code == 1 and "SMTP AUTH is off. Give the mailbox `graph: true`" in signed.err
        await recovers(sandbox, "mailbox support")
        await sandbox.stop()


async def test_a_refused_sign_in_stores_nothing(sandbox, provider):
    provider.consents = False
    async with mailbox_at(sandbox, provider, "gmail") as (_, support, words):
        sandbox.configure({"replier": REPLIER}, **BARE | {"mailboxes": {"support": support}})
        signed = await log_in(sandbox, *words)
    assert (signed.code, signed.err) == (1, "The sign-in was refused (access_denied).\n")
    assert await sandbox.read(Mark("refresh tokens").all) == {}


async def test_an_approved_mcp_call_outlasts_an_ended_login_and_runs_once(sandbox, provider):
    await start(sandbox, {"noter": NOTER}, mcp={"notes": {"url": f"{provider.url}/mcp", "oauth": True}})
    await asks_for_a_login(sandbox, "mcp notes")
    signed = await log_in(sandbox, "notes")
    assert (signed.code, signed.err) == (0, "") and "It offers 1 tool." in signed.out
    await recovers(sandbox, "mcp notes")

    provider.revoke_all()
    await sandbox.hook({"text": "Hello"})
    await accept(sandbox)
    await asks_for_a_login(sandbox, "mcp notes")
    assert (await log_in(sandbox, "notes", pasting=True)).code == 0
    [done] = await until(lambda: sandbox.actions(State.EXECUTED), timeout=60)
    assert provider.notes == ["Hello"]
    assert done.result == "Added with ['[secret]', '[secret]']."
    await sandbox.stop()


async def test_a_token_that_is_renewed_in_a_trial_is_kept(sandbox, provider):
    notes = {"url": f"{provider.url}/mcp", "oauth": True, "outbound": False, "risks": {"append": "read"}}
    sandbox.configure({"noter": NOTER}, **BARE, mcp={"notes": notes})
    await log_in(sandbox, "notes")
    (sandbox.folder / "event.json").write_text('{"text": "Hello"}')
    provider.access.clear()
    tried = await sandbox.cli("try", "noter", "event.json")
    assert provider.notes == ["Hello"], tried
    provider.access.clear()
    async with app.opened(sandbox.setup) as node:
        assert await check_server(node, "notes") == "It offers 1 tool."


async def test_a_401_is_explained_and_so_is_what_takes_no_login(sandbox, provider):
    sections = {
        "mcp": {"notes": {"url": f"{provider.url}/mcp"}},
        "mailboxes": {"support": sandbox.mailbox(SUPPORT)},
    }
    sandbox.configure({"noter": NOTER}, **BARE | sections)
    assert "answered 401" in (await sandbox.cli("doctor")).out
    for name, why in [("notes", "`oauth: true`"), ("support", "with a password"), ("suport", "support")]:
        refused = await sandbox.cli("login", name)
        assert refused.code == 2 and why in refused.err


async def test_an_application_needs_no_login_and_proposes_no_files_that_graph_cannot_take(sandbox, provider):
    (sandbox.folder / "out").mkdir()
    (sandbox.folder / "out/big.pdf").write_bytes(bytes(2_000_001))
    send = {"to": CUSTOMER, "subject": "Report", "body": "Attached.", "attachments": ["big.pdf"]}
    sender = {"triggers": [HOOK], "steps": [{"tool": "email.send", "args": send}]}
    application = {"client_secret": "app-secret", "authorize_url": None}
    async with mailbox_at(sandbox, provider, "microsoft", graph=True, **application) as (_, support, _):
        await start(sandbox, {"sender": sender}, mailboxes={"support": support}, files="out")
        assert "signs in as an application" in (await sandbox.cli("login", "support")).err
        await sandbox.hook({})
        assert "can send 2,000,000 bytes" in (await told(sandbox, "blocked"))[-1]
        await sandbox.stop()
