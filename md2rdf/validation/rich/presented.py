"""Which things a page presents, and which it only mentions: a seller, say, or a variant on another page."""

from collections import defaultdict

from md2rdf.rdf.terms import RDF_TYPE, Literal, Statement, Term
from md2rdf.syntaxes.jsonld.block import Block
from md2rdf.validation.names import PRESENTED, READ
from md2rdf.validation.rich.data import FeatureGraph
from md2rdf.vocab.schemaorg import vocabulary

# What a presented thing holds under one of these is presented too.
_PRESENTING = frozenset(
    """mainEntity mainEntityOfPage mainContentOfPage articleBody text hasPart subjectOf blogPost blogPosts
    liveBlogUpdate itemListElement item dataFeedElement dataset hasVariant isVariantOf offers makesOffer hasOfferCatalog
    itemOffered event events subEvent subEvents department subOrganization review reviews aggregateRating breadcrumb
    speakable video trailer associatedMedia sharedContent image photo logo thumbnail primaryImageOfPage
    recipeInstructions step acceptedAnswer suggestedAnswer comment""".split()
)
_PRESENTING_ONE_KIND = {"itemReviewed": "Product", "isPartOf": "Dataset"}
# Sites state these on their publisher or seller as often as not.
_POLICIES = frozenset(READ + name for name in ("hasMerchantReturnPolicy", "hasShippingService", "hasMemberProgram"))
# A thing under one of these that gives only an id or a URL is incomplete. Elsewhere it points to another page.
_OWN_PARTS = ("mainEntity", "breadcrumb", "video", "review", "aggregateRating", "speakable")
_LISTING = ("item", "itemListElement", "hasVariant")
_POINTERS = frozenset(("url", "sameAs", "position", "isVariantOf", "inProductGroupWithID"))
_LABELS = _POINTERS | {"name", "identifier", "productID"}
# A variant or an entry in a list that has a URL, and none of these, sends the reader to its own page.
_DETAILS = {
    "Product": {"offers", "review", "aggregateRating", "hasVariant"},
    "Event": {"startDate", "location"},
    "LocalBusiness": {"address"},
}


def mark_presented(data: FeatureGraph) -> None:
    parts: defaultdict[Term, list[tuple[str, Term]]] = defaultdict(list)
    for value in data.links:
        for predicate, holders in data.referrers.get(value, {}).items():
            for holder in holders:
                if value in data.links[holder].get(predicate, ()):  # a Role is referred to, but is no value
                    parts[holder].append((predicate.removeprefix(READ), value))
    pending = [node for node in data.links if _stands_alone(node, data)]
    while pending:
        node = pending.pop()
        if PRESENTED not in data.links[node] and not _is_elsewhere(node, data):
            data.mark(node, PRESENTED)
            pending += [value for name, value in parts[node] if _presents(node, name, value, data)]


def unmark_empty_articles(data: FeatureGraph) -> None:
    """Themes wrap a post in an Article that says nothing. It costs nothing where a plugin describes the post too."""
    articles = [node for node, links in data.links.items() if PRESENTED in links and data.is_kind(node, "Article")]
    empty = [node for node in articles if data.property_names[node] <= {"articleBody", "text"}]
    for node in empty if len(empty) < len(articles) else ():
        del data.links[node][PRESENTED]


def _presents(holder: Term, name: str, value: Term, data: FeatureGraph) -> bool:
    if name == "item":
        return not any(data.is_kind(each, "BreadcrumbList") for each in data.holders(holder, "itemListElement"))
    if name in _PRESENTING or vocabulary().property_named(name) is None:
        return True
    if name in _PRESENTING_ONE_KIND:
        return data.is_kind(value, _PRESENTING_ONE_KIND[name])
    return name == "about" and data.is_kind(holder, "WebPage")


def _stands_alone(node: Term, data: FeatureGraph) -> bool:
    referrers = data.referrers.get(node, {})
    # A link to a thing's address, unlike its id, says nothing of the part that it plays.
    references = [each for group in referrers.values() for each in group.values() if each and each.written is None]
    if not references or not _POLICIES.isdisjoint(referrers):
        return True
    if isinstance(node, Literal) or data.property_names[node] <= _LABELS:
        return False
    types = data.view.properties[node].get(RDF_TYPE, ())
    places = {each.address for each in references if not isinstance(each.origin, Block)} - {None}
    return any(_is_outermost(each, places) for each in types)


def _is_outermost(statement: Statement, places_referred_from: set[object]) -> bool:
    """Whether the markup that gives this type is not nested in another thing's."""
    if not isinstance(statement.origin, Block):
        return isinstance(statement.subject, str) and statement.address not in places_referred_from
    keys, path = 0, statement.address
    while path:
        path, step = path
        if isinstance(step, str) and step != "@graph":
            keys += 1
    return keys <= 1


def _is_elsewhere(node: Term, data: FeatureGraph) -> bool:
    given = data.property_names[node]
    if node not in data.referrers and "isVariantOf" not in given:
        return False
    if given <= _POINTERS and ("url" in given or isinstance(node, str)):
        return not any(data.holders(node, name) for name in _OWN_PARTS)
    if "url" in given and ("isVariantOf" in given or any(data.holders(node, name) for name in _LISTING)):
        return any(data.is_kind(node, kind) and given.isdisjoint(details) for kind, details in _DETAILS.items())
    return False
