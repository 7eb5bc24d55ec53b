"""Judges a page by the Schema.org shapes."""

from collections.abc import Iterator

from md2rdf.core.findings import evidence_of
from md2rdf.core.rules.catalogue import RULES
from md2rdf.core.rules.microdata import MISSING_VALUE
from md2rdf.core.rules.page import BAD_URL
from md2rdf.core.rules.vocabulary import UNEXPECTED_TYPE
from md2rdf.rdf.rdflib_terms import graph_of
from md2rdf.rdf.terms import Triple
from md2rdf.validation import engine, names
from md2rdf.validation.case import Case, Fault
from md2rdf.validation.explain import Explainer
from md2rdf.validation.index import Index
from md2rdf.validation.prepare import Prepared
from md2rdf.validation.profiles import DEFAULT_PROFILE, PROFILES
from md2rdf.validation.shapeset import shape_set

# Reading has said what is wrong with these values, so the shapes need not.
_UNREAD_VALUES = (BAD_URL.code, MISSING_VALUE.code)
_ABOUT_VALUES = tuple(code for code in RULES if code.startswith(("bad-", "empty-", "decimal-")))


def schemaorg_triples(case: Case) -> list[Triple]:
    return Prepared(case.graph.statements).triples(shape_set(*PROFILES[DEFAULT_PROFILE]))[0]


def schemaorg_faults(case: Case) -> Iterator[Fault]:
    if not case.graph.statements:
        return
    shapes = shape_set(*PROFILES[DEFAULT_PROFILE])
    prepared = Prepared(case.graph.statements)
    results = engine.run(*map(graph_of, prepared.triples(shapes)))
    explainer = Explainer(prepared, Index(prepared.facts), shapes)
    explained = [
        (result, triple, notice)
        for result in results
        if (code := shapes.text(result.shape, names.CODE))
        for (triple, _), notice in explainer.findings(RULES[code], result)
    ]
    unread = {evidence_of(each).extent for each in case.findings if each.code in _UNREAD_VALUES} - {None}
    wrong_items = {triple for _, triple, notice in explained if notice.rule is UNEXPECTED_TYPE}
    for result, (subject, predicate, value), notice in explained:
        if notice.rule.code in _ABOUT_VALUES:
            if (subject, predicate, value) in wrong_items:
                continue
            if case.record and notice.location and notice.location.extent(case.record.source) in unread:
                continue
        yield Fault(result._replace(focus=subject, path=predicate, value=value), notice)
