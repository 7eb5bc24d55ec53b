"""What kinds of value a property of Schema.org or of Open Graph expects."""

import re

from md2rdf.syntaxes.opengraph import NAMESPACES
from md2rdf.values import ranges
from md2rdf.values.ranges import Range

_OPEN_GRAPH = tuple(NAMESPACES.values())
_OPEN_GRAPH_URL = re.compile(r".*[#:](?:url|secure_url|image|image:src|audio|video)")


def range_of(predicate: str) -> Range | None:
    return ranges.range_of(predicate) or _open_graph_range(predicate)


def _open_graph_range(predicate: str) -> Range | None:
    if not predicate.startswith(_OPEN_GRAPH):
        return None
    if predicate.endswith(":amount"):
        return Range(frozenset({"Price"}), {})
    if predicate.endswith(":currency"):
        return Range(frozenset({"Text"}), {}, is_currency=True)
    if predicate.endswith("_time"):
        return Range(frozenset({"Moment"}), {})
    return Range(frozenset({"URL"}), {}) if _OPEN_GRAPH_URL.fullmatch(predicate) else None
