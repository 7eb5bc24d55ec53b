"""Types and properties that a user's vocabulary does not have."""

from collections.abc import Iterator
from urllib.parse import unquote

from md2rdf.core import iris
from md2rdf.core.findings import quote
from md2rdf.html.diagnostics import Diagnostic
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.terms import RDF_TYPE, Node, Statement
from md2rdf.validation.custom.vocabularies import Vocabularies, namespace_of
from md2rdf.validation.rules.context import text_of
from md2rdf.validation.rules.properties import UNKNOWN_PROPERTY
from md2rdf.validation.rules.types import UNKNOWN_TYPE
from md2rdf.validation.schemaorg.data import lacks_context
from md2rdf.values.spelling import MOST_SEARCHES, corrections
from md2rdf.values.written import Suggestion
from md2rdf.vocab.context import unified


def type_name(graph: Graph, node: Node) -> str | None:
    kinds = graph.by_subject.get(node, {}).get(RDF_TYPE, ())
    return next((unquote(iris.local_name(each.object)) for each in kinds if isinstance(each.object, str)), None)


class TermCheck:
    """For one page."""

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
        if iri in right or namespace_of(iri) not in known.namespaces:
            return False
        return iri in wrong or iri not in known.described

    def _diagnostic(self, statement: Statement, written: str, is_type: bool) -> Diagnostic:
        iri, name = unified(written), unquote(iris.local_name(written))
        meant = self._nearest(iri, is_type)
        is_safe = meant and meant.certain and (is_type or self._take_key(statement, namespace_of(written) + meant.text))
        return Diagnostic(
            UNKNOWN_TYPE if is_type else UNKNOWN_PROPERTY,
            statement.location(of_name=not is_type, word=name),
            f"the vocabulary {namespace_of(iri)} has no {'type' if is_type else 'property'} {quote(name)}",
            meant.text if meant else None,
            name if is_type else type_name(self._graph, statement.subject),
            None if is_type else name,
            text_of(statement) or None,
            meant.text if meant and is_safe else None,
        )

    def _nearest(self, iri: str, is_type: bool) -> Suggestion | None:
        if (iri, is_type) not in self._meant and len(self._meant) < MOST_SEARCHES:
            terms = self._known.classes if is_type else self._known.properties
            namespace, name = namespace_of(iri), unquote(iris.local_name(iri))
            siblings = (iris.local_name(each) for each in terms if namespace_of(each) == namespace)
            self._meant[iri, is_type] = next(iter(corrections(name, siblings)), None)
        return self._meant.get((iri, is_type))

    def _take_key(self, statement: Statement, predicate: str) -> bool:
        """Whether the property may get this name. Of a JSON key given twice, most readers keep only the last value."""
        if statement.origin.syntax != "json-ld":
            return True
        first = self._renamed_from.setdefault((statement.subject, predicate), statement.predicate)
        return first == statement.predicate and predicate not in self._graph.by_subject[statement.subject]
