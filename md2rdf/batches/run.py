"""`md2rdf.batch`: plans the shards, writes those that are missing, and sums them up in the manifest."""

import os
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple, NoReturn, TypeVar, Unpack

from md2rdf.batches.folder import BatchFolder, ShardRecord
from md2rdf.batches.job import BatchJob, BatchValidation, checked_table
from md2rdf.batches.manifest import check_options, read_manifest, sum_up, write_manifest
from md2rdf.batches.plan import BatchInputs, brief_records, plan
from md2rdf.batches.shard import Shard, failure_json, page_files, write_shard
from md2rdf.batches.superseded import Pruning, prune, superseded_pages
from md2rdf.core import folders
from md2rdf.core.errors import OutputError, UsageError, cause
from md2rdf.core.options import StrPath
from md2rdf.pages.options import Keywords, checked_options, with_base
from md2rdf.running.runner import Workers, cores, mapped
from md2rdf.sources.inputs import checked_base_for
from md2rdf.sources.shards import INDEX, RECORDS
from md2rdf.validation.custom.options import ShapeOptions
from md2rdf.validation.profiles import DEFAULT_PROFILE, Profile
from md2rdf.validation.shacl.time_limit import SHAPE_SECONDS

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_SCRATCH = ".scratch"


def batch(
    *inputs: StrPath,
    output: StrPath,
    base: str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    validate: bool = False,
    profile: Profile = DEFAULT_PROFILE,
    shapes: StrPath | Iterable[StrPath] = (),
    ignore: str | Iterable[str] = (),
    declared_profiles: bool = False,
    max_shape_time: float = SHAPE_SECONDS,
    today: date | str | None = None,
    table: str | None = None,
    columns: str | Iterable[str] | None = None,
    main: bool = False,
    per: Literal["offer"] | None = None,
    **keywords: Unpack[Keywords],
) -> dict[str, Any]:
    """Turn archives and folders of pages into N-Quads shards in `output`, and return the manifest.

    Call it again to resume. It works in this process unless `jobs` is above 1.
    Those are new processes, so a script then needs `if __name__ == "__main__":`.
    """
    check_workers(jobs, scheduler)
    base, options = with_base(base, checked_options(**keywords))
    shape_options = ShapeOptions(declared_profiles=declared_profiles, seconds=max_shape_time)
    validation = BatchValidation.checked(validate, profile, shapes, ignore, shape_options, today)
    job = BatchJob(options, validation, checked_table(table, columns, main, per))
    names = [os.fspath(each) for each in inputs]
    return run_batch(names, Path(output), base, job, Workers(jobs or 1, scheduler, isolated=(jobs or 1) > 1))


def check_workers(count: int | None, scheduler: str | None) -> None:
    if count is not None and (scheduler or count < 1):
        raise UsageError("--jobs is a number of local workers, from 1; a scheduler brings its own")


class BatchProgress(NamedTuple):
    """The progress of this run alone. Shards that an earlier run finished are not counted."""

    shards_done: int = 0
    shards: int = 0
    pages: int = 0


def run_batch(
    names: Sequence[str],
    output: Path,
    base: str | None,
    job: BatchJob,
    workers: Workers,
    on_progress: Callable[[BatchProgress], object] = lambda progress: None,
) -> dict[str, Any]:
    output = output.absolute()
    inputs = BatchInputs(names, checked_base_for(base, names), job.options, output)
    read_manifest(output)  # refuses an unrelated folder before the lock leaves its file there
    with folders.lock(output, exclusive=True, busy="is being written by another md2rdf batch"):
        check_options(output, job)
        folder = BatchFolder(output, output / _SCRATCH / os.urandom(4).hex())
        try:
            return _BatchRun(inputs, job, folder, workers, on_progress).finish()
        finally:
            shutil.rmtree(output / _SCRATCH, ignore_errors=True)


