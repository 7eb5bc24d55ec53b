"""A dataset's pages on their way out, for `convert --store`."""

from collections.abc import Callable, Iterable, Iterator

from md2rdf.core.options import Options
from md2rdf.pages.publication import PageToWrite
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.skolem import skolemized, under_base
from md2rdf.rdf.terms import Statement
from md2rdf.rdf.void import PageOrigin
from md2rdf.things.lasting_names import lasting_iris

_LATE_NAMES = (
    "the store has anonymous items, whose IRIs now differ from those that their pages give; "
    "to have the same ones, load the pages with --skolemize"
)


def pages_to_write(
    graphs: Iterable[Graph], origin_of: Callable[[str], PageOrigin], options: Options, note: Callable[[str], object]
) -> Iterator[PageToWrite]:
    """A store does not keep the syntax or the order of a page's statements, which the page's own lasting IRIs need."""
    is_noted = False
    for stored in graphs:
        graph = stored.with_statements(sorted(stored.statements, key=_order))
        if options.skolemize and (iris := lasting_iris(graph, {}, graph.name, None)):
            graph = skolemized(graph, iris)
            if not is_noted:
                is_noted = True
                note(_LATE_NAMES)
        if options.skolem_base:
            graph = under_base(graph, options.skolem_base)
        yield PageToWrite(graph, origin_of(graph.name))


def _order(statement: Statement) -> tuple[object, ...]:
    """Oxigraph's order is that of its hashes, which is no use to a reader."""
    subject, predicate, value = statement[:3]
    comparable = tuple(part or "" for part in value) if isinstance(value, tuple) else value
    return type(subject).__name__, subject, predicate, type(value).__name__, comparable
