"""Each job in docs/recipes.md, with its configuration and its commands read from that page."""

import json
import re
import shlex
import time
from datetime import datetime, timedelta
from email.message import EmailMessage
from functools import reduce
from zoneinfo import ZoneInfo

import pytest
from ruamel.yaml import YAML

from bot.governance import attention, controls
from bot.sandbox.waiting import until
from policy.actions import Actor, State
from tests.harness import CUSTOMER, OPS, SUPPORT
from tests.manual import ROOT, examples, merged
from tests.payments import KEY, open_payments
from tests.scripted_model import call, in_turns

BASE, *JOBS = re.split(r"^## ", (ROOT / "docs/recipes.md").read_text(), flags=re.MULTILINE)[1:]
SECRET = "recipe-secret"
NEWSLETTER = {"List-Unsubscribe": "<mailto:leave@news.test>", "Precedence": "bulk"}
CALENDAR = (
    "BEGIN:VCALENDAR\nBEGIN:VEVENT\nUID:a\nSUMMARY:Board meeting\nDTSTART:20200103T093000\nDURATION:PT1H\n"
    "RRULE:FREQ=WEEKLY\nEND:VEVENT\nEND:VCALENDAR\n"
)
DRAFTS = in_turns(call("email.reply", body="It takes two days."))


class Team:
    """Follows the page. Only the addresses of servers are changed, to local ones."""

    def __init__(self, sandbox, endpoint):
        self.sandbox, self.endpoint = sandbox, endpoint
        self.stripe = endpoint.url
        self.ines = sandbox.slack.add_person("U0INES", "Ines")
        sandbox.slack.add_channel("C0MAYA", "maya")

    def configure(self, *numbers):
        sandbox, page = self.sandbox, "".join([BASE, *(JOBS[number - 1] for number in numbers)])
        page = page.replace("https://api.stripe.com", self.stripe).replace("${STRIPE_KEY}", KEY)
        page = re.sub(r"https://\w+\.acme\.test", self.endpoint.url, re.sub(r"\$\{\w+\}", SECRET, page))
        settings = reduce(merged, map(YAML(typ="safe").load, examples(page, "yaml")))
        del settings["model"], settings["slack"]
        mailboxes = {name: sandbox.mailbox(box["address"]) for name, box in settings["mailboxes"].items()}
        (sandbox.folder / "help").mkdir(exist_ok=True)
        (sandbox.folder / "help/shipping.md").write_text("# Delivery\n\nDelivery takes two working days.\n")
        (sandbox.folder / "invoices.csv").write_text(*examples(JOBS[7], "csv"))
        (sandbox.folder / "maya.ics").write_text(CALENDAR)
        for calendar in settings.get("calendars", {}).values():
            calendar.update(url=None, file="maya.ics")
        sandbox.configure(**settings | {"mailboxes": mailboxes})

    async def start(self, *numbers, at="Fri 10:00"):
        self.configure(*numbers)
        self._set_clock(at)
        await self.sandbox.write(controls.enable, Actor("maya", "cli"), "everything")
        await self.sandbox.start()

    async def go_on(self, moment):
        """Starting again makes every timer and poll look at the clock."""
        await self.sandbox.stop()
        self._set_clock(moment)
        await self.sandbox.start()

    async def receive(self, subject, sender=CUSTOMER, **headers):
        """Mail that arrives now, by the bot's clock."""
        mail = EmailMessage()
        for name, value in {"From": sender, "To": SUPPORT, "Subject": subject, **headers}.items():
            mail[name] = value
        mail["Message-ID"] = f"<{time.monotonic_ns()}@client.test>"
        mail.set_content("Please have a look.")
        await self.sandbox.mail.accounts.store(SUPPORT, bytes(mail), arrived=self._now())

    async def hook(self, name, **event):
        headers = {"Authorization": f"Bearer {SECRET}"}
        assert (await self.sandbox.http("POST", f"/hooks/{name}", json=event, headers=headers))[0] == 202

    async def types(self, number, start, the_id=""):
        """Run the job's command that starts with these words, and give what it prints."""
        lines = "".join(examples(JOBS[number - 1], "sh")).splitlines()
        [line] = [each for each in lines if each.startswith(f"signoff {start}")]
        output = await self.sandbox.cli(*shlex.split(line.replace("ID", the_id), comments=True)[1:])
        assert output.code == 0, output
        return output.out

    async def posts(self):
        """The channel, once all work is done and all that is owed is posted."""
        await self.sandbox.settle()
        await self.sandbox.delivered()
        return self.sandbox.slack.posts(OPS)

    async def has(self, count, *kinds):
        async def look():
            return len(await self.sandbox.receipts(*kinds)) >= count

        await until(look, f"{count} receipts of {kinds}")

    def _now(self):
        return datetime.fromtimestamp(time.time() + self.sandbox.ahead, ZoneInfo("Europe/Berlin"))

    def _set_clock(self, moment):
        """Move on to the next such weekday and time."""
        day, hour, minute = re.split("[ :]", moment)
        today = self._now().replace(hour=int(hour), minute=int(minute), second=0)
        days = (today + timedelta(days=ahead) for ahead in range(8))
        then = next(each for each in days if f"{each:%a}" == day and each > self._now())
        self.sandbox.ahead = then.timestamp() - time.time()