class _BatchRun:
    def __init__(
        self,
        inputs: BatchInputs,
        job: BatchJob,
        folder: BatchFolder,
        workers: Workers,
        on_progress: Callable[[BatchProgress], object],
    ) -> None:
        self._inputs, self._job, self._folder, self._workers = inputs, job, folder, workers
        self._on_progress = on_progress
        self._progress = BatchProgress()
        self._records = brief_records(folder)
        self._shards = plan(inputs, folder, self._records)

    def finish(self) -> dict[str, Any]:
        self._start()
        self._write_what_is_missing()
        self._keep_last_captures()
        names = [shard.name for shard in self._shards]
        failures = [failure_json(each.name, None, each.error) for each in self._inputs.failures]
        results = sum_up(self._folder, names, failures)
        if self._job.table:
            from md2rdf.batches.table import write_tables

            results["table"] = write_tables(
                self._job.table, self._folder, names, partial(self._map, on_death=_worker_died)
            )
        return write_manifest(self._folder.path, self._job, results)

    def _start(self) -> None:
        folder = self._folder
        shutil.rmtree(folder.scratch.parent, ignore_errors=True)
        write_manifest(folder.path, self._job, {"complete": False})
        try:
            (folder.path / RECORDS).mkdir(exist_ok=True)
            folder.scratch.mkdir(parents=True)
        except OSError as error:
            raise OutputError(f"cannot write in {folder.path}: {cause(error)}") from error

    def _write_what_is_missing(self) -> None:
        """Writes the shards that are not done, then plans again: an archive may have been cut inside a record."""
        tried: set[str] = set()
        while True:
            for name in self._records.keys() - {shard.name for shard in self._shards}:
                self._folder.remove(name)
            missing = [each for each in self._shards if each.name not in tried and not self._is_done(each)]
            if not missing:
                return
            self._write(missing)
            tried = {shard.name for shard in self._shards}
            self._shards = plan(self._inputs, self._folder, self._records)

    def _is_done(self, shard: Shard) -> bool:
        record = self._records.get(shard.name)
        if not record or not record.written or not record.complete or record.stamp != shard.stamp():
            return False
        kinds = [*page_files(self._job), *([INDEX] if record.indexed else [])]
        return not _may_read_better_now(record) and all(self._folder.file(kind, shard.name).exists() for kind in kinds)

    def _write(self, shards: Sequence[Shard]) -> None:
        self._advance(shards=len(shards))
        write = partial(write_shard, self._job, self._folder)
        for shard, pages in zip(shards, self._map(write, shards, lambda shard: None), strict=True):
            # Its worker died. Its pages now go to workers one by one, so that only the page at fault is lost.
            if pages is None:
                pages = write(shard, Workers(self._workers.count or cores(), isolated=True))
            self._advance(shards_done=1, pages=pages)
        self._records = brief_records(self._folder)

    def _keep_last_captures(self) -> None:
        shards = [shard for shard in self._shards if self._records[shard.name].indexed]
        superseded = superseded_pages(self._folder, shards, self._inputs.files)
        # A shard that lost a page to a later capture is made again if that capture has left the inputs.
        overpruned = [
            each for each in shards if set(self._records[each.name].superseded) - set(superseded.get(each.name, ()))
        ]
        if overpruned:
            self._write(overpruned)
            superseded = superseded_pages(self._folder, shards, self._inputs.files)
        prunings = [
            Pruning(name, places) for name, places in superseded.items() if places != self._records[name].superseded
        ]
        were_pruned = list(self._map(partial(prune, self._job, self._folder), prunings, _worker_died))
        if not all(were_pruned):
            _worker_died(None)

    def _map(
        self, work: Callable[[_Item], _Result], items: Sequence[_Item], on_death: Callable[[_Item], _Result]
    ) -> Iterator[_Result]:
        if items:
            count = min(self._workers.count or cores(), len(items))
            yield from mapped(work, items, replace(self._workers, count=count), on_death)

    def _advance(self, *, shards_done: int = 0, shards: int = 0, pages: int = 0) -> None:
        before = self._progress
        self._progress = BatchProgress(before.shards_done + shards_done, before.shards + shards, before.pages + pages)
        self._on_progress(self._progress)


def _may_read_better_now(record: ShardRecord) -> bool:
    """Whether a failed shard is of format 1, whose release gave up on some archives that can now be read."""
    return not record.indexed and record.totals["inputs_failed"] > 0


def _worker_died(item: object) -> NoReturn:
    raise OutputError("a worker died while it was copying a shard; run the same command again to resume")
