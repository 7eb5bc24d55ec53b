"""Shapes put in the words in which pyshacl reads them as SHACL does."""

import re
from itertools import count

from md2rdf.rdf.graph import Graph
from md2rdf.rdf.terms import RDF_TYPE, Literal, Term, Triple
from md2rdf.validation.custom.comparisons import CHECKED_BY_US
from md2rdf.validation.custom.paths import path_at, write_path
from md2rdf.validation.custom.shapes import parameter
from md2rdf.validation.names import SH

_LEFT_OUT = frozenset(SH + name for name in (*CHECKED_BY_US, "flags"))
_CLASS_OR_SPACE = re.compile(r"(\\.|\[(?:\\.|[^\]\\])*\])|\s")


def for_pyshacl(shapes: Graph) -> list[Triple]:
    blank_nodes = count(-1, -1)
    triples: list[Triple] = []
    for subject, predicate, value in shapes.triples:
        if predicate == SH + "path":  # pyshacl walks the inverse of a sequence in the wrong order
            value = write_path(path_at(shapes, value), triples, blank_nodes)
        elif predicate == SH + "pattern" and isinstance(value, Literal):
            value = Literal(_with_flags(value.text, parameter(shapes, subject, "flags")))
        elif predicate == SH + "target":  # by which alone pyshacl does not know a shape
            kind = "NodeShape" if parameter(shapes, subject, "path") is None else "PropertyShape"
            triples.append((subject, RDF_TYPE, SH + kind))
        if predicate not in _LEFT_OUT:
            triples.append((subject, predicate, value))
    return triples


def _with_flags(pattern: str, flags: Term | None) -> str:
    """pyshacl knows only i and m."""
    letters = flags.text if isinstance(flags, Literal) else ""
    if "q" in letters:
        pattern = re.escape(pattern)
    elif "x" in letters:
        pattern = _CLASS_OR_SPACE.sub(lambda found: found[1] or "", pattern)
    return "".join(f"(?{letter})" for letter in "ims" if letter in letters) + pattern
