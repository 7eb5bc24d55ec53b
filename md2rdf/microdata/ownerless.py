"""Reports elements that have itemprop but belong to no item."""

from collections.abc import Sequence

from md2rdf.core.findings import quote
from md2rdf.core.rules.microdata import EMPTY_LEFTOVER, ITEM_WITHOUT_OWNER, PROPERTY_OUTSIDE_ITEM
from md2rdf.html.diagnostics import Diagnostic
from md2rdf.html.document import Document
from md2rdf.html.tree import Element
from md2rdf.microdata.items import in_microdata
from md2rdf.microdata.values import is_blank

_MOST_NAMED = 3


def report_ownerless_item(element: Element, document: Document) -> None:
    fate = "is dropped" if document.strict else "is kept as a top-level item"
    name = (element.attr("itemprop") or "").strip()
    problem = f"has itemprop {quote(name)} but no owner" if name else "has an empty itemprop"
    location = in_microdata(element.position, "itemprop")
    document.diagnostics.report(ITEM_WITHOUT_OWNER, location, f"this item {problem}, and {fate}")


def report_ownerless_properties(properties: Sequence[Element], document: Document) -> None:
    """One forgotten itemscope leaves many properties without an owner, so they are reported together.

    Those in the head describe the page, and those in the body something on it, so each group gets its own finding.
    """
    root = document.tree.root
    in_head = [each for each in properties if each == root or each.parent.tag == "head"]
    in_body = [each for each in properties if each != root and each.parent.tag != "head"]
    for group in filter(None, (in_head, in_body)):
        if all(is_blank(each, document) for each in group):
            document.diagnostics.append(_about_leftovers(group))
        else:
            document.diagnostics.append(_diagnostic(group, root if group is in_head else _common_ancestor(group, root)))


def _diagnostic(properties: Sequence[Element], scope: Element) -> Diagnostic:
    first = properties[0]
    names = list(dict.fromkeys(map(_name, properties)))
    if len(properties) == 1:
        problem = f"the property {quote(names[0])} is outside any item and is lost"
    else:
        listed = ", ".join(map(quote, names[:_MOST_NAMED])) + (", …" if len(names) > _MOST_NAMED else "")
        problem = f"{len(properties):,} properties ({listed}) are outside any item and are lost"
    line = f" on line {scope.position[0]}" if scope.position else ""
    hint = f"the likely place for itemscope and itemtype is the <{scope.tag}>{line}"
    location = in_microdata(first.position, "itemprop" if first.attr("itemprop") else "itemprop-reverse")
    name = names[0] if len(names) == 1 else None
    return Diagnostic(PROPERTY_OUTSIDE_ITEM, location, problem, property=name, hint=hint)


def _about_leftovers(elements: Sequence[Element]) -> Diagnostic:
    first = elements[0]
    which = f"the <{first.tag}> with itemprop {quote(_name(first))}"
    which += " is" if len(elements) == 1 else f" and {len(elements) - 1:,} more are"
    location = in_microdata(first.position, "itemprop" if first.attr("itemprop") else "itemprop-reverse")
    message = f"{which} empty and outside any item, so no data is lost"
    return Diagnostic(EMPTY_LEFTOVER, location, message, hint="the itemprop can be removed")


def _name(element: Element) -> str:
    return " ".join((element.attr("itemprop") or element.attr("itemprop-reverse") or "").split())


def _common_ancestor(elements: Sequence[Element], root: Element) -> Element:
    """The nearest common ancestor. The elements are in tree order, so the first and the last decide it."""
    around_last = set(_ancestors(elements[-1], root))
    return next((each for each in _ancestors(elements[0], root) if each in around_last), root)


def _ancestors(element: Element, root: Element) -> list[Element]:
    ancestors = []
    while element != root:
        element = element.parent
        ancestors.append(element)
    return ancestors
