"""Query results in the W3C's formats: https://www.w3.org/TR/sparql11-overview/#sparql11-results"""

import csv
import io
import re
from collections.abc import Callable, Iterator
from html import escape

from md2rdf.core.errors import UsageError
from md2rdf.core.jsontext import dumps
from md2rdf.pages.formats import FORMATS
from md2rdf.rdf import ntriples
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.rdfxml import xml_text
from md2rdf.rdf.terms import Literal, Term
from md2rdf.rdf.turtle import is_bare
from md2rdf.sparql.results import Result, plain_text, python_value
from md2rdf.tables.columns import Column, Row
from md2rdf.tables.text import inert

TABLE_TYPES = {
    "json": "application/sparql-results+json",
    "xml": "application/sparql-results+xml",
    "csv": "text/csv",
    "tsv": "text/tab-separated-values",
}
GRAPH_TYPES = {name: FORMATS[name].media_type for name in ("turtle", "nt", "xml", "json-ld")}

_NUMBER = re.compile(r"[+-]?[0-9]+(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?")


def written(result: Result, format: str, *, raw: bool = False) -> str:
    """`raw` leaves cells as they are, even those that a spreadsheet would run."""
    if result.triples is not None and format not in ("csv", "tsv"):
        return FORMATS["json-ld" if format == "json" else format].write_graph(Graph.of_triples(result.triples))
    if format not in TABLE_TYPES:
        raise UsageError(f"{format} is for CONSTRUCT and DESCRIBE; for SELECT and ASK choose {', '.join(TABLE_TYPES)}")
    if format in ("json", "xml"):
        return _json(result) if format == "json" else _xml(result)
    if result.truth is not None:
        return f"{str(result.truth).lower()}\n"
    return (_csv if format == "csv" else _tsv)(as_table(result), (lambda term: term) if raw else _inert)


def as_table(result: Result) -> Result:
    if result.triples is None:
        return result
    return Result(["subject", "predicate", "object"], [list(triple) for triple in result.triples])


def typed_table(result: Result) -> tuple[list[Column], Iterator[Row]]:
    """Any result as the table writers take it, with numbers and dates as such."""
    if result.truth is not None:
        return [Column("boolean")], iter([[result.truth]])
    table = as_table(result)
    return [Column(name) for name in table.columns], ([python_value(term) for term in row] for row in table.rows)


def _inert(term: Term | None) -> Term | None:
    if isinstance(term, str):
        return inert(term)
    if not isinstance(term, Literal) or (term.datatype and _NUMBER.fullmatch(term.text)):
        return term
    return term._replace(text=inert(term.text))


def _csv(result: Result, guarded: Callable[[Term | None], Term | None]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([result.columns, *([plain_text(guarded(term)) for term in row] for row in result.rows)])
    return text.getvalue()


def _tsv(result: Result, guarded: Callable[[Term | None], Term | None]) -> str:
    def cell(term: Term | None) -> str:
        if not isinstance(term, Literal):
            return f"<{term}>" if isinstance(term, str) else plain_text(term)
        if is_bare(term):
            return term.text
        suffix = f"@{term.language}" if term.language else f"^^<{term.datatype}>" if term.datatype else ""
        return f'"{ntriples.escape(term.text)}"{suffix}'

    rows = [[f"?{name}" for name in result.columns], *([cell(guarded(term)) for term in row] for row in result.rows)]
    return "".join("\t".join(row) + "\n" for row in rows)


def _binding(term: Term) -> dict[str, str]:
    if not isinstance(term, Literal):
        return {"type": "uri", "value": term} if isinstance(term, str) else {"type": "bnode", "value": f"b{term}"}
    extra = {"xml:lang": term.language} if term.language else {"datatype": term.datatype} if term.datatype else {}
    return {"type": "literal", "value": term.text, **extra}


def _bindings(result: Result) -> list[dict[str, dict[str, str]]]:
    return [
        {name: _binding(term) for name, term in zip(result.columns, row, strict=True) if term is not None}
        for row in result.rows
    ]


def _json(result: Result) -> str:
    if result.truth is not None:
        return dumps({"head": {}, "boolean": result.truth}) + "\n"
    return dumps({"head": {"vars": result.columns}, "results": {"bindings": _bindings(result)}}) + "\n"


def _xml(result: Result) -> str:
    def element(type: str, value: str, **attributes: str) -> str:
        spelt = "".join(f' {name}="{escape(text)}"' for name, text in attributes.items())
        return f"<{type}{spelt}>{xml_text(value)}</{type}>"

    variables = "".join(f'<variable name="{name}"/>' for name in result.columns)
    rows = [
        "".join(f'<binding name="{name}">{element(**binding)}</binding>' for name, binding in row.items())
        for row in _bindings(result)
    ]
    body = "<results>\n" + "".join(f"<result>{row}</result>\n" for row in rows) + "</results>"
    if result.truth is not None:
        body = f"<boolean>{str(result.truth).lower()}</boolean>"
    return (
        '<?xml version="1.0" encoding="utf-8"?>\n<sparql xmlns="http://www.w3.org/2005/sparql-results#">\n'
        f"<head>{variables}</head>\n{body}\n</sparql>\n"
    )
