"""A fix as a unified diff, which `patch -p1` and `git apply` accept."""

import difflib
import io
import os
import re
from pathlib import Path

_NO_LINE_END = b"\n\\ No newline at end of file\n"
_NEEDS_ESCAPE = re.compile(rb'[\x00-\x1f\x7f"\\]')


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
    lines = difflib.diff_bytes(difflib.unified_diff, old, new, _git_quoted(f"a/{path}"), _git_quoted(f"b/{path}"))
    return b"".join(line if line.endswith(b"\n") else line + _NO_LINE_END for line in lines)


def _git_quoted(path: str) -> bytes:
    """A name as git writes it in a patch: quoted if it has odd characters, and ended by a tab if it has spaces."""
    name = os.fsencode(path)
    if _NEEDS_ESCAPE.search(name):
        return b'"%s"' % _NEEDS_ESCAPE.sub(lambda found: b"\\%03o" % ord(found[0]), name)
    return name + b"\t" if b" " in name else name
