"""Parses a page only as far as its data reaches, where that provably gives the readers the same tree.

After the cut, the bytes spell nothing that a reader selects. So the rest could matter only by changing what came
before, and the parser changes only elements that are still open. A marker at the cut shows which those are.
"""

import os
import re
from collections.abc import Callable

from md2rdf.html.scanning import Scan, is_scannable
from md2rdf.html.tree import Match, Sought, Tree

_LEAST_SAVED = 10_000  # bytes
_ENCODING_PRESCAN = 1024
_DEEPEST = 400  # further down, parsers stop nesting, and the open elements are no longer the marker's ancestors
# No page can know this name, and so none can pass an element of its own off as the marker.
_MARKER = f"end-{os.urandom(8).hex()}"
_MARKER_TAG = f"<{_MARKER}>".encode()
# These speak for the whole page from anywhere in it. A second <html> or <body> adds its attributes to the first.
_PAGE_WIDE = (
    Match(tag="body"),
    Match(tag="html"),
    Match(tag="base"),
    Match(tag="frameset", needs_value=False),
    Match("http-equiv", "content-language"),
)
_DECLARATION = re.compile(rb"<meta[^>]{0,200}charset", re.IGNORECASE)
# A misnested formatting element moves what it holds. Tables and the rest can hide an open one from the marker.
_UNSETTLED = frozenset(
    """a b big code em font i nobr s small strike strong tt u
    applet caption marquee math object select svg table td template th""".split()
)


def tree_within_reach(html: bytes, sought: Sought, parse: Callable[[bytes], Tree], has_encoding: bool) -> Tree | None:
    """None where the whole page must be parsed."""
    if (cut := _cut(html, sought, has_encoding)) is None:
        return None
    tree = parse(html[:cut] + _MARKER_TAG)
    open_elements = tree.open_at(_MARKER)
    if tree.encoding_guessed or open_elements is None or len(open_elements) > _DEEPEST:
        return None
    return None if any(each.tag in _UNSETTLED or sought.reads_inside(each) for each in open_elements) else tree


def _cut(html: bytes, sought: Sought, has_encoding: bool) -> int | None:
    if len(html) < _ENCODING_PRESCAN + _LEAST_SAVED or not is_scannable(html):
        return None
    scan = Scan(html)
    last = max(scan.last_match(_PAGE_WIDE + sought.matches), _ENCODING_PRESCAN)
    cut = _likely_end(html, scan, last)
    if not 0 < cut < len(html) - _LEAST_SAVED or scan.first(b"itemref", 0, cut) >= 0:  # it may name an id anywhere
        return None
    # A guessed encoding depends on all the bytes. Looking for a declaration only spares a parse in vain.
    return cut if has_encoding or _DECLARATION.search(html, 0, cut) else None


def _likely_end(html: bytes, scan: Scan, last: int) -> int:
    """A place after `last` where no property is likely to be open. A bad guess costs only time."""
    tag = html.rfind(b"<", 0, last + 1)
    if html.startswith(b"<script", tag):
        end = scan.first(b"</script>", last)
        return end + len(b"</script>") if end >= 0 else -1
    if html.startswith(b"<body", tag):
        return scan.first(b"<", last + 1)
    return scan.first(b"<script", last + 1)
