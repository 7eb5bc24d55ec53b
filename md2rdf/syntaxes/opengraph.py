"""Open Graph (https://ogp.me/) and Twitter cards, as statements about the page."""

from collections.abc import Iterator

from md2rdf.core import iris
from md2rdf.html.document import Document
from md2rdf.html.text import collapse, tokens
from md2rdf.html.tree import Element, Match
from md2rdf.rdf.terms import MD2RDF, ElementOrigin, Literal
from md2rdf.syntaxes.sink import Sink

_OBJECT_TYPES = (
    "article book books business fb fitness game music payment place product profile restaurant video website"
)
NAMESPACES = {
    "og": "http://ogp.me/ns#",
    **{prefix: f"http://ogp.me/ns/{prefix}#" for prefix in _OBJECT_TYPES.split()},
    "twitter": MD2RDF + "twitter:",
}
_ORIGIN = ElementOrigin("opengraph")
MATCHES = (Match("property", ":", "meta"), Match("name", ":", "meta"))


def tags(document: Document) -> Iterator[tuple[str, str, str, Element]]:
    """Each tag's prefix, the rest of its name, its content and its element."""
    for element in document.tree.select(MATCHES):
        content = element.attr("content")
        if content is None:
            content = element.attr("value")  # Twitter's own examples used it
        for name in tokens(f"{element.attr('property') or ''} {element.attr('name') or ''}"):
            prefix, _, rest = name.partition(":")
            if rest and prefix.lower() in NAMESPACES:
                yield prefix.lower(), rest, content or "", element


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

    for prefix, name, content, element in tags(document):
        text = content if document.strict else collapse(content)
        value = Literal(text, None, document.language(element, language_holder(element)))
        sink.add(sink.page_node(), NAMESPACES[prefix] + iris.escape(name), value, _ORIGIN, element.position, content)
