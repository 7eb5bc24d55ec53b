"""From a tree to items: https://html.spec.whatwg.org/multipage/microdata.html#associating-names-with-items

The standard searches downward from each item. We get the same result in one pass by looking upward from each
property: its owners are the nearest item around it and the items whose itemref reaches it.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from md2rdf.html.document import Document
from md2rdf.html.text import tokens
from md2rdf.html.tree import Element, Match
from md2rdf.microdata.itemref import Nesting, References
from md2rdf.microdata.items import Item, Kind, Property, in_microdata
from md2rdf.microdata.ownerless import report_ownerless_items, report_ownerless_properties, report_unscoped_types
from md2rdf.microdata.values import value_of

MATCHES = tuple(Match(name, needs_value=False) for name in ("itemprop", "itemscope", "itemtype", "itemprop-reverse"))

_ITEM = Kind.ITEM

_Scope: TypeAlias = tuple[Item | None, Element | None, int, bool]
"""What holds inside an element: the nearest item, the nearest element with `lang`, the depth, and whether an ancestor
has itemtype without itemscope. It is a plain tuple for speed."""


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
        self._ownerless: list[Element] = []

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
        unscoped = []
        for element in self._elements:
            parent = element.parent
            owner, with_lang, depth, lacks_scope = scopes.get(parent) or self._scope_inside(parent)
            if element.attr("lang") is not None:
                with_lang = element
            item = self._items.get(element)
            if item is None and element.attr("itemtype") is not None:
                lacks_scope = True
                unscoped.append(element)
            scopes[element] = (item or owner, with_lang, depth + 1, lacks_scope)
            if depth >= deepest:
                deepest = depth + 1
                document.check_depth(element, deepest)
            self._add_property(element, item, owner, with_lang, lacks_scope)
        report_unscoped_types(unscoped, document)
        if self._ownerless:
            report_ownerless_properties(self._ownerless, document)
        # Only itemref can make a cycle, or nest items deeper than their elements.
        top_level = self._top_level(needs_walk=self._references.in_use or deepest > document.limits.depth)
        return Items(top_level, [item for item in top_level if item not in self._owned])

    def _scope_inside(self, element: Element) -> _Scope:
        """The scope of an element without Microdata of its own. Scopes are kept, so each ancestor is visited once."""
        scopes = self._scopes
        unknown = []
        while element not in scopes:
            unknown.append(element)
            element = element.parent
        owner, with_lang, depth, lacks_scope = scope = scopes[element]
        for element in reversed(unknown):
            depth += 1
            if element.attr("lang") is not None:
                with_lang = element
            scope = scopes[element] = (owner, with_lang, depth, lacks_scope)
        return scope

    def _add_property(
        self, element: Element, item: Item | None, owner: Item | None, with_lang: Element | None, lacks_scope: bool
    ) -> None:
        document = self._document
        names = tokens(names_text) if (names_text := element.attr("itemprop")) else ()
        reverse_names = tokens(names_text) if (names_text := element.attr("itemprop-reverse")) else ()
        if not names and not reverse_names:
            return
        owners = self._references.owners(element, owner) if self._references.in_use else (owner,) if owner else ()
        if not owners:
            if item is None and not lacks_scope:  # the missing itemscope has been reported already
                self._ownerless.append(element)
            return
        if item is None:
            value, kind, written, attribute = value_of(element, document)
            language = document.languages.of(element, with_lang)
            member = Property(names, reverse_names, value, kind, written, language, element.position, attribute)
        else:
            member = Property(names, reverse_names, item, _ITEM, None, None, item._position, "")
            self._owned.add(item)
        for each in owners:
            each._members.append(member)

    def _top_level(self, *, needs_walk: bool) -> list[Item]:
        """The top-level items. On the way it cuts cycles, checks the depth, and reports items without an owner."""
        document = self._document
        nesting = Nesting(document)
        top_level = set()
        dependants = []
        ownerless = []
        for element, item in self._items.items():
            if element.attr("itemprop") is None:
                top_level.add(item)
            if item in self._owned:
                dependants.append(item)
                continue
            if needs_walk:
                nesting.explore(item)
            if item not in top_level:
                ownerless.append(element)
                if not document.strict:
                    top_level.add(item)
        report_ownerless_items(ownerless, document)
        for item in dependants if needs_walk else ():
            if not nesting.has_seen(item):  # it is in or below a cycle that no top-level item leads to
                nesting.explore(item)
                top_level.add(item)
                self._owned.remove(item)
        return [item for item in self._items.values() if item in top_level]
