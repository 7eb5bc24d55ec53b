"""Open Graph (https://ogp.me/) and Twitter cards, as statements about the page."""

from collections.abc import Iterator
from typing import NamedTuple

from md2rdf.core import iris
from md2rdf.html.document import Document
from md2rdf.html.locations import ElementOrigin, Part
from md2rdf.html.text import collapse, tokens
from md2rdf.html.tree import Element, Match
from md2rdf.rdf.terms import MD2RDF, Literal
from md2rdf.syntaxes.sink import Sink

_OBJECT_TYPES = (
    "article book books business fb fitness game music payment place product profile restaurant video website"
)
NAMESPACES = {
    "og": "http://ogp.me/ns#",
    **{prefix: f"http://ogp.me/ns/{prefix}#" for prefix in _OBJECT_TYPES.split()},
    "twitter": MD2RDF + "twitter:",
}
MATCHES = (Match("property", ":", "meta"), Match("name", ":", "meta"))


class Tag(NamedTuple):
    prefix: str
    name: str
    """What follows the prefix."""
    content: str
    element: Element
    origin: ElementOrigin


def tags(document: Document) -> Iterator[Tag]:
    for element in document.tree.select(MATCHES):
        # Twitter's own examples put the text in a `value` attribute.
        value = Part("content" if element.attr("content") is not None else "value")
        in_property = tokens(element.attr("property") or "")
        for name in dict.fromkeys([*in_property, *tokens(element.attr("name") or "")]):
            prefix, _, rest = name.partition(":")
            if rest and prefix.lower() in NAMESPACES:
                origin = ElementOrigin("opengraph", Part("property" if name in in_property else "name", name), value)
                yield Tag(prefix.lower(), rest, element.attr(value.attribute) or "", element, origin)


def read(sink: Sink) -> None:
    document = sink.document
    holders: dict[Element, Element | None] = {document.tree.root.parent: None}

    def language_holder(element: Element) -> Element | None:
        below = []
        while element not in holders and element.attr("lang") is None:
            below.append(element)
            element = element.parent
        holder = holders.get(element, element)
        holders.update(dict.fromkeys(below, holder))
        return holder

    for prefix, name, content, element, origin in tags(document):
        text = content if document.strict else collapse(content)
        value = Literal(text, None, document.languages.of(element, language_holder(element)))
        sink.add(sink.page_node(), NAMESPACES[prefix] + iris.escape(name), value, origin, element.position, content)
