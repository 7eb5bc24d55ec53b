"""`md2rdf.batch`, and the checks that it shares with the command."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from md2rdf.batches.job import Job, Validation
from md2rdf.batches.run import run_batch
from md2rdf.core.errors import UsageError
from md2rdf.core.options import StrPath
from md2rdf.pages.options import Keywords, checked_options, with_base
from md2rdf.running.runner import Workers
from md2rdf.validation.profiles import DEFAULT_PROFILE

if TYPE_CHECKING:
    from md2rdf.tables.selection import Selection


def batch(
    *inputs: StrPath,
    output: StrPath,
    base: str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    validate: bool = False,
    profile: str = DEFAULT_PROFILE,
    shapes: StrPath | Iterable[StrPath] = (),
    ignore: str | Iterable[str] = (),
    table: str | None = None,
    columns: str | Iterable[str] | None = None,
    main: bool = False,
    **keywords: Unpack[Keywords],
) -> dict[str, Any]:
    """Turn archives and folders of pages into N-Quads shards in `output`, and return the manifest.

    Call it again to resume. It works in this process unless `jobs` is above 1.
    Those are new processes, so a script then needs `if __name__ == "__main__":`.
    """
    check_workers(jobs, scheduler)
    base, options = with_base(base, checked_options(**keywords))
    shapes = [shapes] if isinstance(shapes, str | os.PathLike) else list(shapes)
    ignore = [ignore] if isinstance(ignore, str) else list(ignore)
    job = Job(options, checked_validation(validate, profile, shapes, ignore), checked_table(table, columns, main))
    names = [os.fspath(each) for each in inputs]
    return run_batch(names, Path(output), base, job, Workers(jobs or 1, scheduler, apart=(jobs or 1) > 1))


def check_workers(count: int | None, scheduler: str | None) -> None:
    if count is not None and (scheduler or count < 1):
        raise UsageError("--jobs is a number of local workers, from 1; a scheduler brings its own")


def checked_validation(validate: bool, profile: str, shapes: list[StrPath], ignore: list[str]) -> Validation | None:
    if validate:
        return Validation.checked(profile, shapes, ignore)
    if profile != DEFAULT_PROFILE or shapes or ignore:
        raise UsageError("--profile, --shapes and --ignore need --validate")
    return None


def checked_table(type: str | None, columns: str | Iterable[str] | None, main: bool) -> "Selection | None":
    if type is None:
        if columns is not None or main:
            raise UsageError("--columns and --main need --table")
        return None
    from md2rdf.tables.parquet import check_installed
    from md2rdf.tables.selection import Selection

    check_installed()
    return Selection.checked(type, columns, main)
