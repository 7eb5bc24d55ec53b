"""One RDF document from any number of pages, with the options of `convert`.

`Publication.part` writes a page, in whichever process read it. `Publication.document` then joins the parts in order,
holding none of them unless a frame needs them all.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from md2rdf.core import iris
from md2rdf.core.errors import Error, OutputError, UsageError
from md2rdf.core.wording import quote
from md2rdf.pages.formats import FORMATS, RdfFormat, format_named
from md2rdf.pages.record import PageRecord
from md2rdf.rdf import turtle, void
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.layout import PagePart, Style
from md2rdf.rdf.void import PageOrigin

if TYPE_CHECKING:
    from md2rdf.syntaxes.jsonld.framing import Frame

_PREFIX = re.compile("[A-Za-z][A-Za-z0-9_-]*")


class PageToWrite(NamedTuple):
    graph: Graph
    origin: PageOrigin
    is_named_graph: bool = False
    """Whether it was a named graph in the input."""


class WrittenPage(NamedTuple):
    parts: list[PagePart]
    """The page's data and, with --describe, its description."""
    to_frame: Sequence[tuple[Graph, bool]] = ()
    """With a frame, this takes the place of `parts`: their graphs, each with whether it is a named graph."""
    triples: int = 0
    mode: str | None = None


