"""From a tree to items: https://html.spec.whatwg.org/multipage/microdata.html#associating-names-with-items

The standard crawls down from each item. It comes to the same, in one pass, to look up from each property:
its owners are the nearest item around it and the items whose itemref reaches it.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from md2rdf.core.findings import quote
from md2rdf.core.rules.microdata import ITEM_WITHOUT_OWNER, TYPE_WITHOUT_SCOPE
from md2rdf.html.document import Document
from md2rdf.html.text import tokens
from md2rdf.html.tree import Element, Match
from md2rdf.microdata.itemref import References
from md2rdf.microdata.items import Item, Kind, Property, in_microdata
from md2rdf.microdata.nesting import Nesting
from md2rdf.microdata.strays import report_strays
from md2rdf.microdata.values import value_of

MATCHES = tuple(Match(name, needs_value=False) for name in ("itemprop", "itemscope", "itemtype", "itemprop-reverse"))

_ITEM = Kind.ITEM

_Scope: TypeAlias = tuple[Item | None, Element | None, int, bool]
"""Inside an element: the item, the element that states the language, the depth, and whether itemscope was forgotten."""


class Items(NamedTuple):
    top_level: list[Item]
    unowned: list[Item]
    """The top-level items that are not reached through another's itemprop-reverse."""


def read_items(document: Document) -> Items:
    elements = document.tree.select(MATCHES)
    return _Reader(document, elements).read() if elements else Items([], [])


def reads_inside(element: Element) -> bool:
    has_name = element.attr("itemprop") is not None or element.attr("itemprop-reverse") is not None
    return has_name and element.attr("itemscope") is None


class _Reader:
    def __init__(self, document: Document, elements: Sequence[Element]) -> None:
        self._document = document
        self._elements = elements
        self._items = {element: self._item(element) for element in elements if element.attr("itemscope") is not None}
        self._references = References(document, self._items)
        self._scopes: dict[Element, _Scope] = {document.tree.root.parent: (None, None, 0, False)}
        self._owned: set[Item] = set()
        self._strays: list[Element] = []

    def _item(self, element: Element) -> Item:
        id = written = element.attr("itemid")
        urls = self._document.urls
        if written is not None and not (id := urls.resolve_id(written)):
            urls.report_unresolved(written, in_microdata(element.position, "itemid"))
            id = written.strip() if urls.lacks_base_for(written) else None
        return Item(tokens(element.attr("itemtype") or ""), id, element.position)

    def read(self) -> Items:
        document, scopes = self._document, self._scopes
        deepest = 0
        for element in self._elements:
            parent = element.parent
            owner, holder, depth, forgotten = scopes.get(parent) or self._scope_inside(parent)
            if element.attr("lang") is not None:
                holder = element
            item = self._items.get(element)
            if item is None and element.attr("itemtype") is not None:
                forgotten = True
                location = in_microdata(element.position, "itemtype")
                document.notices.report(TYPE_WITHOUT_SCOPE, location, "itemtype is ignored without itemscope")
            scopes[element] = (item or owner, holder, depth + 1, forgotten)
            if depth >= deepest:
                deepest = depth + 1
                document.check_depth(element, deepest)
            self._add_property(element, item, owner, holder, forgotten)
        if self._strays:
            report_strays(self._strays, document)
        # Only itemref can make a circle, or nest items deeper than their elements.
        top_level = self._top_level(needs_walk=self._references.in_use or deepest > document.limits.depth)
        return Items(top_level, [item for item in top_level if item not in self._owned])

    def _scope_inside(self, element: Element) -> _Scope:
        """For an element without Microdata of its own. Each ancestor is looked at once."""
        scopes = self._scopes
        unknown = []
        while element not in scopes:
            unknown.append(element)
            element = element.parent
        owner, holder, depth, forgotten = scope = scopes[element]
        for element in reversed(unknown):
            depth += 1
            if element.attr("lang") is not None:
                holder = element
            scope = scopes[element] = (owner, holder, depth, forgotten)
        return scope

    def _add_property(
        self, element: Element, item: Item | None, owner: Item | None, holder: Element | None, forgotten: bool
    ) -> None:
        document = self._document
        names = tokens(names_text) if (names_text := element.attr("itemprop")) else ()
        reverse_names = tokens(names_text) if (names_text := element.attr("itemprop-reverse")) else ()
        if not names and not reverse_names:
            return
        owners = self._references.owners(element, owner) if self._references.in_use else (owner,) if owner else ()
        if not owners:
            if item is None and not forgotten:
                self._strays.append(element)
            return
        if item is None:
            value, kind, written, attribute = value_of(element, document)
            language = document.languages.of(element, holder)
            member = Property(names, reverse_names, value, kind, written, language, element.position, attribute)
        else:
            member = Property(names, reverse_names, item, _ITEM, None, None, item._position, "")
            self._owned.add(item)
        for each in owners:
            each._members.append(member)

    def _top_level(self, *, needs_walk: bool) -> list[Item]:
        """Cut circles, check the depth, and deal with the items that nothing leads to."""
        document = self._document
        nesting = Nesting(document)
        top_level = set()
        dependants = []
        for element, item in self._items.items():
            if element.attr("itemprop") is None:
                top_level.add(item)
            if item in self._owned:
                dependants.append(item)
                continue
            if needs_walk:
                nesting.explore(item)
            if item not in top_level:
                self._report_ownerless(element)
                if not document.strict:
                    top_level.add(item)
        for item in dependants if needs_walk else ():
            if not nesting.has_seen(item):  # it hangs from a circle with no way in
                nesting.explore(item)
                top_level.add(item)
                self._owned.remove(item)
        return [item for item in self._items.values() if item in top_level]

    def _report_ownerless(self, element: Element) -> None:
        fate = "is dropped" if self._document.strict else "is kept as a top-level item"
        name = (element.attr("itemprop") or "").strip()
        problem = f"has itemprop {quote(name)} but no owner" if name else "has an empty itemprop"
        location = in_microdata(element.position, "itemprop")
        self._document.notices.report(ITEM_WITHOUT_OWNER, location, f"this item {problem}, and {fate}")
