"""Puts a result of the Schema.org shapes into words, at each place that it stands for."""

from collections.abc import Iterable, Iterator, Sequence
from urllib.parse import unquote

from md2rdf.core import iris
from md2rdf.core.findings import Rule, quote
from md2rdf.core.rules.page import BAD_URL
from md2rdf.core.rules.values import (
    BAD_BOOLEAN,
    BAD_CURRENCY,
    BAD_DATE,
    BAD_DURATION,
    BAD_NUMBER,
    BAD_PRICE,
    DECIMAL_COMMA,
    EMPTY_VALUE,
)
from md2rdf.core.rules.vocabulary import (
    RETIRED_VOCABULARY,
    SUPERSEDED_TERM,
    UNEXPECTED_PROPERTY,
    UNEXPECTED_TYPE,
    UNKNOWN_PROPERTY,
    UNKNOWN_TYPE,
    VOCABULARY_WITHOUT_SLASH,
)
from md2rdf.html.notices import Notice
from md2rdf.rdf.terms import RDF_TYPE, Literal, Statement, Term
from md2rdf.validation import names, suggestions
from md2rdf.validation.engine import Result
from md2rdf.validation.index import Fact, Index
from md2rdf.validation.prepare import Prepared, namespace_of, term_of
from md2rdf.validation.shapeset import ShapeSet
from md2rdf.vocab.context import SCHEMA
from md2rdf.vocab.schemaorg import vocabulary

# Each search takes milliseconds, and a page with more unknown names than this has another problem.
_MOST_SEARCHES = 200
_EXPECTED = {
    BAD_DATE: "is not an ISO 8601 date or time",
    BAD_DURATION: "is not an ISO 8601 duration",
    BAD_NUMBER: "is not a plain number of the expected kind",
    DECIMAL_COMMA: "has a comma where a decimal point belongs",
    BAD_PRICE: "is not a plain decimal",
    BAD_CURRENCY: "is not an ISO 4217 currency code",
    BAD_BOOLEAN: "is neither true nor false",
    BAD_URL: "is not a URL",
}


