"""The data graph that the rich-results shapes are written for. Its filters are worked out as paths reach them."""

from itertools import islice

from md2rdf.html.source import SourceText
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.terms import Literal, Term, Triple
from md2rdf.validation.names import NODE, PAGE, PREPARED_FOR
from md2rdf.validation.profiles import RICH_RESULTS
from md2rdf.validation.rich.facts import add_facts
from md2rdf.validation.rich.mentions import mark_presented
from md2rdf.validation.rich.names import HAS, NO, NOT, SHARED, WHEN
from md2rdf.validation.rich.reading import NO_VALUES, Reading
from md2rdf.validation.rich.shapes import condition, rich_shapes
from md2rdf.validation.shacl.cache import CachedShape, Validation
from md2rdf.validation.shacl.paths import Step, Values

_DERIVED = (HAS, NO, NOT, SHARED, WHEN)


class DataGraph(Reading):
    def __init__(self, graph: Graph, source: SourceText | None) -> None:
        super().__init__(graph)
        mark_presented(self)
        add_facts(self, source)
        self.validation = Validation(self.follow)

    def follow(self, node: Term, step: Step) -> Values:
        if step.is_inverse:
            return self.referrers[node].get(step.predicate, NO_VALUES) if node in self.referrers else NO_VALUES
        links = self.links.get(node)
        if links is not None and step.predicate in links:
            return links[step.predicate]
        if isinstance(node, Literal) or not step.predicate.startswith(_DERIVED):
            return NO_VALUES
        return self._derived(node, step.predicate)

    def conforms(self, node: Term, shape: CachedShape) -> bool:
        return self.validation.conformance(shape, [node])[node]

    def triples(self) -> list[Triple]:
        """All of it, as another SHACL engine needs it."""
        used = {value for _, _, value in rich_shapes().triples if isinstance(value, str)}
        derived = sorted(predicate for predicate in used if predicate.startswith(_DERIVED))
        marker: Triple = (PAGE, PREPARED_FOR, Literal(RICH_RESULTS))
        return [marker] + [
            (str(as_exported(node)), predicate, as_exported(value))
            for node in self.links | self.referrers
            for predicate in [*self.links.get(node, ()), *derived]
            for value in self.follow(node, Step(predicate))
        ]

    def _derived(self, node: Term, predicate: str) -> Values:
        name = predicate.rpartition(":")[2]
        if predicate.startswith(SHARED):
            return self.values(node, name) or self._of_group(node, name)
        if predicate.startswith(WHEN):
            passes = self.conforms(node, condition(predicate))
        elif predicate.startswith(HAS):
            passes = bool(self.values(node, name))
        elif predicate.startswith(NO):
            passes = node in self.links and not self.values(node, name)
        else:
            passes = node in self.links and not self.is_kind(node, name)
        return {node: None} if passes else NO_VALUES

    def _of_group(self, variant: Term, name: str) -> Values:
        """One value shows that there is one. All of them, for each of many variants, would take quadratic time."""
        groups = self.values(variant, "isVariantOf") or self.holders(variant, "hasVariant")
        return dict(islice((each for group in groups for each in self.values(group, name).items()), 1))


def as_exported(term: Term) -> Term:
    """pyshacl is quadratic on blank nodes, so they get IRIs."""
    return f"{NODE}{term}" if isinstance(term, int) else term
