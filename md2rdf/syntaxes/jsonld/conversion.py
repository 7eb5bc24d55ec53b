"""JSON-LD's ids, types, strings and numbers as RDF terms. The fast and the expanded walker share this."""

import json
import math
from decimal import Decimal
from typing import Any, NamedTuple

from md2rdf.core import iris
from md2rdf.core.findings import Rule
from md2rdf.core.languages import is_well_formed
from md2rdf.core.limits import too_deep
from md2rdf.core.rules.jsonld import ARCHIVED_CONTEXT, UNDEFINED_TERM
from md2rdf.core.rules.microdata import MALFORMED_TYPE
from md2rdf.core.rules.page import BAD_URL, MISSPELT_NAMESPACE
from md2rdf.core.wording import quote
from md2rdf.html.diagnostics import Diagnostic
from md2rdf.html.locations import Location
from md2rdf.html.text import collapse_lines
from md2rdf.jsonrepair.model import JsonEdit, JsonPath, JsonProblem
from md2rdf.jsonrepair.strict import Number, with_python_numbers
from md2rdf.rdf.terms import RDF, XSD_BOOLEAN, XSD_DOUBLE, XSD_INTEGER, Literal, Node, typed
from md2rdf.syntaxes.jsonld.block import Block
from md2rdf.syntaxes.jsonld.contexts import ContextTerms
from md2rdf.syntaxes.sink import Sink
from md2rdf.vocab.context import unarchived
from md2rdf.vocab.near_misses import misspelt_term, namespace_meant

_KEYWORDS = ("@context", "@id", "@type", "@graph")

_LARGEST_INTEGER = 1e21


class TooDeepError(Exception):
    pass


class TermConverter(NamedTuple):
    """Makes terms of one block's ids, types, strings and language tags, and reports those that are wrong."""

    sink: Sink
    block: Block

    def node(self, id: str, terms: ContextTerms, path: JsonPath) -> Node:
        urls = self.sink.document.urls
        if id.startswith("_:"):
            return self.sink.labelled("json-ld", id)
        if id.startswith(("http:///", "https:///")):
            self.report(BAD_URL, path, f"the id {quote(id)} has no host between its slashes")
        if iri := urls.resolve_id(terms.expand_prefix(id)):
            return iri
        if not urls.lacks_base_for(id):
            self.report(BAD_URL, path, f"the id {quote(id)} is not a URL")
        return self.sink.unresolved(id)

    def text(self, written: str) -> str:
        """In a page, white space comes from a template's layout. A data file means every character."""
        document = self.sink.document
        return written if document.strict or document.format == "json-ld" else collapse_lines(written)

    def url(self, text: str, terms: ContextTerms) -> str | None:
        """The IRI for a string that a URL property has, if the string is one."""
        if iris.is_plain_web_url(text):
            return text
        return self.sink.document.urls.resolve(terms.expand_prefix(text)) if iris.looks_like_url(text) else None

    def type_iri(self, written: str, terms: ContextTerms, path: JsonPath) -> str | None:
        iri = terms[written] or self.unarchived(written, path) or self._without_host(written, path)
        if written and iri and iri[0] != "@":
            return iri
        if not self.block.lacks_context:
            self.report(
                MALFORMED_TYPE,
                path,
                f"the type {quote(written)} is ignored: it is neither a whole URL nor a name that @context defines",
            )
        return None

    def unarchived(self, written: str, path: JsonPath) -> str | None:
        """The term of Schema.org that a web archive has rewritten, if this is one."""
        if not (iri := unarchived(written)):
            return None
        span = self.block.span_of(path)
        is_written_here = unarchived(self.block.text[span.start + 1 : span.end - 1].replace("\\/", "/")) == iri
        edits = (JsonEdit(span.start, span.end, f'"{iri}"'),) if is_written_here else ()
        message = "a web archive has put its address before a term of Schema.org; read without it"
        self.block.problems.append(JsonProblem(ARCHIVED_CONTEXT, path, message, edits))
        return iri

    def _without_host(self, written: str, path: JsonPath) -> str | None:
        """The type meant by `https:///Product`, which as a URL would name the host "product"."""
        if not (name := misspelt_term(written)):
            return None
        meant, location = namespace_meant(written) + name, Location(self.block, path)
        message = f"the type {quote(written)} misspells Schema.org's address"
        self.sink.document.diagnostics.append(Diagnostic(MISSPELT_NAMESPACE, location, message, meant, fix=meant))
        return meant

    def language(self, tag: str, path: JsonPath) -> str | None:
        return tag if is_well_formed(tag) else self.sink.document.languages.checked(tag, Location(self.block, path))

    def report_undefined(self, key: str, path: JsonPath) -> None:
        if key.startswith("@") or not self.block.lacks_context:
            meant = key.lower() if key.lower() in _KEYWORDS else key[1:] if key.startswith("@") else None
            message = f"the key {quote(key)} means nothing under this @context, so its value is ignored"
            self.sink.document.diagnostics.report(
                UNDEFINED_TERM, Location(self.block, path, of_name=True), message, meant
            )

    def report(self, rule: Rule, path: JsonPath, message: str) -> None:
        self.sink.document.diagnostics.report(rule, Location(self.block, path), message)

    def check_depth(self, depth: int) -> None:
        if depth > self.sink.document.limits.depth:
            raise TooDeepError(too_deep(self.sink.document.limits))


def scalar_literal(value: Number | bool, datatype: str | None, *, strict: bool) -> Literal:
    """With `strict`, a number is rewritten in canonical form, as the standard says. Otherwise it keeps its digits."""
    if isinstance(value, bool):
        return typed("true" if value else "false", datatype or XSD_BOOLEAN)
    if not strict:
        return typed(value.text, datatype or written_datatype(value))
    if value.is_integer() and abs(value) < _LARGEST_INTEGER and datatype != XSD_DOUBLE:
        return typed(str(int(Decimal(value.text)) if value else 0), datatype or XSD_INTEGER)
    return typed(_canonical_double(value), datatype or XSD_DOUBLE)


def written_datatype(number: Number) -> str:
    return XSD_INTEGER if number.text.lstrip("-").isdigit() else XSD_DOUBLE


def _canonical_double(value: float) -> str:
    if math.isinf(value):
        return "INF" if value > 0 else "-INF"
    mantissa, exponent = f"{value:.15E}".split("E")
    whole, fraction = mantissa.split(".")
    return f"{whole}.{fraction.rstrip('0') or '0'}E{int(exponent)}"


def json_literal(value: Any) -> Literal:
    text = json.dumps(with_python_numbers(value), ensure_ascii=False, sort_keys=True, separators=(",", ":"))
    return Literal(text, RDF + "JSON")


def written_text(value: Any) -> str | None:
    """What the page gave for a string or a number, alone or in a value object."""
    if isinstance(value, dict):
        value = value.get("@value")
    return value.text if isinstance(value, Number) else value if isinstance(value, str) else None