@pytest.fixture
def team(sandbox, endpoint):
    return Team(sandbox, endpoint)


async def test_the_recipes_fit_in_one_file(team, sandbox):
    team.configure(*range(1, 13))
    assert len(JOBS) == 12
    await team.types(1, "doctor")


async def test_a_trial_shows_the_reply_and_touches_nothing(team, sandbox):
    team.configure(1)
    await team.receive("Where is my order?")
    trial = await team.types(1, "try")
    assert "Where is my order?" in trial and "One of us will answer today." in trial
    assert (sandbox.mail.sent, sandbox.slack.posts(), await sandbox.actions()) == ([], [], [])
    assert [mail.flags for mail in await sandbox.mail.accounts.stored(SUPPORT)] == [frozenset()]


async def test_outages_and_key_customers_ping_and_newsletters_never_do(team, sandbox):
    kinds = {"The site is down": "outage", "Our spring offers": "newsletter"}
    sandbox.model.script = lambda asked: next(
        (kinds[each] for each in kinds if each in asked.text), "question"
    )
    await team.start(2)
    await team.receive("Outage report, weekly", "news@bigco.test", **NEWSLETTER)
    await team.receive("Our spring offers", "sales@bigco.test")
    await team.receive("Do you ship to Norway?")
    await team.receive("The site is down")
    await team.receive("About our contract", "ceo@bigco.test")
    await team.has(2, "finished")
    await team.has(1, "nothing_to_do")  # No step applies to the question about Norway.
    await team.has(1, "proposed")
    posts = [post.words for post in await team.posts()]
    assert len(posts) == 2
    assert all(any(words in post for post in posts) for words in ("The site is down", "About our contract"))
    assert len(sandbox.model.requests) == 4


async def test_any_of_three_teammates_can_approve_a_draft_from_the_help_pages(team, sandbox):
    sandbox.model.script = DRAFTS
    await team.start(3)
    for number, person in enumerate([sandbox.maya, sandbox.omar, team.ines]):
        await team.receive(f"Delivery {number}")
        card = await sandbox.card(f"Delivery {number}")
        assert len(sandbox.mail.sent) == number
        await person.click(card, "Accept")
        await team.has(number + 1, "finished")
    assert [mail.text.splitlines()[0] for mail in sandbox.mail.sent_to(CUSTOMER)] == [
        "It takes two days."
    ] * 3
    assert [each.person for each in await sandbox.receipts("accepted")] == ["maya", "omar", "ines"]
    assert "Delivery takes two working days." in sandbox.model.requests[0].text


async def test_mail_from_friday_afternoon_is_raised_on_monday_within_four_working_hours(team, sandbox):
    await team.start(4, at="Fri 15:30")
    await team.receive("Earlier", "ben@client.test")
    await team.receive("This week", "news@news.test", **NEWSLETTER)
    await team.go_on("Fri 16:00")
    await team.receive("Later")
    await team.go_on("Mon 10:45")
    await team.has(1, "finished")
    [first] = await team.posts()
    assert "ben@client.test has waited" in first.words

    await team.go_on("Mon 11:01")
    await team.has(2, "finished")
    [_, second] = await team.posts()
    assert f"{CUSTOMER} has waited" in second.words


