import pytest

from bot.governance import decide as resolve
from bot.sandbox.waiting import until
from connectors.email.decoding import html_text
from connectors.email.parsing import parse
from policy.actions import State
from tests.bot.mailboxes.driving import MAYA, accept, decide, in_state, playbook, run, settled, told
from tests.connectors.email.raw import raw_mail, through_group
from tests.connectors.email.test_contents import case
from tests.harness import CUSTOMER, HOOK, REPLIER, SUPPORT

BEN = "ben@client.test"
SIGNED = {"name": "Acme Support", "signature": "Acme <Coffee>\nacme.test\n"}
FORGED = b"Authentication-Results: mx.acme.test; dmarc=fail header.from=acme.test\n"


async def drafted(sandbox, raw, worker=REPLIER, **mailbox):
    await run(sandbox, worker, mailbox)
    await sandbox.mail.accounts.store(SUPPORT, raw)
    return await in_state(sandbox, State.PENDING)


def edit(sandbox, action, **changes):
    return sandbox.write(resolve.edit, sandbox.setup, MAYA, action.id, changes)


async def test_a_reply_looks_like_a_persons_and_keeps_those_in_copy(sandbox):
    action = await drafted(sandbox, case("with-cc"), playbook(("email.reply", {"body": "1 < 2"})), **SIGNED)
    assert action.preview.facts == {
        "From": f"Acme Support <{SUPPORT}>",
        "To": CUSTOMER,
        "Cc": BEN,
        "Subject": "Re: Invoice address",
        "Quoted below": "Their message",
        "Signature": "Acme <Coffee>\nacme.test",
    }
    [warning] = action.preview.warnings
    assert BEN in warning and "never written" in warning
    assert (await accept(sandbox)).outcome == f"Sent to {CUSTOMER} and {BEN}."

    [reply] = sandbox.mail.sent
    mail = reply.message
    assert (reply.recipients, mail["From"], mail["Cc"]) == ((CUSTOMER, BEN), f"Acme Support <{SUPPORT}>", BEN)
    assert (mail["Auto-Submitted"], mail["X-Auto-Response-Suppress"]) == (None, None)
    for text in (reply.text, html_text(mail.get_body(["html"]).get_content())):
        *own, introduction, quote = filter(None, text.splitlines())
        assert own == ["1 < 2", "Acme <Coffee>", "acme.test"]
        assert introduction.endswith(f"Ana Silva <{CUSTOMER}> wrote:")
        assert quote == "> I am away from tomorrow, so please keep Ben in copy. He will pay it."
    assert parse(reply.raw).automation == "Signoff sent it"


async def test_a_signature_is_not_given_twice(sandbox):
    send = {"to": CUSTOMER, "subject": "Hi", "body": "Hello\nAcme"}
    await run(sandbox, playbook(("email.send", send), triggers=[HOOK]), {"signature": "Acme"})
    await sandbox.hook({})
    assert "Signature" not in (await accept(sandbox)).preview.facts
    [mail] = sandbox.mail.sent
    assert (mail.text.split(), mail.message["Auto-Submitted"]) == (["Hello", "Acme"], None)


async def test_a_reply_goes_as_it_was_shown_when_a_signature_is_added_later(sandbox):
    await drafted(sandbox, raw_mail())
    await sandbox.stop()
    await run(sandbox, REPLIER, SIGNED)
    assert (await accept(sandbox)).state is State.EXECUTED
    [mail] = sandbox.mail.sent
    assert (mail.message["From"], "Coffee" in mail.text) == (SUPPORT, False)


@pytest.mark.parametrize(
    ("headers", "reached"),
    [
        ({"To": f"{BEN}, Support+x@acme.test", "Cc": f"{CUSTOMER}, {BEN}, noreply@x.test"}, [CUSTOMER, BEN]),
        ({"To": "alias@acme.test", "Cc": BEN}, [CUSTOMER, BEN]),
        (
            {"To": "help@acme.test, omar@acme.test", **through_group("help@acme.test")},
            [CUSTOMER, "omar@acme.test"],
        ),
        ({"Cc": ", ".join(f"p{n}@client.test" for n in range(200))}, [CUSTOMER]),
    ],
)
async def test_a_reply_copies_neither_the_mailbox_nor_a_crowd(sandbox, headers, reached):
    assert (await drafted(sandbox, raw_mail(**headers))).call.destination == reached


async def test_the_allowlist_binds_those_in_copy_and_an_approvers_edit(sandbox):
    workspace = {"review": {}, "allow": {"recipients": ["*@client.test"]}}
    await sandbox.run(
        {"helper": REPLIER},
        workspace,
        slack=None,
        model=None,
        mailboxes={"support": sandbox.mailbox(SUPPORT)},
    )
    await sandbox.mail.accounts.store(SUPPORT, raw_mail(Cc=f"eve@evil.test, {BEN}"))
    action = await in_state(sandbox, State.PENDING)
    assert action.preview.warnings[-1].endswith("cannot write there: eve@evil.test.")
    for name in ("to", "cc"):
        assert "allowlist" in (await edit(sandbox, action, **{name: "eve@evil.test"})).text
    await accept(sandbox)
    assert sandbox.mail.sent[0].recipients == (CUSTOMER, BEN)


