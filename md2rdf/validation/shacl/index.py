"""Looking things up in a shapes graph, whether it is shipped with md2rdf or a user's own."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from md2rdf.core import iris
from md2rdf.core.errors import UsageError
from md2rdf.core.reachable import reachable
from md2rdf.rdf.terms import RDF, Literal, Node, Term, Triple
from md2rdf.validation.names import SH
from md2rdf.validation.shacl.paths import REPEATS, Alternatives, Chain, Path, Repeat, Step

FIRST, REST = RDF + "first", RDF + "rest"
QUERIES = (SH + "select", SH + "ask", SH + "construct")
TARGETS = frozenset(SH + "target" + kind for kind in ("Class", "Node", "SubjectsOf", "ObjectsOf", ""))
NAMING_A_SHAPE = ("node", "not", "qualifiedValueShape")
LISTING_SHAPES = ("and", "or", "xone")
_PATH = SH + "path"


class ShapeIndex:
    """A parameter is named without its namespace, as in `index.parameter(shape, "minCount")`."""

    def __init__(self, triples: Iterable[Triple]) -> None:
        """Raises UsageError for a path that is not one of SHACL's."""
        self.triples = list(dict.fromkeys(triples))
        self.by_subject: dict[Term, dict[str, list[Term]]] = {}
        for subject, predicate, value in self.triples:
            self.by_subject.setdefault(subject, {}).setdefault(predicate, []).append(value)
        self.paths = {shape: self.path_at(said[_PATH][0]) for shape, said in self.by_subject.items() if _PATH in said}
        """The path of each property shape."""

    def values(self, node: Term, predicate: str) -> list[Term]:
        return self.by_subject[node].get(predicate, []) if node in self.by_subject else []

    def text(self, node: Term, predicate: str) -> str | None:
        return next((value.text for value in self.values(node, predicate) if isinstance(value, Literal)), None)

    def parameters(self, shape: Term, name: str) -> list[Term]:
        return self.values(shape, SH + name)

    def parameter(self, shape: Term, name: str) -> Term | None:
        return next(iter(self.parameters(shape, name)), None)

    def members(self, cell: Term | None) -> Iterator[Term]:
        """The members of an RDF list, up to where it ends or runs in a circle."""
        seen = set()
        while cell is not None and cell not in seen:
            seen.add(cell)
            yield from self.values(cell, FIRST)[:1]
            cell = next(iter(self.values(cell, REST)), None)

    def listed(self, shape: Term, name: str) -> list[Term]:
        """The members of a parameter that takes a list, such as sh:in."""
        return [member for head in self.parameters(shape, name) for member in self.members(head)]

    def nested(self, shape: Term) -> list[Term]:
        """The shapes that a shape's constraints test its values against. Those of sh:property are not among them."""
        named = [each for name in NAMING_A_SHAPE for each in self.parameters(shape, name)]
        return named + [each for name in LISTING_SHAPES for each in self.listed(shape, name)]

    def reachable(self, shapes: Iterable[Term]) -> set[Term]:
        """These shapes, and all the shapes that they lead to."""
        return set(reachable(shapes, lambda shape: self.nested(shape) + self.parameters(shape, "property")))

    def described(self, nodes: Iterable[Term]) -> Iterator[Triple]:
        """What SHACL's own terms say of these nodes and of all that they lead to, without any targets."""
        pending, seen = list(nodes), set()
        while pending:
            node = pending.pop()
            if isinstance(node, Literal) or node in seen:
                continue
            seen.add(node)
            for predicate, values in self.by_subject.get(node, {}).items():
                if predicate.startswith((SH, RDF)) and predicate not in TARGETS:
                    yield from ((node, predicate, value) for value in values)
                    pending += values

    @cached_property
    def by_target(self) -> dict[tuple[str, Term], list[Node]]:
        """The shapes that declare each target, such as `("targetSubjectsOf", "https://schema.org/price")`."""
        shapes: dict[tuple[str, Term], list[Node]] = {}
        for shape, predicate, value in self.triples:
            if predicate in TARGETS:
                shapes.setdefault((predicate.removeprefix(SH), value), []).append(shape)
        return shapes

    def nearest_named(self, shape: Term) -> str | None:
        """The shape's own IRI, or that of the shape that it is written in."""
        seen = set()
        while isinstance(shape, int) and shape not in seen and shape in self._holders:
            seen.add(shape)
            shape = self._holders[shape]
        return shape if isinstance(shape, str) else None

    def name_of(self, shape: Term) -> str:
        """What a message calls the shape."""
        owner = self.nearest_named(shape)
        return f"the shape {iris.local_name(owner)}" if owner else "a shape"

    @cached_property
    def _holders(self) -> dict[Term, Node]:
        return {value: subject for subject, _, value in reversed(self.triples) if isinstance(value, int)}

    def path_at(self, node: Term, is_inverse: bool = False, inside: tuple[Term, ...] = ()) -> Path:
        """An inverse is pushed down to the single steps. `inside` has the paths that this one is a part of."""
        if isinstance(node, str):
            return Step(node, is_inverse)
        if node in inside:
            raise UsageError("a path cannot be a part of itself")
        inside = (*inside, node)
        if parts := tuple(self.path_at(each, is_inverse, inside) for each in self.members(node)):
            return Chain(parts[::-1] if is_inverse else parts)
        if (inner := self.parameter(node, "inversePath")) is not None:
            return self.path_at(inner, not is_inverse, inside)
        for operator, name in REPEATS.items():
            if (inner := self.parameter(node, name)) is not None:
                return Repeat(self.path_at(inner, is_inverse, inside), operator)
        if choices := self.listed(node, "alternativePath"):
            return Alternatives(tuple(self.path_at(each, is_inverse, inside) for each in choices))
        raise UsageError("sh:path must be a property's IRI or a well-formed path")
