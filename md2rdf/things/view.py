"""The one normalised view of a page's statements, which things, rules and rich results all read.

Pages say the same thing in different ways. The view removes four of the differences:

- Schema.org has one namespace, `https://schema.org/`, in every predicate and type.
- The members of an RDF list are values of the property that has the list.
- `through_roles` gives the values that Schema.org's Roles stand in front of.
- `is_empty` says which statements give no value.

Every value is a `Statement`, so it keeps its place in the page and the text that the page wrote. The view reads no
number or date. Each consumer does that with `values/`, as strictly as it needs to.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from md2rdf.core.limits import Budget, Limits
from md2rdf.rdf.graph import Graph, Properties
from md2rdf.rdf.terms import RDF, RDF_TYPE, Literal, Node, Statement, Term
from md2rdf.vocab.context import SCHEMA, unified
from md2rdf.vocab.schemaorg import vocabulary

_FIRST, _REST, _NIL = RDF + "first", RDF + "rest", RDF + "nil"
# Many nodes can share one list or Role, and each gets a copy of its values. The copies count against the output limit.
_COST_OF_A_COPY = 16
_LONGEST_CACHED_TERM = 100
_cached_unified = lru_cache(maxsize=4096)(unified)


class PageView:
    """It takes a graph as the page wrote it, or a clean one. Its indexes must not be changed."""

    def __init__(self, graph: Graph, limits: Limits | None = None) -> None:
        self.graph = graph
        self.limits = limits or Limits()
        self._budget = Budget(self.limits)
        self._cells = {node: properties for node, properties in graph.by_subject.items() if _FIRST in properties}
        self.properties: dict[Node, Properties] = {
            node: self._normalised(properties)
            for node, properties in graph.by_subject.items()
            if node not in self._cells or _uses_schemaorg(properties)
        }
        """The statements of each node that the page describes, by predicate. Empty values and Roles are among them."""
        self.types = {node: _schemaorg_types(properties) for node, properties in self.properties.items()}
        """The names of each node's types in Schema.org's namespace, whether or not Schema.org has such a type."""

    @cached_property
    def referrers(self) -> dict[Term, list[Statement]]:
        """The statements that lead to each node."""
        if not self._cells:
            return self.graph.by_object
        groups = (statements for properties in self.properties.values() for statements in properties.values())
        return Graph("", [statement for statements in groups for statement in statements]).by_object

    @cached_property
    def roles(self) -> dict[Term, set[str]]:
        """The Roles that stand in front of a value, each with the predicates for which it does.

        A Role repeats the property that leads to it: https://schema.org/Role
        """
        roles: dict[Term, set[str]] = {}
        for node, types in self.types.items():
            if any(map(_is_role_type, types)):
                leading = {_unified(statement.predicate) for statement in self.referrers.get(node, ())}
                if repeated := (leading - {RDF_TYPE}) & self.properties[node].keys():
                    roles[node] = repeated
        return roles

    def through_roles(self, statement: Statement) -> Sequence[Statement]:
        """The statements that hold a statement's values: itself, or those of the Role that it leads to."""
        if statement.object not in self.roles:
            return (statement,)
        predicate = _unified(statement.predicate)
        found, pending, seen = [], [statement], set[Node]()
        while pending:
            each = pending.pop()
            value = each.object
            if isinstance(value, Literal) or predicate not in self.roles.get(value, ()):
                found.append(each)
            elif value not in seen:
                seen.add(value)
                inner = self.properties[value][predicate]
                self._budget.spend(_COST_OF_A_COPY * len(inner))
                pending += reversed(inner)
        return found

    def _normalised(self, properties: Properties) -> Properties:
        normalised: Properties = {}
        for written, statements in properties.items():
            if self._cells:
                statements = [member for statement in statements for member in self._through_list(statement)]
            predicate = _unified(written)
            if statements:  # a list that only contains itself has no members
                normalised[predicate] = normalised[predicate] + statements if predicate in normalised else statements
        return normalised

    def _through_list(self, statement: Statement) -> Iterator[Statement]:
        """The statement itself, or each member of its list with the subject and predicate of the list's owner."""
        if statement.object not in self._cells:
            yield statement
            return
        pending, seen = [statement], set[Node]()
        while pending:
            each = pending.pop()
            value = each.object
            if isinstance(value, Literal) or value not in self._cells:
                if value != _NIL:
                    yield each._replace(subject=statement.subject, predicate=statement.predicate)
            elif value not in seen:
                seen.add(value)
                inner = [*self._cells[value][_FIRST], *self._cells[value].get(_REST, ())]
                self._budget.spend(_COST_OF_A_COPY * len(inner))
                pending += reversed(inner)


def is_empty(statement: Statement) -> bool:
    """True for blank text, an empty list, and a link such as `src=""`, which resolves to the page itself."""
    value = statement.object
    text = value.text if isinstance(value, Literal) else statement.written
    return value == _NIL if text is None else not text.strip()


def _unified(term: str) -> str:
    return _cached_unified(term) if len(term) <= _LONGEST_CACHED_TERM else unified(term)


def _schemaorg_types(properties: Properties) -> tuple[str, ...]:
    iris = [_unified(each.object) for each in properties.get(RDF_TYPE, ()) if isinstance(each.object, str)]
    return tuple(dict.fromkeys([iri.removeprefix(SCHEMA) for iri in iris if iri.startswith(SCHEMA)]))


def _uses_schemaorg(properties: Properties) -> bool:
    """A list's cell is no thing, unless the page also describes it in Schema.org's terms."""
    return bool(_schemaorg_types(properties)) or any(_unified(each).startswith(SCHEMA) for each in properties)


def _is_role_type(name: str) -> bool:
    return name in vocabulary().parents and "Role" in vocabulary().ancestors(name)
