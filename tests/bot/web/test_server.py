import hmac
import socket
import threading
import time
from base64 import b64encode
from datetime import UTC, datetime
from io import BytesIO
from urllib.parse import urlencode

import orjson
import pytest
from prometheus_client.parser import text_string_to_metric_families
from standardwebhooks import Webhook

from bot import app
from bot.config.errors import ConfigError
from bot.governance import controls, decide
from bot.governance.repeats import SAME_BODY
from bot.triggers import intake
from bot.web import hooks
from connectors.deliveries import FORM, MOST_BYTES
from policy.actions import State
from storage.signals import signals
from tests.bot.triggers.running import NOTIFY, SEND, events, running
from tests.engine import HOOK, MAYA, configuration

SECRET = "whsec_c2lnbm9mZi10ZXN0LXNlY3JldA=="
GITHUB = {"action": "opened", "issue": {"number": 7, "title": "Login fails"}, "sender": {"login": "ann"}}
STRIPE = {
    "id": "evt_1",
    "object": "event",
    "type": "invoice.payment_failed",
    "data": {"object": {"id": "in_1"}},
}
NOTIFIER = configuration({"echo": {"steps": [NOTIFY]}})


def alert(number=0, status="firing"):
    return {
        "version": "4",
        "status": status,
        "commonLabels": {"alertname": "HighErrorRate", "service": "api"},
        "alerts": [{"status": status, "labels": {"instance": f"api-{number}"}}],
    }


def sign(content):
    return hmac.digest(SECRET.encode(), content, "sha256").hex()


def delivery(scheme, event, attempt):
    """As the vendor would send it. A retry is signed anew, and Stripe's body differs too."""
    body, now = orjson.dumps(event), int(time.time()) + attempt
    if scheme == "standard":
        signature = Webhook(SECRET).sign("msg_1", datetime.fromtimestamp(now, UTC), body)
        return body, {"webhook-id": "msg_1", "webhook-timestamp": str(now), "webhook-signature": signature}
    if scheme == "github":
        body = urlencode({"payload": body}).encode()
        return body, {
            "X-Hub-Signature-256": f"sha256={sign(body)}",
            "X-GitHub-Delivery": "d1",
            "Content-Type": FORM,
        }
    if scheme == "stripe":
        body += b" " * attempt
        return body, {"Stripe-Signature": f"t={now},v1={sign(f'{now}.'.encode() + body)}"}
    proof = {"X-Signature": sign(body)} if scheme == "hmac" else {"Authorization": f"Bearer {SECRET}"}
    return body, proof | {"Idempotency-Key": "k" * 5000}


@pytest.mark.parametrize(
    ("scheme", "event", "title"),
    [
        ("standard", {"type": "user.created"}, "user.created"),
        ("github", GITHUB, "Login fails"),
        ("stripe", STRIPE, "invoice.payment_failed"),
        ("hmac", {"order": 7}, "A delivery to hook"),
        ("bearer", alert(), "HighErrorRate"),
    ],
)
async def test_a_delivery_wakes_its_worker_once_however_often_its_id_is_sent(world, scheme, event, title):
    trigger = {"webhook": {"name": "hook", "secret": SECRET, "scheme": scheme}}
    async with running(world, configuration({"echo": {"triggers": [trigger], "steps": [NOTIFY]}})) as bot:
        for attempt in range(3):
            body, headers = delivery(scheme, event, attempt)
            assert (await bot.post(body, headers=headers)).status == 202
        [noticed], [received] = await bot.receipts("noticed"), await bot.receipts("received")
    assert orjson.loads(orjson.loads(noticed.detail)["text"]) == event
    assert (received.trigger, orjson.loads(received.detail)["text"]) == ("webhook: hook", title)


def vendors_delivery(sender, number, attempt=0, age=0):
    """Its nth event. Linear may stamp each attempt."""
    event = {"event": {"id": f"e{number}"}} if sender == "pagerduty" else {"id": 7, "step": number}
    now = datetime.now(UTC)
    body = orjson.dumps(event | {"webhookTimestamp": int(now.timestamp() - age) * 1000 + attempt})
    return body, {
        "shopify": {
            "X-Shopify-Hmac-Sha256": b64encode(bytes.fromhex(sign(body))).decode(),
            "X-Shopify-Event-Id": "one-checkout",
            "X-Shopify-Topic": ("orders/create", "orders/paid")[number],
        },
        "linear": {"Linear-Signature": sign(body), "Linear-Delivery": f"d{number}"},
        "pagerduty": {"X-PagerDuty-Signature": f"v1={sign(body)}"},
        "svix": {
            "svix-id": f"msg_{number}",
            "svix-timestamp": str(int(now.timestamp())),
            "svix-signature": Webhook(SECRET).sign(f"msg_{number}", now, body),
            "webhook-id": f"not signed {attempt}",
        },
    }[sender]


