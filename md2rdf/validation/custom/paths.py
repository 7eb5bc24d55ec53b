"""SHACL's property paths: how one reads, and which statement it ends on."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from md2rdf.core import iris
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.terms import Literal, Statement, Term, Triple
from md2rdf.validation.custom.shapes import FIRST, NIL, REST, members, parameter
from md2rdf.validation.names import SH

_REPEATS = {"*": "zeroOrMorePath", "+": "oneOrMorePath", "?": "zeroOrOnePath"}

Reached: TypeAlias = dict[Term, Statement | None]
"""Each value, and the statement that led to it."""


class Step(NamedTuple):
    predicate: str
    is_inverse: bool = False


class Compound(NamedTuple):
    operator: str
    """As in SPARQL: one of / | * + ?"""
    parts: tuple["Path", ...]


Path: TypeAlias = Step | Compound


def path_at(shapes: Graph, node: Term, is_inverse: bool = False) -> Path:
    """Of a well-formed path. Only its single steps are left inverse."""
    if isinstance(node, str):
        return Step(node, is_inverse)
    if parts := tuple(path_at(shapes, each, is_inverse) for each in members(shapes, node)):
        return Compound("/", parts[::-1] if is_inverse else parts)
    if (inner := parameter(shapes, node, "inversePath")) is not None:
        return path_at(shapes, inner, not is_inverse)
    for operator, name in _REPEATS.items():
        if (inner := parameter(shapes, node, name)) is not None:
            return Compound(operator, (path_at(shapes, inner, is_inverse),))
    choices = members(shapes, parameter(shapes, node, "alternativePath"))
    return Compound("|", tuple(path_at(shapes, each, is_inverse) for each in choices))


def write_path(path: Path, triples: list[Triple], blank_nodes: Iterator[int]) -> Term:
    """Adds the path to `triples`, and gives its node."""
    value: Term
    if isinstance(path, Step):
        if not path.is_inverse:
            return path.predicate
        name, value = "inversePath", path.predicate
    elif path.operator in _REPEATS:
        name, value = _REPEATS[path.operator], write_path(path.parts[0], triples, blank_nodes)
    else:
        name, value = "alternativePath", NIL
        for part in reversed(path.parts):
            cell, member = next(blank_nodes), write_path(part, triples, blank_nodes)
            triples += [(cell, FIRST, member), (cell, REST, value)]
            value = cell
        if path.operator == "/":
            return value
    node = next(blank_nodes)
    triples.append((node, SH + name, value))
    return node


def path_text(path: Path) -> str:
    """`offers/price`"""
    if isinstance(path, Step):
        return ("^" if path.is_inverse else "") + iris.local_name(path.predicate)
    parts = [f"({path_text(each)})" if _has_infix(each) else path_text(each) for each in path.parts]
    return path.operator.join(parts) if _has_infix(path) else parts[0] + path.operator


def _has_infix(path: Path) -> bool:
    return isinstance(path, Compound) and path.operator not in _REPEATS


def follow(path: Path, starts: Reached, data: Graph) -> Reached:
    if isinstance(path, Step):
        return dict(pair for start in starts for pair in _step(path, start, data))
    if path.operator == "/":
        for part in path.parts:
            starts = follow(part, starts, data)
        return starts
    if path.operator == "|":
        return dict(pair for part in path.parts for pair in follow(part, starts, data).items())
    reached = {} if path.operator == "+" else dict(starts)
    while starts:
        starts = {value: last for value, last in follow(path.parts[0], starts, data).items() if value not in reached}
        reached |= starts
        if path.operator == "?":
            break
    return reached


def _step(step: Step, start: Term, data: Graph) -> Iterator[tuple[Term, Statement]]:
    if step.is_inverse:
        yield from ((each.subject, each) for each in data.by_object.get(start, ()) if each.predicate == step.predicate)
    elif not isinstance(start, Literal):
        yield from ((each.object, each) for each in data.by_subject.get(start, {}).get(step.predicate, ()))
