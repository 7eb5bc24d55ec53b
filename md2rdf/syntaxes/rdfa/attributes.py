"""What one element's RDFa attributes mean, under the prefixes and vocabulary in scope."""

from collections.abc import Mapping
from html import escape
from typing import NamedTuple

from md2rdf.core import iris
from md2rdf.core.rules.microdata import MALFORMED_TYPE
from md2rdf.core.wording import quote
from md2rdf.html.document import Document
from md2rdf.html.locations import ElementOrigin, Location, Part, in_tag
from md2rdf.html.text import collapse, tokens
from md2rdf.html.tree import VOID_ELEMENTS, Element
from md2rdf.rdf.terms import RDF, Literal, Node, Term, typed
from md2rdf.rdf.xsd import temporal_datatype
from md2rdf.syntaxes.rdfa.names import declared_prefixes, expand_curie, term_iri
from md2rdf.syntaxes.sink import Sink

_OPENING_A_SCOPE = frozenset({"about", "typeof", "vocab"})

_RAW_TEXT = frozenset({"script", "style", "iframe", "noembed", "noframes", "xmp"})
_NAMESPACES = {"svg": "http://www.w3.org/2000/svg", "math": "http://www.w3.org/1998/Math/MathML"}
_XHTML = "http://www.w3.org/1999/xhtml"


class RdfaScope(NamedTuple):
    prefixes: Mapping[str, str] = {}
    """The prefixes that the page declares."""
    vocabulary: str | None = None
    language_holder: Element | None = None
    is_rdfa: bool = False
    """Whether this element or one around it has typeof, about or vocab."""

    def inside(self, element: Element, given: dict[str, str], document: Document) -> "RdfaScope":
        if not given:
            return self
        prefixes, vocabulary, holder, is_rdfa = self
        if "vocab" in given:  # step 2
            vocabulary = document.urls.resolve_id(given["vocab"]) if given["vocab"].strip() else None
        if declared := declared_prefixes(given):  # step 3
            document.budget.spend(len(prefixes))
            prefixes = {**prefixes, **declared}
        if "lang" in given or "xml:lang" in given:  # step 4
            holder = element
        return RdfaScope(prefixes, vocabulary, holder, is_rdfa or not _OPENING_A_SCOPE.isdisjoint(given))


class Predicate(NamedTuple):
    """A predicate's IRI, and the part of the element that names it."""

    iri: str
    part: Part


