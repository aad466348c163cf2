"""Fixtures that any test may use."""

import pytest

pytest_plugins = ["tests.postgres"]


@pytest.fixture
async def sandbox(tmp_path, database_url):
    from tests.harness import open_sandbox  # It imports the whole bot, which most tests can do without.

    async with open_sandbox(tmp_path, database_url) as opened:
        yield opened


@pytest.fixture
def world(tmp_path, database_url):
    from tests.engine import World

    return World(tmp_path, database_url)


@pytest.fixture
async def endpoint():
    from tests.endpoint import open_endpoint

    async with open_endpoint() as opened:
        yield opened


@pytest.fixture
def full_scale(request):
    return request.config.getoption("full_scale")


def pytest_addoption(parser):
    parser.addoption(
        "--full-scale", action="store_true", help="200 kills, 2,000 proposals, the largest files"
    )