async def test_finance_approves_refunds_by_email_and_a_large_one_needs_two(team, sandbox, endpoint):
    async def approves(address, order):
        letters = await until(lambda: [each for each in sandbox.mail.sent_to(address) if order in each.text])
        await sandbox.mail.reply(letters[0], "approve")

    await team.start(5)
    await team.hook("refunds", order="A-small", amount=500)
    await approves("fay@acme.test", "A-small")
    await team.has(1, "finished")
    assert sandbox.mail.sent_to("carl@acme.test") == []

    await team.hook("refunds", order="A-large", amount=800)
    await approves("fay@acme.test", "A-large")
    await team.has(1, "voted")
    await sandbox.settle()
    assert len(endpoint.received) == 1
    await approves("carl@acme.test", "A-large")
    await team.has(2, "finished")
    assert [request.body["amount"] for request in endpoint.received] == [500, 800]
    assert sandbox.slack.posts() == []


async def test_the_night_and_the_briefer_make_one_message_at_half_past_eight(team, sandbox):
    brief = "Ana waits for her order. " * 12 + "Start with her."
    sandbox.model.script = in_turns(call("email.search", unanswered=True), call("notify", text=brief))
    await team.start(1, 6, at="Mon 22:00")
    for number in range(8):
        await team.receive(f"Where is order {number}?")
    await team.has(8, "proposed")
    await team.go_on("Tue 08:15")
    await team.has(1, "finished")
    assert await team.posts() == []

    await team.go_on("Tue 08:30")
    await until(sandbox.slack.posts, "the brief")
    await sandbox.delivered()
    await team.go_on("Tue 09:05")
    await sandbox.write(attention.post_queues, sandbox.setup.config)
    [digest] = await team.posts()
    assert "8 proposals waiting" in digest.words and brief in digest.words


async def test_an_alert_storm_is_one_card_with_one_fix_until_it_resolves(team, sandbox, endpoint):
    async def storm(numbers, status="firing"):
        for number in numbers:
            labels = {"alertname": "HighErrorRate", "service": "api"}
            await team.hook("alerts", status=status, commonLabels=labels, alerts=[{"pod": number}])

    sandbox.model.script = in_turns(call("restart", service="api"))
    await team.start(7, at="Fri 10:00")
    await storm(range(20))
    await team.go_on("Fri 10:01")
    card = await sandbox.card("Restart a service")
    await storm(range(20, 40))
    await sandbox.card("39 others")
    assert (await team.posts(), len(sandbox.model.requests)) == ([card], 1)

    await storm([40], "resolved")
    await until(lambda: "Accept" not in card.buttons, "the card to be withdrawn")
    assert (await team.posts(), endpoint.received) == ([card], [])


async def test_overdue_rows_are_chased_and_a_paid_row_cancels_its_chaser(team, sandbox):
    await team.start(8)
    unpaid, paid = await sandbox.card("INV-101"), await sandbox.card("INV-102")
    sheet = sandbox.folder / "invoices.csv"
    sheet.write_text(sheet.read_text().replace("2025-01-20,open", "2025-01-20,Paid"))
    await sandbox.maya.click(unpaid, "Accept")
    await until(lambda: "Accept" not in paid.buttons, "the chaser to be withdrawn")
    await team.has(1, "executed")
    assert len(await team.posts()) == 2
    [chaser] = sandbox.mail.sent
    assert chaser.recipients == (CUSTOMER,) and "EUR 1250.50 was due on 2025-01-15" in chaser.text


async def test_five_accepts_and_a_grant_end_the_questions_about_archiving(team, sandbox):
    async def receipt(number):
        await team.receive(f"Your receipt {number}", "no-reply@shop.test")

    await team.start(9)
    for number in range(5):
        await receipt(number)
        await sandbox.maya.click(await sandbox.card(f"Your receipt {number}"), "Accept")
        await team.has(number + 1, "finished")
    await sandbox.slash(sandbox.omar, "digest")
    digest = (await team.posts())[-1]
    await sandbox.omar.click(digest, "Grant")
    await until(lambda: "admin" in sandbox.omar.ephemerals[-1].words, "Omar to be refused")
    [suggestion] = re.findall(r"trust grant (\w+)", await team.types(9, "trust  "))
    await team.types(9, "trust grant", suggestion)
    asked = len(await team.posts())

    await receipt(5)
    await team.has(6, "finished")
    assert len(await sandbox.mail.accounts.stored(SUPPORT, "Archive")) == 6
    assert (len(await team.posts()), len(await sandbox.receipts("proposed"))) == (asked, 5)


