"""The shapes that come with md2rdf, as Turtle and as an index."""

from collections.abc import Iterable
from pathlib import Path

from md2rdf.core.options import check_choice
from md2rdf.rdf.terms import XSD, Literal, Node, Term
from md2rdf.validation.names import SH
from md2rdf.validation.profiles import PROFILES
from md2rdf.validation.shacl.index import ShapeIndex

# A wheel carries the shapes inside the package; a checkout has them at its top level.
_PACKAGED = Path(__file__).with_name("shapes")
SHAPES_FOLDER = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[2] / "shapes"


def shapes_text(profile: str) -> str:
    check_choice("profile", profile, PROFILES)
    return _text_of(PROFILES[profile])


def _text_of(files: Iterable[str]) -> str:
    return "\n".join((SHAPES_FOLDER / name).read_text("utf-8") for name in files)


def index_of(files: Iterable[str], namespace: str, more_turtle: str = "") -> ShapeIndex:
    """Nested shapes get IRIs in `namespace`, so that a report can name the shape behind each result."""
    import pyoxigraph as ox

    parsed = ox.parse(more_turtle + _text_of(files), ox.RdfFormat.TURTLE)
    quads = [(quad.subject, quad.predicate.value, quad.object) for quad in parsed]
    nested_shapes = {
        subject
        for subject, predicate, _ in quads
        if isinstance(subject, ox.BlankNode) and predicate.startswith(SH) and not predicate.endswith("Path")
    }
    numbers: dict[object, int] = {}

    def node(term: object) -> Node:
        if isinstance(term, ox.NamedNode):
            return term.value
        number = numbers.setdefault(term, len(numbers))
        return f"{namespace}{number}" if term in nested_shapes else number

    def value(term: object) -> Term:
        if isinstance(term, ox.Literal):
            return Literal(term.value, None if term.datatype.value == XSD + "string" else term.datatype.value)
        return node(term)

    return ShapeIndex((node(subject), predicate, value(each)) for subject, predicate, each in quads)
