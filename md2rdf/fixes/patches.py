"""A mend as a unified diff that `patch` and `git apply` take."""

import difflib
import io
import os
from pathlib import PurePath

_NO_LINE_END = b"\n\\ No newline at end of file\n"


def patch(name: str, before: bytes, after: bytes) -> bytes:
    """In the page's own bytes, whatever their encoding."""
    path = os.fsencode(PurePath(name).as_posix())
    old, new = io.BytesIO(before).readlines(), io.BytesIO(after).readlines()
    lines = difflib.diff_bytes(difflib.unified_diff, old, new, b"a/" + path, b"b/" + path)
    return b"".join(line if line.endswith(b"\n") else line + _NO_LINE_END for line in lines)
