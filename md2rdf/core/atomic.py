"""Files that appear whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from md2rdf.core.errors import OutputError, cause


@contextmanager
def replacing(path: Path, scratch: Path | None = None) -> Iterator[BinaryIO]:
    """Write beside `path`, or in `scratch` on the same disk, and rename at the end."""
    try:
        if path.exists() and not path.is_file():  # a pipe or a device, such as /dev/stdout
            with path.open("wb") as file:
                yield file
            return
        target = path.resolve()
        draft = (scratch or target.parent) / f".{target.name[:100]}.{os.urandom(6).hex()}.tmp"
        try:
            with draft.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                _keep_permissions(target.stat(), draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise OutputError(f"cannot write {path}: {cause(error)}") from error


def _keep_permissions(old: os.stat_result, draft: Path) -> None:
    if hasattr(os, "chown"):
        with suppress(PermissionError):  # only root may give a file away
            os.chown(draft, old.st_uid, old.st_gid)
    draft.chmod(old.st_mode & 0o7777)


def write_whole(path: Path, text: str, scratch: Path | None = None) -> None:
    with replacing(path, scratch) as file:
        file.write(text.encode())
