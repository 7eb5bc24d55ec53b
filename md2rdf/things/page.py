"""The things of one page."""

from functools import cached_property

from md2rdf.core.limits import Budget
from md2rdf.html.document import Document
from md2rdf.rdf.graph import Graph
from md2rdf.things import opengraph
from md2rdf.things.describing import Describer
from md2rdf.things.description import Description
from md2rdf.things.headings import Headings, headings_of
from md2rdf.things.joining import joined
from md2rdf.things.main import Chooser
from md2rdf.things.nesting import outermost, reach
from md2rdf.things.offers import offer_of


class PageThings:
    """Types must have passed `checked_type`."""

    def __init__(self, cleaned: Graph, document: Document) -> None:
        describer = Describer(joined(cleaned), Budget(document.limits))
        self._roles = describer.roles
        self.family = describer.family
        self.all = list(describer.family)
        """At any depth, in page order."""
        self._mains: dict[str | None, Description | None] = {}
        self._document = document
        self._follow_links_back()
        self._join_accounts()

    @cached_property
    def outermost(self) -> list[Description]:
        return outermost([each for each in self.all if each not in self._roles])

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
        return Chooser(self.all, self.outermost, lambda: self._headings).accounts(kind)

    def _follow_links_back(self) -> None:
        for each in self.all:
            for target in each.things("itemOffered") + each.things("isVariantOf"):
                target.stand_ins.append(each)

    def _join_accounts(self) -> None:
        """Open Graph's product is a thing of its own only where no other syntax has the main product."""
        tags = next(filter(opengraph.has_tags, self.all), None)
        tagged = opengraph.product_in(tags) if tags else None
        products = self.of_type("Product")
        if not tagged and all(offer_of(each).price for each in products):
            return
        if accounts := self._accounts("Product"):
            # An Offer whose element lacks its itemprop can belong to nothing else.
            offers = [each for each in self.outermost if each.is_a("Offer")]
            strays = offers if len(offers) == len(products) == 1 and not offers[0].values("itemOffered") else []
            accounts[0].stand_ins += [*accounts[1:], *strays, *([tagged] if tagged else [])]
        elif tagged:
            self.all += sorted(reach([tagged], set()), key=lambda each: each.number)
            self.outermost = [*self.outermost, tagged]
