"""Items to statements: https://www.w3.org/TR/microdata-rdf/#algorithm"""

from collections.abc import Mapping
from functools import cache
from typing import Any

from md2rdf.core import iris
from md2rdf.core.errors import UsageError
from md2rdf.core.rules.microdata import MALFORMED_TYPE, REVERSED_TEXT
from md2rdf.core.rules.page import MISSPELT_NAMESPACE
from md2rdf.core.wording import quote
from md2rdf.html.diagnostics import Diagnostic
from md2rdf.html.locations import ElementOrigin, Location, Part
from md2rdf.microdata.items import Item, Kind, Property
from md2rdf.microdata.reader import read_items
from md2rdf.rdf.terms import MD2RDF, RDF_TYPE, Literal, Node, Term
from md2rdf.rdf.xsd import numeric_datatype, temporal_datatype
from md2rdf.syntaxes.sink import Sink
from md2rdf.vocab import schemaorg
from md2rdf.vocab.context import SCHEMA, SCHEMA_HTTP, term_name
from md2rdf.vocab.near_misses import misspelt_term, namespace_meant

_FIRST_NAME = Part("itemprop", "")
_ITEM_ORIGIN = ElementOrigin("microdata", _FIRST_NAME)
_PROSE_ORIGIN = ElementOrigin("microdata", _FIRST_NAME, Part(), is_prose=True)
_TYPE_ORIGIN = ElementOrigin("microdata", value=Part("itemtype", ""))
_UNTYPED = MD2RDF + "untyped:"
_PROSE, _TEXT, _URL = Kind.PROSE, Kind.TEXT, Kind.URL

_Expansions = dict[str, tuple[str, ...]]

_BUILT_IN: dict[str, _Expansions] = {
    SCHEMA: {"additionalType": (RDF_TYPE,)},
    SCHEMA_HTTP: {"additionalType": (RDF_TYPE,)},
    "http://microformats.org/profile/hcard": {},
    "http://microformats.org/profile/hcalendar#": {},
}


def read(sink: Sink) -> None:
    items = read_items(sink.document)
    sink.items = items.top_level
    if items.unowned:
        _ItemConverter(sink).convert(items.unowned)


class _ItemConverter:
    def __init__(self, sink: Sink) -> None:
        self._sink = sink
        self._document = sink.document
        self._registry = _Registry(sink.options.registry)
        self._subjects: dict[Item, Node] = {}
        self._own_vocabularies: dict[Item, str | None] = {}
        self._predicates: dict[str, dict[str, str]] = {}

    def convert(self, roots: list[Item]) -> None:
        # A shared untyped item is described once in the vocabulary of each owner.
        described = set()
        pending = [(item, "") for item in reversed(roots)]
        while pending:
            item, inherited = pending.pop()
            if item not in self._own_vocabularies:
                self._own_vocabularies[item] = self._add_types(item)
            vocabulary = self._own_vocabularies[item] or inherited
            if (item, vocabulary) not in described:
                described.add((item, vocabulary))
                if children := self._add_properties(item, vocabulary):
                    pending += [(child, vocabulary) for child in reversed(children)]

    def _subject(self, item: Item) -> Node:
        subject = self._subjects.get(item)
        if subject is None:
            if item.id is None:
                subject = self._sink.blank()
            else:
                subject = item.id if iris.has_scheme(item.id) else self._sink.unresolved(item.id)
            self._subjects[item] = subject
        return subject

    def _add_types(self, item: Item) -> str | None:
        """Writes the item's types, and returns the vocabulary of the first."""
        vocabulary = None
        for written in item.types:
            origin = _TYPE_ORIGIN if len(item.types) == 1 else _TYPE_ORIGIN._replace(value=Part("itemtype", written))
            iri = iris.absolute(written)
            if name := misspelt_term(written):
                iri = self._misspelt_type(written, name, Location(origin, item._position)) or iri
            elif not iri:
                iri = self._malformed_type(written, Location(origin, item._position))
            if iri:
                self._sink.add(self._subject(item), RDF_TYPE, iri, origin, item._position)
                vocabulary = vocabulary or self._registry.vocabulary_of(iri)
        return vocabulary

    def _misspelt_type(self, written: str, name: str, location: Location) -> str | None:
        meant = namespace_meant(written) + name
        message = f"the type {quote(written)} misspells Schema.org's address"
        self._document.diagnostics.append(
            Diagnostic(MISSPELT_NAMESPACE, location, message, meant, value=written, fix=meant)
        )
        self._sink.clean_reads_otherwise = True
        return meant if self._sink.options.mode == "clean" else None

    def _malformed_type(self, written: str, location: Location) -> str | None:
        name = term_name(written)
        meant = SCHEMA + iris.escape(name) if name else None
        suggestion = meant or (SCHEMA + written if written.isascii() and written.isalpha() else None)
        message = f"the type {quote(written)} is not an absolute URL"
        fix = meant if name in schemaorg.vocabulary().parents else None
        self._document.diagnostics.append(
            Diagnostic(MALFORMED_TYPE, location, message, suggestion, value=written, fix=fix)
        )
        self._sink.clean_reads_otherwise |= meant is not None
        return meant if self._sink.options.mode == "clean" else None

    def _add_properties(self, item: Item, vocabulary: str) -> list[Item]:
        """Writes the item's properties, and returns the items among their values."""
        add = self._sink.add
        subject = self._subject(item)
        predicates = self._predicates.setdefault(vocabulary, {})
        expansions = self._registry.expansions(vocabulary)
        children = []
        for member in item._members:
            names, reverse_names, content, kind, written, language, position, attribute = member
            value: Term
            if isinstance(content, Item):
                children.append(content)
                value, origin = self._subject(content), _ITEM_ORIGIN
            elif kind is _PROSE:
                value, origin = Literal(content, None, language), _PROSE_ORIGIN
            elif kind is _TEXT:
                value, origin = Literal(content, None, language), _origin_in(attribute)
            else:
                value, origin = content if kind is _URL else _literal(content, member), _origin_in(attribute)
            for name in names:
                if len(names) > 1:
                    origin = origin._replace(name=Part("itemprop", name))
                predicate = predicates.get(name) or predicates.setdefault(name, self._predicate(name, vocabulary))
                add(subject, predicate, value, origin, position, written)
                if name in expansions:
                    self._add_implied(subject, expansions[name], value, Location(origin, position))
            for name in reverse_names:
                location = Location(origin._replace(name=Part("itemprop-reverse", name)), position, of_name=True)
                if isinstance(value, Literal):
                    message = f"the reversed property {quote(name)} has text as its value and is dropped"
                    self._document.diagnostics.report(REVERSED_TEXT, location, message)
                else:
                    add(value, self._predicate(name, vocabulary), subject, location.origin, position)
                    self._add_implied(value, expansions.get(name, ()), subject, location)
        return children

    def _add_implied(self, subject: Node, predicates: tuple[str, ...], value: Term, location: Location) -> None:
        for predicate in predicates:
            implied: Term | None = value
            if predicate == RDF_TYPE and isinstance(value, Literal) and not self._document.strict:
                implied = value.text if iris.is_plain_web_url(value.text) else None  # only a URL can be a type
            if implied is not None:
                self._sink.add(subject, predicate, implied, location.origin, location.address)

    def _predicate(self, name: str, vocabulary: str) -> str:
        if ":" in name and (iri := iris.absolute(name)):
            return iri
        if not vocabulary:
            base = self._document.urls.base
            vocabulary = iris.without_fragment(base) + "#" if base else _UNTYPED
        elif vocabulary[-1] not in "/#" and "#" not in vocabulary:
            vocabulary += "#"
        return vocabulary + iris.escape(name)


