"""Bodies, parameters, signing in and `keep`, from the configuration to the wire."""

import pytest
from aiohttp import web

from bot.cli.checkup import connections
from bot.config.errors import ConfigError
from bot.governance import decide
from bot.tools.parameters import BadArguments
from policy.actions import State
from policy.hashing import fingerprint
from storage import incidents
from tests.endpoint import FORM
from tests.engine import MAYA, configuration

PARAMS = {"order": "string", "amount": {"type": "number", "required": False}}
ORDER, CENTS = "{{ args.order }}", "{{ (args.amount * 100) | round | int }}"
BODY = {"order": ORDER, "cents": CENTS}
LINES = {"type": "array", "items": {"type": "object", "properties": {"sku": "string"}, "required": ["sku"]}}
OAUTH = {"token_url": "http://127.0.0.1:9/token", "client_id": "shop", "client_secret": "s3cret&of-the-app"}
MISFIT = "127.0.0.1 took the request. The action's `keep` does not fit the answer."
INJECTION = 'A1", "x": 1}&amount=9\nx={{ 7*7 }}'


def shop(request, args=None, url="http://127.0.0.1:9/", variables=None, **action):
    refund = {"request": {"url": url, **request}, "params": PARAMS, **action}
    steps = [{"tool": "refund", "args": args or {"order": "{{ event.order }}"}}]
    return configuration({"clerk": {"steps": steps}}, actions={"refund": refund}, vars=variables or {})


async def sent(world, settings, order="A1"):
    async with world.engine(settings) as engine:
        await engine.signal({"order": order})
        for proposal in await engine.actions(State.PENDING):
            await engine.do(decide.accept, MAYA, proposal.id)
        await engine.settle()
        await engine.later(5)
        return (await engine.actions())[-1]


async def test_json_is_nested_and_an_argument_stays_one_value(world, endpoint):
    body = {"refund": {"order": ORDER, "cents": CENTS, "notify": True, "lines": "{{ args.lines }}"}}
    args = {"order": "{{ event.order }}", "amount": "19.99", "lines": [{"sku": "mug"}]}
    request = {"json": body, "query": {"ref": ORDER, "tag": ["a", "b"]}}
    title = "Refund {{ args.amount }} EUR"
    settings = shop(request, args, endpoint.url, params=PARAMS | {"lines": LINES}, title=title)
    action = await sent(world, settings, INJECTION)
    [got] = endpoint.received
    assert got.body == {
        "refund": {"order": INJECTION, "cents": 1999, "notify": True, "lines": [{"sku": "mug"}]}
    }
    assert got.target.count("&") == 2 and got.target.endswith("&tag=a&tag=b")
    assert (action.preview.title, action.preview.preformatted) == ("Refund 19.99 EUR", ["Request"])


async def test_a_form_is_shown_as_it_is_sent_and_leaves_out_what_was_not_given(world, endpoint):
    form = {
        "charge": ORDER,
        "amount": CENTS,
        "metadata": {"by": "us"},
        "tags": ["a"],
        "expand[]": ["b", True],
    }
    action = await sent(world, shop({"form": form}, url=endpoint.url, title="{{ args.amount }}"), INJECTION)
    rest = [("metadata[by]", "us"), ("tags[0]", "a"), ("expand[]", "b"), ("expand[]", "true")]
    assert [got.body for got in endpoint.received] == [[("charge", INJECTION), *rest]]
    assert action.preview.title == "Refund"
    assert action.preview.facts["Request"].splitlines() == [
        f"POST {endpoint.url}",
        f"Content-Type: {FORM}",
        "",
        'charge=A1", "x": 1}%26amount%3D9%0Ax%3D{{ 7*7 }}',
        *map("=".join, rest),
    ]


