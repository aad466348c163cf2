import orjson
import pytest

from bot.config.loading import load
from policy.secrets import kept_from_results, redact, spellings

OPAQUE = "Zx81kQ7pLm42Rt9vBn3w"
PLACES = {
    "path": lambda text: {"actions": {"a": {"request": {"url": f"https://pay.test/{text}"}}}},
    "url": lambda text: {"actions": {"a": {"request": {"url": text}}}},
    "header": lambda pair: {"actions": {"a": {"request": {"url": "https://pay.test", "headers": pair}}}},
    "command": lambda words: {"mcp": {"m": {"command": ["server", *words]}}},
    "env": lambda pair: {"mcp": {"m": {"command": ["server"], "env": pair}}},
    "table": lambda text: {"tables": {"t": {"key": "id", "url": f"https://sheets.test/{text}"}}},
}


@pytest.fixture
def masked(tmp_path):
    def mask(place, written, name, value, text):
        settings = {"people": {"maya": {}}, "workspaces": {"ops": {"approvers": ["maya"]}}}
        document = orjson.dumps(settings | PLACES[place](written)).decode().replace("$X", f"${{{name}}}")
        (tmp_path / "signoff.yml").write_text(document)
        return redact(text, spellings(load(tmp_path / "signoff.yml", {name: value}).secrets))

    return mask


@pytest.mark.parametrize(
    ("place", "written", "name", "value"),
    [
        ("path", "stores/$X/refunds", "STORE_ID", "100200"),
        ("table", "hooks/$X?key=$${KEY}", "STORE_ID", "100200"),
        ("path", "$X", "WAREHOUSE", "hamburg"),
        ("path", "?v=$X", "API_VERSION", "2026-10-01"),
        ("path", "$X", "TENANT_ID", "9b1deb4d-3b7d-4bad-9bdd-2b0d7b3dcb6d"),
        ("path", "$X", "PORTAL_ID", "a10020b7"),
        ("url", "https://$X.myshopify.test/orders", "SHOP", "northwind-outdoor-supplies"),
        ("url", "$X/refunds", "PAY_URL", "https://api.pay2go.test/v1"),
        ("header", {"Stripe-Account": "$X"}, "ACCOUNT_ID", f"acct_{OPAQUE}"),
        ("header", {"From": "$X"}, "SENDER", "accounts.payable@acme.test"),
        ("command", ["--root", "$X"], "SHARED", "/srv/company/invoices"),
        ("env", {"AWS_REGION": "$X"}, "WHERE", "eu-west-1"),
        ("env", {"AUTH_MODE": "$X"}, "AUTH_MODE", "oauth2"),
        ("env", {"JIRA_PROJECT_KEY": "$X"}, "PROJECT_KEY", "SUPPORT"),
        ("header", {"X-Auth-Email": "$X"}, "LOGIN_EMAIL", "operations@acme.test"),
        ("table", "$X.csv", "STORE_ID", "100200"),
    ],
)
def test_an_ordinary_value_is_left_alone(masked, place, written, name, value):
    assert masked(place, written, name, value, f"INV-{value}3") == f"INV-{value}3"


@pytest.mark.parametrize(
    ("place", "written", "name", "value", "credential"),
    [
        ("path", "$X", "STORE_KEY", "100200", None),
        ("path", "$X", "PASSPHRASE", "sesame", None),
        ("path", "$X", "PROJECT_KEY", OPAQUE, None),
        ("path", "$X", "SHOP_PIN", "100200", None),
        ("path", "$X", "SESSION_ID", "100200", None),
        ("path", "bot$X/send", "TELEGRAM", f"123456:{OPAQUE}", OPAQUE),
        ("path", "$X", "ZAP", "k3j9x2ab", None),
        ("path", "$X", "FLOW_ID", OPAQUE, None),
        ("path", "$X", "SHOP", OPAQUE, None),
        ("path", "$X", "TOPIC", "correct-horse-battery", None),
        ("path", "?a=1&api_key=$X", "PAY", "sesame", None),
        ("path", "?key=first-one&token=second-one", "UNUSED", "", "second-one"),
        ("url", "https://me:$X@pay.test", "PAY", "sesame", None),
        ("url", "https://$X@pay.test", "PAY", "sesame", None),
        ("url", "https://$X", "PAY", "me:sesame@pay.test", "sesame"),
        ("url", "$X", "ALERTS", f"https://chat.test/services/T01/B02/{OPAQUE}", OPAQUE),
        ("url", "$X", "ZAP", "https://zap.test/hooks/catch/123456/abcdef", None),
        ("url", "$X", "REPO_URL", f"https://{OPAQUE}@git.test/acme", OPAQUE),
        ("header", {"Authorization": "Bearer $X"}, "PAY", "sesame", None),
        ("header", {"X-Shop": "$X"}, "PAY", OPAQUE, None),
        ("header", {"Cookie": "a=1; b=$X"}, "PAY", "sesame", None),
        ("command", ["--password", "$X"], "DB", "sesame", None),
        ("command", ["-p", "$X"], "DB", "sesame", None),
        ("command", ["--header", "Authorization: Bearer $X"], "PAY", "sesame", None),
        ("command", ["$X"], "DATABASE_URL", "postgresql://bot:sesame@db.test/shop", "sesame"),
        ("command", ["$X"], "ARG", OPAQUE, None),
        ("env", {"DB_PASS": "$X"}, "DB", "sesame", None),
        ("table", "d/$X/export", "SHEET_ID", OPAQUE, None),
    ],
)
def test_a_credential_is_masked_whatever_it_is_called(masked, place, written, name, value, credential):
    assert masked(place, written, name, value, f"is {credential or value}.") == "is [secret]."


@pytest.mark.parametrize("name", ["DB", "DB_PASSWORD"])
@pytest.mark.parametrize(
    "data",
    [
        "The password for the shop is $.",
        "DB_PASS=$",
        '{"dbPassword": "$", "item": "sesame"}',
        "postgresql://bot:$@db.test/sesame",
        "item,password\nsesame,$\n",
        {"item": "sesame", "Password": "$"},
        "I forgot my password. Two bottles of sesame oil, please.",
    ],
)
def test_a_word_that_may_be_a_password_is_masked_only_where_it_is_called_one(tmp_path, masked, name, data):
    masked("path", "$X", name, "sesame", "")
    secrets = spellings(load(tmp_path / "signoff.yml", {name: "sesame"}).secrets)
    given, expected = (
        orjson.loads(orjson.dumps(data).replace(b"$", each)) for each in (b"sesame", b"[secret]")
    )
    assert redact(given, kept_from_results(secrets, outbound=False)) == expected


def test_a_pin_is_masked_only_where_it_is_called_one(masked):
    data = {"pin": 4821, "order": 4821, "note": "PIN 4821 for order 4821"}
    assert masked("path", "$X", "SHOP_PIN", "4821", data) == {
        "pin": "[secret]",
        "order": 4821,
        "note": "PIN [secret] for order 4821",
    }
