import pytest
from aiohttp import web

from bot.config.errors import ConfigError
from bot.governance import decide, undo_retry
from policy.actions import State
from tests.engine import MAYA, configuration, script

KEY = "sk-live-4471"
HEADERS = "Content-Type: application/json\nAuthorization: [secret]"


def shop(url, method="POST", args=None, **action):
    request = {"method": method, "url": url, "headers": {"Authorization": f"Bearer {KEY}"}}
    params = {"order": "string", "amount": "number", "note": {"type": "string", "required": False}}
    args = args or {"order": "{{ event.order }}", "amount": 120}
    return configuration(
        {"clerk": {"steps": [{"tool": "refund", "args": args}]}},
        actions={"refund": {"request": request, "params": params, **action}},
    )


async def accepted(engine, order="A1"):
    proposal = await engine.proposal({"order": order})
    await engine.do(decide.accept, MAYA, proposal.id)
    return (await engine.actions())[-1]


async def test_an_action_waits_for_a_person_and_carries_its_idempotency_key(world, endpoint):
    async with world.engine(shop(f"{endpoint.url}/refunds")) as engine:
        proposal = await engine.proposal({"order": 1001})
        shown = f'POST {endpoint.url}/refunds\n{HEADERS}\n\n{{\n  "order": "1001",\n  "amount": 120\n}}'
        assert (proposal.preview.facts, endpoint.received) == ({"Request": shown}, [])
        await engine.do(decide.accept, MAYA, proposal.id)
        [executed] = await engine.receipts("executed")
    [request] = endpoint.received
    assert request.body == {"order": "1001", "amount": 120}
    assert (request.headers["Idempotency-Key"], request.headers["Authorization"]) == (
        proposal.key,
        f"Bearer {KEY}",
    )
    assert "re_1" in str(executed.detail)


async def test_an_argument_stays_in_its_place_in_the_address(world, endpoint):
    async with world.engine(
        shop(f"{endpoint.url}/orders/{{order}}/refund?ref={{order}}", "DELETE")
    ) as engine:
        await accepted(engine, "a/b?c#d&e=%2F")
    encoded = "a%2Fb%3Fc%23d&e=%252F/refund?ref=a/b?c%23d%26e%3D%252F&amount=120"
    assert [(request.target, request.body) for request in endpoint.received] == [(f"/orders/{encoded}", None)]


@pytest.mark.parametrize("order", ["..", "", "../admin", "a\\..\\b", "..;x"])
async def test_an_argument_cannot_climb_the_path(world, endpoint, order):
    async with world.engine(shop(f"{endpoint.url}/orders/{{order}}/refund")) as engine:
        await engine.signal({"order": order})
        assert (len(await engine.receipts("blocked")), await engine.actions()) == (1, [])


@pytest.mark.parametrize(
    ("url", "fix"),
    [("https://{order}.shop.test/", "host"), ("https://shop.test/{ordr}", "order"),
     ("https://shop.test/{note}", "required"), ("https://shop.test/{{ order }}", "single braces")],
)  # fmt: skip
def test_a_misplaced_argument_is_a_configuration_error(world, url, fix):
    with pytest.raises(ConfigError, match=f"actions.refund.request.url.*{fix}"):
        world.setup(shop(url))


@pytest.mark.parametrize(
    ("status", "state"),
    [(422, State.FAILED), (307, State.FAILED), (500, State.UNKNOWN), (303, State.UNKNOWN)],
)
async def test_an_effect_that_goes_wrong_is_never_sent_twice(world, endpoint, status, state):
    endpoint.answers.append(web.Response(status=status, text="No such order", headers={"Location": "/other"}))
    async with world.engine(shop(endpoint.url)) as engine:
        action = await accepted(engine)
        await engine.later(600)
    assert (action.state, len(endpoint.received)) == (state, 1)
    assert "No such order" in action.outcome


async def test_a_rate_limited_effect_is_tried_again_under_the_same_key(world, endpoint):
    endpoint.answers.append(web.Response(status=429))
    async with world.engine(shop(endpoint.url)) as engine:
        action = await accepted(engine)
        await engine.later(600)
        assert len(await engine.actions(State.EXECUTED)) == 1
    assert [request.headers["Idempotency-Key"] for request in endpoint.received] == [action.key] * 2


async def test_a_proposal_is_void_once_its_action_points_elsewhere(world, endpoint):
    async with world.engine(shop(f"{endpoint.url}/test")) as engine:
        proposal = await engine.proposal({"order": "A1"})
    async with world.engine(shop(f"{endpoint.url}/live")) as engine:
        await engine.do(decide.accept, MAYA, proposal.id)
        assert ([action.state for action in await engine.actions()], endpoint.received) == ([State.VOID], [])


