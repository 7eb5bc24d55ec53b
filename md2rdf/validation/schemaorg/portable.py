"""Translates the Schema.org shapes so that any SHACL engine can run them on ordinary RDF.

The files in shapes/ are the only source. They are written for a prepared graph, which has one spelling of Schema.org,
trimmed text and helper triples. Each way in which they use that graph has one translation here.
"""

import json
import re
from collections.abc import Iterable, Iterator

from md2rdf.validation import names
from md2rdf.validation.names import SH
from md2rdf.validation.rules.comparisons import DATES_OUT_OF_ORDER
from md2rdf.validation.schemaorg import portable_queries as queries
from md2rdf.validation.schemaorg.data import SUBCLASS_OF
from md2rdf.validation.schemaorg.rule_shapes import SHAPE_NAMESPACE, default_shapes
from md2rdf.validation.shacl.index import ShapeIndex
from md2rdf.vocab.context import SCHEMA
from md2rdf.vocab.schemaorg import vocabulary

_UNION = "urn:md2rdf:union:"
_HTTPS_ONLY = "https://schema[.]org/"
# `md2rdf shapes --data-graph` and other skolemizers give IRIs to items that have no id.
_SKOLEM_IRI = f"^{names.NODE}|/[.]well-known/genid/"
_EMPTY_LIST = "/22-rdf-syntax-ns#nil$"
_EMPTY = rf"^\s*$|{_EMPTY_LIST}"

_HEADER = """# SHACL shapes for Schema.org {release}, in either spelling, for ordinary RDF. Written by `md2rdf shapes`.
# Derived from Schema.org (https://schema.org/), CC BY-SA 3.0.

@prefix md2rdf: <urn:md2rdf:> .
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
@prefix schema: <https://schema.org/> .
@prefix sdo: <http://schema.org/> .
@prefix sh: <http://www.w3.org/ns/shacl#> .
@prefix shape: <urn:md2rdf:shape:> .
@prefix union: <urn:md2rdf:union:> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .

_:types sh:alternativePath ( rdf:type schema:additionalType sdo:additionalType ) .
_:members rdf:first [ sh:zeroOrMorePath rdf:rest ] ; rdf:rest ( rdf:first ) .

shape:blank sh:nodeKind sh:BlankNode .
shape:double sh:datatype xsd:double ; sh:pattern "[0-9]" .
shape:has-id sh:nodeKind sh:IRI ; sh:not [ sh:pattern "{no_id}" ] .
shape:no-known-type sh:property [ sh:path _:types ; sh:not [ sh:pattern {known_types} ] ] .
"""


def portable_shapes() -> str:
    """The default profile's shapes as Turtle."""
    source, known = default_shapes().index, vocabulary()
    # A prepared graph gives the type URL to every item that has an id.
    known_types = _one_of(name for name in known.parents if name != "URL")
    blocks = [_HEADER.format(release=known.release, no_id=f"{_SKOLEM_IRI}|{_EMPTY_LIST}", known_types=known_types)]
    shapes = [_SourceShape(str(iri), source) for iri in source.by_subject if source.text(iri, names.CODE)]
    blocks += [shape.turtle() for shape in shapes if shape.code != DATES_OUT_OF_ORDER.code]
    dates = queries.dates_out_of_order(shape.comparison() for shape in shapes if shape.code == DATES_OUT_OF_ORDER.code)
    about = [f'md2rdf:code "{DATES_OUT_OF_ORDER.code}"', "sh:severity sh:Warning", 'sh:message "{?message}"']
    blocks.append(_query_shape(DATES_OUT_OF_ORDER.code, about, dates))
    message = "The shapes cannot check Schema.org in this spelling. `md2rdf convert --mode clean` gives the usual one."
    about = ["sh:severity sh:Warning", f'sh:message "{message}"']
    blocks.append(_query_shape("usual-spelling", about, queries.other_spellings()))
    return "\n".join([*blocks, *_unions(source)])


