"""What a rule is given to look at, a page or one statement of it, and how it says what is wrong there."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from datetime import date
from functools import cached_property
from html import unescape
from urllib.parse import unquote

from md2rdf.core import iris
from md2rdf.core.findings import Rule
from md2rdf.core.input_formats import PAGE_FORMATS
from md2rdf.core.spans import Extent
from md2rdf.core.wording import quote
from md2rdf.html.diagnostics import Diagnostic, Related
from md2rdf.html.locations import Location
from md2rdf.html.source import StartTag, start_tag_at
from md2rdf.html.visible import VisiblePage
from md2rdf.pages.record import PageRecord
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.terms import RDF_TYPE, Literal, Statement, Triple
from md2rdf.things.assortment import LINKS, Assortment
from md2rdf.things.view import PageView
from md2rdf.validation.rules.site import Place, SiteRun
from md2rdf.validation.schemaorg.data import DataGraph
from md2rdf.validation.schemaorg.items import DataItem
from md2rdf.values.ranges import range_of
from md2rdf.values.written import Suggestion, Written, written_value
from md2rdf.vocab.context import SCHEMA

_LINKS = frozenset(SCHEMA + name for name in LINKS)
_LONGEST_SEARCHED_CONTENT = 2000
_LONGEST_SUGGESTED_TEXT = 200


class PageContext:
    """One page, or one graph that came from no page and so has no record and no source."""

    def __init__(
        self,
        graph: Graph,
        profile: str,
        record: PageRecord | None = None,
        name: str | None = None,
        today: date | None = None,
    ) -> None:
        self.graph = graph
        """What the page says, before any cleaning."""
        self.profile = profile
        self.record = record
        self.name = name or graph.name
        """What a report calls the page."""
        self.source = record.source if record else None
        self.triple_at: Callable[[Location, str | None], Triple | None] | None = None
        """Set for a SHACL report, whose site findings must name the converted data's triples."""
        self.mode = record.options.mode if record else "plain"
        captured = record.facts.captured if record else None
        self.today = today or (captured.date() if captured else date.today())
        self.site_run: SiteRun | None = None
        """The run, if site rules will see this page. They do not in `md2rdf.validate`, `batch` or the server."""

    @cached_property
    def view(self) -> PageView:
        return PageView(self.graph, self.record.document.limits if self.record else None)

    @cached_property
    def data(self) -> DataGraph:
        return DataGraph(self.view)

    @cached_property
    def assortment(self) -> Assortment[DataItem]:
        return _ItemAssortment(self.data)

    @cached_property
    def visible(self) -> VisiblePage | None:
        """None for a data file or a graph."""
        return VisiblePage(self.record.source) if self.record and self.record.document.format in PAGE_FORMATS else None

    @property
    def language(self) -> str | None:
        return self.record.document.languages.of_page if self.record else None

    def extent(self, location: Location) -> Extent | None:
        return location.extent(self.source) if self.source else None

    def text_at(self, location: Location) -> str | None:
        """The page's source at a location, with its escapes. None for a graph, which has no source."""
        extent = self.extent(location)
        return self.source.text[extent.start : extent.end] if self.source and extent else None

    def resolve(self, reference: str) -> str | None:
        """A whole URL needs no base, which may cost another parse to find."""
        if iris.is_plain_web_url(reference):
            return reference
        return iris.resolve(reference, self.record.document.urls.base if self.record else None)

    def statements(self, *names: str) -> list["StatementContext"]:
        """Each value that any item gives for one of these Schema.org properties."""
        return self.values(self.data.items.values(), *names)

    def values(self, items: Iterable[DataItem], *names: str) -> list["StatementContext"]:
        """Each value that these items give for one of these Schema.org properties."""
        return [
            StatementContext(self, item, SCHEMA + name, statement)
            for item in items
            for name in names
            for statement in item.properties.get(SCHEMA + name, ())
        ]

    def parts(self, items: Iterable[DataItem], *names: str) -> list[DataItem]:
        """The items that these properties of these items lead to."""
        found = (self.data.item(each.statement.object) for each in self.values(items, *names))
        return list(dict.fromkeys(filter(None, found)))

    def place(
        self,
        location: Location | None = None,
        type: str | None = None,
        property: str | None = None,
        value: str | None = None,
    ) -> Place:
        """For a site rule's facts. Without a location, it is the page as a whole."""
        triple = self.triple_at(location, property) if location and self.triple_at else None
        return Place.at(self.name, self.source, location, type, property, value, triple)


class _ItemAssortment(Assortment[DataItem]):
    def __init__(self, data: DataGraph) -> None:
        self._data = data
        super().__init__(each for each in data.items.values() if not _LINKS.isdisjoint(each.properties))

    def parts(self, thing: DataItem, name: str) -> list[DataItem]:
        return [item for each in thing.properties.get(SCHEMA + name, ()) if (item := self._data.item(each.object))]

    def texts(self, thing: DataItem, name: str) -> list[str]:
        statements = thing.properties.get(SCHEMA + name, ())
        return [text for each in statements if not self._data.item(each.object) and (text := value_text(each))]

    def types(self, thing: DataItem) -> Collection[str]:
        return thing.types


