"""What a query gives, as terms and as ordinary Python values."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

import pyoxigraph as ox

from md2rdf.rdf.terms import XSD, Literal, Term, Triple
from md2rdf.values.python import query_value

_STRING = ox.NamedNode(XSD + "string")


@dataclass
class QueryResult:
    """`truth` for ASK, `triples` for CONSTRUCT and DESCRIBE, else `columns` and `rows`.

    Rows and triples are worked out as they are read, so they can be read only once.
    """

    columns: list[str] = field(default_factory=list)
    rows: Iterable[list[Term | None]] = ()
    truth: bool | None = None
    triples: Iterable[Triple] | None = None
    notes: list[str] = field(default_factory=list)

    def collected(self) -> "QueryResult":
        """The same result with all its rows, or its distinct triples, read into a list."""
        triples = None if self.triples is None else list(dict.fromkeys(self.triples))
        return replace(self, rows=list(self.rows), triples=triples)


def literal_of(value: ox.Literal) -> Literal:
    language, datatype = value.language, value.datatype
    return Literal(value.value, None if language or datatype == _STRING else datatype.value, language)


def python_value(term: Term | None) -> Any:
    """A number, date or the like where Python has a type for the literal, and otherwise text."""
    if isinstance(term, Literal):
        return query_value(term)
    return None if term is None else plain_text(term)


def plain_text(term: Term | None) -> str:
    if isinstance(term, Literal):
        return term.text
    return f"_:b{term}" if isinstance(term, int) else term or ""
