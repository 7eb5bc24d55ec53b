"""`extract`, and the `Page` that it gives to users."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import UTC
from functools import cached_property
from typing import TYPE_CHECKING, Any

from md2rdf.core.findings import Finding
from md2rdf.core.input_formats import PAGE_FORMATS, InputFormatName
from md2rdf.core.limits import Limits
from md2rdf.core.options import DEFAULT_PARSER, Mode, Parser, StrPath
from md2rdf.microdata.items import Item
from md2rdf.pages.formats import RdfFormatName, format_named
from md2rdf.pages.options import checked_options, with_base
from md2rdf.pages.record import PageRecord, parse, read_page

if TYPE_CHECKING:
    import rdflib

    from md2rdf.things.page import PageThings
    from md2rdf.things.thing import Thing


class Page:
    """What one page says. `extract` and `read` make these."""

    url: str | None
    """The page's URL. For a file that is read without a base, the one that it states, else its path."""
    name: str
    """The name of the page's graph."""
    items: Sequence[Item]
    """The top-level Microdata items."""

    def __init__(self, record: PageRecord) -> None:
        record.document.release_tree()
        self._record = record
        self.url = record.url
        self.name = record.graph.name
        self.items = record.items

    @property
    def findings(self) -> Sequence[Finding]:
        """What reading dropped, repaired or noticed, in page order."""
        return self._record.findings

    def things(self, type: str | None = None) -> list["Thing"]:
        """The outermost things in page order, or those of a type and its subtypes at any depth."""
        return self._chosen(type, main=False)

    def main(self, type: str | None = None) -> "Thing | None":
        """The thing that the page is about, if there is one."""
        return next(iter(self._chosen(type, main=True)), None)

    def _chosen(self, type: str | None, *, main: bool) -> list["Thing"]:
        from md2rdf.things.paths import checked_type
        from md2rdf.things.thing import thing_of

        kind = None if type is None else checked_type(type)
        chosen = self._things.chosen(kind, main=main)
        self._record.document.release_tree()  # choosing may have parsed the page again, for its title
        return [thing_of(description) for description in chosen]

    @cached_property
    def _things(self) -> "PageThings":
        return things_in(self._record, with_open_graph=True)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_things"}

    def graph(self) -> "rdflib.Graph":
        """The page's triples, with every lexical form as it is."""
        import rdflib

        from md2rdf.rdf.rdflib_terms import add_to

        return add_to(rdflib.Graph(bind_namespaces="core"), self._record.graph)

    def serialize(self, format: RdfFormatName = "turtle") -> str:
        """The page's triples as `turtle`, `json-ld`, `nt`, `nq`, `trig` or `xml`, or as a JSON-LD `script`."""
        return format_named(format).write(self._record)

    def __repr__(self) -> str:
        return f"<Page {self.url or 'without a URL'}: {len(self._record.graph.statements)} statements>"


def record_of(page: Page) -> PageRecord:
    return page._record


def things_in(record: PageRecord, *, with_open_graph: bool = False) -> "PageThings":
    """The page's things. `with_open_graph` adds its Open Graph tags, unless the user named the syntaxes.

    Set it when extracting data. Leave it off when checking markup, so that the tags cannot hide markup that was lost.
    """
    from md2rdf.things.opengraph import read_tags
    from md2rdf.things.page import PageThings

    document, options, tags = record.document, record.options, None
    if with_open_graph and not options.syntaxes_named and document.format in PAGE_FORMATS:
        # Things have clean values, and a document in w3c mode would keep the tags' white space.
        lenient = (
            parse(record.source.html, document.address, replace(options, mode="clean")) if document.strict else document
        )
        tags = read_tags(lenient, options)
    things = PageThings(record.cleaned, document, tags)
    if captured := record.facts.captured:
        things.descriptions.fetched = captured.astimezone(UTC).replace(microsecond=0)
    return things


def thing_lines(record: PageRecord, kind: str | None, *, main: bool) -> list[str]:
    """What the `things` command and the server write for a page: a line of JSON for each chosen thing."""
    from md2rdf.things.as_json import json_lines

    chosen = things_in(record, with_open_graph=True).chosen(kind, main=main)
    return json_lines(chosen, record.url, record.options.limits)


def extract(
    html: bytes | str,
    base: str | None = None,
    *,
    mode: Mode = "plain",
    syntaxes: Iterable[str] | None = None,
    parser: Parser = DEFAULT_PARSER,
    encoding: str | None = None,
    registry: StrPath | None = None,
    contexts: Mapping[str, StrPath | Mapping[str, Any]] | None = None,
    limits: Limits | None = None,
    provenance: bool = False,
    merge: bool = False,
    skolemize: bool = False,
    skolem_base: str | None = None,
    keep_language: bool = False,
    format: InputFormatName | None = None,
) -> Page:
    """Read the structured data in `html`, which is the page itself and never a path or a URL.

    `base` is the page's URL, and `format` says what else `html` may be, such as `turtle`.
    Give bytes where you have them, so that the parser finds the encoding.
    docs/reference/python.md describes each keyword.
    """
    options = checked_options(
        mode=mode,
        syntaxes=syntaxes,
        parser=parser,
        encoding=encoding,
        registry=registry,
        contexts=contexts,
        limits=limits,
        provenance=provenance,
        merge=merge,
        skolemize=skolemize,
        skolem_base=skolem_base,
        keep_language=keep_language,
        format=format,
    )
    return Page(read_page(html, *with_base(base, options)))
