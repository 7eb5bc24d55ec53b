"""What a batch does to each page: a task like any other command's."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from hashlib import sha256
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self
from urllib.parse import urlsplit

from md2rdf.batches.hints import cleaning_hints
from md2rdf.core.findings import Finding, finding_json
from md2rdf.core.jsontext import dumps
from md2rdf.core.options import Options, StrPath
from md2rdf.core.rules.page import NO_DATA
from md2rdf.pages.options import with_open_graph
from md2rdf.pages.record import PageRecord
from md2rdf.pages.source_facts import CleaningHints
from md2rdf.rdf.terms import RDF_TYPE, Statement
from md2rdf.running.work import Work
from md2rdf.sources.prefilter import may_have_data
from md2rdf.sources.source import Read, Source

if TYPE_CHECKING:
    from md2rdf.audit.checks import Checks
    from md2rdf.tables.selection import Selection

_ORIGIN_OF = itemgetter(Statement._fields.index("origin"))


@dataclass(frozen=True)
class Validation:
    checks: "Checks"
    shape_digests: list[str]

    @classmethod
    def checked(cls, profile: str, shapes: Iterable[StrPath], ignore: Iterable[str]) -> Self:
        from md2rdf.audit.checks import Checks
        from md2rdf.audit.ignores import Ignores
        from md2rdf.validation.validator import Validator

        paths = [Path(each) for each in shapes]
        checks = Checks(Validator(profile, paths), ignores=Ignores.parse(ignore))
        checks.require_something_to_check()
        return cls(checks, sorted(sha256(path.read_bytes()).hexdigest() for path in paths))

    def findings(self, page: PageRecord) -> list[Finding]:
        """Without no-data, which most of a crawl would give."""
        return [finding for finding in self.checks.check(page).findings if finding.code != NO_DATA.code]


class Output(NamedTuple):
    """One page's share of a shard's files."""

    graph: str | None
    totals: dict[str, Any]
    quads: bytes = b""
    findings: bytes = b""
    rows: bytes = b""
    hints: CleaningHints | None = None


@dataclass(frozen=True)
class Job:
    options: Options
    validation: Validation | None = None
    table: "Selection | None" = None

    @property
    def work(self) -> Work[Output]:
        # A table needs places too, to put the values of several syntaxes in the page's order.
        places = bool(self.validation or self.table or self.options.provenance)
        options = self.validation.checks.reading(self.options) if self.validation else self.options
        return Work(replace(options, places=places), self._output)

    def must_parse(self, source: Source) -> bool:
        """False where the page's bytes show that it has nothing that this job wants."""
        # A page with no sign of data may still state its URL, or break a shape that asks for data.
        if self.options.canonical or (self.validation and self.validation.shape_digests):
            return True
        wants_tags = self.table and self.table.may_come_from_open_graph
        return may_have_data(source, with_open_graph(self.options) if wants_tags else self.options)

    def _output(self, read: Read) -> Output:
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
        return Output(page.graph.name, totals, quads, lines.encode(), self._rows(read), hints)

    def _rows(self, read: Read) -> bytes:
        if not self.table:
            return b""
        from md2rdf.batches.rows import stored_entries

        return stored_entries(self.table, read)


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
