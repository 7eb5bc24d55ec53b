"""Ids, types, strings and language tags, as both walks read them."""

from typing import NamedTuple

from md2rdf.core import iris
from md2rdf.core.findings import Rule, quote
from md2rdf.core.languages import is_well_formed
from md2rdf.core.limits import too_deep
from md2rdf.core.rules.jsonld import ARCHIVED_CONTEXT, UNDEFINED_TERM
from md2rdf.core.rules.microdata import MALFORMED_TYPE
from md2rdf.core.rules.page import BAD_URL, MISSPELT_NAMESPACE
from md2rdf.html.diagnostics import Diagnostic
from md2rdf.html.locations import Location
from md2rdf.html.text import collapse_lines
from md2rdf.rdf.terms import Node
from md2rdf.syntaxes.jsonld.block import Block
from md2rdf.syntaxes.jsonld.problems import Change, Problem
from md2rdf.syntaxes.jsonld.spots import Path
from md2rdf.syntaxes.jsonld.terms import Terms
from md2rdf.syntaxes.sink import Sink
from md2rdf.vocab.context import unarchived
from md2rdf.vocab.near_misses import misspelt_term, namespace_meant

_KEYWORDS = ("@context", "@id", "@type", "@graph")


class TooDeepError(Exception):
    pass


class Objects(NamedTuple):
    sink: Sink
    block: Block

    def node(self, id: str, terms: Terms, path: Path) -> Node:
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

    def url(self, text: str, terms: Terms) -> str | None:
        """The IRI for a string that a URL property has, if the string is one."""
        if iris.is_plain_web_url(text):
            return text
        return self.sink.document.urls.resolve(terms.expand_prefix(text)) if iris.looks_like_url(text) else None

    def type_iri(self, written: str, terms: Terms, path: Path) -> str | None:
        iri = terms[written] or self.unarchived(written, path) or self._without_host(written, path)
        if written and iri and iri[0] != "@":
            return iri
        if not self.block.lacks_context:
            self.report(MALFORMED_TYPE, path, f"the type {quote(written)} is no URL and no term of the context")
        return None

    def unarchived(self, written: str, path: Path) -> str | None:
        """The term of Schema.org that a web archive has rewritten, if this is one."""
        if not (iri := unarchived(written)):
            return None
        spot = self.block.spot(path)
        is_spelt_out = unarchived(self.block.text[spot.start + 1 : spot.end - 1].replace("\\/", "/")) == iri
        changes = (Change(spot.start, spot.end, f'"{iri}"'),) if is_spelt_out else ()
        message = "a web archive has put its address before a term of Schema.org; read without it"
        self.block.problems.append(Problem(ARCHIVED_CONTEXT, path, message, changes))
        return iri

    def _without_host(self, written: str, path: Path) -> str | None:
        """The type meant by `https:///Product`, which as a URL would name the host "product"."""
        if not (name := misspelt_term(written)):
            return None
        meant, location = namespace_meant(written) + name, Location(self.block, path)
        message = f"the type {quote(written)} misspells Schema.org's address"
        self.sink.document.diagnostics.append(Diagnostic(MISSPELT_NAMESPACE, location, message, meant, fix=meant))
        return meant

    def language(self, tag: str, path: Path) -> str | None:
        return tag if is_well_formed(tag) else self.sink.document.languages.checked(tag, Location(self.block, path))

    def report_undefined(self, key: str, path: Path) -> None:
        if key.startswith("@") or not self.block.lacks_context:
            meant = key.lower() if key.lower() in _KEYWORDS else key[1:] if key.startswith("@") else None
            message = f"the key {quote(key)} means nothing here, and its value is skipped"
            self.sink.document.diagnostics.report(
                UNDEFINED_TERM, Location(self.block, path, of_name=True), message, meant
            )

    def report(self, rule: Rule, path: Path, message: str) -> None:
        self.sink.document.diagnostics.report(rule, Location(self.block, path), message)

    def check_depth(self, depth: int) -> None:
        if depth > self.sink.document.limits.depth:
            raise TooDeepError(too_deep(self.sink.document.limits))
