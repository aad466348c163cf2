"""Keeping slow computations out of a write, which every other write waits for.

A write has only a moment for all that it passes to `worked_out`. One that takes longer is set aside:
the write is rolled back, the computation is finished where nobody waits, and the write is tried again with
its answer at hand.
"""

import time
from collections.abc import Callable, Hashable
from contextvars import ContextVar
from hashlib import sha256
from typing import Any, Generic, NamedTuple, TypeVar, cast

import orjson

from connectors import hurry

R = TypeVar("R")
T = TypeVar("T")

EACH_SECONDS = 0.02
ALL_SECONDS = 0.08
"""The processor time that one try of a write has for each computation, and for all of them."""
MOST_IN_VAIN = 3
"""A write whose questions differ at every try would never end. After so many, it takes the time it needs."""


class SetAside(Exception):
    """The write must be rolled back, and tried again after `Tries.catch_up`."""

    def __init__(self, tries: "Tries[Any]") -> None:
        self.tries = tries


class _Interruption(BaseException):
    """Like a cancellation, it must not be taken for a failure by whatever catches those on its way."""


class _Answer(NamedTuple):
    value: Any = None
    error: Exception | None = None

    def given(self) -> Any:
        if self.error:
            raise self.error
        return self.value


class Tries(Generic[R]):
    """The tries of one write, and what has been worked out for them."""

    def __init__(self, write: Callable[..., R]) -> None:
        self._write = write
        self._known: dict[bytes, _Answer] = {}
        self._fresh: list[tuple[object, _Answer]] = []
        """Questions are digested only for another try, which nearly no write needs."""
        self._unfinished: tuple[object, Callable[[], Any]] | None = None
        self._unused: set[bytes] = set()
        self._slow_parts: set[Hashable] = set()
        self._seconds_left = 0.0

    @property
    def is_behind(self) -> bool:
        return self._unfinished is not None

    def run(self, *args: Any) -> R:
        """Try the write. Raises SetAside."""
        if self.is_behind:
            raise SetAside(self)
        self._seconds_left = ALL_SECONDS
        token = _tries.set(self if len(self._unused) < MOST_IN_VAIN else None)
        try:
            return self._write(*args)
        except _Interruption:
            raise SetAside(self) from None
        finally:
            _tries.reset(token)

    def catch_up(self) -> None:
        """Finish what was set aside, however long that takes."""
        if self._unfinished:
            question, compute = self._unfinished
            self._known |= {_digest(asked): answer for asked, answer in self._fresh}
            self._known[digest := _digest(question)] = _answer_of(compute)
            self._unused.add(digest)
            self._fresh, self._unfinished = [], None

    def answer(self, question: object, compute: Callable[[], Any]) -> _Answer:
        if self._known and (digest := _digest(question)) in self._known:
            self._unused.discard(digest)
            return self._known[digest]
        began = time.thread_time()
        with hurry.within(min(EACH_SECONDS, self._seconds_left)):
            answer = _answer_of(compute)
        self._seconds_left -= time.thread_time() - began
        if isinstance(answer.error, hurry.Overdue):
            self._unfinished = question, compute
            raise _Interruption
        self._fresh.append((question, answer))
        return answer

    def unless_slow(self, name: Hashable, part: Callable[[], T], instead: Callable[[], T]) -> T:
        if name in self._slow_parts:
            return instead()
        try:
            return part()
        except _Interruption:
            self._slow_parts.add(name)
            self._unfinished = None
            raise


_tries: ContextVar[Tries[Any] | None] = ContextVar("tries", default=None)


def worked_out(question: object, compute: Callable[[], T]) -> T:
    """What `compute` returns or raises. It must use no transaction, and call `hurry.check` as it goes.

    `question` is JSON that tells it from the write's other computations. It leaves out the time, which moves
    on between tries.
    """
    tries = _tries.get()
    return cast(T, tries.answer(question, compute).given()) if tries else compute()


def unless_slow(name: Hashable, part: Callable[[], T], *, instead: Callable[[], T]) -> T:
    """Do a part of a write whose other parts should not wait for it.

    If it sets anything aside, the write is tried again at once, with `instead` in its place.
    """
    tries = _tries.get()
    return tries.unless_slow(name, part, instead) if tries else part()


def _answer_of(compute: Callable[[], Any]) -> _Answer:
    try:
        return _Answer(compute())
    except Exception as error:  # noqa: BLE001 - raised again where the write asks for it
        return _Answer(error=error)


def _digest(question: object) -> bytes:
    return sha256(orjson.dumps(question)).digest()
