"""Finds the shapes that each statement of a page brings into play, and runs them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from md2rdf.rdf.terms import RDF_TYPE, Literal, Statement, Term, Triple
from md2rdf.validation import names
from md2rdf.validation.schemaorg.data import SUBCLASS_OF, DataGraph, lacks_context
from md2rdf.validation.schemaorg.items import DataItem
from md2rdf.validation.schemaorg.rule_shapes import RuleShape, TargetingShape, default_shapes
from md2rdf.validation.shacl.cache import CacheKey, Validation, result_cache
from md2rdf.validation.shacl.paths import Step, Values
from md2rdf.validation.shacl.results import Result
from md2rdf.vocab.context import SCHEMA
from md2rdf.vocab.schemaorg import shipped_vocabulary, vocabulary

# It stands for every anonymous item where a shape reads only a value's text, so that they share one cached result.
_ANY_ANONYMOUS_ITEM = names.NODE + "0"
_HELPER_PREDICATES = (
    names.TYPE_IN,
    names.PROPERTY_IN,
    names.VOCABULARY_IN,
    names.LINK_IN,
    names.DANGLING_IN,
    names.EMPTY_ON,
)


class Trigger(NamedTuple):
    """A statement that made a node the focus of a shape."""

    focus: Term
    item: DataItem
    predicate: str
    statement: Statement


def shape_results(data: DataGraph) -> list[tuple[RuleShape, Result, Trigger]]:
    if not data.items:  # so the shapes need not be loaded
        return []
    page = _PageFocusNodes(data)
    found = list(page.results())
    failing = {id(trigger.statement) for _, _, trigger in found}
    for use, statement in page.new_uses.items():
        if id(statement) not in failing:
            result_cache.keep(use, ())
    return found


class _PageFocusNodes:
    def __init__(self, data: DataGraph) -> None:
        self.new_uses: dict[CacheKey, Statement] = {}
        self._data = data
        self._shapes = default_shapes()
        # A use that is right in a user's extended vocabulary may be wrong in the shipped one.
        self._key_suffix: CacheKey = () if vocabulary() is shipped_vocabulary() else (self._shapes,)
        self._triggers: defaultdict[RuleShape, dict[Term, list[Trigger]]] = defaultdict(dict)
        self._items: dict[Term, DataItem] = {}
        self._helper_values: dict[tuple[Term, str], Values] = {}
        for item in data.items.values():
            for predicate, statements in item.properties.items():
                self._add_property(item, predicate, statements)
        self._classes = {kind for shape in self._triggers for kind in shape.classes}

    def results(self) -> Iterator[tuple[RuleShape, Result, Trigger]]:
        validation = Validation(self._follow)
        for shape, triggers in self._triggers.items():
            values = {node: shape.shacl.values(node, self._follow) for node in triggers}
            for result in validation.results(shape.shacl, values):
                yield from ((shape, result._replace(focus=each.focus), each) for each in triggers[result.focus])

    def _add_property(self, item: DataItem, predicate: str, statements: list[Statement]) -> None:
        targets = self._shapes.of_property(predicate)
        for statement in statements:
            use = _use_of(item, predicate, statement, self._data)
            if use and self._key_suffix:
                use += self._key_suffix
            if use in result_cache:
                if targets.beyond_types:
                    self._add_targets(item, predicate, statement, targets.beyond_types)
                continue
            if use:
                self.new_uses[use] = statement
            for helper in self._data.helper_triples(predicate, statement):
                self._add_helper_triple(helper, item, predicate, statement)
            if (triple := self._data.triple(item, predicate, statement))[1] == names.EMPTY_ON:
                self._add_helper_triple(triple, item, predicate, statement)
            else:
                self._add_targets(item, predicate, statement, targets.all)

    def _add_targets(
        self, item: DataItem, predicate: str, statement: Statement, targets: Iterable[TargetingShape]
    ) -> None:
        for shape, is_of_subject in targets:
            node = focus = item.iri if is_of_subject else self._data.value(statement)
            if described := (item if is_of_subject else self._data.item(statement.object)):
                if shape.reads:
                    self._items[node] = described
                elif isinstance(described.node, int):
                    node = _ANY_ANONYMOUS_ITEM
            self._triggers[shape].setdefault(node, []).append(Trigger(focus, item, predicate, statement))

    def _add_helper_triple(self, helper: Triple, item: DataItem, predicate: str, statement: Statement) -> None:
        """A helper triple says something about a term, such as that the page uses it as a type."""
        term, relation, value = helper
        self._helper_values.setdefault((term, relation), {value: None})
        for shape in self._shapes.of_helper_triple(term, relation):
            self._triggers[shape].setdefault(term, []).append(Trigger(term, item, predicate, statement))

    def _follow(self, node: Term, step: Step) -> Values:
        """As much of the prepared data graph as the page's shapes can see."""
        if step.predicate == SUBCLASS_OF:
            parents = [SCHEMA + name for name in vocabulary().parents.get(str(node).removeprefix(SCHEMA), ())]
            return dict.fromkeys([*parents, *self._classes.intersection(self._shapes.index.values(node, SUBCLASS_OF))])
        if step.predicate in _HELPER_PREDICATES:
            return self._helper_values.get((node, step.predicate), {})
        return dict.fromkeys(self._items[node].helper_values(step.predicate)) if node in self._items else {}


def _use_of(item: DataItem, predicate: str, statement: Statement, data: DataGraph) -> CacheKey | None:
    """A way of using a property, such as "text as the name of a Person": all that the shapes for terms and types see.

    Nine statements in ten are a use that is cached as having no results, and then only the value is left to validate.
    This gives None for a statement whose helper triples depend on more than its use.
    """
    value, text = statement.object, statement.written
    if not item.kind or lacks_context(statement):
        return None
    if isinstance(value, Literal):
        if statement.is_link_without_base:
            return predicate, item.kind, f"link in {statement.origin.syntax}"
        return (predicate, item.kind, "text") if value.text and not value.text.isspace() else None
    if described := data.items.get(value):
        return (predicate, item.kind, described.kind) if described.kind and predicate != RDF_TYPE else None
    if isinstance(value, int):
        return None
    if predicate == RDF_TYPE:
        return predicate, item.kind, value
    return (predicate, item.kind, f"link in {statement.origin.syntax}") if text and not text.isspace() else None
