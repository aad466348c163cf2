from contextlib import closing
from email.message import EmailMessage

import pytest

from connectors.email import graph, searching
from connectors.email.account import Graph, ServerAddress
from connectors.email.composing import Outgoing
from connectors.email.mailbox import Mailbox
from connectors.errors import Rejected, Unauthorized, Unavailable, Uncertain
from connectors.oauth import OAuth
from tests.connectors.email.conftest import SUPPORT, account_on
from tests.connectors.email.test_oauth import provider  # noqa: F401
from tests.exchange import NOT_CONNECTED, THROTTLED, exchange_before, graph_error

MAIL = Outgoing(
    to=["ana@client.test"], cc=["ben@client.test"], subject="Hello", text="Hello", message_id="<1@acme.test>"
)


@pytest.fixture
async def exchange(server):
    async with exchange_before(server) as exchange:
        yield exchange


@pytest.fixture
def mailbox(server, exchange, provider):  # noqa: F811
    oauth = OAuth(token_url=provider.oauth.token_url, client_id="id", client_secret="secret")
    servers = exchange.servers
    account = account_on(
        server,
        imap=ServerAddress.at(servers["imap"]),
        credential=oauth,
        graph=Graph(servers["graph_url"], oauth),
    )
    with closing(Mailbox(account)) as mailbox:
        yield mailbox


async def store(server, subject, text="Hello", *ancestors):
    message = EmailMessage()
    message["From"], message["Subject"], message["Message-ID"] = "ana@client.test", subject, f"<{subject}@t>"
    if ancestors:
        message["In-Reply-To"], message["References"] = ancestors[-1], " ".join(ancestors)
    message.set_content(text, cte="quoted-printable")
    await server.accounts.store(SUPPORT, bytes(message))


async def found(mailbox, *words):
    return [mail.message.subject async for mail in mailbox.search("INBOX", words=words)]


@pytest.mark.parametrize("command", [b"AUTHENTICATE", b"EXAMINE", b"SEARCH", b"FETCH"])
@pytest.mark.parametrize(("refusal", "wait"), [(THROTTLED % 89117, 89.117), (NOT_CONNECTED, None)])
async def test_throttling_passes_and_says_how_long_to_wait(server, exchange, mailbox, command, refusal, wait):
    await store(server, "a")
    exchange.refusals[command] = refusal
    with pytest.raises(Unavailable) as failure:
        await found(mailbox)
    assert (type(failure.value), failure.value.retry_after) == (Unavailable, wait)
    assert await found(mailbox) == ["a"]


async def test_words_with_accents_are_found_where_the_server_refuses_them(server, mailbox):
    for subject, text in [("a", "Grüße aus Köln"), ("b", "Grüße aus Bonn"), ("c", "Un CAFE\u0301, order 7")]:
        await store(server, subject, text)
    assert await found(mailbox, "grüße") == ["b", "a"]
    assert await found(mailbox, "aus Köln") == ["a"]
    assert await found(mailbox, "café", "order") == ["c"]
    assert await found(mailbox, "Zürich") == []


async def test_a_search_that_could_not_look_at_everything_does_not_claim_that_there_is_nothing(
    server, mailbox, monkeypatch
):
    monkeypatch.setattr(searching, "MOST_CHECKED", 1)
    await store(server, "a", "Köln, invoice")
    await store(server, "b")
    with pytest.raises(Rejected, match="Older ones were not looked at"):
        await found(mailbox, "Köln")
    assert await found(mailbox, "Köln", "invoice") == ["a"]


async def test_a_thread_is_found_without_searching_its_references(server, mailbox):
    await store(server, "a")
    await store(server, "b", "Hello", "<a@t>")
    await store(server, "c", "Hello", "<a@t>", "<b@t>")
    await store(server, "other")
    assert [mail.message.subject for mail in await mailbox.replies_to("INBOX", "<a@t>", 0)] == ["c", "b"]
    ancestors = [*(f"<{number}@t>" for number in range(12)), "<a@t>"]
    assert [mail.message.subject for mail in await mailbox.threads_of("INBOX", [ancestors], 9)] == [
        "c",
        "b",
        "a",
    ]


async def test_graph_sends_once_and_files_the_only_copy(server, exchange, mailbox):
    await mailbox.check()
    await mailbox.send(MAIL)
    assert exchange.sent == [["ana@client.test", "ben@client.test"]]
    assert len(await server.accounts.stored(SUPPORT, "Sent")) == 1


@pytest.mark.parametrize(
    ("status", "kind"),
    [(400, Rejected), (401, Unauthorized), (404, Unauthorized), (429, Unavailable), (504, Uncertain)],
)
async def test_each_answer_of_graph_says_whether_the_mail_may_have_gone(exchange, mailbox, status, kind):
    exchange.graph_faults.append(graph_error(status, "SomeCode", {"Retry-After": "7"}))
    with pytest.raises(kind, match=f"{status} SomeCode") as failure:
        await mailbox.send(MAIL)
    assert type(failure.value) is kind
    assert getattr(failure.value, "retry_after", None) == (7 if status == 429 else None)


async def test_a_lost_answer_from_graph_is_uncertain_and_nothing_is_sent_again(exchange, mailbox):
    exchange.graph_faults.append("drop")
    with pytest.raises(Uncertain, match="look in the Sent folder"):
        await mailbox.send(MAIL)
    assert len(exchange.sent) == 1


async def test_graph_is_given_nothing_that_is_too_large_or_stopped_at_the_last_step(
    exchange, mailbox, monkeypatch
):
    async def stop():
        raise Unavailable("Not today.")

    with pytest.raises(Unavailable, match="Not today"):
        await mailbox.send(MAIL, last_step=stop)
    monkeypatch.setattr(graph, "MOST_BYTES", 100)
    with pytest.raises(Rejected, match="over Microsoft Graph's"):
        await mailbox.send(MAIL)
    assert exchange.sent == []


async def test_a_check_finds_that_graph_may_not_send(exchange, mailbox):
    exchange.admits = lambda token, service: service == "outlook"
    with pytest.raises(Unauthorized, match=r"has Mail\.Send"):
        await mailbox.check()