class _SourceShape:
    """A shape in the source, and its Turtle for ordinary RDF."""

    def __init__(self, iri: str, source: ShapeIndex) -> None:
        self._iri, self._source = iri, source
        self._name = iri.removeprefix(SHAPE_NAMESPACE)
        self._path = str(source.parameter(iri, "path") or "")
        self.code = source.text(iri, names.CODE)
        self._message = source.text(iri, SH + "message") or ""
        self._about = [
            f'md2rdf:code "{self.code}"',
            *(f"sh:severity sh:{each.removeprefix(SH)}" for each in self._iris("severity")),
            f"sh:message {json.dumps(self._message)}",
        ]

    def turtle(self) -> str:
        nodes, subjects_of, objects_of = map(self._iris, ("targetNode", "targetSubjectsOf", "targetObjectsOf"))
        pattern = (self._source.text(self._iri, SH + "pattern") or "").replace(_HTTPS_ONLY, queries.NAMESPACE)
        if pattern and objects_of:
            return self._values_match(objects_of, _for_untrimmed_text(pattern))
        if pattern and subjects_of == [names.TYPE_IN]:
            foreign, known = f'sh:not [ sh:pattern "^{queries.NAMESPACE}" ]', f"sh:pattern {json.dumps(pattern)}"
            return self._core("sh:targetObjectsOf rdf:type", f"sh:or ( [ {foreign} ] [ {known} ] )")
        if pattern and subjects_of == [names.PROPERTY_IN]:
            return self._query(queries.unknown_properties(pattern))
        if self._path.startswith(names.NUMBER):
            return self._query(queries.numbers_out_of_order(self.comparison()))
        match self._path:
            case names.CHECKED if subjects_of:
                return self._core(_targets("targetSubjectsOf", subjects_of), self._has_expected_type())
            case names.CHECKED:
                return self._each_value(objects_of, self._has_expected_type())
            case names.TYPE_IN:
                return self._core(_targets("targetNode", nodes), "sh:path [ sh:inversePath rdf:type ]", "sh:maxCount 0")
            case names.PROPERTY_IN:
                return self._query(queries.uses_of(node.removeprefix(SCHEMA) for node in nodes))
            case names.VOCABULARY_IN:
                types = f"^({'|'.join(nodes).replace('.', '[.]')})[A-Za-z0-9_-]+$"
                return self._core("sh:targetObjectsOf rdf:type", f'sh:not [ sh:pattern "{types}" ]')
            case names.LINK_IN:
                # Only a node of which nothing is said conforms to a closed shape without properties.
                return self._each_value(nodes, "sh:not [ sh:node shape:has-id ; sh:closed true ]")
            case names.EMPTY_ON:
                # A prepared graph has the helper triple in place of the empty value.
                is_filled = f"sh:not [ sh:pattern {json.dumps(_EMPTY)} ]"
                return self._each_value(nodes, is_filled) + self._as_in_source(_targets("targetNode", nodes))
            case names.DANGLING_IN:
                # RDF does not keep the page's URL, so only a prepared graph can say that an id is the page's own.
                return self._as_in_source(f"sh:targetSubjectsOf <{self._path}>")
        raise ValueError(f"{self._iri} has no translation for ordinary RDF")

    def comparison(self) -> queries.Comparison:
        return queries.Comparison(self._path, self._iris("lessThanOrEquals")[0], self._message)

    def _has_expected_type(self) -> str:
        union = self._iris("class")[0].removeprefix(_UNION)
        # An item's id will do wherever a URL is expected, and so wherever text is.
        by_id = " shape:has-id" if {"URL", "Text"} & set(union.split("-")) else ""
        return f"sh:or ( union:{union} shape:no-known-type{by_id} )"

    def _values_match(self, properties: list[str], pattern: str) -> str:
        """No blank node matches any sh:pattern, so those pass: other shapes check items."""
        form = f"{self._name}-form"
        # An engine may rewrite a double, such as JSON's 0.00001, with an exponent that the page did not have.
        double = " shape:double" if re.search(pattern, "0.00001") and not re.search(pattern, "1e-05") else ""
        matches = f"sh:or ( shape:blank shape:{form}{double} )"
        return self._each_value(properties, matches) + _shape(form, [f"sh:pattern {json.dumps(pattern)}"])

    def _each_value(self, properties: list[str], constraint: str) -> str:
        """Applies the constraint to the properties' values, and to the members of a value that is a list."""
        in_list = f"{self._name}-in-list"
        shape = self._core(_targets("targetObjectsOf", properties), constraint, f"sh:property shape:{in_list}")
        return shape + _shape(in_list, [*self._about, "sh:path _:members", constraint])

    def _as_in_source(self, targets: str) -> str:
        return _shape(f"{self._name}-if-prepared", [*self._about, targets, f"sh:path <{self._path}>", "sh:maxCount 0"])

    def _core(self, *lines: str) -> str:
        return _shape(self._name, [*self._about, *lines])

    def _query(self, query: str) -> str:
        return _query_shape(self._name, self._about, query)

    def _iris(self, parameter: str) -> list[str]:
        return [str(value) for value in self._source.values(self._iri, SH + parameter)]


def _for_untrimmed_text(pattern: str) -> str:
    """Allows white space around the text. An empty value and an anonymous item pass, as other shapes check them."""
    pattern = re.sub(r"\A\^", r"^\\s*", pattern)
    pattern = re.sub(r"\$(?=\||\Z)", r"\\s*$", pattern)
    return f"{pattern}|{_EMPTY}|{_SKOLEM_IRI}"


def _query_shape(name: str, about: list[str], query: str) -> str:
    """One focus node, so that the query runs once. Each result has the property as its path, the item as its value."""
    shape = _shape(name, [*about, "sh:targetNode md2rdf:page", f"sh:sparql shape:{name}-query"])
    return f"{shape}shape:{name}-query sh:select '''\n{query}''' .\n"


def _unions(source: ShapeIndex) -> Iterator[str]:
    """sh:class needs the class tree in the data graph. These shapes list every subtype instead."""
    known = vocabulary()
    members: dict[str, set[str]] = {}
    for kind, predicate, union in source.triples:
        if predicate == SUBCLASS_OF:
            members.setdefault(str(union).removeprefix(_UNION), set()).add(str(kind).removeprefix(SCHEMA))
    for union, kinds in members.items():
        pattern = _one_of(name for name in known.parents if not kinds.isdisjoint(known.ancestors(name)))
        yield (
            f"union:{union} sh:property [ sh:path _:types ; sh:qualifiedMinCount 1 ;\n"
            f"    sh:qualifiedValueShape [ sh:pattern {pattern} ] ] .\n"
        )


def _one_of(terms: Iterable[str]) -> str:
    return f'"^{queries.NAMESPACE}({"|".join(terms)})$"'


def _targets(parameter: str, terms: list[str]) -> str:
    short = [term.removeprefix(SCHEMA) for term in terms]
    return f"sh:{parameter} " + ",\n        ".join(f"schema:{name}, sdo:{name}" for name in short)


def _shape(name: str, lines: list[str]) -> str:
    kind = "Property" if any(line.startswith("sh:path ") for line in lines) else "Node"
    return " ;\n    ".join([f"shape:{name} a sh:{kind}Shape", *lines]) + " .\n"
