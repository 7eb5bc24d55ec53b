"""Reports elements that have itemprop but belong to no item, and types that start none."""

import html
import re
from collections.abc import Sequence
from dataclasses import replace

from md2rdf.core.findings import Rule
from md2rdf.core.iris import local_name
from md2rdf.core.rules.microdata import EMPTY_LEFTOVER, ITEM_WITHOUT_OWNER, PROPERTY_OUTSIDE_ITEM, TYPE_WITHOUT_SCOPE
from md2rdf.core.wording import quote
from md2rdf.html.diagnostics import Diagnostic, Related
from md2rdf.html.document import Document
from md2rdf.html.tree import Element, Tree
from md2rdf.microdata.items import in_microdata
from md2rdf.microdata.values import is_blank

_MOST_NAMED = 3
_OF_PRODUCTS = frozenset({"offers", "brand", "review", "reviews", "aggregateRating"})
_OF_PREVIEWS = frozenset({"name", "description", "image"})
_END_OF_HEAD = re.compile("</head>|<body", re.IGNORECASE)
_HARMLESS_REPEAT = replace(PROPERTY_OUTSIDE_ITEM, severity="info")
_ONCE_FOR_A_THING = ("name", "headline")
# None of these holds a whole thing, so itemscope on one would cut its properties off from the rest.
_PARTS = frozenset("ul ol dl table thead tbody tr p span a time b i em strong small h1 h2 h3 h4 h5 h6".split())


def report_ownerless_items(elements: Sequence[Element], document: Document) -> None:
    """Items of one type and itemprop share a template, as a page's comments do, so they are reported together."""
    alike: dict[tuple[str, str], list[Element]] = {}
    for each in elements:
        thing = local_name((each.attr("itemtype") or "").strip()) or "item"
        alike.setdefault((thing, (each.attr("itemprop") or "").strip()), []).append(each)
    for (thing, name), group in alike.items():
        document.diagnostics.append(_about_items(thing, name, group, strict=document.strict))


def _about_items(thing: str, name: str, elements: Sequence[Element], *, strict: bool) -> Diagnostic:
    if name:
        owner = "no product or other thing" if name in _OF_PRODUCTS else "nothing"
        message = f"this {thing} is attached to {owner}: it has itemprop {quote(name)}, but is inside no itemscope"
        hint = "move it inside the element whose itemscope it belongs to, or remove itemprop if it stands alone"
    else:
        message, hint = f"this {thing} has an empty itemprop, so some readers drop it", "remove the itemprop"
    if strict:
        message += "; it is dropped"
    return _for_all(elements, "itemprop", ITEM_WITHOUT_OWNER, message, hint)


def report_unscoped_types(elements: Sequence[Element], document: Document) -> None:
    """One finding for each itemtype that is given without itemscope."""
    alike: dict[str | None, list[Element]] = {}
    for each in elements:
        alike.setdefault(each.attr("itemtype"), []).append(each)
    for group in alike.values():
        message, hint = "itemtype is ignored without itemscope", "add itemscope beside it"
        if all(each.attr("typeof") for each in group):
            hint = "typeof gives the type already, so remove itemtype, or add itemscope if itemprop is used inside"
        else:
            message += ", so this element describes nothing"
        document.diagnostics.append(_for_all(group, "itemtype", TYPE_WITHOUT_SCOPE, message, hint))


def _for_all(elements: Sequence[Element], attribute: str, rule: Rule, message: str, hint: str) -> Diagnostic:
    first, *others = (in_microdata(each.position, attribute) for each in elements[: 1 + _MOST_NAMED])
    if others:
        message += f"; the same goes for {len(elements) - 1:,} more"
    return Diagnostic(rule, first, message, hint=hint, related=tuple(Related(each, "another one") for each in others))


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
        elif group is in_head and _only_repeat_the_head(group, document):
            hint = "the head's other tags say the same, so the itemprop can be removed"
            document.diagnostics.append(_diagnostic(group, hint)._replace(rule=_HARMLESS_REPEAT))
        else:
            hint = _likely_place(root) if group is in_head else _hint(group, document.tree)
            document.diagnostics.append(_diagnostic(group, hint))


def _only_repeat_the_head(properties: Sequence[Element], document: Document) -> bool:
    """Whether each is a name, description or picture that the head also gives in a form that is read."""
    if not all(each.tag == "meta" and _name(each) in _OF_PREVIEWS for each in properties):
        return False
    # The text is searched, because a partly parsed tree may end before the head does.
    head = html.unescape(_END_OF_HEAD.split(document.source.text, maxsplit=1)[0])
    values = [each.attr("content") for each in properties if not (each.attr("name") or each.attr("property"))]
    if len(values) > len(_OF_PREVIEWS):
        return False
    return all(head.count(f'"{value}"') > values.count(value) or f">{value}</title>" in head for value in values)


def _diagnostic(properties: Sequence[Element], hint: str) -> Diagnostic:
    first = properties[0]
    names = list(dict.fromkeys(map(_name, properties)))
    if len(properties) == 1:
        problem = f"the property {quote(names[0])} is outside any itemscope, so search engines ignore it"
    else:
        listed = ", ".join(map(quote, names[:_MOST_NAMED])) + (", …" if len(names) > _MOST_NAMED else "")
        problem = f"{len(properties):,} properties ({listed}) are outside any itemscope, so search engines ignore them"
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


def _hint(properties: Sequence[Element], tree: Tree) -> str:
    root = tree.root
    for name in _ONCE_FOR_A_THING:
        if len(named := [each for each in properties if _name(each) == name]) > 1:
            around = _common_ancestor(named[:2], root)
            first = next((each for each in _ancestors(named[0], root) if each != root and each.parent == around), None)
            example = f", such as {_described(first)}" if first else ""
            return f"they describe several things, so put itemscope and itemtype on an element around each{example}"
    before = _previous_sibling(properties[0], tree)
    if before is not None and before.attr("itemscope") is not None and properties[-1].parent == before.parent:
        return f"the item of {_described(before)} ends just before, so move the markup inside it if it belongs there"
    scope = _common_ancestor(properties, root)
    while scope != root and scope.tag in _PARTS:
        scope = scope.parent
    return _likely_place(scope)


def _previous_sibling(element: Element, tree: Tree) -> Element | None:
    siblings = [each for each in tree.content(element.parent) if not isinstance(each, str)]
    index = siblings.index(element)
    return siblings[index - 1] if index else None


def _likely_place(scope: Element) -> str:
    return f"the likely place for itemscope and itemtype is {_described(scope)}"


def _described(element: Element) -> str:
    return f"the <{element.tag}>" + (f" on line {element.position[0]}" if element.position else "")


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
