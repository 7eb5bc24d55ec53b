"""The fast path: turns nodes under Schema.org's context, or under none, into statements without expanding them."""

from collections.abc import Iterable, Iterator
from typing import Any

from md2rdf.core.iris import is_plain_web_url
from md2rdf.core.rules.jsonld import INVALID_JSON_LD
from md2rdf.core.rules.microdata import REVERSED_TEXT
from md2rdf.core.wording import quote
from md2rdf.html.locations import Location
from md2rdf.html.text import collapse_lines
from md2rdf.jsonrepair.model import JsonPath, PathKey
from md2rdf.jsonrepair.strict import Number
from md2rdf.rdf.terms import RDF_TYPE, Literal, Node, Statement, Term, typed
from md2rdf.syntaxes.jsonld import numbered
from md2rdf.syntaxes.jsonld.block import Block
from md2rdf.syntaxes.jsonld.contexts import ContextTerms, NeedsProcessorError, simple_context, terms_of
from md2rdf.syntaxes.jsonld.conversion import (
    TermConverter,
    json_literal,
    scalar_literal,
    written_datatype,
    written_text,
)
from md2rdf.syntaxes.sink import Sink
from md2rdf.vocab.context import unarchived

_new = tuple.__new__  # calling the NamedTuples instead makes conversion of real pages 2% slower
_NO_TRIPLE = frozenset({"@context", "@id", "@index", "@language", "@direction", "@version"})
_NOT_JUST_A_NODE = frozenset({"@context", "@value", "@list", "@set"})
_VALUE, _LIST, _SET = PathKey("@value"), PathKey("@list"), PathKey("@set")


