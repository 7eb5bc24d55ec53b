"""What each rich result asks for, in words. It is read from the shapes that validation runs, so the two agree."""

import json
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from md2rdf.explain.examples import EXAMPLES
from md2rdf.explain.layout import document, wrapped
from md2rdf.validation import names
from md2rdf.validation.rich.feature_shapes import PropertyShape, feature, targets
from md2rdf.validation.shacl.paths import Alternatives, Path, Repeat, Step
from md2rdf.validation.verdicts import DISCLAIMER

STRENGTHS = REQUIRED, RECOMMENDED, MINOR = "required", "recommended", "recommended (minor)"

_FILTERS = {
    names.IS: "it is of type {}",
    names.KIND: "it is of type {}",
    names.NOT: "it is not of type {}",
    names.HAS: "it has {}",
    names.NO: "it has no {}",
}
_HOLDERS = {
    **dict.fromkeys(("aggregateRating", "review", "reviews"), "the thing that it is nested in"),
    "dataFeedElement": "its DataFeed",
    "item": "its ListItem",
    "itemListElement": "its list",
    "itemReviewed": "a separate review of it",
}
"""The words for the thing that has this one as the value of a property."""
_CONDITIONS = {
    "carousel": "its entries are URLs, courses, movies, recipes or restaurants",
    "charged-for": "its category is purchase or rental",
    "counting-calories": "it gives calories",
    "defect-charged": "itemDefectReturnFees is ReturnShippingFees",
    "earning-points": "its benefit is TierBenefitLoyaltyPoints",
    "energy-label": "its name is EPREL",
    "experience-counts": "experienceInPlaceOfEducation is true",
    "finite-window": "returnPolicyCategory is MerchantReturnFiniteReturnWindow",
    "followed": "it is not the last entry",
    "in-a-feed": "it is in a DataFeed",
    "in-france": "it is in France",
    "library-type": "its name is librarytype",
    "listed": "it is in an ItemList",
    "offer-range": "it is an AggregateOffer",
    "on-offer": "an edition can be bought or borrowed",
    "only-for-offers": "only offers have it",
    "paid": "its price is above zero",
    "remorse-charged": "customerRemorseReturnFees is ReturnShippingFees",
    "return-charged": "returnFees is ReturnShippingFees",
    "returns-taken": "it allows returns",
    "reviewable": "its type can have stars",
    "reviewed-often": "it has several reviews",
    "shop-window": "its entries are products, events or local businesses",
    "single-offer": "it is a single Offer",
    "sold": "it has an Offer",
    "unnested": "it is not nested in what it is about",
    "untyped": "it has no type",
}
"""The words for the shapes' `when:` and `fact:` filters. One that only guards a comparison needs none."""


class Demand(NamedTuple):
    """One thing that a feature asks for."""

    where: tuple[str, ...]
    """The way to it from the feature's thing, such as `in offers`, and the conditions on that way."""
    shape: PropertyShape

    @property
    def strength(self) -> str:
        """One of `STRENGTHS`, by whether its absence is an error, a warning or a note."""
        if self.shape.disqualifies:
            return REQUIRED
        return MINOR if self.shape.shacl.severity == "info" else RECOMMENDED

    def words(self, *, is_optional: bool) -> str:
        """A required value is given with its form. `is_optional` says that the property may also be left out."""
        shape = self.shape
        if shape.needs and shape.needs not in shape.properties:
            return shape.needs
        name = shape.needs or (shape.subject if shape.min_count else shape.property) or ""
        if not (shape.disqualifies and shape.form):
            return name
        return f"{name}, if given, {shape.form}" if is_optional else f"{name}, {shape.form}"


def feature_shapes() -> dict[str, PropertyShape]:
    """Each feature's main shape. Its other shapes catch markup that has a wrong type or none."""
    by_type = (iri for target, iris in targets().items() if _is_type(str(target)) for iri in iris)
    by_property = (iri for iris in targets().values() for iri in iris)
    return dict(sorted((dict(map(feature, by_property)) | dict(map(feature, by_type))).items()))


def _is_type(target: str) -> bool:
    return target.startswith((names.IS, names.KIND))