@cache
def _origin_in(attribute: str) -> ElementOrigin:
    return ElementOrigin("microdata", _FIRST_NAME, Part(attribute))


def _literal(text: str, member: Property) -> Literal:
    if member.kind is Kind.TIME:
        datatype = temporal_datatype(text)
        return Literal(text, datatype, None if datatype else member.language)
    if member.kind is Kind.NUMBER:
        return Literal(text, numeric_datatype(text))
    return Literal(text or member.written or "")


class _Registry:
    """The built-in vocabularies, overridden by those of `--registry`.

    See https://www.w3.org/TR/microdata-rdf/#vocabulary-registry.
    """

    def __init__(self, table: Mapping[str, Any]) -> None:
        self._vocabularies = _BUILT_IN | _checked(table) if table else _BUILT_IN
        self._longest_first = sorted(self._vocabularies, key=len, reverse=True) if table else _BUILT_IN

    def vocabulary_of(self, type_iri: str) -> str:
        for prefix in self._longest_first:
            if type_iri.startswith(prefix):
                return prefix
        if "#" in type_iri:
            return type_iri[: type_iri.index("#") + 1]
        path = type_iri.partition("?")[0]
        if "://" in path and path.count("/") == 2:  # only a host
            return path + "/"
        return path[: path.rfind("/") + 1] or type_iri

    def expansions(self, vocabulary: str) -> _Expansions:
        """For each property name, the other properties that it implies."""
        return self._vocabularies.get(vocabulary, {})


def _is_iri(text: str) -> bool:
    return iris.absolute(text) == text


def _checked(table: Mapping[str, Any]) -> dict[str, _Expansions]:
    def implied(rule: Mapping[str, Any]) -> tuple[str, ...]:
        groups = [rule.get("subPropertyOf", []), rule.get("equivalentProperty", [])]
        found = tuple(iri for group in groups for iri in ([group] if isinstance(group, str) else group))
        if not all(map(_is_iri, found)):
            raise TypeError
        return found

    try:
        return {
            prefix: {name: implied(rule) for name, rule in entry.get("properties", {}).items()}
            for prefix, entry in table.items()
            if _is_iri(prefix)
        }
    except (AttributeError, TypeError) as error:
        shape = '{"URL": {"properties": {"name": {"subPropertyOf": "URL"}}}}'
        raise UsageError(f"the registry must have the form {shape}") from error
