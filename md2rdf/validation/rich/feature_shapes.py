"""The rich-results shapes, with the annotations from which messages are written."""

from collections.abc import Iterator
from functools import cache, cached_property

from md2rdf.core.wording import alternatives
from md2rdf.rdf.terms import MD2RDF, Literal, Term
from md2rdf.validation import names
from md2rdf.validation.names import SH
from md2rdf.validation.profiles import RICH_RESULTS_FILES
from md2rdf.validation.shacl.cache import COMPARING, CachedShape, cached_shape
from md2rdf.validation.shacl.index import ShapeIndex
from md2rdf.validation.shacl.paths import Alternatives, Chain, Path, Repeat, Step
from md2rdf.validation.shacl.results import Result
from md2rdf.validation.shipped_shapes import index_of
from md2rdf.vocab.context import SCHEMA

_NOT_ON_EACH_VALUE = {"minCount", "maxCount", "qualifiedValueShape", "qualifiedMinCount", *COMPARING}


@cache
def rich_shapes() -> ShapeIndex:
    return index_of(RICH_RESULTS_FILES, f"{MD2RDF}rich:shape:")


class PropertyShape:
    def __init__(self, iri: Term) -> None:
        index = rich_shapes()
        self.iri = iri
        self.path = index.paths[iri]
        self.schemaorg_path = _in_schemaorg(self.path)
        """The path as a SHACL report gives it."""
        self.shacl = cached_shape(index, iri)
        self.is_required = self.shacl.severity == "error"
        self.disqualifies = self.is_required or index.text(iri, names.DISQUALIFIES) == "true"
        self.checks_each_value = not _NOT_ON_EACH_VALUE.issuperset(self.shacl.constraints)
        self.min_count = int(index.text(iri, SH + "minCount") or index.text(iri, SH + "qualifiedMinCount") or 0)
        self.max_count = int(most) if (most := index.text(iri, SH + "maxCount")) else None
        self.qualified = next((condition(each) for each in index.parameters(iri, "qualifiedValueShape")), None)
        """Only the values that conform to this count towards `min_count`."""

        self.needs = index.text(iri, names.NEEDS)
        self.subject = " or ".join(dict.fromkeys(_path_names(self.path)))
        """What the path leads to, in words."""
        self.blamed = index.text(iri, names.BLAMES)
        self.properties = [each.rpartition(".")[2] for each in _path_names(self.path)]
        self.names = {name for way in _path_names(self.path) for name in way.split(".")}
        """Every property along the path."""
        self.property = self.blamed or next(iter(self.properties), None)
        of_values = [iri, *index.parameters(iri, "node")[:1], *index.parameters(iri, "qualifiedValueShape")]
        self.choices = [choice for shape in of_values for choice in index.listed(shape, "in")]
        forms = (form for shape in of_values if (form := index.text(shape, names.FORM)))
        self.form = next(forms, None) or _one_of(self.choices)
        """What a usable value is like, in words that follow the property's name."""

    @cached_property
    def parts(self) -> list["PropertyShape"]:
        """The shapes that each value must meet in its turn."""
        return list(map(property_shape, rich_shapes().parameters(self.iri, "property")))

    def need(self, result: Result) -> str:
        """What the result's focus node lacks, in words that follow "needs"."""
        if result.value is None:
            return self.needs or self.subject
        if result.component == names.USABLE_VALUE:
            return f"a usable {self.property_at_fault(result)}"
        if result.parameter == "maxCount" and self.max_count and not self.needs:
            return f"{'just one' if self.max_count == 1 else f'at most {self.max_count} of'} {self.subject}"
        return f"{self.property_at_fault(result)} {self.form}" if self.form else self.needs or self.subject

    def property_at_fault(self, result: Result) -> str | None:
        """Of several properties that would do, the one that gave the result's value, or else the first."""
        if result.statement is None or self.blamed:
            return self.property
        name = result.statement.predicate.rpartition("/")[2]
        return name if name in self.properties else self.property


property_shape = cache(PropertyShape)


def _path_names(path: Path) -> Iterator[str]:
    """Each way along a path, such as `offers.price`. Filters and inverse steps are left out."""
    if isinstance(path, Repeat):
        yield from _path_names(path.part)
    elif isinstance(path, Alternatives):
        for part in path.parts:
            yield from _path_names(part)
    elif isinstance(path, Chain):
        if steps := [name for part in path.parts if (name := next(_path_names(part), None))]:
            yield ".".join(steps)
    elif not path.is_inverse and path.predicate.startswith((names.READ, names.SHARED)):
        yield path.predicate.rpartition(":")[2]


def _in_schemaorg(path: Path) -> Path | None:
    """The path with Schema.org's properties for its helper predicates. Filters lead nowhere, so they are left out."""
    if isinstance(path, Step):
        is_property = path.predicate.startswith((names.READ, names.SHARED))
        return Step(SCHEMA + path.predicate.rpartition(":")[2], path.is_inverse) if is_property else None
    if isinstance(path, Repeat):
        return Repeat(part, path.operator) if (part := _in_schemaorg(path.part)) else None
    parts = [part for part in map(_in_schemaorg, path.parts) if part]
    if isinstance(path, Alternatives):
        parts = list(dict.fromkeys(parts))
    return type(path)(tuple(parts)) if len(parts) > 1 else next(iter(parts), None)


def _one_of(terms: list[Term]) -> str:
    words = [each.text if isinstance(each, Literal) else str(each).removeprefix(SCHEMA) for each in terms]
    return f"as {alternatives(words)}" if words else ""


def condition(iri: Term) -> CachedShape:
    """A shape that a node conforms to or not, such as the one that a `when:` filter is named after."""
    return cached_shape(rich_shapes(), iri)


@cache
def _features() -> dict[Term, str]:
    index = rich_shapes()
    return {shape: name for shape in index.paths if (name := index.text(shape, names.FEATURE))}


def feature_names() -> list[str]:
    return sorted(set(_features().values()))


@cache
def targets() -> dict[Term, list[Term]]:
    """The features' shapes, by the predicate that their targets have."""
    by_target = rich_shapes().by_target
    return {predicate: list(by_target[kind, predicate]) for kind, predicate in by_target if kind == "targetSubjectsOf"}


def feature(iri: Term) -> tuple[str, PropertyShape]:
    """A feature's name and shape. The shape's path leads from a target to the things that get a verdict."""
    return _features()[iri], property_shape(iri)
