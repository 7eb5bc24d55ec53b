"""Plans a batch, hands out what is missing, and sums up."""

import json
import os
import shutil
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Unpack

from md2rdf.batches.manifest import changed_options, stored_options
from md2rdf.batches.plan import Unit, plan
from md2rdf.batches.totals import Totals
from md2rdf.batches.work import RECORDS, SCRATCH, Job, convert_unit, record_path
from md2rdf.core import folders
from md2rdf.core.atomic import replacing, write_whole
from md2rdf.core.errors import OutputError, StoreError, UsageError, cause
from md2rdf.core.jsontext import dumps
from md2rdf.core.options import Options, StrPath
from md2rdf.core.version import __version__
from md2rdf.pages.options import Keywords, checked_options
from md2rdf.running.runner import Workers, cores, mapped
from md2rdf.sources.inputs import checked_base_for

FORMAT_VERSION = 1
MANIFEST = "manifest.json"
FAILURES = "failures.jsonl"


class Progress(NamedTuple):
    """Of this run alone: what an earlier one finished is not counted."""

    units_done: int
    units: int
    pages: int


def batch(
    *inputs: StrPath,
    output: StrPath,
    base: str | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    validate: bool = False,
    **keywords: Unpack[Keywords],
) -> dict[str, Any]:
    """Turn WARC files and folders of pages into N-Quads shards in `output`, and return the manifest.

    Call it again to resume. Workers are new processes, so a script needs `if __name__ == "__main__":`.
    """
    names = [os.fspath(each) for each in inputs]
    return run_batch(names, Path(output), base, checked_options(**keywords), workers, scheduler, validate)


def run_batch(
    inputs: Sequence[str],
    output: Path,
    base: str | None,
    options: Options,
    workers: int | None,
    scheduler: str | None,
    validate: bool,
    on_progress: Callable[[Progress], object] = lambda progress: None,
) -> dict[str, Any]:
    if workers is not None and (scheduler or workers < 1):
        raise UsageError("--workers is a number of local workers, from 1; a scheduler brings its own")
    job = Job(output.absolute(), options, validate)
    units, unplanned = plan(inputs, checked_base_for(base, inputs))
    failures = [{"input": each.name, "url": None, "error": str(each.error)} for each in unplanned]
    folders.read_mark(job.folder / MANIFEST, "batch folder", FORMAT_VERSION)
    with folders.lock(job.folder, exclusive=True, busy="is being written by another md2rdf batch"):
        manifest = _start(job, units)
        missing = [unit for unit in units if not _is_done(unit, job)]
        progress = Progress(0, len(missing), 0)
        on_progress(progress)
        if missing:
            local = Workers(min(workers or cores(), len(missing)), scheduler, apart=True)
            results = mapped(partial(convert_unit, job=job), missing, local, lambda unit: None)
            for unit, counts in zip(missing, results, strict=True):
                if counts is None:
                    failures.append(
                        {"input": unit.files[0].path, "url": None, "error": "every worker that tried it died"}
                    )
                progress = Progress(
                    progress.units_done + 1, len(missing), progress.pages + (counts or {}).get("pages", 0)
                )
                on_progress(progress)
        return _finish(job, units, manifest, failures)


def _start(job: Job, units: list[Unit]) -> dict[str, Any]:
    """Refuse a folder that holds other work; else mark it as ours and unfinished."""
    options = stored_options(job.options, job.validate)
    path = job.folder / MANIFEST
    earlier = folders.read_mark(path, "batch folder", FORMAT_VERSION)
    if earlier and (changed := changed_options(earlier["options"], options)):
        was = ", ".join(f"{name} was {json.dumps(value)[:80]}" for name, value in changed.items())
        raise StoreError(f"{job.folder} was made with other options ({was}); use those, or another folder")
    planned = {unit.name for unit in units}
    if any(shard.name.removesuffix(".nq.gz") not in planned for shard in job.folder.glob("part-*.nq.gz")):
        raise StoreError(f"{job.folder} holds shards of other inputs; give the same inputs again, or another folder")
    manifest = {"format_version": FORMAT_VERSION, "md2rdf_version": __version__, "options": options, "complete": False}
    write_whole(path, dumps(manifest, indent=2) + "\n")
    shutil.rmtree(job.folder / SCRATCH, ignore_errors=True)
    try:
        for name in (RECORDS, SCRATCH):
            (job.folder / name).mkdir(exist_ok=True)
    except OSError as error:
        raise OutputError(f"cannot write in {job.folder}: {cause(error)}") from error
    return manifest


def _record(unit: Unit, job: Job) -> dict[str, Any] | None:
    try:
        record: dict[str, Any] = json.loads(record_path(job.folder, unit.name).read_bytes())
    except (OSError, ValueError):
        return None
    suffixes = [".nq.gz", ".findings.jsonl"][: 1 + job.validate]
    return record if all((job.folder / (unit.name + suffix)).exists() for suffix in suffixes) else None


def _is_done(unit: Unit, job: Job) -> bool:
    record = _record(unit, job)
    return bool(record and record["complete"] and record["stamp"] == unit.stamp())


def _finish(job: Job, units: list[Unit], manifest: dict[str, Any], failures: list[dict[str, Any]]) -> dict[str, Any]:
    totals, shards, complete = Totals(), [], True
    totals.counts["inputs_failed"] += len(failures)
    with replacing(job.folder / FAILURES, job.folder / SCRATCH) as file:
        file.writelines((dumps(failure) + "\n").encode() for failure in failures)
        for unit in units:
            record = _record(unit, job)
            complete &= bool(record and record["complete"])
            if record:
                totals.add(record["totals"])
                shards.append(f"{unit.name}.nq.gz")
                file.writelines((dumps(failure) + "\n").encode() for failure in record["failures"])
    manifest |= {"complete": complete, "totals": totals.as_json(), "shards": shards}
    write_whole(job.folder / MANIFEST, dumps(manifest, indent=2) + "\n")
    shutil.rmtree(job.folder / SCRATCH, ignore_errors=True)
    return manifest
