"""Query results as text, a part at a time: https://www.w3.org/TR/sparql11-overview/#sparql11-results

Oxigraph's own JSON and XML results are not used. They let through characters that a terminal obeys, and its XML loses
carriage returns and is not well-formed where a value has a control character.
"""

import csv
import io
import json
import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from html import escape
from itertools import chain, islice

import pyoxigraph as ox

from md2rdf.core.jsontext import dumps
from md2rdf.pages.formats import FORMATS
from md2rdf.rdf import ntriples
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.rdfxml import xml_text
from md2rdf.rdf.terms import Literal, Term, Triple
from md2rdf.rdf.turtle import is_bare
from md2rdf.sparql.results import QueryResult, plain_text, python_value
from md2rdf.tables.columns import Column, Row
from md2rdf.tables.text import inert

TABLE_TYPES = {
    "json": "application/sparql-results+json",
    "xml": "application/sparql-results+xml",
    "csv": "text/csv",
    "tsv": "text/tab-separated-values",
}
GRAPH_TYPES = {name: FORMATS[name].media_type for name in ("turtle", "nt", "xml", "json-ld")}

MAX_LAID_OUT = 50_000  # triples
_TRIPLES_AT_ONCE = 1_000
_NUMBER = re.compile(r"[+-]?[0-9]+(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?")


def parts(result: QueryResult, format: str, *, raw: bool = False) -> Iterator[str]:
    """`raw` leaves cells as they are, even those that a spreadsheet would run."""
    if result.triples is not None and format not in ("csv", "tsv"):
        return _graph(result.triples, "json-ld" if format == "json" else format)
    if format in ("json", "xml"):
        return _json(result) if format == "json" else _xml(result)
    if result.truth is not None:
        return iter([f"{str(result.truth).lower()}\n"])
    table = as_table(result)
    if not raw:
        table = replace(table, rows=([_inert(term) for term in row] for row in table.rows))
    return _csv(table) if format == "csv" else _tsv(table)


def as_table(result: QueryResult) -> QueryResult:
    """A graph as rows of three columns. Any other result stays as it is."""
    if result.triples is None:
        return result
    return QueryResult(["subject", "predicate", "object"], (list(triple) for triple in result.triples))


def typed_table(result: QueryResult) -> tuple[list[Column], Iterator[Row]]:
    """Any result as the table writers take it, with numbers and dates as such."""
    if result.truth is not None:
        return [Column("boolean")], iter([[result.truth]])
    table = as_table(result)
    return [Column(name) for name in table.columns], ([_cell(term) for term in row] for row in table.rows)


def _cell(term: Term | None) -> object:
    value = python_value(term)
    return plain_text(term) if isinstance(value, float) and not math.isfinite(value) else value  # JSON has no INF


def _inert(term: Term | None) -> Term | None:
    """The term in a form that a spreadsheet will not run. A negative number needs no guard."""
    if isinstance(term, str):
        return inert(term)
    if not isinstance(term, Literal) or (term.datatype and _NUMBER.fullmatch(term.text)):
        return term
    return term._replace(text=inert(term.text))


def _csv(result: QueryResult) -> Iterator[str]:
    line = io.StringIO()
    writer = csv.writer(line)
    rows: Iterable[Iterable[str]] = (map(plain_text, row) for row in result.rows)
    for row in chain([result.columns], rows):
        writer.writerow(row)
        yield line.getvalue()
        line.seek(0)
        line.truncate()


def _tsv(result: QueryResult) -> Iterator[str]:
    def cell(term: Term | None) -> str:
        if term is None:
            return ""
        return term.text if isinstance(term, Literal) and is_bare(term) else _ntriples_term(term)

    yield "\t".join(f"?{name}" for name in result.columns) + "\n"
    for row in result.rows:
        yield "\t".join(map(cell, row)) + "\n"


def _binding(term: Term) -> dict[str, str]:
    if not isinstance(term, Literal):
        return {"type": "uri", "value": term} if isinstance(term, str) else {"type": "bnode", "value": f"b{term}"}
    extra = {"xml:lang": term.language} if term.language else {"datatype": term.datatype} if term.datatype else {}
    return {"type": "literal", "value": term.text, **extra}


def _bindings(result: QueryResult) -> Iterator[dict[str, dict[str, str]]]:
    for row in result.rows:
        yield {name: _binding(term) for name, term in zip(result.columns, row, strict=True) if term is not None}


def _json(result: QueryResult) -> Iterator[str]:
    if result.truth is not None:
        yield dumps({"head": {}, "boolean": result.truth}) + "\n"
        return
    yield f'{{"head": {dumps({"vars": result.columns})}, "results": {{"bindings": ['
    for number, row in enumerate(_bindings(result)):
        yield f", {dumps(row)}" if number else dumps(row)
    yield "]}}\n"


def _xml(result: QueryResult) -> Iterator[str]:
    def element(type: str, value: str, **attributes: str) -> str:
        serialized = "".join(f' {name}="{escape(text)}"' for name, text in attributes.items())
        return f"<{type}{serialized}>{xml_text(value)}</{type}>"

    variables = "".join(f'<variable name="{name}"/>' for name in result.columns)
    yield '<?xml version="1.0" encoding="utf-8"?>\n<sparql xmlns="http://www.w3.org/2005/sparql-results#">\n'
    yield f"<head>{variables}</head>\n"
    if result.truth is not None:
        yield f"<boolean>{str(result.truth).lower()}</boolean>\n</sparql>\n"
        return
    yield "<results>\n"
    for row in _bindings(result):
        bindings = "".join(f'<binding name="{name}">{element(**binding)}</binding>' for name, binding in row.items())
        yield f"<result>{bindings}</result>\n"
    yield "</results>\n</sparql>\n"


def _graph(triples: Iterable[Triple], format: str) -> Iterator[str]:
    """A small graph is laid out as a page is. A large one is written as it comes, unless the format is RDF/XML."""
    rest = iter(triples)
    first = list(islice(rest, MAX_LAID_OUT + 1))
    whole = chain(first, rest)
    if len(first) <= MAX_LAID_OUT or format == "xml":
        return iter([FORMATS[format].write_graph(Graph.of_triples(dict.fromkeys(whole)))])
    lines = (" ".join(map(_ntriples_term, triple)) + " .\n" for triple in whole)
    return _json_ld(lines) if format == "json-ld" else lines  # N-Triples is also Turtle


def _json_ld(lines: Iterator[str]) -> Iterator[str]:
    """Oxigraph turns each batch of N-Triples into a list of nodes, and the lists are joined into one."""
    separator = "[\n"
    while batch := "".join(islice(lines, _TRIPLES_AT_ONCE)):
        nodes = ox.serialize(ox.parse(batch, ox.RdfFormat.N_TRIPLES), format=ox.RdfFormat.JSON_LD)
        for node in json.loads(nodes or b"[]"):
            yield separator + dumps(node)  # which, unlike Oxigraph, escapes what a terminal would obey
            separator = ",\n"
    yield "\n]\n"


def _ntriples_term(term: Term) -> str:
    if not isinstance(term, Literal):
        return f"<{term}>" if isinstance(term, str) else plain_text(term)
    suffix = f"@{term.language}" if term.language else f"^^<{term.datatype}>" if term.datatype else ""
    return f'"{ntriples.escape(term.text)}"{suffix}'
