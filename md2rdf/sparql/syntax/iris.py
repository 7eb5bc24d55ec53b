"""The whole IRI that each name in a query stands for."""

import re

import pyoxigraph as ox

from md2rdf.core.errors import QueryError
from md2rdf.core.findings import quote, with_hint
from md2rdf.rdf.layout import PREFIXES
from md2rdf.sparql.errors import syntax_error
from md2rdf.sparql.syntax.tokens import Kind, Token, advice_on

_MAX_CHARACTERS = 50_000_000
_SCHEME = re.compile("<[A-Za-z][A-Za-z0-9+.-]*:")


class Names:
    """The prefixes and the base of one query, as far as it has been read."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._prefixes = dict(PREFIXES)
        self._base: str | None = None
        self._characters = 0

    def declare(self, prefix: Token | None, iri: Token) -> None:
        """Record a PREFIX declaration or, without a prefix, a BASE."""
        if prefix:
            self._prefixes[prefix.text[:-1]] = iri_of(self.resolved(iri))
        else:
            self._base = iri_of(self.resolved(iri))

    def resolved(self, token: Token) -> Token:
        """An IRI or a prefixed name as an absolute IRI without escapes."""
        try:
            iri = ox.NamedNode(self._expanded(token)).value
        except (SyntaxError, ValueError):
            problem = f"{quote(self._text[token.start : token.end])} is not a valid, absolute IRI"
            raise syntax_error(with_hint(problem, advice_on(iri_of(token), "")), self._text, token.start) from None
        self._characters += len(iri)  # a long prefix that is used many times would otherwise fill the memory
        if self._characters > _MAX_CHARACTERS:
            raise QueryError(f"the query's IRIs are longer than {_MAX_CHARACTERS:,} characters in all")
        return Token(Kind.IRI, f"<{iri}>", token.start, token.end)

    def _expanded(self, token: Token) -> str:
        if token.kind is Kind.PREFIXED_NAME:
            prefix, _, name = token.text.partition(":")
            if prefix not in self._prefixes:
                problem = with_hint(f"the prefix {prefix}: is not declared", advice_on(name, ""))
                raise syntax_error(problem, self._text, token.start)
            return self._prefixes[prefix] + name.replace("\\", "")
        if _SCHEME.match(token.text) and "\\" not in token.text:
            return iri_of(token)
        # Turtle has SPARQL's escapes and resolves relative IRIs in the same way, so its parser does both for us.
        [quad] = ox.parse(f"_:s {token.text} _:o .", ox.RdfFormat.TURTLE, base_iri=self._base)
        return str(quad.predicate.value)


def iri_of(token: Token) -> str:
    return token.text[1:-1]
