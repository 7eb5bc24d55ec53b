"""From a clean graph to descriptions: values become Python's, and ids, lists and Roles are followed."""

from collections.abc import Iterator

from md2rdf.core.limits import Budget
from md2rdf.rdf.graph import Graph, Properties
from md2rdf.rdf.terms import RDF, RDF_TYPE, Literal, Node, Statement
from md2rdf.things.description import Description, Family, Value
from md2rdf.things.names import is_open_graph, short_name, takes_things
from md2rdf.things.repeats import Tellings, Told
from md2rdf.values.python import python_value
from md2rdf.vocab.context import SCHEMA
from md2rdf.vocab.schemaorg import vocabulary

_FIRST, _REST, _NIL = RDF + "first", RDF + "rest", RDF + "nil"
# Many things can share one list or Role, and each gets a copy of its values.
_COST_OF_A_COPY = 16


class Describer:
    def __init__(self, graph: Graph, budget: Budget, family: Family | None = None) -> None:
        """The descriptions join `family`, where one is given."""
        self._graph = graph
        self._budget = budget
        self.family = Family() if family is None else family
        self._by_node = {
            node: Description(self.family, node, tuple(map(short_name, graph.types(node))))
            for node, properties in graph.by_subject.items()
            if _FIRST not in properties
        }
        # Open Graph alone does not make the page's address a thing that other values lead to.
        self._linkable = {node: each for node, each in self._by_node.items() if not _only_tags(graph.by_subject[node])}
        self.roles: set[Description] = set()
        """Those that were looked through."""
        for node, description in self._by_node.items():
            self._describe(description, graph.by_subject[node])

    def _describe(self, description: Description, properties: Properties) -> None:
        tellings = Tellings(properties)
        for predicate, statements in properties.items():
            if predicate == RDF_TYPE:
                description.statements["@type"] = statements
                continue
            name = short_name(predicate)
            if len(statements) > 1 or not isinstance(statements[0].object, Literal):  # most are one text
                told = [Told(given, holder) for given in statements for holder in self._looked_through(given)]
                statements = tellings.without_retold(name, told)
            for statement in statements:
                if (value := self._value(name, statement)) is not None:
                    description.properties.setdefault(name, []).append(value)
                    description.statements.setdefault(name, []).append(statement)

    def _looked_through(self, statement: Statement) -> Iterator[Statement]:
        """The statements that hold the values: this one, or those of the list or the Role that it leads to."""
        pending, seen = [statement], set[Node]()
        while pending:
            each = pending.pop()
            if isinstance(each.object, Literal):
                yield each
            elif inner := self._inside(each.object, statement):
                if each.object not in seen:
                    seen.add(each.object)
                    self._budget.spend(_COST_OF_A_COPY * len(inner))
                    pending += reversed(inner)
            elif each.object != _NIL:
                yield each

    def _inside(self, node: Node, way_in: Statement) -> list[Statement]:
        properties = self._graph.by_subject.get(node, {})
        if _FIRST in properties:
            return [*properties[_FIRST], *properties.get(_REST, ())]
        if way_in.predicate in properties and "Role" in (role := self._by_node[node]).all_types:
            self.roles.add(role)
            return properties[way_in.predicate]
        return []

    def _value(self, name: str, statement: Statement) -> Value | None:
        term = statement.object
        if isinstance(term, Literal):
            return python_value(term) if term.text.strip() else None
        if isinstance(term, str) and term.removeprefix(SCHEMA) in vocabulary().members:
            return term.removeprefix(SCHEMA)
        is_address = isinstance(term, str) or statement.written is not None
        if term in self._linkable and (takes_things(name) or not is_address):
            return self._linkable[term]
        # A blank node with text is a relative URL on a page whose own address is unknown.
        return term if isinstance(term, str) else statement.written


def _only_tags(properties: Properties) -> bool:
    return all(is_open_graph(short_name(predicate)) for predicate in properties)