@dataclass(frozen=True)
class Publication:
    format: RdfFormat
    namespaces: Mapping[str, str] = field(default_factory=dict)
    named_graphs: bool = False
    frame: "Frame | None" = None
    dataset: str | None = None
    """The IRI under which the dataset is described, if it is."""

    @classmethod
    def checked(
        cls,
        format_name: str,
        namespaces: Iterable[tuple[str, str]] = (),
        *,
        named_graphs: bool = False,
        frame: dict[str, Any] | None = None,
        contexts: Mapping[str, Any] | None = None,
        dataset: str | None = None,
    ) -> Self:
        """`contexts` are the copies of remote contexts that `frame` may name."""
        format, prefixes = format_named(format_name), _checked_namespaces(namespaces)
        if prefixes and not format.has_prefixes:
            raise UsageError(f"{format_name} has no prefixes; --namespace is for turtle, trig, json-ld and xml")
        if named_graphs and format.names_graphs == "never":
            raise UsageError(f"{format_name} has no named graphs; --named-graphs is for json-ld, trig and nq")
        if frame is not None and format is not FORMATS["json-ld"]:
            raise UsageError(f"--frame is for json-ld, not {format_name}")
        if dataset and format is FORMATS["script"]:
            raise UsageError("a script is one page's markup; --describe is for the RDF formats")
        if dataset and format.has_prefixes:
            usual = {name: iri for name, iri in void.NAMESPACES.items() if iri not in prefixes.values()}
            prefixes = usual | prefixes
        if format.head:
            format.head(Style(prefixes))  # it may refuse a prefix, which should happen before any page is read
        if frame is None:
            return cls(format, prefixes, named_graphs, None, dataset)
        from md2rdf.syntaxes.jsonld.framing import Frame

        return cls(format, prefixes, named_graphs, Frame(frame, contexts or {}, prefixes), dataset)

    def page_of(self, record: PageRecord, is_named_graph: bool, captured: datetime | None = None) -> PageToWrite:
        batch = record.facts.batch
        mode = "clean" if batch and batch.is_clean else record.options.mode
        origin = PageOrigin(mode, record.facts.fetched_from or record.url, captured)
        return PageToWrite(self.format.graph_of(record), origin, is_named_graph or batch is not None)

    @property
    def has_form_for_one_page(self) -> bool:
        """Whether `alone` should write a document that has only one page."""
        return bool(self.format.alone and not self.frame and not self.dataset)

    def alone(self, page: PageToWrite) -> str:
        """The whole document for a single page."""
        return self.format.write_graph(page.graph, Style(self.namespaces, self._is_named(page)))

    def whole(
        self,
        pages: Iterable[PageToWrite],
        note: Callable[[str], object] | None = None,
        on_error: Callable[[str, Error], object] | None = None,
    ) -> Iterator[str]:
        """The document, for pages that are in this process. `on_error` is told of each that the format cannot hold."""

        def parts(pages: Iterable[PageToWrite]) -> Iterator[WrittenPage]:
            for page in pages:
                try:
                    yield self.part(page)
                except OutputError as error:
                    if on_error is None:
                        raise
                    on_error(page.graph.name, error)

        rest = iter(pages)
        first = list(islice(rest, 2))
        if len(first) == 1 and self.has_form_for_one_page:
            return iter([self.alone(first[0])])
        return self.document(parts(chain(first, rest)), note)

    def _is_named(self, page: PageToWrite) -> bool:
        names_graphs = self.format.names_graphs
        return names_graphs == "always" or (names_graphs == "on request" and (self.named_graphs or page.is_named_graph))

    def part(self, page: PageToWrite) -> WrittenPage:
        """One page's share of a document for several."""
        graph, origin, is_named = page.graph, page.origin, self._is_named(page)
        if not self.dataset:
            return self._written([(graph, is_named)])
        description = void.page_description(self.dataset, graph.name, origin)
        written = self._written([(graph, is_named), (description, False)])
        return written._replace(triples=len(graph.triples), mode=origin.mode)

    def _written(self, graphs: list[tuple[Graph, bool]]) -> WrittenPage:
        if self.frame:  # the statements lose their origins, which hold the whole page
            return WrittenPage([], [(Graph.of_triples(graph.triples, graph.name), named) for graph, named in graphs])
        return WrittenPage([self.format.part(graph, Style(self.namespaces, named)) for graph, named in graphs])

    def document(self, pages: Iterable[WrittenPage], note: Callable[[str], object] | None = None) -> Iterator[str]:
        """The document, piece by piece."""
        pages = self._with_description(pages, self.dataset) if self.dataset else pages
        if self.frame:
            text, has_matches = self.frame.document([graph for page in pages for graph in page.to_frame])
            if note and not has_matches:
                note("the frame matches nothing in the data")
            yield text
        else:
            yield from self._joined(part for page in pages for part in page.parts)

    def _joined(self, parts: Iterable[PagePart]) -> Iterator[str]:
        """Turtle's prefixes are declared before the first page that uses them, so that no page has to wait."""
        if self.format.head:
            yield self.format.head(Style(self.namespaces))
        declared: dict[str, str] = {}
        separator = ""
        for text, prefixes in parts:
            if text:
                new = {prefix: namespace for prefix, namespace in prefixes.items() if prefix not in declared}
                declared |= new
                yield separator + turtle.declarations(new) + text
                separator = self.format.between
        yield self.format.tail

    def _with_description(self, pages: Iterable[WrittenPage], dataset: str) -> Iterator[WrittenPage]:
        """The dataset's description comes last, when the counts are known."""
        modes, page_count, triples = set(), 0, 0
        for page in pages:
            yield page
            page_count += 1
            triples += page.triples
            if page.mode:
                modes.add(page.mode)
        yield self._written([(void.dataset_description(dataset, modes, page_count, triples), False)])


def _checked_namespaces(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    namespaces: dict[str, str] = {}
    for prefix, iri in dict.fromkeys(pairs):
        if not _PREFIX.fullmatch(prefix):
            raise UsageError(f"the prefix {quote(prefix)} must be a letter, and then letters, digits, - or _")
        # JSON-LD takes a term for a prefix only if its IRI ends in a delimiter.
        if iris.absolute(iri) != iri or not iri.endswith(("/", "#", ":")):
            raise UsageError(f"the namespace {quote(iri)} must be an absolute IRI that ends in /, # or :")
        if iri.startswith(f"{prefix}:"):
            raise UsageError(f"the prefix {quote(prefix)} is its namespace's own scheme; choose another")
        if prefix in namespaces or iri in namespaces.values():
            raise UsageError(f"{quote(prefix if prefix in namespaces else iri)} is in --namespace twice")
        namespaces[prefix] = iri
    return namespaces
