"""Parses a page only up to the end of its data, where that provably gives the readers the same tree.

We cut the page after the last bytes that could spell something a reader selects. The rest could then matter only by
changing what came before, and a parser changes only the elements that are still open. To learn which those are, we put
a marker tag at the cut and look at its ancestors. If the rest could change any of them, the whole page is parsed.
"""

import os
import re
from collections.abc import Callable
from typing import NamedTuple

from md2rdf.html.scanning import Scan, is_scannable
from md2rdf.html.tree import Match, Sought, Tree

_LEAST_SAVED = 10_000  # bytes
_ENCODING_PRESCAN = 1024
_USUAL_LONGEST_VALUE = 2000
_DEEPEST = 400  # further down, parsers stop nesting, and the open elements are no longer the marker's ancestors
# No page can know this name, and so none can pass an element of its own off as the marker.
_MARKER = f"end-{os.urandom(8).hex()}"
_MARKER_TAG = f"<{_MARKER}>".encode()
# These affect the whole page wherever they stand. A second <html> or <body> adds its attributes to the first.
_PAGE_WIDE = (
    Match(tag="body"),
    Match(tag="html"),
    Match(tag="base"),
    Match(tag="frameset", needs_value=False),
    Match("http-equiv", "content-language"),
)
_DECLARATION = re.compile(rb"<meta[^>]{0,200}charset", re.IGNORECASE)
# The cut is unsafe inside these. A later misnested tag can move the content of those in the first row, and those in
# the second can hide such an open element from the marker's ancestors.
_UNSAFE_AROUND_CUT = frozenset(
    """a b big code em font i nobr s small strike strong tt u
    applet caption marquee math object select svg table td template th""".split()
)


class PartialParse(NamedTuple):
    tree: Tree
    is_partial: bool


def parse_partly(html: bytes, sought: Sought, parse: Callable[[bytes], Tree], has_encoding: bool) -> PartialParse:
    """As much of the page as `sought` needs, which may be all of it."""
    if len(html) < _ENCODING_PRESCAN + _LEAST_SAVED:
        return PartialParse(parse(html), False)
    scan = Scan(html)
    last = scan.last_match(sought.matches + _PAGE_WIDE)
    cut = _likely_end(html, scan, max(last, _ENCODING_PRESCAN))
    is_worth_trying = (
        0 < cut < len(html) - _LEAST_SAVED
        and scan.first(b"itemref", 0, cut) < 0  # an itemref may name an id after the cut
        and (has_encoding or _DECLARATION.search(html, 0, cut))
    )
    del scan  # its copy of the page would add to the peak memory of the parse
    start = parse(b"".join((memoryview(html)[:cut], _MARKER_TAG))) if is_worth_trying else None
    tree = start if start and _is_safe_cut(start, sought) else parse(html)
    return PartialParse(tree, tree is start)


def _likely_end(html: bytes, scan: Scan, last: int) -> int:
    """An offset after `last` where no property is likely to be open, or -1. A bad guess costs only time."""
    tag = html.rfind(b"<", 0, last + 1)
    if html.startswith(b"<script", tag):
        end = scan.first(b"</script>", last)
        return end + len(b"</script>") if end >= 0 else -1
    if html.startswith((b"<body", b"<html"), tag) or scan.first(b"<body", 0, last) < 0:
        return scan.first(b"<", last + 1)
    division = scan.first(b"<div", last + _USUAL_LONGEST_VALUE)
    script = scan.first(b"<script", last + 1, division if division >= 0 else None)
    return script if script >= 0 else division


def _is_safe_cut(tree: Tree, sought: Sought) -> bool:
    """Whether the rest of the page cannot change what the readers see. A guessed encoding depends on every byte."""
    open_elements = tree.open_at(_MARKER)
    if open_elements is None or len(open_elements) > _DEEPEST or tree.encoding_guessed:
        return False
    may_change = any(each.tag in _UNSAFE_AROUND_CUT or sought.reads_inside(each) for each in open_elements)
    return is_scannable(tree.encoding) and not may_change