async def test_it_can_be_explained_paused_capped_and_killed(team, sandbox):
    sandbox.model.script = DRAFTS
    await team.start(3, 10)
    await team.receive("Where is my order?")
    await sandbox.omar.click(await sandbox.card("Where is my order?"), "Accept")
    await team.has(1, "finished")
    story = await team.types(10, "why")
    assert "omar" in story and "Where is my order?" in story

    await team.types(10, "pause")
    await team.receive("During the pause")
    await team.has(2, "received")
    await sandbox.settle()
    assert not any("During the pause" in asked.text for asked in sandbox.model.requests)
    await team.types(10, "resume")
    card = await sandbox.card("During the pause")

    await team.types(10, "budget set")
    await team.receive("Over the budget")
    await team.has(3, "received")
    await sandbox.settle()
    assert not any("Over the budget" in asked.text for asked in sandbox.model.requests)

    await team.types(10, "kill")
    await until(lambda: "Accept" not in card.buttons, "the card to be cancelled")
    assert (len(sandbox.mail.sent), await sandbox.actions(State.PENDING)) == (1, [])


async def test_a_personal_assistant_answers_reminds_writes_and_follows_up(team, sandbox):
    async def asks(words, *turns, hears):
        sandbox.model.script = in_turns(*turns)
        await sandbox.maya.dm(words)
        await told(hears)

    async def told(words):
        await until(lambda: any(words in post.words for post in sandbox.slack.posts(direct)), words)

    await team.start(11, at="Fri 10:00")
    direct = sandbox.maya.direct_channel
    await asks("What is on today?", call("calendar.events"), "The **board**.", hears="The board.")
    assert "Board meeting" in sandbox.model.requests[-1].results[0]
    await asks(
        "Remind me to call Ben", call("remind", text="Call Ben", at="6h"), "At four.", hears="At four."
    )
    mail = call("email.send", mailbox="maya", to=CUSTOMER, subject="Tuesday", body="Does Tuesday work?")
    await asks("Ask Ana about Tuesday", mail, "Sent.", hears="Waiting for maya")
    await sandbox.maya.click(await sandbox.card("Does Tuesday work?", "C0MAYA"), "Accept")
    await told("Sent.")

    sandbox.model.script = in_turns(call("email.reply", body="Any news on Tuesday?"))
    await team.go_on("Tue 10:00")
    await told("⏰ Call Ben")
    await sandbox.maya.click(await sandbox.card("Any news on Tuesday?", "C0MAYA"), "Accept")
    first, follow_up = await until(lambda: sandbox.mail.sent[1:] and sandbox.mail.sent)
    assert follow_up.message["In-Reply-To"] == first.message["Message-ID"]
    assert (follow_up.recipients, sandbox.slack.posts(OPS)) == ((CUSTOMER,), [])


async def test_a_mail_leads_to_a_look_up_one_refund_and_a_reply(team, sandbox):
    def clerk(asked):
        def found(name):
            return json.loads(re.search(r"\[\s*\{.*\}\s*\]", asked.results[-1], re.DOTALL)[0])[0][name]

        turns = [
            lambda: call("find_customer", email=CUSTOMER),
            lambda: call("list_orders", customer=found("id")),
            lambda: call("refund_charge", charge=found("charge"), order=found("order"), amount=19.99),
            lambda: call("email.reply", body="We have refunded 19.99 EUR."),
            lambda: "Done.",
        ]
        return turns[asked.turn]()

    async with open_payments(sandbox.folder) as stripe:
        await stripe.charge("bo@client.test", 900, "A-1041")
        charge = await stripe.charge(CUSTOMER, 4990, "A-1042")
        sandbox.model.script, team.stripe = clerk, stripe.url
        await team.start(12)
        await team.receive("Refund for a broken mug")
        card = await sandbox.card("Refund 19.99 EUR on order A-1042")
        assert "amount=1999\nmetadata[order]=A-1042" in card.words and KEY not in card.words
        assert (await stripe.ask("refunds"))["data"] == []

        for person in (sandbox.maya, sandbox.omar):
            await person.click(card, "Accept")
        reply = await sandbox.card("We have refunded")
        await sandbox.restart()
        await sandbox.maya.click(reply, "Accept")
        await team.has(1, "finished")
        [refund] = (await stripe.ask("refunds"))["data"]
    assert (refund["charge"], refund["amount"]) == (charge["id"], 1999)
    assert refund["metadata"] == {"order": "A-1042", "source": "signoff"}
    assert refund["id"] in sandbox.model.requests[3].results[-1]
    assert "payment_method" not in sandbox.model.requests[3].text
    assert [mail.recipients for mail in sandbox.mail.sent] == [(CUSTOMER,)]
