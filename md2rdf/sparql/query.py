"""A query that is checked and ready for Oxigraph."""

from dataclasses import dataclass

from md2rdf.sparql.class_tree import SUBCLASS_OF, VOCABULARY_GRAPH, ClassTreeEdits
from md2rdf.sparql.errors import syntax_error
from md2rdf.sparql.hints import hints_if_empty, term_hints
from md2rdf.sparql.stack import on_a_large_stack
from md2rdf.sparql.syntax.iris import iri_of
from md2rdf.sparql.syntax.limits import check_limits
from md2rdf.sparql.syntax.spelling import check_grammar, complete_calls, spelt
from md2rdf.sparql.syntax.tokens import Kind, Token
from md2rdf.sparql.syntax.tree import Group, parse
from md2rdf.syntaxes import opengraph

_OPEN_GRAPH = tuple(opengraph.NAMESPACES.values())
_FORMS = ("SELECT", "ASK", "CONSTRUCT", "DESCRIBE")


@dataclass(frozen=True)
class Query:
    runnable: str
    gives_a_graph: bool
    from_graphs: list[str]
    asks_for_classes: bool
    names_open_graph: bool
    hidden_variables: set[str]
    notes: list[str]
    notes_if_empty: list[str]


def prepared(text: str) -> Query:
    """Raises QueryError for a query that is malformed, refused or past a limit."""
    return on_a_large_stack(lambda: _prepared(text.removeprefix("\ufeff")))


def _prepared(text: str) -> Query:
    _check_characters(text)
    tree = parse(text)
    if not tree.items or tree.items[0].text not in _FORMS:
        raise syntax_error("a query starts with SELECT, ASK, CONSTRUCT or DESCRIBE", text, tree.tokens()[1].start)
    check_limits(tree)
    complete_calls(tree, text)
    tokens = tree.tokens()
    check_grammar(tokens, text)
    iris = [token for token in tokens if token.kind is Kind.IRI]
    asks_for_classes = any(token.text == SUBCLASS_OF for token in iris)
    from_graphs = _from_graphs(tree)
    edits = ClassTreeEdits(tree)
    if from_graphs and asks_for_classes:
        index = [item.text for item in tree.items].index("FROM")
        tree.items.insert(index, Token(Kind.KEYWORD, f"FROM <{VOCABULARY_GRAPH}>", 0, 0))
    return Query(
        spelt(tree.tokens()),
        tree.items[0].text in ("CONSTRUCT", "DESCRIBE"),
        from_graphs,
        asks_for_classes,
        any(iri_of(token).startswith(_OPEN_GRAPH) for token in iris),
        edits.hidden_variables,
        [*term_hints(iris, text), *edits.notes],
        hints_if_empty(iris),
    )


def _check_characters(text: str) -> None:
    try:
        text.encode()
    except UnicodeEncodeError as error:  # Python makes these of an argument's bytes that it cannot decode
        raise syntax_error("this character is not valid UTF-8", text, error.start) from None


def _from_graphs(tree: Group) -> list[str]:
    return [
        iri_of(item)
        for index, item in enumerate(tree.items)
        if isinstance(item, Token) and item.kind is Kind.IRI and tree.before(index).text in ("FROM", "NAMED")
    ]
