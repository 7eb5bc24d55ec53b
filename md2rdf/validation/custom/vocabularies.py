"""What users' RDFS and OWL files define."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from md2rdf.core import iris
from md2rdf.core.errors import UsageError
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.terms import RDF, RDF_TYPE, RDFS, XSD, Literal
from md2rdf.validation.custom.files import OwnFile
from md2rdf.validation.names import OWL
from md2rdf.vocab.context import SCHEMA, unified

_CLASS_TYPES = frozenset({RDFS + "Class", RDFS + "Datatype", OWL + "Class", OWL + "DeprecatedClass"})
_OF_CLASSES = frozenset({RDFS + "subClassOf", OWL + "equivalentClass"})
_OF_PROPERTIES = frozenset(
    {RDFS + "domain", RDFS + "range", RDFS + "subPropertyOf", OWL + "inverseOf", SCHEMA + "domainIncludes"}
)
_PREFERRED_NAMESPACE = "http://purl.org/vocab/vann/preferredNamespaceUri"


class Vocabularies(NamedTuple):
    """Schema.org is in its one spelling here, but for the values of `superclasses`."""

    namespaces: frozenset[str]
    """Those that the files define, and do not only borrow from."""
    classes: frozenset[str]
    properties: frozenset[str]
    described: frozenset[str]
    """Those and all else that the files speak of, such as the members of a class."""
    superclasses: dict[str, list[str]]


def namespace_of(iri: str) -> str:
    return iri.removesuffix(iris.local_name(iri))


def vocabularies_in(files: Iterable[OwnFile]) -> Vocabularies:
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
            if predicate == RDFS + "subClassOf" and isinstance(subject, str) and isinstance(value, str):
                superclasses.setdefault(unified(subject), []).append(value)
    return Vocabularies(*map(frozenset, (namespaces, classes, properties, described)), superclasses)  # type: ignore[call-arg, arg-type]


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
    sizes = Counter(namespace_of(term) for term in sorted(terms))
    stated = [subject for subject in graph.by_subject if OWL + "Ontology" in graph.types(subject)]
    preferred = [each.object for each in graph.statements if each.predicate == _PREFERRED_NAMESPACE]
    names = {(each.text if isinstance(each, Literal) else str(each)).rstrip("#/") for each in (*stated, *preferred)}
    if named := {namespace for namespace in sizes if namespace.rstrip("#/") in names}:
        return named
    others = [namespace for namespace, _ in sizes.most_common() if namespace not in (RDF, RDFS, OWL, XSD)]
    # With no name to go by: the largest, and any other with a term that is more than declared.
    explained = {
        namespace_of(subject)
        for subject, properties in graph.by_subject.items()
        if isinstance(subject, str) and subject in terms and properties.keys() & {RDFS + "label", RDFS + "comment"}
    }
    return {*others[:1], *explained.intersection(others)}
