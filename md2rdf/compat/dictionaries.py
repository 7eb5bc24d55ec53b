"""A page as plain dictionaries, in the shapes that meta_oxide gives."""

import warnings
from typing import Any

from md2rdf.core import iris
from md2rdf.html.document import Document
from md2rdf.html.text import collapse
from md2rdf.html.tree import Element, Match
from md2rdf.jsonrepair.strict import with_python_numbers
from md2rdf.microdata.items import Item, check_tree_size
from md2rdf.microdata.reader import read_items
from md2rdf.pages.options import checked_base, checked_options
from md2rdf.pages.record import PageRecord, parse
from md2rdf.rdf.jsonld import expanded_nodes
from md2rdf.syntaxes import opengraph
from md2rdf.syntaxes.jsonld.block import blocks

_RESERVED = {"type": "itemprop:type", "id": "itemprop:id"}
_META = (Match(tag="title"), Match("name", tag="meta"), Match("rel", "canonical", "link"))


def extract_microdata(html: bytes | str, base_url: str | None = None) -> list[dict[str, Any]]:
    """Each top-level item as a flat dictionary. One value is a scalar and several are a list."""
    return _microdata(parse(html, checked_base(base_url), checked_options()))


def extract_all(html: bytes | str, base_url: str | None = None) -> dict[str, Any]:
    """The page under the keys meta, opengraph, twitter, jsonld, microdata, microformats and rdfa."""
    options = checked_options(syntaxes=["rdfa"])
    document = parse(html, checked_base(base_url), options)
    open_graph: dict[str, list[Any]] = {}
    twitter: dict[str, list[Any]] = {}
    for prefix, name, content, _, _ in opengraph.tags(document):
        key = name if prefix in ("og", "twitter") else f"{prefix}:{name}"
        (twitter if prefix == "twitter" else open_graph).setdefault(key, []).append(collapse(content))
    values = [with_python_numbers(value) for block in blocks(document) for value in block.values(document)]
    return {
        "meta": _meta(document),
        "opengraph": _scalars(open_graph),
        "twitter": _scalars(twitter),
        "jsonld": [each for value in values for each in (value if isinstance(value, list) else [value])],
        "microdata": _microdata(document),
        "microformats": _microformats(document),
        "rdfa": expanded_nodes(PageRecord(document, options).graph),
    }


def _microdata(document: Document) -> list[dict[str, Any]]:
    items = read_items(document).top_level
    check_tree_size(items, document.limits)
    return [_flat(item) for item in items]


def _flat(item: Item) -> dict[str, Any]:
    result: dict[str, Any] = {"type": list(item.types)} if item.types else {}
    if item.id is not None:
        result["id"] = item.id
    properties: dict[str, list[Any]] = {}
    for name, values in item.properties.items():
        for value in values:
            properties.setdefault(_RESERVED.get(name, name), []).append(
                value if isinstance(value, str) else _flat(value)
            )
    return result | _scalars(properties)


def _scalars(lists: dict[str, list[Any]]) -> dict[str, Any]:
    return {name: values[0] if len(values) == 1 else values for name, values in lists.items()}


def _meta(document: Document) -> dict[str, str]:
    """The title, the canonical URL, the language and each named meta tag. Of repeated tags the first counts."""
    found: dict[str, str] = {}
    named: dict[str, str] = {}
    for element in document.tree.select(_META):
        if element.tag == "meta":
            name, content = (element.attr("name") or "").strip().lower(), element.attr("content")
            if name and content is not None and name.partition(":")[0] not in opengraph.NAMESPACES:
                named.setdefault(name, collapse(content))
        elif element.tag == "title":
            if not _is_in_svg(element, document):
                found.setdefault("title", document.text(element)[1])
        elif href := (element.attr("href") or "").strip():
            found.setdefault("canonical", iris.resolve(href, document.urls.base) or href)
    if language := document.tree.root.attr("lang"):
        found["language"] = language
    return found | {name: content for name, content in named.items() if name not in found}


def _is_in_svg(element: Element, document: Document) -> bool:
    while element != document.tree.root and element.tag != "svg":
        element = element.parent
    return element.tag == "svg"


def _microformats(document: Document) -> dict[str, list[dict[str, Any]]]:
    """mf2py's items by type. mf2py fetches the URL if its document is empty, so it is always given some text."""
    import mf2py

    by_type: dict[str, list[dict[str, Any]]] = {}
    try:
        items = mf2py.parse(doc=document.source.text or " ", url=document.url)["items"]
    except (ValueError, RecursionError):  # a malformed URL, or deep nesting: the other keys must not be lost
        warnings.warn("mf2py could not read this page's microformats", stacklevel=3)
        return by_type
    for item in items:
        for kind in item["type"]:
            by_type.setdefault(kind, []).append(item)
    return by_type
