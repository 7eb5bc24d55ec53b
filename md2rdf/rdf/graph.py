"""One page's statements, indexed once for every layer that looks things up."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Self, TypeAlias

from md2rdf.html.locations import ElementOrigin
from md2rdf.rdf import ntriples
from md2rdf.rdf.terms import RDF_TYPE, Literal, Node, Statement, Term, Triple

Properties: TypeAlias = dict[str, list[Statement]]
"""One subject's statements by predicate. Predicates and values are in page order, with repeats."""

_NO_MARKUP = ElementOrigin("rdf")


class Graph:
    """A page's statements and the name of its graph. Indexes are built on first use, so never change the statements."""

    def __init__(
        self,
        name: str,
        statements: Sequence[Statement],
        own_iri: str | None = None,
        relative_ids: Mapping[Node, str] | None = None,
    ) -> None:
        self.name = name
        self.statements = statements
        self.own_iri = own_iri or name.partition("#")[0]
        """The IRI that the page's own ids, such as `#product`, are fragments of."""
        self.relative_ids = relative_ids or {}
        """For each node whose id was relative and had no known base, that id as the page wrote it."""

    def with_statements(self, statements: Sequence[Statement]) -> Self:
        return type(self)(self.name, statements, self.own_iri, self.relative_ids)

    @classmethod
    def of_triples(cls, triples: Iterable[Triple], name: str = "") -> Self:
        """For triples that came from no page."""
        return cls(name, [Statement(*triple, _NO_MARKUP, None, None) for triple in triples])

    @cached_property
    def by_subject(self) -> dict[Node, Properties]:
        index: dict[Node, Properties] = {}
        for statement in self.statements:
            index.setdefault(statement.subject, {}).setdefault(statement.predicate, []).append(statement)
        return index

    @cached_property
    def by_object(self) -> dict[Term, list[Statement]]:
        """For each node, the statements that have it as their object."""
        index: dict[Term, list[Statement]] = {}
        for statement in self.statements:
            if not isinstance(statement.object, Literal):
                index.setdefault(statement.object, []).append(statement)
        return index

    def values(self, subject: Node, predicate: str) -> list[Term]:
        return [statement.object for statement in self.by_subject.get(subject, {}).get(predicate, ())]

    def types(self, subject: Node) -> list[str]:
        return [kind for kind in dict.fromkeys(self.values(subject, RDF_TYPE)) if isinstance(kind, str)]

    @property
    def triples(self) -> list[Triple]:
        """Each triple once, in page order."""
        return list(dict.fromkeys([statement[:3] for statement in self.statements]))

    @cached_property
    def label(self) -> str:
        """The prefix of this page's blank-node labels. It is a digest of the graph, so pages never share a label."""
        return ntriples.label(self.name, self.statements)

    def ntriples(self) -> str:
        return ntriples.ntriples(self.name, self.statements)

    def nquads(self) -> str:
        return self.encoded_nquads().decode()

    def encoded_nquads(self) -> bytes:
        return ntriples.encoded_nquads(self.name, self.statements)
