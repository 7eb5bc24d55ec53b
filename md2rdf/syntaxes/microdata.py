"""Items to statements: https://www.w3.org/TR/microdata-rdf/#algorithm"""

from md2rdf.core import iris
from md2rdf.core.findings import quote
from md2rdf.core.rules.microdata import MALFORMED_TYPE, REVERSED_TEXT
from md2rdf.microdata.items import Item, Kind, Property
from md2rdf.microdata.reader import read_items
from md2rdf.rdf.terms import MD2RDF, RDF_TYPE, ElementOrigin, Literal, Node, Term
from md2rdf.rdf.xsd import numeric_datatype, temporal_datatype
from md2rdf.syntaxes.registry import Registry
from md2rdf.syntaxes.sink import Sink
from md2rdf.vocab.context import SCHEMA, term_name

_ORIGIN = ElementOrigin("microdata")
_PROSE_ORIGIN = ElementOrigin("microdata", is_prose=True)
_new = tuple.__new__  # half the cost of calling a NamedTuple
_UNTYPED = MD2RDF + "untyped:"
_PROSE, _TEXT, _URL = Kind.PROSE, Kind.TEXT, Kind.URL


def read(sink: Sink) -> None:
    items = read_items(sink.document)
    sink.items = items.top_level
    if items.unowned:
        _Converter(sink).convert(items.unowned)


class _Converter:
    def __init__(self, sink: Sink) -> None:
        self._sink = sink
        self._document = sink.document
        self._registry = Registry(sink.options.registry)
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
        """Returns the vocabulary of the first type."""
        vocabulary = None
        for written in item.types:
            if iri := iris.absolute(written) or self._malformed_type(written, item):
                self._sink.add(self._subject(item), RDF_TYPE, iri, _ORIGIN, item._position)
                vocabulary = vocabulary or self._registry.vocabulary_of(iri)
        return vocabulary

    def _malformed_type(self, written: str, item: Item) -> str | None:
        name = term_name(written)
        meant = SCHEMA + iris.escape(name) if name else None
        suggestion = meant or (SCHEMA + written if written.isascii() and written.isalpha() else None)
        message = f"the type {quote(written)} is not an absolute URL"
        self._document.report(MALFORMED_TYPE, item._position, message, suggestion)
        return meant if self._sink.options.mode == "clean" else None

    def _add_properties(self, item: Item, vocabulary: str) -> list[Item]:
        """Returns the items among the values."""
        add = self._sink.add
        subject = self._subject(item)
        predicates = self._predicates.setdefault(vocabulary, {})
        expansions = self._registry.expansions(vocabulary)
        children = []
        for member in item._members:
            names, reverse_names, content, kind, written, language, position = member
            value: Term
            if isinstance(content, Item):
                children.append(content)
                value = self._subject(content)
            elif kind is _PROSE or kind is _TEXT:
                value = _new(Literal, (content, None, language))
            else:
                value = content if kind is _URL else _literal(content, member)
            for name in names:
                predicate = predicates.get(name) or predicates.setdefault(name, self._predicate(name, vocabulary))
                add(subject, predicate, value, _PROSE_ORIGIN if kind is _PROSE else _ORIGIN, position, written)
                if name in expansions:
                    self._add_implied(subject, expansions[name], value, member)
            for name in reverse_names:
                if isinstance(value, Literal):
                    message = f"the reversed property {quote(name)} has text as its value and is dropped"
                    self._document.report(REVERSED_TEXT, position, message)
                else:
                    add(value, self._predicate(name, vocabulary), subject, _ORIGIN, position)
                    self._add_implied(value, expansions.get(name, ()), subject, member)
        return children

    def _add_implied(self, subject: Node, predicates: tuple[str, ...], value: Term, member: Property) -> None:
        for predicate in predicates:
            implied: Term | None = value
            if predicate == RDF_TYPE and isinstance(value, Literal) and not self._document.strict:
                implied = value.text if iris.is_plain_web_url(value.text) else None  # text is no class
            if implied is not None:
                self._sink.add(subject, predicate, implied, _ORIGIN, member.position)

    def _predicate(self, name: str, vocabulary: str) -> str:
        if ":" in name and (iri := iris.absolute(name)):
            return iri
        if not vocabulary:
            base = self._document.base
            vocabulary = iris.without_fragment(base) + "#" if base else _UNTYPED
        elif vocabulary[-1] not in "/#" and "#" not in vocabulary:
            vocabulary += "#"
        return vocabulary + iris.escape(name)


def _literal(text: str, member: Property) -> Literal:
    if member.kind is Kind.TIME:
        datatype = temporal_datatype(text)
        return Literal(text, datatype, None if datatype else member.language)
    if member.kind is Kind.NUMBER:
        return Literal(text, numeric_datatype(text))
    return Literal(text or member.written or "")
