"""A write's slow computations are finished between its tries."""

import itertools
from contextlib import suppress

import pytest

from connectors import aside, hurry
from connectors.aside import SetAside, Tries


def slow(value):
    """A computation that no hurried try has the time for."""

    def compute():
        if hurry.seconds_left() < 60:
            raise hurry.Overdue
        return value() if callable(value) else value

    return compute


def committed(write):
    """What a write comes to, and after how many tries."""
    tries = Tries(write)
    for number in itertools.count(1):
        try:
            return tries.run(), number
        except SetAside:
            tries.catch_up()
    return None


def test_a_quick_computation_takes_one_try():
    assert committed(lambda: aside.worked_out("sum", lambda: 3)) == (3, 1)


def test_each_slow_question_gets_its_own_answer():
    questions = [1, True, 1.0, "1"]
    answers = committed(lambda: [aside.worked_out(each, slow(repr(each))) for each in questions])
    assert answers == (["1", "True", "1.0", "'1'"], 5)


def test_a_slow_failure_is_raised_in_the_write():
    with pytest.raises(ZeroDivisionError):
        committed(lambda: aside.worked_out("ratio", slow(lambda: 1 / 0)))


def test_being_set_aside_is_not_caught_as_a_failure():
    def write():
        with suppress(Exception):
            return aside.worked_out("rule", slow("answered"))
        return "failed"

    assert committed(write) == ("answered", 2)


def test_quick_computations_share_a_limit_and_none_is_finished_twice(monkeypatch):
    monkeypatch.setattr(aside, "ALL_SECONDS", 0)
    finished = []

    def check():
        hurry.check()
        finished.append("checked")

    def write():
        aside.worked_out("first", lambda: finished.append("first"))
        aside.worked_out("second", check)

    assert committed(write) == (None, 2) and finished == ["first", "checked"]


def test_a_write_that_never_asks_the_same_twice_still_ends():
    numbers = itertools.count()
    assert committed(lambda: aside.worked_out(next(numbers), slow("done"))) == (
        "done",
        aside.MOST_IN_VAIN + 1,
    )


def test_a_slow_part_gives_way_to_the_others():
    def part(name, compute):
        return aside.unless_slow(name, lambda: aside.worked_out(name, compute), instead=lambda: "later")

    assert committed(lambda: [part("a", slow("a")), part("b", lambda: "b")]) == (["later", "b"], 2)