async def test_no_credential_in_a_request_is_on_its_card(world, endpoint):
    (world.folder / ".env").write_text("PAY_KEY=k+y/with=signs\nSHOP_PIN=4821")
    request = {
        "form": {
            "key": "${PAY_KEY}",
            "pin": "${SHOP_PIN}",
            "api_token": "Zx81kQ7pLm42",
            "n": CENTS,
            "o": ORDER,
        },
        "query": {"k": "${PAY_KEY}"},
        "headers": {"X-Shop": "Qm42Rt9vBn3w", "X-Pin": 123, "Api-Version": "2026-10-01"},
    }
    action = await sent(world, shop(request, url=endpoint.url), "4821")
    assert action.preview.facts["Request"].splitlines() == [
        *(f"POST {endpoint.url}?k=[secret]", f"Content-Type: {FORM}"),
        *("X-Shop: [secret]", "X-Pin: [secret]", "Api-Version: 2026-10-01", ""),
        *("key=[secret]", "pin=[secret]", "api_token=[secret]", "o=4821"),
    ]
    assert endpoint.received[0].body[:2] == [("key", "k+y/with=signs"), ("pin", "4821")]


@pytest.mark.parametrize(
    ("param", "good", "bad"),
    [
        ({"type": "number", "maximum": 500}, 500, "500.01"),
        ({"type": "number", "multipleOf": 0.01}, 19.99, 19.999),
        ({"enum": ["damaged", "late"]}, "late", "other"),
        (LINES, [{"sku": "a"}], [{"sku": "a", "price": 0}]),
        (LINES, [], [{}]),
        ({"anyOf": ["string", LINES]}, "all", [{"sku": "a", "price": 0}]),
        ({"type": ["string", "null"]}, None, {"a": 1}),
    ],
)
def test_an_argument_must_fit_its_schema(world, param, good, bad):
    check = world.setup(shop({}, params={"order": param})).catalog.fixed["refund"].parameters.check
    assert check({"order": good}) == {"order": good}
    with pytest.raises(BadArguments, match=r"^order: "):
        check({"order": bad})


def test_a_default_is_filled_in(world):
    settings = shop({}, params=PARAMS | {"why": {"type": "string", "default": "late"}})
    parameters = world.setup(settings).catalog.fixed["refund"].parameters
    assert parameters.check({"order": 7}) == {"order": "7", "why": "late"}
    assert parameters.schema["required"] == ["order"]


async def test_a_number_that_json_cannot_hold_is_refused_and_not_sent_as_null(world):
    request = {"json": {"order": ORDER, "cents": "{{ args.amount * 100 }}"}}
    async with world.engine(shop(request, {"order": "A1", "amount": 1e308})) as engine:
        await engine.signal()
        assert await engine.actions() == []
        assert "too large" in (await engine.runs())[0].reason


