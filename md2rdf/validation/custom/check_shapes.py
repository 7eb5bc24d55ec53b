"""Checks a user's shapes before any page is read.

Shapes that would not check what they seem to are refused, since every page would pass them. What is legal, and yet
leaves something unchecked, is a warning on each page.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cache, lru_cache
from math import inf

from rdflib.namespace import SH as SHACL_TERMS

from md2rdf.core import iris
from md2rdf.core.errors import UsageError
from md2rdf.html.diagnostics import Diagnostic
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.terms import RDF_TYPE, Literal, Node, Term, Triple
from md2rdf.validation.custom.deduplicate_shapes import one_of_each_form
from md2rdf.validation.custom.diagnostics import SHAPE_WARNING, ResultLocator
from md2rdf.validation.custom.files import CustomFile, read_files
from md2rdf.validation.custom.wording import message_for
from md2rdf.validation.names import OWL, SH
from md2rdf.validation.rules.custom import CUSTOM_SHAPE
from md2rdf.validation.schemaorg.spelling import types_like
from md2rdf.validation.shacl.adapter import SHAPES_FOR_SHAPES, LoadedShapes
from md2rdf.validation.shacl.graphs import parsed_query
from md2rdf.validation.shacl.index import FIRST, NAMING_A_SHAPE, QUERIES, ShapeIndex
from md2rdf.validation.shacl.patterns import compiled
from md2rdf.validation.shacl.results import Result
from md2rdf.values.spelling import did_you_mean, nearest
from md2rdf.vocab.context import context_namespace, term_name
from md2rdf.vocab.schemaorg import vocabulary

# rdflib lists the terms that can be names in Python. sh:Rules is from SHACL's advanced features.
_TERMS = frozenset(
    {*map(iris.local_name, map(str, dir(SHACL_TERMS))), "and", "class", "in", "not", "or", "Rules", "detail"}
)
_REBINDS_VALUE = re.compile(r"\bAS\s+[?$]value\b", re.IGNORECASE)


class _BadShapesError(Exception):
    def __init__(self, reason: str, triple: Triple | None = None, command_hint: str | None = None) -> None:
        self.reason = reason
        self.triple = triple
        self.command_hint = command_hint


def checked_triples(files: Sequence[CustomFile], ignored: Collection[str], *, need_targets: bool) -> tuple[Triple, ...]:
    """The triples of all the files, less those with a misspelt term that is `ignored`.

    Raises UsageError, with a file and a line, for shapes that cannot be used.
    """
    for file in files:
        if not any(_shacl_terms(each) for each in file.graph.triples):
            raise UsageError(f"{file.name} has no shapes: it uses no term of {SH} (a vocabulary goes to --vocabulary)")
    given = dict.fromkeys(triple for file in files for triple in file.graph.triples)
    triples = tuple(each for each in given if not any(name in ignored for name in _unknown_terms(each)))
    try:
        _check(triples)
        if need_targets and not loaded(triples).with_targets:
            raise _BadShapesError("no shape has a target, such as sh:targetClass, so nothing would be checked")
    except _BadShapesError as error:
        places = (file.place(each) for file in files for each in file.graph.statements if each[:3] == error.triple)
        place = next(places, ", ".join(file.name for file in files))
        raise UsageError(
            f"cannot use the shapes in {place}: {error.reason}", command_hint=error.command_hint
        ) from error
    return triples


@lru_cache(maxsize=8)
def loaded(triples: tuple[Triple, ...]) -> LoadedShapes:
    """Cached, since a worker is sent the shapes again with each task."""
    return LoadedShapes(ShapeIndex(triples))


@lru_cache(maxsize=8)
def _check(triples: tuple[Triple, ...]) -> None:
    graph = Graph.of_triples(triples)
    _check_terms(graph)
    for triple in triples:
        _check_triple(triple, graph)
    _check_syntax(graph)
    try:
        shapes = loaded(triples)
    except UsageError as error:
        raise _BadShapesError(str(error)) from error
    if failed := shapes.unrunnable():
        # A shape fails together with any shape that it holds, so the innermost is the one to show.
        failed_parts: Counter[Term] = Counter(subject for subject, _, value in triples if value in failed)
        first_triples: dict[Term, Triple] = {triple[0]: triple for triple in reversed(triples)}
        shape = min(failed, key=lambda shape: (failed_parts[shape], str(shape)))
        raise _BadShapesError(failed[shape], first_triples.get(shape))


def _shacl_terms(triple: Triple) -> list[str]:
    _, predicate, value = triple
    terms = (predicate, value) if predicate in (RDF_TYPE, SH + "severity") else (predicate,)
    return [each.removeprefix(SH) for each in terms if isinstance(each, str) and each.startswith(SH)]


def _unknown_terms(triple: Triple) -> list[str]:
    return [name for name in _shacl_terms(triple) if name not in _TERMS]


def _check_terms(shapes: Graph) -> None:
    unknown = [
        (name, each) for each in shapes.triples for name in _unknown_terms(each) if not _is_data(each[0], shapes)
    ]
    if unknown:
        name, triple = unknown[0]
        near = nearest(name, _TERMS)
        suggestion = "; " + did_you_mean(f"sh:{near[0]}") if near else ""
        ignores = ",".join(dict.fromkeys(f"{CUSTOM_SHAPE.code}:{each}" for each, _ in unknown))
        raise _BadShapesError(
            f"SHACL 1.0 has no term sh:{name}{suggestion}", triple, f"--ignore {ignores} runs the rest"
        )


def _is_data(node: Node, shapes: Graph) -> bool:
    """A file may hold its data beside its shapes. What it says of a node to be validated is no constraint."""
    is_target = any(each.predicate == SH + "targetNode" for each in shapes.by_object.get(node, ()))
    said = (each[:3] for statements in shapes.by_subject[node].values() for each in statements)
    return is_target and all(_TERMS.isdisjoint(_shacl_terms(each)) for each in said)


def _check_triple(triple: Triple, shapes: Graph) -> None:
    subject, predicate, value = triple
    if predicate == SH + "js" or (predicate == SH + "entailment" and value != SH + "Rules"):
        raise _BadShapesError(f"sh:{iris.local_name(predicate)} is not supported", triple)
    if not isinstance(value, Literal):
        return
    try:
        if predicate in QUERIES:
            parsed_query(value.text)
        elif predicate == SH + "pattern":
            flags = (each.text for each in shapes.values(subject, SH + "flags") if isinstance(each, Literal))
            compiled(value.text, "".join(flags))
    except UsageError as error:
        raise _BadShapesError(str(error), triple) from error
    is_validator = any(each.predicate == SH + "validator" for each in shapes.by_object.get(subject, ()))
    if predicate == SH + "ask" and is_validator and _REBINDS_VALUE.search(value.text):
        raise _BadShapesError("a validator cannot bind $value with AS, since it is bound already", triple)


def _check_syntax(shapes: Graph) -> None:
    """Validates the shapes against the W3C's shapes for shapes."""
    rules = _syntax_rules(frozenset(each.predicate for each in shapes.statements))
    # The W3C's tests take a list for a sequence path, whatever other kind of path it also claims to be.
    triples = [
        each for each in one_of_each_form(shapes) if not (each[1].endswith("Path") and shapes.values(each[0], FIRST))
    ]
    outcome = rules.run(rules.with_targets, triples, seconds=inf)
    if outcome.failed:
        raise _BadShapesError(next(iter(outcome.failed.values())))
    locator = ResultLocator(rules.index, shapes)
    if problems := [(_syntax_message(each, rules.index), locator.blame(each).statement) for each in outcome.results]:
        message, statement = min(problems, key=lambda problem: (len(problem[0]), problem[0]))
        raise _BadShapesError(message, statement[:3] if statement else None)


