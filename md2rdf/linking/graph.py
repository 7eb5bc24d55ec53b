"""The linked graph: clean pages as someone who knows Schema.org expects them. Each page stays a graph of its own."""

from collections.abc import Iterable, Iterator

from md2rdf.linking.usual_forms import in_usual_forms
from md2rdf.rdf.graph import Graph


def linked_graphs(pages: Iterable[Graph]) -> Iterator[Graph]:
    for page in pages:
        yield Graph.of_triples(in_usual_forms(page.triples), page.name)
