"""Runs a shipped shape on a page's nodes, and gives pyshacl only those that are unlike any that it has seen.

A shape can tell few things apart: `sh:minCount` sees how many values there are but not their text, `sh:node` only
whether each value conforms, and `sh:pattern` only whether each matches. What a shape can see of a node is the cache's
key. For a new key, pyshacl validates the real node, in the real page, against the real shape.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from functools import cache, cached_property
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from md2rdf.core.errors import UsageError
from md2rdf.rdf.terms import RDF_TYPE, Term
from md2rdf.validation.names import SH
from md2rdf.validation.shacl.index import LISTING_SHAPES, NAMING_A_SHAPE, TARGETS, ShapeIndex
from md2rdf.validation.shacl.paths import Follow, Step, Values
from md2rdf.validation.shacl.results import Result, severity_of

if TYPE_CHECKING:  # These load pyshacl and rdflib, which a command that only lists the shapes does not need.
    from md2rdf.validation.shacl.adapter import LoadedShapes
    from md2rdf.validation.shacl.corrections import Constraint
    from md2rdf.validation.shacl.graphs import ViewGraph

MOST_CACHED = 50_000
_LONGEST_KEY = 1_000

_MATCHING_OTHERS, _ORDERING = ("equals", "disjoint"), ("lessThan", "lessThanOrEquals")
COMPARING = (*_MATCHING_OTHERS, *_ORDERING)
_COUNTING = ("minCount", "maxCount", "qualifiedMinCount", "qualifiedMaxCount")
_READING_TERMS = ("maxLength", "uniqueLang", "in", "hasValue", *_MATCHING_OTHERS)
# pyshacl asks `corrections.py` whether each value passes these, and sees no more of it than the answer.
_TESTING_VALUES = (
    *("datatype", "pattern", "flags", "minLength", "languageIn"),
    *("minExclusive", "minInclusive", "maxExclusive", "maxInclusive", *_ORDERING),
)
_CACHEABLE = frozenset(
    {*_COUNTING, *_READING_TERMS, *_TESTING_VALUES, *NAMING_A_SHAPE, *LISTING_SHAPES, "class", "nodeKind"}
)
_TAKING_A_LIST = ("in", "languageIn", *LISTING_SHAPES)
_NOT_CONSTRAINTS = TARGETS | {SH + name for name in ("path", "property", "severity", "message", "name", "description")}
_TYPE = Step(RDF_TYPE)

CacheKey: TypeAlias = tuple[Hashable, ...]
CachedResults: TypeAlias = tuple[tuple[str, int | None], ...]
"""Each result's component, and the position of its value among the node's. It holds no text of any page."""


class ResultCache(dict[CacheKey, CachedResults]):
    """Threads may share it. When it is full it starts afresh, which keeps a look-up as quick as a dict's."""

    def keep(self, key: CacheKey, results: CachedResults) -> None:
        """A long key is not kept, so that the number of entries bounds the memory too."""
        if len(repr(key)) <= _LONGEST_KEY:
            if len(self) >= MOST_CACHED:
                self.clear()
            self[key] = results


result_cache = ResultCache()


class ConstraintInputs(NamedTuple):
    """What a shape's constraints can see of a node's values, beside how many there are and which pass its tests."""

    terms: bool
    kinds: bool
    """Whether each is an IRI, a blank node or a literal."""
    types: bool
    nested: tuple["CachedShape", ...]
    """Whether each conforms to these shapes, where its term alone does not tell."""
    compared: tuple[Step, ...]
    """The node's other properties that they must equal, or differ from."""