@pytest.mark.parametrize(
    ("request_", "action", "said"),
    [
        ({"headers": {"X-Token": "Bearer {token}"}}, {}, "headers.X-Token.*takes no argument"),
        ({"headers": {"X-Order": ORDER}}, {}, "takes no argument"),
        ({"headers": {"X Order": "1"}}, {}, "letters, digits"),
        ({"headers": {"content-type": FORM}}, {}, "list its fields under `form`"),
        ({"headers": {"Content-Type": "multipart/form-data"}}, {}, "multipart"),
        ({"headers": {"Content-Type": "application/json"}, "form": BODY}, {}, "The body is a form"),
        ({"headers": {"Authorization": "x"}, "oauth": OAUTH}, {}, "`oauth` fills in"),
        ({"headers": {"Idempotency-Key": "x"}}, {"idempotent": True}, "Signoff fills in"),
        ({"url": "http://pay.test/", "oauth": OAUTH}, {}, "not encrypted"),
        ({"url": "https://pay.test/?{order}=1"}, {}, "may not name a field"),
        ({"json": BODY, "form": BODY}, {}, "one body"),
        ({"json": BODY, "method": "GET"}, {}, "no body"),
        ({"json": '{"order": "{{ args.order }}"}'}, {}, "Take away the quotes"),
        ({"json": {ORDER: 1}}, {}, "may not name a field"),
        ({"json": {"a": ["{{ args.ordr }}"]}}, {}, "json.a.*order"),
        ({"json": {"a": "{{ order }}"}}, {}, "args.order"),
        ({"json": {"a": "{order}"}}, {}, "Single braces"),
        ({"json": {"a": "{{ now }}"}}, {}, "no value named 'now'"),
        ({"json": {"a": "{{ args.order"}}, {}, "malformed"),
        ({"json": {"a": ORDER}}, {}, "params.amount.*would not be sent"),
        ({"method": "GET", "query": {"order": "all"}}, {}, "constant of this name"),
        ({}, {"title": "{{ args.total }}"}, "title.*no parameter"),
        ({}, {"title": "Refund {amount} EUR"}, "Single braces"),
        ({"url": "http://127.0.0.1:9/orders?name=#{order}"}, {}, "%23"),
        ({"url": "http://127.0.0.1:9/orders/{order-id}"}, {}, "just a parameter's name"),
        ({"url": "http://shop:pass@127.0.0.1:9/", "oauth": OAUTH}, {}, "Keep one"),
        ({"form": BODY, "headers": {"Content-Length": "3"}}, {}, "length of each body"),
        ({"form": {"order": ORDER}}, {}, "amount: It would not be sent"),
        ({}, {"keep": "{id"}, "JMESPath"),
        ({}, {"keep": "data[].lenght(x)"}, "length"),
        ({}, {"params": {"order": "text"}}, "no type 'text'"),
        ({}, {"params": {"order": "object"}}, "may not add fields"),
        ({}, {"params": {"order": "array"}}, "items"),
        ({}, {"params": {"order": {"type": "number", "maximun": 5}}}, "maximum"),
        ({}, {"params": {"order": {"type": "number", "maximum": "five"}}}, "Fix `maximum`"),
        ({}, {"params": {"order": {"type": "number", "default": "five"}}}, "order.default"),
    ],
)
def test_what_cannot_work_is_refused_when_it_loads(world, request_, action, said):
    with pytest.raises(ConfigError, match=said):
        world.setup(shop(request_, **action))


def test_an_action_as_released_has_the_definition_that_its_waiting_proposals_hold(world):
    (world.folder / ".env").write_text("NEEDS_IT=false")
    params = {"order": "string", "note": {"type": "string", "required": "${NEEDS_IT}"}}
    settings = shop({}, params=params, title="Refund", keep="id", idempotent=True)
    released = {
        "description": None,
        "risk": "execute_sensitive",
        "capability": "automations",
        "outbound": True,
        "request": {"method": "POST", "url": "http://127.0.0.1:9/", "headers": {}},
        "params": {
            "order": {"type": "string", "description": None, "required": True},
            "note": {"type": "string", "description": None, "required": False},
        },
    }
    assert world.setup(settings).catalog.fixed["refund"].definition == fingerprint(released)


async def test_a_proposal_is_void_once_a_value_in_its_body_has_changed(world, endpoint):
    request = {"json": BODY | {"account": "{{ vars.account }}"}}
    async with world.engine(shop(request, url=endpoint.url, variables={"account": "test"})) as engine:
        proposal = await engine.proposal({"order": "A1"})
    async with world.engine(shop(request, url=endpoint.url, variables={"account": "live"})) as engine:
        await engine.do(decide.accept, MAYA, proposal.id)
        assert ([action.state for action in await engine.actions()], endpoint.received) == ([State.VOID], [])


