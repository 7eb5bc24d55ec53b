"""A page's Open Graph tags, and the product or article that they describe in Schema.org's terms."""

from collections.abc import Collection

from md2rdf.clean.steps import clean
from md2rdf.core.options import Options
from md2rdf.html.document import Document
from md2rdf.html.tree import Match
from md2rdf.rdf.graph import Graph
from md2rdf.syntaxes import opengraph
from md2rdf.syntaxes.sink import Sink
from md2rdf.things.description import Description
from md2rdf.things.names import is_open_graph
from md2rdf.things.offers import number_in

TYPES = ("Product", "Offer", "Article")
"""The types of the things that tags alone can make."""

_PRODUCT = {
    "name": ("og:title",),
    "description": ("og:description",),
    "url": ("og:url",),
    "image": ("og:image",),
    "brand": ("product:brand", "og:brand"),
    "sku": ("product:retailer_item_id",),
    "gtin": ("product:gtin", "product:ean", "product:upc", "og:ean", "og:upc"),
}
_ARTICLE = {
    "headline": ("og:title",),
    "description": ("og:description",),
    "url": ("og:url",),
    "image": ("og:image",),
    "datePublished": ("article:published_time", "og:article:published_time"),
    "dateModified": ("article:modified_time", "og:article:modified_time", "og:updated_time"),
    "author": ("article:author", "og:article:author"),
    "publisher": ("og:site_name",),
    "articleSection": ("article:section",),
    "keywords": ("article:tag",),
}
OFFER_TAGS = {
    "price": ("product:sale_price:amount", "product:price:amount", "og:price:amount", "og:product:price:amount"),
    "priceCurrency": (
        "product:sale_price:currency",
        "product:price:currency",
        "og:price:currency",
        "og:product:price:currency",
    ),
    "availability": ("product:availability", "og:availability"),
}
_MAY_BE_OFFER_TAGS = tuple(
    Match(attribute, part, "meta") for attribute in ("property", "name") for part in ("price:", ":availability")
)
_AVAILABILITIES = {
    "instock": "InStock",
    "availablefororder": "BackOrder",
    "outofstock": "OutOfStock",
    "oos": "OutOfStock",
    "preorder": "PreOrder",
    "discontinued": "Discontinued",
}
_TITLE_SEPARATORS = (" | ", " - ", " – ", " — ", " · ", " » ")
# Readers number blank nodes from 1.
_PRODUCT_NODE, _OFFER_NODE, _TAGS_NODE, _ARTICLE_NODE = -1, -2, -3, -4


def read_tags(document: Document, options: Options) -> Graph:
    """The tags as clean statements, under a subject that no thing on the page shares."""
    sink = Sink(document, options)
    opengraph.read(sink)
    tags = Graph("", [statement._replace(subject=_TAGS_NODE) for statement in sink.statements])
    return Graph("", clean(tags, document))


def may_give_an_offer(document: Document) -> bool:
    """A quick look for `OFFER_TAGS`, the only tags that add to a thing that is neither a product nor an article."""
    return bool(document.tree.select(_MAY_BE_OFFER_TAGS))


def has_tags(description: Description) -> bool:
    return any(map(is_open_graph, description.properties))


def says_product(tags: Description) -> bool:
    """Whether the tags give a price, or say that the page is about one product."""
    has_type = any(kind.lower() in ("product", "og:product", "product.item") for kind in tags.texts("og:type"))
    return has_type or any(number_in(tags.values(tag)) for tag in OFFER_TAGS["price"])


def product_in(tags: Description) -> Description | None:
    """An availability alone is enough here, since it can complete the offer of a product in another syntax."""
    if not says_product(tags) and not any(map(tags.values, OFFER_TAGS["availability"])):
        return None
    product = _copied(tags, _PRODUCT, Description(tags.page, _PRODUCT_NODE, ("Product",)))
    offer = _copied(tags, OFFER_TAGS, Description(tags.page, _OFFER_NODE, ("Offer",)))
    if texts := offer.texts("availability"):
        words = ["".join(filter(str.isalpha, text.rpartition("/")[2])).lower() for text in texts]
        offer.properties["availability"] = [_AVAILABILITIES.get(*each) for each in zip(words, texts, strict=True)]
    if offer.properties:
        product.open_graph_offer = offer
    return product


def says_article(tags: Description) -> bool:
    """Whether the tags call the page an article, or give it no type but an article's date."""
    kinds = [kind.lower() for kind in tags.texts("og:type")]
    if not kinds:
        return is_dated(tags)
    has_values = any(tags.values(tag) for choices in _ARTICLE.values() for tag in choices)
    return has_values and ("article" in kinds or "og:article" in kinds)


def is_dated(tags: Description) -> bool:
    return any(map(tags.values, _ARTICLE["datePublished"]))


def article_in(tags: Description) -> Description:
    return _with_article_tags(Description(tags.page, _ARTICLE_NODE, ("Article",)), tags, _ARTICLE)


def fill_gaps(article: Description, tags: Description) -> None:
    """Gives an article from other markup the tags' headline and dates, where it has none of its own."""
    names = ["datePublished", "dateModified", *([] if article.values("name") else ["headline"])]
    _with_article_tags(article, tags, [name for name in names if not article.values(name)])


def _with_article_tags(article: Description, tags: Description, names: Collection[str]) -> Description:
    _copied(tags, {name: _ARTICLE[name] for name in names}, article)
    if "headline" in names and (titles := article.texts("headline")) and (sites := tags.texts("og:site_name")):
        article.properties["headline"] = [_without_site_name(title, sites[0]) for title in titles]
    return article


def _without_site_name(title: str, site: str) -> str:
    start = title.removesuffix(site)
    return start[:-3] if start != title and start.endswith(_TITLE_SEPARATORS) else title


def _copied(tags: Description, names: dict[str, tuple[str, ...]], target: Description) -> Description:
    for name, choices in names.items():
        # A sale price of zero means that there is no sale.
        if tag := next((tag for tag in choices if any(tags.values(tag))), None):
            target.properties[name] = tags.properties[tag]
            target.statements[name] = tags.statements[tag]
    return target
