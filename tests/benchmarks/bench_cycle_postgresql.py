"""The approval cycle beside its peers, each with a database of its own on one PostgreSQL server."""

from tests import postgres
from tests.benchmarks.bench_cycle import race
from tests.benchmarks.figures import Skipped


def measure():
    if not postgres.INITDB:
        raise Skipped("It needs PostgreSQL's server, and no initdb was found.")
    with postgres.running_postgres() as server:
        yield from race("PostgreSQL", {1: 1, 32: 1}, lambda: ["--postgresql", server.new_database()])
