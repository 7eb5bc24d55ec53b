"""Plain text for a terminal."""

import sys
import textwrap
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

INDENT = "  "
_width = ContextVar("width", default=80)


@contextmanager
def unwrapped() -> Iterator[None]:
    """Within it each paragraph is one line, for a browser to wrap."""
    token = _width.set(sys.maxsize)
    try:
        yield
    finally:
        _width.reset(token)


def wrapped(text: str, depth: int = 0) -> str:
    """An indented paragraph hangs, so that it reads as one entry of a list."""
    first, rest = INDENT * depth, INDENT * (depth + 2) if depth else ""
    return textwrap.fill(
        text, _width.get(), initial_indent=first, subsequent_indent=rest, break_long_words=False, break_on_hyphens=False
    )


def section(heading: str, entries: Iterable[str]) -> str:
    """Empty if there are no entries."""
    lines = [wrapped(entry, 1) for entry in dict.fromkeys(entries)]
    return "\n".join([wrapped(f"{heading}:"), *lines]) if lines else ""


def document(*blocks: str) -> str:
    return "\n\n".join(filter(None, blocks)) + "\n"
