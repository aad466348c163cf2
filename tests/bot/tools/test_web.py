import pytest
from aiohttp import web

from bot.config.errors import ConfigError
from bot.governance import decide
from policy.actions import State
from tests.engine import MAYA, configuration

HERE = {"allow": {"hosts": ["127.0.0.1"]}}


def reader(url, workspace=HERE):
    return configuration({"reader": {"steps": [{"tool": "web.fetch", "args": {"url": url}}]}}, workspace)


async def test_a_fixed_address_is_read_at_once_as_text_or_data(world, endpoint):
    endpoint.answers.append(
        web.Response(text="<script>x()</script><p>All good</p>", content_type="text/html")
    )
    async with world.engine(reader(f"{endpoint.url}/status")) as engine:
        for _ in range(2):
            await engine.signal()
            pages = [action.result["content"] for action in await engine.actions(State.EXECUTED)]
    assert pages == ["All good", {"id": "re_1"}]


async def test_an_address_built_from_a_message_is_shown_whole_before_it_is_opened(world, endpoint):
    async with world.engine(reader(f"{endpoint.url}/?q={{{{ event.text }}}}")) as engine:
        proposal = await engine.proposal({"text": "salaries"})
        assert (proposal.call.args, endpoint.received) == ({"url": f"{endpoint.url}/?q=salaries"}, [])
        await engine.do(decide.accept, MAYA, proposal.id)
        await engine.settle()
    assert [request.target for request in endpoint.received] == ["/?q=salaries"]


async def test_hosts_that_are_all_our_own_are_read_unasked(world, endpoint):
    async with world.engine(
        reader(f"{endpoint.url}/{{{{ event.id }}}}") | {"web": {"outbound": False}}
    ) as engine:
        await engine.signal({"id": 7})
        await engine.settle()
    assert [request.target for request in endpoint.received] == ["/7"]


async def test_only_our_own_host_is_read_unasked_and_it_cannot_lead_on_to_another(world, endpoint):
    elsewhere = endpoint.url.replace("127.0.0.1", "localhost")
    endpoint.answers += [web.Response(text="Ours"), web.Response(status=302, headers={"Location": elsewhere})]
    settings = reader("{{ event.url }}", {"allow": {"hosts": ["127.0.0.1", "localhost"]}})
    async with world.engine(settings | {"web": {"own_hosts": "127.0.0.1"}}) as engine:
        for url in (f"{endpoint.url}/page", f"{endpoint.url}/away", elsewhere):
            await engine.signal({"url": url})
        read, redirected, held = await engine.actions()
    assert (read.state, redirected.state, held.state) == (State.EXECUTED, State.FAILED, State.PENDING)
    assert "own_hosts" in redirected.outcome
    assert [request.target for request in endpoint.received] == ["/page", "/away"]


def test_a_wildcard_cannot_be_called_our_own(world):
    with pytest.raises(ConfigError, match="no wildcard"):
        world.setup(reader("https://acme.test") | {"web": {"own_hosts": ["*.acme.test"]}})


@pytest.mark.parametrize("host", ["acme.test:8080", "https://acme.test", "acme.test/status"])
def test_an_allowed_host_that_could_never_match_is_a_configuration_error(world, host):
    with pytest.raises(ConfigError, match="only the host"):
        world.setup(reader("https://acme.test", {"allow": {"hosts": [host]}}))


async def test_no_host_is_allowed_by_default(world, endpoint):
    async with world.engine(reader(endpoint.url, {})) as engine:
        await engine.signal()
        [action] = await engine.actions()
    assert (action.state, action.rules, endpoint.received) == (State.BLOCKED, ["destination_not_allowed"], [])


async def test_an_error_page_or_a_picture_fails_the_read_with_its_cause(world, endpoint):
    endpoint.answers += [web.Response(status=404), web.Response(body=b"\x89PNG", content_type="image/png")]
    async with world.engine(reader(endpoint.url)) as engine:
        for cause in ("404", "image/png"):
            await engine.signal()
            assert cause in (await engine.actions(State.FAILED))[-1].outcome
