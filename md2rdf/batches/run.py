"""Plans a batch, hands out what is missing, and sums up."""

import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, NoReturn, TypeVar

from md2rdf.batches.folder import Folder, Record
from md2rdf.batches.job import Job
from md2rdf.batches.latest import Pruning, prune, superseded_pages
from md2rdf.batches.manifest import check_options, read_manifest, sum_up, write_manifest
from md2rdf.batches.plan import Listing, outlines, plan
from md2rdf.batches.shard import Shard, failure_json, page_files, write_shard
from md2rdf.core import folders
from md2rdf.core.errors import OutputError, cause
from md2rdf.running.runner import Workers, cores, mapped
from md2rdf.sources.inputs import checked_base_for
from md2rdf.sources.shards import INDEX, RECORDS

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_SCRATCH = ".scratch"


class Progress(NamedTuple):
    """Of this run alone: what an earlier one finished is not counted."""

    shards_done: int = 0
    shards: int = 0
    pages: int = 0


def run_batch(
    inputs: Sequence[str],
    output: Path,
    base: str | None,
    job: Job,
    workers: Workers,
    on_progress: Callable[[Progress], object] = lambda progress: None,
) -> dict[str, Any]:
    output = output.absolute()
    listing = Listing(inputs, checked_base_for(base, inputs), job.options, output)
    read_manifest(output)  # before the lock leaves its file in a stranger's folder
    with folders.lock(output, exclusive=True, busy="is being written by another md2rdf batch"):
        check_options(output, job)
        folder = Folder(output, output / _SCRATCH / os.urandom(4).hex())
        try:
            return _Run(listing, job, folder, workers, on_progress).finish()
        finally:
            shutil.rmtree(output / _SCRATCH, ignore_errors=True)


class _Run:
    def __init__(
        self, listing: Listing, job: Job, folder: Folder, workers: Workers, on_progress: Callable[[Progress], object]
    ) -> None:
        self._listing, self._job, self._folder, self._workers = listing, job, folder, workers
        self._on_progress = on_progress
        self._progress = Progress()
        self._records = outlines(folder)
        self._shards = plan(listing, folder, self._records)

    def finish(self) -> dict[str, Any]:
        self._start()
        self._write_what_is_missing()
        self._keep_last_captures()
        names = [shard.name for shard in self._shards]
        failures = [failure_json(each.name, None, each.error) for each in self._listing.failures]
        results = sum_up(self._folder, names, failures)
        if self._job.table:
            from md2rdf.batches.table import write_tables

            results["table"] = write_tables(self._job.table, self._folder, names, partial(self._map, lost=_died))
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
        """A second round is for an archive that proved to be wrongly cut."""
        tried: set[str] = set()
        while True:
            for name in self._records.keys() - {shard.name for shard in self._shards}:
                self._folder.remove(name)
            missing = [each for each in self._shards if each.name not in tried and not self._is_done(each)]
            if not missing:
                return
            self._write(missing)
            tried = {shard.name for shard in self._shards}
            self._shards = plan(self._listing, self._folder, self._records)

    def _is_done(self, shard: Shard) -> bool:
        record = self._records.get(shard.name)
        if not record or not record.written or not record.complete or record.stamp != shard.stamp():
            return False
        kinds = [*page_files(self._job), *([INDEX] if record.indexed else [])]
        return not _may_read_better_now(record) and all(self._folder.file(kind, shard.name).exists() for kind in kinds)

    def _write(self, shards: Sequence[Shard]) -> None:
        self._report(self._progress._replace(shards=self._progress.shards + len(shards)))
        write = partial(write_shard, self._job, self._folder)
        for shard, pages in zip(shards, self._map(write, shards, lambda shard: None), strict=True):
            if pages is None:  # its worker died: hand out its pages one by one, so that only a deadly one is lost
                pages = write(shard, Workers(self._workers.count or cores(), apart=True))
            self._report(Progress(self._progress.shards_done + 1, self._progress.shards, self._progress.pages + pages))
        self._records = outlines(self._folder)

    def _keep_last_captures(self) -> None:
        shards = [shard for shard in self._shards if self._records[shard.name].indexed]
        superseded = superseded_pages(self._folder, shards, self._listing.files)
        # Where the later capture has gone, the earlier one comes back.
        overpruned = [
            each for each in shards if set(self._records[each.name].superseded) - set(superseded.get(each.name, ()))
        ]
        if overpruned:
            self._write(overpruned)
            superseded = superseded_pages(self._folder, shards, self._listing.files)
        prunings = [Pruning(*each) for each in superseded.items() if each[1] != self._records[each[0]].superseded]
        if not all(list(self._map(partial(prune, self._job, self._folder), prunings, _died))):
            _died(None)

    def _map(
        self, work: Callable[[_Item], _Result], items: Sequence[_Item], lost: Callable[[_Item], _Result]
    ) -> Iterator[_Result]:
        if items:
            count = min(self._workers.count or cores(), len(items))
            yield from mapped(work, items, replace(self._workers, count=count), lost)

    def _report(self, progress: Progress) -> None:
        self._progress = progress
        self._on_progress(progress)


def _may_read_better_now(record: Record) -> bool:
    """The release that wrote format 1 gave up on some archives that can be read."""
    return not record.indexed and record.totals["inputs_failed"] > 0


def _died(item: object) -> NoReturn:
    raise OutputError("a worker died while it was copying a shard; run the same command again to resume")
