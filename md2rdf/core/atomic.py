"""Files that appear whole or not at all."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from md2rdf.core.errors import OutputError, cause

_WRITE_PERMISSIONS = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


@contextmanager
def replacing(path: Path, scratch: Path | None = None) -> Iterator[BinaryIO]:
    """Write beside `path`, or in `scratch` on the same disk, and rename at the end."""
    try:
        if path.exists() and not path.is_file():  # a pipe or a device, such as /dev/stdout
            with path.open("wb") as file:
                yield file
            return
        target = path.resolve()
        refuse_read_only(path)
        draft = (scratch or target.parent) / f".md2rdf-{os.urandom(8).hex()}.tmp"
        try:
            with draft.open("xb") as file:
                if target.exists():
                    _copy_metadata(target, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise OutputError(f"cannot write {path}: {cause(error)}") from error


def refuse_read_only(path: Path) -> None:
    """Refuses a file that is marked read-only. A rename would ignore that mark, and so would any write by root."""
    if path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & _WRITE_PERMISSIONS):
        raise OutputError(f"cannot write {path}: the file is read-only")


def can_replace_unnoticed(path: Path) -> bool:
    """Whether `replacing` can give a new file all that this one has: its links, owner, group and access lists."""
    if not hasattr(os, "listxattr"):  # Python can copy access lists only on Linux
        return False
    old = path.stat()
    is_ours = os.geteuid() == 0 or (old.st_uid == os.geteuid() and old.st_gid in (os.getegid(), *os.getgroups()))
    return is_ours and old.st_nlink == 1 and os.access(path.resolve().parent, os.W_OK)


def _copy_metadata(target: Path, draft: Path) -> None:
    old = target.stat()
    if hasattr(os, "listxattr"):
        # Access lists are extended attributes too, and the draft may have inherited one from its folder.
        for name in _attribute_names(draft):
            with suppress(PermissionError):  # a security label cannot be removed
                os.removexattr(draft, name)
        for name in _attribute_names(target):
            with suppress(PermissionError):
                os.setxattr(draft, name, os.getxattr(target, name))
    if hasattr(os, "chown"):
        with suppress(PermissionError):  # only root may give a file away
            os.chown(draft, old.st_uid, old.st_gid)
    draft.chmod(stat.S_IMODE(old.st_mode))


def _attribute_names(path: Path) -> list[str]:
    try:
        return os.listxattr(path)
    except OSError:  # the file system has no extended attributes
        return []


def write_whole(path: Path, text: str, scratch: Path | None = None) -> None:
    with replacing(path, scratch) as file:
        file.write(text.encode())
