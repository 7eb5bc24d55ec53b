"""`convert --to script`: a page's clean data, as the JSON-LD `<script>` element that an author would write."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from md2rdf.core import iris
from md2rdf.core.jsontext import dumps
from md2rdf.html.local_files import LocalFile
from md2rdf.pages.record import PageRecord
from md2rdf.rdf.graph import Graph, Properties
from md2rdf.rdf.skolem import skolemized
from md2rdf.rdf.terms import RDF, RDF_TYPE, XSD, XSD_BOOLEAN, Literal, Node, Statement, Term
from md2rdf.rdf.xsd import NUMBER_TYPES
from md2rdf.syntaxes.jsonld.contexts import terms_of
from md2rdf.things.merging import merged_view
from md2rdf.things.names import takes_things
from md2rdf.things.source_groups import SourceGroups, without_duplicates
from md2rdf.values import texts
from md2rdf.vocab.context import SCHEMA

_FIRST, _REST, _NIL = RDF + "first", RDF + "rest", RDF + "nil"
# JSON readers round a number that has more than 15 digits.
_SAFE_NUMBER = re.compile(r"-?(?=[0-9.]{1,15}\Z)(?:0|[1-9][0-9]*)(?:\.[0-9]+)?")
_LIKE_A_REFERENCE = re.compile(r"&#?\w+;")
# A thing that would nest deeper is written at the top level, since other tools' parsers recurse.
_MAX_NESTING = 24
_LONGEST_LINE_OF_VALUES = 60


class _Unquoted(NamedTuple):
    """A number or a boolean that is written as it stands, so that 19.90 keeps its zero."""

    text: str


_Json: TypeAlias = "str | _Unquoted | list[_Json] | dict[str, _Json]"


def graph_for_script(record: PageRecord) -> Graph:
    """The clean graph, in which an id with no known base is relative again, as the page wrote it."""
    graph, address = record.cleaned, record.document.address
    file_name = address.name if isinstance(address, LocalFile) else None

    def as_written(node: Node) -> Node:
        if node in graph.relative_ids:
            return graph.relative_ids[node]
        if file_name and isinstance(node, str) and node.startswith(file_name):
            return node.removeprefix(file_name).removeprefix("?")
        return node

    statements = [
        each._replace(
            subject=as_written(each.subject),
            object=each.object if isinstance(each.object, Literal) else as_written(each.object),
        )
        for each in graph.statements
    ]
    name = iris.escape(record.url) if file_name and record.url else graph.name
    merged = merged_view(Graph(name, statements), record.document.limits).graph
    return skolemized(merged, record.cleaned_lasting_iris) if record.options.skolemize else merged


def script(graph: Graph) -> str:
    """The `<script>` element for a graph from `graph_for_script`. An empty graph gives no element."""
    if not (nodes := _ScriptWriter(graph).top_level()):
        return ""
    body: dict[str, _Json] = nodes[0] if len(nodes) == 1 else {"@graph": list(nodes)}
    # With no "<" in it, no text can close the element or open a comment.
    text = _serialized({"@context": SCHEMA.rstrip("/"), **body}, "").replace("<", "\\u003c")
    return f'<script type="application/ld+json">\n{text}\n</script>\n'


class _ScriptWriter:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._values = {node: _without_duplicates(properties) for node, properties in graph.by_subject.items()}
        groups = (statements for properties in self._values.values() for statements in properties.values())
        self._links = Counter(each.object for statements in groups for each in statements if self._is_link(each))
        self._written: set[Node] = set()
        self._labels: dict[Node, str] = {}

    def top_level(self) -> list[dict[str, _Json]]:
        outermost = [node for node in self._values if node not in self._links]
        # After the outermost nodes come those that a cycle or the depth kept from nesting.
        return [self._node(node, 0) for node in (*outermost, *self._values) if node not in self._written]

    def _is_link(self, statement: Statement) -> bool:
        """Whether the value is a node of this graph. That of `url` is not, even where a node has it as its id."""
        if statement.object not in self._graph.by_subject or statement.predicate == RDF_TYPE:
            return False
        is_address = isinstance(statement.object, str) or statement.written is not None
        return not is_address or takes_things(_term(statement.predicate))

    def _node(self, node: Node, depth: int) -> dict[str, _Json]:
        self._written.add(node)
        written: dict[str, _Json] = {}
        if types := self._graph.types(node):
            written["@type"] = _one_or_many([_term(kind) for kind in types])
        if isinstance(node, str) or self._links[node] > (1 if depth else 0):
            written["@id"] = self._id(node)
        for predicate, statements in self._values[node].items():
            if predicate != RDF_TYPE and (values := _without_equal_lists(self._each_value(statements, depth))):
                written[_term(predicate)] = _one_or_many(values)
        return written

    def _each_value(self, statements: list[Statement], depth: int) -> Iterator[_Json]:
        for statement in statements:
            term = statement.object
            if isinstance(term, Literal):
                yield _literal(term)
            elif term == _NIL:
                yield {"@list": []}
            elif not self._is_link(statement):
                if (address := term if isinstance(term, str) else statement.written) is not None:
                    yield address if statement.predicate.startswith(SCHEMA) else {"@id": address}
            elif term in self._written or depth >= _MAX_NESTING:
                yield {"@id": self._id(term)}
            elif cells := self._cells(term):
                self._written.update(cell.subject for cell in cells)
                members = [cell._replace(predicate=statement.predicate) for cell in cells]
                yield {"@list": [*self._each_value(members, depth + 1)]}
            else:
                yield self._node(term, depth + 1)

    def _cells(self, node: Term) -> list[Statement]:
        """The `rdf:first` statements of the list that starts here. Empty if it is no list, or other values share it."""
        cells = []
        while node != _NIL:
            properties = self._values.get(node, {}) if isinstance(node, int) else {}
            if properties.keys() != {_FIRST, _REST} or self._links[node] > 1 or node in self._written:
                return []
            cells += properties[_FIRST]
            node = properties[_REST][0].object
        return cells

    def _id(self, node: Node) -> str:
        return node if isinstance(node, str) else self._labels.setdefault(node, f"_:b{len(self._labels)}")


def _without_duplicates(properties: Properties) -> Properties:
    sources = SourceGroups(properties.get(RDF_TYPE, ()))
    return {name: without_duplicates(_term(name), sources.grouped(given)) for name, given in properties.items()}


def _without_equal_lists(values: Iterator[_Json]) -> list[_Json]:
    """Two descriptions of a thing may each give the same list, whose cells are different nodes."""
    distinct = {
        repr(value) if isinstance(value, dict) and "@list" in value else number: value
        for number, value in enumerate(values)
    }
    return list(distinct.values())


def _term(iri: str) -> str:
    name = iri.removeprefix(SCHEMA)
    return name if terms_of(SCHEMA)[name] == iri else iri


def _literal(literal: Literal) -> _Json:
    text, datatype, language = literal
    if datatype != RDF + "JSON":
        text = _LIKE_A_REFERENCE.sub(_escaped_if_decoded, text)
    if language:
        return {"@value": text, "@language": str(language)}
    if (datatype in NUMBER_TYPES and _SAFE_NUMBER.fullmatch(text)) or (
        datatype == XSD_BOOLEAN and text in ("true", "false")
    ):
        return _Unquoted(text)
    return {"@value": text, "@type": datatype} if datatype and not datatype.startswith((XSD, SCHEMA)) else text


def _escaped_if_decoded(reference: re.Match[str]) -> str:
    """Readers decode the character references in a script once, so text that holds `&amp;` is escaped once."""
    return reference[0] if texts.decoded(reference[0]) == reference[0] else "&amp;" + reference[0][1:]


def _one_or_many(values: list[_Json]) -> _Json:
    return values[0] if len(values) == 1 else values


def _serialized(value: _Json, margin: str) -> str:
    if isinstance(value, str | _Unquoted):
        return dumps(value) if isinstance(value, str) else value.text
    inner = margin + "  "
    if isinstance(value, dict):
        brackets, members = "{}", [f"{dumps(key)}: {_serialized(each, inner)}" for key, each in value.items()]
    else:
        brackets, members = "[]", [_serialized(each, inner) for each in value]
    line = ", ".join(members)
    if len(line) <= _LONGEST_LINE_OF_VALUES and "\n" not in line and (isinstance(value, list) or len(value) < 2):
        return brackets[0] + line + brackets[1]
    return brackets[0] + ",".join(f"\n{inner}{member}" for member in members) + f"\n{margin}{brackets[1]}"