class StatementContext:
    """One statement, with its item and its page."""

    def __init__(self, page: PageContext, item: DataItem, predicate: str, statement: Statement) -> None:
        self.statement = statement
        self.predicate = predicate
        """With Schema.org in its one spelling."""
        self.name = message_name(predicate)
        self.text = value_text(statement)
        """The value as the page gave it. An item without an id has none."""
        self.item = item
        self.data = page.data
        self.record = page.record
        self.page = page

    @property
    def type(self) -> str | None:
        return next(map(unquote, self.item.types), None)

    @property
    def exact_text(self) -> str:
        """The text with the page's own white space inside it, for a suggestion that changes only a part of it."""
        written = self.statement.written
        return self.text if self.statement.origin.is_prose or written is None else written.strip()

    @property
    def written(self) -> Written:
        """The value as `values/` reads it."""
        if not self.record:
            value = self.statement.object
            return Written(self.text, value.language if isinstance(value, Literal) else None)
        written = written_value(self.statement, self.record.document)
        return written._replace(text=written.text.strip())

    @property
    def value_item(self) -> DataItem | None:
        """The value, where it is an item that the page describes."""
        return self.data.item(self.statement.object)

    def diagnostic(
        self,
        rule: Rule,
        message: str,
        suggestion: Suggestion | None = None,
        location: Location | None = None,
        *,
        hint: str | None = None,
        related: tuple[Related, ...] = (),
    ) -> Diagnostic:
        """By default it points at the value. A suggestion that is certain becomes its fix, where that is safe."""
        location = location or self.statement.location()
        is_fix = suggestion and suggestion.certain and (location.of_name or not self._shares_its_value())
        return Diagnostic(
            rule,
            location,
            message,
            suggestion.text if suggestion else None,
            self.type,
            self._property,
            self.statement.written if self.statement.written is not None else self.text or None,
            suggestion.text if suggestion and is_fix else None,
            hint,
            related=related,
            node=self.item.node,
            statement=self.statement,
        )

    def about_value(
        self,
        rule: Rule,
        clause: str,
        suggestion: Suggestion | None = None,
        *,
        hint: str | None = None,
        related: tuple[Related, ...] = (),
    ) -> Diagnostic:
        """The message is the property, its value in quotes, and `clause`."""
        message = f"{unquote(self.name)}: {quote(self.text)} {clause}"
        return self.diagnostic(rule, message, suggestion, hint=hint, related=related)

    def about_text(
        self, rule: Rule, message: str, suggestion: Suggestion | None = None, *, hint: str | None = None
    ) -> Diagnostic:
        """For a mistake that visitors see too, if the text is shown. A fix in an attribute would only conceal it."""
        diagnostic = self.diagnostic(rule, f"{self.name}: {message}", suggestion, hint=hint)
        if self.statement.origin.is_prose:
            diagnostic = diagnostic._replace(fix=None)
        return diagnostic._replace(suggestion=None) if len(self.exact_text) > _LONGEST_SUGGESTED_TEXT else diagnostic

    def related(self, *names: str) -> tuple[Related, ...]:
        """The item's first value for each of these properties, as places that take part in a problem."""
        given = ((name, self.item.properties.get(SCHEMA + name)) for name in names)
        return tuple(
            Related(each[0].location(), f"{name} is {quote(value_text(each[0]))}") for name, each in given if each
        )

    def place(self) -> Place:
        return self.page.place(self.statement.location(), self.type, self._property, self.text or None)

    def attributes(self) -> dict[str, str]:
        """The attributes of the element that gives the value. The right value is often in one that readers ignore."""
        source = self.page.source
        if not source or self.statement.origin.syntax == "json-ld" or not (position := self.statement.position()):
            return {}
        tag = source.start_tag(position)
        return _attributes(tag, source.text) if tag else {}

    def inner_attributes(self, tag_name: str) -> Iterator[dict[str, str]]:
        """The attributes of each such element inside the one whose text is the value."""
        source, position = self.page.source, self.statement.position()
        if not source or not position or not self.statement.origin.is_prose:
            return
        content, text = source.content(position), source.text
        if content and content.end - content.start <= _LONGEST_SEARCHED_CONTENT:
            for found in re.compile(rf"<{tag_name}\s", re.IGNORECASE).finditer(text, content.start, content.end):
                if tag := start_tag_at(text, found.start()):
                    yield _attributes(tag, text)

    @property
    def _property(self) -> str | None:
        return None if self.predicate == RDF_TYPE else unquote(self.name)

    def _shares_its_value(self) -> bool:
        """Whether the element gives its value to a property of another kind too, as `itemprop="name dateCreated"`."""
        if self.predicate == RDF_TYPE:
            return False
        attributes = self.attributes()
        own = "itemprop" if self.statement.origin.syntax == "microdata" else "property"
        kinds = {_kinds_of(name) for name in attributes.get(own, "").split()}
        # Other syntaxes mostly repeat the same date or price under a name of their own, which has no range.
        others = " ".join(attributes.get(each, "") for each in ("itemprop", "property", "name"))
        return len(kinds.union(filter(None, map(_kinds_of, others.split())))) > 1


def message_name(iri: str) -> str:
    """A term as messages name it: without its namespace, whichever that is."""
    return iri.removeprefix(SCHEMA) if iri.startswith(SCHEMA) else iris.local_name(iri)


def value_text(statement: Statement) -> str:
    value = statement.object
    if isinstance(value, Literal):
        return value.text.strip()
    return (statement.written or (value if isinstance(value, str) else "")).strip()


def _attributes(tag: StartTag, text: str) -> dict[str, str]:
    return {name: unescape(text[each.value_start : each.value_end]).strip() for name, each in tag.attributes.items()}


def _kinds_of(name: str) -> frozenset[str] | None:
    expected = range_of(SCHEMA + name.rpartition(":")[2].rpartition("/")[2])
    return expected.kinds if expected else None
