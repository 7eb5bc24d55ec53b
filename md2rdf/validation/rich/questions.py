"""Asks pyshacl whether one node meets one constraint, and asks each distinct question once.

A question holds only what the constraint can see: the triples on its paths, with a number in place of each term whose
text it does not read. pyshacl is given nothing else, so the answer holds for every node that looks the same.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import NamedTuple

from md2rdf.rdf.rdflib_terms import graph_of, to_rdflib
from md2rdf.rdf.terms import MD2RDF, RDF_TYPE, XSD_INTEGER, Literal, Term, Triple
from md2rdf.validation.engine import CompiledShape, data_graph_of
from md2rdf.validation.memory import Memory
from md2rdf.validation.names import NODE, SH
from md2rdf.validation.rich.paths import Alternatives, Chain, Follow, Path, Step
from md2rdf.validation.rich.turtle import path_at, shapes_graph

PAIRS = frozenset(SH + name for name in ("equals", "disjoint", "lessThan", "lessThanOrEquals"))
"""The constraints that compare a path's values with another property's."""
_NESTING = frozenset(SH + name for name in ("node", "not", "property", "qualifiedValueShape"))
_LISTING = frozenset(SH + name for name in ("and", "or", "xone"))
_BLIND_TO_TEXT = frozenset(
    SH + name for name in ("path", "minCount", "maxCount", "qualifiedMinCount", "qualifiedMaxCount", "nodeKind")
)
_SHAPE = MD2RDF + "rich:question"
_MOST_REMEMBERED = 20_000
_LONGEST_REMEMBERED = 1_000


@dataclass
class _Sight:
    """What a constraint can see of a node."""

    reads_text: bool = False
    steps: dict[Step, "_Sight"] = field(default_factory=dict)

    def along(self, path: Path) -> list["_Sight"]:
        if isinstance(path, Step):
            return [self.steps.setdefault(path, _Sight())]
        if isinstance(path, Alternatives):
            return [end for part in path.parts for end in self.along(part)]
        assert isinstance(path, Chain), "a repeated path can lead to parts, but cannot be in a constraint"
        ends = [self]
        for part in path.parts:
            ends = [end for sight in ends for end in sight.along(part)]
        return ends

    def widen(self, parameters: Sequence[tuple[str, Term]]) -> None:
        graph = shapes_graph()
        path = dict(parameters).get(SH + "path")
        for end in [self] if path is None else self.along(path_at(path)):
            for parameter, value in parameters:
                if parameter in _NESTING or parameter in _LISTING:
                    for shape in graph.members(value) if parameter in _LISTING else [value]:
                        end.widen(parameters_of(shape))
                elif parameter not in _BLIND_TO_TEXT:
                    end.reads_text = True
                if parameter in PAIRS:
                    self.along(path_at(value))[0].reads_text = True


def parameters_of(shape: Term) -> list[tuple[str, Term]]:
    said = shapes_graph().by_subject[shape]
    return [(name, value) for name in said if name.startswith(SH) and name != SH + "severity" for value in said[name]]


class Constraint:
    """Some of a shape's parameters, as a shape of their own."""

    def __init__(self, parameters: Sequence[tuple[str, Term]]) -> None:
        self._parameters = parameters

    def answers(self, nodes: Iterable[Term], follow: Follow) -> dict[Term, bool]:
        """Whether each node meets it."""
        questions = {node: self._question(node, follow) for node in nodes}
        answers = _MEMORY.answers(questions.values(), self._ask)
        return {node: answers[question] for node, question in questions.items()}

    def _ask(self, questions: list["_Question"]) -> list[bool]:
        # Most are about a text alone, and pyshacl takes many such in little more time than one.
        texts = [each.focus for each in questions if not each.triples]
        faulted = {result.focus for result in self._shape.results(_NOTHING, texts)} if texts else set()
        return [
            self._shape.accepts(to_rdflib(focus, ""), graph_of(triples)) if triples else focus not in faulted
            for _, focus, triples in questions
        ]

    @cached_property
    def _shape(self) -> CompiledShape:
        kind = "PropertyShape" if SH + "path" in dict(self._parameters) else "NodeShape"
        own = [(_SHAPE, name, value) for name, value in [(RDF_TYPE, SH + kind), *self._parameters]]
        return CompiledShape(
            _SHAPE, graph_of([*own, *shapes_graph().described(value for _, value in self._parameters)])
        )

    @cached_property
    def _sight(self) -> _Sight:
        sight = _Sight()
        sight.widen(self._parameters)
        return sight

    def _question(self, node: Term, follow: Follow) -> "_Question":
        seen: list[tuple[Term, str, Term]] = []
        names: dict[Term, Term] = {}
        pending = [(node, self._sight)]
        while pending:
            term, sight = pending.pop()
            if sight.reads_text and not isinstance(term, int):
                names[term] = term
            elif term not in names:
                name = f"{NODE}{len(names)}"
                names[term] = Literal(name, _SHAPE) if isinstance(term, Literal) else name
            for step, further in sight.steps.items():
                for value in follow(term, step):
                    seen.append((value, step.predicate, term) if step.is_inverse else (term, step.predicate, value))
                    pending.append((value, further))
        triples = tuple([(str(names[start]), link, names[end]) for start, link, end in seen])
        return _Question(self, names[node], triples)


class _Question(NamedTuple):
    constraint: Constraint
    focus: Term
    triples: tuple[Triple, ...]

    def is_small(self) -> bool:
        terms = [self.focus, *(term for start, _, end in self.triples for term in (start, end))]
        return sum(len(term.text if isinstance(term, Literal) else str(term)) for term in terms) < _LONGEST_REMEMBERED


_MEMORY: Memory[_Question, bool] = Memory(_MOST_REMEMBERED, _Question.is_small)
_NOTHING = data_graph_of([])


def count_passes(parameter: str, bound: int, count: int) -> bool:
    """sh:minCount and sh:maxCount see only how many values there are, and past the bound not even that."""
    return _count_passes(parameter, bound, min(count, bound + 1))


@cache
def _count_passes(parameter: str, bound: int, count: int) -> bool:
    constraint = Constraint([(SH + "path", _SHAPE), (parameter, Literal(str(bound), XSD_INTEGER))])
    return constraint.answers([0], lambda node, step: dict.fromkeys(range(1, count + 1)))[0]


def forget() -> None:
    _MEMORY.clear()