@pytest.mark.parametrize("status", [200, 400])
async def test_keys_reach_no_card_prompt_or_receipt_even_when_they_are_echoed(world, endpoint, status):
    settings = shop(f"{endpoint.url}/?api_key=query-key-99", outbound=False)
    settings["workers"]["clerk"] |= {"steps": [], "instructions": "Refund.", "tools": ["refund"]}
    world.model = script([("refund", {"order": "A1", "amount": 5})])
    endpoint.answers.append(web.json_response({"you_sent": [KEY, "query-key-99"]}, status=status))
    async with world.engine(settings) as engine:
        seen = str([await accepted(engine), await engine.receipts(), await engine.runs(), world.prompts])
    assert "you_sent" in str(world.prompts)
    assert (KEY in seen, "query-key-99" in seen) == (False, False)
    assert endpoint.received[0].target == "/?api_key=query-key-99"


async def test_a_new_key_may_be_another_account_so_the_action_is_proposed_afresh(world, endpoint):
    settings = shop(endpoint.url)
    async with world.engine(settings) as engine:
        proposal = await engine.proposal({"order": "A1"})
    settings["actions"]["refund"]["request"]["headers"] = {"Authorization": "Bearer sk-live-9000"}
    async with world.engine(settings) as engine:
        await engine.do(decide.accept, MAYA, proposal.id)
        assert ([action.state for action in await engine.actions()], endpoint.received) == ([State.VOID], [])
        assert (await engine.do(undo_retry.retry, MAYA, proposal.id)).ok
        [again] = await engine.actions(State.PENDING)
        await engine.do(decide.accept, MAYA, again.id)
        await engine.settle()
    assert [request.headers["Authorization"] for request in endpoint.received] == ["Bearer sk-live-9000"]


async def test_a_store_s_number_is_on_the_card_and_stays_whole_in_the_answer(world, endpoint):
    (world.folder / ".env").write_text("STORE_ID=100200\nACCOUNT_ID=acct_1Nv0FGQ9RKHgCVdK\nPIN=555666777")
    settings = shop(f"{endpoint.url}/${{STORE_ID}}/refunds?pin=${{PIN}}")
    settings["actions"]["refund"]["request"]["headers"]["Stripe-Account"] = "${ACCOUNT_ID}"
    settings["workers"]["clerk"] |= {"steps": [], "instructions": "Refund.", "tools": ["refund"]}
    world.model = script([("refund", {"order": "INV-1002003", "amount": 5})])
    answer = {"store": 100200, "invoice": "INV-1002003", "pin": 555666777, "total": 15556667770}
    endpoint.answers.append(web.json_response(answer))
    async with world.engine(settings) as engine:
        action = await accepted(engine)
    assert action.preview.facts["Request"].startswith(
        f"POST {endpoint.url}/100200/refunds?pin=[secret]\n{HEADERS}\nStripe-Account: acct_1Nv0FGQ9RKHgCVdK\n"
    )
    assert action.preview.facts["Uses"] == "STORE_ID=100200, ACCOUNT_ID=acct_1Nv0FGQ9RKHgCVdK"
    assert action.result == answer | {"pin": "[secret]"}
    # As version 0.1.0 bound it, so that a proposal that waits through an upgrade can still be accepted.
    assert action.call.bound == {"request": f"POST {endpoint.url}/[secret]/refunds?pin=[secret]"}


async def test_the_card_names_the_host_of_an_address_that_is_secret(world, endpoint):
    (world.folder / ".env").write_text(f"ALERTS={endpoint.url}/services/Zx81kQ7pLm42Rt9vBn3w")
    async with world.engine(shop("${ALERTS}")) as engine:
        proposal = await engine.proposal({"order": "A1"})
    assert proposal.preview.facts["Request"].startswith(f"POST {endpoint.url}/[secret]\n")


@pytest.mark.parametrize("status", [200, 403])
async def test_a_pin_or_a_plain_word_is_on_no_card_or_error_and_changes_no_data(world, endpoint, status):
    (world.folder / ".env").write_text("STORE_ID=148210\nDB=sesame\nSHOP_PIN=4821")
    endpoint.answers.append(web.json_response({"item": "sesame oil 4821"}, status=status))
    settings = shop(f"{endpoint.url}/${{STORE_ID}}/${{DB}}?pin=${{SHOP_PIN}}")
    settings["workers"]["clerk"]["steps"][0]["as"] = "paid"
    async with world.engine(settings) as engine:
        action = await accepted(engine)
    assert action.preview.facts["Request"].startswith(f"POST {endpoint.url}/148210/[secret]?pin=[secret]\n")
    assert action.preview.facts["Uses"] == "STORE_ID=148210"
    if status == 200:
        assert action.result == {"item": "sesame oil 4821"}
    else:
        assert "[secret] oil [secret]" in action.outcome
