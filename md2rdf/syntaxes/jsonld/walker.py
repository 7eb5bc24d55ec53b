"""JSON-LD nodes to statements, in page order.

It reads blocks under Schema.org's context as they stand (the fast path), and all others once expanded.
"""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from md2rdf.core import iris
from md2rdf.core.findings import Rule, quote
from md2rdf.core.languages import Inherited, is_well_formed
from md2rdf.core.limits import too_deep
from md2rdf.core.rules.jsonld import INVALID_JSON_LD, UNDEFINED_TERM
from md2rdf.core.rules.microdata import MALFORMED_TYPE, REVERSED_TEXT
from md2rdf.core.rules.page import BAD_URL
from md2rdf.html.locations import Location
from md2rdf.html.text import collapse_lines
from md2rdf.rdf.terms import RDF, RDF_TYPE, Literal, Node, Statement, Term, typed
from md2rdf.syntaxes.jsonld.block import Block, Path
from md2rdf.syntaxes.jsonld.contexts import NeedsProcessorError, simple_context
from md2rdf.syntaxes.jsonld.json_values import Number
from md2rdf.syntaxes.jsonld.literals import ordinary, scalar_literal, written_datatype
from md2rdf.syntaxes.jsonld.terms import Terms
from md2rdf.syntaxes.sink import Sink

_new = tuple.__new__  # half the cost of calling a NamedTuple
_is_plain_web_url = iris.is_plain_web_url
_NO_TRIPLE = frozenset({"@context", "@id", "@index", "@language", "@direction", "@version"})
_NOT_JUST_A_NODE = frozenset({"@context", "@value", "@list", "@set"})
_KEYWORDS = ("@context", "@id", "@type", "@graph")


class TooDeepError(Exception):
    pass