@pytest.mark.parametrize(
    ("more", "header", "value"),
    [({}, "Authorization", "Bearer token-3"), ({"header": "X-Access", "basic": True}, "X-Access", "token-3")],
)
async def test_a_refused_token_is_replaced_and_none_is_stored(world, endpoint, more, header, value):
    async def answer(request):
        if request.path == "/token":
            return web.json_response({"access_token": f"token-{len(endpoint.received)}", "expires_in": 3600})
        is_current = request.headers[header] == value
        return web.json_response({"you_sent": request.headers[header]}, status=200 if is_current else 401)

    endpoint.before_answering = answer
    oauth = OAUTH | {"token_url": f"{endpoint.url}/token", "scope": "refunds"} | more
    action = await sent(world, shop({"oauth": oauth}, url=endpoint.url))
    assert [got.target for got in endpoint.received] == ["/token", "/", "/token", "/"]
    asked = dict(endpoint.received[0].body)
    assert (asked["grant_type"], asked["scope"]) == ("client_credentials", "refunds")
    assert asked.get("client_secret") == (None if more else OAUTH["client_secret"])
    assert action.state is State.EXECUTED and "token-3" not in str(action) and "s3cret" not in str(action)


@pytest.mark.parametrize(
    ("risk", "keep", "state", "result"),
    [
        ("read", "orders[].id", State.EXECUTED, [1, 2]),
        ("read", "sum(orders)", State.FAILED, None),
        ("spend", "sum(orders)", State.EXECUTED, MISFIT),
    ],
)
async def test_keep_trims_an_answer_and_never_fails_an_effect(world, endpoint, risk, keep, state, result):
    endpoint.answers.append(web.json_response({"orders": [{"id": 1, "long": "x"}, {"id": 2}]}))
    settings = shop({}, url=endpoint.url, risk=risk, keep=keep, outbound=False)
    settings["workers"]["clerk"]["steps"][0]["as"] = "found"
    action = await sent(world, settings)
    assert (action.state, action.result) == (state, result)


async def test_doctor_names_a_client_that_gets_no_token(world, endpoint):
    endpoint.answers.append(web.json_response({"error": "invalid_client"}, status=401))
    settings = shop({"oauth": OAUTH | {"token_url": f"{endpoint.url}/token"}}, url=endpoint.url)
    async with world.engine(settings) as engine:
        [finding] = await connections.examine(engine.node)
    assert (finding.subject, finding.ok, "invalid_client" in finding.text) == ("Action refund", False, True)
    assert [got.target for got in endpoint.received] == ["/token"]


async def test_an_optional_argument_that_the_body_leaves_out_is_shown_as_not_sent(world, endpoint):
    params = PARAMS | {"tags": {"type": "array", "items": {"type": "string"}, "required": False}}
    settings = shop({"form": BODY}, {"order": "A1", "tags": ["late"]}, endpoint.url, params=params)
    action = await sent(world, settings)
    assert (action.preview.facts["Not sent"], endpoint.received[0].body) == ("tags", [("order", "A1")])


@pytest.mark.parametrize(("named", "said"), [("re_1", " Its reference is re_1."), ("Hi you", ""), (None, "")])
async def test_people_are_told_the_reference_and_no_status_code(world, endpoint, named, said):
    endpoint.answers.append(web.json_response({"id": named}))
    action = await sent(world, shop({}, url=endpoint.url))
    assert action.outcome == f"127.0.0.1 took the request.{said}"


async def test_a_constant_key_cannot_make_two_refunds_pass_for_one(world, endpoint):
    action = await sent(world, shop({"headers": {"idempotency-key": "same"}}, url=endpoint.url))
    assert endpoint.received[0].headers["Idempotency-Key"] == action.key


@pytest.mark.parametrize(("amount", "why"), [(True, "not true or false."), (501, "maximum of 500.")])
async def test_an_amount_that_does_not_fit_is_refused_in_a_whole_sentence(world, amount, why):
    params = {"amount": {"type": "number", "maximum": 500}}
    async with world.engine(shop({}, {"amount": "{{ event.amount }}"}, params=params)) as engine:
        await engine.signal({"amount": amount})
        assert not await engine.actions()
        [incident] = await engine.node.store.read(incidents.all_open)
        assert incident.text.endswith(why)
