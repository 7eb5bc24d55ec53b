"""Each element's value: https://html.spec.whatwg.org/multipage/microdata.html#values"""

from md2rdf.core.rules.microdata import MISSING_VALUE
from md2rdf.html.document import Document
from md2rdf.html.text import collapse, own_text
from md2rdf.html.tree import Element
from md2rdf.microdata.items import Kind, in_microdata

_RULES: dict[str, tuple[str, Kind]] = {
    "meta": ("content", Kind.TEXT),
    **dict.fromkeys(("audio", "embed", "iframe", "img", "source", "track", "video"), ("src", Kind.URL)),
    **dict.fromkeys(("a", "area", "link"), ("href", Kind.URL)),
    "object": ("data", Kind.URL),
    **dict.fromkeys(("data", "meter"), ("value", Kind.NUMBER)),
    "time": ("datetime", Kind.TIME),
}
_PROSE, _TEXT, _URL, _TIME = Kind.PROSE, Kind.TEXT, Kind.URL, Kind.TIME
_NO_RULE = ("", _TEXT)


def value_of(element: Element, document: Document) -> tuple[str, Kind, str, str]:
    """The value of an element that is not an item, its kind, the text as written, and the attribute that holds it."""
    attribute, kind = _RULES.get(element.tag, _NO_RULE)
    written = element.attr(attribute) if attribute else None
    if written is not None and kind is _URL:
        return _url(written, attribute, element, document)
    if written is None and not document.strict and (written := element.attr("content")) is not None:
        attribute = "content"
    if written is not None:
        return written if document.strict else collapse(written), _TEXT if kind is _URL else kind, written, attribute
    if kind is _TIME and document.strict:
        written = own_text(document.tree, element)
        return written, kind, written, ""
    if kind is _TIME or not attribute:
        written, text = document.text(element)
        return text, _TIME if kind is _TIME else _PROSE, written, ""
    message = f"<{element.tag}> gives its value in {attribute}, which is missing, so the property is empty"
    hint = f"add {attribute}, or put itemprop on the element that has the value"
    document.diagnostics.report(MISSING_VALUE, in_microdata(element.position), message, hint=hint)
    return "", _TEXT, "", attribute


def is_blank(element: Element, document: Document) -> bool:
    """Whether the element has no value, and no elements inside it that might have been meant for one."""
    attribute, _ = _RULES.get(element.tag, _NO_RULE)
    if any((element.attr(name) or "").strip() for name in (attribute, "content", "data-src") if name):
        return False
    return all(isinstance(node, str) and not node.strip() for node in document.tree.content(element))


def _url(written: str, attribute: str, element: Element, document: Document) -> tuple[str, Kind, str, str]:
    if url := document.urls.resolve_attribute(written):
        return url, _URL, written, attribute
    document.urls.report_unresolved(written, in_microdata(element.position, attribute))
    # The standard gives the empty string. The text is not lost: the RDF has it as a literal.
    empty = document.strict and not document.urls.lacks_base_for(written)
    return "" if empty else written.strip(), Kind.UNRESOLVED_URL, written, attribute