class CachedShape:
    """One shape's own constraints. The shapes of its `sh:property` are its `parts`, and are run separately."""

    def __init__(self, index: ShapeIndex, node: Term) -> None:
        """Raises UsageError for a constraint, such as sh:sparql, of which we cannot say what it sees."""
        self._index = index
        self.node = node
        self.path = index.paths.get(node)
        self.severity = severity_of(index.parameter(node, "severity"))
        said = index.by_subject.get(node, {}).keys() - _NOT_CONSTRAINTS
        self.constraints = sorted(predicate.removeprefix(SH) for predicate in said if predicate.startswith(SH))
        if unsupported := [name for name in self.constraints if name not in _CACHEABLE]:
            raise UsageError(f"the results of sh:{unsupported[0]} cannot be cached, so {node} cannot have it")
        reads_terms = any(name in _READING_TERMS for name in self.constraints)
        nested = [cached_shape(index, each) for each in index.nested(node)]
        self.inputs = ConstraintInputs(
            terms=reads_terms,
            kinds="nodeKind" in self.constraints,
            types="class" in self.constraints,
            nested=tuple(each for each in nested if not reads_terms or each.looks_beyond_focus),
            compared=tuple(Step(str(each)) for name in _MATCHING_OTHERS for each in index.parameters(node, name)),
        )
        self.only_counts = all(name in ("minCount", "maxCount") for name in self.constraints)
        is_qualified = self.constraints == ["qualifiedMinCount", "qualifiedValueShape"]
        self.needs_one_good_value = is_qualified and index.text(node, SH + "qualifiedMinCount") == "1"
        self.key = _key_for(index, *((name, *self._given(name)) for name in self.constraints))

    @property
    def looks_beyond_focus(self) -> bool:
        """False if the focus node's own term decides whether it conforms, whatever the page says about it."""
        if self.path or self.parts or self.inputs.types or any(name in COMPARING for name in self.constraints):
            return True
        return any(each.looks_beyond_focus for each in self.inputs.nested)

    def _given(self, name: str) -> Iterable[Hashable]:
        values = self._index.parameters(self.node, name)
        return (tuple(self._index.members(each)) for each in values) if name in _TAKING_A_LIST else values

    def values(self, node: Term, follow: Follow) -> Values:
        """What SHACL calls the value nodes."""
        return self.path.values(node, follow) if self.path else {node: None}

    @cached_property
    def parts(self) -> list["CachedShape"]:
        return [cached_shape(self._index, each) for each in self._index.parameters(self.node, "property")]

    @cached_property
    def value_tests(self) -> tuple["Constraint", ...]:
        from md2rdf.validation.shacl.corrections import constraints_of

        return tuple(constraints_of(self.node, self._index))

    @cached_property
    def loaded(self) -> "LoadedShapes":
        """pyshacl would take a second to load all the shipped shapes, so it loads each when it first needs it."""
        from md2rdf.validation.shacl.adapter import LoadedShapes

        assert isinstance(self.node, str | int)
        index = self._index
        own = [(SH + name, each) for name in ("path", *self.constraints) for each in index.parameters(self.node, name)]
        own.append((RDF_TYPE, SH + ("PropertyShape" if self.path else "NodeShape")))
        triples = [(self.node, *each) for each in own]
        return LoadedShapes(ShapeIndex([*triples, *index.described(value for _, value in own)]))


cached_shape = cache(CachedShape)


@cache
def _key_for(*constraints: Hashable) -> object:
    """Shapes that differ only in their paths, such as hundreds with `sh:minCount 1`, share their cached results."""
    return object()


