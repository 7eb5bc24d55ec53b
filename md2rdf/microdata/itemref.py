"""Which items reach a property through itemref."""

from collections.abc import Collection, Mapping

from md2rdf.core.findings import quote
from md2rdf.core.rules.microdata import CIRCULAR_ITEMREF, DANGLING_ITEMREF
from md2rdf.html.document import Document
from md2rdf.html.text import tokens
from md2rdf.html.tree import Element, Match
from md2rdf.microdata.items import Item, in_microdata

# What one more owner of a property costs, in the budget's characters.
_OWNER_COST = 40
_TO_ITSELF = "this item's itemref leads to itself"


class References:
    def __init__(self, document: Document, items: Mapping[Element, Item]) -> None:
        self._document = document
        self._items = items
        self._referrers: dict[Element, list[Item]] = {}
        self._reaching: dict[Element, list[Item]] = {document.tree.root.parent: []}
        referring = [(item, ids) for element, item in items.items() if (ids := element.attr("itemref"))]
        self.in_use = bool(referring)
        if not referring:
            return
        # Backwards, so that the first element with an id wins.
        by_id = {element.attr("id"): element for element in reversed(document.tree.select((Match("id"),)))}
        for item, ids in referring:
            for id in tokens(ids):
                location = in_microdata(item._position, "itemref", id)
                if id not in by_id:
                    document.notices.report(DANGLING_ITEMREF, location, f"no element has the id {quote(id)}")
                elif items.get(by_id[id]) is item:
                    document.notices.report(CIRCULAR_ITEMREF, location, _TO_ITSELF)
                else:
                    self._referrers.setdefault(by_id[id], []).append(item)

    def owners(self, element: Element, enclosing: Item | None) -> Collection[Item]:
        """Each item that has this element as a property, once."""
        owners = dict.fromkeys([*self._reaching_children_of(element.parent), *self._referrers.get(element, ())])
        self._document.budget.spend(len(owners) * _OWNER_COST)
        if (own := self._items.get(element)) and own in owners:
            del owners[own]
            self._document.notices.report(CIRCULAR_ITEMREF, in_microdata(element.position, "itemref"), _TO_ITSELF)
        if enclosing:
            owners[enclosing] = None
        return owners

    def _reaching_children_of(self, element: Element) -> list[Item]:
        unknown = []
        while element not in self._reaching and element not in self._items:  # no crawl goes into an item
            unknown.append(element)
            element = element.parent
        reaching = self._reaching.get(element, [])
        for element in reversed(unknown):
            if element in self._referrers:
                reaching = reaching + self._referrers[element]
                self._document.budget.spend(len(reaching) * _OWNER_COST)
            self._reaching[element] = reaching
        return reaching
