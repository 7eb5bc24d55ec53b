"""A fix as a unified diff, which `patch -p1` and `git apply` accept."""

import io
import os
import re
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

_CONTEXT_LINES = 3
_NO_LINE_END = b"\n\\ No newline at end of file\n"
_NEEDS_ESCAPE = re.compile(rb'[\x00-\x1f\x7f"\\]')


class _ChangedLines(NamedTuple):
    """A slice of the old lines, and the slice of the new lines that replaces it."""

    old_start: int
    old_end: int
    new_start: int
    new_end: int


def patched_path(name: str) -> str:
    """The path to name in a patch. `patch` and `git apply` neither follow a link nor leave their folder.

    So a file outside the working folder is named from where its typed path starts: the root, or where its `..` lead.
    """
    path, here = Path(name).resolve(), Path.cwd().resolve()
    if path.is_relative_to(here):
        return path.relative_to(here).as_posix()
    typed = Path(os.path.normpath(name))
    return "/".join(part for part in typed.parts if part not in (typed.anchor, ".."))


def patch(path: str, before: bytes, after: bytes) -> bytes:
    """The diff between two versions of a page, in the page's own bytes, whatever their encoding."""
    old, new = io.BytesIO(before).readlines(), io.BytesIO(after).readlines()
    lines = [line for hunk in _hunks(_changes(old, new)) for line in _hunk_lines(hunk, old, new)]
    if lines:
        lines[:0] = [b"--- %s\n" % _git_quoted(f"a/{path}"), b"+++ %s\n" % _git_quoted(f"b/{path}")]
    return b"".join(line if line.endswith(b"\n") else line + _NO_LINE_END for line in lines)


def _changes(old: list[bytes], new: list[bytes]) -> Iterator[_ChangedLines]:
    """A change ends at the nearest line that both versions have. That takes linear time, and difflib quadratic."""
    old_at = new_at = 0
    while old_at < len(old) or new_at < len(new):
        old_end, new_end = _next_common_line(old, old_at, new, new_at)
        if (old_end, new_end) != (old_at, new_at):
            yield _ChangedLines(old_at, old_end, new_at, new_end)
        old_at, new_at = old_end + 1, new_end + 1


def _next_common_line(old: list[bytes], old_start: int, new: list[bytes], new_start: int) -> tuple[int, int]:
    """Its index in each version, or else the end of each."""
    in_old: dict[bytes, int] = {}
    in_new: dict[bytes, int] = {}
    for old_at, new_at in zip_longest(range(old_start, len(old)), range(new_start, len(new))):
        if old_at is not None:
            in_old.setdefault(old[old_at], old_at)
            if old[old_at] in in_new:
                return old_at, in_new[old[old_at]]
        if new_at is not None:
            in_new.setdefault(new[new_at], new_at)
            if new[new_at] in in_old:
                return in_old[new[new_at]], new_at
    return len(old), len(new)


def _hunks(changes: Iterator[_ChangedLines]) -> list[list[_ChangedLines]]:
    """Changes whose context lines would meet share a hunk."""
    hunks: list[list[_ChangedLines]] = []
    for change in changes:
        if not hunks or change.old_start - hunks[-1][-1].old_end > 2 * _CONTEXT_LINES:
            hunks.append([])
        hunks[-1].append(change)
    return hunks


def _hunk_lines(hunk: list[_ChangedLines], old: list[bytes], new: list[bytes]) -> Iterator[bytes]:
    first, last = hunk[0], hunk[-1]
    above, below = min(first.old_start, _CONTEXT_LINES), min(len(old) - last.old_end, _CONTEXT_LINES)
    at, end = first.old_start - above, last.old_end + below
    yield b"@@ -%s +%s @@\n" % (_line_range(at, end), _line_range(first.new_start - above, last.new_end + below))
    for change in hunk:
        yield from (b" " + line for line in old[at : change.old_start])
        yield from (b"-" + line for line in old[change.old_start : change.old_end])
        yield from (b"+" + line for line in new[change.new_start : change.new_end])
        at = change.old_end
    yield from (b" " + line for line in old[at:end])


def _line_range(start: int, end: int) -> bytes:
    """Lines count from 1. An empty range names the line before it."""
    return b"%d" % end if end - start == 1 else b"%d,%d" % (min(start + 1, end), end - start)


def _git_quoted(path: str) -> bytes:
    """A name as git writes it in a patch: quoted if it has odd characters, and ended by a tab if it has spaces."""
    name = os.fsencode(path)
    if _NEEDS_ESCAPE.search(name):
        return b'"%s"' % _NEEDS_ESCAPE.sub(lambda found: b"\\%03o" % ord(found[0]), name)
    return name + b"\t" if b" " in name else name
