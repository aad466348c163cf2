import pytest

MAILBOX = "mailboxes: {support: {address: support@acme.test, %s}}"
SERVERS = 'imap: "imaps://acme.test", smtp: "smtps://acme.test"'


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (MAILBOX % "provider: gmail, graph: true, oauth: {client_id: id}", "needs `provider: microsoft`"),
        (MAILBOX % (SERVERS + ', oauth: {client_id: id, token_url: "https://acme.test"}'), "authorize_url"),
        ("mcp: {notes: {command: notes, oauth: true}}", "is for a server at a `url`"),
        ('mcp: {notes: {url: "https://a.test", oauth: true, headers: {Authorization: x}}}', "in place of"),
        ('mcp: {notes: {url: "http://a.test", oauth: true}}', "is not encrypted"),
    ],
)
def test_a_sign_in_that_cannot_work_is_refused(refusal, text, why):
    assert why in refusal(text)
