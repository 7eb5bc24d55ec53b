"""Terms and statements, made of built-in types because a crawl makes billions of them.

An IRI is a `str`, legal by the time it gets here. A blank node is an `int`, unique within its page.
"""

from typing import Any, NamedTuple, TypeAlias

from md2rdf.core import iris
from md2rdf.core.spans import Position
from md2rdf.html.locations import ElementOrigin, Location, Origin

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
XSD = "http://www.w3.org/2001/XMLSchema#"
MD2RDF = "urn:md2rdf:"
RDF_TYPE = RDF + "type"
XSD_BOOLEAN = XSD + "boolean"
XSD_DECIMAL = XSD + "decimal"
XSD_DOUBLE = XSD + "double"
XSD_INTEGER = XSD + "integer"
_URL_ATTRIBUTES = ("href", "src", "data")


class Literal(NamedTuple):
    """A plain string has no datatype."""

    text: str
    datatype: str | None = None
    language: str | None = None


Node: TypeAlias = str | int
Term: TypeAlias = str | int | Literal
Triple: TypeAlias = tuple[Node, str, Term]


class Statement(NamedTuple):
    """One occurrence of a triple in a page."""

    subject: Node
    predicate: str
    object: Term
    origin: Origin
    address: Any
    """What `origin` needs to find the statement in the page: an element's position, or a path in a JSON-LD block."""
    written: str | None
    """The text that the page gave for the value, where it gave any."""

    @property
    def is_link_without_base(self) -> bool:
        """Whether the value is a link's URL, which stayed text only because the page's own URL is unknown."""
        origin, value = self.origin, self.object
        if type(origin) is not ElementOrigin or not origin.value or origin.value.attribute not in _URL_ATTRIBUTES:
            return False
        return isinstance(value, Literal) and bool(value.text and iris.resolve(value.text, iris.STAND_IN_BASE))

    def position(self, *, of_name: bool = False) -> Position | None:
        return self.origin.position(self.address, of_name)

    def location(self, *, of_name: bool = False, word: str | None = None) -> Location:
        """Where the value is in the page or, with `of_name`, where the property's name is."""
        return Location(self.origin, self.address, of_name, word)


def typed(text: str, datatype: str) -> Literal:
    """A literal with the datatype that the page gave.

    `xsd:string` is implied, and `rdf:langString` is illegal without a language tag, so those give a plain string.
    """
    return Literal(text, None if datatype in (XSD + "string", RDF + "langString", RDF + "dirLangString") else datatype)


def term_text(term: Term) -> str:
    """A literal's text, an IRI, or a blank node's number."""
    return term.text if isinstance(term, Literal) else str(term)
