"""Waiting for the network in a way that Ctrl+C ends at once.

No signal interrupts a name's lookup, nor on Windows a socket or a lock, and Python waits at exit for a pool's threads.
So each request has a daemon thread, which is left behind.
"""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

_Result = TypeVar("_Result")


def in_background(work: Callable[[], _Result], done: Future[_Result]) -> None:
    def run() -> None:
        try:
            done.set_result(work())
        except BaseException as error:  # for the reader to raise; lost here, it would wait for ever
            done.set_exception(error)

    threading.Thread(target=run, daemon=True).start()


def awaited(done: Future[_Result]) -> _Result:
    while not done.done():
        wait([done], timeout=0.2)
    return done.result()


def interruptibly(work: Callable[[], _Result]) -> _Result:
    done: Future[_Result] = Future()
    in_background(work, done)
    return awaited(done)
