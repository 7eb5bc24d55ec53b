"""The graphs of CONSTRUCT and DESCRIBE. A small one is laid out as a page is; a large one goes a triple at a time."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from md2rdf.core.jsontext import dumps
from md2rdf.pages.formats import FORMATS
from md2rdf.rdf import ntriples
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.terms import Literal, Term, Triple
from md2rdf.sparql.results import plain_text

GRAPH_TYPES = {name: FORMATS[name].media_type for name in ("turtle", "nt", "xml", "json-ld")}

MOST_LAID_OUT = 50_000


def graph_parts(triples: Iterable[Triple], format: str) -> Iterator[str]:
    rest = iter(triples)
    first = list(islice(rest, MOST_LAID_OUT + 1))
    whole = chain(first, rest)
    if len(first) <= MOST_LAID_OUT or format == "xml":
        yield FORMATS[format].write_graph(Graph.of_triples(dict.fromkeys(whole)))
    elif format == "json-ld":
        for number, triple in enumerate(whole):
            yield (",\n" if number else "[\n") + dumps(_node_object(triple))
        yield "\n]\n"
    else:  # N-Triples is also Turtle
        yield from (" ".join(map(ntriples_term, triple)) + " .\n" for triple in whole)


def ntriples_term(term: Term) -> str:
    if not isinstance(term, Literal):
        return f"<{term}>" if isinstance(term, str) else plain_text(term)
    suffix = f"@{term.language}" if term.language else f"^^<{term.datatype}>" if term.datatype else ""
    return f'"{ntriples.escape(term.text)}"{suffix}'


def _node_object(triple: Triple) -> dict[str, object]:
    subject, predicate, value = triple
    if not isinstance(value, Literal):
        return {"@id": plain_text(subject), predicate: {"@id": plain_text(value)}}
    members = {"@type": value.datatype, "@language": value.language}
    qualifiers = {key: text for key, text in members.items() if text}
    return {"@id": plain_text(subject), predicate: {"@value": value.text, **qualifiers}}
