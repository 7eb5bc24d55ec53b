"""An element's content as an XML or HTML literal."""

from collections.abc import Mapping
from html import escape

from md2rdf.html.document import Document
from md2rdf.html.tree import Element

_VOID = frozenset("area base br col embed hr img input link meta source track wbr".split())
_RAW_TEXT = frozenset({"script", "style", "iframe", "noembed", "noframes", "xmp"})
_NAMESPACES = {"svg": "http://www.w3.org/2000/svg", "math": "http://www.w3.org/1998/Math/MathML"}
_XHTML = "http://www.w3.org/1999/xhtml"


def inner_markup(document: Document, element: Element, xml_prefixes: Mapping[str, str] | None) -> str:
    """HTML where `xml_prefixes` is None. Else XML, whose outermost elements declare their namespaces."""
    tree = document.tree
    as_xml = xml_prefixes is not None
    pieces: list[str] = []

    def write_content(parent: Element) -> None:
        for node in tree.content(parent):
            if isinstance(node, str):
                pieces.append(node if not as_xml and parent.tag in _RAW_TEXT else escape(node, quote=False))
                continue
            attributes = tree.attributes(node)
            if as_xml and (parent is element or node.tag in _NAMESPACES):
                attributes.setdefault("xmlns", _NAMESPACES.get(node.tag, _XHTML))
            if xml_prefixes and parent is element:
                for prefix, iri in sorted(xml_prefixes.items()):
                    attributes.setdefault(f"xmlns:{prefix}", iri)
            written = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items())
            document.budget.spend(len(written))  # now, since each element may repeat thousands of prefixes
            if node.tag in _VOID:
                pieces.append(f"<{node.tag}{written}/>" if as_xml else f"<{node.tag}{written}>")
            else:
                pieces.append(f"<{node.tag}{written}>")
                write_content(node)
                pieces.append(f"</{node.tag}>")

    write_content(element)
    return "".join(pieces)
