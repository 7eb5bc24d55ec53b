"""Terms and statements, made of built-in types because a crawl makes billions of them.

An IRI is a `str`, legal by the time it gets here. A blank node is an `int`, unique within its page.
"""

from typing import Any, NamedTuple, Protocol, TypeAlias

from md2rdf.core.findings import Position

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
XSD = "http://www.w3.org/2001/XMLSchema#"
MD2RDF = "urn:md2rdf:"
RDF_TYPE = RDF + "type"
XSD_BOOLEAN = XSD + "boolean"
XSD_DECIMAL = XSD + "decimal"
XSD_DOUBLE = XSD + "double"
XSD_INTEGER = XSD + "integer"


class Literal(NamedTuple):
    """A plain string has no datatype."""

    text: str
    datatype: str | None = None
    language: str | None = None


Node: TypeAlias = str | int
Term: TypeAlias = str | int | Literal
Triple: TypeAlias = tuple[Node, str, Term]


class Origin(Protocol):
    """The markup that statements came from. It turns their marks into places only when asked."""

    @property
    def syntax(self) -> str: ...

    @property
    def is_prose(self) -> bool:
        """Whether values are text that people read in the page, and so follow its language's habits."""

    def place(self, mark: Any, of_name: bool) -> Position | None: ...


class Statement(NamedTuple):
    """One occurrence of a triple in a page."""

    subject: Node
    predicate: str
    object: Term
    origin: Origin
    mark: Any
    written: str | None
    """The text that the page gave for the value, where it gave any."""

    def place(self, *, of_name: bool = False) -> Position | None:
        """Where the value is, or the property's name."""
        return self.origin.place(self.mark, of_name)


class ElementOrigin(NamedTuple):
    """For the syntaxes that live in attributes: the mark is the position of the start tag."""

    syntax: str
    is_prose: bool = False

    def place(self, mark: Position | None, of_name: bool) -> Position | None:
        return mark


def typed(text: str, datatype: str) -> Literal:
    """A literal with a datatype that the page chose. RDF leaves xsd:string unsaid, and rdf:langString needs a tag."""
    return Literal(text, None if datatype in (XSD + "string", RDF + "langString", RDF + "dirLangString") else datatype)
