"""The data graph for users' shapes: the page's own RDF, with Schema.org written as the shapes write it.

It does not come from `PageView`. Users write their shapes for standard RDF, so lists and Roles must stay in it.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache

from md2rdf.clean.steps import without_inherited_language
from md2rdf.core.reachable import reachable
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.terms import RDF, RDF_TYPE, Literal, Statement, Term, Triple
from md2rdf.syntaxes.jsonld.block import Block
from md2rdf.validation.names import SH
from md2rdf.validation.rules.context import PageContext
from md2rdf.validation.schemaorg.data import SUBCLASS_OF
from md2rdf.validation.shacl.index import FIRST, QUERIES
from md2rdf.vocab.context import SCHEMA, SCHEMA_HTTP, namespace_of, term_name, unified
from md2rdf.vocab.schemaorg import vocabulary

_NAMESPACE = re.compile(r"(https?)://schema\\?\.org/")
_BARE_HTTP_NAMESPACE = re.compile(r"http://schema\.org(?!/?\w)")
_CODE = (*QUERIES, SH + "namespace", SH + "pattern")
_NAMING_A_PROPERTY = (FIRST, *(SH + name for name in ("path", "inversePath", "targetSubjectsOf", "targetObjectsOf")))
_ABOUT_LANGUAGE = (SH + "languageIn", SH + "uniqueLang", RDF + "langString")
_LANG_CALL = re.compile(r"\blang\s*\(", re.IGNORECASE)


class CustomData:
    def __init__(self, shapes: Graph, superclasses: dict[str, list[str]]) -> None:
        """`superclasses` are those of users' vocabularies."""
        spellings = set(_spellings_in(shapes))
        self.is_as_written = len(spellings) > 1
        self.schemaorg = spellings.pop() if len(spellings) == 1 else SCHEMA
        self._uses_official_context = self.is_as_written and not _prefers_https(shapes)
        self.guards = frozenset(() if self._uses_official_context else _guards_against_https(shapes))
        """The shapes that need `official_graph`, where the others do not."""
        self._asks_for_language = any(map(_is_about_language, shapes.statements))
        self._superclasses = superclasses
        listed = (each.object for each in shapes.statements if each.predicate in (FIRST, SH + "hasValue"))
        self._terms_as_text = {each.text for each in listed if isinstance(each, Literal) and _is_term(each.text)}

    def graph(self, page: PageContext) -> Graph:
        if self._uses_official_context:
            return self.official_graph(page)
        if self.is_as_written:
            return self._with_namespaces_from(page.graph, page)
        in_ours = cache(lambda iri: _in_namespace(iri, self.schemaorg))
        rewritten = (_with_iris_mapped(each, in_ours) for each in _in_mode(page).statements)
        return self._graph_of(map(self._with_listed_text, rewritten), page)

    def official_graph(self, page: PageContext) -> Graph:
        return self._with_namespaces_from(_under_official_context(page), page)

    def _with_namespaces_from(self, written: Graph, page: PageContext) -> Graph:
        graph = _in_mode(page)
        return self._graph_of(written.statements if graph is page.graph else _with_namespaces_of(written, graph), page)

    def _graph_of(self, statements: Iterable[Statement], page: PageContext) -> Graph:
        if page.mode != "w3c" and not self._asks_for_language:
            statements = map(without_inherited_language, statements)
        return Graph(page.graph.name, list(statements))

    def _with_listed_text(self, statement: Statement) -> Statement:
        """Where the shapes list a term such as `https://schema.org/InStock` as text, respells the page's text too."""
        value = statement.object
        if isinstance(value, Literal) and value.text not in self._terms_as_text and _is_term(value.text):
            for namespace in (SCHEMA, SCHEMA_HTTP):
                if (text := _in_namespace(value.text, namespace)) in self._terms_as_text:
                    return statement._replace(object=value._replace(text=text))
        return statement

    def class_tree(self, graph: Graph) -> list[Triple]:
        """The `rdfs:subClassOf` triples above the page's types, which SHACL expects in the data graph."""
        linking = (each for each in graph.statements if each.predicate in (RDF_TYPE, SUBCLASS_OF))
        kinds = reachable((each.object for each in linking if isinstance(each.object, str)), self._parents)
        return [(kind, SUBCLASS_OF, parent) for kind in kinds for parent in self._parents(kind)]

    def _parents(self, kind: str) -> Iterator[str]:
        for parent in self._superclasses.get(unified(kind), ()):
            yield parent if self.is_as_written else _in_namespace(parent, self.schemaorg)
        if name := term_name(kind):
            yield from (namespace_of(kind) + parent for parent in vocabulary().parents.get(name, ()))


