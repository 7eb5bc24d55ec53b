"""The rdflib graphs that pyshacl is given, and the SPARQL that it runs on them."""

import logging
import re
import warnings
import weakref
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import Any, Self

import rdflib
from rdflib.namespace import NamespaceManager
from rdflib.plugins.sparql.algebra import translateQuery, traverse
from rdflib.plugins.sparql.operators import Builtin_STR, string
from rdflib.plugins.sparql.parser import parseQuery
from rdflib.plugins.sparql.parserutils import CompValue, Expr
from rdflib.plugins.sparql.sparql import Query, SPARQLTypeError
from rdflib.plugins.stores.memory import Memory
from rdflib.store import Store

from md2rdf.core.errors import UsageError, cause
from md2rdf.rdf.rdflib_terms import from_rdflib, to_rdflib
from md2rdf.rdf.terms import XSD_BOOLEAN, Literal, Term, Triple
from md2rdf.validation.shacl import patterns
from md2rdf.validation.shacl.paths import Follow, Step
from md2rdf.validation.shacl.time_limit import check_time, while_in_time
from md2rdf.vocab.context import SCHEMA

BLANK_LABEL = "md2rdfblank"
_SHAPES_GRAPH = rdflib.URIRef("urn:md2rdf:shapes")
_SHAPES_GRAPH_VARIABLE = re.compile(r"[$?]shapesGraph\b")
_RENAMED_VARIABLE = "md2rdfShapesGraph"

# rdflib logs a traceback for each odd literal in a page, which Python prints where a logger has no handler at all.
logging.getLogger("rdflib").addHandler(logging.NullHandler())


class _NoPrefixes(NamespaceManager):
    def normalizeUri(self, rdfTerm: str) -> str:  # noqa: N802, N803 (rdflib's names)
        return f"<{rdfTerm}>"

    def bind(self, *arguments: Any, **keywords: Any) -> None:
        """pyshacl binds a prefix each time that it prints a term."""


class _TimedStore(Memory):
    """Every path and query comes here at each step, so this is where a slow one is stopped."""

    def triples(self, *arguments: Any, **keywords: Any) -> Any:
        return while_in_time(super().triples(*arguments, **keywords))


class _TimedRows(list[Any]):
    """pyshacl compares each row of a query's answer with all those before it."""

    def __iter__(self) -> Iterator[Any]:
        return while_in_time(super().__iter__())


class TermGraph(rdflib.Graph):
    """An rdflib graph that can give each of its nodes back as our term.

    For each result, pyshacl prints all that hangs on a blank node and seeks a prefix for each IRI. Both take quadratic
    time, for text that we never show, so this graph offers nothing to print.
    """

    def __init__(self, store: Store, blank_prefix: str) -> None:
        """`blank_prefix` keeps the blank nodes of shapes and data apart."""
        super().__init__(store, "urn:md2rdf:graph", bind_namespaces="none")
        self.namespace_manager = _NoPrefixes(weakref.proxy(self), "none")  # a cycle would keep the page in memory
        self._label = BLANK_LABEL + blank_prefix
        self._nodes: dict[Term, rdflib.term.Identifier] = {}
        self._terms: dict[rdflib.term.Node, Term] = {}

    def node(self, term: Term) -> rdflib.term.Identifier:
        if (node := self._nodes.get(term)) is None:
            node = self._nodes[term] = node_without_warning(term, self._label)
            self._terms[node] = term
        return node

    def term(self, node: rdflib.term.Node) -> Term:
        """A blank node that a rule or a query made is none of the page's, and is given as -1."""
        if (term := self._terms.get(node)) is not None:
            return term
        return -1 if isinstance(node, rdflib.BNode) else from_rdflib(node)

    def predicates(self, *arguments: Any, **keywords: Any) -> Iterator[Any]:  # type: ignore[override]
        """Only pyshacl's printing asks for these."""
        return iter(())


def node_without_warning(term: Term, label: str) -> rdflib.term.Identifier:
    """rdflib prints a warning for a boolean that is neither true nor false."""
    if isinstance(term, Literal) and term.datatype == XSD_BOOLEAN and term.text not in ("true", "false"):
        with warnings.catch_warnings(action="ignore"):
            return to_rdflib(term, label)
    return to_rdflib(term, label)


