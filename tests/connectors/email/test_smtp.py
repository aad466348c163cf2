import asyncio
import ssl
from contextlib import closing
from dataclasses import replace
from unittest.mock import AsyncMock

import pytest
import trustme
from aiosmtpd.handlers import Sink
from aiosmtpd.smtp import SMTP, AuthResult

from bot.sandbox.mail.submission import Submission
from bot.sandbox.waiting import until
from connectors.email import smtp
from connectors.email.account import ServerAddress
from connectors.email.composing import AttachedFile, Outgoing
from connectors.email.mailbox import Mailbox
from connectors.errors import Rejected, Unauthorized, Unavailable, Uncertain
from tests.connectors.email.conftest import SUPPORT, account_on

MAIL = Outgoing(to=["ana@client.test", "bo@client.test"], subject="Hi", text="Hi", message_id="<1@acme.test>")
LARGE = replace(MAIL, text="Hi\n.\n..\nQUIT\n", files=[AttachedFile("a.bin", bytes(range(256)) * 3_000)])


async def test_a_sent_message_is_filed_in_sent(server, mailbox):
    assert await mailbox.send(MAIL) == ({}, "")
    [sent], [filed] = server.sent, await server.accounts.stored(SUPPORT, "Sent")
    assert (sent.recipients, sent.raw) == (tuple(MAIL.to), filed.raw)


async def test_no_second_copy_is_filed_where_the_server_filed_one(server, mailbox):
    server.faults.after_data = lambda: server.accounts.store(SUPPORT, server.sent[0].raw, "Sent")
    await mailbox.send(MAIL)
    assert len(await server.accounts.stored(SUPPORT, "Sent")) == 1


@pytest.mark.parametrize("files_it", [True, False], ids=["a little later", "for whoever signed in"])
async def test_a_microsoft_mailbox_gets_one_copy_wherever_the_server_files_its_own(
    server, mailbox, monkeypatch, files_it
):
    monkeypatch.setattr("connectors.email.mailbox._MICROSOFT", (mailbox.account.smtp.host,))
    monkeypatch.setattr("connectors.email.mailbox.FILING_WAITS", (0.3, 0.3))
    sending = asyncio.create_task(mailbox.send(MAIL))
    [sent] = await until(lambda: server.sent)
    if files_it:
        await asyncio.sleep(0.1)
        await server.accounts.store(SUPPORT, sent.raw, "Sent")
    await sending
    assert len(await server.accounts.stored(SUPPORT, "Sent")) == 1


async def test_failing_to_file_a_copy_does_not_fail_the_send(server):
    with closing(Mailbox(account_on(server, folders={"sent": "Missing"}))) as mailbox:
        assert "refused" in (await mailbox.send(MAIL)).not_filed
    assert len(server.sent) == 1


async def test_a_failure_before_the_hand_over_may_be_retried(server, mailbox):
    server.faults.fail_before_data = 1
    with pytest.raises(Unavailable, match="451"):
        await mailbox.send(MAIL)
    assert server.sent == []


@pytest.mark.parametrize("mail", [MAIL, LARGE], ids=["small", "large"])
async def test_a_failure_after_the_hand_over_is_uncertain_and_not_retried(server, mailbox, mail):
    server.faults.drop_after_data = 1
    with pytest.raises(Uncertain):
        await mailbox.send(mail)
    assert len(server.sent) == 1


async def test_a_large_message_arrives_whole_with_its_dots(server, mailbox):
    await mailbox.send(LARGE, keep_copy=False)
    [sent] = server.sent
    [file] = sent.message.iter_attachments()
    assert (sent.text, file.get_content()) == (LARGE.text, LARGE.files[0].content)


async def test_a_large_message_that_the_server_turns_down_is_rejected(server, mailbox, monkeypatch):
    monkeypatch.setattr(Submission, "handle_DATA", AsyncMock(return_value="554 5.7.1 Not this file"))
    with pytest.raises(Rejected, match="Not this file"):
        await mailbox.send(LARGE)


async def test_refused_recipients_are_reported_and_the_others_get_it(server, mailbox):
    server.faults.refused_recipients.add("bo@client.test")
    assert list((await mailbox.send(MAIL)).refused) == ["bo@client.test"]
    with pytest.raises(Rejected, match="refused every recipient"):
        await mailbox.send(replace(MAIL, to=["bo@client.test"]))
    assert [each.recipients for each in server.sent] == [("ana@client.test",)]


async def test_a_wrong_password_is_unauthorized(server):
    with pytest.raises(Unauthorized, match="refused to sign in"):
        await Mailbox(account_on(server, credential="wrong")).send(MAIL)


async def test_a_server_elsewhere_gets_no_password_without_tls(server, mailbox, monkeypatch):
    monkeypatch.setattr(ServerAddress, "is_loopback", False)
    with pytest.raises(Unauthorized, match="no safe way to sign in"):
        await mailbox.send(MAIL)
    with pytest.raises(Unauthorized, match="without TLS"):
        await mailbox.folders()


@pytest.mark.parametrize("implicit", [True, False])
async def test_tls_is_used_and_the_certificate_is_checked(server, tmp_path, implicit):
    authority, context, logins = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), []
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "right.pem")
    trustme.CA().cert_pem.write_to_path(tmp_path / "wrong.pem")

    def admit(link, *_):
        logins.append(link.transport.get_extra_info("ssl_object") is not None)
        return AuthResult(success=True)

    def serve():
        upgrade = None if implicit else context
        return SMTP(Sink(), hostname="t", tls_context=upgrade, authenticator=admit, auth_require_tls=False)

    loop = asyncio.get_running_loop()
    with closing(
        await loop.create_server(serve, "127.0.0.1", 0, ssl=context if implicit else None)
    ) as listener:
        account = account_on(
            server, smtp=ServerAddress("127.0.0.1", listener.sockets[0].getsockname()[1], implicit)
        )
        with pytest.raises(Unauthorized, match="not trusted"):
            await smtp.check(replace(account, ca_file=tmp_path / "wrong.pem"), None)
        await smtp.check(replace(account, ca_file=tmp_path / "right.pem"), None)
    assert logins == [True]


async def test_a_relay_that_asks_for_no_password_takes_the_mail(server):
    listener = await asyncio.get_running_loop().create_server(
        lambda: SMTP(Sink(), hostname="t"), "127.0.0.1", 0
    )
    relay = ServerAddress(*listener.sockets[0].getsockname(), tls=False)
    with closing(listener):
        assert (
            await smtp.submit(account_on(server, smtp=relay), None, ["ana@client.test"], b"\r\nHi\r\n") == {}
        )
