"""Properties that no item owns. One forgotten itemscope leaves many, so they are reported together."""

from collections.abc import Sequence

from md2rdf.core.findings import quote
from md2rdf.core.rules.microdata import PROPERTY_OUTSIDE_ITEM
from md2rdf.html.document import Document
from md2rdf.html.notices import Notice
from md2rdf.html.tree import Element
from md2rdf.microdata.items import in_microdata

_MOST_NAMED = 3


def report_strays(strays: Sequence[Element], document: Document) -> None:
    """Those in the head describe the page, and those in the body something on it: two scopes are missing."""
    root = document.tree.root
    in_head = [each for each in strays if each == root or each.parent.tag == "head"]
    in_body = [each for each in strays if each != root and each.parent.tag != "head"]
    if in_head:
        document.notices.append(_notice(in_head, root))
    if in_body:
        document.notices.append(_notice(in_body, _nearest_around(in_body, root)))


def _notice(strays: Sequence[Element], scope: Element) -> Notice:
    first = strays[0]
    names = list(dict.fromkeys(map(_name, strays)))
    if len(strays) == 1:
        problem = f"the property {quote(names[0])} is outside any item and is lost"
    else:
        listed = ", ".join(map(quote, names[:_MOST_NAMED])) + (", …" if len(names) > _MOST_NAMED else "")
        problem = f"{len(strays):,} properties ({listed}) are outside any item and are lost"
    line = f" on line {scope.position[0]}" if scope.position else ""
    message = f"{problem}; the likely place for itemscope and itemtype is the <{scope.tag}>{line}"
    location = in_microdata(first.position, "itemprop" if first.attr("itemprop") else "itemprop-reverse")
    return Notice(PROPERTY_OUTSIDE_ITEM, location, message, property=names[0] if len(names) == 1 else None)


def _name(element: Element) -> str:
    return " ".join((element.attr("itemprop") or element.attr("itemprop-reverse") or "").split())


def _nearest_around(elements: Sequence[Element], root: Element) -> Element:
    """They are in tree order, so what holds the first and the last holds them all."""
    around_last = set(_ancestors(elements[-1], root))
    return next((each for each in _ancestors(elements[0], root) if each in around_last), root)


def _ancestors(element: Element, root: Element) -> list[Element]:
    ancestors = []
    while element != root:
        element = element.parent
        ancestors.append(element)
    return ancestors
