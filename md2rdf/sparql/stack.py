"""Oxigraph recurses along a query, and an overflow ends the process. So it gets a stack of a known size."""

import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

_Value = TypeVar("_Value")

_STACK_SIZE = 128 * 2**20  # several times what the limits of a query allow for; only the part in use takes memory
_POLL = 0.1  # seconds; on Windows, Ctrl+C does not end a longer wait
_starting = threading.Lock()


def on_a_large_stack(work: Callable[[], _Value]) -> _Value:
    """Meanwhile the calling thread hears signals. If one interrupts it, the work goes on by itself."""
    outcome: Future[_Value] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            traceback.clear_frames(error.__traceback__)  # Oxigraph's results must be freed on their own thread
            outcome.set_exception(error)

    thread = threading.Thread(target=run, name="md2rdf query", daemon=True)
    with _starting:
        usual = threading.stack_size(_STACK_SIZE)
        try:
            thread.start()
        finally:
            threading.stack_size(usual)
    while thread.is_alive():
        thread.join(_POLL)
    return outcome.result()
