"""The things of one page."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from md2rdf.core.page_urls import PageUrls, UrlMatch
from md2rdf.html.document import Document
from md2rdf.rdf.graph import Graph
from md2rdf.things import opengraph
from md2rdf.things.description import Description, PageDescriptions
from md2rdf.things.main_entity import MainEntityChooser, MainEntityRank, main_entity_rank
from md2rdf.things.main_entity_evidence import Headings, headings_of
from md2rdf.things.merging import merged_view
from md2rdf.things.nesting import links_from, outermost
from md2rdf.things.offers import marked_up_offer
from md2rdf.things.reused_ids import with_reused_ids_apart
from md2rdf.things.source_groups import SourceGroups
from md2rdf.things.view import PageView

_BREADCRUMB_LABEL = frozenset({"name", "url", "image", "position"})


class PageThings:
    """Its methods take types as `checked_type` returns them."""

    def __init__(self, cleaned: Graph, document: Document, tags: Graph | None = None) -> None:
        """`tags` are Open Graph tags that `cleaned` leaves out. They can give a price, but are no thing."""
        view = merged_view(with_reused_ids_apart(cleaned), document.limits)
        self._roles = set(view.roles)
        self.descriptions = PageDescriptions()
        self.descriptions.add_all(view)
        self.all = list(self.descriptions)
        """The things at any depth, in page order."""
        self._mains: dict[str | None, Description | None] = {}
        self._document = document
        if tags and tags.statements:
            self.descriptions.add_all(PageView(tags, document.limits))
            self.descriptions.tags = self.descriptions[-1]
        else:
            self.descriptions.tags = next(filter(opengraph.has_tags, self.all), None)
        if any(map(_may_need_own_urls, self.all)):
            self.descriptions.own_urls = PageUrls(document.url, document.stated.url)
        self._breadcrumb_targets = _breadcrumb_targets(self.all)
        for target in self._breadcrumb_targets:
            _put_own_name_first(target)
        self._find_main_price()
        if (tagged := self.descriptions.tags) and opengraph.says_article(tagged):
            self._find_main_article(tagged)

    @cached_property
    def outermost(self) -> list[Description]:
        """The things that are inside no other. A breadcrumb that points at a thing does not contain it."""
        return outermost(
            [each for each in self.all if each.node not in self._roles],
            lambda name, target: name != "item" or target not in self._breadcrumb_targets,
        )

    def of_type(self, kind: str | None) -> list[Description]:
        """With no type, the outermost."""
        return self.outermost if kind is None else [each for each in self.all if each.is_a(kind)]

    def main(self, kind: str | None = None) -> Description | None:
        if kind not in self._mains:
            self._mains[kind] = next(iter(self._main_candidates(kind)), None)
        return self._mains[kind]

    def close(self) -> None:
        """Frees the things, which cannot be used afterwards. Their reference cycles would keep the page in memory."""
        for description in self.descriptions:
            vars(description).clear()

    def chosen(self, kind: str | None, *, main: bool) -> list[Description]:
        """What the options --type and --main ask for."""
        if not main:
            return self.of_type(kind)
        return [found] if (found := self.main(kind)) else []

    @cached_property
    def _headings(self) -> Headings:
        return headings_of(self._document)

    def _main_candidates(self, kind: str | None) -> list[Description]:
        roots = [each for each in self.outermost if each.types or each is not self.descriptions.tags]
        return MainEntityChooser(self.all, roots, lambda: self._headings).candidates(kind)

    def _find_main_price(self) -> None:
        """Links the main product to the other places where its price may be: namesakes, a stray Offer, Open Graph."""
        tags = self.descriptions.tags
        tagged = opengraph.product_in(tags) if tags else None
        products = self.of_type("Product")
        if not tagged and all(marked_up_offer(each).price for each in products):
            return
        # An Offer whose element lacks its itemprop can belong to nothing else.
        offers = [each for each in self.outermost if each.is_a("Offer")]
        strays = offers if len(offers) == 1 and len(products) < 2 and not offers[0].values("itemOffered") else []
        if candidates := self._main_candidates("Product"):
            candidates[0].offer_sources += [*candidates[1:], *strays]
            if tagged:
                self._share_offer(tagged, candidates[0])
        elif tags and tagged and opengraph.says_product(tags):
            self._add_open_graph_product(tagged, strays)

    def _add_open_graph_product(self, product: Description, strays: list[Description]) -> None:
        """Lists the product that the tags describe, on a page where no other syntax has the main product."""
        product.offer_sources += strays
        main = next(iter(self._main_candidates(None)), None)
        # The tags may call a book or an event a product.
        if main and main_entity_rank(main.types) is MainEntityRank.SUBJECT:
            self._mains[None] = main
            product.offer_sources.append(main)
            self._share_offer(product, main)
        self.outermost = [*self.outermost, product]
        self.all.append(product)
        self._share_offer(product, product)

    def _find_main_article(self, tags: Description) -> None:
        """Blog software calls nearly every page an article, even a product's, a recipe's, or a list of articles."""
        if any(map(_is_product_or_recipe, self.outermost)):
            return
        articles = self.of_type("Article")
        if articles and self.main("Article"):
            if len(articles) == 1:  # among several, the tags may describe another
                opengraph.fill_gaps(articles[0], tags)
            return
        is_listing = articles and not opengraph.is_dated(tags)
        if not is_listing and not ((main := self.main()) and _is_product_or_recipe(main)):
            self._add_open_graph_article(opengraph.article_in(tags))

    def _add_open_graph_article(self, article: Description) -> None:
        """It is the page's main thing only where the other markup has none."""
        self._mains[None] = self.main() or article
        self._mains["Article"] = article
        self.outermost = [*self.outermost, article]
        self.all.append(article)

    def _share_offer(self, tagged: Description, receiver: Description) -> None:
        """Open Graph's offer is listed under `offers` only where the receiver has no price from other markup."""
        if not (offer := tagged.open_graph_offer):
            return
        offer.price_syntax = "opengraph"  # the RDFa reader may have been the one to read the tags
        receiver.open_graph_offer = offer
        if not marked_up_offer(receiver).states_price and (receiver is tagged or offer.values("price")):
            receiver.properties.setdefault("offers", []).append(offer)
            receiver.statements.setdefault("offers", []).append(next(iter(offer.statements.values()))[0])
            if offer not in self.all:
                self.all.append(offer)


