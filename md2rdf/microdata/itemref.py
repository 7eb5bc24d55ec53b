"""What itemref adds: more owners for a property, and with them cycles and deep nesting among items."""

from collections.abc import Collection, Mapping

from md2rdf.core.errors import markup_error
from md2rdf.core.limits import too_deep
from md2rdf.core.rules.microdata import CIRCULAR_ITEMREF, DANGLING_ITEMREF
from md2rdf.core.wording import quote
from md2rdf.html.document import Document
from md2rdf.html.text import tokens
from md2rdf.html.tree import Element, Match
from md2rdf.microdata.items import Item, Property, in_microdata, nested_items

# What one more owner of a property costs, in the budget's characters.
_OWNER_COST = 40
_OPEN = 0  # the height of an item that is still being visited
_TO_ITSELF = "this item's itemref leads to itself"


class References:
    """Finds the items that reach an element through itemref."""

    def __init__(self, document: Document, items: Mapping[Element, Item]) -> None:
        self._document = document
        self._items = items
        self._referrers: dict[Element, list[Item]] = {}
        """By element, the items whose itemref names it."""
        self._reaching: dict[Element, list[Item]] = {document.tree.root.parent: []}
        """By element, the items whose itemref names it or an ancestor, with no other item in between."""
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
                    document.diagnostics.report(
                        DANGLING_ITEMREF,
                        location,
                        f"no element has the id {quote(id)}, so this itemref adds nothing",
                        hint="give that id to the element with the properties, or take it out of itemref",
                    )
                elif items.get(by_id[id]) is item:
                    document.diagnostics.report(CIRCULAR_ITEMREF, location, _TO_ITSELF)
                else:
                    self._referrers.setdefault(by_id[id], []).append(item)

    def owners(self, element: Element, enclosing: Item | None) -> Collection[Item]:
        """Each item that has this element as a property, once."""
        owners = dict.fromkeys([*self._reaching_children_of(element.parent), *self._referrers.get(element, ())])
        self._document.budget.spend(len(owners) * _OWNER_COST)
        if (own := self._items.get(element)) and own in owners:
            del owners[own]
            self._document.diagnostics.report(CIRCULAR_ITEMREF, in_microdata(element.position, "itemref"), _TO_ITSELF)
        if enclosing:
            owners[enclosing] = None
        return owners

    def _reaching_children_of(self, element: Element) -> list[Item]:
        unknown = []
        while element not in self._reaching and element not in self._items:  # itemref does not reach inside an item
            unknown.append(element)
            element = element.parent
        reaching = self._reaching.get(element, [])
        for element in reversed(unknown):
            if element in self._referrers:
                reaching = reaching + self._referrers[element]
                self._document.budget.spend(len(reaching) * _OWNER_COST)
            self._reaching[element] = reaching
        return reaching


class Nesting:
    """Makes items safe to walk: it cuts cycles, and refuses nesting past the limit."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._heights: dict[Item, int] = {}

    def has_seen(self, item: Item) -> bool:
        return item in self._heights

    def explore(self, root: Item) -> None:
        """Visit each item below `root` once, and note how many levels it spans."""
        heights, limits = self._heights, self._document.limits
        pending = [root]
        while pending:
            item = pending[-1]
            if item not in heights:
                heights[item] = _OPEN
                if children := self._children(item):
                    pending.extend(reversed(children))
                else:
                    heights[pending.pop()] = 1
            elif heights[pending.pop()] == _OPEN:
                heights[item] = 1 + max(heights[child] for child in nested_items(item))
                if heights[item] > limits.depth:
                    raise too_deep(limits)

    def _children(self, item: Item) -> list[Item]:
        """The items in this one, after cutting any link back to an item that is still being visited."""
        children = nested_items(item)
        if closing := {child for child in children if self._heights.get(child) == _OPEN}:
            for member in item._members:
                if member.value in closing:
                    self._report_cycle(item, member)
            item._members = [member for member in item._members if member.value not in closing]
            return nested_items(item)
        return children

    def _report_cycle(self, item: Item, member: Property) -> None:
        name = quote(" ".join(member.names or member.reverse_names))
        message = f"through itemref, this item's property {name} leads back to it"
        if self._document.strict:
            raise markup_error(message, item._position)
        self._document.diagnostics.report(
            CIRCULAR_ITEMREF, in_microdata(item._position, "itemref"), f"{message}; that link is cut"
        )
