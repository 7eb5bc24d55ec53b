"""Gives a page's anonymous items IRIs that last when the page is edited.

An IRI is a digest of the page's name and of a key, in which no value takes part but an identifier:

- The key of an item with an identifier is that identifier and the item's scope. The scope is the syntax, and the types
  and properties that lead to the item, without any positions. So a product keeps its IRI when its listing is reordered,
  and when a new block of another type mentions it too.
- The key of any other item is its place: its owner's key, the property, its type, and its number among the owner's
  values of that type that have no identifier either.

Each syntax is named apart, so that reading one more renames nothing, and two nodes never get one IRI.
People publish these IRIs, so no release may change the keys.
"""

from collections import Counter, deque
from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import NamedTuple

from md2rdf.core.iris import local_name
from md2rdf.html.text import collapse
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.skolem import skolem_iri
from md2rdf.rdf.terms import RDF, RDF_TYPE, Literal, Node, Statement
from md2rdf.things.identifiers import PRODUCT_SCHEMES, identifiers_in
from md2rdf.things.names import short_name
from md2rdf.vocab.context import unified

_REST = RDF + "rest"
_DATA_FORMATS = ("turtle", "trig", "nt", "nq", "xml")


def lasting_iris(graph: Graph, ids: Mapping[int, str], page: str, skolem_base: str | None) -> dict[int, str]:
    """An IRI for each blank node of a graph that was read in `plain` mode.

    `ids` has the nodes to which the page gave an id that makes no IRI, such as `#product` where there is no base.
    """
    by_syntax: dict[str, list[Statement]] = {}
    for statement in graph.statements:
        by_syntax.setdefault(statement.origin.syntax, []).append(statement)
    keys = {node: _key("id", id) for node, id in ids.items()}
    for syntax, statements in by_syntax.items():
        # A data file's nodes keep their IRIs if it is saved in another format.
        _Namer(Graph("", statements), keys).name_all("data" if syntax in _DATA_FORMATS else syntax)
    return {node: skolem_iri(skolem_base, page, key) for node, key in keys.items()}


def _key(*parts: object) -> str:
    """A digest, so that a key does not grow with the depth of its item."""
    return skolem_iri(None, *parts)


class _Value(NamedTuple):
    node: int
    owner_key: str