class FastWalker:
    """Reads the top-level value at `root`.

    Raises `NeedsProcessorError` if that uses more of JSON-LD than this knows.
    """

    def __init__(self, sink: Sink, block: Block, root: JsonPath) -> None:
        # The shortcut in `_describe` always collapses white space, which a data file must keep. It also bypasses
        # `Sink.add`, which is what reports damaged text.
        self._takes_shortcut = not block.may_be_damaged and sink.document.format != "json-ld"
        self._sink = sink
        self._append, self._blank = sink.statements.append, sink.blank
        self._block = block
        self._root = root
        self._converter = TermConverter(sink, block)
        self._budget = sink.document.budget
        self._max_depth = sink.document.limits.depth

    def read(self, value: Any) -> None:
        self._top_level(value, terms_of(""), self._root, 1)

    def _top_level(self, value: Any, terms: ContextTerms, path: JsonPath, depth: int) -> None:
        for each, where, level in self._flattened(value, path, depth):
            if not isinstance(each, dict):
                self._converter.report(INVALID_JSON_LD, where, "only objects can stand here; this value is skipped")
            elif "@set" in each or ("@type" not in each and numbered.is_numbered_graph(each)):
                raise NeedsProcessorError
            elif "@value" not in each and "@list" not in each:
                inside = self._terms_inside(each, terms, where)
                self._describe(self._identify(each, inside, where), each, inside, where, level)

    def _describe(self, subject: Node, node: dict[str, Any], terms: ContextTerms, path: JsonPath, depth: int) -> None:
        """Writes a node's statements.

        Nearly all values are types, strings, numbers or nodes, so those are handled inline.
        """
        if depth > self._max_depth:
            self._converter.check_depth(depth)
        block, append, takes_shortcut = self._block, self._append, self._takes_shortcut
        if type(subject) is str:
            self._budget.spend(len(subject) * len(node))
        for key, given in node.items():
            predicate = terms[key]
            if predicate < "A":  # a keyword or an undefined key, since "@" and "" sort before any IRI
                if predicate != "@type":
                    if predicate not in _NO_TRIPLE:
                        self._keyword(subject, key, given, terms, (path, key), depth)
                elif takes_shortcut and type(given) is str and given and (kind := terms[given]) >= "A":
                    append(_new(Statement, (subject, RDF_TYPE, kind, block, (path, key), None)))
                else:
                    self._add_types(subject, given, terms, (path, key), depth)
                continue
            values: Iterable[tuple[str | int, Any]]
            if type(given) is list:
                self._budget.spend((len(predicate) + len(str(subject))) * len(given))
                above: JsonPath = (path, key)
                values, below = enumerate(given), depth + 2
            else:
                values, above, below = ((key, given),), path, depth + 1
            for step, value in values:
                term: Term
                if type(value) is str and takes_shortcut:
                    if predicate in terms.url_properties:
                        term = value if is_plain_web_url(value) else self._string(value, predicate, terms)
                    elif value.isprintable() and "  " not in value:
                        term = _new(Literal, (value.strip(), None, None))
                    else:
                        term = _new(Literal, (collapse_lines(value), None, None))
                    append(_new(Statement, (subject, predicate, term, block, (above, step), value)))
                elif type(value) is Number and takes_shortcut:
                    term = _new(Literal, (value.text, written_datatype(value), None))
                    append(_new(Statement, (subject, predicate, term, block, (above, step), value.text)))
                elif (
                    type(value) is dict
                    and takes_shortcut
                    and ("@type" in value or "@id" in value)
                    and _NOT_JUST_A_NODE.isdisjoint(value)
                ):
                    where = (above, step)
                    child = self._identify(value, terms, where) if "@id" in value or "id" in value else self._blank()
                    append(_new(Statement, (subject, predicate, child, block, where, None)))
                    if len(value) > 1 or "@id" not in value:
                        self._describe(child, value, terms, where, below)
                else:
                    self._add_value(subject, predicate, value, terms, (above, step), below)

    def _add_value(
        self, subject: Node, predicate: str, value: Any, terms: ContextTerms, path: JsonPath, depth: int
    ) -> None:
        if type(value) is str:
            self._sink.add(subject, predicate, self._string(value, predicate, terms), self._block, path, value)
            return
        for each, where, level in self._flattened(value, path, depth):
            if type(each) is not dict or "@value" in each or "@list" in each:
                if (term := self._term(each, predicate, terms, where, level)) is not None:
                    self._sink.add(subject, predicate, term, self._block, _of_text(each, where), written_text(each))
            elif "@set" in each:
                self._add_value(subject, predicate, each["@set"], terms, (where, _SET), level + 1)
            else:
                inside = self._terms_inside(each, terms, where)
                child = self._identify(each, inside, where)
                self._sink.add(subject, predicate, child, self._block, where)
                self._describe(child, each, inside, where, level)

    def _term(self, value: Any, predicate: str, terms: ContextTerms, path: JsonPath, depth: int) -> Term | None:
        """Any value as a term; None for null."""
        if isinstance(value, str):
            return self._string(value, predicate, terms)
        if isinstance(value, Number | bool):
            return scalar_literal(value, None, strict=False)
        if value is None:
            return None
        if isinstance(value, list):
            return self._list(value, predicate, terms, path, depth)
        terms = self._terms_inside(value, terms, path)
        if "@value" in value:
            return self._value_object(value, terms, path)
        if "@list" in value:
            return self._list(value["@list"], predicate, terms, (path, _LIST), depth)
        node = self._identify(value, terms, path)
        self._describe(node, value, terms, path, depth)
        return node

    def _string(self, written: str, predicate: str, terms: ContextTerms) -> Term:
        text = self._converter.text(written)
        if predicate in terms.url_properties and (iri := self._converter.url(text.strip(), terms)):
            return iri
        return _new(Literal, (text, None, None))

    def _value_object(self, node: dict[str, Any], terms: ContextTerms, path: JsonPath) -> Term | None:
        type_key = "@type" if "@type" in node else "type"
        value, kind, tag = node["@value"], node.get(type_key), node.get("@language")
        if kind == "@json":
            return json_literal(value)
        if value is None:
            return None
        if isinstance(value, list | dict) or not isinstance(kind, str | None) or not isinstance(tag, str | None):
            self._converter.report(INVALID_JSON_LD, path, "this @value object is malformed and is skipped")
            return None
        for key in node:
            if terms[key] not in ("@value", "@type", *_NO_TRIPLE):
                self._converter.report(INVALID_JSON_LD, (path, key), f"{quote(key)} cannot stand beside @value")
        datatype = self._converter.type_iri(kind, terms, (path, type_key)) if kind else None
        if not isinstance(value, str):
            return scalar_literal(value, datatype, strict=False)
        text = self._converter.text(value)
        if datatype:
            return typed(text, datatype)
        return Literal(text, None, self._converter.language(tag, (path, "@language")) if tag else None)

    def _list(self, values: Any, predicate: str, terms: ContextTerms, path: JsonPath, depth: int) -> Node:
        self._converter.check_depth(depth)
        given: list[tuple[Any, JsonPath]] = [(values, path)]
        if isinstance(values, list):
            given = [(value, (path, index)) for index, value in enumerate(values)]
        elif isinstance(values, dict) and numbered.is_numbered(values):
            given = numbered.members(values, path, self._block)
        members = []
        for value, where in given:
            if (term := self._term(value, predicate, terms, where, depth + 1)) is not None:
                members.append((term, Location(self._block, _of_text(value, where))))
        return self._sink.add_list(members)

    def _terms_inside(self, node: dict[str, Any], terms: ContextTerms, path: JsonPath) -> ContextTerms:
        if "@context" not in node:
            return terms
        where = (path, "@context")
        return simple_context(node["@context"], terms, self._sink, self._block, where, is_outermost=path is self._root)

    def _identify(self, node: dict[str, Any], terms: ContextTerms, path: JsonPath) -> Node:
        key = "@id"
        if "id" in node and terms.namespace:
            if key in node:
                self._converter.report(INVALID_JSON_LD, (path, "id"), '"id" means @id here, which is given already')
            else:
                key = "id"
        if key not in node:
            return self._blank()
        id = node[key]
        if not isinstance(id, str):
            self._converter.report(INVALID_JSON_LD, (path, key), f"{key} must be a string; this one is ignored")
            return self._blank()
        return id if is_plain_web_url(id) else self._converter.node(id, terms, (path, key))

    def _add_types(self, subject: Node, types: Any, terms: ContextTerms, path: JsonPath, depth: int) -> None:
        for written, where, _ in self._flattened(types, path, depth):
            if not isinstance(written, str):
                self._converter.report(INVALID_JSON_LD, where, "a type must be a string; this one is ignored")
            elif written.startswith("_:"):
                self._sink.add(subject, RDF_TYPE, self._sink.labelled("json-ld", written), self._block, where)
            elif iri := self._converter.type_iri(written, terms, where):
                self._sink.add(subject, RDF_TYPE, iri, self._block, where)

    def _keyword(self, subject: Node, key: str, value: Any, terms: ContextTerms, path: JsonPath, depth: int) -> None:
        if key in ("@graph", "@included"):  # a named graph joins the page's
            self._top_level(value, terms, path, depth + 1)
        elif key == "@reverse" and isinstance(value, dict):
            for name, values in value.items():
                self._add_reversed(subject, name, values, terms, (path, name), depth + 1)
        elif key == "@nest" or unarchived(key):
            raise NeedsProcessorError
        else:
            self._converter.report_undefined(key, path)

    def _add_reversed(
        self, subject: Node, name: str, values: Any, terms: ContextTerms, path: JsonPath, depth: int
    ) -> None:
        predicate = terms[name]
        if not predicate or predicate[0] == "@":
            self._converter.report_undefined(name, path)
            return
        for each, where, level in self._flattened(values, path, depth):
            term = self._term(each, predicate, terms, where, level + 1)
            if isinstance(term, Literal):
                self._converter.report(
                    REVERSED_TEXT, where, f"the reversed property {quote(name)} has text as its value"
                )
            elif term is not None:
                self._sink.add(term, predicate, subject, self._block, where)

    def _flattened(self, value: Any, path: JsonPath, depth: int) -> Iterator[tuple[Any, JsonPath, int]]:
        """The values in an array, at any depth, each with its path and depth."""
        if type(value) is list:
            self._converter.check_depth(depth)
            for index, each in enumerate(value):
                if type(each) is str or (type(each) is dict and "@type" in each):
                    yield each, (path, index), depth + 2
                elif each is not None:
                    yield from self._flattened(each, (path, index), depth + 1)
        elif type(value) is dict and "@type" not in value and numbered.is_numbered(value):
            self._converter.check_depth(depth)
            for each, where in numbered.members(value, path, self._block):
                yield from self._flattened(each, where, depth + 1)
        else:
            yield value, path, depth


def _of_text(value: Any, path: JsonPath) -> JsonPath:
    """For a value object, the path of its `@value`, since that is what a finding is about and a fix replaces."""
    return (path, _VALUE) if isinstance(value, dict) and "@value" in value else path
