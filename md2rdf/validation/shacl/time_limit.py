"""Stops a user's shape that runs too long.

A signal reaches only the main thread, and the caller's own process cannot be killed, so the work looks at the clock
itself: at each look-up in a graph, and inside patterns. The clock counts this thread's processor time, so that a busy
machine does not change a verdict.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic, thread_time
from typing import TypeVar

SHAPE_SECONDS = 10.0
SECONDS_PER_TRIPLE = 0.001
"""Added to the limit, since a large data file rightly takes longer than a page."""

_Item = TypeVar("_Item")


class OutOfTimeError(Exception):
    def __init__(self) -> None:
        super().__init__("it takes too long")


class _Deadline:
    def __init__(self, seconds: float) -> None:
        self._end = thread_time() + seconds
        self._next_look = monotonic() + seconds

    def seconds_left(self) -> float:
        """Processor time costs a system call to read, and cannot run out sooner than the wall clock says."""
        if (left := self._next_look - monotonic()) > 0:
            return left
        if (left := self._end - thread_time()) <= 0:
            raise OutOfTimeError
        self._next_look = monotonic() + left
        return left


_deadline: ContextVar[_Deadline | None] = ContextVar("deadline", default=None)


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    token = _deadline.set(_Deadline(seconds))
    try:
        yield
        check_time()  # A library may have caught the exception, and gone on with half an answer.
    finally:
        _deadline.reset(token)


def check_time() -> float | None:
    """Raises OutOfTimeError once the time is up. Until then it gives the seconds left, or None if there is no limit."""
    deadline = _deadline.get()
    return deadline.seconds_left() if deadline else None


def while_in_time(items: Iterable[_Item]) -> Iterator[_Item]:
    check_time()
    for item in items:
        yield item
        check_time()
