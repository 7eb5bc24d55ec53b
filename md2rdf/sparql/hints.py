"""Notes on likely mistakes in a query. To SPARQL, a misspelt term is no error: it only matches nothing."""

from functools import cache
from itertools import islice

from md2rdf.core.findings import printable
from md2rdf.sparql.syntax.iris import iri_of
from md2rdf.sparql.syntax.tokens import Token
from md2rdf.values.spelling import did_you_mean, nearest
from md2rdf.vocab.context import term_name
from md2rdf.vocab.schemaorg import vocabulary

_MAX_HINTS, _LONGEST_SHOWN = 10, 100


def term_hints(iris: list[Token], text: str) -> list[str]:
    """A note for each IRI that is in Schema.org's namespace but not in its vocabulary."""
    unknown: dict[str, str] = {}
    for token in iris:
        name = term_name(iri_of(token))
        # An action's properties have these endings: https://schema.org/docs/actions.html
        if name and name.removesuffix("-input").removesuffix("-output") not in _terms():
            unknown.setdefault(name, text[token.start : token.end])
    return [_hint(name, written) for name, written in islice(unknown.items(), _MAX_HINTS)]


def _hint(name: str, written: str) -> str:
    hint = f"{printable(written[:_LONGEST_SHOWN])} is not a Schema.org term"
    before, found, after = written.rpartition(name)
    names = nearest(name, _terms())
    meant = [printable(before + each + after) if found else f"schema:{each}" for each in names]
    return f"{hint}; {did_you_mean(*meant)}" if meant else hint


@cache
def _terms() -> frozenset[str]:
    known = vocabulary()
    return frozenset([*known.parents, *known.domains, *known.members])
