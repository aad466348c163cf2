"""Fixtures that any test may use."""

import gc

import pytest
import structlog

pytest_plugins = ["tests.migrated", "tests.postgres"]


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


def pytest_configure():
    # The default draws every local variable of a traceback, which can take half a minute.
    renderer = structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback)
    structlog.configure([*structlog.get_config()["processors"][:-1], renderer])


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """As in the program itself, what is imported is never searched for garbage."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since some tests wait for a lease or a retry."""
    return (yield) + 1


def pytest_addoption(parser):
    parser.addoption(
        "--full-scale", action="store_true", help="200 kills, 2,000 proposals, 5,000 mails, the largest files"
    )
