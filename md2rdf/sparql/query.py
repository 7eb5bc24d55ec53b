"""From a query's text to the text that Oxigraph runs, with what callers need to know about it."""

from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

import pyoxigraph as ox

from md2rdf.sparql.class_tree import SUBCLASS_OF, ClassTreeEdits
from md2rdf.sparql.comparisons import rewrite_comparisons
from md2rdf.sparql.errors import syntax_error
from md2rdf.sparql.functions import custom_functions
from md2rdf.sparql.hints import term_hints, variable_hints
from md2rdf.sparql.probes import Probe, probes_for
from md2rdf.sparql.respelling import respell
from md2rdf.sparql.stack import on_a_large_stack
from md2rdf.sparql.sums import SumEdits
from md2rdf.sparql.syntax.grammar import check_grammar, complete_calls, serialize
from md2rdf.sparql.syntax.limits import check_limits
from md2rdf.sparql.syntax.tokens import Kind, Token
from md2rdf.sparql.syntax.tree import Group, parse
from md2rdf.syntaxes import opengraph

_FORMS = ("SELECT", "ASK", "CONSTRUCT", "DESCRIBE")
_OPEN_GRAPH = tuple(opengraph.NAMESPACES.values())
_UNUSED_VARIABLE = ox.Variable("md2rdf_never_selected")


class Runnable(NamedTuple):
    text: str
    """For Oxigraph. It has no FROM clauses."""
    probes: list[Probe]
    sum_probes: list[Probe]
    """One for each SUM and AVG, to be run if that has no value."""


@dataclass(frozen=True)
class Query:
    runnable: Runnable
    respelled: Runnable | None
    """The same for clean data, if the query spells Schema.org in another way than clean data does."""
    from_graphs: list[str]
    from_named_graphs: list[str]
    gives_a_graph: bool
    iris: frozenset[str]
    """Every IRI that the user's text names."""
    hidden_variables: set[str]
    """Variables that a rewrite has added, and that SELECT * must not show."""
    notes: list[str]

    @property
    def asks_for_classes(self) -> bool:
        return SUBCLASS_OF[1:-1] in self.iris

    @property
    def open_graph_terms(self) -> list[str]:
        return sorted(iri for iri in self.iris if iri.startswith(_OPEN_GRAPH))


def prepare_here(text: str) -> Query:
    """Prepare a query in this process, which a large one can stall for good. `process.prepare` is safe for any query.

    Raises QueryError for a query that is malformed, refused or past a limit.
    """
    return on_a_large_stack(lambda: _prepare(text.removeprefix("\ufeff")))


def _prepare(text: str) -> Query:
    tree = parse(text)
    if not tree.items or tree.items[0].text not in _FORMS:
        raise syntax_error("a query starts with SELECT, ASK, CONSTRUCT or DESCRIBE", text, tree.tokens()[1].start)
    check_limits(tree)
    complete_calls(tree, text)
    tokens = tree.tokens()
    check_grammar(tokens, text)
    iris = [token for token in tokens if token.kind is Kind.IRI]
    from_graphs, from_named_graphs = _take_from_clauses(tree)
    notes = [*term_hints(iris, text), *variable_hints(tree)]
    copy = tree.copy()
    respelled = _rewrite(copy, text)[0] if respell(copy) else None
    runnable, edits = _rewrite(tree, text)
    return Query(
        runnable=runnable,
        respelled=respelled,
        from_graphs=from_graphs,
        from_named_graphs=from_named_graphs,
        gives_a_graph=tree.items[0].text in ("CONSTRUCT", "DESCRIBE"),
        iris=frozenset(token.iri for token in iris),
        hidden_variables=edits.hidden_variables,
        notes=[*notes, *edits.notes],
    )


def plan(query: Query) -> None:
    """Have Oxigraph plan the query without running it. The plan does not depend on the data, nor does its cost."""
    # Oxigraph has no call that only plans. It refuses a value for an unknown variable after planning, before running.
    with suppress(RuntimeError, SyntaxError):  # any other fault is reported when the query runs
        ox.Store().query(
            query.runnable.text, substitutions={_UNUSED_VARIABLE: ox.Literal("")}, **custom_functions(set())
        )


def _rewrite(tree: Group, text: str) -> tuple[Runnable, ClassTreeEdits]:
    probes = probes_for(tree, text)
    sums, edits = SumEdits(tree, text), ClassTreeEdits(tree)
    rewrite_comparisons(tree)
    return Runnable(serialize([tree]), probes, sums.probes()), edits


def _take_from_clauses(tree: Group) -> tuple[list[str], list[str]]:
    """Remove FROM and FROM NAMED from the query, and return the graphs of each."""
    graphs: dict[str, list[str]] = {"FROM": [], "NAMED": []}
    kept = []
    for index, item in enumerate(tree.items):
        if isinstance(item, Token) and item.kind is Kind.IRI and (keyword := tree.before(index).text) in graphs:
            graphs[keyword].append(item.iri)
        elif item.text not in graphs:
            kept.append(item)
    tree.items = kept
    return graphs["FROM"], graphs["NAMED"]
