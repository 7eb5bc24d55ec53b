"""Shapes that would not check what they seem to are refused, since every page would pass them."""

import inspect
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from rdflib.namespace import SH as SHACL_TERMS

from md2rdf.core import iris
from md2rdf.core.errors import UsageError, cause
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.terms import RDF_TYPE, Literal, Statement, Term, Triple
from md2rdf.validation.custom.deduplicate_shapes import one_of_each_form
from md2rdf.validation.custom.engine import SHAPES_FOR_SHAPES, LoadedShapes
from md2rdf.validation.custom.files import OwnFile, read_files
from md2rdf.validation.custom.places import Places
from md2rdf.validation.custom.queries import parsed
from md2rdf.validation.custom.results import Violation
from md2rdf.validation.custom.shapes import QUERIES, parameter, reachable
from md2rdf.validation.custom.wording import message_for
from md2rdf.validation.names import SH
from md2rdf.values.spelling import nearest, squashed

_TERMS = frozenset({*inspect.get_annotations(SHACL_TERMS), *SHACL_TERMS._extras, "Rules", "detail"})


class _UnsoundError(Exception):
    def __init__(self, reason: str, triple: Triple | None = None) -> None:
        self.reason = reason
        self.triple = triple


def sound_triples(files: Sequence[OwnFile]) -> tuple[Triple, ...]:
    for file in files:
        if not any(_shacl_terms(each) for each in file.graph.triples):
            raise UsageError(f"{file.name} has no shapes: it uses no term of {SH} (a vocabulary goes to --vocabulary)")
    triples = tuple(dict.fromkeys(triple for file in files for triple in file.graph.triples))
    try:
        _check(triples)
    except _UnsoundError as error:
        places = (file.place(each) for file in files for each in file.graph.statements if each[:3] == error.triple)
        place = next(places, ", ".join(file.name for file in files))
        raise UsageError(f"cannot use the shapes in {place}: {error.reason}") from error
    return triples


@lru_cache(maxsize=8)
def loaded(triples: tuple[Triple, ...]) -> LoadedShapes:
    """Kept, since a worker is sent the shapes again with each task."""
    return LoadedShapes(Graph.of_triples(triples))


@lru_cache(maxsize=8)
def _check(triples: tuple[Triple, ...]) -> None:
    shapes = Graph.of_triples(triples)
    for triple in triples:
        _check_triple(triple)
    _check_syntax(shapes)
    try:
        runnable = loaded(triples)
        failed = runnable.try_out(reachable(shapes, runnable.targeting))
    except Exception as error:  # pyshacl's errors share no class
        raise _UnsoundError((getattr(error, "message", None) or cause(error)).partition("\n")[0]) from error
    # A shape fails with any that it holds, so the innermost is the one to show.
    for shape in sorted(failed, key=lambda shape: sum(each.object in failed for each in _about(shapes, shape))):
        raise _UnsoundError(failed[shape], next((each[:3] for each in _about(shapes, shape)), None))
    if not runnable.targeting:
        raise _UnsoundError("no shape has a target, such as sh:targetClass, so nothing would be checked")


def _about(shapes: Graph, shape: Term) -> Iterator[Statement]:
    if not isinstance(shape, Literal):
        yield from (each for statements in shapes.by_subject.get(shape, {}).values() for each in statements)


def _shacl_terms(triple: Triple) -> list[str]:
    _, predicate, value = triple
    terms = (predicate, value) if predicate in (RDF_TYPE, SH + "severity") else (predicate,)
    return [each.removeprefix(SH) for each in terms if isinstance(each, str) and each.startswith(SH)]


def _check_triple(triple: Triple) -> None:
    _, predicate, value = triple
    for name in _shacl_terms(triple):
        if name not in _TERMS:
            near = nearest(name, {squashed(each): each for each in sorted(_TERMS, reverse=name[:1].isupper())})
            hint = f"; did you mean sh:{near[0]}?" if near else ""
            raise _UnsoundError(f"SHACL 1.0 has no term sh:{name}{hint}", triple)
    if predicate == SH + "js" or (predicate == SH + "entailment" and value != SH + "Rules"):
        raise _UnsoundError(f"sh:{iris.local_name(predicate)} is not supported", triple)
    if predicate in QUERIES and isinstance(value, Literal):
        try:
            parsed(value.text)
        except UsageError as error:
            raise _UnsoundError(str(error), triple) from error


def _check_syntax(shapes: Graph) -> None:
    """By the W3C's shapes for shapes."""
    rules = _syntax_rules(frozenset(each.predicate for each in shapes.statements))
    outcome = rules.run(one_of_each_form(shapes))
    for reason in outcome.failed.values():
        raise _UnsoundError(reason)
    places = Places(rules.shapes, shapes)
    if faults := [(_syntax_message(each, rules.shapes), places.blame(each).statement) for each in outcome.violations]:
        message, statement = min(faults, key=lambda fault: (len(fault[0]), fault[0]))
        raise _UnsoundError(message, statement[:3] if statement else None)


def _syntax_message(violation: Violation, rules: Graph) -> str:
    if violation.predicate == SH + "path" and violation.value is not None:
        return "sh:path must be a property's IRI or a well-formed path"
    if violation.component == SH + "XoneConstraintComponent":
        return "a shape has either one sh:path, or none and no constraint that needs one, such as sh:minCount"
    prefix = "sh:" if (violation.predicate or "").startswith(SH) else ""
    return prefix + message_for(violation._replace(details=()), rules)


@lru_cache(maxsize=8)
def _syntax_rules(used: frozenset[str]) -> LoadedShapes:
    """Without those that only limit the values of a parameter that no shape has, which are most."""
    rules = _shapes_for_shapes()

    def is_idle(rule: Term) -> bool:
        path = parameter(rules, rule, "path")
        is_demanded = any(parameter(rules, rule, name) is not None for name in ("minCount", "hasValue"))
        return isinstance(path, str) and path not in used and not is_demanded

    kept = (each for each in rules.statements if each.predicate != SH + "property" or not is_idle(each.object))
    return LoadedShapes(Graph("", list(kept)))


@cache
def _shapes_for_shapes() -> Graph:
    return read_files([SHAPES_FOR_SHAPES], "shapes")[0].graph
