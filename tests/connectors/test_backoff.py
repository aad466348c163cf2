from connectors.backoff import backoff
from connectors.errors import Unavailable


def test_the_wait_doubles_up_to_its_limit_however_long_the_outage():
    assert [backoff(n, first=0.5, longest=3) for n in (1, 2, 3, 4, 100_000)] == [0.5, 1, 2, 3, 3]


def test_a_wait_that_the_other_side_asks_for_is_kept():
    assert backoff(1, Unavailable("Busy.", retry_after=900)) == 900
    assert backoff(3, Unavailable("Down.")) == 4