class CopiedGraph(TermGraph):
    """Holds a copy of its triples, so that SHACL's rules can add to it and SPARQL can query it."""

    _STORE: type[Store] = _TimedStore

    def __init__(
        self, triples: Iterable[Triple], blank_prefix: str, schemaorg: str = SCHEMA, shapes: Iterable[Triple] = ()
    ) -> None:
        """In a query, `schemaorg` is what an undeclared `schema:` means, and `shapes` are the `$shapesGraph`."""
        super().__init__(self._STORE(), blank_prefix)
        self._schemaorg = schemaorg
        self._shapes = shapes
        for subject, predicate, value in triples:
            self.store.add((self.node(subject), self.node(predicate), self.node(value)), self)

    def query(self, text: Any, *arguments: Any, **keywords: Any) -> Any:  # type: ignore[override]
        query = _prepared_query(text, self._schemaorg)
        if _RENAMED_VARIABLE in text:
            keywords["initBindings"] = {**keywords.get("initBindings", {}), _RENAMED_VARIABLE: _SHAPES_GRAPH}
            answer = self._with_shapes.query(query, *arguments, **keywords)
        else:
            answer = super().query(query, *arguments, **keywords)
        if answer.type == "SELECT":
            answer.bindings = _TimedRows(answer.bindings)
        return answer

    @cached_property
    def _with_shapes(self) -> rdflib.Dataset:
        dataset = rdflib.Dataset(self.store)
        dataset.default_graph = self
        shapes = dataset.graph(_SHAPES_GRAPH)
        shapes += MemoizedGraph(self._shapes)
        return dataset


class MemoizedGraph(CopiedGraph):
    """For shapes. pyshacl looks up a shape's parameters again each time that it runs the shape, so they are kept."""

    _STORE = Memory

    def __init__(self, triples: Iterable[Triple]) -> None:
        super().__init__(triples, "s")
        self._found: dict[Any, list[Any]] = {}

    def triples(self, pattern: Any) -> Iterator[Any]:  # type: ignore[override]
        check_time()
        if (found := self._found.get(pattern)) is None:
            found = self._found[pattern] = list(super().triples(pattern))
        return iter(found)

    def add(self, triple: Any) -> Self:
        """pyshacl adds two triples about OWL as it loads the shapes."""
        self._found.clear()
        return super().add(triple)


class ViewGraph(TermGraph):
    """Copies nothing: it looks up each step in the page when pyshacl takes it. That is enough for paths and classes."""

    def __init__(self, follow: Follow) -> None:
        super().__init__(Store(), "d")
        self._follow = follow

    def triples(self, pattern: Any) -> Iterator[Any]:  # type: ignore[override]
        subject, predicate, value = pattern
        if predicate is None or (subject is None) == (value is None):
            raise NotImplementedError("a view can only follow one property from one node")
        if subject is None:
            subjects = self._follow(self.term(value), Step(str(predicate), is_inverse=True))
            return ((self.node(each), predicate, value) for each in subjects)
        return (
            (subject, predicate, self.node(each)) for each in self._follow(self.term(subject), Step(str(predicate)))
        )


def with_shapes_graph_renamed(query: str) -> str:
    """pyshacl refuses a query with `$shapesGraph`. Under another name it lets it by, and `CopiedGraph` binds it."""
    return _SHAPES_GRAPH_VARIABLE.sub(f"?{_RENAMED_VARIABLE}", query)


def parsed_query(text: str) -> Any:
    """Raises UsageError for a query that is malformed, or that would fetch something."""
    try:
        tree = parseQuery(text)
    except Exception as error:  # pyparsing's, or rdflib's own
        raise UsageError(f"this is not a SPARQL query: {cause(error)}") from error
    traverse(tree[1], visitPost=_checked_part)
    return tree


@lru_cache(maxsize=512)
def _prepared_query(text: str, schemaorg: str) -> Query:
    """pyshacl would have a query parsed again for each focus node."""
    return translateQuery(parsed_query(text), initNs={"schema": schemaorg})


def _checked_part(part: Any) -> Expr | None:
    """Gives what replaces a part of a query, if anything does."""
    if not isinstance(part, CompValue):
        return None
    if part.name in ("ServiceGraphPattern", "DatasetClause"):
        raise UsageError("a query in a shape cannot have SERVICE or FROM, since nothing is fetched")
    return Expr(part.name, _OUR_FUNCTIONS[part.name], **part) if part.name in _OUR_FUNCTIONS else None


def _str(expression: Any, context: Any) -> rdflib.Literal:
    """rdflib's STR gives a blank node's label, which would pass for an id."""
    if isinstance(expression.arg, rdflib.BNode):
        raise SPARQLTypeError("a blank node has no text")
    return Builtin_STR(expression, context)


def _regex(expression: Any, context: Any) -> rdflib.Literal:
    pattern, text = str(string(expression.pattern)), str(string(expression.text))
    return rdflib.Literal(patterns.matches(pattern, str(expression.flags or ""), text))


def _replace(expression: Any, context: Any) -> rdflib.Literal:
    pattern, replacement, text = string(expression.pattern), string(expression.replacement), string(expression.arg)
    replaced = patterns.replaced(str(pattern), str(expression.flags or ""), str(replacement), str(text))
    return rdflib.Literal(replaced, text.language, text.datatype)


_OUR_FUNCTIONS = {"Builtin_STR": _str, "Builtin_REGEX": _regex, "Builtin_REPLACE": _replace}