def _syntax_message(result: Result, rules: ShapeIndex) -> str:
    if result.predicate == SH + "path" and result.value is not None:
        return "sh:path must be a property's IRI or a well-formed path"
    if result.parameter == "xone":
        return "a shape has either one sh:path, or none and no constraint that needs one, such as sh:minCount"
    prefix = "sh:" if (result.predicate or "").startswith(SH) else ""
    return prefix + message_for(result._replace(details=()), rules)


@lru_cache(maxsize=8)
def _syntax_rules(used: frozenset[str]) -> LoadedShapes:
    """The shapes for shapes, without the many that only limit the values of a parameter that is not `used`."""
    rules = _shapes_for_shapes()

    def is_unused(rule: Term) -> bool:
        path = rules.parameter(rule, "path")
        is_demanded = any(rules.parameter(rule, name) is not None for name in ("minCount", "hasValue"))
        return isinstance(path, str) and path not in used and not is_demanded

    return LoadedShapes(
        ShapeIndex(each for each in rules.triples if each[1] != SH + "property" or not is_unused(each[2]))
    )


@cache
def _shapes_for_shapes() -> ShapeIndex:
    return ShapeIndex(read_files([SHAPES_FOR_SHAPES], "shapes")[0].graph.triples)


def warnings_about(shapes: Sequence[CustomFile], vocabularies: Sequence[CustomFile]) -> Iterator[Diagnostic]:
    given = [each for file in (*shapes, *vocabularies) for each in file.graph.statements]
    described = {each.subject for each in given}
    ontologies = [each.subject for each in given if each[1:3] == (RDF_TYPE, OWL + "Ontology")]
    versions = [each.object for each in given if each.predicate == OWL + "versionIRI"]
    available = {str(each).rstrip("#/") for each in (*ontologies, *versions, SH, *(each.graph.name for each in shapes))}
    for file in shapes:
        for statement in file.graph.statements:
            _, predicate, value = statement[:3]
            if not isinstance(value, str):
                continue
            if predicate == OWL + "imports" and value.rstrip("#/") not in available and not context_namespace(value):
                problem, hint = f"imports {value}, which is not fetched", "give a copy with --shapes or --vocabulary"
            elif predicate.removeprefix(SH) in NAMING_A_SHAPE and value not in described:
                problem = f"names the shape {iris.local_name(value)}, which is not defined, so that everything fits it"
                hint = None
            elif predicate == SH + "targetClass" and value not in described and (meant := _type_meant(value)):
                problem, hint = f"targets {term_name(value)}, which Schema.org does not have", did_you_mean(meant)
            else:
                continue
            yield Diagnostic(
                SHAPE_WARNING,
                None,
                f"{file.place(statement)} {problem}",
                property=iris.local_name(predicate),
                hint=hint,
            )


def _type_meant(iri: str) -> str | None:
    name = term_name(iri)
    if not name or name in vocabulary().parents:
        return None
    return next((each.text for each in types_like(name) if each.certain), None)
