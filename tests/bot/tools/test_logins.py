from contextlib import suppress

from aiohttp import web

from bot import app
from bot.tools import logins
from bot.tools.inbox.accounts import shared_mailbox
from connectors.errors import ConnectorError
from policy.secrets import redact
from tests.harness import SUPPORT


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


async def test_a_mailboxs_newest_access_tokens_are_secrets(sandbox, endpoint):
    oauth = {"token_url": endpoint.url, "client_id": "id", "client_secret": "client-secret"}
    sandbox.configure({}, mailboxes={"support": sandbox.mailbox(SUPPORT, password=None, oauth=oauth)})
    endpoint.answers.append(web.json_response({"access_token": "granted-token", "token_type": "Bearer"}))
    async with app.opened(sandbox.setup) as node:
        with suppress(ConnectorError):
            await (await shared_mailbox(node, "support")).check()
        assert redact("No: granted-token", node.store.database.secrets) == "No: [secret]"

        keeper, before = logins.sealed_for(node.config, node.store, "other"), node.store.database.secrets
        for number in range(50):
            keeper.conceal(f"token-{number}")
        assert len(node.store.database.secrets) == len(before) + logins.MOST_CONCEALED
