"""What a site rule is given after the last page, and the places in which it reports."""

import marshal
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol, Self

from md2rdf.core.findings import Details, Finding, RelatedPlace, Rule
from md2rdf.core.siblings import SiblingKey
from md2rdf.core.spans import Span
from md2rdf.core.wording import printable
from md2rdf.html.excerpts import Excerpt, excerpt_at
from md2rdf.html.locations import Location
from md2rdf.html.source import SourceText
from md2rdf.rdf.terms import Literal, Term, Triple
from md2rdf.validation.feed.items import Feed
from md2rdf.validation.shacl.paths import Step
from md2rdf.validation.shacl.results import DataResult


class Place(NamedTuple):
    """Where something stands, in a form that outlives its page. A site rule keeps these in its facts.

    A site has many places and few of them get a finding, so what only a finding needs is packed.
    """

    input: str
    packed: bytes

    @classmethod
    def at(
        cls,
        input: str,
        source: SourceText | None = None,
        location: Location | None = None,
        type: str | None = None,
        property: str | None = None,
        value: str | None = None,
        triple: Triple | None = None,
    ) -> Self:
        """Without a location, it is the input as a whole. `triple` is for the SHACL report."""
        position = location and location.position()
        extent = location and source and location.extent(source)
        span = source.span(extent) if source and extent else None
        excerpt = excerpt_at(span, source) if source and span else ()
        syntax = location and location.origin.syntax
        texts = [text and str(text) for text in (syntax, type, property, value)]  # marshal takes no subclass of str
        terms = [_plain(term) for term in triple or ()]
        return cls(input, marshal.dumps((tuple(span or ()), tuple(position or ()), tuple(excerpt), terms, *texts)))

    @classmethod
    def in_file(cls, input: str, span: Span, property: str, value: str) -> Self:
        """A place in an input that is no page, such as a feed."""
        position = (span.line, span.column - 1)
        return cls(input, marshal.dumps((tuple(span), position, (), [], None, None, property, value)))

    def span(self) -> Span | None:
        span, *_ = marshal.loads(self.packed)
        return Span(*span) if span else None

    def related(self, message: str) -> RelatedPlace:
        return RelatedPlace(self.input, self.span(), printable(message))

    def finding(
        self, rule: Rule, message: str, *, hint: str | None = None, related: Iterable[RelatedPlace] = ()
    ) -> "PlacedFinding":
        span, position, excerpt, terms, syntax, type, property, value = marshal.loads(self.packed)
        line, column = (position[0], position[1] + 1) if position else (None, None)
        finding = Finding(
            rule.code,
            rule.severity,
            printable(message),
            line,
            column,
            span=Span(*span) if span else None,
            type=type,
            property=property,
            value=value,
            hint=hint and printable(hint),
            related=tuple(related),
            _details=Details(syntax, is_from_site_rule=True, data_results=(_result_of(*terms),) if terms else ()),
        )
        return PlacedFinding(self.input, finding, Excerpt(*excerpt) if excerpt else None)


def _plain(term: Term) -> object:
    return [part and str(part) for part in term] if isinstance(term, Literal) else term


def _result_of(focus: str, predicate: str, value: Any) -> DataResult:
    return DataResult(focus, Step(predicate), Literal(*value) if isinstance(value, list) else value)


class PlacedFinding(NamedTuple):
    input: str
    finding: Finding
    excerpt: Excerpt | None


class RecurringEntity(NamedTuple):
    """A person, an organization, a product or the like that several pages of a site describe."""

    type: str
    name: str | None
    pages: int
    places: list[Place]
    """Where its ids, and the values that should agree, stand."""


class SiteRun(NamedTuple):
    """What is known of a run before its first page. It travels to the workers, so it must stay small."""

    has_several_pages: bool = True
    """False where the input is one file or one URL, other than an archive."""
    may_see_all: bool = False
    """Whether it may learn what a site lacks: it reads a folder with a base, a crawl, a sitemap or an archive."""
    has_feed: bool = False


class SitePage(NamedTuple):
    name: str
    """What the report calls it, and the `input` of its places."""
    url: str | None
    siblings: SiblingKey


class Presence(NamedTuple):
    exists: bool | None
    """None where the run cannot tell."""
    evidence: str = ""
    """For what does not exist, how that is known, as a clause: "the server answers HTTP 404"."""
    is_certain: bool = True
    """False for a page that was merely not linked or listed."""
    is_from_server: bool = False

    @property
    def why_missing(self) -> str:
        """`does not exist: the server answers HTTP 404`"""
        return f"{'does not exist' if self.is_certain else 'seems not to exist'}: {self.evidence}"

    def hint(self, advice: str) -> str:
        return advice if self.is_certain else f"{advice}; --check-urls asks the server"


class Coverage(Protocol):
    """What a run has seen of its sites. `audit/coverage.py` works it out."""

    def presence_of(self, url: str, *, is_file: bool = False) -> Presence:
        """`is_file` says that it is a picture or the like, which no crawl or sitemap would meet."""

    def has_read_all_at(self, url: str) -> bool:
        """Whether `url` is in a site that was seen whole, and is no page that was excluded or could not be read."""


@dataclass
class Site:
    """One site of a run. Site rules never see the pages of two sites together."""

    key: str | None
    """As `site_key` gives it. None for files whose URLs are unknown."""
    pages: Sequence[SitePage]
    run: SiteRun
    coverage: Coverage
    feed: Feed | None = None
    is_alone: bool = True
    """Whether it is the only site of the run."""
    undecided: set[str] = field(default_factory=set)
    """A rule adds its code if the run told it too little, so that a baseline's entries are not taken to be fixed."""
    entities: list[RecurringEntity] = field(default_factory=list)
    """The rules that link the pages leave these here for the report, so that it need not link them again."""