class Walker:
    def __init__(self, sink: Sink, block: Block, *, expanded: bool) -> None:
        # The shortcut passes by the sink, which counts the length of predicates and looks for damaged text.
        self._takes_shortcut = not expanded and not block.may_be_damaged
        self._sink = sink
        self._append, self._blank = sink.statements.append, sink.blank
        self._block = block
        self._document = sink.document
        self._strict = sink.document.strict
        self._deepest = sink.document.limits.depth
        self.default_languages: set[str] = set()
        """Tags that a context gives, and so no value states for itself."""
        self.url_properties: frozenset[str] = frozenset()
        """Where expansion has made a value object of a string that the fast path would read as a URL."""

    def top_level(self, value: Any, terms: Terms, path: Path, depth: int) -> None:
        for each, where, level in self._flattened(value, path, depth):
            if not isinstance(each, dict):
                self._report(INVALID_JSON_LD, where, "only objects can stand here; this value is skipped")
            elif "@set" in each:
                raise NeedsProcessorError
            elif "@value" not in each and "@list" not in each:
                inside = self._terms_inside(each, terms, where)
                self._describe(self._identify(each, inside, where), each, inside, where, level)

    def _describe(self, subject: Node, node: dict[str, Any], terms: Terms, path: Path, depth: int) -> None:
        """Types, strings, numbers, nodes and arrays of those are nearly all values, so they cost no call here."""
        if depth > self._deepest:
            raise TooDeepError(too_deep(self._document.limits))
        block, append, is_quick = self._block, self._append, self._takes_shortcut
        if type(subject) is str:
            self._document.budget.spend(len(subject) * len(node))
        for key, given in node.items():
            predicate = terms[key]
            if predicate < "A":  # a keyword, or nothing
                if predicate != "@type":
                    if predicate not in _NO_TRIPLE:
                        self._keyword(subject, key, given, terms, (path, key), depth)
                elif is_quick and type(given) is str and given and (kind := terms[given]) >= "A":
                    append(_new(Statement, (subject, RDF_TYPE, kind, block, (path, key), None)))
                else:
                    self._add_types(subject, given, terms, (path, key), depth)
                continue
            values: Iterable[tuple[str | int, Any]]
            if type(given) is list:
                self._document.budget.spend((len(predicate) + len(str(subject))) * len(given))
                above: Path = (path, key)
                values, below = enumerate(given), depth + 2
            else:
                values, above, below = ((key, given),), path, depth + 1
            for step, value in values:
                term: Term
                if type(value) is str and is_quick:
                    if predicate in terms.url_properties:
                        term = value if _is_plain_web_url(value) else self._string(value, predicate, terms)
                    elif value.isprintable() and "  " not in value:
                        term = _new(Literal, (value.strip(), None, None))
                    else:
                        term = _new(Literal, (collapse_lines(value), None, None))
                    append(_new(Statement, (subject, predicate, term, block, (above, step), value)))
                elif type(value) is Number and is_quick:
                    term = _new(Literal, (value.text, written_datatype(value), None))
                    append(_new(Statement, (subject, predicate, term, block, (above, step), value.text)))
                elif type(value) is dict and is_quick and _NOT_JUST_A_NODE.isdisjoint(value):
                    where = (above, step)
                    child = self._identify(value, terms, where) if "@id" in value or "id" in value else self._blank()
                    append(_new(Statement, (subject, predicate, child, block, where, None)))
                    if len(value) > 1 or "@id" not in value:
                        self._describe(child, value, terms, where, below)
                else:
                    self._add_value(subject, predicate, value, terms, (above, step), below)

    def _add_value(self, subject: Node, predicate: str, value: Any, terms: Terms, path: Path, depth: int) -> None:
        if type(value) is str:
            self._sink.add(subject, predicate, self._string(value, predicate, terms), self._block, path, value)
        elif type(value) is list:
            for each, where, level in self._flattened(value, path, depth):
                self._add_value(subject, predicate, each, terms, where, level)
        elif type(value) is not dict or "@value" in value or "@list" in value:
            if (term := self._term(value, predicate, terms, path, depth)) is not None:
                self._sink.add(subject, predicate, term, self._block, path, _written(value))
        elif "@set" in value:
            for each, where, level in self._flattened(value["@set"], (path, "@set"), depth):
                self._add_value(subject, predicate, each, terms, where, level + 1)
        else:
            terms = self._terms_inside(value, terms, path)
            child = self._identify(value, terms, path)
            self._sink.add(subject, predicate, child, self._block, path)
            self._describe(child, value, terms, path, depth)

    def _term(self, value: Any, predicate: str, terms: Terms, path: Path, depth: int) -> Term | None:
        """Any value as a term; None for null."""
        if isinstance(value, str):
            return self._string(value, predicate, terms)
        if isinstance(value, Number | bool):
            return scalar_literal(value, None, strict=self._strict)
        if value is None:
            return None
        if isinstance(value, list):
            return self._list(value, predicate, terms, path, depth)
        terms = self._terms_inside(value, terms, path)
        if "@value" in value:
            return self._value_object(value, predicate, terms, path)
        if "@list" in value:
            return self._list(value["@list"], predicate, terms, (path, "@list"), depth)
        node = self._identify(value, terms, path)
        self._describe(node, value, terms, path, depth)
        return node

    def _string(self, written: str, predicate: str, terms: Terms) -> Term:
        text = collapse_lines(written)
        if predicate in terms.url_properties and (iri := self._url(text, terms)):
            return iri
        return _new(Literal, (text, None, None))

    def _url(self, text: str, terms: Terms) -> str | None:
        if _is_plain_web_url(text):
            return text
        return self._document.urls.resolve(terms.expand_prefix(text)) if iris.looks_like_url(text) else None

    def _value_object(self, node: dict[str, Any], predicate: str, terms: Terms, path: Path) -> Term | None:
        value, kind, tag = node["@value"], node.get("@type", node.get("type")), node.get("@language")
        if kind == "@json":
            text = json.dumps(ordinary(value), ensure_ascii=False, sort_keys=True, separators=(",", ":"))
            return Literal(text, RDF + "JSON")
        if value is None:
            return None
        if isinstance(value, list | dict) or not isinstance(kind, str | None) or not isinstance(tag, str | None):
            self._report(INVALID_JSON_LD, path, "this @value object is malformed and is skipped")
            return None
        for key in node:
            if terms[key] not in ("@value", "@type", *_NO_TRIPLE):
                self._report(INVALID_JSON_LD, (path, key), f"{quote(key)} cannot stand beside @value")
        datatype = self._type(kind, terms, path) if kind else None
        if not isinstance(value, str):
            return scalar_literal(value, datatype, strict=self._strict)
        text = value if self._strict else collapse_lines(value)
        if datatype:
            return typed(text, datatype)
        if predicate in self.url_properties and (iri := self._url(text, terms)):
            return iri
        return Literal(text, None, self._language(tag, path) if tag else None)

    def _language(self, tag: str, path: Path) -> str | None:
        inherited = tag.lower() in self.default_languages
        if not is_well_formed(tag):
            return self._document.languages.checked(tag, Location(self._block, None if inherited else path))
        return Inherited(tag) if inherited else tag

    def _list(self, values: Any, predicate: str, terms: Terms, path: Path, depth: int) -> Node:
        if depth > self._deepest:
            raise TooDeepError(too_deep(self._document.limits))
        members = []
        for index, value in enumerate(values if isinstance(values, list) else [values]):
            if (term := self._term(value, predicate, terms, (path, index), depth + 1)) is not None:
                members.append((term, Location(self._block, (path, index))))
        return self._sink.add_list(members)

    def _terms_inside(self, node: dict[str, Any], terms: Terms, path: Path) -> Terms:
        if "@context" not in node:
            return terms
        return simple_context(node["@context"], terms, self._sink, self._block, (path, "@context"))

    def _identify(self, node: dict[str, Any], terms: Terms, path: Path) -> Node:
        key = "@id"
        if "id" in node and terms.namespace:
            if key in node:
                self._report(INVALID_JSON_LD, (path, "id"), '"id" means @id here, which is given already')
            else:
                key = "id"
        if key not in node:
            return self._sink.blank()
        id = node[key]
        if not isinstance(id, str):
            self._report(INVALID_JSON_LD, (path, key), f"{key} must be a string; this one is ignored")
            return self._sink.blank()
        if _is_plain_web_url(id):
            return id
        if id.startswith("_:"):
            return self._sink.labelled("json-ld", id)
        if iri := self._document.urls.resolve(terms.expand_prefix(id)):
            return iri
        if not self._document.urls.lacks_base_for(id):
            self._report(BAD_URL, (path, key), f"the id {quote(id)} is not a URL")
        return self._sink.unresolved(id)

    def _add_types(self, subject: Node, types: Any, terms: Terms, path: Path, depth: int) -> None:
        for written, where, _ in self._flattened(types, path, depth) if type(types) is list else [(types, path, 0)]:
            if not isinstance(written, str):
                self._report(INVALID_JSON_LD, where, "a type must be a string; this one is ignored")
            elif written.startswith("_:"):
                self._sink.add(subject, RDF_TYPE, self._sink.labelled("json-ld", written), self._block, where)
            elif iri := self._type(written, terms, where):
                self._sink.add(subject, RDF_TYPE, iri, self._block, where)

    def _type(self, written: str, terms: Terms, path: Path) -> str | None:
        iri = terms[written]
        if written and iri and iri[0] != "@":
            return iri
        if not self._block.lacks_context:
            self._report(MALFORMED_TYPE, path, f"the type {quote(written)} is no URL and no term of the context")
        return None

    def _keyword(self, subject: Node, key: str, value: Any, terms: Terms, path: Path, depth: int) -> None:
        if key in ("@graph", "@included"):  # a named graph joins the page's
            self.top_level(value, terms, path, depth + 1)
        elif key == "@reverse" and isinstance(value, dict):
            for name, values in value.items():
                self._add_reversed(subject, name, values, terms, (path, name), depth + 1)
        elif key == "@nest":
            raise NeedsProcessorError
        elif key.startswith("@") or not self._block.lacks_context:
            meant = key.lower() if key.lower() in _KEYWORDS else key[1:] if key.startswith("@") else None
            message = f"the key {quote(key)} means nothing here, and its value is skipped"
            self._document.notices.report(UNDEFINED_TERM, Location(self._block, path, of_name=True), message, meant)

    def _add_reversed(self, subject: Node, name: str, values: Any, terms: Terms, path: Path, depth: int) -> None:
        predicate = terms[name]
        if not predicate or predicate[0] == "@":
            self._report(UNDEFINED_TERM, path, f"the key {quote(name)} means nothing here")
            return
        for each, where, level in self._flattened(values, path, depth):
            term = self._term(each, predicate, terms, where, level + 1)
            if isinstance(term, Literal):
                self._report(REVERSED_TEXT, where, f"the reversed property {quote(name)} has text as its value")
            elif term is not None:
                self._sink.add(term, predicate, subject, self._block, where)

    def _flattened(self, value: Any, path: Path, depth: int) -> Iterator[tuple[Any, Path, int]]:
        """The values in an array, at any depth, each with its path and depth."""
        if depth > self._deepest:
            raise TooDeepError(too_deep(self._document.limits))
        if type(value) is not list:
            yield value, path, depth
            return
        for index, each in enumerate(value):
            if type(each) is list:
                yield from self._flattened(each, (path, index), depth + 1)
            elif each is not None:
                yield each, (path, index), depth + 2

    def _report(self, rule: Rule, path: Path, message: str) -> None:
        self._document.notices.report(rule, Location(self._block, path), message)


def _written(value: Any) -> str | None:
    if isinstance(value, dict):
        value = value.get("@value")
    return value.text if isinstance(value, Number) else value if isinstance(value, str) else None
