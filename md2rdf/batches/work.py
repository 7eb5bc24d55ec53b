"""The unit of work: a plain function from input files to a shard. It can run twice without harm."""

from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, replace
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from fastwarc.stream_io import GzipWriter

from md2rdf.batches.plan import Unit
from md2rdf.batches.totals import Totals
from md2rdf.core.atomic import replacing, write_whole
from md2rdf.core.errors import Error, cause
from md2rdf.core.findings import finding_json
from md2rdf.core.jsontext import dumps
from md2rdf.core.options import Options
from md2rdf.core.rules.page import NO_DATA
from md2rdf.pages.record import PageRecord
from md2rdf.rdf.terms import RDF_TYPE, Statement
from md2rdf.sources.files import is_remote, read_file
from md2rdf.sources.signs import may_have_data
from md2rdf.sources.source import Failure, Skipped, Source

if TYPE_CHECKING:
    from md2rdf.validation.validator import Validator

RECORDS = "parts"
SCRATCH = ".scratch"
# The default level would be a large part of the whole job's time.
_COMPRESSION = 2
_ORIGIN_OF = itemgetter(Statement._fields.index("origin"))


@dataclass(frozen=True)
class Job:
    folder: Path
    options: Options
    validate: bool


def record_path(folder: Path, name: str) -> Path:
    return folder / RECORDS / f"{name}.json"


def convert_unit(unit: Unit, job: Job) -> dict[str, int]:
    """Write the shard, and then the record that marks the unit as done. Returns its counts."""
    stamp, scratch = unit.stamp(), job.folder / SCRATCH
    with ExitStack() as stack:
        shard = stack.enter_context(replacing(job.folder / f"{unit.name}.nq.gz", scratch))
        zipped = GzipWriter(shard, _COMPRESSION)  # twice as fast as the standard library's
        options = replace(job.options, places=job.validate or job.options.provenance)
        converter = _Converter(options, zipped.write)
        if job.validate:
            converter.validate_to(
                stack.enter_context(replacing(job.folder / f"{unit.name}.findings.jsonl", scratch)).write
            )
        for file in unit.files:
            for each in read_file(file, job.options.limits):
                converter.take(each, file.path)
        zipped.write(b"")
        zipped.finish()
        zipped.flush()
    record = {
        "inputs": [file.path for file in unit.files],
        "stamp": stamp,
        "complete": converter.complete,
        "failures": converter.failures,
        "totals": converter.totals.as_json(),
    }
    write_whole(record_path(job.folder, unit.name), dumps(record) + "\n", scratch)
    return dict(converter.totals.counts)


class _Converter:
    def __init__(self, options: Options, write_quads: Callable[[bytes], object]) -> None:
        self._options = options
        self._write_quads = write_quads
        self._validation: tuple[Validator, Callable[[bytes], object]] | None = None
        self.totals = Totals()
        self.failures: list[dict[str, Any]] = []
        self.complete = True

    def validate_to(self, write: Callable[[bytes], object]) -> None:
        from md2rdf.validation.validator import Validator

        self._validation = Validator("schemaorg"), write

    def take(self, each: Source | Failure | Skipped, path: str) -> None:
        if isinstance(each, Skipped):
            self.totals.breakdowns["skipped"][each.reason] += 1
        elif isinstance(each, Source):
            self._convert(each, path)
        elif each.name == path:
            self._fail("inputs_failed", path, None, each.error)
            self.complete &= not (each.passing or is_remote(path))
        else:
            self.totals.counts["pages"] += 1
            self._fail("pages_failed", path, each.name, each.error)

    def _convert(self, source: Source, path: str) -> None:
        counts = self.totals.counts
        counts["pages"] += 1
        counts["bytes"] += len(source.html)
        if not may_have_data(source, self._options):
            counts["pages_not_parsed"] += 1
            return
        try:
            page = source.record(self._options)
            quads = page.graph.encoded_nquads()
            findings = self._validation[0].validate(page).findings if self._validation else ()
        except Exception as error:  # even a fault of ours costs only this page
            self._fail("pages_failed", path, source.url, error)
            return
        if quads:
            self._write_quads(quads)
            counts["pages_with_data"] += 1
            counts["quads"] += quads.count(b"\n")
            self._count(page)
        for finding in findings:
            if self._validation and finding.code != NO_DATA.code:  # which most of a crawl would give
                self.totals.breakdowns["by_code"][finding.code] += 1
                self._validation[1]((dumps({"url": page.url, **finding_json(finding)}) + "\n").encode())

    def _count(self, page: PageRecord) -> None:
        breakdowns, statements = self.totals.breakdowns, page.graph.statements
        for origin, count in Counter(map(_ORIGIN_OF, statements)).items():
            breakdowns["by_syntax"][origin.syntax] += count
        typings = {(subject, kind) for subject, predicate, kind, _, _, _ in statements if predicate == RDF_TYPE}
        breakdowns["by_type"].update([kind for _, kind in typings if isinstance(kind, str)])
        breakdowns["by_host"][_host(page.url)] += 1

    def _fail(self, count: str, path: str, url: str | None, error: Exception) -> None:
        self.totals.counts[count] += 1
        reason = str(error) if isinstance(error, Error) else f"{type(error).__name__}: {cause(error)}"
        self.failures.append({"input": path, "url": url, "error": reason})


def _host(url: str | None) -> str:
    try:
        return urlsplit(url or "").hostname or ""
    except ValueError:
        return ""
