"""The formats that an input may have, and how each is recognized."""

import re
from typing import Literal, NamedTuple, TypeAlias


class InputFormat(NamedTuple):
    suffixes: tuple[str, ...]
    media_types: tuple[str, ...]


InputFormatName: TypeAlias = Literal["html", "xhtml", "json-ld", "turtle", "nt", "nq", "trig", "xml"]
INPUT_FORMATS = {
    "html": InputFormat((".html", ".htm", ".shtml"), ("text/html",)),
    "xhtml": InputFormat((".xhtml", ".xht"), ("application/xhtml+xml",)),
    "json-ld": InputFormat((".jsonld", ".json"), ("application/ld+json", "application/json")),
    "turtle": InputFormat((".ttl", ".turtle"), ("text/turtle", "application/x-turtle")),
    "nt": InputFormat((".nt",), ("application/n-triples",)),
    "nq": InputFormat((".nq",), ("application/n-quads",)),
    "trig": InputFormat((".trig",), ("application/trig",)),
    "xml": InputFormat((".rdf", ".owl", ".xml"), ("application/rdf+xml",)),
}
PAGE_FORMATS = ("html", "xhtml")
QUAD_FORMATS = ("nq", "trig")
DATA_FORMATS = tuple(name for name in INPUT_FORMATS if name not in PAGE_FORMATS)
_JSON_START = re.compile(r"""\ufeff?\s*(?:\{\s*["'}/@]|\[\s*[\[{\]])""")
_XML_ROOT = re.compile(r"<([A-Za-z][\w.:-]*)")


def format_of_media_type(media_type: str | None) -> str | None:
    """`media_type` is in lower case, without parameters."""
    return next((name for name, each in INPUT_FORMATS.items() if media_type in each.media_types), None)


def format_of_path(path: str) -> str | None:
    path = path.lower().removesuffix(".gz")
    return next((name for name, each in INPUT_FORMATS.items() if path.endswith(each.suffixes)), None)


def format_of_content(start: str, said: str | None) -> str:
    """An input's format, from its first characters and from what its suffix or Content-Type `said`.

    What was said is trusted, except that XML may be either XHTML or RDF/XML.
    """
    if said not in (None, "xml"):
        return said
    if not said and _JSON_START.match(start):
        return "json-ld"
    root = _XML_ROOT.search(start)
    if said:
        return "xhtml" if root and root[1] == "html" else "xml"
    return "xml" if root and root[1] == "rdf:RDF" else "html"
