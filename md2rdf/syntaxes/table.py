"""The table of syntaxes. To add one, write its reader and add a row; options, help and partial parsing follow."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from md2rdf.html.tree import BASE, Element, Match, Sought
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
    """The elements that its reader starts from. A page with none of them has nothing in this syntax."""
    reads_inside: Callable[[Element], bool] = lambda element: True
    """Whether the reader needs all of this element's content. Where it does not, less of the page has to be parsed."""
    by_default: bool = True


def _never(element: Element) -> bool:
    return False


SYNTAXES = {
    "microdata": Syntax(microdata.read, items.MATCHES, items.reads_inside),
    "json-ld": Syntax(jsonld.read, block.MATCHES, _never),
    "rdfa": Syntax(rdfa.read, selection.MATCHES, selection.reads_inside),
    "opengraph": Syntax(opengraph.read, opengraph.MATCHES, _never, by_default=False),
}
SYNTAX_NAMES = {"microdata": "Microdata", "json-ld": "JSON-LD", "rdfa": "RDFa", "opengraph": "Open Graph"}
"""As messages write them. Baselines store these in their labels, so they cannot change."""
DEFAULT_SYNTAXES = tuple(name for name, syntax in SYNTAXES.items() if syntax.by_default)


def read_syntaxes(sink: Sink) -> None:
    names = sink.options.syntaxes
    sink.document.tree.expect(BASE + sought_by(names).matches)
    for name in names:
        SYNTAXES[name].read(sink)


@cache
def sought_by(names: tuple[str, ...]) -> Sought:
    syntaxes = [SYNTAXES[name] for name in names]
    matches = tuple(match for syntax in syntaxes for match in syntax.matches)
    return Sought(matches, lambda element: any(syntax.reads_inside(element) for syntax in syntaxes))
