"""Expanded JSON-LD to statements, in page order."""

from typing import Any

from md2rdf.core import iris
from md2rdf.core.languages import Inherited
from md2rdf.core.rules.jsonld import INVALID_JSON_LD
from md2rdf.core.rules.page import BAD_URL
from md2rdf.core.wording import quote
from md2rdf.jsonrepair.model import JsonPath
from md2rdf.rdf.terms import RDF, RDF_TYPE, Literal, Node, Term, typed
from md2rdf.syntaxes.jsonld.block import Block
from md2rdf.syntaxes.jsonld.contexts import terms_of
from md2rdf.syntaxes.jsonld.conversion import TermConverter, json_literal, scalar_literal, written_text
from md2rdf.syntaxes.jsonld.processor import Processor, canonical_json
from md2rdf.syntaxes.jsonld.traced import TracedObject, path_of, untraced
from md2rdf.syntaxes.sink import Sink


class ExpandedWalker:
    """Expands one top-level value with the `Processor`, and writes its statements.

    In `w3c` mode an IRI or a language tag that is not well formed gives no term, and its triples are left out.
    """

    def __init__(self, sink: Sink, block: Block, root: JsonPath) -> None:
        self._sink = sink
        self._block = block
        self._root = root
        self._strict = sink.document.strict
        self._urls = sink.document.urls
        self._terms = terms_of("")
        self._languages: dict[JsonPath, str | None] = {}

    def read(self, value: Any) -> None:
        processor = Processor(value, self._sink, self._block, self._root)
        self._contexts = processor.contexts
        for path, message in processor.problems:
            self._converter(path).report(INVALID_JSON_LD, path, message)
        reported = set()
        for key in processor.dropped_keys:
            converter = self._converter(key.path)
            if (key, converter.block) not in reported:
                reported.add((key, converter.block))
                converter.report_undefined(str(key), key.path)
        self._nodes(processor.nodes, self._root, 1)

    def _converter(self, path: JsonPath) -> TermConverter:
        return TermConverter(self._sink, self._contexts.origin(path))

    def _nodes(self, nodes: list[Any], path: JsonPath, depth: int) -> None:
        for node in nodes:
            if isinstance(node, dict) and "@value" not in node and "@list" not in node:
                where = path_of(node, path)
                self._describe(self._identify(node, where), node, where, depth)

    def _describe(self, subject: Node | None, node: dict[str, Any], path: JsonPath, depth: int) -> None:
        self._converter(path).check_depth(depth)
        for key, values in node.items():
            where = path_of(key, path)
            if key == "@type":
                for written in values if isinstance(values, list) else [values]:
                    at = path_of(written, where)
                    self._add(subject, RDF_TYPE, self._type(written, at), at)
            elif key == "@included" or (key == "@graph" and subject is not None):  # a named graph joins the page's
                self._nodes(values, where, depth + 1)
            elif key == "@reverse":
                for name, others in values.items():
                    self._add_values(subject, name, others, path_of(name, where), depth, is_reversed=True)
            elif not key.startswith("@"):
                self._add_values(subject, key, values, where, depth)

    def _add_values(
        self,
        subject: Node | None,
        key: str,
        values: list[Any],
        path: JsonPath,
        depth: int,
        *,
        is_reversed: bool = False,
    ) -> None:
        predicate = self._predicate(str(key), path)
        for value in values:
            if not isinstance(value, dict):  # an index whose property the context does not define
                self._converter(path).report(INVALID_JSON_LD, path_of(value, path), "this is no value, and is skipped")
                continue
            where = _place(value, path)
            if "@value" in value:
                written = written_text(untraced(value["@value"]))
                self._add(subject, predicate, self._literal(value, predicate, where), where, written)
            elif "@list" in value:
                self._add(subject, predicate, self._list(value["@list"], predicate, where, depth + 1), where)
            else:
                other = self._identify(value, where)
                if is_reversed:
                    self._add(other, predicate, subject, where)
                else:
                    self._add(subject, predicate, other, where)
                self._describe(other, value, where, depth + 1)

    def _add(
        self, subject: Node | None, predicate: str | None, term: Term | None, path: JsonPath, written: str | None = None
    ) -> None:
        if subject is not None and predicate and term is not None:
            self._sink.add(subject, predicate, term, self._contexts.origin(path), path, written)

    def _list(self, values: list[Any], predicate: str | None, path: JsonPath, depth: int) -> Node:
        self._converter(path).check_depth(depth)
        members = [
            (self._member(value, predicate, _place(value, path), depth), _place(value, path)) for value in values
        ]
        cells: list[Node] = [*(self._sink.blank() for _ in members), RDF + "nil"]
        for index, (term, where) in enumerate(members):
            self._add(cells[index], RDF + "first", term, where)
            self._add(cells[index], RDF + "rest", cells[index + 1], where)
        return cells[0]

    def _member(self, value: dict[str, Any], predicate: str | None, path: JsonPath, depth: int) -> Term | None:
        if "@value" in value:
            return self._literal(value, predicate, path)
        if "@list" in value:
            return self._list(value["@list"], predicate, path, depth + 1)
        node = self._identify(value, path)
        self._describe(node, value, path, depth + 1)
        return node

    def _identify(self, node: dict[str, Any], path: JsonPath) -> Node | None:
        if "@id" not in node:
            return self._sink.blank()
        where = path_of(node["@id"], path)
        if not isinstance(node["@id"], str):
            self._converter(where).report(BAD_URL, where, "this id has the form of a keyword, and is ignored")
            return None if self._strict else self._sink.blank()
        id = self._urls.restore(str(node["@id"]))
        if not self._strict or id.startswith("_:") or (self._urls.base is None and not iris.has_scheme(id)):
            return self._converter(where).node(id, self._terms, where)
        return self._well_formed(id, where)

    def _predicate(self, key: str, path: JsonPath) -> str | None:
        if self._strict and iris.has_scheme(key):
            return self._well_formed(key, path)
        predicate = self._terms[self._urls.restore(key)] or self._converter(path).unarchived(key, path)
        if not predicate:
            self._converter(path).report_undefined(key, path)
        return predicate

    def _type(self, written: str | None, path: JsonPath) -> Node | None:
        iri = self._urls.restore(str(written or ""))
        if iri.startswith("_:"):
            return self._sink.labelled("json-ld", iri)
        if self._strict and iris.has_scheme(iri):
            return self._well_formed(iri, path)
        return self._converter(path).type_iri(iri, self._terms, path)

    def _well_formed(self, iri: str, path: JsonPath) -> str | None:
        if iris.is_well_formed(iri):
            return iri
        self._converter(path).report(BAD_URL, path, f"{quote(iri)} is not an IRI, so its triples are left out")
        return None

    def _literal(self, node: dict[str, Any], predicate: str | None, path: JsonPath) -> Term | None:
        value, kind, tag = untraced(node["@value"]), node.get("@type"), node.get("@language")
        if kind == "@json":
            return Literal(canonical_json(value), RDF + "JSON") if self._strict else json_literal(value)
        datatype = self._type(kind, path_of(kind, path)) if isinstance(kind, str) else None
        if not isinstance(datatype, str):
            if kind and self._strict:
                return None
            datatype = None
        if not isinstance(value, str):
            return scalar_literal(value, datatype, strict=self._strict)
        text = self._converter(path).text(value)
        if datatype:
            return typed(text, datatype)
        may_be_url = predicate in self._contexts.url_properties and not isinstance(node, TracedObject)
        if may_be_url and (iri := self._converter(path).url(text.strip(), self._terms)):
            return iri
        if not tag:
            return Literal(text)
        language = self._language(tag, path_of(tag, path))
        return None if self._strict and not language else Literal(text, None, language)

    def _language(self, tag: str, path: JsonPath) -> str | None:
        """The tag if it is well formed. A context's tag applies to many values, so a bad one is reported only once."""
        if isinstance(tag, Inherited):
            return tag
        if path not in self._languages:
            self._languages[path] = self._converter(path).language(str(tag), path)
        return self._languages[path]


def _place(value: dict[str, Any], otherwise: JsonPath) -> JsonPath:
    """The path to show for a value: that of its text, of its node's brace, or of the string that became a reference."""
    if "@value" in value:
        return path_of(value["@value"], path_of(value, otherwise))
    return value.path if isinstance(value, TracedObject) else path_of(value.get("@id"), otherwise)
