"""What a thing's type, and the way to it, say of whether a page can be about it."""

from enum import Enum

from md2rdf.things.description import Description
from md2rdf.things.names import current_name, expected_types, with_supertypes
from md2rdf.vocab.schemaorg import vocabulary


class Standing(Enum):
    SUBJECT = "what pages are made for: a product, a recipe, an event, a job"
    TEXT = "a subject too, unless it is only the post around one"
    BACKGROUND = "on many pages of a site, and the subject of few"
    FURNITURE = "part of the page or of another thing"


_FURNITURE = frozenset(
    """WebSite Blog WebPageElement BreadcrumbList ListItem Action EntryPoint ImageObject StructuredValue Rating Offer
    Brand Comment Language Role HowToItem UserInteraction""".split()
)
_MERE_PAGES = frozenset({"WebPage", "ItemPage", "CollectionPage", "SearchResultsPage"})
_BACKGROUND = frozenset({"Organization", "Person", "Place", "MediaObject", "ItemList", "WebPage"})
_WHOLES = frozenset({"WebSite", "Blog", "CreativeWorkSeries", "Product"})
_BROAD = frozenset({"Thing", "CreativeWork", "Intangible"})
_ASIDES = frozenset(
    """itemListElement item dataFeedElement isRelatedTo isSimilarTo isAccessoryOrSparePartFor isConsumableFor isBasedOn
    citation mentions predecessorOf successorOf addOn makesOffer hasOfferCatalog owns hasVariant model breadcrumb review
    comment potentialAction subEvent superEvent location supply tool recipeIngredient""".split()
)


def standing_of(types: tuple[str, ...]) -> Standing:
    above = with_supertypes(types)
    if "Product" in above or "Recipe" in above:
        return Standing.SUBJECT
    if "Article" in above or "Review" in above:
        return Standing.TEXT
    if "Question" in above:  # Schema.org counts it as a Comment
        return Standing.BACKGROUND
    if _MERE_PAGES.issuperset(types) or not above.isdisjoint(_FURNITURE):
        return Standing.FURNITURE
    if "Thing" not in above or not above.isdisjoint(_BACKGROUND) or _BROAD.issuperset(types):
        return Standing.BACKGROUND
    return Standing.SUBJECT


def family_of(description: Description) -> str:
    """Things of one family compete as the items of a listing do."""
    if description.is_a("Recipe"):
        return "Recipe"
    parents = vocabulary().parents
    heads = (kind for kind in description.all_types - _BROAD if not _BROAD.isdisjoint(parents.get(kind, ())))
    return min(heads, default="Thing")


def may_lead_to_main(name: str, target: Description) -> bool:
    """False for an item in a list, a related thing, an author or a publisher, and the site that a page is part of."""
    if name == "isPartOf":
        return target.all_types.isdisjoint(_WHOLES)
    expected = expected_types(name)
    names_an_agent = "Person" in expected or "Organization" in expected or "Brand" in expected
    if names_an_agent and (target.is_a("Person") or target.is_a("Organization")):
        return False
    return current_name(name) not in _ASIDES
