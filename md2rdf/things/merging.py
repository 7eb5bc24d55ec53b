"""Makes one node of each thing that a page describes more than once. Things, `script` and `--merge` all use this.

Equal ids are one node already. Two more kinds of pair are merged:

- Namesakes: two things in different syntaxes that share a name and a type, and that no identifier tells apart.
- Twins: the offers, authors or other parts that two descriptions of one thing each give it, where those agree.

An equal URL is no evidence, because a page, its article and its product often share one.
"""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from itertools import combinations
from typing import NamedTuple

from md2rdf.clean.steps import clean_id
from md2rdf.core.limits import Limits
from md2rdf.core.page_urls import page_key
from md2rdf.core.rules.page import MERGED
from md2rdf.core.spans import Position
from md2rdf.core.wording import quote
from md2rdf.html.diagnostics import Diagnostics
from md2rdf.html.text import collapse
from md2rdf.rdf.graph import Graph, Properties
from md2rdf.rdf.terms import RDF_TYPE, Literal, Node, Statement, Term
from md2rdf.syntaxes.jsonld.block import Block
from md2rdf.things.identifiers import conflict, identifiers_in
from md2rdf.things.names import short_name, with_supertypes
from md2rdf.things.source_groups import SourceGroups, comparable
from md2rdf.things.view import PageView
from md2rdf.vocab.context import SCHEMA

_NAME = SCHEMA + "name"
_USES_VOCABULARY = "http://www.w3.org/ns/rdfa#usesVocabulary"
# A name that more things on one page share tells none of them apart.
_MOST_NAMESAKES = 100
# Each round merges the twins of one more level: a product's offer, that offer's seller, that seller's address.
_ROUNDS = 4


class _Merge(NamedTuple):
    dropped: Node
    """Always a blank node, so that no id is lost."""
    kept: Node
    descriptions: tuple[Properties, Properties]
    """What the page said of the two before they were merged, in the order in which they were paired."""


def merged_view(cleaned: Graph, limits: Limits) -> PageView:
    """The view of a clean graph after merging, in page order."""
    return _Merger(cleaned, limits).view


def merge(graph: Graph, cleaned: Graph, limits: Limits, diagnostics: Diagnostics) -> Graph:
    """Merges in `graph` what `merged_view` merges in its clean form, and reports each merge.

    The clean values decide, so that "19,90 €" and 19.9 agree in `plain` mode too.
    """
    merges = _Merger(cleaned, limits).merges
    as_written: dict[Node, Node] = {clean_id(node): node for node in graph.by_subject if isinstance(node, str)}
    renamed: dict[Term, Node] = {}
    for dropped, kept, _ in reversed(merges):  # a node that one merge keeps, a later one may drop
        renamed[dropped] = renamed.get(kept, kept if kept in graph.by_subject else as_written.get(kept, kept))
    for each in merges:
        _report(*each.descriptions, diagnostics)
    return _with_nodes_renamed(graph, renamed) if renamed else graph


class _Merger:
    def __init__(self, cleaned: Graph, limits: Limits) -> None:
        self.view = PageView(_in_page_order(cleaned), limits)
        self.merges: list[_Merge] = []
        syntaxes = dict.fromkeys(statement.origin.syntax for statement in self.view.graph.statements)
        for one, other in combinations(syntaxes, 2):
            self._merge(_namesakes(self.view, one, other))
        for _ in range(_ROUNDS):
            if not self._merge(_twins(self.view)):
                break

    def _merge(self, pairs: Iterator[tuple[Node, Node]]) -> bool:
        """False if there was nothing to merge. A pair that overlaps an earlier one waits for the next round."""
        renamed: dict[Term, Node] = {}
        targets: set[Node] = set()
        for one, other in pairs:
            kept, dropped = (other, one) if isinstance(other, str) else (one, other)
            if kept not in renamed and dropped not in renamed and dropped not in targets:
                renamed[dropped] = kept
                targets.add(kept)
                self.merges.append(_Merge(dropped, kept, (self.view.properties[one], self.view.properties[other])))
        if renamed:
            self.view = PageView(_with_nodes_renamed(self.view.graph, renamed), self.view.limits)
        return bool(renamed)


def _in_page_order(graph: Graph) -> Graph:
    """The readers give one syntax after another. This sorts by position, and keeps the order within a JSON-LD block.

    It also drops the statement that RDFa makes about the page for each `vocab`, which no author means as a thing.
    """
    statements = [each for each in graph.statements if each.predicate != _USES_VOCABULARY]
    if len({statement.origin.syntax for statement in statements}) > 1:
        return graph.with_statements(sorted(statements, key=_position))
    return graph if len(statements) == len(graph.statements) else graph.with_statements(statements)


def _position(statement: Statement) -> Position:
    origin = statement.origin
    return (origin.script if isinstance(origin, Block) else statement.position()) or (0, 0)


def _with_nodes_renamed(graph: Graph, renamed: Mapping[Term, Node]) -> Graph:
    return graph.with_statements(
        [
            each._replace(subject=renamed.get(each.subject, each.subject), object=renamed.get(each.object, each.object))
            if each.subject in renamed or each.object in renamed
            else each
            for each in graph.statements
        ]
    )


