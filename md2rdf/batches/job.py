"""What a batch does to each page: it makes the quads, the findings and the rows, and counts them."""

import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from hashlib import sha256
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self
from urllib.parse import urlsplit

from md2rdf.batches.cleaning_hints import cleaning_hints
from md2rdf.core.errors import UsageError
from md2rdf.core.findings import Finding, finding_json
from md2rdf.core.jsontext import dumps
from md2rdf.core.options import Options, StrPath
from md2rdf.core.rules.page import NO_DATA
from md2rdf.pages.options import with_open_graph
from md2rdf.pages.record import PageRecord
from md2rdf.pages.source_facts import CleaningHints
from md2rdf.rdf.terms import RDF_TYPE, Statement
from md2rdf.running.runner import Work
from md2rdf.sources.prefilter import may_have_data
from md2rdf.sources.source import Read, Source
from md2rdf.validation.custom.options import DEFAULT_SHAPE_OPTIONS, ShapeOptions
from md2rdf.validation.profiles import DEFAULT_PROFILE

if TYPE_CHECKING:
    from md2rdf.audit.checks import Checks
    from md2rdf.tables.selection import Selection

_ORIGIN_OF = itemgetter(Statement._fields.index("origin"))


@dataclass(frozen=True)
class BatchValidation:
    checks: "Checks"
    shape_digests: list[str]
    today: date | None

    @classmethod
    def checked(
        cls,
        validate: bool,
        profile: str,
        shapes: StrPath | Iterable[StrPath],
        ignore: str | Iterable[str],
        shape_options: ShapeOptions,
        today: date | str | None,
    ) -> Self | None:
        """What the arguments of `md2rdf.batch`, or the command's options, ask for."""
        paths = [Path(each) for each in ([shapes] if isinstance(shapes, str | os.PathLike) else shapes)]
        ignore = [ignore] if isinstance(ignore, str) else list(ignore)
        if not validate:
            if profile != DEFAULT_PROFILE or paths or ignore or today or shape_options != DEFAULT_SHAPE_OPTIONS:
                raise UsageError("--profile, --ignore, --today, --shapes and the options for shapes need --validate")
            return None
        from md2rdf.audit.checks import Checks
        from md2rdf.audit.ignores import Ignores
        from md2rdf.audit.settings import checked_today
        from md2rdf.validation.validator import Validator

        ignores, day = Ignores.parse(ignore), checked_today(today)
        shape_options = replace(shape_options, ignored_terms=ignores.shape_terms)
        checks = Checks(Validator(profile, paths, shape_options=shape_options, today=day), ignores=ignores)
        checks.require_something_to_check()
        return cls(checks, sorted(sha256(path.read_bytes()).hexdigest() for path in paths), day)

    def findings(self, page: PageRecord) -> list[Finding]:
        """The page's findings, without `no-data`, which most pages of a crawl would get."""
        return [finding for finding in self.checks.check(page).findings if finding.code != NO_DATA.code]


class PageOutput(NamedTuple):
    """One page's share of a shard's files."""

    graph: str | None
    totals: dict[str, Any]
    quads: bytes = b""
    findings: bytes = b""
    rows: bytes = b""
    hints: CleaningHints | None = None
    url: str | None = None
    """The page's URL, where that is not the name of its graph."""


@dataclass(frozen=True)
class BatchJob:
    options: Options
    validation: BatchValidation | None = None
    table: "Selection | None" = None

    @property
    def work(self) -> Work[PageOutput]:
        # A table needs places too, to put the values of several syntaxes in the page's order, and lasting
        # IRIs to find an item in plain mode's reading.
        places = bool(self.validation or self.table or self.options.provenance or self.options.skolemize)
        return Work(replace(self.options, places=places), self._output)

    def must_parse(self, source: Source) -> bool:
        """False where the page's bytes show that it has nothing that this job wants."""
        # A page with no sign of data may still state its URL, or break a shape that asks for data.
        if self.options.canonical or (self.validation and self.validation.shape_digests):
            return True
        wants_tags = self.table and self.table.may_come_from_open_graph
        return may_have_data(source, with_open_graph(self.options) if wants_tags else self.options)

    def _output(self, read: Read) -> PageOutput:
        page = read.record
        quads = page.graph.encoded_nquads()
        findings = self.validation.findings(page) if self.validation else []
        totals: dict[str, Any] = {"pages": 1, "bytes": len(read.source.html)}
        if quads:
            totals |= {"pages_with_data": 1, "quads": quads.count(b"\n"), **_breakdowns(page)}
        if findings:
            totals["by_code"] = Counter(finding.code for finding in findings)
        lines = "".join(
            dumps({"url": page.url, **finding_json(finding, read.source.name)}) + "\n" for finding in findings
        )
        hints = cleaning_hints(page, totals["quads"]) if quads and self.options.mode != "clean" else None
        url = page.document.url if page.document.url != page.graph.name else None
        return PageOutput(page.graph.name, totals, quads, lines.encode(), self._rows(read), hints, url)

    def _rows(self, read: Read) -> bytes:
        if not self.table:
            return b""
        from md2rdf.batches.table import stored_entries

        return stored_entries(self.table, read)


def checked_table(
    type: str | None, columns: str | Iterable[str] | None, main: bool, per: str | None
) -> "Selection | None":
    if type is None:
        if columns is not None or main or per:
            raise UsageError("--columns, --main and --per need --table")
        return None
    from md2rdf.tables.parquet import check_installed
    from md2rdf.tables.selection import Selection

    check_installed()
    return Selection.checked(type, columns, main, per)


def _breakdowns(page: PageRecord) -> dict[str, dict[str, int]]:
    statements = page.graph.statements
    by_syntax: Counter[str] = Counter()
    for origin, count in Counter(map(_ORIGIN_OF, statements)).items():
        by_syntax[origin.syntax] += count
    typings = {(subject, kind) for subject, predicate, kind, _, _, _ in statements if predicate == RDF_TYPE}
    by_type = Counter(sorted(kind for _, kind in typings if isinstance(kind, str)))
    return {"by_syntax": by_syntax, "by_type": by_type, "by_host": {_host(page.url): 1}}


def _host(url: str | None) -> str:
    try:
        return urlsplit(url or "").hostname or ""
    except ValueError:
        return ""
