"""What users demand of a page: their own shapes, which validation/custom/ runs, and expected types and features."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import closing

from md2rdf.core.findings import Rule
from md2rdf.core.rules.examples import PRODUCT, item, value
from md2rdf.html.diagnostics import Diagnostic
from md2rdf.pages.page import things_in
from md2rdf.pages.record import PageRecord
from md2rdf.things.page import PageThings
from md2rdf.things.paths import checked_type
from md2rdf.validation.rich.feature_shapes import feature_names
from md2rdf.validation.verdicts import Feature
from md2rdf.values.spelling import unknown_name
from md2rdf.vocab.schemaorg import vocabulary

CUSTOM_SHAPE = Rule(
    "custom-shape",
    "error",
    "The page breaks one of the shapes given with --shapes, which also sets the severity and the message. "
    "The example is for a shape that wants a sku on every Product.",
    wrong=PRODUCT,
    right=value("Product", "sku", "K-20"),
)
MISSING_EXPECTED = Rule(
    "missing-expected",
    "error",
    "The settings expect this type, or this feature to be ready, on pages with this path. Without that, a page that "
    'loses its markup passes. The example is for expect = ["Product"].',
    wrong=item("WebPage"),
    right=PRODUCT,
)


_MOST_TYPES_NAMED = 4


def checked_expectation(name: str) -> str:
    """Raises `UsageError` unless the name is that of a type or a feature."""
    if _is_type(name):
        return checked_type(name)
    if name not in feature_names():
        known = [*feature_names(), *vocabulary().parents]
        raise unknown_name("unknown type or feature", name, known, f"the features are {', '.join(feature_names())}")
    return name


def _is_type(name: str) -> bool:
    """A name that is both, such as Recipe, means the type."""
    return name in vocabulary().parents or ":" in name


def missing_expected(
    expected: Collection[str], record: PageRecord, features: Callable[[], Sequence[Feature]]
) -> Iterator[Diagnostic]:
    """`features` is called only if a feature is expected, since it may have to validate the page again."""
    if types := [name for name in expected if _is_type(name)]:
        with closing(things_in(record)) as things:
            for kind in types:
                if not things.of_type(kind):
                    yield _missing(kind, f"expected {kind}, but the page has {_contents(things)}")
    if wanted := [name for name in expected if not _is_type(name)]:
        by_name = {feature.name: feature for feature in features()}
        for name in wanted:
            if name not in by_name:
                yield _missing(name, f"expected the feature {name}, but nothing on the page asks for it")
            elif lacking := "; ".join(by_name[name].missing_required):
                yield _missing(name, f"expected the feature {name}, but the page lacks {lacking}")


def _contents(things: PageThings) -> str:
    types = list(dict.fromkeys(kind for thing in things.outermost for kind in thing.types))
    if not types:
        return "nothing with a type" if things.all else "no structured data"
    return "only " + ", ".join(types[:_MOST_TYPES_NAMED]) + (" and others" if types[_MOST_TYPES_NAMED:] else "")


def _missing(name: str, message: str) -> Diagnostic:
    return Diagnostic(MISSING_EXPECTED, None, message, type=name)
