"""A graph as things with properties, each with its place, for showing as a tree or a picture."""

from typing import Any

from md2rdf.core import iris
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.terms import RDF_TYPE, Literal, Statement, Term


def outline(graph: Graph) -> list[dict[str, Any]]:
    """A property has `text`, and `thing` (an index into the list) where its value is described too."""
    numbers: dict[Term, int] = {subject: number for number, subject in enumerate(graph.by_subject)}
    things = []
    for subject, properties in graph.by_subject.items():
        statements = [statement for each in properties.values() for statement in each]
        things.append(
            {
                "id": subject if isinstance(subject, str) else None,
                "types": list(dict.fromkeys(map(_short, graph.types(subject))))[:9],
                "syntax": statements[0].origin.syntax,
                "properties": [
                    _property(each, numbers)
                    for each in statements
                    if each.predicate != RDF_TYPE or not isinstance(each.object, str)
                ],
                **_place(statements[0]),
            }
        )
    return things


def _property(statement: Statement, numbers: dict[Term, int]) -> dict[str, Any]:
    value = statement.object
    return {
        "name": _short(statement.predicate),
        "text": value.text if isinstance(value, Literal) else value if isinstance(value, str) else "",
        "is_url": isinstance(value, str),
        "thing": numbers.get(value),
        **_place(statement),
    }


def _place(statement: Statement) -> dict[str, int | None]:
    line, column = statement.position() or (None, None)
    return {"line": line, "column": None if column is None else column + 1}


def _short(iri: str) -> str:
    return iri.partition("#")[2] or iris.local_name(iri) or iri
