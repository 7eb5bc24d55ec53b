"""Shapes and vocabularies, read as any other data file is. Nothing is fetched."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import rdflib

from md2rdf.core.errors import Error, UsageError, cause
from md2rdf.core.input_formats import DATA_FORMATS, format_of_content, format_of_path
from md2rdf.core.options import StrPath
from md2rdf.core.rules.jsonld import REMOTE_CONTEXT
from md2rdf.html.local_files import LocalFile
from md2rdf.pages.options import checked_options
from md2rdf.pages.record import read_page
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.rdflib_terms import triples_of
from md2rdf.rdf.terms import Literal, Statement, Term, typed

RdfSource = StrPath | rdflib.Graph


class CustomFile(NamedTuple):
    name: str
    graph: Graph

    def place(self, statement: Statement) -> str:
        position = statement.position()
        return f"{self.name}:{position[0]}" if position else self.name


def read_files(sources: Iterable[RdfSource], what: str) -> list[CustomFile]:
    """No two files share a blank node. `what` is "shapes" or "vocabulary", for messages."""
    numbers: dict[tuple[int, int], int] = {}

    def apart(term: Term, file: int) -> Term:
        if isinstance(term, int):
            return numbers.setdefault((file, term), len(numbers))
        return typed(term.text, term.datatype) if isinstance(term, Literal) and term.datatype else term

    files = []
    for number, source in enumerate(sources):
        if isinstance(source, rdflib.Graph):
            name, graph = "the given graph", Graph.of_triples(triples_of(source))
        else:
            name, graph = str(source), _read(Path(source), what)
        statements = [
            each._replace(subject=apart(each.subject, number), object=apart(each.object, number))  # type: ignore[arg-type]
            for each in graph.statements
        ]
        files.append(CustomFile(name, Graph(name, statements)))
    return files


def _read(path: Path, what: str) -> Graph:
    try:
        content = path.read_bytes()
        record = read_page(content, LocalFile.at(path.resolve()), checked_options(format=_format(path, content)))
    except (OSError, Error) as error:
        raise UsageError(f"cannot read the {what} in {path}: {cause(error)}") from error
    # A statement that reading dropped or repaired could be a constraint that is then never checked.
    if problem := next((each for each in record.findings if each.severity != "info"), None):
        place = f"{path}:{problem.line}" if problem.line else path
        is_remote = problem.code == REMOTE_CONTEXT.code
        reason = "its context is not fetched; put the context in the file" if is_remote else problem.message
        raise UsageError(f"cannot read the {what} in {place}: {reason}")
    return record.graph


def _format(path: Path, content: bytes) -> str:
    """Such files have many suffixes, and `.owl` is used for every syntax."""
    named = format_of_path(path.name)
    if named and named in DATA_FORMATS and path.suffix.lower() != ".owl":
        return named
    # The starts that we look for are ASCII, so dropping all else copes with UTF-16 and byte-order marks.
    start = content[:4096].replace(b"\0", b"").decode("ascii", "ignore").lstrip()
    if start.startswith(("<?xml", "<!", "<rdf:RDF")):
        return "xml"
    return "json-ld" if format_of_content(start, None) == "json-ld" else "turtle"
