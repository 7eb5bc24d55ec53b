"""The syntaxes. A new one is a reader and a row here; the options, the help and the parse-skipping follow from it."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from md2rdf.html.tree import Match
from md2rdf.html.urls import BASE
from md2rdf.microdata import reader as items
from md2rdf.syntaxes import microdata, opengraph
from md2rdf.syntaxes.jsonld import block
from md2rdf.syntaxes.jsonld import reader as jsonld
from md2rdf.syntaxes.rdfa import reader as rdfa
from md2rdf.syntaxes.rdfa import selection
from md2rdf.syntaxes.sink import Sink


class Syntax(NamedTuple):
    read: Callable[[Sink], None]
    matches: tuple[Match, ...]
    """What its reader selects first."""
    words: tuple[bytes, ...]
    """A page that has this syntax spells one of these, the commonest first..."""
    values: tuple[str, str] | None = None
    """...or has an attribute that fits this pattern, with one of these characters in its value."""
    by_default: bool = True


SYNTAXES = {
    "microdata": Syntax(microdata.read, items.MATCHES, (b"itemscope", b"itemprop", b"itemtype")),
    "json-ld": Syntax(jsonld.read, block.MATCHES, (b"ld+json",), ("type", "&")),
    "rdfa": Syntax(rdfa.read, selection.MATCHES, (b"property", b"typeof", b"vocab"), ("re[lv]", ":&")),
    "opengraph": Syntax(opengraph.read, opengraph.MATCHES, (b"property",), ("name", ":&"), by_default=False),
}
DEFAULT_SYNTAXES = tuple(name for name, syntax in SYNTAXES.items() if syntax.by_default)


def read_syntaxes(sink: Sink) -> None:
    names = sink.options.syntaxes
    if len(names) > 1:
        sink.document.tree.expect(_all_matches(names))
    for name in names:
        SYNTAXES[name].read(sink)


@cache
def _all_matches(names: tuple[str, ...]) -> tuple[Match, ...]:
    return BASE + tuple(match for name in names for match in SYNTAXES[name].matches)