def demands(shape: PropertyShape, where: tuple[str, ...] = ()) -> Iterator[Demand]:
    """A thing's own demands come before those of its parts. Limits on the form of a recommended value are left out."""
    for part in shape.parts:
        if part.min_count or (part.disqualifies and (part.needs or (part.form and part.property))):
            yield Demand(where, part)
    for part in shape.parts:
        way = way_along(part.path) if part.parts else ""
        yield from demands(part, (*where, way) if way else where)


def way_along(path: Path) -> str:
    """`in offers, if it is a single Offer`"""
    if isinstance(path, Repeat):
        return f"also {way_along(path.part)}"
    if isinstance(path, Step):
        prefix, colon, name = path.predicate.rpartition(":")
        if prefix + colon in (names.READ, names.SHARED):
            return "in " + (_HOLDERS.get(name, f"the thing whose {name} it is") if path.is_inverse else name)
        condition = _FILTERS[prefix + colon].format(name) if prefix + colon in _FILTERS else _CONDITIONS.get(name)
        return f"if {condition}" if condition else ""
    ways = list(dict.fromkeys(filter(None, map(way_along, path.parts))))
    is_choice = isinstance(path, Alternatives)
    words = "".join(ways[:1])
    for before, way in pairwise(ways):
        if before.startswith("if it has no ") and way.startswith("if it has no ") and not is_choice:
            words += " or " + way.removeprefix("if it has no ")
        elif before.startswith("if ") and way.startswith("if "):
            words += (" or " if is_choice else " and ") + way.removeprefix("if ")
        else:
            words += (", or " if is_choice else ", ") + way
    return words


def feature_explanation(name: str) -> str:
    shape = feature_shapes()[name]
    asked = sorted(demands(shape), key=lambda demand: bool(demand.where))
    required = _outline([each for each in asked if each.strength == REQUIRED], one_a_line=True)
    recommended, minor = (
        _outline([each for each in asked if each.strength == strength], one_a_line=False)
        for strength in (RECOMMENDED, MINOR)
    )
    example = json.dumps({"@context": "https://schema.org"} | EXAMPLES[name], indent=2, ensure_ascii=False)
    return document(
        f"{name} (rich result)",
        wrapped(f"Google reads it from {_subject(shape)}."),
        f"Required:\n{required or wrapped('nothing', 1)}",
        recommended and f"Recommended:\n{recommended}",
        minor and f"Recommended (minor):\n{minor}",
        "An example that has what is required:",
        f'<script type="application/ld+json">\n{example}\n</script>',
        "To check a page: md2rdf validate PAGE --profile rich-results",
        wrapped(DISCLAIMER),
    )


def _subject(shape: PropertyShape) -> str:
    """`the type Product, if it has an Offer`"""
    own = [str(target) for target, iris in targets().items() if shape.iri in iris]
    kinds = [each.rpartition(":")[2] + (" and its subtypes" if each.startswith(names.KIND) else "") for each in own]
    start = f"the type{'s' if own[1:] else ''} {', '.join(kinds)}" if _is_type(own[0]) else "any type"
    return ", ".join(filter(None, [start, way_along(shape.path)]))


def _outline(asked: list[Demand], *, one_a_line: bool) -> str:
    """The demands, indented under the ways that lead to them."""
    by_way: dict[tuple[str, ...], dict[str, None]] = {}
    needed = {(each.where, name) for each in asked if each.shape.min_count for name in each.shape.properties}
    for demand in asked:
        for depth in range(len(demand.where) + 1):
            by_way.setdefault(demand.where[:depth], {})
        is_optional = not demand.shape.min_count and (demand.where, demand.shape.property) not in needed
        by_way[demand.where][demand.words(is_optional=is_optional)] = None

    def lines(where: tuple[str, ...]) -> Iterator[str]:
        entries = list(by_way[where])
        for entry in entries if one_a_line or not entries else ["; ".join(entries)]:
            yield wrapped(entry, len(where) + 1)
        for inner in by_way:
            if inner and inner[:-1] == where:
                yield wrapped(f"{inner[-1]}:", len(inner))
                yield from lines(inner)

    return "\n".join(lines(())) if asked else ""