def _is_product_or_recipe(description: Description) -> bool:
    return description.is_a("Product") or description.is_a("Recipe")


def _may_need_own_urls(description: Description) -> bool:
    """Finding the page's canonical URL can cost another parse, and only offers and breadcrumbs are compared with it."""
    if description.is_a("BreadcrumbList"):
        return True
    return "url" in description.properties and any(
        name in description.properties for name in ("offers", "price", "priceSpecification", "lowPrice", "availability")
    )


def _breadcrumb_targets(descriptions: Iterable[Description]) -> set[Description]:
    """The described things whose id a breadcrumb uses as the URL of one of its steps."""
    trails = (each for each in descriptions if each.is_a("BreadcrumbList"))
    steps = (step for trail in trails for step in trail.things("itemListElement"))
    return {target for step in steps for target in step.things("item") if _is_more_than_a_label(target)}


def _is_more_than_a_label(target: Description) -> bool:
    if not target.types or not target.id:
        return False
    rank = main_entity_rank(target.types)
    if rank is MainEntityRank.BOILERPLATE:  # a web page, which matters only for the things that it holds
        return any(name not in _BREADCRUMB_LABEL for name, _ in links_from(target))
    if not _BREADCRUMB_LABEL.issuperset(target.properties):
        return True
    is_this_page = target.page.own_urls.match(target.id) < UrlMatch.UNKNOWN
    return is_this_page and rank in (MainEntityRank.SUBJECT, MainEntityRank.TEXT)


def _put_own_name_first(target: Description) -> None:
    """A breadcrumb's label is often shortened, so the name from the fullest part of the markup goes before it."""
    if len(names := target.properties.get("name", [])) < 2:
        return
    source_of = SourceGroups(target.statements["@type"]).source_of
    sizes = Counter(source_of(each) for statements in target.statements.values() for each in statements)
    ordered = sorted(zip(names, target.statements["name"], strict=True), key=lambda pair: -sizes[source_of(pair[1])])
    target.properties["name"] = [name for name, _ in ordered]
    target.statements["name"] = [statement for _, statement in ordered]
