"""What an input may be. A new kind is a row here, and a reader in `syntaxes/data_files.py`."""

from typing import NamedTuple


class InputFormat(NamedTuple):
    suffixes: tuple[str, ...]
    media_types: tuple[str, ...]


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


def format_of_media_type(media_type: str | None) -> str | None:
    """`media_type` is in lower case, without parameters."""
    return next((name for name, each in INPUT_FORMATS.items() if media_type in each.media_types), None)


def format_of_path(path: str) -> str | None:
    path = path.lower().removesuffix(".gz")
    return next((name for name, each in INPUT_FORMATS.items() if path.endswith(each.suffixes)), None)
