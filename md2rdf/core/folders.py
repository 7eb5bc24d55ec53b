"""Folders that md2rdf keeps its own data in: a version mark, and a lock that dies with its process."""

import json
from pathlib import Path
from typing import Any, BinaryIO

import portalocker

from md2rdf.core.errors import StoreError, cause

_LOCK = ".lock"


def lock(folder: Path, *, exclusive: bool, busy: str) -> BinaryIO:
    """Locks the folder until the returned file is closed. `busy` ends the error's message if another process has it."""
    try:
        if exclusive:
            folder.mkdir(parents=True, exist_ok=True)
        path = folder / _LOCK
        file = path.open("ab" if exclusive or not path.exists() else "rb")
    except OSError as error:
        raise StoreError(f"cannot open {folder}: {cause(error)}") from error
    try:
        portalocker.lock(file, (portalocker.LOCK_EX if exclusive else portalocker.LOCK_SH) | portalocker.LOCK_NB)
    except portalocker.LockException as error:
        file.close()
        raise StoreError(f"{folder} {busy}") from error
    return file


def read_mark(path: Path, what: str, version: int) -> dict[str, Any] | None:
    """Reads the JSON file that marks a folder as ours, in this format or an earlier one.

    It returns None for a new or empty folder, and refuses any other that has no such file.
    """
    folder = path.parent
    try:
        if not path.exists():
            if folder.exists() and any(not entry.name.startswith(".") for entry in folder.iterdir()):
                raise StoreError(f"{folder} is not an md2rdf {what}, and is not empty")
            return None
        mark = json.loads(path.read_bytes())
    except (OSError, ValueError) as error:
        raise StoreError(f"cannot read {path}: {cause(error)}") from error
    found = mark.get("format_version") if isinstance(mark, dict) else None
    if found not in range(1, version + 1):
        raise StoreError(f"{folder} is a {what} of format {found}; this md2rdf reads up to {version}. Upgrade md2rdf")
    return dict(mark)
