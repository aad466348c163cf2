import pytest

from bot.runtime.mcp import mistyped
from bot.tools import mcp
from tests.engine import configuration

TOOLS = ["read_page", "search_web"]


@pytest.mark.parametrize(
    ("setting", "outbound", "slips"),
    [
        ({}, TOOLS, []),
        ({"outbound": True}, TOOLS, []),
        ({"outbound": "false"}, [], []),
        ({"outbound": ["search_web"]}, ["search_web"], []),
        ({"outbound": ["serach_web"]}, TOOLS, ["wiki.serach_web"]),
    ],
)
async def test_only_the_listed_tools_are_outbound_unless_one_is_mistyped(world, setting, outbound, slips):
    idle = configuration({"idle": {"steps": [{"tool": "notify", "args": {"text": "Hi"}}]}})
    async with world.engine(idle | {"mcp": {"wiki": {"command": "wiki"} | setting}}) as engine:
        store, config = engine.node.store, engine.node.config
        definitions = [{"name": name, "description": "", "schema": {"type": "object"}} for name in TOOLS]
        await store.write(mcp.store_definitions, "wiki", definitions)
        tools = (await store.read(mcp.ServerTools(config, "wiki").by_name)).values()
    assert [tool.name for tool in tools if tool.outbound] == [f"wiki.{name}" for name in outbound]
    assert mistyped(config, "wiki", [tool.name for tool in tools]) == slips
