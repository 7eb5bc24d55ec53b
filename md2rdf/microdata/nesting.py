"""Makes items safe to walk: no circles, and no deeper than the limit."""

from md2rdf.core.errors import MarkupError
from md2rdf.core.findings import quote
from md2rdf.core.limits import too_deep
from md2rdf.core.rules.microdata import CIRCULAR_ITEMREF
from md2rdf.html.document import Document
from md2rdf.microdata.items import Item, Property, in_microdata, nested_items

_OPEN = 0


class Nesting:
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
                    self._report_circle(item, member)
            item._members = [member for member in item._members if member.value not in closing]
            return nested_items(item)
        return children

    def _report_circle(self, item: Item, member: Property) -> None:
        name = quote(" ".join(member.names or member.reverse_names))
        message = f"through itemref, this item's property {name} leads back to it"
        if self._document.strict:
            raise MarkupError(f"line {item._position[0]}: {message}" if item._position else message)
        self._document.notices.report(
            CIRCULAR_ITEMREF, in_microdata(item._position, "itemref"), f"{message}; that link is cut"
        )