class Validation:
    """The validation of one page. Its class tree, which `sh:class` follows, must be the same on every page."""

    def __init__(self, follow: Follow) -> None:
        self._follow = follow
        self._conforms: defaultdict[CachedShape, dict[Term, bool]] = defaultdict(dict)

    def results(self, shape: CachedShape, values_by_node: Mapping[Term, Values]) -> list[Result]:
        """The results of a shape's own constraints, given each focus node with its `shape.values`."""
        if shape.inputs.nested and any(values_by_node.values()):
            if shape.needs_one_good_value:
                values_by_node = self._cut_after_a_good_first_value(shape, values_by_node)
            for nested in shape.inputs.nested:
                self.conformance(nested, chain.from_iterable(values_by_node.values()))
        results: list[Result] = []
        nodes_by_new_key: dict[CacheKey, list[Term]] = {}
        for node, values in values_by_node.items():
            key = (shape.key, len(values)) if shape.only_counts else self._key(shape, node, values)
            if (cached := result_cache.get(key)) is None:
                nodes_by_new_key.setdefault(key, []).append(node)
            elif cached:
                results += self._restored(cached, shape, node, values)
        if nodes_by_new_key:
            # pyshacl takes many nodes in little more time than one.
            found = self._from_pyshacl(
                shape, {nodes[0]: values_by_node[nodes[0]] for nodes in nodes_by_new_key.values()}
            )
            for key, nodes in nodes_by_new_key.items():
                result_cache.keep(key, cached := found.get(nodes[0], ()))
                for node in nodes if cached else ():
                    results += self._restored(cached, shape, node, values_by_node[node])
        return results

    def conformance(self, shape: CachedShape, nodes: Iterable[Term]) -> Mapping[Term, bool]:
        """Whether each node conforms to a shape and its parts. A node that many others share is looked at once."""
        known = self._conforms[shape]
        if new := {node: shape.values(node, self._follow) for node in nodes if node not in known}:
            failing = {result.focus for result in self.results(shape, new)} if shape.constraints else set()
            for part in shape.parts:
                conforms = self.conformance(part, chain.from_iterable(new.values()))
                failing.update(node for node, values in new.items() if not all(map(conforms.get, values)))
            for node in new:
                known[node] = node not in failing
        return known

    def _cut_after_a_good_first_value(
        self, shape: CachedShape, values_by_node: Mapping[Term, Values]
    ) -> dict[Term, Values]:
        """If a thing's first image conforms, its other images make no difference, and so stay out of the key."""
        firsts = {node: next(iter(values)) for node, values in values_by_node.items() if values}
        conforms = self.conformance(shape.inputs.nested[0], firsts.values())
        return {**values_by_node, **{node: {first: None} for node, first in firsts.items() if conforms[first]}}

    def _key(self, shape: CachedShape, node: Term, values: Values) -> CacheKey:
        inputs = shape.inputs
        key: list[Hashable] = [shape.key, len(values)]
        if inputs.terms:
            key += values
        elif inputs.kinds:
            key += map(type, values)
        if inputs.types:
            key += [tuple(self._follow(value, _TYPE)) for value in values]
        for test in shape.value_tests:
            key += [not test.count_failures(value, lambda name: self._follow(node, Step(name))) for value in values]
        for nested in inputs.nested:
            key += map(self._conforms[nested].get, values)
        for step in inputs.compared:
            key.append(tuple(self._follow(node, step)))
        return tuple(key)

    def _from_pyshacl(self, shape: CachedShape, values_by_node: Mapping[Term, Values]) -> dict[Term, CachedResults]:
        by_node: defaultdict[Term, list[Result]] = defaultdict(list)
        for result in shape.loaded.results(shape.node, self._graph, values_by_node):
            by_node[result.focus].append(result)
        found = {}
        for node, results in by_node.items():
            seen = self._values_seen(shape, node, values_by_node[node])
            positions: dict[Term | None, int] = {value: position for position, value in enumerate(seen)}
            cached = {(result.component, positions.get(result.value)) for result in results}
            found[node] = tuple(sorted(cached, key=lambda each: (each[1] or 0, each[0])))  # pyshacl's order varies
        return found

    def _restored(self, cached: CachedResults, shape: CachedShape, node: Term, values: Values) -> list[Result]:
        seen = self._values_seen(shape, node, values)
        return [
            Result(shape.node, component, shape.severity, node, shape.path, None if at is None else seen[at])
            for component, at in cached
        ]

    def _values_seen(self, shape: CachedShape, node: Term, values: Values) -> list[Term]:
        """The value of a result of sh:equals may be one of the other property's."""
        seen = list(values)
        for step in shape.inputs.compared:
            seen += self._follow(node, step)
        return seen

    @cached_property
    def _graph(self) -> "ViewGraph":
        from md2rdf.validation.shacl.graphs import ViewGraph

        return ViewGraph(self._follow)