class _Namesake:
    """What is compared of a thing that shares its name with another."""

    def __init__(self, node: Node, properties: Properties) -> None:
        self.node = node
        self.syntaxes = _syntaxes([properties])
        texts = {short_name(predicate): _texts(statements) for predicate, statements in properties.items()}
        self.types = {short_name(iri) for iri in texts.get(RDF_TYPE, ())}
        self.supertypes = with_supertypes(self.types)
        self.identifiers = identifiers_in(texts)
        # An equal URL or email address proves nothing, but a different one keeps two things apart.
        if urls := texts.get("url"):
            self.identifiers["url"] = frozenset(map(page_key, urls))
        if emails := texts.get("email"):
            self.identifiers["email"] = frozenset(emails)

    def fits(self, other: "_Namesake") -> bool:
        if self.syntaxes & other.syntaxes or (isinstance(self.node, str) and isinstance(other.node, str)):
            return False
        types_fit = bool(self.types & other.supertypes or other.types & self.supertypes)
        return types_fit and not conflict(self.identifiers, other.identifiers)


def _namesakes(view: PageView, syntax: str, other_syntax: str) -> Iterator[tuple[Node, Node]]:
    """The pairs of things, one in each syntax, that fit each other and nothing else."""
    by_name: dict[str, dict[Node, None]] = {}
    for node, properties in view.properties.items():
        for name in _texts(properties.get(_NAME, [])):
            by_name.setdefault(name.casefold(), {})[node] = None
    groups = [nodes for nodes in by_name.values() if 1 < len(nodes) <= _MOST_NAMESAKES]
    groups = [nodes for nodes in groups if _syntaxes(view.properties[node] for node in nodes) >= {syntax, other_syntax}]
    things = {node: _Namesake(node, view.properties[node]) for node in set().union(*groups)}
    partners: dict[Node, set[Node]] = {}
    for nodes in groups:
        for left in (things[node] for node in nodes if syntax in things[node].syntaxes):
            for right in (things[node] for node in nodes if other_syntax in things[node].syntaxes):
                if left.fits(right):
                    partners.setdefault(left.node, set()).add(right.node)
                    partners.setdefault(right.node, set()).add(left.node)
    for node, candidates in partners.items():
        if syntax in things[node].syntaxes and len(candidates) == 1:
            yield from ((node, partner) for partner in candidates if len(partners[partner]) == 1)


def _syntaxes(things: Iterable[Properties]) -> set[str]:
    return {each.origin.syntax for properties in things for statements in properties.values() for each in statements}


def _texts(statements: list[Statement]) -> list[str]:
    values = (each.object for each in statements)
    texts = (collapse(value.text) if isinstance(value, Literal) else value for value in values)
    return [text for text in texts if isinstance(text, str) and text]


def _twins(view: PageView) -> Iterator[tuple[Node, Node]]:
    """Where two parts of the markup give a property equally many things, and these agree one by one, those pairs."""
    for properties in view.properties.values():
        sources = SourceGroups(properties.get(RDF_TYPE, ()))
        for predicate, statements in properties.items():
            if len(statements) < 2 or predicate == RDF_TYPE:
                continue
            groups = sources.grouped(each for each in statements if each.object in view.properties)
            nodes = [[each.object for each in group if not isinstance(each.object, Literal)] for group in groups]
            for later in nodes[1:]:
                pairs = [(one, other) for one, other in zip(nodes[0], later, strict=False) if one != other]
                if len(later) == len(nodes[0]) and all(_agree(view, *pair) for pair in pairs):
                    yield from pairs


def _agree(view: PageView, one: Node, other: Node) -> bool:
    """True if they have the same types, a value in common, and no property whose values all differ."""
    have_two_ids = isinstance(one, str) and isinstance(other, str)
    if have_two_ids or set(view.graph.types(one)) != set(view.graph.types(other)):
        return False
    left, right = view.properties[one], view.properties[other]
    shared = [(_values(left[name]), _values(right[name])) for name in left.keys() & right.keys() - {RDF_TYPE}]
    agreements = [not mine.isdisjoint(theirs) for mine, theirs in shared if mine and theirs]
    return bool(agreements) and all(agreements)


def _values(statements: list[Statement]) -> set[Hashable]:
    """Blank nodes are left out, since a later round may merge them."""
    return {comparable(each.object) for each in statements if not isinstance(each.object, int)}


def _report(earlier: Properties, later: Properties, diagnostics: Diagnostics) -> None:
    first, second = (next(iter(properties.values()))[0] for properties in (earlier, later))
    names, types = _texts(later.get(_NAME, [])), _texts(later.get(RDF_TYPE, []))
    what = f"item {quote(names[0])}" if names else short_name(types[0]) if types else "item"
    message = f"the {second.origin.syntax} {what} is merged with the {first.origin.syntax} one"
    position = first.position()
    diagnostics.report(MERGED, second.location(), message + (f" on line {position[0]}" if position else ""))
