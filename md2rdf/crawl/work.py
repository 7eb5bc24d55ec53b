"""The unit of work: a plain function from input files to a shard. It can run twice without harm."""

import gzip
import logging
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from md2rdf.atomic import replacing, write_whole
from md2rdf.crawl.plan import Unit
from md2rdf.crawl.totals import Totals
from md2rdf.errors import Error, cause
from md2rdf.jsontext import dumps
from md2rdf.options import Options
from md2rdf.page import Page
from md2rdf.rdf.terms import RDF_TYPE
from md2rdf.sources.files import is_remote, read_file
from md2rdf.sources.signs import may_have_data
from md2rdf.sources.source import Failure, Skipped, Source

if TYPE_CHECKING:
    from md2rdf.validation.validator import Validator

RECORDS = "parts"
SCRATCH = ".scratch"
# Level 6 takes twice the time for a tenth less.
_COMPRESSION = 3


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
        converter = _Converter(job.options, stack.enter_context(gzip.GzipFile("", "wb", _COMPRESSION, shard, 0)).write)
        if job.validate:
            converter.validate_to(
                stack.enter_context(replacing(job.folder / f"{unit.name}.findings.jsonl", scratch)).write
            )
        for file in unit.files:
            for each in read_file(file, job.options.limits):
                converter.take(each, file.path)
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

        logging.getLogger("rdflib").setLevel(logging.ERROR)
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
            page = source.page(self._options)
            quads = page.serialize("nq").encode()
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
            if self._validation and finding.code != "no-data":  # which most of a crawl would give
                self.totals.breakdowns["by_code"][finding.code] += 1
                self._validation[1]((dumps({"url": page.url, **asdict(finding)}) + "\n").encode())

    def _count(self, page: Page) -> None:
        breakdowns, statements = self.totals.breakdowns, page._statements
        breakdowns["by_syntax"].update([each.origin.syntax for each in statements])
        typings = {each[:3] for each in statements if each.predicate == RDF_TYPE}
        breakdowns["by_type"].update([kind for _, _, kind in typings if isinstance(kind, str)])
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
