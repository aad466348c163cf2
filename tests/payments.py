"""localstripe, a stateful imitation of Stripe's API, on loopback and with its store in the test's folder."""

import warnings
from contextlib import asynccontextmanager
from unittest.mock import patch

from aiohttp import web
from aiohttp.test_utils import TestClient, TestServer

KEY = "sk_test_recipe"


class Payments:
    def __init__(self, client):
        self.client = client
        self.url = f"http://127.0.0.1:{client.port}"

    async def ask(self, path, **form):
        async with self.client.request("POST" if form else "GET", f"/v1/{path}", data=form or None) as answer:
            assert answer.status == 200, await answer.text()
            return await answer.json()

    async def charge(self, email, cents, description):
        """Have a new customer pay for an order."""
        card = {"number": "4242424242424242", "exp_month": 12, "exp_year": 2040, "cvc": "123"}
        token = await self.ask("tokens", **{f"card[{name}]": value for name, value in card.items()})
        customer = await self.ask("customers", email=email, source=token["id"])
        return await self.ask(
            "charges", customer=customer["id"], amount=cents, currency="eur", description=description
        )


@asynccontextmanager
async def open_payments(folder):
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        from localstripe import resources, server

    # Its own program listens on every interface, and its own application serves only one event loop.
    app = web.Application(middlewares=server.app.middlewares)
    for route in server.app.router.routes():
        app.router.add_route(route.method, route.resource.canonical, route.handler)
    resources.store.clear()
    with patch.object(resources, "open", lambda _, mode: (folder / "stripe.pickle").open(mode), create=True):
        signed_in = {"Authorization": f"Bearer {KEY}"}
        async with TestClient(TestServer(app, host="127.0.0.1"), headers=signed_in) as client:
            yield Payments(client)
