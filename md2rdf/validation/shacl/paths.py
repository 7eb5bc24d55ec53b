"""SHACL's property paths: the values that one leads to, and how it is written as text and as RDF."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from md2rdf.core import iris
from md2rdf.rdf.terms import RDF, Statement, Term, Triple
from md2rdf.validation.names import SH

REPEATS = {"*": "zeroOrMorePath", "+": "oneOrMorePath", "?": "zeroOrOnePath"}

Values: TypeAlias = Mapping[Term, Statement | None]
"""Distinct values in page order, each with the statement that gave it. A derived value may have no statement."""
Follow: TypeAlias = Callable[[Term, "Step"], Values]
"""A data graph as paths see it: given a node and a step, the values that the step leads to."""


@dataclass(frozen=True, slots=True)
class Step:
    predicate: str
    is_inverse: bool = False

    def values(self, node: Term, follow: Follow) -> Values:
        return follow(node, self)


@dataclass(frozen=True, slots=True)
class Chain:
    """What SHACL calls a sequence path."""

    parts: tuple["Path", ...]

    def values(self, node: Term, follow: Follow) -> Values:
        reached = self.parts[0].values(node, follow)
        for part in self.parts[1:] if reached else ():
            reached = _values_from_all(reached, part, follow)
        return reached


@dataclass(frozen=True, slots=True)
class Alternatives:
    parts: tuple["Path", ...]

    def values(self, node: Term, follow: Follow) -> Values:
        reached: dict[Term, Statement | None] = {}
        for part in self.parts:
            reached.update(part.values(node, follow))
        return reached


@dataclass(frozen=True, slots=True)
class Repeat:
    part: "Path"
    operator: str
    """As in SPARQL: `*`, `+` or `?`."""

    def values(self, node: Term, follow: Follow) -> Values:
        return _values_from_all({node: None}, self, follow)


Path: TypeAlias = Step | Chain | Alternatives | Repeat


def _values_from_all(starts: Values, path: Path, follow: Follow) -> Values:
    """A value that has no statement of its own keeps the one that led to its start."""
    if not isinstance(path, Repeat):
        return {
            value: statement or before
            for start, before in starts.items()
            for value, statement in path.values(start, follow).items()
        }
    reached = {} if path.operator == "+" else dict(starts)
    while starts:
        further = _values_from_all(starts, path.part, follow)
        starts = {value: statement for value, statement in further.items() if value not in reached}
        reached |= starts
        if path.operator == "?":
            break
    return reached


def path_text(path: Path) -> str:
    """In SPARQL's notation, with local names: `offers/price`."""
    if isinstance(path, Step):
        return ("^" if path.is_inverse else "") + iris.local_name(path.predicate)
    if isinstance(path, Repeat):
        return _operand_text(path.part) + path.operator
    if isinstance(path, Chain):
        return "/".join(map(_operand_text, path.parts))
    # Published shapes offer each property under both http and https, which is one name to the reader.
    return "|".join(dict.fromkeys(map(_operand_text, path.parts)))


def _operand_text(path: Path) -> str:
    text = path_text(path)
    return f"({text})" if isinstance(path, Chain) or (isinstance(path, Alternatives) and "|" in text) else text


def write_path(path: Path, triples: list[Triple], blank_nodes: Iterator[int]) -> Term:
    """Adds the path to `triples` in SHACL's terms, and gives its node."""
    value: Term
    if isinstance(path, Step):
        if not path.is_inverse:
            return path.predicate
        name, value = "inversePath", path.predicate
    elif isinstance(path, Repeat):
        name, value = REPEATS[path.operator], write_path(path.part, triples, blank_nodes)
    else:
        name, value = "alternativePath", RDF + "nil"
        for part in reversed(path.parts):
            cell, member = next(blank_nodes), write_path(part, triples, blank_nodes)
            triples += [(cell, RDF + "first", member), (cell, RDF + "rest", value)]
            value = cell
        if isinstance(path, Chain):
            return value
    node = next(blank_nodes)
    triples.append((node, SH + name, value))
    return node
