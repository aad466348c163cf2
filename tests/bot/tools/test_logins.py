from bot import app
from bot.tools import logins


async def test_tokens_open_only_with_the_key_and_for_their_account_and_a_stale_renewal_loses(sandbox):
    sandbox.configure({})
    variables = sandbox.folder / ".env"
    variables.write_text("OTHER=kept")
    async with app.opened(sandbox.setup) as node:
        assert [logins.ensure_key(node.config) for _ in range(2)] == [variables, None]
        assert variables.read_text().startswith("OTHER=kept\n")
        keeper = logins.sealed_for(node.config, node.store, "support", "one")
        assert await keeper.replace(None, "new login")
        assert not await keeper.replace("old login", "old login, renewed")
        assert await keeper.load() == "new login"
        assert await logins.sealed_for(node.config, node.store, "support", "another").load() is None
        variables.write_text(f"{logins.KEY}=changed")
        assert await keeper.load() is None
