"""Fixes the files of a site, except for the findings that its settings ignore."""

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from md2rdf.audit.checks import Checks
from md2rdf.core.atomic import can_replace_unnoticed, refuse_read_only, replacing
from md2rdf.core.errors import OutputError, cause
from md2rdf.core.templates import is_template_name
from md2rdf.fixes.apply import apply_fixes
from md2rdf.sources.source import Read

_Value = TypeVar("_Value")


class FileChange(NamedTuple):
    before: bytes
    after: bytes
    fixes: int


class FixOutcome(NamedTuple, Generic[_Value]):
    change: FileChange | None
    value: _Value


def after_fixing(task: Callable[[Read], _Value], checks: Checks, read: Read) -> FixOutcome[_Value]:
    """The change that fixes a page, and the task's result for the fixed page."""
    change, again = _fix(read, checks)
    return FixOutcome(change, task(again))


def without_fixing(task: Callable[[Read], _Value], checks: Checks, read: Read) -> FixOutcome[_Value]:
    """The change that would fix a page, and the task's result for the page as it is."""
    return FixOutcome(_fix(read, checks)[0], task(read))


def _fix(read: Read, checks: Checks) -> tuple[FileChange | None, Read]:
    if is_template_name(read.source.name):
        return None, read
    source, ignores = read.source, checks.ignores_for(checks.paths.of(read.source.name))
    fixed = apply_fixes(source.html, read.record, checks.validator, lambda each: not ignores.covers(each))
    change = FileChange(source.html, fixed.page, fixed.fixes) if fixed.fixes else None
    return change, Read(replace(source, html=fixed.page), fixed.record)


def rewrite(path: Path, change: FileChange) -> bool:
    """Writes the change, whole or not at all. False if the file is fixed already, under another of its names."""
    try:
        if not path.is_file():
            raise OutputError("it is not a plain file, so it cannot be fixed in place")
        now = path.read_bytes()
        if now == change.after:
            return False
        if now != change.before:
            raise OutputError("it changed while it was being fixed, and is left as it is")
        refuse_read_only(path)
        if can_replace_unnoticed(path):
            with replacing(path) as file:
                file.write(change.after)
        else:
            _overwrite(path, change)
    except OSError as error:
        raise OutputError(f"cannot write {path}: {cause(error)}") from error
    return True


def _overwrite(path: Path, change: FileChange) -> None:
    """Write into the file itself, which keeps its links and permissions, and restore it if that fails."""

    def put(data: bytes) -> None:
        with path.open("r+b") as file:
            file.write(data)
            file.truncate()
            os.fsync(file.fileno())

    try:
        put(change.after)
    except BaseException:
        put(change.before)
        raise
