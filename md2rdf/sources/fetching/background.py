"""Waiting for the network in a way that Ctrl+C ends at once.

No signal interrupts a name's lookup, nor on Windows a socket or a lock, and Python waits at exit for a pool's threads.
So each request has a daemon thread, which is left behind.
"""

import asyncio
import sys
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Future, wait
from typing import Any, TypeVar

_Result = TypeVar("_Result")
_SECONDS_TO_CLOSE = 20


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


class BackgroundLoop:
    """An event loop on a daemon thread, for ordinary code to wait on."""

    def __init__(self) -> None:
        if sys.platform == "win32":  # only this kind can start a process, and Jupyter makes the other the default
            self._loop = asyncio.ProactorEventLoop()
        else:
            self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def run(self, work: Coroutine[Any, Any, _Result]) -> _Result:
        done = asyncio.run_coroutine_threadsafe(work, self._loop)
        try:
            return awaited(done)
        finally:
            done.cancel()  # after Ctrl+C

    def close(self, clean_up: Callable[[], Coroutine[Any, Any, object]]) -> None:
        if sys.is_finalizing():  # daemon threads no longer run
            return

        async def finish() -> None:
            try:
                await clean_up()
            finally:
                left = asyncio.all_tasks() - {asyncio.current_task()}
                for task in left:
                    task.cancel()
                await asyncio.gather(*left, return_exceptions=True)

        wait([asyncio.run_coroutine_threadsafe(finish(), self._loop)], timeout=_SECONDS_TO_CLOSE)
        self._loop.call_soon_threadsafe(self._loop.stop)
        if threading.current_thread() is not self._thread:  # the garbage collector may close a run on any thread
            self._thread.join()
            self._loop.close()