class _Namer:
    """Names the nodes of one syntax from the top down, one scope at a time."""

    def __init__(self, graph: Graph, keys: dict[int, str]) -> None:
        self._graph = graph
        self._keys = keys
        self._reached = set(keys)
        self._pending: deque[tuple[str, list[Node]]] = deque()
        """Scopes, each with its nodes. These have their keys, but their values do not yet."""

    def name_all(self, syntax: str) -> None:
        subjects = self._graph.by_subject
        anonymous = [node for node in subjects if isinstance(node, int) and node not in self._reached]
        for node in subjects:
            if isinstance(node, str) or node in self._reached:
                self._pending.append((_key(syntax, self._key_of(node)), [node]))
        self._name_from_top(syntax, [node for node in anonymous if node not in self._graph.by_object])
        # What is left hangs from cycles, which have no top. Each is entered at its first node.
        cycles: Counter[str] = Counter()
        for node in anonymous:
            if node not in self._reached:
                kind = self._type_of(node)
                cycles[kind] += 1
                self._name_from_top(_key(syntax, "cycle", cycles[kind]), [node])

    def _name_from_top(self, scope: str, nodes: list[int]) -> None:
        self._reached.update(nodes)
        self._name_values(scope, "", [_Value(node, "") for node in nodes])
        while self._pending:
            scope, owners = self._pending.popleft()
            by_property: dict[str, list[_Value]] = {}
            for predicate, value in self._new_values(owners):
                by_property.setdefault(unified(predicate), []).append(value)
            for predicate, values in by_property.items():
                self._name_values(scope, predicate, values)

    def _new_values(self, owners: list[Node]) -> Iterator[tuple[str, _Value]]:
        """The owners' blank values that no other owner has. All the cells of a list are in one scope."""
        remaining = deque(owners)
        while remaining:
            owner = remaining.popleft()
            for predicate, statements in self._graph.by_subject.get(owner, {}).items():
                for _, _, node, _, _, _ in statements:
                    if isinstance(node, int) and node not in self._reached:
                        self._reached.add(node)
                        if predicate == _REST and isinstance(owner, int) and len(statements) == 1:
                            self._keys[node] = _key(self._keys[owner], statements[0].origin.syntax, _REST)
                            remaining.appendleft(node)
                        else:
                            yield predicate, _Value(node, self._key_of(owner))

    def _name_values(self, owners_scope: str, predicate: str, values: list[_Value]) -> None:
        by_type: dict[str, list[_Value]] = {}
        for value in values:
            by_type.setdefault(self._type_of(value.node), []).append(value)
        for kind, of_type in by_type.items():
            by_scope: dict[str, list[Node]] = {}
            places: Counter[tuple[str, str]] = Counter()
            identifiers = _most_telling([self._identifiers_of(value.node) for value in of_type])
            for (node, owner_key), identifier in zip(of_type, identifiers, strict=True):
                scope = _key(owners_scope, predicate, kind, identifier)
                if identifier and scope not in by_scope:
                    self._keys[node] = scope
                else:
                    places[owner_key, scope] += 1
                    self._keys[node] = _key(owner_key, scope, places[owner_key, scope])
                by_scope.setdefault(scope, []).append(node)
            self._pending += by_scope.items()

    def _key_of(self, node: Node) -> str:
        return node if isinstance(node, str) else self._keys[node]

    def _type_of(self, node: int) -> str:
        """Only the first type counts, so that adding one renames nothing."""
        return unified(next(iter(self._graph.types(node)), ""))

    def _identifiers_of(self, node: int) -> list[str]:
        """Such as `sku=K1`, from the most specific to the URL."""
        texts = {}
        for predicate, statements in self._graph.by_subject.get(node, {}).items():
            if predicate != RDF_TYPE:
                values = (each.object for each in statements if not isinstance(each.object, int))
                given = (collapse(value.text) if isinstance(value, Literal) else value for value in values)
                texts[short_name(unified(predicate))] = list(filter(None, given))
        found = identifiers_in(texts)
        schemes = dict.fromkeys([*PRODUCT_SCHEMES, *sorted(found), "url"])
        found["url"] = frozenset(texts.get("url", ()))
        return [f"{scheme}={code}" for scheme in schemes for code in sorted(found.get(scheme, ()))]


def _most_telling(identifiers_by_item: list[list[str]]) -> Iterator[str]:
    """For each item, its first identifier that no other item has. Failing that, its first, or else an empty text."""
    holders = Counter(each for identifiers in identifiers_by_item for each in identifiers)
    for identifiers in identifiers_by_item:
        yield min(identifiers, key=lambda each: holders[each] > 1, default="")


def matching_nodes(graph: Graph, other: Graph) -> dict[int, int]:
    """For two readings of one page, the node of `other` that comes from the same markup as each node of `graph`."""
    candidates: dict[Hashable, deque[int]] = {}
    for markup, node in _blank_nodes_by_markup(other.statements):
        candidates.setdefault(markup, deque()).append(node)
    matches: dict[int, int] = {}
    taken = set()
    for markup, node in _blank_nodes_by_markup(graph.statements):
        while node not in matches and candidates.get(markup):
            if (candidate := candidates[markup].popleft()) not in taken:
                matches[node] = candidate
                taken.add(candidate)
    return matches


def _blank_nodes_by_markup(statements: Iterable[Statement]) -> Iterator[tuple[Hashable, int]]:
    for statement in statements:
        for role, node in (("subject", statement.subject), ("object", statement.object)):
            if isinstance(node, int):
                yield (statement.origin.syntax, statement.position(), local_name(statement.predicate), role), node
