"""Skolem IRIs, which stand for blank nodes: https://www.w3.org/TR/rdf11-concepts/#section-skolemization"""

from collections.abc import Mapping
from hashlib import sha256
from typing import Any

from md2rdf.rdf.graph import Graph
from md2rdf.rdf.terms import MD2RDF, Statement

DEFAULT_NAMESPACE = MD2RDF + "node:"
_WELL_KNOWN = "/.well-known/genid/"


def namespace_under(skolem_base: str | None) -> str:
    return skolem_base.rstrip("/") + _WELL_KNOWN if skolem_base else DEFAULT_NAMESPACE


def skolem_iri(skolem_base: str | None, *key: object) -> str:
    """The same IRI for the same key. People publish these, so no release may change how they are made."""
    # Each part has its length before it, so that two keys never give one text.
    text = "".join(f"{len(part)}:{part}" for part in map(str, key))
    return namespace_under(skolem_base) + sha256(text.encode(errors="surrogatepass")).hexdigest()[:32]


def is_skolem_iri(iri: str) -> bool:
    return iri.startswith(DEFAULT_NAMESPACE) or _WELL_KNOWN in iri


def under_base(graph: Graph, skolem_base: str) -> Graph:
    """The graph with the IRIs that were made without a base moved to where they would be with this one."""
    namespace = namespace_under(skolem_base)

    def moved(term: Any) -> Any:
        is_ours = isinstance(term, str) and term.startswith(DEFAULT_NAMESPACE)
        return namespace + term.removeprefix(DEFAULT_NAMESPACE) if is_ours else term

    return graph.with_statements(
        [each._replace(subject=moved(each.subject), object=moved(each.object)) for each in graph.statements]
    )


def skolemized(graph: Graph, iris: Mapping[int, str]) -> Graph:
    """The graph with each blank node replaced by its IRI."""
    return graph.with_statements(
        [
            Statement(
                iris[subject] if type(subject) is int else subject,
                predicate,
                iris[value] if type(value) is int else value,
                origin,
                address,
                written,
            )
            for subject, predicate, value, origin, address, written in graph.statements
        ]
    )