@pytest.mark.parametrize(
    ("sender", "settings", "status"),
    [
        ("shopify", {"scheme": "shopify"}, 200),
        ("linear", {"scheme": "linear"}, 200),
        ("linear", {"scheme": "hmac", "header": "linear-signature"}, 200),
        ("pagerduty", {"scheme": "pagerduty"}, 202),
        ("svix", {"scheme": "svix"}, 202),
    ],
)
async def test_a_vendor_gets_the_status_it_expects_and_its_retry_starts_nothing(
    world, sender, settings, status
):
    trigger = {"webhook": {"name": "hook", "secret": SECRET} | settings}
    async with running(world, configuration({"echo": {"triggers": [trigger], "steps": [NOTIFY]}})) as bot:
        for number, attempt in ((0, 0), (0, 1), (1, 0)):
            body, headers = vendors_delivery(sender, number, attempt)
            assert (await bot.post(body, headers=headers)).status == status
        assert len(await events(bot)) == 2


async def test_linears_last_retry_is_taken_and_an_older_delivery_is_not(world):
    trigger = {"webhook": {"name": "hook", "secret": SECRET, "scheme": "linear"}}
    async with running(world, configuration({"echo": {"triggers": [trigger], "steps": [NOTIFY]}})) as bot:
        for number, (hours, status) in enumerate([(7.1, 200), (9, 401)]):
            body, headers = vendors_delivery("linear", number, age=hours * 3600)
            assert (await bot.post(body, headers=headers)).status == status
        assert len(await events(bot)) == 1


async def test_a_triggers_test_is_worked_out_once_and_not_on_the_writer(world, monkeypatch):
    threads = []
    monkeypatch.setattr(intake, "is_true", lambda *_: threads.append(threading.current_thread().name) or True)
    worker = {"triggers": [HOOK | {"when": "event.lines"}], "steps": [NOTIFY]}
    async with running(world, configuration({"echo": worker})) as bot:
        assert (await bot.post(b"{}")).status == 202
    assert len(threads) == 1 and threads[0] not in ("writer", "MainThread")


async def test_the_events_headers_reach_the_worker_and_no_credential_does(world):
    trigger = HOOK | {"when": "headers['x-github-event'] == 'issues'"}
    step = {"tool": "notify", "args": {"text": "{{ headers | tojson }}"}}
    others = {
        "Authorization": "Bearer hook-secret",
        "Cookie": "a=b",
        "X-Hub-Signature": "sha1=00",
        "X-Event-Key-Pass": "sesame",
        "X-Copied-Topic": "hook-secret",
    }
    async with running(world, configuration({"echo": {"triggers": [trigger], "steps": [step]}})) as bot:
        for kind in ("push", "issues"):
            await bot.post(GITHUB, headers=others | {"X-GitHub-Event": kind})
        assert await events(bot) == [{"x-github-event": "issues"}]
        [received] = await bot.receipts("received")
    assert orjson.loads(received.detail)["text"] == "issues: Login fails"


@pytest.mark.parametrize(
    ("event", "header"),
    [({"zen": "Keep it simple."}, {"X-GitHub-Event": "ping"}), ({"event": {"event_type": "pagey.ping"}}, {})],
)
async def test_a_genuine_ping_is_answered_and_starts_nothing(world, event, header):
    async with running(world, NOTIFIER) as bot:
        answers = [
            await bot.post(event, headers=header | {"Authorization": f"Bearer {secret}"})
            for secret in ("hook-secret", "wrong")
        ]
        assert ([answer.status for answer in answers], await bot.rows(signals)) == ([200, 401], [])


async def test_an_identical_body_with_no_id_joins_an_undecided_run_and_is_otherwise_a_new_event(world):
    async with running(
        world, configuration({"echo": {"steps": [NOTIFY]}, "fixer": {"steps": [SEND]}})
    ) as bot:
        for _ in range(2):
            for wait in (0, 1, 4 * 3600):
                world.clock.ahead += wait
                await bot.post(alert())
                await bot.settle()
            [proposal] = await bot.actions(State.PENDING)
            await bot.do(decide.accept, MAYA, proposal.id, again=True)
            await bot.settle()
        assert [run.group_size for run in await bot.runs() if run.worker == "fixer"] == [3, 2, 1]
        assert (len(await bot.rows(signals)), len(await events(bot)), len(world.effects)) == (6, 3, 2)


async def test_a_retry_with_no_id_repeats_nothing_unless_a_person_says_so(world):
    async with running(world, NOTIFIER) as bot:
        for _ in range(3):
            await bot.post(alert())
            await bot.settle()
        [held] = await bot.actions(State.PENDING)
        assert (held.route, await events(bot)) == ("queue", [alert()])
        assert SAME_BODY in (await bot.do(decide.accept, MAYA, held.id)).text
        await bot.do(decide.accept, MAYA, held.id, again=True)
        assert len(await events(bot)) == 2


