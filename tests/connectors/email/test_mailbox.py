import asyncio
from contextlib import asynccontextmanager, closing

import pytest

from bot.sandbox.waiting import until
from connectors.email import imap, links, mime
from connectors.email.account import ServerAddress
from connectors.email.composing import Outgoing
from connectors.email.mailbox import Mailbox
from connectors.email.places import Unread
from connectors.errors import Rejected, Unauthorized, Unavailable, Uncertain
from tests.connectors.email.conftest import SUPPORT, account_on, subjects_after
from tests.connectors.email.raw import nested_mail, raw_mail


class Relay:
    """Carries IMAP to the server, and can fall silent as a dead link does: no data, and no closing."""

    def __init__(self):
        self.downloaded = 0
        self.silence_at = None
        self.links = []
        self.silent = set()

    async def carry(self, reader, writer, link):
        while data := await reader.read(65536):
            self.downloaded += len(data)
            if link not in self.silent:
                writer.write(data)
            if self.silence_at and self.silence_at in data:
                self.silent.add(link)


@asynccontextmanager
async def relayed(server):
    relay = Relay()

    async def connect(near_reader, near_writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", server.imap_port)
        relay.links.append(near_writer)
        with closing(near_writer), closing(far_writer):
            await asyncio.gather(
                relay.carry(near_reader, far_writer, near_writer),
                relay.carry(far_reader, near_writer, near_writer),
                return_exceptions=True,
            )

    with closing(await asyncio.start_server(connect, "127.0.0.1", 0)) as listener:
        address = ServerAddress("127.0.0.1", listener.sockets[0].getsockname()[1], tls=False)
        with closing(Mailbox(account_on(server, imap=address))) as mailbox:
            yield relay, mailbox


async def newest(mailbox, folder="INBOX"):
    return await anext(mailbox.search(folder))


async def test_only_mail_beyond_the_cursor_is_read_and_none_is_marked_as_read(server, mailbox):
    await server.accounts.store(SUPPORT, raw_mail("backlog"))
    cursor = await mailbox.end("INBOX")
    assert await subjects_after(mailbox, cursor) == ([], cursor)
    await server.accounts.store(SUPPORT, raw_mail("one"))
    await server.accounts.store(SUPPORT, raw_mail("two :)"))
    subjects, cursor = await subjects_after(mailbox, cursor)
    assert subjects == ["one", "two :)"]
    assert await subjects_after(mailbox, cursor) == ([], cursor)
    assert [each.flags for each in await server.accounts.stored(SUPPORT)] == [frozenset()] * 3


async def test_mail_beyond_the_limits_is_refused_from_its_start_and_the_next_is_read(server, monkeypatch):
    monkeypatch.setattr(mime, "MOST_BYTES", 3_000_000)
    async with relayed(server) as (relay, mailbox):
        cursor = await mailbox.end("INBOX")
        for raw in (raw_mail("huge", "x" * 4_000_000), nested_mail(30, "x" * 2_000_000), raw_mail("next")):
            await server.accounts.store(SUPPORT, raw)
        huge, nested, following = [m async for batch in mailbox.after("INBOX", cursor) for m in batch.mails]
    assert (type(huge), huge.subject, huge.sender) == (Unread, "huge", "ana@client.test")
    assert ("the limit is 3 MB" in huge.reason, "nested" in nested.reason) == (True, True)
    assert following.message.subject == "next"
    assert relay.downloaded < 200_000


async def test_nesting_that_begins_late_is_refused_without_downloading_the_rest(server):
    filler = "x" * 78 + "\r\n"
    late = nested_mail(30, filler * 60_000).replace(b"--b0", (filler * 2000).encode() + b"--b0", 1)
    async with relayed(server) as (relay, mailbox):
        cursor = await mailbox.end("INBOX")
        await server.accounts.store(SUPPORT, late)
        [nested] = [mail async for batch in mailbox.after("INBOX", cursor) for mail in batch.mails]
    assert "nested" in nested.reason
    assert relay.downloaded < len(late) / 3


async def test_a_session_that_the_server_ended_is_replaced_unnoticed(server, mailbox):
    cursor = await mailbox.end("INBOX")
    await server.drop_links()
    await server.accounts.store(SUPPORT, raw_mail("one"))
    assert (await subjects_after(mailbox, cursor))[0] == ["one"]


async def test_a_link_that_ended_just_before_listening_began_is_missed_at_once(server):
    link = await imap.Connection.open(account_on(server), None)
    await server.drop_links()
    await until(lambda: not link.is_open)
    with pytest.raises(imap.LinkLost):
        await asyncio.wait_for(link.idle(links.IDLE_RENEWAL, lambda: None), 10)


async def test_a_silently_dead_link_is_replaced_for_reading_and_for_listening(server, monkeypatch):
    monkeypatch.setattr(imap, "TIMEOUT", 0.5)
    monkeypatch.setattr(links, "IDLE_RENEWAL", 0.1)
    async with relayed(server) as (relay, mailbox):
        cursor = await mailbox.end("INBOX")
        news = asyncio.Event()
        listening = asyncio.create_task(mailbox.listen("INBOX", news.set))
        await news.wait()
        relay.silent.update(relay.links)
        await server.accounts.store(SUPPORT, raw_mail("one"))
        while len(relay.links) < 3:
            news.clear()
            await news.wait()
        assert (await subjects_after(mailbox, cursor))[0] == ["one"]
        listening.cancel()


async def test_a_change_whose_answer_is_lost_is_uncertain_and_not_repeated(server, monkeypatch):
    monkeypatch.setattr(imap, "TIMEOUT", 0.5)
    await server.accounts.store(SUPPORT, raw_mail())
    async with relayed(server) as (relay, mailbox):
        relay.silence_at = b"UID MOVE"
        with pytest.raises(Uncertain):
            await mailbox.move((await newest(mailbox)).entry.place, "", "Archive")
    assert len(await server.accounts.stored(SUPPORT, "Archive")) == 1


async def test_a_wrong_password_says_so_without_showing_it(server):
    with pytest.raises(
        Unauthorized, match=r"Check the username support@acme\.test and the password"
    ) as refusal:
        await Mailbox(account_on(server, credential="hunter2")).check()
    assert "hunter2" not in str(refusal.value)


async def test_a_server_that_is_down_is_unavailable(server, mailbox):
    await server.stop()
    with pytest.raises(Unavailable, match="cannot be reached"):
        await mailbox.end("INBOX")


async def test_search_finds_all_words_newest_first_and_takes_them_as_text(server, mailbox):
    for subject, body in [("a", "red fox"), ("b", "red hen"), ("c", 'fox, red "x") ALL')]:
        await server.accounts.store(SUPPORT, raw_mail(subject, body))

    async def found(*words):
        return [mail.message.subject async for mail in mailbox.search("INBOX", words=words)]

    assert await found("red", "fox") == ["c", "a"]
    assert await found('"x") ALL') == ["c"]
    assert await found("x\r\nA1 DELETE Archive") == []
    assert "Archive" in await mailbox.folders()


async def test_a_moved_message_is_found_again_by_its_id(server, mailbox):
    await server.accounts.store(SUPPORT, raw_mail())
    mail = await newest(mailbox)
    place, message_id = mail.entry.place, mail.message.message_id
    await mailbox.move(place, message_id, "Archive")
    with pytest.raises(Rejected, match="no longer in INBOX"):
        await mailbox.flag(place, message_id, on=True)
    await mailbox.move(place._replace(folder="Archive", validity=0), message_id, "INBOX")
    assert await mailbox.flag(place, message_id, on=True) is False
    assert [each.flags for each in await server.accounts.stored(SUPPORT)] == [{"\\Flagged"}]


async def test_deleting_leaves_what_others_have_marked_for_deletion(server, mailbox):
    await server.accounts.store(SUPPORT, raw_mail("theirs"), flags=["\\Deleted"])
    await server.accounts.store(SUPPORT, raw_mail("ours"))
    await mailbox.delete((await newest(mailbox)).entry.place, "")
    assert [each.message["Subject"] for each in await server.accounts.stored(SUPPORT)] == ["theirs"]


async def test_a_draft_is_filed_and_not_sent(server, mailbox):
    assert await mailbox.save_draft(Outgoing(to=["ana@client.test"], subject="Hi", text="Hi")) == "Drafts"
    [draft] = await server.accounts.stored(SUPPORT, "Drafts")
    assert ("\\Draft" in draft.flags, server.sent) == (True, [])
