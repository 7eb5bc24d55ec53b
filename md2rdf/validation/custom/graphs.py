"""The rdflib graphs that pyshacl is given."""

from collections.abc import Iterable, Iterator
from typing import Any

import rdflib
from rdflib.namespace import NamespaceManager

from md2rdf.rdf.rdflib_terms import from_rdflib, to_rdflib
from md2rdf.rdf.terms import Term, Triple
from md2rdf.validation.custom.queries import prepared
from md2rdf.vocab.context import SCHEMA

BLANK_LABEL = "md2rdfblank"


class _NoPrefixes(NamespaceManager):
    def normalizeUri(self, rdfTerm: str) -> str:  # noqa: N802, N803 (rdflib's names)
        return f"<{rdfTerm}>"

    def bind(self, *arguments: Any, **keywords: Any) -> None:
        """pyshacl binds a prefix each time that it prints a term."""


class UnprintedGraph(rdflib.Graph):
    """For each result pyshacl prints all that hangs on a blank node, and seeks a prefix for each IRI.

    Both take quadratic time, for text that we never show. Here they find nothing to print.
    """

    def __init__(self, triples: Iterable[Triple], kind: str, schemaorg: str = SCHEMA) -> None:
        """`kind` keeps the blank nodes of shapes and data apart."""
        super().__init__(bind_namespaces="none")
        self.namespace_manager = _NoPrefixes(self, "none")
        self._label = BLANK_LABEL + kind
        self._schemaorg = schemaorg
        self._nodes: dict[Term, rdflib.term.Identifier] = {}
        for subject, predicate, value in triples:
            self.store.add((self.node(subject), self.node(predicate), self.node(value)), self)
        self._terms: dict[rdflib.term.Node, Term] = {node: term for term, node in self._nodes.items()}

    def node(self, term: Term) -> rdflib.term.Identifier:
        if term not in self._nodes:
            self._nodes[term] = to_rdflib(term, self._label)
        return self._nodes[term]

    def term(self, node: rdflib.term.Node) -> Term:
        """A blank node that a rule or a query made is none of the page's."""
        return self._terms.get(node, -1 if isinstance(node, rdflib.BNode) else from_rdflib(node))

    def predicates(self, *arguments: Any, **keywords: Any) -> Iterator[Any]:  # type: ignore[override]
        """Only the printing asks for these."""
        return iter(())

    def query(self, text: Any, *arguments: Any, **keywords: Any) -> Any:  # type: ignore[override]
        return super().query(prepared(text, self._schemaorg), *arguments, **keywords)
