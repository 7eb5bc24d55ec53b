"""The syntaxes. A new one is a module, a row here and a name in `options.SYNTAXES`."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from md2rdf.html.document import BASE
from md2rdf.html.tree import Match
from md2rdf.microdata import reader as items
from md2rdf.syntaxes import microdata, opengraph
from md2rdf.syntaxes.jsonld import block
from md2rdf.syntaxes.jsonld import reader as jsonld
from md2rdf.syntaxes.rdfa import reader as rdfa
from md2rdf.syntaxes.rdfa import selection
from md2rdf.syntaxes.sink import Sink


class _Syntax(NamedTuple):
    read: Callable[[Sink], None]
    matches: tuple[Match, ...]
    """What its reader selects first."""


_TABLE = {
    "microdata": _Syntax(microdata.read, items.MATCHES),
    "json-ld": _Syntax(jsonld.read, block.MATCHES),
    "rdfa": _Syntax(rdfa.read, selection.MATCHES),
    "opengraph": _Syntax(opengraph.read, opengraph.MATCHES),
}


def read_syntaxes(sink: Sink) -> None:
    names = sink.options.syntaxes
    if len(names) > 1:
        sink.document.tree.expect(_all_matches(names))
    for name in names:
        _TABLE[name].read(sink)


@cache
def _all_matches(names: tuple[str, ...]) -> tuple[Match, ...]:
    return BASE + tuple(match for name in names for match in _TABLE[name].matches)