class Explainer:
    def __init__(self, prepared: Prepared, index: Index, shapes: ShapeSet) -> None:
        self._types = prepared.types
        self._index = index
        self._shapes = shapes
        self._searched: set[str] = set()
        self._uses: dict[Term, list[Fact]] = {}
        for predicate, facts in index.by_predicate.items():
            self._uses.setdefault(term_of(str(predicate)), []).extend(facts)

    def findings(self, rule: Rule, result: Result) -> Iterator[tuple[Fact, Notice]]:
        for fact in self._facts(rule, result):
            (subject, predicate, value), statement = fact
            name = _name(predicate)
            about_name = predicate != RDF_TYPE and rule in _ABOUT_NAMES
            if rule in _ABOUT_NAMES or predicate == RDF_TYPE:
                message, suggestion = self._about_term(rule, _name(str(value)) if not about_name else name, subject)
            elif rule is UNEXPECTED_TYPE:
                expected = _either(vocabulary().ranges[name])
                message, suggestion = f"{name} expects {expected}, not {self._type_names(value)}", None
            elif rule is EMPTY_VALUE:
                message, suggestion = f"{name} is empty", None
            else:
                message, suggestion = self._about_value(rule, predicate, statement)
            word = None
            if rule in (*_ABOUT_NAMES, UNKNOWN_TYPE):
                word = unquote(name if about_name else _name(str(value)))
            location = statement.location(of_name=about_name, word=word)
            kind = next(iter(self._types_of(subject)), None)
            of_property = None if predicate == RDF_TYPE else unquote(name)
            yield fact, Notice(rule, location, message, suggestion, kind, of_property, statement.written)

    def _facts(self, rule: Rule, result: Result) -> Iterable[Fact]:
        """A shape serves many properties, and its focus may be a term; find the statements that are meant."""
        index, focus = self._index, result.focus
        if result.path == names.VOCABULARY_IN:
            typings = [fact for fact in index.by_predicate[RDF_TYPE] if namespace_of(str(fact[1].object)) == focus]
            return typings[:1] if rule is VOCABULARY_WITHOUT_SLASH else typings
        if result.path == names.EMPTY_ON:
            return [fact for fact in index.by_predicate[focus] if fact[0][2] == Literal("")]
        if result.path == names.TYPE_IN or rule is UNKNOWN_TYPE:
            return [fact for fact in index.by_object[focus] if fact[0][1] == RDF_TYPE]
        if result.path == names.PROPERTY_IN or rule is UNKNOWN_PROPERTY:
            return self._uses[focus]
        if properties := self._shapes.values(result.shape, names.SH + "targetSubjectsOf"):
            return [fact for fact in index.by_subject[focus] if fact[0][1] in properties]
        properties = self._shapes.values(result.shape, names.SH + "targetObjectsOf")
        return [fact for fact in index.by_object[focus] if fact[0][1] in properties]

    def _about_term(self, rule: Rule, name: str, subject: Term) -> tuple[str, str | None]:
        known = vocabulary()
        if rule is UNKNOWN_TYPE:
            meant = suggestions.type_meant(name) if self._may_search(name) else None
            return f"Schema.org has no type {quote(unquote(name))}", meant
        if rule is UNKNOWN_PROPERTY:
            term = term_of(name)
            meant = suggestions.property_meant(term, self._types_of(subject)) if self._may_search(name) else None
            return f"Schema.org has no property {quote(unquote(name))}", meant and meant + name[len(term) :]
        if rule is SUPERSEDED_TERM:
            successors = known.successors[term_of(name)]
            return f"{name} is superseded by {_either(successors)}", successors[0]
        if rule is UNEXPECTED_PROPERTY:
            owners = _either(known.domains[name])
            return f"{name} is not a property of {self._type_names(subject)}; it belongs on {owners}", None
        if rule is VOCABULARY_WITHOUT_SLASH:
            return "the vocabulary lacks its final slash, so no name under it is Schema.org's", SCHEMA
        assert rule is RETIRED_VOCABULARY
        successor = known.type_named({"Breadcrumb": "BreadcrumbList"}.get(name, name))
        return "data-vocabulary.org is retired; use Schema.org", successor and SCHEMA + successor

    def _about_value(self, rule: Rule, predicate: str, statement: Statement) -> tuple[str, str | None]:
        value, name = statement.object, _name(predicate)
        text = value.text if isinstance(value, Literal) else (statement.written or str(value)).strip()
        language = value.language if isinstance(value, Literal) else None
        expected = _EXPECTED.get(rule) or f"is not a member of {_either(vocabulary().ranges[name])}"
        meant = (
            suggestions.value_meant(rule, predicate, text, language)
            if rule in _EXPECTED or self._may_search(text)
            else None
        )
        link = "the link " if isinstance(value, str) and rule in _EXPECTED else ""
        return f"{name}: {link}{quote(text)} {expected}", meant if meant != text else None

    def _may_search(self, text: str) -> bool:
        if len(self._searched) < _MOST_SEARCHES:
            self._searched.add(text)
        return text in self._searched

    def _types_of(self, node: Term) -> list[str]:
        return [] if isinstance(node, Literal) else self._types.get(node, [])

    def _type_names(self, node: Term) -> str:
        return " and ".join(list(dict.fromkeys(self._types_of(node)))[:4])


_ABOUT_NAMES = (UNKNOWN_PROPERTY, SUPERSEDED_TERM, UNEXPECTED_PROPERTY)


def _name(iri: str) -> str:
    return iri[len(SCHEMA) :] if iri.startswith(SCHEMA) else iris.local_name(iri)


def _either(options: Sequence[str]) -> str:
    if len(options) > 4:
        return f"{', '.join(options[:3])} or {len(options) - 3} other types"
    return " or ".join(filter(None, [", ".join(options[:-1]), options[-1]]))
