"""A graph as things with properties, each with its place, for showing as a tree or a picture."""

from collections.abc import Sequence
from typing import Any

from md2rdf.core import iris
from md2rdf.rdf.terms import RDF_TYPE, Literal, Node, Statement, Term


def outline(statements: Sequence[Statement]) -> list[dict[str, Any]]:
    """A property has `text`, and `thing` (an index into the list) where its value is described too."""
    subjects = dict.fromkeys(each.subject for each in statements)
    numbers: dict[Term, int] = {subject: number for number, subject in enumerate(subjects)}
    things: dict[Node, dict[str, Any]] = {}
    for statement in statements:
        subject, predicate, value, origin, _, _ = statement
        line, column = statement.place() or (None, None)
        place = {"line": line, "column": None if column is None else column + 1}
        if subject not in things:
            id = subject if isinstance(subject, str) else None
            things[subject] = {"id": id, "types": [], "syntax": origin.syntax, "properties": [], **place}
        if predicate == RDF_TYPE and isinstance(value, str):
            things[subject]["types"] = list(dict.fromkeys([*things[subject]["types"], _short(value)][:9]))
            continue
        things[subject]["properties"].append(
            {
                "name": _short(predicate),
                "text": value.text if isinstance(value, Literal) else value if isinstance(value, str) else "",
                "is_url": isinstance(value, str),
                "thing": numbers.get(value),
                **place,
            }
        )
    return list(things.values())


def _short(iri: str) -> str:
    return iri.partition("#")[2] or iris.local_name(iri) or iri