def _in_mode(page: PageContext) -> Graph:
    return page.record.cleaned if page.record and page.mode == "clean" else page.graph


def _guards_against_https(shapes: Graph) -> Iterator[Term]:
    """The shapes that reject items of an `https` type, and whose message asks for the `http` namespace.

    The message is all that tells such a shape from one that forbids the type in any spelling.
    """
    for shape, said in shapes.by_subject.items():
        messages = (each.text for each in shapes.values(shape, SH + "message") if isinstance(each, Literal))
        if (
            any(str(each).startswith(SCHEMA) for each in shapes.values(shape, SH + "targetClass"))
            and said.keys() & {SH + "not", SH + "in"}
            and not said.keys() & {SH + "path", SH + "property"}
            and any(map(_BARE_HTTP_NAMESPACE.search, messages))
        ):
            yield shape


def _spellings_in(shapes: Graph) -> Iterator[str]:
    """The spellings of Schema.org's namespace in what the shapes check. Those in messages and links do not count."""
    yield from _spellings_in_code(shapes)
    for subject, predicate, value in shapes.triples:
        if not (predicate.startswith(SH) or predicate == FIRST):
            continue
        for iri in (subject, value.datatype if isinstance(value, Literal) else value):
            if isinstance(iri, str) and term_name(iri):
                yield namespace_of(iri)


def _spellings_in_code(shapes: Graph) -> Iterator[str]:
    for _, predicate, value in shapes.triples:
        if isinstance(value, Literal) and predicate in _CODE:
            yield from (SCHEMA if scheme == "https" else SCHEMA_HTTP for scheme in _NAMESPACE.findall(value.text))


def _prefers_https(shapes: Graph) -> bool:
    """Shapes that check `https` properties, and only mention `http`, would never meet the official context's terms."""
    values = (value for _, predicate, value in shapes.triples if predicate in _NAMING_A_PROPERTY)
    counts = Counter(namespace_of(each) for each in values if isinstance(each, str) and _is_property(each))
    counts.update(_spellings_in_code(shapes))
    return counts[SCHEMA] > counts[SCHEMA_HTTP]


def _is_property(iri: str) -> bool:
    return (term_name(iri) or "")[:1].islower()


def _under_official_context(page: PageContext) -> Graph:
    """The page as other processors read it: Schema.org's context gives `http` terms, however its URL is written."""
    record = page.record
    if not record or page.mode == "w3c" or not any(isinstance(each.origin, Block) for each in page.graph.statements):
        return page.graph
    plain = replace(record.options, mode="plain", merge=False, provenance=False, official_context=True)
    return record.read_with(plain).written


def _is_term(text: str) -> bool:
    return text.startswith((SCHEMA, SCHEMA_HTTP))


def _in_namespace(iri: str, namespace: str) -> str:
    name = term_name(iri)
    return namespace + name if name else iri


def _with_iris_mapped(statement: Statement, mapped: Callable[[str], str]) -> Statement:
    subject, predicate, value = statement[:3]
    if isinstance(value, Literal) and value.datatype:
        value = Literal(value.text, mapped(value.datatype))
    return statement._replace(
        subject=mapped(subject) if isinstance(subject, str) else subject,
        predicate=mapped(predicate),
        object=mapped(value) if isinstance(value, str) else value,
    )


def _with_namespaces_of(written: Graph, cleaned: Graph) -> Iterator[Statement]:
    """Cleaning gives Schema.org one spelling. This gives back the one that the page has at each place."""
    spellings: dict[object, dict[str, str]] = {}
    for statement in written.statements:
        terms: tuple[Term, ...] = statement[:3]
        here = {unified(each): each for each in terms if isinstance(each, str)}
        spellings.setdefault(statement.position(), {}).update(here)
    for statement in cleaned.statements:
        here = spellings.get(statement.position(), {})
        yield _with_iris_mapped(statement, lambda iri, here=here: here.get(iri, iri))  # type: ignore[misc]


def _is_about_language(statement: Statement) -> bool:
    predicate, value = statement.predicate, statement.object
    if isinstance(value, Literal):
        if predicate in QUERIES:
            return bool(_LANG_CALL.search(value.text))
        if predicate in (FIRST, SH + "hasValue"):
            return bool(value.language)
    return predicate in _ABOUT_LANGUAGE or value in _ABOUT_LANGUAGE
