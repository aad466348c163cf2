import re

import pytest

from bot.config.errors import ConfigError
from bot.tools import mcp
from tests.engine import configuration


def test_an_action_that_models_would_take_for_a_built_in_tool_is_refused(world):
    settings = configuration({}, actions={"task_add": {"request": {"url": "http://127.0.0.1/"}}})
    with pytest.raises(ConfigError, match=r"built-in tool task\.add"):
        world.setup(settings)


async def test_a_server_s_tools_never_share_an_alias(world):
    names = ["get.order", "get_order", "refund", "x" * 70 + "a", "x" * 70 + "b", "plain"]
    definitions = [{"name": name, "description": "", "schema": {}} for name in names]
    actions = {"shop_refund": {"request": {"url": "http://127.0.0.1/"}}}
    settings = configuration({}, mcp={"shop": {"command": ["unused"]}}, actions=actions)
    async with world.engine(settings, serving=False) as engine:
        await engine.write(mcp.store_definitions, "shop", definitions)
        tools = await engine.node.store.read(engine.node.setup.catalog.matching, ["shop.*", "shop_refund"])
    aliases = [tool.alias for tool in tools]
    assert (len(set(aliases)), aliases[-2:]) == (7, ["shop_plain", "shop_refund"])
    assert all(re.fullmatch(r"[\w-]{1,64}", alias) for alias in aliases)