async def test_a_captured_delivery_does_nothing_by_itself_under_another_id_however_late(world):
    hook = {"webhook": {"name": "hook", "secret": SECRET, "scheme": "github"}}
    workers = {
        kind: {"triggers": [hook | {"when": f"headers['x-github-event'] == '{kind}'"}], "steps": [NOTIFY]}
        for kind in ("issues", "label")
    }
    body, headers = delivery("github", GITHUB, 0)
    async with running(world, configuration(workers)) as bot:
        for number, kind in enumerate(("issues", "label", "issues")):
            await bot.post(body, headers=headers | {"X-GitHub-Delivery": str(number), "X-GitHub-Event": kind})
            await bot.settle()
            world.clock.ahead += 7200
        assert len(await events(bot)) == 2
        assert [(held.worker, held.rules) for held in await bot.actions(State.PENDING)] == [
            ("issues", ["may_be_done"])
        ]


async def test_without_consent_nothing_is_stored_and_the_senders_retry_counts(world):
    headers = {"Authorization": "Bearer hook-secret", "Idempotency-Key": "one"}
    async with running(world, NOTIFIER) as bot:
        await bot.write(controls.disable, MAYA)
        answer = await bot.post(alert(), headers=headers)
        assert (answer.status, answer.headers["Retry-After"], await bot.rows(signals)) == (503, "30", [])
        await bot.write(controls.enable, MAYA, "everything")
        await bot.post(alert(), headers=headers)
        assert await events(bot) == [alert()]


async def test_a_refused_delivery_says_why_and_is_not_stored(world):
    async def chunks():
        for _ in range(26):
            yield b" " * 2**20

    signed = {"Authorization": "Bearer hook-secret"}
    async with running(world, NOTIFIER) as bot:
        answers = [
            await bot.post({}, headers={"Authorization": "Bearer wrong"}),
            await bot.post(b"{broken"),
            await bot.post(b"[" * 500 + b"]" * 500),
            await bot.http.post("/hooks/hook", data=BytesIO(bytes(MOST_BYTES + 1)), headers=signed),
            await bot.http.post("/hooks/hook", data=chunks(), headers=signed),
            await bot.post({}, name="other"),
            await bot.http.get("/hooks/hook"),
        ]
        assert [answer.status for answer in answers] == [401, 400, 400, 413, 413, 404, 405]
        assert await bot.rows(signals) == []


async def test_a_full_queue_asks_the_sender_to_come_back(world, monkeypatch):
    monkeypatch.setattr(hooks, "MOST_WAITING", 3)
    async with running(world, NOTIFIER) as bot:
        await bot.write(controls.pause, MAYA, "worker:echo")
        answers = [await bot.post({"number": number}) for number in range(6)]
        assert (answers[-1].status, answers[-1].headers["Retry-After"]) == (429, "30")
        assert len(await bot.rows(signals)) == sum(answer.status == 202 for answer in answers) >= 3


async def test_an_alert_storm_is_one_run_and_one_card_until_it_is_resolved(world):
    trigger = HOOK | {
        "group_by": "event.commonLabels.service",
        "group_wait": "0s",
        "until": "event.status == 'resolved'",
    }
    async with running(world, configuration({"fixer": {"triggers": [trigger], "steps": [SEND]}})) as bot:
        for number in range(200):
            await bot.post(alert(number))
        [run], [proposal] = await bot.runs(), await bot.actions()
        assert (run.group_size, proposal.state, len(await bot.receipts("proposed"))) == (
            200,
            State.PENDING,
            1,
        )
        await bot.post(alert(status="resolved"))
        assert [action.state for action in await bot.actions()] == [State.WITHDRAWN]


async def test_health_names_a_connector_that_is_down(world):
    async with running(world, NOTIFIER) as bot:
        assert (await bot.http.get("/healthz")).status == 200
        await bot.node.health.down("mailbox support", "The password was refused.")
        answer = await bot.http.get("/healthz")
        assert (answer.status, await answer.text()) == (503, "mailbox support: The password was refused.\n")


async def test_metrics_count_deliveries_receipts_and_waiting_proposals(world):
    async with running(world, configuration({"fixer": {"steps": [SEND]}})) as bot:
        await bot.post({})
        await bot.settle()
        text = await (await bot.http.get("/metrics")).text()
    families = text_string_to_metric_families(text)
    samples = {(sample.name, *sample.labels.values()): sample.value for f in families for sample in f.samples}
    assert samples["signoff_webhook_answers_total", "202", "hook"] == 1
    assert samples["signoff_receipts_total", "proposed", "fixer"] == 1
    assert samples["signoff_actions", "pending", "ops"] == 1


async def test_an_address_in_use_stops_the_start_with_the_fix(world):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        setup = world.setup(NOTIFIER | {"listen": f"127.0.0.1:{taken.getsockname()[1]}"})
        with pytest.raises(ConfigError, match="set `listen`"):
            async with app.running(setup):
                pass
