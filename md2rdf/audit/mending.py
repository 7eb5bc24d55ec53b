"""Mends the files of a site, but for the findings that its settings ignore."""

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from md2rdf.audit.checks import Checks
from md2rdf.core.atomic import can_replace_unnoticed, refuse_read_only, replacing
from md2rdf.core.errors import OutputError, cause
from md2rdf.core.templates import is_template_name
from md2rdf.fixes.mending import mended
from md2rdf.sources.source import Read

_Value = TypeVar("_Value")


class Mend(NamedTuple):
    before: bytes
    after: bytes
    fixes: int


class Outcome(NamedTuple, Generic[_Value]):
    mend: Mend | None
    value: _Value


def after_mending(task: Callable[[Read], _Value], checks: Checks, read: Read) -> Outcome[_Value]:
    """The mend, and what `task` makes of the mended page."""
    mend, again = _mend(read, checks)
    return Outcome(mend, task(again))


def beside_mending(task: Callable[[Read], _Value], checks: Checks, read: Read) -> Outcome[_Value]:
    """The mend, and what `task` makes of the page as it is."""
    return Outcome(_mend(read, checks)[0], task(read))


def _mend(read: Read, checks: Checks) -> tuple[Mend | None, Read]:
    if is_template_name(read.source.name):
        return None, read
    source, ignores = read.source, checks.ignores_for(checks.paths.of(read.source.name))
    page, record, fixes = mended(source.html, read.record, checks.validator, lambda each: not ignores.covers(each))
    return Mend(source.html, page, fixes) if fixes else None, Read(replace(source, html=page), record)


def rewrite(path: Path, mend: Mend) -> bool:
    """Whole or not at all. False if the file was mended already, under another of its names."""
    try:
        if not path.is_file():
            raise OutputError("it is not a plain file, so it cannot be mended in place")
        now = path.read_bytes()
        if now == mend.after:
            return False
        if now != mend.before:
            raise OutputError("it changed while it was being mended, and is left as it is")
        refuse_read_only(path)
        if can_replace_unnoticed(path):
            with replacing(path) as file:
                file.write(mend.after)
        else:
            _overwrite(path, mend)
    except OSError as error:
        raise OutputError(f"cannot write {path}: {cause(error)}") from error
    return True


def _overwrite(path: Path, mend: Mend) -> None:
    """Write into the file itself, which keeps its links and permissions, and restore it if that fails."""

    def put(data: bytes) -> None:
        with path.open("r+b") as file:
            file.write(data)
            file.truncate()
            os.fsync(file.fileno())

    try:
        put(mend.after)
    except BaseException:
        put(mend.before)
        raise
