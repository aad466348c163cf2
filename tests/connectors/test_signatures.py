import hmac
from base64 import b64encode
from datetime import UTC, datetime, timedelta

import pytest
from multidict import CIMultiDict
from standardwebhooks import Webhook
from stripe import WebhookSignature
from svix.webhooks import Webhook as SvixWebhook

from connectors.signatures import Forged, verify

SECRET = "whsec_c2lnbm9mZi10ZXN0LXNlY3JldA=="
BODY = b'{"id": "evt_1"}'
NOW = 1_800_000_000


def digest(content):
    return hmac.digest(SECRET.encode(), content, "sha256")


def standard(age=0):
    sent = datetime.now(UTC) - timedelta(seconds=age)
    signature = Webhook(SECRET).sign("msg_1", sent, BODY)
    return {
        "Webhook-Id": "msg_1",
        "Webhook-Timestamp": str(int(sent.timestamp())),
        "Webhook-Signature": f"v1,old {signature}",
    }


def svix(age=0):
    sent = datetime.now(UTC) - timedelta(seconds=age)
    signature = SvixWebhook(SECRET).sign("msg_1", sent, BODY.decode())
    return {"svix-id": "msg_1", "svix-timestamp": str(int(sent.timestamp())), "svix-signature": signature}


def stripe(sent=NOW, version="v1"):
    header = WebhookSignature.generate_signature_header(BODY.decode(), SECRET, sent)
    return {"stripe-signature": header.replace("v1=", f"v1=00,{version}=")}


GENUINE = [
    ("standard", standard),
    ("github", lambda: {"X-Hub-Signature-256": f"sha256={digest(BODY).hex()}"}),
    ("stripe", stripe),
    ("svix", svix),
    ("standard", svix),
    ("shopify", lambda: {"X-Shopify-Hmac-SHA256": b64encode(digest(BODY)).decode()}),
    ("linear", lambda: {"Linear-Signature": digest(BODY).hex()}),
    ("pagerduty", lambda: {"X-PagerDuty-Signature": f"v1=00, v1={digest(BODY).hex()}"}),
    ("hmac", lambda: {"X-Signature": digest(BODY).hex()}),
    ("hmac", lambda: {"X-Signature": f"sha256={digest(BODY).hex().upper()}"}),
    ("hmac", lambda: {"X-Signature": b64encode(digest(BODY)).decode()}),
    ("bearer", lambda: {"Authorization": f"bearer {SECRET}"}),
]


def check(scheme, headers, body=BODY, secret=SECRET):
    verify(scheme, secret, "X-Signature", CIMultiDict(headers), body, NOW)


@pytest.mark.parametrize(("scheme", "headers"), GENUINE)
def test_a_delivery_passes_only_with_its_own_secret_and_headers(scheme, headers):
    check(scheme, headers())
    with pytest.raises(Forged, match="secret"):
        check(scheme, headers(), secret="whsec_b3RoZXI=")
    with pytest.raises(Forged, match="missing"):
        check(scheme, {})
    with pytest.raises(Forged):
        check(scheme, dict.fromkeys(headers(), "\udcff"))


@pytest.mark.parametrize(("scheme", "headers"), GENUINE[:-1])
def test_a_changed_body_is_refused(scheme, headers):
    with pytest.raises(Forged):
        check(scheme, headers(), BODY + b" ")


def test_the_example_in_githubs_documentation_passes():
    signature = "sha256=757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17"
    check("github", {"X-Hub-Signature-256": signature}, b"Hello, World!", "It's a Secret to Everybody")


@pytest.mark.parametrize("age", [400, -400])
def test_a_delivery_signed_at_another_time_is_refused(age):
    with pytest.raises(Forged, match="timestamp"):
        check("standard", standard(age))
    with pytest.raises(Forged, match="timestamp"):
        check("svix", svix(age))
    with pytest.raises(Forged, match="clocks"):
        check("stripe", stripe(NOW - age))


def test_stripes_test_signature_version_is_not_trusted():
    with pytest.raises(Forged):
        check("stripe", stripe(version="v0"))


def test_a_sender_of_another_scheme_is_told_which_to_set():
    with pytest.raises(Forged, match="needs `scheme: pagerduty`"):
        check("standard", {"X-PagerDuty-Signature": f"v1={digest(BODY).hex()}"})
