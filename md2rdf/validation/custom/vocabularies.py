"""What a user's RDFS and OWL files define, and the types and properties in a page that they lack."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from urllib.parse import unquote

from md2rdf.core import iris
from md2rdf.core.errors import UsageError
from md2rdf.core.wording import quote
from md2rdf.html.diagnostics import Diagnostic
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.terms import RDF, RDF_TYPE, RDFS, XSD, Node, Statement, term_text
from md2rdf.validation.custom.files import CustomFile
from md2rdf.validation.names import OWL
from md2rdf.validation.rules.context import value_text
from md2rdf.validation.rules.properties import UNKNOWN_PROPERTY
from md2rdf.validation.rules.types import UNKNOWN_TYPE
from md2rdf.validation.schemaorg.data import SUBCLASS_OF, lacks_context
from md2rdf.values.spelling import MOST_SEARCHES, corrections
from md2rdf.values.written import Suggestion
from md2rdf.vocab.context import SCHEMA, unified

_CLASS_TYPES = frozenset({RDFS + "Class", RDFS + "Datatype", OWL + "Class", OWL + "DeprecatedClass"})
_OF_CLASSES = frozenset({SUBCLASS_OF, OWL + "equivalentClass"})
_OF_PROPERTIES = frozenset(
    {RDFS + "domain", RDFS + "range", RDFS + "subPropertyOf", OWL + "inverseOf"}
    | {SCHEMA + "domainIncludes", SCHEMA + "rangeIncludes"}
)
_PREFERRED_NAMESPACE = "http://purl.org/vocab/vann/preferredNamespaceUri"


class Vocabularies(NamedTuple):
    """Schema.org's terms are under `https` here, except among the values of `superclasses`."""

    namespaces: frozenset[str]
    """The namespaces that the files define, rather than only borrow terms from."""
    classes: frozenset[str]
    properties: frozenset[str]
    described: frozenset[str]
    """Every IRI that the files mention, such as the members of a class."""
    superclasses: dict[str, list[str]]


def _namespace(iri: str) -> str:
    return iri.removesuffix(iris.local_name(iri))


def vocabularies_in(files: Iterable[CustomFile]) -> Vocabularies:
    namespaces: set[str] = set()
    classes: set[str] = set()
    properties: set[str] = set()
    described: set[str] = set()
    superclasses: dict[str, list[str]] = {}
    for name, graph in files:
        own_classes, own_properties = _defined(graph)
        if not own_classes and not own_properties:
            raise UsageError(f"{name} is no vocabulary: it defines no class or property in RDFS or OWL")
        classes |= own_classes
        properties |= own_properties
        namespaces |= _own_namespaces(graph, own_classes | own_properties)
        for subject, predicate, value in graph.triples:
            described.update(unified(each) for each in (subject, value) if isinstance(each, str))
            if predicate == SUBCLASS_OF and isinstance(subject, str) and isinstance(value, str):
                superclasses.setdefault(unified(subject), []).append(value)
    return Vocabularies(
        frozenset(namespaces), frozenset(classes), frozenset(properties), frozenset(described), superclasses
    )


def _defined(graph: Graph) -> tuple[set[str], set[str]]:
    classes, properties = set(), set()
    for subject, predicate, value in graph.triples:
        if not isinstance(subject, str):
            continue
        kind = value if predicate == RDF_TYPE and isinstance(value, str) else ""
        if kind in _CLASS_TYPES or predicate in _OF_CLASSES:
            classes.add(unified(subject))
        elif (kind.startswith((RDF, OWL)) and kind.endswith("Property")) or unified(predicate) in _OF_PROPERTIES:
            properties.add(unified(subject))
    return classes, properties


def _own_namespaces(graph: Graph, terms: set[str]) -> set[str]:
    """An ontology declares the few terms that it borrows too, which does not make their neighbours unknown."""
    sizes = Counter(_namespace(term) for term in sorted(terms))
    stated = [subject for subject in graph.by_subject if OWL + "Ontology" in graph.types(subject)]
    preferred = [each.object for each in graph.statements if each.predicate == _PREFERRED_NAMESPACE]
    names = {term_text(each).rstrip("#/") for each in (*stated, *preferred)}
    if named := {namespace for namespace in sizes if namespace.rstrip("#/") in names}:
        return named
    others = [namespace for namespace, _ in sizes.most_common() if namespace not in (RDF, RDFS, OWL, XSD)]
    # The file names no namespace, so take its largest, and any other in which a term has a label or a comment.
    explained = {
        _namespace(subject)
        for subject, properties in graph.by_subject.items()
        if isinstance(subject, str) and subject in terms and properties.keys() & {RDFS + "label", RDFS + "comment"}
    }
    return {*others[:1], *explained.intersection(others)}


def type_name(graph: Graph, node: Node) -> str | None:
    kinds = graph.by_subject.get(node, {}).get(RDF_TYPE, ())
    return next((unquote(iris.local_name(each.object)) for each in kinds if isinstance(each.object, str)), None)


class TermCheck:
    """Finds one page's unknown types and properties."""

    def __init__(self, known: Vocabularies, graph: Graph) -> None:
        self._known = known
        self._graph = graph
        self._meant: dict[tuple[str, bool], Suggestion | None] = {}
        self._renamed_from: dict[tuple[Node, str], str] = {}

    def diagnostics(self) -> Iterator[Diagnostic]:
        for statement in self._graph.statements:
            is_type = statement.predicate == RDF_TYPE
            written = statement.object if is_type else statement.predicate
            if (
                isinstance(written, str)
                and self._is_unknown(unified(written), is_type)
                and not lacks_context(statement)
            ):
                yield self._diagnostic(statement, written, is_type)

    def _is_unknown(self, iri: str, is_type: bool) -> bool:
        known = self._known
        right, wrong = (known.classes, known.properties) if is_type else (known.properties, known.classes)
        if iri in right or _namespace(iri) not in known.namespaces:
            return False
        return iri in wrong or iri not in known.described

    def _diagnostic(self, statement: Statement, written: str, is_type: bool) -> Diagnostic:
        iri, name = unified(written), unquote(iris.local_name(written))
        meant = self._nearest(iri, is_type)
        is_safe = meant and meant.certain and (is_type or self._take_key(statement, _namespace(written) + meant.text))
        return Diagnostic(
            UNKNOWN_TYPE if is_type else UNKNOWN_PROPERTY,
            statement.location(of_name=not is_type, word=name),
            f"the vocabulary {_namespace(iri)} has no {'type' if is_type else 'property'} {quote(name)}",
            meant.text if meant else None,
            name if is_type else type_name(self._graph, statement.subject),
            None if is_type else name,
            value_text(statement) or None,
            meant.text if meant and is_safe else None,
        )

    def _nearest(self, iri: str, is_type: bool) -> Suggestion | None:
        if (iri, is_type) not in self._meant and len(self._meant) < MOST_SEARCHES:
            terms = self._known.classes if is_type else self._known.properties
            namespace, name = _namespace(iri), unquote(iris.local_name(iri))
            siblings = (iris.local_name(each) for each in terms if _namespace(each) == namespace)
            self._meant[iri, is_type] = next(iter(corrections(name, siblings)), None)
        return self._meant.get((iri, is_type))

    def _take_key(self, statement: Statement, predicate: str) -> bool:
        """Whether the property may get this name. Of a JSON key given twice, most readers keep only the last value."""
        if statement.origin.syntax != "json-ld":
            return True
        first = self._renamed_from.setdefault((statement.subject, predicate), statement.predicate)
        return first == statement.predicate and predicate not in self._graph.by_subject[statement.subject]