@pytest.mark.parametrize(
    ("changes", "reached"),
    [
        ({"cc": None}, (CUSTOMER,)),
        ({"cc": "Nobody"}, (CUSTOMER,)),
        ({"to": BEN}, (BEN,)),
        ({"cc": f"Cy@client.test; {CUSTOMER}"}, (CUSTOMER, "cy@client.test")),
        ({"body": "Other words"}, (CUSTOMER, BEN)),
    ],
)
async def test_an_approver_edits_the_recipients(sandbox, changes, reached):
    answer = await edit(sandbox, await drafted(sandbox, case("with-cc")), **changes)
    assert (await settled(sandbox, answer.action)).state is State.EXECUTED
    assert [mail.recipients for mail in sandbox.mail.sent] == [reached]


async def test_an_edit_needs_plain_addresses_and_somebody_in_to(sandbox):
    action = await drafted(sandbox, case("with-cc"))
    assert list((await edit(sandbox, action, to=None)).errors) == ["to"]
    assert list((await edit(sandbox, action, cc="a@x.test\r\nBcc: b@x.test")).errors) == ["cc"]


async def test_a_colleagues_forward_is_answered_to_the_customer_without_the_cover_note(sandbox):
    action = await drafted(sandbox, case("colleague-forwards"))
    assert action.preview.warnings == [
        f"omar@acme.test forwarded this. The reply goes to {CUSTOMER}, whom the forwarded text names."
    ]
    await accept(sandbox)
    [mail] = sandbox.mail.sent
    assert (mail.recipients, mail.subject) == ((CUSTOMER,), "Re: Broken hinge")
    assert b"Came to me" not in mail.raw


async def test_a_forged_forward_does_not_choose_the_recipient(sandbox):
    action = await drafted(sandbox, FORGED + case("colleague-forwards"))
    assert action.call.destination == ["omar@acme.test"]
    assert "may be forged: it failed DMARC" in action.preview.warnings[0]


async def test_a_strangers_forward_is_answered_to_the_stranger(sandbox):
    raw = case("colleague-forwards").replace(b"Omar <omar@acme.test>", b"Omar <omar@evil.test>")
    assert (await drafted(sandbox, raw)).call.destination == ["omar@evil.test"]


@pytest.mark.parametrize("name", ["form-auto-generated", "form-list-unsubscribe"])
async def test_a_contact_form_is_answered_to_its_visitor(sandbox, name):
    worker = REPLIER | {"triggers": [{"email": "support", "when": "not event.bulk and not event.automated"}]}
    action = await drafted(sandbox, case(name), worker, forms=["Forms@acme.test"])
    assert action.call.destination == [CUSTOMER]
    assert f"the form forms@acme.test. The reply goes to {CUSTOMER}" in action.preview.warnings[0]
    await accept(sandbox)
    assert sandbox.mail.sent[0].recipients == (CUSTOMER,)


@pytest.mark.parametrize("name", ["form-auto-generated", "form-list-unsubscribe"])
async def test_a_person_is_told_of_a_form_that_is_not_configured(sandbox, name):
    question = await drafted(sandbox, case(name))
    [why] = question.preview.facts.values()
    assert CUSTOMER in why and "add forms@acme.test to mailboxes.support.forms" in why
    await decide(sandbox, resolve.ignore, question)
    assert sandbox.mail.sent == []


async def test_a_newsletter_with_a_reply_address_troubles_nobody(sandbox):
    await run(sandbox)
    news = raw_mail(
        From="news@mail.shop.test", Reply_To="hello@shop.test", List_Unsubscribe="<mailto:x@shop.test>"
    )
    await sandbox.mail.accounts.store(SUPPORT, news)
    await told(sandbox, "ended")
    assert await sandbox.actions() == []


@pytest.mark.parametrize(
    ("was_in_copy", "replies_to_all", "joins"),
    [(True, True, True), (True, False, False), (False, True, False)],
)
async def test_someone_in_copy_who_replies_to_all_goes_on_with_the_conversation(
    sandbox, was_in_copy, replies_to_all, joins
):
    await run(sandbox, playbook(("email.reply", {"body": "{{ thread }} / {{ event.text }}"})))
    first = await sandbox.mail.write(
        CUSTOMER, SUPPORT, "Parcel", "It is lost.", {"Cc": BEN} if was_in_copy else {}
    )
    draft = await in_state(sandbox, State.PENDING)
    headers = {"In-Reply-To": first.message["Message-ID"]} | ({"Cc": CUSTOMER} if replies_to_all else {})
    await sandbox.mail.write(BEN, SUPPORT, "Re: Parcel", "We found it.", headers)

    async def answer_to_ben():
        return [each for each in await sandbox.actions(State.PENDING) if each.id != draft.id]

    [second] = await until(answer_to_ben)
    assert ("It is lost." in second.call.args["body"]) == was_in_copy
    assert len(await sandbox.actions(State.WITHDRAWN)) == joins
    await decide(sandbox, resolve.accept, second)
    assert (await settled(sandbox, second)).state is State.EXECUTED


@pytest.mark.parametrize(("cc", "is_shown"), [(BEN, True), (None, False)])
async def test_a_reply_that_was_kept_from_someone_in_copy_is_not_read_for_them(sandbox, cc, is_shown):
    await run(sandbox, playbook(("email.reply", {"body": "{{ thread }} / {{ event.text }}"})))
    first = await sandbox.mail.write(CUSTOMER, SUPPORT, "Parcel", "It is lost.", {"Cc": BEN})
    await edit(sandbox, await in_state(sandbox, State.PENDING), body="The door code is 4711.", cc=cc)
    await in_state(sandbox, State.EXECUTED)
    headers = {"In-Reply-To": first.message["Message-ID"], "Cc": CUSTOMER}
    await sandbox.mail.write(BEN, SUPPORT, "Re: Parcel", "Any news?", headers)
    assert ("door code" in (await in_state(sandbox, State.PENDING)).call.args["body"]) == is_shown
