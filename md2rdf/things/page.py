"""The things of one page."""

from functools import cached_property

from md2rdf.core.limits import Budget
from md2rdf.html.document import Document
from md2rdf.rdf.graph import Graph
from md2rdf.things import opengraph
from md2rdf.things.breadcrumbs import breadcrumb_targets, put_own_name_first
from md2rdf.things.describing import Describer
from md2rdf.things.description import Description
from md2rdf.things.headings import Headings, headings_of
from md2rdf.things.joining import joined
from md2rdf.things.main import Chooser
from md2rdf.things.nesting import outermost
from md2rdf.things.offers import marked_up_offer
from md2rdf.things.own_urls import OwnUrls
from md2rdf.things.standing import Standing, standing_of


class PageThings:
    """Types must have passed `checked_type`."""

    def __init__(self, cleaned: Graph, document: Document, tags: Graph | None = None) -> None:
        """`tags` are Open Graph tags that `cleaned` leaves out. They inform the things, and are not listed as one."""
        describer = Describer(joined(cleaned), Budget(document.limits))
        self._roles = describer.roles
        self.family = describer.family
        self.all = list(describer.family)
        """At any depth, in page order."""
        self._mains: dict[str | None, Description | None] = {}
        self._document = document
        if tags and tags.statements:
            Describer(tags, Budget(document.limits), self.family)
            self.family.tags = self.family[-1]
        else:
            self.family.tags = next(filter(opengraph.has_tags, self.all), None)
        if any(map(_may_need_own_urls, self.all)):
            self.family.own_urls = OwnUrls.of(document)
        self._breadcrumb_targets = breadcrumb_targets(self.all)
        for target in self._breadcrumb_targets:
            put_own_name_first(target)
        self._follow_links_back()
        self._find_main_price()

    @cached_property
    def outermost(self) -> list[Description]:
        """A thing is not inside a breadcrumb that only points at it."""
        return outermost(
            [each for each in self.all if each not in self._roles],
            lambda name, target: name != "item" or target not in self._breadcrumb_targets,
        )

    def of_type(self, kind: str | None) -> list[Description]:
        """With no type, the outermost."""
        return self.outermost if kind is None else [each for each in self.all if each.is_a(kind)]

    def main(self, kind: str | None = None) -> Description | None:
        if kind not in self._mains:
            self._mains[kind] = next(iter(self._accounts(kind)), None)
        return self._mains[kind]

    def close(self) -> None:
        """Ends the things' use. They form circles, which would hold the page's text until a full collection."""
        for description in self.family:
            vars(description).clear()

    def chosen(self, kind: str | None, *, main: bool) -> list[Description]:
        """What the options --type and --main ask for."""
        if not main:
            return self.of_type(kind)
        return [found] if (found := self.main(kind)) else []

    @cached_property
    def _headings(self) -> Headings:
        return headings_of(self._document)

    def _accounts(self, kind: str | None) -> list[Description]:
        roots = [each for each in self.outermost if each.types or each is not self.family.tags]
        return Chooser(self.all, roots, lambda: self._headings).accounts(kind)

    def _follow_links_back(self) -> None:
        for each in self.all:
            for target in each.things("itemOffered") + each.things("isVariantOf"):
                target.stand_ins.append(each)

    def _find_main_price(self) -> None:
        """Links the main product to the other places where its price may be: namesakes, a stray Offer, Open Graph."""
        tagged = opengraph.product_in(self.family.tags) if self.family.tags else None
        products = self.of_type("Product")
        if not tagged and all(marked_up_offer(each).price for each in products):
            return
        # An Offer whose element lacks its itemprop can belong to nothing else.
        offers = [each for each in self.outermost if each.is_a("Offer")]
        strays = offers if len(offers) == 1 and len(products) < 2 and not offers[0].values("itemOffered") else []
        if accounts := self._accounts("Product"):
            accounts[0].stand_ins += [*accounts[1:], *strays]
            if tagged:
                self._share_offer(tagged, accounts[0])
        elif tagged:
            self._add_open_graph_product(tagged, strays)

    def _add_open_graph_product(self, product: Description, strays: list[Description]) -> None:
        """For a page on which no other syntax has the main product."""
        product.stand_ins += strays
        main = next(iter(self._accounts(None)), None)
        if main and standing_of(main.types) is Standing.SUBJECT:  # a book or an event, which the tags call a product
            self._mains[None] = main
            product.stand_ins.append(main)
            self._share_offer(product, main)
        self.outermost = [*self.outermost, product]
        self.all.append(product)
        self._share_offer(product, product)

    def _share_offer(self, tagged: Description, receiver: Description) -> None:
        """Open Graph's offer is listed under `offers` only where the receiver has no price from other markup."""
        if not (offer := tagged.open_graph_offer):
            return
        receiver.open_graph_offer = offer
        if not marked_up_offer(receiver).states_price and (receiver is tagged or offer.values("price")):
            receiver.properties.setdefault("offers", []).append(offer)
            receiver.statements.setdefault("offers", []).append(next(iter(offer.statements.values()))[0])
            if offer not in self.all:
                self.all.append(offer)


def _may_need_own_urls(description: Description) -> bool:
    """Finding the page's canonical URL can cost another parse, and only offers and breadcrumbs are compared with it."""
    if description.is_a("BreadcrumbList"):
        return True
    return "url" in description.properties and any(
        name in description.properties for name in ("offers", "price", "priceSpecification", "lowPrice", "availability")
    )
