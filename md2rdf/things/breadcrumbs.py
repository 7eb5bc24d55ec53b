"""A breadcrumb names each step by its URL, which may also be the id of a thing that the page describes."""

from collections import Counter
from collections.abc import Iterable

from md2rdf.rdf.terms import RDF_TYPE
from md2rdf.things.description import Description
from md2rdf.things.nesting import links_from
from md2rdf.things.own_urls import UrlMatch
from md2rdf.things.repeats import Tellings
from md2rdf.things.standing import Standing, standing_of

_LABEL_PROPERTIES = frozenset({"name", "url", "image", "position"})


def breadcrumb_targets(descriptions: Iterable[Description]) -> set[Description]:
    """The things that breadcrumbs point at and that are more than a step's label."""
    trails = (each for each in descriptions if each.is_a("BreadcrumbList"))
    steps = (step for trail in trails for step in trail.things("itemListElement"))
    return {target for step in steps for target in step.things("item") if _is_more_than_a_label(target)}


def _is_more_than_a_label(target: Description) -> bool:
    if not target.types or not target.id:
        return False
    standing = standing_of(target.types)
    if standing is Standing.FURNITURE:  # a web page, which matters only for the things that it holds
        return any(name not in _LABEL_PROPERTIES for name, _ in links_from(target))
    if not _LABEL_PROPERTIES.issuperset(target.properties):
        return True
    is_this_page = target.family.own_urls.match(target.id) < UrlMatch.UNKNOWN
    return is_this_page and standing in (Standing.SUBJECT, Standing.TEXT)


def put_own_name_first(target: Description) -> None:
    """A breadcrumb's label is often shortened, so the name from the fullest part of the markup goes before it."""
    if len(names := target.properties.get("name", [])) < 2:
        return
    source_of = Tellings({RDF_TYPE: target.statements["@type"]}).source_of
    sizes = Counter(source_of(each) for statements in target.statements.values() for each in statements)
    ordered = sorted(zip(names, target.statements["name"], strict=True), key=lambda pair: -sizes[source_of(pair[1])])
    target.properties["name"] = [name for name, _ in ordered]
    target.statements["name"] = [statement for _, statement in ordered]