class RdfaAttributes:
    def __init__(self, element: Element, given: dict[str, str], scope: RdfaScope, sink: Sink) -> None:
        self.element = element
        self.given = given
        self.scope = scope
        self._sink = sink
        self._document = sink.document

    def names(self, attribute: str) -> list[str]:
        return tokens(self.given.get(attribute, ""))

    def location(self, attribute: str = "", token: str | None = None) -> Location:
        return in_tag(self.element.position, attribute, token, "rdfa")

    def first_of(self, *attributes: str) -> Part | None:
        return next((Part(attribute) for attribute in attributes if attribute in self.given), None)

    def statement_location(self, name: Part | None, value: Part | None, term: Term) -> Location:
        is_prose = isinstance(term, Literal) and "content" not in self.given
        return Location(ElementOrigin("rdfa", name, value, is_prose), self.element.position)

    def iri(self, name: str) -> str | None:
        """The IRI for a term, a CURIE or an absolute IRI."""
        if ":" not in name:
            return term_iri(name, self.scope.vocabulary)
        expanded = expand_curie(name, self.scope.prefixes)
        return iris.absolute(name) if expanded is None else self._document.urls.resolve_id(expanded)

    def links(self, attribute: str) -> list[Predicate] | None:
        """The predicates in rel or rev; None where the attribute counts as absent."""
        if attribute not in self.given:
            return None
        names = self.names(attribute)
        if "property" in self.given or not (self._document.strict or self.scope.vocabulary):
            names = [name for name in names if ":" in name]
        if self.element.tag == "link" and not (self._document.strict or self.scope.is_rdfa):
            names = [name for name in names if "://" not in name]  # a URL here is a link relation (RFC 8288), not RDFa
        if "property" in self.given and not names:
            return None
        return [
            Predicate(iri, Part(attribute, name, self.element.position)) for name in names if (iri := self.iri(name))
        ]

    def types(self) -> list[tuple[Node, Location]]:
        found: list[tuple[Node, Location]] = []
        for name in self.names("typeof"):
            location = self.location("typeof", name)
            if node := self._sink.labelled("rdfa", name) if name.startswith("_:") else self.iri(name):
                found.append((node, location))
            else:
                message = f"the type {quote(name)} is no URL, and no vocab in scope defines it"
                self._document.diagnostics.report(MALFORMED_TYPE, location, message)
        return found

    def resource(self, attribute: str) -> Node | None:
        """The node that `about` or `resource` names by a safe CURIE, a CURIE or an IRI."""
        if attribute not in self.given:
            return None
        text = self.given[attribute].strip()
        is_safe = text.startswith("[") and text.endswith("]")
        curie = text[1:-1] if is_safe else text
        if curie.startswith("_:"):
            return self._sink.labelled("rdfa", curie)
        expanded = expand_curie(curie, self.scope.prefixes)
        if expanded is None and is_safe:
            return None
        reference = text if expanded is None else expanded
        if iri := self._document.urls.resolve_id(reference):
            return iri
        self._document.urls.report_unresolved(reference, self.location(attribute))
        return self._sink.unresolved(reference)

    def target(self) -> tuple[Term | None, str | None]:
        """What resource, href or src points at, and the text written for it. A URL that gives no IRI is text."""
        if (node := self.resource("resource")) is not None:
            return node, None
        written = self.given.get("href", self.given.get("src"))
        if written is None:
            return None, None
        return self._document.urls.resolve_attribute(written) or Literal(written.strip()), written

    def literal(self) -> tuple[Literal, str | None]:
        """Step 11's literal value, and the text written for it."""
        document = self._document
        datatype = self.iri(self.given.get("datatype", "").strip())
        if datatype in (RDF + "XMLLiteral", RDF + "HTML"):
            declared = self.scope.prefixes if datatype == RDF + "XMLLiteral" else None
            return Literal(_inner_markup(document, self.element, declared), datatype), None
        written = self.given.get("content", self.given.get("datetime"))
        if written is None:
            written, text = document.text(self.element)
        else:
            text = written if document.strict else collapse(written)
        is_time = "content" not in self.given and ("datetime" in self.given or self.element.tag == "time")
        if is_time and "datatype" not in self.given:
            datatype = temporal_datatype(text)
        if datatype:
            return typed(text, datatype), written
        holder = self.scope.language_holder
        attribute = "xml:lang" if holder and holder.attr("xml:lang") is not None else "lang"
        return Literal(text, None, document.languages.of(self.element, holder, attribute)), written


def _inner_markup(document: Document, element: Element, xml_prefixes: Mapping[str, str] | None) -> str:
    """An element's content as a literal: HTML if `xml_prefixes` is None, else XML that declares its namespaces."""
    tree = document.tree
    as_xml = xml_prefixes is not None
    pieces: list[str] = []

    def write_content(parent: Element) -> None:
        for node in tree.content(parent):
            if isinstance(node, str):
                pieces.append(node if not as_xml and parent.tag in _RAW_TEXT else escape(node, quote=False))
                continue
            attributes = tree.attributes(node)
            if as_xml and (parent is element or node.tag in _NAMESPACES):
                attributes.setdefault("xmlns", _NAMESPACES.get(node.tag, _XHTML))
            if xml_prefixes and parent is element:
                for prefix, iri in sorted(xml_prefixes.items()):
                    attributes.setdefault(f"xmlns:{prefix}", iri)
            written = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items())
            document.budget.spend(len(written))  # counted at once, since each element may repeat thousands of prefixes
            if node.tag in VOID_ELEMENTS:
                pieces.append(f"<{node.tag}{written}/>" if as_xml else f"<{node.tag}{written}>")
            else:
                pieces.append(f"<{node.tag}{written}>")
                write_content(node)
                pieces.append(f"</{node.tag}>")

    write_content(element)
    return "".join(pieces)
