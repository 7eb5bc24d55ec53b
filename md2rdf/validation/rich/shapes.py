"""The rich-results shapes, taken apart into the ways to a thing's parts and the constraints on each."""

from functools import cache, cached_property

from md2rdf.rdf.terms import Literal, Term
from md2rdf.validation.names import SH
from md2rdf.validation.rich import names
from md2rdf.validation.rich.questions import PAIRS, Constraint, parameters_of
from md2rdf.validation.rich.turtle import path_at, shapes_graph
from md2rdf.vocab.context import SCHEMA

MIN_COUNT, MAX_COUNT = SH + "minCount", SH + "maxCount"
_NODE, _PATH, _PROPERTY, _TARGET = SH + "node", SH + "path", SH + "property", SH + "targetSubjectsOf"
_QUALIFIED, _QUALIFIED_MIN_COUNT = SH + "qualifiedValueShape", SH + "qualifiedMinCount"
_NOT_ON_EACH_VALUE = {_PATH, _PROPERTY, _TARGET, MIN_COUNT, MAX_COUNT, _QUALIFIED, _QUALIFIED_MIN_COUNT, *PAIRS}


class PropertyShape:
    """SHACL's constraints do not depend on each other, so each sort can be asked about by itself."""

    def __init__(self, iri: Term) -> None:
        graph, parameters = shapes_graph(), parameters_of(iri)
        given = dict(parameters)
        self.iri = iri
        self.path = path_at(given[_PATH])
        self.is_required = graph.value(iri, SH + "severity") is None
        self.disqualifies = self.is_required or graph.text(iri, names.DISQUALIFIES) == "true"
        self.needs = graph.text(iri, names.NEEDS)
        self.subject = " or ".join(dict.fromkeys(self.path.names()))
        """What the path leads to, in words."""
        self.blamed = graph.text(iri, names.BLAMES)
        self.properties = [each.rpartition(".")[2] for each in self.path.names()]
        self.property = self.blamed or next(iter(self.properties), None)

        self.min_count = int(graph.text(iri, MIN_COUNT) or graph.text(iri, _QUALIFIED_MIN_COUNT) or 0)
        self.max_count = int(most) if (most := graph.text(iri, MAX_COUNT)) else None
        self.counted = _constraints(parameters_of(given[_QUALIFIED])) if _QUALIFIED in given else []
        """Only the values that meet these count towards `min_count`."""
        self.on_each_value = _constraints([each for each in parameters if each[0] not in _NOT_ON_EACH_VALUE])
        pairs = tuple(each for each in parameters if each[0] in PAIRS)
        self.comparison = _constraint(((_PATH, given[_PATH]), *pairs)) if pairs else None
        of_values = [iri, *(given[name] for name in (_NODE, _QUALIFIED) if name in given)]
        self.choices = [choice for shape in of_values for choice in _listed(shape)]
        forms = (form for shape in of_values if (form := graph.text(shape, names.FORM)))
        self.form = next(forms, None) or _one_of(self.choices)
        """What a usable value is like, in words that follow the property's name."""

    @cached_property
    def parts(self) -> list["PropertyShape"]:
        """The shapes that each value must meet in its turn."""
        return list(map(_property_shape, shapes_graph().values(self.iri, _PROPERTY)))


def _listed(shape: Term) -> list[Term]:
    graph = shapes_graph()
    return [each for head in graph.values(shape, SH + "in") for each in graph.members(head)]


def _one_of(terms: list[Term]) -> str:
    words = [each.text if isinstance(each, Literal) else str(each).removeprefix(SCHEMA) for each in terms]
    return "as " + " or ".join(filter(None, (", ".join(words[:-1]), words[-1]))) if words else ""


_property_shape = cache(PropertyShape)
_constraint = cache(Constraint)


def _constraints(parameters: list[tuple[str, Term]]) -> list[Constraint]:
    """What sh:node names is a constraint of its own, whose answers serve every shape that names it."""
    named = [each for name, shape in parameters if name == _NODE for each in _constraints(parameters_of(shape))]
    own = tuple(each for each in parameters if each[0] != _NODE)
    return [*named, _constraint(own)] if own else named


@cache
def condition(iri: str) -> Constraint:
    """The shape that a `when:` filter is named after."""
    return _constraint(tuple(parameters_of(iri)))


@cache
def _features() -> dict[Term, str]:
    triples = shapes_graph().triples
    return {shape: name.text for shape, link, name in triples if link == names.FEATURE and isinstance(name, Literal)}


def feature_names() -> list[str]:
    return sorted(set(_features().values()))


@cache
def targets() -> dict[Term, list[Term]]:
    """The features' shapes, by the predicate that their targets have."""
    by_predicate: dict[Term, list[Term]] = {}
    for shape in _features():
        for predicate in shapes_graph().values(shape, _TARGET):
            by_predicate.setdefault(predicate, []).append(shape)
    return by_predicate


def feature(iri: Term) -> tuple[str, PropertyShape]:
    """A feature's name and shape. The shape's path leads from a target to the things that get a verdict."""
    return _features()[iri], _property_shape(iri)
